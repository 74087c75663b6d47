"""Strips a line's markup with markdown-it's inline parser, and marks each piece of text with who it is for."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from engine.errors import quoted
from engine.parsing.cases import links
from engine.parsing.cases.outline import Fault, Problem
from engine.parsing.cases.spans import COMMENTS, REGION, SEEN, Spans, Use
from engine.parsing.cases.tags import GAP, Tag, read_tag, tidy
from engine.parsing.cases.vocabulary import READ_ALOUD, SECRET

PICTURE_ENDINGS = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".svg", ".avif", ".heic", ".tif", ".tiff")
ADDRESS = re.compile(r"[a-z][a-z\d+.-]++:|//|www\.", re.IGNORECASE)
_REGION = r"(?:[gd]m|overseer|keeper|secret|spoiler)s?(?:[ _-]?(?:only|notes?))?"
_TAG = r"#[^\W\d](?!\d)[\w/-]++"
# Syntax that markdown-it does not know. Each group's name becomes a token's type.
_MARK = re.compile(
    rf"(?P<region_end>(?:<!--|%%)—? *+(?:(?:/|end[ _-]?){_REGION}|{_REGION}[ _:-]end) *+(?:[-–—]++>|%%))"
    rf"|(?P<region>(?:<!--|%%)—? *+(?:(?:begin|start)[ _-])?{_REGION}(?:[ _:-](?:begin|start))? *+(?:[-–—]++>|%%))"
    r"|(?P<comment><!--—?)|(?P<comment_end>(?:-{2,3}|-?[–—]-?)>)"
    r"|(?P<toggle>%%|\|\|)|(?P<spoiler>>!(?!\[))|(?P<spoiler_end>!<(?![/!a-z]))"
    r"|(?P<wikilink>!?\[\[(?:(?!%%)[^\[\]<])++\]\](?!\())"
    r"|(?P<broken_link>!?\[\[[^\[\]<%|]*+\|?[^\[\]<%|]*+(?:$|\](?![\](\[])))"
    r"|(?P<footnote>\[\^[^\[\]<%|]++\]|\^\[(?:[^\[\]<%|]|\[[^\[\]<%|]*+\])*+\])"
    # A tag in the middle of a sentence is one of its words.
    rf"|(?P<label>^ *+{_TAG}|(?<!\S)(?:{_TAG}(?= *+$| ++[#\[(^]| ++<!|\n)|#[\w-]++/[\w/-]++)"
    r"|\[[\w -]++::[^\[\]<%|]*+\]|\([\w -]++::[^()<%|]*+\)|`\$?=[^`<%|]++`)"
    rf"|(?P<tag_mark>(?<![^\s*_\[])(?={_TAG})#)",
    re.IGNORECASE,
)
_SPAN_NAMES = {"region": REGION, "region_end": REGION, "comment": "<!--", "comment_end": "<!--", "spoiler_end": ">!"}
_SIZE = re.compile(r"[\dx]*|untitled|image|img|alt text", re.IGNORECASE)


class Markdown(MarkdownIt):
    """A parser that leaves each URL as it was typed, since none is put in a web page."""

    def normalizeLink(self, url: str) -> str:
        return url

    def validateLink(self, url: str) -> bool:
        return True


def _mark(state: StateInline, silent: bool) -> bool:
    match = _MARK.match(state.src, state.pos, state.posMax)
    if match:
        if not silent:
            state.push(str(match.lastgroup), "", 0).content = match[0]
        state.pos = match.end()
    return bool(match)


@cache
def _parser() -> MarkdownIt:
    """The inline parser. Code spans and line breaks are left for Discord to draw."""
    parser = Markdown("commonmark", {"maxNesting": 8}).disable(["backticks", "newline"])
    parser.inline.ruler.after("text", "mark", _mark)
    for character in "|(–—":
        parser.inline.add_terminator_char(character)
    return parser


class TextPiece(NamedTuple):
    """A piece of a line, as Discord's Markdown (`text`) and without markup (`plain`)."""

    use: Use
    text: str
    plain: str


def _in_place_of(words: TextPiece) -> str:
    return "" if words.use in Use.MARKUP | Use.BEHIND else GAP


@dataclass
class Cleaned:
    """One line, or one cell of a table."""

    words: list[TextPiece] = field(default_factory=list)
    pictures: list[tuple[Use, str]] = field(default_factory=list)

    def text(self, uses: Use) -> str:
        return "".join(each.text if each.use in uses else _in_place_of(each) for each in self.words)

    def plain(self, uses: Use = Use.OPEN) -> str:
        return tidy("".join(each.plain if each.use in uses else _in_place_of(each) for each in self.words)).strip()


class Cleaner:
    """Cleans a file's lines, which must be given in order. `paired` has the HTML tags that the file closes."""

    def __init__(self, path: str, env: dict[str, Any], paired: Collection[str], spans: Spans) -> None:
        self.problems: list[Problem] = []
        self._path, self._env, self._paired, self._spans = path, env, paired, spans
        self._line = 0
        self._cleaned = Cleaned()

    def clean(self, text: str, line: int) -> Cleaned:
        self._cleaned, self._line = Cleaned(), line
        parser = _parser()
        link: tuple[str, int] | None = None
        for token in parser.inline.parse(text, parser, self._env, []):
            if token.type == "link_open":
                link = str(token.attrs["href"]), len(self._cleaned.words)
                self._label(str(token.attrs.get("title", "")))
            elif token.type == "link_close" and link:
                self._link(*link)
            else:
                self._take(token)
        return self._cleaned

    def _add(self, text: str, plain: str | None = None, use: Use | None = None) -> None:
        if not self._spans.in_style_sheet:
            self._cleaned.words.append(TextPiece(use or self._spans.use, text, text if plain is None else plain))

    def _label(self, text: str) -> None:
        if text:
            self._add(f"{text} ", use=Use.LABEL)

    def _take(self, token: Token) -> None:
        text = token.content
        match token.type:
            case "text":
                self._add(text, text.replace("**", "").replace("`", ""))
            case "text_special":
                # Keep the escapes of characters that are markup in Discord.
                self._add(token.markup if token.info == "escape" and text in "\\*_~`|" else text, text)
            case "em_open" | "em_close" | "strong_open" | "strong_close":
                self._add(token.markup, "")
            case "image":
                self._picture(unquote(str(token.attrs["src"])), text, str(token.attrs.get("title", "")))
            case "wikilink":
                self._wikilink(text)
            case "html_inline":
                self._tag(text)
            case "footnote":
                self._add(f"[{text[2:-1]}]", use=Use.MARKUP)
                self._add(f"[{text[2:-1]}]", use=Use.BEHIND)
            case "label":
                self._label(re.sub(r"`\$?=|[`\[\]]", "", text).strip("() ").replace("::", ":"))
            case "broken_link":
                self._label(text.strip("![]"))
                message = f"{quoted(text)} is taken out of its line. To make it a link, end it with ]]."
                self.problems.append(Problem(self._line, message, Fault.LINK))
            case "tag_mark":
                pass
            case "hardbreak":
                self._add("\n")
            case _:
                self._hiding_mark(token.type, text)

    def _hiding_mark(self, kind: str, text: str) -> None:
        spans, name = self._spans, _SPAN_NAMES.get(kind, text)
        if kind.endswith("_end"):
            self._add(GAP if spans.end(name) or name == REGION else text)
            return
        if kind != "toggle" or not spans.end(name):
            if spans.use in SEEN and (name == REGION or "—" in text):
                message = "What lies between these marks stays secret, even where it is quoted."
                self.problems.append(Problem(self._line, message, Fault.BOX))
            spans.begin(name, Use.COMMENT if name in COMMENTS else Use.HIDDEN, self._line)
        self._add(GAP)

    def _tag(self, text: str) -> None:
        tag = read_tag(text, self._paired)
        if tag is None:
            self._add(text, use=None if text[1].isalpha() else Use.HIDDEN)
            return
        if tag.name == "img":
            self._picture(unquote(tag.attributes.get("src", "")), tag.attributes.get("alt", ""))
        elif tag.name == "a" and ADDRESS.match(address := tag.attributes.get("href", "")):
            self._add(f"{address} ", use=Use.BEHIND)
        if tag.has_content and not tag.closes:
            use = _use_of(tag)
            if use is not Use.OPEN or any(span.name == tag.name for span in self._spans.open):
                self._spans.begin(tag.name, use, self._line)
        self._add(tag.markdown, GAP)
        if tag.closes:
            self._spans.end(tag.name)

    def _picture(self, target: str, *captions: str) -> None:
        if target:
            self._cleaned.pictures.append((self._spans.use, target))
        for caption in captions:
            self._label("" if _SIZE.fullmatch(caption) or caption.lower().endswith(PICTURE_ENDINGS) else caption)

    def _wikilink(self, text: str) -> None:
        target, _, words = text.lstrip("!")[2:-2].replace("\\|", "|").partition("|")
        if (picture := target.partition("#")[0].strip()).lower().endswith(PICTURE_ENDINGS) and text[0] == "!":
            self._picture(picture, *words.split("|"))
        else:
            self._add(links.pending(self._path, target, words), words or links.default_words(target))

    def _link(self, address: str, start: int) -> None:
        """Finishes a link whose text has already been added, from index `start`."""
        words = self._cleaned.words
        label = Cleaned(words[start:]).plain(self._spans.use)
        if ADDRESS.match(address):
            # Discord draws only links to the web.
            is_drawn = label and address.lower().startswith("http")
            if is_drawn and label != address:
                words.insert(start, TextPiece(Use.MARKUP, "[", ""))
                self._add(f"]({address.replace(' ', '%20')})", use=Use.MARKUP)
            if label != address:
                self._add(f"{address} ", use=Use.BEHIND if is_drawn else Use.LABEL)
        elif (label or not self._cleaned.pictures) and address.strip("#/"):
            words[start:] = [each for each in words[start:] if each.use is not self._spans.use]
            self._add(links.pending(self._path, unquote(address), label), label)


def _use_of(tag: Tag) -> Use:
    """Who a tag's content is for. A box is secret unless it is named as read-aloud text or is only for layout."""
    names = f"{tag.name} {tag.attributes.get('class', '')}".replace("_", " ")
    if SECRET.search(names) or tag.is_hidden:
        return Use.HIDDEN
    if tag.is_box and READ_ALOUD.search(names):
        return Use.READ_ALOUD
    return Use.HIDDEN if tag.is_box and not tag.is_layout else Use.OPEN
