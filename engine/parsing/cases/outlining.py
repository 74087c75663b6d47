"""Turns a case into an outline that `meaning` can read back."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from engine.constants import MAX_VITALITY
from engine.errors import Refusal
from engine.model.beings import Being, Entity, Investigator
from engine.model.cases import Case, Item
from engine.model.counters import Counter
from engine.model.notes import Note
from engine.model.tables import NamedTable
from engine.parsing.cases.outline import Key, Outline, Section, SectionPart, Setting, ThingKind
from engine.parsing.challenges import check_text, power_text
from engine.parsing.sheets import dice_line
from engine.parsing.stakes import stakes_text
from engine.parsing.tables import read_table, table_lines
from engine.rules.weapons import weapon_line

_KINDS = {
    Entity: ThingKind.ENTITY,
    Investigator: ThingKind.INVESTIGATOR,
    Counter: ThingKind.COUNTER,
    NamedTable: ThingKind.TABLE,
}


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


def _rows(table: NamedTable) -> tuple[SectionPart, bool]:
    """A table's rows as a part, and whether they still parse correctly when placed after its secret text."""
    rows = SectionPart(False, "\n".join(f"{numbers}. {text}" for numbers, text in table_lines(table.rows)))
    with suppress(Refusal):
        return rows, read_table(f"{table.secret}\n\n{rows.text}").rows == table.rows
    return rows, False


def _sections(item: Item, parent: int | None, at: int) -> Iterator[Section]:
    thing = item.thing
    parts = [
        SectionPart(quoted, passage.text, passage.picture and picture_path(passage.picture))
        for passage, quoted in thing.passages()
    ]
    apart: list[SectionPart] = []
    if isinstance(thing, NamedTable):
        rows, fit = _rows(thing)
        apart = [] if fit else [part for part in parts if part.text and not part.quoted]
        parts = [*(part for part in parts if part not in apart), rows]
    kind = ThingKind(thing.kind) if isinstance(thing, Note) else _KINDS[type(thing)]
    settings = tuple(Setting(key, str(value)) for key, value in _values(item) if value)
    yield Section(kind, item.title, parent, tuple(parts), settings)
    if apart:
        yield Section(ThingKind.NOTE, f"About {item.title}", at, tuple(apart))


def outline_of(case: Case) -> Outline:
    sections, places = list[Section](), list[int]()
    for item in case.items:
        places.append(len(sections))
        sections += _sections(item, None if item.within is None else places[item.within], places[-1])
    opening = next(_sections(case.opening, None, 0))
    return Outline(replace(opening, kind=ThingKind.NOTE, settings=()), tuple(sections))
