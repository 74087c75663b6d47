"""Writes an outline as a case file that reads back the same.

A character that would be read as markup is written as an HTML entity, which every Markdown editor shows as typed.
"""

import re
from collections.abc import Collection
from itertools import groupby
from urllib.parse import quote

from engine.parsing.cases.dialects import INVISIBLE
from engine.parsing.cases.headings import NO_TITLE
from engine.parsing.cases.outline import Outline, Section, SectionPart, ThingKind
from engine.parsing.cases.vocabulary import (
    READ_ALOUD_LABEL,
    has_secret_label,
    looks_like_heading,
    names_a_section,
    plural_kind,
    split_key,
    split_kind,
)
from engine.parsing.cases.wrapping import unwrapped

_ANYWHERE = (
    r"&(?=#?\w+;)|[<>\[|{}^#]|%(?=%)|=(?==)|:(?=:|[A-Z][a-z]{1,2}[A-Z])|(?<=`)[=$]|(?<=data):|(?<=\])\("
    rf"|[^\S \n]|[\ufeff{INVISIBLE}]"
)
_IN_TEXT = re.compile(rf"{_ANYWHERE}|\\(?![*_])|`(?=``)|~(?=~~)|(?<= )\*(?=\*{{3}}\w)|(?<![^\n])!")
_IN_ONE_LINE = re.compile(rf"{_ANYWHERE}|[\\*_`\n]|\A | \Z|(?<= ) ")
_LINK = re.compile(
    r"(?<![!\\^\[])\[\[([^\W_](?:[\w '’.,!?-]*[\w.!?'’])?)(?:\|([^\W_](?:[\w '’.,!?-]*[\w.!?'’])?))?\]\](?!\()"
)
_ONLY_MARKS = re.compile(r"( *+)([^\s&])(?=[\W\d_]*+$)")
_FIRST_WORD = re.compile(r"(?<![A-Za-z])(?!(?<=&)(?:amp|lt|gt);)[A-Za-z]++")
_FIRST_DIGIT = re.compile(r"(?<![#\d])\d")
_NAMES = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}


def _entities(text: str) -> str:
    return "".join(_NAMES.get(character, f"&#{ord(character)};") for character in text)


def _escaped(marks: re.Pattern[str], text: str) -> str:
    return marks.sub(lambda mark: _entities(mark[0]), text)


def _disguised(text: str) -> str:
    """The text with its first word as HTML entities, so that it is not read as a key, a kind or a label."""
    first = _FIRST_WORD.search(text) or _FIRST_DIGIT.search(text)
    return text[: first.start()] + _entities(first[0]) + text[first.end() :] if first else text


def _line(text: str, titles: Collection[str], *, is_quoted: bool) -> str:
    pieces, at = [], 0
    for link in _LINK.finditer(text):
        if link[1] in titles and link[1] != link[2] and "  " not in link[0]:
            pieces += [_escaped(_IN_TEXT, text[at : link.start()]), link[0]]
            at = link.end()
    line = "".join(pieces) + _escaped(_IN_TEXT, text[at:])
    if marks := _ONLY_MARKS.match(line):
        line = marks[1] + _entities(marks[2]) + line[marks.end() :]
    is_label = (has_secret_label(line) or READ_ALOUD_LABEL.match(line)) if is_quoted else looks_like_heading(line)
    return _disguised(line) if is_label or split_key(line) else line


def _passage(part: SectionPart, titles: Collection[str]) -> str:
    if part.picture:
        return f"![]({quote(part.picture, safe='/')})"
    line_break = "\n" if unwrapped(part.text) == part.text else "\\\n"
    return line_break.join(_line(text, titles, is_quoted=part.quoted) for text in part.text.split("\n"))


def _heading(section: Section, depth: int) -> str:
    title = _escaped(_IN_ONE_LINE, section.title)
    looks_like_kind = split_kind(section.title).kind or plural_kind(section.title)
    if depth == 1 or NO_TITLE.fullmatch(section.title):
        title = _disguised(title) if names_a_section(section.title) or NO_TITLE.fullmatch(section.title) else title
    if depth > 1 and (section.kind is not ThingKind.NOTE or looks_like_kind):
        title = f"{section.kind.capitalize()}: {title}"
    return f"{'#' * depth} {title}"


def _written(section: Section, depth: int, titles: Collection[str]) -> str:
    settings = "\n".join(f"{setting.key}: {_escaped(_IN_ONE_LINE, setting.value)}" for setting in section.settings)
    blocks = [_heading(section, depth), settings]
    for is_quoted, parts in groupby(section.parts, key=lambda part: part.quoted):
        text = "\n\n".join(_passage(part, titles) for part in parts)
        blocks.append("\n".join(f"> {line}".rstrip() for line in text.split("\n")) if is_quoted else text)
    return "\n\n".join(filter(None, blocks))


def write_outline(outline: Outline) -> str:
    """The outline as Markdown. Each section must have a title, and be followed directly by its contents."""
    depths: list[int] = []
    for section in outline.sections:
        depths.append(2 if section.parent is None else depths[section.parent] + 1)
    sections = (outline.opening, *outline.sections)
    titles = {section.title for section in sections}
    return "\n\n".join(_written(*each, titles) for each in zip(sections, [1, *depths], strict=True)) + "\n"
