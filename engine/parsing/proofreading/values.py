"""Finds values that were read, but are probably wrong: out of scale, missing, or at odds with one another."""

import re
from collections.abc import Iterator, Sequence

from engine.constants import EASIEST_RC, ENTITY_DIE, FEAR, HARDEST_RC, LADDER, MAX_VITALITY
from engine.dice import bounds, notation
from engine.errors import Refusal, listed, quoted
from engine.model.beings import Entity, Investigator
from engine.model.challenges import Challenge, Stakes
from engine.model.counters import Counter
from engine.model.notes import Note
from engine.model.tables import NamedTable
from engine.names import fold
from engine.parsing.cases.outline import Fault, Key, Problem, ThingKind
from engine.parsing.cues import cues_in
from engine.parsing.proofreading.things import CLUES, Written
from engine.parsing.sheets import parse_starting_dice
from engine.rules.beats import beats_in

_ONE_DIE = re.compile(r"(?:\b[Rr]oll (?:a |1)?|\(1?)d(?!66)(\d{1,3})\b(?! ?[+-]| (?:Fear|damage|times))")
_TICKS = re.compile(r"(?i)\b(?:each|every|once an?) (round|turn|hour)\b")
_BY_HAND = re.compile(r"(?i)\b(?:tick|advance|add|raise|mark|move|fill|rise|goes up|by hand|whenever|each|every)")
_RESULT = re.compile(
    r"(?i)\b(?:on an? (?:success|failure|pass|fail)|(?:pass|fail)\w* (?:the|this) (?:check|roll)"
    r"|(?:they|who|whoever|anyone|nobody) (?:pass(?:es)?|fails?|succeeds?)(?=[,.:]| (?:see|take|get)s?\b))"
)
_HIGH_ARMOUR = 20

Warnings = Iterator[tuple[int, str | None]]


def odd_stakes(effect: object) -> str | None:
    """A warning if what a check or a cue costs has a die that the game lacks, or could take everything at once."""
    stakes = effect.stakes if isinstance(effect, Challenge) else effect
    for amount in filter(None, (stakes.fear, stakes.damage) if isinstance(stakes, Stakes) else ()):
        if bounds(amount)[1] >= MAX_VITALITY:
            return f"{quoted(notation(amount))} can cost all that an Investigator has. Check the number."
        if any(term.sides not in (0, 2, 3, *LADDER) for term in amount):
            return f"{quoted(notation(amount))} is not one of the game's dice. Check the number."
    return None


def _odd_difficulty(check: Challenge, is_labelled: bool) -> str | None:
    if check.rc is None and check.trait != FEAR:
        return f"{check.trait} has no difficulty. Add one, as in {check.trait} 10."
    if check.rc and not (1 if is_labelled else EASIEST_RC) <= check.rc <= HARDEST_RC:
        scale = f"{EASIEST_RC} to {HARDEST_RC}"
        return f"{check.trait} {check.rc} is off the scale, which runs from {scale}. Choose within it."
    return None


def _check(thing: Written, note: Note) -> Warnings:
    if not (check := note.check):
        if thing.kind in CLUES and (said := _RESULT.search(note.secret)) and not cues_in(note.secret):
            yield thing.line, f"{quoted(thing.title)} says {quoted(said[0])}, but has no Check. Add a Check: line."
        return
    yield thing.line_of(Key.CHECK), _odd_difficulty(check, "RC" in thing.value_of(Key.CHECK))
    yield thing.line_of(Key.STAKES if thing.has(Key.STAKES) else Key.CHECK), odd_stakes(check)
    if thing.value_of(Key.STAKES).lower().count("fear") > 1:
        yield thing.line_of(Key.STAKES), "The Stakes give Fear twice, so both are added. Keep one."


def _being(thing: Written, being: Entity | Investigator) -> Warnings:
    if being.armour >= _HIGH_ARMOUR:
        yield thing.line_of(Key.ARMOUR), f"Armour {being.armour} stops most of any blow. Check the number."
    for name in (weapon.name for weapon in being.weapons if ":" in weapon.name):
        yield thing.line_of(Key.WEAPONS, name), f"{quoted(name)} is read as one name. Put a comma between weapons."
    if isinstance(being, Investigator):
        try:
            parse_starting_dice(thing.value_of(Key.DICE))
        except Refusal as refusal:
            yield thing.line_of(Key.DICE), str(refusal)
        return
    if not thing.has(Key.DICE):
        yield thing.line, f"{quoted(being.name)} has no Dice, so it rolls d{ENTITY_DIE}. Add Dice: d8, say."
    for power in being.powers:
        line, check = thing.line_of(Key.POWER, power.name), power.challenge
        yield line, _odd_difficulty(check, "RC" in thing.value_of(Key.POWER)) or odd_stakes(check)
        if check.rc and not check.stakes:
            yield line, f"Failing {quoted(power.name)} costs nothing. Add a semicolon and stakes, like 2d10 Fear."


def _counter(thing: Written, counter: Counter, ready_mades: Sequence[str]) -> Warnings:
    name, beats, holder = quoted(counter.name), beats_in(counter.secret), thing.item.holder
    if counter.start == counter.size and (counter.every or beats):
        yield thing.line_of(Key.COUNT), f"{name} is full from the start. Lower its Count."
    if len(beats) > 1 and counter.size >= 5 * beats[-1].at:
        yield thing.line_of(Key.SIZE), f"The Size is {counter.size}, far past the last beat. Check the number."
    if beats and not thing.has(Key.EVERY):
        about = [line.text for each in thing.linked_from for line in each.lines if thing.title in line.text]
        about += [line.text for line in thing.lines if not (line.quoted or beats_in(line.text))]
        if (ticks := _TICKS.search(counter.secret)) or not (holder or any(map(_BY_HAND.search, about))):
            advice = f"Add Every: {ticks[1].lower() if ticks else 'turn (or round, or hour)'}, or say when to raise it."
            yield thing.line, f"{name} moves only by hand. {advice}"
    if holder and ready_mades and fold(holder) not in map(fold, ready_mades):
        yield thing.line_of(Key.FOR), f"No ready-made is called {quoted(holder)}. Use {listed(ready_mades[:6], 'or')}."


def _beats(thing: Written, counter: Counter) -> Warnings:
    empty, last = {beat.at for beat in beats_in(counter.secret) if beat.text.endswith(":")}, 0
    for line, at in ((each.number, beat.at) for each in thing.lines for beat in beats_in(each.text.strip())):
        if at > counter.size:
            yield line, f"The beat at {at} never comes, since the Size is {counter.size}. Lower it, or raise the Size."
            continue
        if at <= counter.start:
            yield line, f"The beat at {at} never comes, since the count starts at {counter.start}. Raise it."
        elif at <= last:
            yield line, f"This beat at {at} comes after one at {last}. Give each a higher number than the last."
        elif at in empty:
            yield line, f"The beat at {at} is empty. Say what happens, after its colon."
        last = at


def _table(thing: Written, table: NamedTable) -> Warnings:
    die, total = _ONE_DIE.search(f"{table.name} {table.secret}"), sum(row.weight for row in table.rows)
    if die and int(die[1]) != total:
        yield thing.line, f"{quoted(table.name)} has a d{die[1]}, but its rows go up to {total}. Make them agree."
    for row in (row for row in table.rows if len(table.rows) == 1 or re.search(r"[.!?] \d{1,3}\. ", row.text)):
        yield thing.line, f"{quoted(row.text)} is read as one row. Put each row on a line of its own."
    for line in (line for line in thing.lines if line.quoted and re.match(r"\d+[.)] |- ", line.text)):
        yield line.number, f"{quoted(line.text)} is quoted, so it is not a row. Take away its >."


def odd_values(things: Sequence[Written]) -> Iterator[Problem]:
    ready_mades = [thing.title for thing in things if thing.kind is ThingKind.INVESTIGATOR]
    for thing in things:
        match record := thing.item.thing:
            case Note():
                warnings = _check(thing, record)
            case Counter():
                warnings = _counter(thing, record, ready_mades)
                yield from (Problem(line, text, Fault.BEAT) for line, text in _beats(thing, record) if text)
            case NamedTable():
                warnings = _table(thing, record)
            case _:
                warnings = _being(thing, record)
        yield from (Problem(line, text, Fault.SETTING) for line, text in warnings if text)
