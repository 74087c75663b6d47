"""Which lines of a file are headings and which are quoted, by CommonMark's rules for blocks."""

import re
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING

from engine import limits
from engine.errors import Refusal
from engine.parsing.cases.hiding import Line, divide_lines
from engine.parsing.cases.outline import Problem
from engine.parsing.cases.vocabulary import plural_kind, split_key

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

# Room for a whole thing on one line, with every character escaped.
MAX_TYPED = limits.THING_TEXT * 8
# Deeper than six, and with no space after the marks, as people type them. One mark and no space is a tag.
HASHES = re.compile(r"\s*+(#++(?=\s|$)|##++|#(?=\w++: ))")
DEFINITION = re.compile(r"\s*+\[([^\[\]]++)\]:\s*+(.*)")
_PICTURE_LABEL = re.compile(r"!\[[^\[\]]*+\]\[([^\[\]]++)\]")
_LIST_MARK = re.compile(r"(?:[-*+]|\d{1,9}[.)])(?=[ \t])")
_ESCAPED_QUOTE = re.compile(r"\\>")
_ESCAPED_HASHES = re.compile(r"\\#(?:\\?#)*+(?= )")


@dataclass
class Block:
    """A heading and the lines under it. What stands above the first heading has level 0."""

    level: int
    heading: Line
    lines: list[Line] = field(default_factory=list)


@dataclass
class Document:
    """A file's blocks, the numbers of its quoted lines, and where its link labels point."""

    blocks: list[Block]
    quoted: set[int]
    definitions: dict[str, str]
    picture_labels: set[str]
    quotes_were_escaped: bool


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # Imported on first use: most runs read no case.

    return MarkdownIt("commonmark").disable(["inline", "text_join", "blockquote", "reference"])


def _shape(line: Line) -> str:
    """The line cut down to what decides the blocks, so that no input makes the parser slow or nests too deep for it.

    A quoted line stands in as a heading: it breaks into the same blocks, and has no lazy continuation.
    """
    text = line.open.lstrip(" \t")
    indent = line.open[: len(line.open) - len(text)][:8].expandtabs(4)[:8]
    if text.startswith(">") or HASHES.match(text):
        return f"{indent}#"
    if DEFINITION.match(text):
        return f"{indent}- x"  # A footnote holds the indented lines below it, as a list's item does.
    if mark := _LIST_MARK.match(text):
        return f"{indent}{mark[0]} x"
    return indent + text[:200] if len(text) <= 200 or text[0] == "<" else f"{indent}x"


def _typed_lines(text: str) -> list[str]:
    if len(text) > limits.CASE_BYTES:
        raise Refusal(f"A case can have at most {limits.CASE_BYTES >> 20} MiB of text. Split it into two files.")
    lines = text.removeprefix("\ufeff").splitlines()
    if len(lines) > limits.CASE_LINES:
        raise Refusal(f"A case can have at most {limits.CASE_LINES:,} lines. Split it into two files.")
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_TYPED:
            raise too_long(number)
    return [line.rstrip() for line in lines]


def too_long(line: int) -> Refusal:
    return Refusal(
        f"The thing at line {line:,} has more than {limits.THING_TEXT:,} characters. "
        "Divide it with headings, and close any comment or code fence in it."
    )


def _restore(typed: list[str], mark: str, escaped: re.Pattern[str]) -> bool:
    """Google Docs escapes each mark that is typed into it. In a file with no plain ones, those are the marks."""
    if any(text.startswith(mark) for text in typed):
        return False
    found = [(at, match) for at, text in enumerate(typed) if (match := escaped.match(text))]
    for at, match in found:
        typed[at] = match[0].replace("\\", "") + typed[at][match.end() :]
    return bool(found)


def _is_underlined_title(lines: list[Line], start: int, end: int) -> bool:
    """A sentence or a setting that happens to stand above a rule is no title, whatever CommonMark says."""
    text = lines[start].open
    stands_alone = end - start == 2 and (start == 0 or not lines[start - 1].open.lstrip().startswith(">"))
    reads_as_text = len(text) > limits.TITLE or text.rstrip('*_"”').endswith((".", ":", "|")) or split_key(text)
    return stands_alone and bool(lines[start + 1].open.endswith("=") or plural_kind(text) or not reads_as_text)


def read_blocks(text: str, problems: list[Problem]) -> Document:
    typed = _typed_lines(text)
    _restore(typed, "#", _ESCAPED_HASHES)
    quotes_were_escaped = _restore(typed, ">", _ESCAPED_QUOTE)
    lines = divide_lines(typed, problems)
    document = Document([Block(0, Line(0, ""))], set(), {}, set(), quotes_were_escaped)
    levels: dict[int, int] = {}
    underlines = set()
    for token in _parser().parse("\n".join(map(_shape, lines))):
        if token.type != "heading_open" or token.level or not token.map:
            continue
        line = lines[token.map[0]]
        if token.markup != "#":
            if _is_underlined_title(lines, *token.map):
                levels[line.number] = int(token.tag[1])
                underlines.add(line.number + 1)
        elif hashes := HASHES.match(line.open):
            levels[line.number] = len(hashes[1])
            line.open = line.open[hashes.end() :]
        elif line.typed.lstrip(" ").startswith(">"):
            document.quoted.add(line.number)
    for line in lines:
        if line.number in levels:
            document.blocks.append(Block(levels[line.number], line))
        elif line.number not in underlines or line.hidden:
            document.blocks[-1].lines.append(line)
        if definition := DEFINITION.match(line.typed):
            document.definitions.setdefault(definition[1].casefold(), definition[2])
        document.picture_labels.update(label.casefold() for label in _PICTURE_LABEL.findall(line.typed))
    return document
