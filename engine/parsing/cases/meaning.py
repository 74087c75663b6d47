"""Turns an outline into a case, using the commands' own parsers. A setting that they refuse is kept as secret text."""

import re
from bisect import insort
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any, TypeVar

from engine import limits
from engine.constants import ABILITIES, ABILITY_NAMES, ENTITY_DIE, MAX_VITALITY
from engine.errors import Refusal, listed, quoted
from engine.links import plain_words
from engine.model.beings import Entity, Investigator
from engine.model.cases import Case, Item, Preparable, unplayed
from engine.model.counters import Counter
from engine.model.fields import clean_effect, clean_occupation, clean_text, clean_title
from engine.model.notes import Note
from engine.model.passages import split_text
from engine.model.tables import NamedTable
from engine.names import clean_being_name, clean_name, fold, split_items, split_list, unused_name
from engine.parsing.cases.dialects import unwrapped
from engine.parsing.cases.outline import Fault, Files, Key, Outline, Problem, Section, SectionPart, Setting, ThingKind
from engine.parsing.cases.reading import UNTITLED
from engine.parsing.challenges import parse_challenge_text, parse_power, split_powers
from engine.parsing.counters import parse_every
from engine.parsing.edits import parse_number
from engine.parsing.sheets import (
    parse_ability_dice,
    parse_belief,
    parse_ranks,
    parse_starting_dice,
    parse_weapon,
    split_weapons,
)
from engine.parsing.stakes import parse_stakes
from engine.parsing.tables import read_table
from engine.rules.sheets import ranks_after

T = TypeVar("T")

_NOTHING = re.compile(r"none\.?|n/a|[-–—]", re.IGNORECASE)


def _number(label: str, low: int, high: int) -> Callable[[str], int]:
    return lambda text: limits.within(label, parse_number(label, text) or 0, low, high)


def _sheet_dice(text: str) -> dict[str, int]:
    """Parses a ready-made's dice. Any six are allowed. Five must follow the rule for a new Investigator."""
    by_ability = parse_ability_dice(text)
    return by_ability if len(by_ability) == len(ABILITIES) else parse_starting_dice(text)


class _Reading:
    """Reads one section's settings. Those that are refused go back among its parts, as secret text."""

    def __init__(self, section: Section, files: Files) -> None:
        self.files = files
        self.section, self.parts = section, list(section.parts)
        self.holder = ""
        self.problems: list[Problem] = []

    def _each(self, key: Key) -> list[Setting]:
        return [setting for setting in self.section.settings if setting.key is key]

    def keep_as_text(self, settings: Iterable[Setting]) -> None:
        for setting in settings:
            text = setting.typed or f"{setting.key}: {setting.value}"
            insort(self.parts, SectionPart(False, text, line=setting.line), key=lambda part: part.line)

    def _refuse(self, why: object, first: Setting, *more: Setting) -> None:
        self.problems.append(Problem(first.line, f"{first.key} is kept as secret text. {why}", Fault.SETTING))
        self.keep_as_text([first, *more])

    def one(self, key: Key, parse: Callable[[str], T]) -> T | None:
        """Parses a setting that a thing has only once. None if it is missing or refused."""
        values: list[T] = []
        for setting in self._each(key):
            try:
                if values:
                    raise Refusal("A thing has only one, and the first is used.")
                values.append(parse(setting.value))
            except Refusal as refusal:
                self._refuse(refusal, setting)
        return values[0] if values else None

    def together(self, key: Key, parse: Callable[[str], T]) -> T | None:
        """Parses all of a key's settings as one value, which may be spread over several bullets."""
        settings = self._each(key)
        try:
            return parse("\n".join(setting.value for setting in settings)) if settings else None
        except Refusal as refusal:
            self._refuse(refusal, *settings)
            return None

    def many(self, key: Key, parse: Callable[[str], T], split: Callable[[str], list[str]], most: int) -> tuple[T, ...]:
        """Parses a list of items. A refused item is left out, and the others are kept."""
        items: dict[str, T] = {}
        for setting in self._each(key):
            for text in [] if _NOTHING.fullmatch(setting.value) else split(setting.value):
                try:
                    item = parse(text)
                    limits.at_most(f"under {key}", [*items, text], most)
                    if items.setdefault(fold(getattr(item, "name", text)), item) != item:
                        raise Refusal(f"{quoted(text)} has the name of another. Rename or delete one.")
                except Refusal as refusal:
                    self._refuse(refusal, replace(setting, value=text, typed=""))
        return tuple(items.values())

    def name(self, clean: Callable[[str], str]) -> str:
        """The title as a valid name. If it has to be shortened, the full title is kept as secret text."""
        title = self.section.title
        try:
            return clean(title)
        except Refusal as refusal:
            name = clean(" ".join(split_list(title))[: limits.NAME])
            self.problems.append(
                Problem(self.section.line, f"This one is called {quoted(name)}. {refusal}", Fault.NAME)
            )
            self.parts.insert(0, SectionPart(False, title))
            return name


def _check(reading: _Reading) -> dict[str, Any]:
    check = reading.one(Key.CHECK, parse_challenge_text)

    def stakes_for_it(text: str) -> Any:
        if check is None or check.stakes:
            raise Refusal("The Check has stakes already." if check else "It needs a Check, such as Check: Vision 10.")
        return check.replace(stakes=parse_stakes(text))

    return {"check": reading.together(Key.STAKES, stakes_for_it) or check}


def _stats(reading: _Reading) -> dict[str, Any]:
    return {
        "name": reading.name(clean_being_name),
        "ranks": reading.together(Key.RANKS, lambda text: ranks_after({}, parse_ranks(text))) or {},
        "armour": reading.one(Key.ARMOUR, _number("Armour", 0, limits.ARMOUR)) or 0,
        "weapons": reading.many(Key.WEAPONS, parse_weapon, split_weapons, limits.WEAPONS),
    }


def _entity(reading: _Reading) -> dict[str, Any]:
    dice = reading.together(Key.DICE, lambda text: parse_ability_dice(text, one_for_all=True))
    return _stats(reading) | {
        "dice": dict.fromkeys(ABILITIES, ENTITY_DIE) | (dice or {}),
        "prepared_vitality": reading.one(Key.VITALITY, _number("Vitality", 1, MAX_VITALITY)) or MAX_VITALITY,
        "powers": reading.many(Key.POWER, parse_power, split_powers, limits.POWERS),
    }


def _ready_made(reading: _Reading) -> dict[str, Any]:
    needed = {
        Key.DICE: reading.together(Key.DICE, _sheet_dice),
        Key.FAVOURED: reading.one(Key.FAVOURED, ABILITY_NAMES.find),
        Key.BELIEF: reading.one(Key.BELIEF, lambda text: parse_belief(parse_number("Belief", text) or 0)),
    }
    if missing := [str(key) for key, value in needed.items() if value is None]:
        raise Refusal(f"A ready-made needs {listed(missing)}.")
    return {
        **_stats(reading),
        **{key.lower(): value for key, value in needed.items()},
        "occupation": reading.one(Key.OCCUPATION, clean_occupation) or "",
        "gear": reading.many(Key.GEAR, clean_name, split_items, limits.GEAR),
        "scars": reading.many(Key.SCARS, clean_effect, str.splitlines, limits.SCARS),
    }


def _counter(reading: _Reading) -> dict[str, Any]:
    size = reading.one(Key.SIZE, _number("Size", 1, limits.POINTS))
    if size is None:
        raise Refusal("A counter needs a line such as Size: 6.")
    reading.holder = reading.one(Key.FOR, clean_being_name) or ""
    return {
        "name": reading.name(clean_name),
        "size": size,
        "start": reading.one(Key.COUNT, _number("Count", 0, size)) or 0,
        "every": reading.one(Key.EVERY, parse_every),
    }


def _table(reading: _Reading) -> dict[str, Any]:
    """Parses a Table's rows. Line numbers are preserved, so that unused text can be traced to its passage."""
    listed_parts = [part for part in reading.parts if part.rows]
    first = listed_parts[0].line if listed_parts else 1
    lines, starts = list[str](), list[int]()
    for part in listed_parts:
        lines += [""] * max(part.line - first - len(lines), bool(lines))
        starts.append(len(lines))
        lines += plain_words(part.rows).splitlines()
    _, offset = reading.files.locate(first)
    table = read_table("\n".join(lines), offset)
    aside = {line.number - offset: line.text for line in table.aside}
    first_row = min((at for at, line in enumerate(lines) if line and at not in aside), default=0)
    kept = {}
    for part, start in zip(listed_parts, starts, strict=True):
        # A pipe table's header is not a row, and is not reported.
        own = range(start + (2 if part.rows != part.text else 0), start + len(part.rows.splitlines()))
        unused = [at for at in own if at in aside]
        is_whole = len(unused) == len(own) and part.rows == part.text
        kept[id(part)] = part.text if is_whole else "\n".join(aside[at] for at in unused)
        if unused and unused[-1] > first_row:
            advice = "If players may read it, number it as a row. If not, move it above the rows."
            message = f"{quoted(kept[id(part)])} is not a row, so it is secret text. {advice}"
            reading.problems.append(Problem(first + unused[0], message, Fault.SETTING))
    reading.parts = [replace(part, text=kept.get(id(part), part.text)) for part in reading.parts]
    return {"name": reading.name(clean_name), "rows": table.rows}


_PIECES: dict[ThingKind, tuple[type[Preparable], Callable[[_Reading], dict[str, Any]]]] = {
    ThingKind.ENTITY: (Entity, _entity),
    ThingKind.INVESTIGATOR: (Investigator, _ready_made),
    ThingKind.COUNTER: (Counter, _counter),
    ThingKind.TABLE: (NamedTable, _table),
}


def _own_fields(reading: _Reading) -> tuple[type[Preparable], dict[str, Any]]:
    section = reading.section
    title = clean_title(section.title) or UNTITLED
    if section.kind not in _PIECES:
        return Note, {"kind": section.kind.value, "title": title, **_check(reading)}
    record, read = _PIECES[section.kind]
    try:
        return record, read(reading)
    except Refusal as refusal:
        reading.parts, reading.holder = list(section.parts), ""
        reading.keep_as_text(section.settings)
        message = f"{quoted(section.title)} is kept as a plain note. {refusal}"
        reading.problems.append(Problem(section.line, message, Fault.SETTING))
        return Note, {"title": title}


def _halves(parts: list[SectionPart], pictures: Mapping[str, str]) -> dict[str, Any]:
    texts: dict[bool, list[str]] = {True: [], False: []}
    names: dict[bool, list[str]] = {True: [], False: []}
    order = ""
    for part in parts:
        letter = "q" if part.quoted else "s"
        if (name := pictures.get(part.picture)) and name not in names[part.quoted]:
            names[part.quoted].append(name)
            order += letter.upper()
        elif text := clean_text(unwrapped(part.text) if part.may_be_wrapped else part.text):
            texts[part.quoted].append(text)
            order += letter * len(split_text(text))
    return {
        "text": clean_text("\n\n".join(texts[True])),
        "secret": clean_text("\n\n".join(texts[False])),
        "pictures": tuple(names[True]),
        "secret_pictures": tuple(names[False]),
        # The default order is stored as empty, so that a typed thing is unchanged by an export and a load.
        "order": "" if list(order) == sorted(order, key="qQsS".index) else order,
    }


def _item(section: Section, files: Files, pictures: Mapping[str, str], problems: list[Problem]) -> Item:
    reading = _Reading(section, files)
    record, fields = _own_fields(reading)
    try:
        fields |= _halves(reading.parts, pictures)
    except Refusal as refusal:
        raise Refusal(f"The thing at {files.describe(section.line)} is too long. {refusal}") from None
    problems += reading.problems
    lacks = any(part.picture and part.picture not in pictures for part in section.parts)
    return Item(unplayed(record, **fields), section.parent, reading.holder, section.line, lacks)


def _with_unique_names(items: Iterable[Item], problems: list[Problem]) -> Iterable[Item]:
    """The items with duplicate names numbered.

    Notes may share a title, and so may different Investigators' counters.
    """
    taken: dict[tuple[str, str], dict[str, str]] = {}
    for item in items:
        if not isinstance(item.thing, Note):
            names = taken.setdefault((item.thing.collection, fold(item.holder)), {})
            if fold(item.title) in names:
                name = unused_name(item.title, names.values())
                message = f"Another is called {quoted(item.title)}, so this one is {name}. Rename one."
                problems.append(Problem(item.line, message, Fault.NAME))
                item = replace(item, thing=item.thing.replace(name=name))
            names[fold(item.title)] = item.title
        yield item


def read_case(outline: Outline, pictures: Mapping[str, str]) -> tuple[Case, list[Problem]]:
    """The case in an outline, and all its problems. `pictures` maps each picture that was found to its stored name."""
    problems = list(outline.problems)
    opening, *items = (_item(each, outline.files, pictures, problems) for each in (outline.opening, *outline.sections))
    case = Case(opening, tuple(_with_unique_names(items, problems)))
    return case, sorted(problems)
