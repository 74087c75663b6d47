"""Classifies each line of a file with markdown-it: heading, table row, code or text; and quoted or not."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cache
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, reference
from markdown_it.token import Token
from mdit_py_plugins.front_matter import front_matter_plugin

from engine import limits
from engine.parsing.cases.budget import MAX_NESTING, Budget, Tokens
from engine.parsing.cases.dialects import plain_lines
from engine.parsing.cases.inline import Markdown
from engine.parsing.cases.outline import Fault, Problem
from engine.parsing.cases.vocabulary import (
    READ_ALOUD,
    READ_ALOUD_LABEL,
    SECRET,
    has_secret_label,
    plural_kind,
    split_key,
)

# A heading's # marks. It allows more than six, and no space after two or more. One # before a word may be a tag.
_HASHES = re.compile(r"( *+)(#++(?=\s|$)|##++)\s*+")
_CLOSING_HASHES = re.compile(r"(?:^|\s)#++$")
_QUOTE_MARK = re.compile(r"\s*+(?:(?:[-*+]|\d++[.)])\s++)*+> ?")
_PLAINLY_QUOTED = re.compile(r" {0,3}>")
_CALLOUT = re.compile(r"\[ ?!(?!\[)([^\[\]]*+)\]?[+-]?\s*+")
_SPOILER = re.compile(r"!(?!\[\[|\[[^\[\]]*+\][(\[])")
_SECRET_TAG = re.compile(rf"(?<!\S)#{SECRET.pattern}", re.IGNORECASE)
_FOOTNOTE = re.compile(r"\s*+\[\^[^\[\]]++\]:")
_DEFINITION = re.compile(r"\s*+\[(?!\^)([^\[\]]++)\]:\s*+(?:<|\S*?[./#]\w|inline-picture)")
_USED_LABEL = re.compile(r"\[([^\[\]]++)\](?![:(])")
_ROW = re.compile(r"\s*+\|(?!\|[^|]++\|\|$).*\|$")
_PROPERTY = re.compile(r"""(\w++) *+[:=] *+\[?(?:(["'])((?:(?!\2).)++)\2|(\w[^#\]]*+)).*""")
_ENDS_MID_TAG = re.compile(r"<(?:img|div|span|a)\b[^<>]*+$")
_MOST_JOINED = 15
_UNUSED_CODE = ("css", "metadata", "dataview", "dataviewjs")


class Role(Enum):
    TEXT = auto()
    HEADING = auto()
    BOX_TITLE = auto()
    FIELD = auto()
    ROW = auto()
    CODE = auto()


@dataclass(slots=True)
class SourceLine:
    """A line without its quote and heading marks. `level` is set only for a heading that can begin a thing."""

    number: int
    text: str
    role: Role = Role.TEXT
    quoted: bool = False
    in_quote: bool = False
    level: int = 0
    doubt: Problem | None = None


@dataclass
class Document:
    """One parsed file. `env` is markdown-it's environment, which holds the link definitions."""

    lines: list[SourceLine] = field(default_factory=list)
    properties: dict[str, str] = field(default_factory=dict)
    env: dict[str, Any] = field(default_factory=dict)


def _address_only(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A stricter rule for link definitions, because CommonMark would read the speech `[Tom]: Hello?` as one."""
    line = state.src[state.bMarks[start] : state.eMarks[start]]
    return not state.level and bool(_DEFINITION.match(line)) and reference(state, start, end, silent)


@cache
def _parser() -> MarkdownIt:
    """The block parser. HTML blocks are off, so Markdown inside them is read. Indented text is not treated as code."""
    parser = Markdown("commonmark", {"maxNesting": MAX_NESTING, "inline_definitions": True})
    parser.use(front_matter_plugin).enable("table").disable(["code", "html_block"])
    parser.block.ruler.at("reference", _address_only)
    return parser


def _withheld(number: int, why: str) -> Problem:
    return Problem(number, f"This stays secret, since {why}", Fault.WITHHELD)


def _is_title(text: str, underline: str) -> bool:
    """Whether underlined text is a heading. CommonMark would also accept a sentence or a setting above a divider."""
    is_text = (
        len(text) > limits.TITLE or text.rstrip('*_"”').endswith((".", ":", "|", ">", "!", "?")) or split_key(text)
    )
    return bool(underline == "=" or plural_kind(text) or not is_text)


class _Walk:
    """Turns a file's block tokens into lines. The text comes from the source, because Discord needs it as typed."""

    def __init__(self, source: list[str], first: int) -> None:
        self.document = Document()
        self._source, self._first = source, first
        self._labels = {label.casefold() for line in source for label in _USED_LABEL.findall(line)}
        self._secret: list[bool] = []  # for each open quote, whether it has become secret
        self._in_list = False

    def take(self, token: Token) -> None:
        if token.type == "blockquote_open":
            self._in_list = self._in_list if self._secret else token.level > 0
            self._secret.append(False)
        elif token.type == "blockquote_close":
            self._secret.pop()
        elif token.map:
            self.document.lines += self._lines(token, range(*token.map))

    def _lines(self, token: Token, rows: range) -> Iterator[SourceLine]:
        if token.type == "front_matter":
            found = filter(None, (_PROPERTY.fullmatch(self._source[at]) for at in rows))
            self.document.properties |= {each[1].lower(): (each[3] or each[4]).strip() for each in found}
        elif token.type == "fence":
            yield from self._code(token, rows)
        elif token.type == "heading_open":
            yield from self._heading(token, rows)
        elif token.type in ("paragraph_open", "table_open"):
            yield from self._paragraph(rows, is_table=token.type == "table_open")
        elif token.type == "definition" and token.meta["label"].casefold() not in self._labels:
            yield from self._paragraph(rows)

    def _heading(self, token: Token, rows: range) -> Iterator[SourceLine]:
        if token.markup in "-=":
            if len(rows) > 2 or token.level or not _is_title(self._source[rows[0]], token.markup):
                yield from self._paragraph(rows[:-1])
            else:
                yield SourceLine(self._first + rows[0], self._source[rows[0]], Role.HEADING, level=int(token.tag[1]))
            return
        line = self._line(rows[0])
        if hashes := _HASHES.search(line.text):
            line.role, line.text = Role.HEADING, _CLOSING_HASHES.sub("", line.text[hashes.end() :])
            line.level = 0 if line.in_quote else len(hashes[2])
        yield line

    def _code(self, token: Token, rows: range) -> Iterator[SourceLine]:
        """A fenced code block as one line.

        One with a language stays secret, as it is for a plugin and may hide anything.
        """
        line, count = self._line(rows[0]), token.content.count("\n")
        code = [self._unquoted(at) for at in rows[1 : count + 1]]
        if count == len(rows) - 1 and (not line.in_quote or any(text.startswith(("#", ">")) for text in code)):
            message = "This code fence is never closed, so all that follows in it is secret text. Close it."
            line.doubt = Problem(line.number, message, Fault.UNCLOSED)
        if line.quoted and (token.info or line.doubt):
            message = "This quoted code stays secret. To show it, take away the name after its ```."
            line.quoted, line.doubt = False, line.doubt or Problem(line.number, message, Fault.BOX)
        kept = "\n".join(text.rstrip().replace("```", "'''") for text in code if text.strip())
        line.role, line.text = Role.CODE, f"```\n{kept}\n```" if kept and token.info not in _UNUSED_CODE else ""
        yield line

    def _paragraph(self, rows: range, *, is_table: bool = False) -> list[SourceLine]:
        lines: list[SourceLine] = []
        for at in rows:
            line = self._line(at)
            if (is_table and "|" in line.text) or (_ROW.match(line.text) and "|" in line.text.replace("||", "")):
                line.role = Role.ROW
            elif lines and _continues_line(lines[-1], line):
                lines[-1].text += f"\n{line.text}"
                continue
            lines.append(line)
        return lines

    def _unquoted(self, at: int) -> str:
        text = self._source[at]
        for _ in self._secret:
            text = text[mark.end() :] if (mark := _QUOTE_MARK.match(text)) else text
        return text

    def _line(self, at: int) -> SourceLine:
        typed, text = self._source[at], self._unquoted(at)
        line = SourceLine(self._first + at, text, in_quote=text != typed)
        if line.in_quote:
            was_open = not any(self._secret)
            doubt = self._read_label(line)
            line.quoted = not any(self._secret) and line.role is not Role.BOX_TITLE
            if line.quoted and (self._in_list or not _PLAINLY_QUOTED.match(typed)):
                doubt = _withheld(line.number, "its > is indented or in a list. Begin the line with it to show it.")
                line.quoted, self._secret[0] = False, True
            line.doubt = doubt if was_open else None
        elif typed.lstrip().startswith("\\>"):
            line.doubt = _withheld(line.number, "its > has a backslash. Take that away to show it.")
        elif not any(self._secret) and self._touches_a_quote(at):
            why = "it has no >, though it touches a quote. Add one to show it, or put a blank line between them."
            line.doubt = None if re.match(r" *+(?:<\S|%%)", typed) else _withheld(line.number, why)
        return line

    def _touches_a_quote(self, at: int) -> bool:
        """Whether an unquoted line continues a quote, or is next to a bare >, which people write only inside one."""
        above, below = self._source[at - 1] if at else "", "".join(self._source[at + 1 : at + 2])
        return ">" in (above, below) or bool(self._secret and above.lstrip().startswith(">"))

    def _read_label(self, line: SourceLine) -> Problem | None:
        """Applies a callout or a label, which makes the rest of its quote shown or secret. Returns any warning."""
        if callout := _CALLOUT.search(line.text):
            name, title = callout[1].partition("|")[0], line.text[callout.end() :]
            says_read = READ_ALOUD_LABEL.fullmatch(title)
            is_secret = SECRET.search(callout[1]) or has_secret_label(title)
            is_shown = (says_read or READ_ALOUD.search(name)) and not is_secret
            self._secret[-1] |= not is_shown
            line.text = line.text[: callout.start()] + ("" if says_read else title)
            if is_shown and line.text.rstrip("*_\"”'’").endswith((".", "!", "?", "…")):
                return None
            # A box's title says when to read it, or what it is about, so it stays secret.
            line.role = Role.BOX_TITLE
            if is_shown or SECRET.search(name):
                return None
            message = f"This [!{name[:30]}] box stays secret. To show it, make it a plain quote."
            return Problem(line.number, message, Fault.BOX)
        if label := READ_ALOUD_LABEL.match(line.text):
            line.text = line.text[label.end() :]
        is_spoiler = _SPOILER.match(line.text)
        if is_spoiler or has_secret_label(line.text) or _FOOTNOTE.match(line.text) or _SECRET_TAG.search(line.text):
            self._secret[-1] = True
            line.text = line.text[1:].removesuffix("!<").strip() if is_spoiler else line.text
            return _withheld(line.number, "it is marked as a secret or a note. Take away its >, or else the mark.")
        return None


def _continues_line(above: SourceLine, line: SourceLine) -> bool:
    """Whether a link or an HTML tag continues from the line above into this one."""
    is_alike = (above.role, above.quoted, above.in_quote, None) == (line.role, line.quoted, line.in_quote, line.doubt)
    if not is_alike or above.text.count("\n") >= _MOST_JOINED or split_key(above.text) or split_key(line.text):
        return False
    is_in_brackets = above.text.count("[") > above.text.count("]") and "]" in line.text.partition("[")[0]
    return is_in_brackets or bool(_ENDS_MID_TAG.search(above.text))


def read_blocks(path: str, text: str, budget: Budget) -> Document:
    typed, first = budget.add_file(path, text)
    source = plain_lines(typed)
    walk, tokens, parser = _Walk(source, first), Tokens(budget, first), _parser()
    # Give markdown-it each heading in the standard form, which is the only one that it recognises.
    shapes = (f"{hashes[1]}# x" if (hashes := _HASHES.match(line)) else line for line in source)
    parser.block.parse("\n".join(shapes) + "\n", parser, walk.document.env, tokens)
    for token in tokens:
        walk.take(token)
    return walk.document
