"""Turns a case into an outline, and writes that as a file that reads back the same.

A character that would be read as markup is written as an HTML entity, which every Markdown editor shows as typed.
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import groupby
from urllib.parse import quote

from engine.constants import MAX_VITALITY
from engine.model.beings import Being, Entity, Investigator
from engine.model.cases import Case, Item
from engine.model.counters import Counter
from engine.model.notes import Note
from engine.model.tables import NamedTable
from engine.parsing.cases.dialects import INVISIBLE, unwrapped
from engine.parsing.cases.outline import Key, Outline, Section, SectionPart, Setting, ThingKind
from engine.parsing.cases.reading import NO_TITLE
from engine.parsing.cases.vocabulary import (
    READ_ALOUD_LABEL,
    has_secret_label,
    looks_like_heading,
    names_a_section,
    plural_kind,
    split_key,
    split_kind,
)
from engine.parsing.challenges import check_text, power_text
from engine.parsing.sheets import dice_line
from engine.parsing.stakes import stakes_text
from engine.parsing.tables import table_lines
from engine.rules.weapons import weapon_line

_KINDS = {
    Entity: ThingKind.ENTITY,
    Investigator: ThingKind.INVESTIGATOR,
    Counter: ThingKind.COUNTER,
    NamedTable: ThingKind.TABLE,
}
_ANYWHERE = (
    r"&(?=#?\w+;)|[<>\[|{}^#]|%(?=%)|=(?==)|:(?=:|[A-Z][a-z]{1,2}[A-Z])|(?<=`)[=$]|(?<=data):|(?<=\])\("
    rf"|[^\S \n]|[\ufeff{INVISIBLE}]"
)
_IN_TEXT = re.compile(rf"{_ANYWHERE}|\\(?![*_])|`(?=``)|~(?=~~)|(?<= )\*(?=\*{{3}}\w)|(?<![^\n])(?:!|-(?=---))")
_IN_ONE_LINE = re.compile(rf"{_ANYWHERE}|[\\*_`\n]|\A | \Z|(?<= ) ")
_LINK = re.compile(
    r"(?<![!\\^\[])\[\[([^\W_](?:[\w '’.,!?-]*[\w.!?'’])?)(?:\|([^\W_](?:[\w '’.,!?-]*[\w.!?'’])?))?\]\](?!\()"
)
_ONLY_MARKS = re.compile(r"( *+)([^\s&])(?=[\W\d_]*+$)")
_FIRST_WORD = re.compile(r"(?<![A-Za-z])(?!(?<=&)(?:amp|lt|gt);)[A-Za-z]++")
_FIRST_DIGIT = re.compile(r"(?<![#\d])\d")
_NAMES = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}


def picture_path(name: str) -> str:
    """Where an export keeps the picture with this stored name."""
    return f"pictures/{name}"


def _values(item: Item) -> Iterator[tuple[Key, object]]:
    """An item's settings as (key, value). Each entry of a list is its own setting, so it may contain commas."""
    thing = item.thing
    if isinstance(thing, Note) and thing.check:
        yield Key.CHECK, check_text(thing.check)
        yield Key.STAKES, thing.check.stakes and stakes_text(thing.check.stakes)
    if isinstance(thing, Counter):
        yield from {Key.SIZE: thing.size, Key.COUNT: thing.start, Key.EVERY: thing.every, Key.FOR: item.holder}.items()
    if isinstance(thing, Being):
        sides = set(thing.dice.values())
        yield Key.DICE, f"d{max(sides)}" if isinstance(thing, Entity) and len(sides) == 1 else dice_line(thing.dice)
        yield Key.RANKS, ", ".join(f"{skill} {rank}" for skill, rank in thing.ranks.items())
        yield Key.ARMOUR, thing.armour
        yield from ((Key.WEAPONS, weapon_line(weapon)) for weapon in thing.weapons)
    if isinstance(thing, Entity):
        yield Key.VITALITY, None if thing.prepared_vitality == MAX_VITALITY else thing.prepared_vitality
        yield from ((Key.POWER, power_text(power)) for power in thing.powers)
    if isinstance(thing, Investigator):
        yield from {Key.FAVOURED: thing.favoured, Key.BELIEF: thing.belief, Key.OCCUPATION: thing.occupation}.items()
        yield from ((Key.GEAR, gear) for gear in thing.gear)
        yield from ((Key.SCARS, scar) for scar in thing.scars)


def _section(item: Item) -> Section:
    thing = item.thing
    parts = [
        SectionPart(quoted, passage.text, passage.picture and picture_path(passage.picture))
        for passage, quoted in thing.passages()
    ]
    if isinstance(thing, NamedTable):
        rows = "\n".join(f"{numbers}. {text}" for numbers, text in table_lines(thing.rows))
        parts.append(SectionPart(False, rows, rows=rows))
    kind = ThingKind(thing.kind) if isinstance(thing, Note) else _KINDS[type(thing)]
    settings = tuple(Setting(key, str(value)) for key, value in _values(item) if value)
    return Section(kind, item.title, item.within, tuple(parts), settings)


def outline_of(case: Case) -> Outline:
    return Outline(replace(_section(case.opening), kind=ThingKind.NOTE, settings=()), tuple(map(_section, case.items)))


def _html_entities(text: str) -> str:
    return "".join(_NAMES.get(character, f"&#{ord(character)};") for character in text)


def _escaped(marks: re.Pattern[str], text: str) -> str:
    return marks.sub(lambda mark: _html_entities(mark[0]), text)


def _disguised(text: str) -> str:
    """The text with its first word as HTML entities, so that it is not read as a key, a kind or a label."""
    first = _FIRST_WORD.search(text) or _FIRST_DIGIT.search(text)
    return text[: first.start()] + _html_entities(first[0]) + text[first.end() :] if first else text


def _line(text: str, titles: Collection[str], *, in_quote: bool) -> str:
    pieces, at = [], 0
    for link in _LINK.finditer(text):
        if link[1] in titles and link[1] != link[2] and "  " not in link[0]:
            pieces += [_escaped(_IN_TEXT, text[at : link.start()]), link[0]]
            at = link.end()
    line = "".join(pieces) + _escaped(_IN_TEXT, text[at:])
    if marks := _ONLY_MARKS.match(line):
        line = marks[1] + _html_entities(marks[2]) + line[marks.end() :]
    is_label = (has_secret_label(line) or READ_ALOUD_LABEL.match(line)) if in_quote else looks_like_heading(line)
    return _disguised(line) if is_label or split_key(line) else line


def _passage(part: SectionPart, titles: Collection[str], *, in_quote: bool) -> str:
    if part.picture:
        return f"![]({quote(part.picture, safe='/')})"
    line_break = "\n" if unwrapped(part.text) == part.text else "\\\n"
    return line_break.join(_line(text, titles, in_quote=in_quote) for text in part.text.split("\n"))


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
    for (is_shown, is_rows), parts in groupby(section.parts, lambda part: (part.quoted, bool(part.rows))):
        # A Table's plain text would be read as rows, so its other secret text goes in a callout.
        in_quote = is_shown or (section.kind is ThingKind.TABLE and not is_rows)
        text = "\n\n".join(_passage(part, titles, in_quote=in_quote) for part in parts)
        lines = ([] if is_shown else ["[!gm]"]) + text.split("\n")
        blocks.append("\n".join(f"> {line}".rstrip() for line in lines) if in_quote else text)
    return "\n\n".join(filter(None, blocks))


def write_outline(outline: Outline) -> str:
    """The outline as Markdown. Each section must have a title, and be followed directly by its contents."""
    depths: list[int] = []
    for section in outline.sections:
        depths.append(2 if section.parent is None else depths[section.parent] + 1)
    sections = (outline.opening, *outline.sections)
    titles = {section.title for section in sections}
    return "\n\n".join(_written(*each, titles) for each in zip(sections, [1, *depths], strict=True)) + "\n"
