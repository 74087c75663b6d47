"""Classifies each line of a file with markdown-it: heading, table row, code or text; and quoted or not."""

import re
from dataclasses import dataclass, field
from difflib import get_close_matches
from enum import Enum, IntEnum, auto
from typing import Any

from markdown_it.rules_block import StateBlock, reference
from markdown_it.token import Token

from engine import limits
from engine.parsing.cases.budget import MAX_NESTING, Budget, Tokens
from engine.parsing.cases.inline import CELL, GAP, TITLE, Markdown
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
_CALLOUT = re.compile(r"\[ ?!(?!\[)([^\[\]]*+)\]?[+-]?\s*+")
_SPOILER = re.compile(r"^!(?!\[\[|\[[^\[\]]*+\][(\[])\s*+")
# A spoiler, a footnote, or a tag such as #secret.
_SECRET_MARK = re.compile(rf"{_SPOILER.pattern}|^\s*+\[\^[^\[\]]++\]:|(?<!\S)#{SECRET.pattern}", re.IGNORECASE)
_DEFINITION = re.compile(r"\s*+\[(?!\^)([^\[\]]++)\]:\s*+(?:<|\S*?[./#]\w|inline-picture)")
_USED_LABEL = re.compile(r"\[([^\[\]]++)\](?![:(])")
_ROW = re.compile(r"\s*+\|(?!\|[^|]++\|\|$)(?:.*\|$|[^|]++\|[^|]++\|)")
_CELL_END = re.compile(r"(\[\[[^\[\]]*+\]\]|\\.)|\|")
# A line that ends inside an HTML tag. Its length is limited, since the next line is joined to it.
_MID_TAG = re.compile(r"(?=.{0,2000}+$).*<(?:img|div|span|a)\b[^<>]*+$")
_UNUSED_CODE = ("css", "metadata", "dataview", "dataviewjs")


class Role(Enum):
    TEXT = auto()
    ROW = auto()
    CODE = auto()
    TAKEN = auto()  # its words are a thing's title or setting, and so are in no passage


class Use(IntEnum):
    """Who some words are for. Among nested boxes, the highest applies."""

    OPEN = auto()  # for whoever its line is for
    READ_ALOUD = auto()
    HIDDEN = auto()
    COMMENT = auto()
    STYLE = auto()  # a style sheet or a script, which is for nobody


@dataclass(slots=True)
class Line:
    """A line without its quote and heading marks. `level` is set only for a heading that can begin a thing."""

    number: int
    text: str
    role: Role = Role.TEXT
    in_quote: bool = False
    shown: bool = False
    level: int = 0
    problems: list[Problem] = field(default_factory=list)
    pieces: list[tuple[Use, str]] = field(default_factory=list)  # its text, as `read_boxes` divides it

    def words(self, *uses: Use) -> str:
        return "".join(text if use in uses else GAP for use, text in self.pieces) or GAP

    def warn(self, message: str, fault: Fault) -> None:
        self.problems.append(Problem(self.number, message, fault))

    def withhold(self, why: str, fault: Fault = Fault.WITHHELD) -> None:
        self.shown = False
        self.warn(f"This stays secret, since {why}.", fault)


def _used_address(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A stricter rule for link definitions, because CommonMark would drop the speech `[Tom]: Hello?` as one."""
    found = None if state.level else _DEFINITION.match(state.src, state.bMarks[start], state.eMarks[start])
    return bool(found and found[1].casefold() in state.env["used"]) and reference(state, start, end, silent)


# HTML blocks are off, so Markdown inside them is read. Indented text is not treated as code.
_PARSER = Markdown("commonmark", {"maxNesting": MAX_NESTING}).enable("table").disable(["code", "html_block"])
_PARSER.block.ruler.at("reference", _used_address)


def _is_title(text: str, underline: str) -> bool:
    """Whether underlined text is a heading. CommonMark would also accept a sentence or a setting above a divider."""
    is_sentence = len(text) > limits.TITLE or text.rstrip('*_"”').endswith((".", ":", "|", ">", "!", "?"))
    return bool(underline == "=" or plural_kind(text) or not (is_sentence or split_key(text)))


def _read_label(line: Line) -> bool:
    """Takes a callout or a label off a quoted line. Returns whether it makes the rest of its quote secret."""
    if callout := _CALLOUT.search(line.text):
        name, title = callout[1].partition("|")[0], line.text[callout.end() :]
        says_read = READ_ALOUD_LABEL.fullmatch(title)
        is_shown = (says_read or READ_ALOUD.search(name)) and not (SECRET.search(callout[1]) or has_secret_label(title))
        line.text = line.text[: callout.start()] + ("" if says_read else title)
        if line.shown and not (is_shown or SECRET.search(name)):
            message = f"This [!{name[:30]}] box stays secret. If it is for players,"
            near = get_close_matches(name[:30].lower(), ("quote", "read-aloud", "description"), 1, 0.8)
            if near and not READ_ALOUD.search(name):
                line.warn(f"{message} write [!{near[0]}].", Fault.WITHHELD)
            else:
                line.warn(f"{message} make it a plain quote.", Fault.BOX)
        if line.text and not (is_shown and line.text.rstrip("*_\"”'’").endswith((".", "!", "?", "…"))):
            # A box's title says when to read it, or what it is about, so it stays secret.
            line.text, line.shown = f"{TITLE} {line.text}", False
        return not is_shown
    if label := READ_ALOUD_LABEL.match(line.text):
        line.text = line.text[label.end() :]
    is_secret = has_secret_label(line.text) or bool(_SECRET_MARK.search(line.text))
    if is_secret and line.shown:
        line.withhold("it is marked as a note for the Overseer. It is safe as it is", Fault.NOTICE)
    line.text = _SPOILER.sub("", line.text).removesuffix("!<") if is_secret else line.text
    return is_secret


class _Walk:
    """Turns a file's block tokens into lines. The text comes from the source, because Discord needs it as typed."""

    def __init__(self, source: list[str], first: int) -> None:
        self.lines: list[Line] = []
        self._source, self._first = source, first
        self._secret: list[bool] = []  # for each open quote, whether it has become secret
        self._in_list = False

    def take(self, token: Token) -> None:
        rows = range(*token.map or [0])
        if token.type == "blockquote_open":
            self._in_list = self._in_list if self._secret else token.level > 0
            self._secret.append(False)
        elif token.type == "blockquote_close":
            self._secret.pop()
        elif token.type == "fence":
            self._code(token, rows)
        elif token.type in ("paragraph_open", "table_open"):
            self._paragraph(rows, is_table=token.type == "table_open")
        elif token.type == "heading_open" and "#" in token.markup:
            line = self._line(rows[0])
            if hashes := _HASHES.search(line.text):
                line.text = f"{TITLE} {_CLOSING_HASHES.sub('', line.text[hashes.end() :])}"
                line.level = 0 if line.in_quote else len(hashes[2])
            self.lines.append(line)
        elif token.type == "heading_open":
            self._paragraph(rows[:-1])
            if len(rows) == 2 and not token.level and _is_title(self._source[rows[0]], token.markup):
                self.lines[-1].level = int(token.tag[1])

    def _code(self, token: Token, rows: range) -> None:
        """Adds a fenced block as one line. One with a language stays secret: it is for a plugin, and may hide text."""
        line, count = self._line(rows[0]), token.content.count("\n")
        code = [self._unquoted(at) for at in rows[1 : count + 1]]
        if count == len(rows) - 1 and (not line.in_quote or any(text.startswith(("#", ">")) for text in code)):
            line.warn("This code fence is never closed, so all that is in it is secret text. Close it.", Fault.UNCLOSED)
        elif line.shown and token.info:
            line.warn("This code stays secret. If it is for players, take away the name after its ```.", Fault.BOX)
        kept = "\n".join(text.replace("```", "'''") for text in code if text.strip())
        line.text = f"```\n{kept}\n```" if kept and token.info not in _UNUSED_CODE else ""
        line.role, line.shown = Role.CODE, line.shown and not line.problems
        self.lines.append(line)

    def _paragraph(self, rows: range, *, is_table: bool = False) -> None:
        for line in map(self._line, rows):
            if (is_table and "|" in line.text) or (_ROW.match(line.text) and "|" in line.text.replace("||", "")):
                cells = _CELL_END.sub(lambda end: end[1] or CELL, line.text.strip())
                line.role, line.text = Role.ROW, cells.removeprefix(CELL).removesuffix(CELL)
            elif line.number > self._first + rows[0] and not self._secret and _MID_TAG.match(self.lines[-1].text):
                self.lines[-1].text += f" {line.text}"
                continue
            self.lines.append(line)

    def _unquoted(self, at: int) -> str:
        text = self._source[at]
        for _ in self._secret:
            text = text[mark.end() :] if (mark := _QUOTE_MARK.match(text)) else text
        return text

    def _line(self, at: int) -> Line:
        typed, text = self._source[at], self._unquoted(at)
        line = Line(self._first + at, text, in_quote=text != typed, shown=text != typed and not any(self._secret))
        if line.in_quote:
            self._secret[-1] |= _read_label(line)
            line.shown &= not any(self._secret)
            if line.shown and (self._in_list or not re.match(" {0,3}>", typed)):
                line.withhold("its > is indented or in a list. If it is for players, begin the line with >")
                self._secret[0] = True
        elif typed.lstrip().startswith("\\>"):
            line.withhold("its > has a backslash. If it is for players, take the backslash away")
        elif not any(self._secret) and self._touches_a_quote(at) and not re.match(r" *+(?:<\S|%%)", typed):
            line.withhold("it touches a quote but has no >. If it is for players, add one. If not, add a blank line")
        return line

    def _touches_a_quote(self, at: int) -> bool:
        """Whether an unquoted line continues a quote, or is next to a bare >, which people write only inside one."""
        above, below = self._source[at - 1] if at else "", "".join(self._source[at + 1 : at + 2])
        return ">" in (above, below) or bool(self._secret and above.lstrip().startswith(">"))


def read_blocks(source: list[str], first: int, env: dict[str, Any], budget: Budget) -> list[Line]:
    """A file's lines, numbered from `first`. Its link definitions go to `env`, which is markdown-it's environment."""
    env["used"] = {label.casefold() for line in source for label in _USED_LABEL.findall(line)}
    walk, tokens = _Walk(source, first), Tokens(budget, first)
    # Give markdown-it each heading in the standard form, which is the only one that it recognises.
    shapes = (f"{hashes[1]}# x" if (hashes := _HASHES.match(line)) else line for line in source)
    _PARSER.block.parse("\n".join(shapes) + "\n", _PARSER, env, tokens)
    for token in tokens:
        walk.take(token)
    return walk.lines
