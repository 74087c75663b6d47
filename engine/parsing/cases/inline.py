"""Cleans a passage with markdown-it's inline parser, so that only words and Discord's own Markdown are left."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

from engine.errors import quoted
from engine.parsing.cases.links import default_words
from engine.parsing.cases.outline import Fault, Problem, SectionPart

PICTURE_ENDINGS = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".svg", ".avif", ".heic", ".tif", ".tiff")
ADDRESS = re.compile(r"[a-z][a-z\d+.-]++:|//|www\.", re.IGNORECASE)
# Markers, which no author can type and `tidy` replaces. A gap is where something was taken out.
GAP, CELL, NEW_LINE, NEW_PASSAGE, TITLE = "\x01\x02\x03\x04\x05"
SEPARATOR = " · "
_BETWEEN_WORDS = re.compile(f"[ \n{GAP}{CELL}{NEW_LINE}{NEW_PASSAGE}]++")
_TAG = r"#[^\W\d](?!\d)[\w/-]+(?<!_)"
# Syntax that markdown-it does not know. Each group's name becomes a token's type.
_MARK = re.compile(
    r"(?P<wikilink>!?\[\[[^\[\]]++\]\](?!\())"
    r"|(?P<broken_link>!?\[\[[^\[\]\n]*+(?:$|\](?![\](\[])))"
    r"|(?P<footnote>\[\^[^\[\]]++\]|\^\[(?:[^\[\]]|\[[^\[\]]*+\])*+\])"
    # A tag in the middle of a sentence is one of its words.
    rf"|(?P<label>^{_TAG}(?![\w/-])|(?<!\S)(?:{_TAG}(?= *+$| ++[#\[(^{GAP}])|#[\w-]++/[\w/-]++)"
    r"|\[[\w -]++::[^\[\]]*+\]|\([\w -]++::[^()]*+\)|`\$?=[^`\n]++`)"
    rf"|(?P<tag_mark>(?<![^\s*_\[])(?={_TAG})#)",
    re.MULTILINE,
)
_SIZE = re.compile(r"[\dx]*|untitled|image|img|alt text", re.IGNORECASE)


class Markdown(MarkdownIt):
    """A parser that leaves each URL as it was typed, since none is put in a web page."""

    def normalizeLink(self, url: str) -> str:
        return url

    def validateLink(self, url: str) -> bool:
        return True


def _mark(state: StateInline, silent: bool) -> bool:
    if match := _MARK.match(state.src, state.pos, state.posMax):
        if not silent:
            state.push(str(match.lastgroup), "", 0).content = match[0]
        state.pos = match.end()
    return bool(match)


# Code spans and line breaks are left for Discord to draw.
_PARSER = Markdown("commonmark", {"maxNesting": 8}).disable(["backticks", "newline", "html_inline"])
_PARSER.inline.ruler.after("text", "mark", _mark)
_PARSER.inline.add_terminator_char("(")


def _between(run: re.Match[str]) -> str:
    text, before, after = run[0], run.string[run.start() - 1 : run.start()], run.string[run.end() : run.end() + 1]
    if not text.strip(" \n"):
        return text
    if not before or not after:
        return ""
    if NEW_PASSAGE in text:
        return "\n\n"
    if NEW_LINE in text or ("\n" in text and CELL not in text):
        return "\n"
    return SEPARATOR if CELL in text else "" if after in ".,;:!?)" else " "


def _in_bold(title: re.Match[str]) -> str:
    words = " ".join(title[1].replace(GAP, " ").replace("**", "").strip("* ").split())
    return f"**{words}**" if words else GAP


def tidy(text: str) -> str:
    """The text with titles in bold, and each run of markers and spaces as one space, separator or line break."""
    text = re.sub(f"{TITLE}([^\n{CELL}{NEW_LINE}{NEW_PASSAGE}{TITLE}]*+)", _in_bold, text)
    return _BETWEEN_WORDS.sub(_between, text)


@dataclass
class Cleaned:
    """A passage as Discord's Markdown (`text`) and with no markup (`plain`), and what was taken out of it."""

    line: int
    text: str = ""
    plain: str = ""
    labels: defaultdict[int, str] = field(default_factory=lambda: defaultdict(str))  # tags and captions, by line
    pictures: list[SectionPart] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)

    def add(self, text: str, plain: str | None = None) -> None:
        self.text, self.plain = self.text + text, self.plain + (text if plain is None else plain)

    def add_label(self, text: str) -> None:
        if text:
            self.labels[self.line] += f"{text} "
            self.add(GAP)

    def add_picture(self, target: str, *captions: str) -> None:
        self.pictures += [SectionPart(False, picture=target, line=self.line)] if target else []
        self.add(GAP)
        for caption in captions:
            self.add_label("" if _SIZE.fullmatch(caption) or caption.lower().endswith(PICTURE_ENDINGS) else caption)


@dataclass(frozen=True)
class Cleaner:
    """Cleans one file's text. `env` has its link definitions, and `link` writes a link from its target and words."""

    env: dict[str, Any]
    link: Callable[[str, str], str] = lambda target, words: words

    def clean(self, text: str, line: int, *, for_players: bool = True) -> Cleaned:
        """In text that is `for_players`, a web address or a footnote becomes a label, since it may give much away."""
        out, address, starts = Cleaned(line), "", (0, 0)
        for token in _PARSER.inline.parse(text, _PARSER, self.env, []):
            content = token.content
            match token.type:
                case "text":
                    out.add(content, content.replace("**", "").replace("`", ""))
                case "text_special":
                    # Keep the escapes of characters that are markup in Discord.
                    out.add(token.markup if token.info == "escape" and content in "\\*_~`|" else content, content)
                case "em_open" | "em_close" | "strong_open" | "strong_close":
                    out.add(token.markup, "")
                case "hardbreak":
                    out.add("\n")
                case "image":
                    out.add_picture(unquote(str(token.attrs["src"])), content, str(token.attrs.get("title", "")))
                case "wikilink":
                    self._wikilink(out, content)
                case "link_open":
                    out.add_label(str(token.attrs.get("title", "")))
                    address, starts = str(token.attrs["href"]), (len(out.text), len(out.plain))
                case "link_close":
                    self._link(out, address, *starts, for_players=for_players)
                case "footnote":
                    (out.add_label if for_players else out.add)(f"[{content[2:-1]}]")
                case "label":
                    out.add_label(re.sub(r"`\$?=|[`\[\]]", "", content).strip("() ").replace("::", ":"))
                case "broken_link":
                    out.add_label(content.strip("![]"))
                    message = f"The link {quoted(tidy(content))} is missing a closing bracket. End it with ]]."
                    out.problems.append(Problem(out.line, message, Fault.LINK))
            out.line += content.count("\n")
        return out

    def _wikilink(self, out: Cleaned, text: str) -> None:
        target, _, words = tidy(text).lstrip("!")[2:-2].replace("\\|", "|").partition("|")
        if (picture := target.partition("#")[0].strip()).lower().endswith(PICTURE_ENDINGS) and text[0] == "!":
            out.add_picture(picture, *words.split("|"))
        else:
            out.add(self.link(target, words), words or default_words(target))

    def _link(self, out: Cleaned, address: str, start: int, plain_start: int, *, for_players: bool) -> None:
        """Finishes a link whose words are already in `out`, from these positions."""
        words = tidy(out.plain[plain_start:]).strip()
        if not ADDRESS.match(address):
            if address.strip("#/") and (words or not out.pictures):
                out.text = out.text[:start] + self.link(unquote(address), "" if words == address else words)
        elif words != address:
            # Discord draws only links to the web.
            if words and address.lower().startswith("http") and not for_players:
                out.text = f"{out.text[:start]}[{out.text[start:]}]({address.replace(' ', '%20')})"
            else:
                out.add_label(address)
