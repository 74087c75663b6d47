"""Finds settings and beats that were not recognised, and values that are probably wrong."""

import re
from collections.abc import Iterator, Sequence

from engine.constants import DIFFICULTIES, ENTITY_DIE, FEAR, LADDER, MAX_VITALITY
from engine.dice import bounds, notation
from engine.errors import Refusal, listed, quoted
from engine.model.beings import Entity, Investigator
from engine.model.challenges import Challenge, Stakes
from engine.model.counters import Counter
from engine.model.notes import Note
from engine.model.tables import NamedTable
from engine.names import fold
from engine.parsing.cases.outline import Fault, Key, Problem, ThingKind
from engine.parsing.cases.vocabulary import BULLET, KEYS, KEYS_OF, NOTE_KINDS
from engine.parsing.cues import cues_in
from engine.parsing.proofreading.things import CLUES, NUMBER_WORDS, TextLine, Written, near_miss
from engine.parsing.sheets import parse_starting_dice
from engine.rules.beats import beats_in

_WITH_MARK = re.compile(r"([A-Za-z][A-Za-z ]{0,22}?) ?(?P<mark>[:：=;]|\s[-–—]\s) *+(.*)")
_WITHOUT_MARK = re.compile(r"([A-Za-z]++)(?P<mark>[.,]? )(.*)")
_NUMBER_FIRST = re.compile(r"(\d++) ?([A-Za-z]++)(?=$|[,;])")
_VALUE = re.compile(r"\d|\b(?:round|turn|hour|melee|ranged|fear|easy|medium|hard)\b", re.IGNORECASE)
_A_COUNT = rf"(?:-?\d{{1,4}}(?:st|nd|rd|th|\+|\.\d| ?[-–/] ?\d+)?|\b(?:{NUMBER_WORDS}))"
# A few words with a number, and then a mark; or At and a number, with no mark.
_LIKE_A_BEAT = re.compile(
    rf"(?:(?:[a-z@]++ ?){{0,4}}{_A_COUNT}(?: [a-z]++)?|at(?: [a-z]++)?|when full) ?(?::(?!\d)| [-–—] )"
    rf"|(?:at|on|when|after|@) ?{_A_COUNT}(?: ?[;,.)=–—-](?!\d)|$| (?=(?-i:[A-Z])))"
    r"|at \d{1,4} (?![ap]\.?m\b|o.clock)",
    re.IGNORECASE,
)
_BEAT_WITHIN = re.compile(r"(?<=[.!?] )At \d{1,4}:(?!\d)")
_KEY_WITHIN = re.compile(rf"(?<=\W)({'|'.join(Key)})\**:")
_ONE_DIE = re.compile(r"(?:\b[Rr]oll (?:a |1)?|\(1?)d(?!66)(\d{1,3})\b(?! ?[+-]| [A-Za-z]*(?:Fear|damage|times))")
_TICKS = re.compile(r"(?i)\b(?:each|every|once an?) (round|turn|hour)\b")
_DEFAULTS = {
    Key.DICE: f"its dice are d{ENTITY_DIE}",
    Key.VITALITY: f"its Vitality is {MAX_VITALITY}",
    Key.ARMOUR: "its Armour is 0",
    Key.COUNT: "it starts at 0",
    Key.EVERY: "it moves only by hand",
}
_CHECK_KEYS = KEYS_OF[ThingKind.CLUE]
_LONGEST_SETTING = 120
_HIGH_ARMOUR = 20
_MOST_BEATS = 50


def _bare(text: str) -> str:
    text = text.replace("*", " " if text.lstrip().startswith("* ") else "").replace("_", "").replace("`", "").strip()
    return text[bullet.end() :] if (bullet := BULLET.match(text)) else text


def _intended_key(text: str, keys: set[Key]) -> tuple[Key, str] | None:
    """The key that a line seems meant to set, and the word that was typed for it."""
    if first := _NUMBER_FIRST.match(text):
        return (key, first[2]) if (key := KEYS.get(fold(first[2]))) and key in keys else None
    for match in filter(None, (_WITH_MARK.fullmatch(text), _WITHOUT_MARK.fullmatch(text))):
        name, value, has_colon = fold(match[1]), match[3], match["mark"] in ":："
        is_value = bool(_VALUE.search(value)) and not value.endswith(".")
        if key := KEYS.get(name):
            # A sentence such as "Roll 2d6 for the weather" begins like a setting.
            is_short = len(value.split()) <= 4 or "," in value or ";" in value or ":" in value
            is_own_name = name in (key.lower(), "hp", "armor")
            if (has_colon and (key in keys or is_value)) or (key in keys and is_own_name and is_value and is_short):
                return key, match[1]
            if key in keys and is_own_name and len(value.split()) <= 2 and not value.endswith("."):
                return key, match[1]
            continue
        near = near_miss(name, [each for each, key in KEYS.items() if key in keys])
        if near and (is_value or (has_colon and near == KEYS[near].lower() and not value.endswith("."))):
            return KEYS[near], match[1]
    return None


def _on_the_wrong_kind(thing: Written, key: Key, text: str) -> str:
    if thing.parent and thing.kind is ThingKind.NOTE and key in KEYS_OF[thing.parent.kind] - _CHECK_KEYS:
        default = f", and {_DEFAULTS[key]}" if key in _DEFAULTS else ""
        return f"{quoted(text)} is only text{default}. Move it up, under {quoted(thing.parent.title)} itself."
    if key is Key.RANKS and thing.kind in NOTE_KINDS and not thing.is_opening:
        return f"{quoted(text)} is only text. If it is a roll to make, write it like Check: Vision 10."
    kinds = [kind.capitalize() for kind, keys in KEYS_OF.items() if key in keys and kind not in NOTE_KINDS] or ["Clue"]
    where = "the opening" if thing.is_opening else f"this {thing.kind}"
    return f"{quoted(text)} is only text, since {where} has no {key}. Put it under a heading like {kinds[0]}: Name."


def _unread_setting(thing: Written, line: TextLine, is_beside_settings: bool) -> str | None:
    """A warning if the line looks like a setting but was read as plain text."""
    text, keys = _bare(line.text), set() if thing.is_opening else KEYS_OF[thing.kind]
    if len(text) > _LONGEST_SETTING or beats_in(line.text):
        return None
    if meant := _intended_key(text, keys):
        key, typed = meant
        if key not in keys:
            return _on_the_wrong_kind(thing, key, text)
        is_set = thing.has(key)
        default = f", and {_DEFAULTS[key]}" if key in _DEFAULTS and not is_set else ""
        if line.quoted:
            return f"{quoted(text)} would be shown to players{default}. Take away its >, and begin it with {key}:"
        if text.rstrip().endswith(":") and fold(typed) in KEYS:
            return f"{key} has no value{default}. Put one after the colon."
        return f"{quoted(text)} is only text{default}. Write it on a plain line of its own, as {key}: and its value."
    return None if line.quoted or not keys else _without_a_key(thing, text, is_beside_settings)


def _without_a_key(thing: Written, text: str, is_beside_settings: bool) -> str | None:
    """A warning if the line looks like a setting whose key is missing, unknown or not at its start."""
    kind, match, within = thing.kind, _WITH_MARK.fullmatch(text), _KEY_WITHIN.search(text)
    if within and Key(within[1]) in KEYS_OF[kind]:
        return f"{quoted(text)} sets nothing. Begin a line of its own with {within[1]}:"
    if text.endswith((".", ":", "!", "?", '"', "”", ")")):
        return None
    if match and match["mark"] in ":：":
        is_about_a_roll = fold(match[1]) in ("dc", "rc", "difficulty", "target", "fear", "damage", "cost")
        if (is_beside_settings or is_about_a_roll) and (kind not in NOTE_KINDS or _VALUE.search(match[3])):
            return f"{quoted(match[1])} is no key, so its line is only text. Use {listed(sorted(KEYS_OF[kind]), 'or')}."
    is_bare_cue = kind in CLUES and len(text.split()) <= 4 and cues_in(text.replace(":", ""))
    if (is_bare_cue and not thing.section.settings) or (is_beside_settings and len(text) < 60):
        unused = [key for key in sorted(KEYS_OF[kind]) if not thing.has(key)] or sorted(KEYS_OF[kind])
        return f"{quoted(text)} sets nothing. Begin it with its key and a colon: {listed(unused, 'or')}."
    return None


def _unread_settings(thing: Written) -> Iterator[tuple[int, str | None]]:
    taken = {setting.line for setting in thing.section.settings}
    for line in thing.lines:
        yield line.number, _unread_setting(thing, line, bool(taken & {line.number - 1, line.number + 1}))
    for setting in thing.section.settings:
        if (within := _KEY_WITHIN.search(setting.value)) and setting.key in (Key.OCCUPATION, Key.GEAR, Key.SCARS):
            yield setting.line, f"{within[1]} is read as part of {setting.key}. Give it a line of its own."
    for child in thing.children:
        name, _, value = child.title.partition(":")
        if value and child.kind is ThingKind.NOTE and KEYS.get(fold(name)) in KEYS_OF[thing.kind]:
            yield child.line, f"{quoted(child.title)} is a heading, so it sets nothing. Take away its # marks."


def _line_of(thing: Written, key: Key, words: str = "") -> int:
    lines = (each.line for each in thing.section.settings if each.key is key and words in each.value)
    return next(lines, thing.line)


def odd_stakes(effect: object) -> str | None:
    """A warning if what a check or a cue costs has a die that nobody owns, or could take everything at once."""
    stakes = effect.stakes if isinstance(effect, Challenge) else effect
    for amount in filter(None, (stakes.fear, stakes.damage) if isinstance(stakes, Stakes) else ()):
        if bounds(amount)[1] >= MAX_VITALITY:
            return f"{quoted(notation(amount))} can cost all that an Investigator has. Check the figure."
        if any(term.sides not in (0, 2, 3, *LADDER) for term in amount):
            return f"{quoted(notation(amount))} is not one of the game's dice. Check the figure."
    return None


def _odd_difficulty(challenge: Challenge) -> str | None:
    low, high = min(DIFFICULTIES.values()), max(DIFFICULTIES.values())
    if challenge.rc is None:
        is_fear = challenge.trait == FEAR
        return None if is_fear else f"{challenge.trait} has no difficulty. Add one, as in {challenge.trait} 10."
    if not low <= challenge.rc <= high:
        return f"{challenge.trait} {challenge.rc} is off the scale, which runs from {low} to {high}. Choose within it."
    return None


def _odd_values(thing: Written, ready_mades: Sequence[str]) -> Iterator[tuple[int, str | None]]:
    record, settings, name = thing.item.thing, thing.section.settings, quoted(thing.title)
    if isinstance(record, Note) and record.check:
        if not any("RC" in setting.value for setting in settings) or (record.check.rc or 0) > max(
            DIFFICULTIES.values()
        ):
            yield _line_of(thing, Key.CHECK), _odd_difficulty(record.check)
        fears = [each.line for each in settings if each.key is Key.STAKES and "fear" in each.value.lower()]
        yield from ((at, "This Fear is added to the Stakes above it. Keep one of the two.") for at in fears[1:])
        yield _line_of(thing, Key.STAKES if thing.has(Key.STAKES) else Key.CHECK), odd_stakes(record.check)
    if isinstance(record, Entity):
        for power in record.powers:
            at, check = _line_of(thing, Key.POWER, power.name), power.challenge
            yield at, _odd_difficulty(check) or odd_stakes(check)
            if check.rc and not check.stakes:
                yield at, f"Failing {quoted(power.name)} costs nothing. Add a semicolon and stakes, like 2d10 Fear."
        if not thing.has(Key.DICE):
            yield thing.line, f"{name} has no Dice, so it rolls d{ENTITY_DIE}. Add Dice: d8, say."
    if isinstance(record, Entity | Investigator) and record.armour >= _HIGH_ARMOUR:
        yield _line_of(thing, Key.ARMOUR), f"Armour {record.armour} stops most of any blow. Check the figure."
    if isinstance(record, Investigator):
        try:
            parse_starting_dice("\n".join(setting.value for setting in settings if setting.key is Key.DICE))
        except Refusal as refusal:
            yield _line_of(thing, Key.DICE), str(refusal)
    if isinstance(record, Counter):
        beats, holder = beats_in(record.secret), thing.item.holder
        if record.start == record.size and (record.every or beats):
            yield _line_of(thing, Key.COUNT), f"{name} is full from the start. Lower its Count."
        if len(beats) > 1 and record.size >= 5 * beats[-1].at:
            yield _line_of(thing, Key.SIZE), f"The Size is {record.size}, far past the last beat. Check the figure."
        if not thing.has(Key.EVERY) and (ticks := _TICKS.search(record.secret)) and beats:
            yield thing.line, f"{name} moves only by hand. To make it keep time, add Every: {ticks[1].lower()}."
        if holder and ready_mades and fold(holder) not in map(fold, ready_mades):
            choices = listed(ready_mades[:6], "or")
            yield _line_of(thing, Key.FOR), f"No ready-made is called {quoted(holder)}. Use {choices}."
    if isinstance(record, NamedTable):
        die, total = _ONE_DIE.search(f"{thing.title} {record.secret}"), sum(row.weight for row in record.rows)
        if die and int(die[1]) != total:
            yield thing.line, f"{name} is rolled with a d{die[1]}, but its rows go up to {total}. Make them agree."
        if len(record.rows) == 1:
            yield thing.line, f"{name} has only one row. Put each on a line of its own."
        for line in thing.lines:
            if line.quoted and BULLET.match(line.text):
                yield line.number, f"{quoted(line.text)} is quoted, so it is not a row. Take away its >."
        if run_on := next((row for row in record.rows if re.search(r"[.!?] \d{1,3}\. ", row.text)), None):
            yield thing.line, f"{quoted(run_on.text)} is read as one row. Put each on a line of its own."


def _beat_problem(thing: Written, line: TextLine, seen: set[int]) -> str | None:
    counter, beats, text = thing.item.thing, beats_in(line.text.strip()), _bare(line.text)
    if thing.kind is not ThingKind.COUNTER:
        # "At 4: the bell" may be a time of day, so it is reported only inside a counter or if written exactly like a
        # beat.
        in_counter = thing.parent and thing.parent.kind is ThingKind.COUNTER
        is_beat = beats and not line.quoted and (in_counter or re.match(r"At \d+:", text))
        return (
            f"{quoted(text)} never comes, since it is not under a Counter's own heading. Move it there."
            if is_beat
            else None
        )
    if like := _BEAT_WITHIN.search(text) or (not beats and _LIKE_A_BEAT.match(text)):
        typed = quoted(text[like.start() :])
        return f"{typed} is not read as a beat. Begin a line like At 4: with one figure and a colon."
    if not beats:
        is_among_beats = line.text.startswith("- ") and any(
            each.text.startswith("- ") and abs(each.number - line.number) == 1 and beats_in(each.text)
            for each in thing.lines[:_MOST_BEATS]
        )
        return f"{quoted(text)} stands among beats, but has no count. Begin it like At 4:" if is_among_beats else None
    at = beats[0].at
    if line.quoted:
        return f"The beat at {at} is quoted, so players would read it, and it never comes. Take away its >."
    if isinstance(counter, Counter) and at > counter.size:
        return f"The beat at {at} never comes, since the Size is {counter.size}. Lower it, or raise the Size."
    if isinstance(counter, Counter) and at <= counter.start:
        return f"The beat at {at} never comes, since the count starts at {counter.start}. Raise it."
    if at in seen:
        return f"Another beat is at {at} too, so they come together. Renumber one, or join them."
    if isinstance(counter, Counter) and any(
        each.at == at and each.text.endswith(":") for each in beats_in(counter.secret)
    ):
        return f"The beat at {at} is empty. Say what happens, after its colon."
    is_out_of_order = at < max(seen, default=0) <= getattr(counter, "size", 0)
    seen.add(at)
    if is_out_of_order:
        return f"The beat at {at} comes before the one above it. Renumber one, or swap them."
    return None


def setting_problems(things: Sequence[Written]) -> Iterator[Problem]:
    ready_mades = [thing.title for thing in things if thing.kind is ThingKind.INVESTIGATOR]
    for thing in things:
        for number, message in (*_unread_settings(thing), *_odd_values(thing, ready_mades)):
            if message:
                yield Problem(number, message, Fault.SETTING)
        seen = set[int]()
        for line in thing.lines:
            if message := _beat_problem(thing, line, seen):
                yield Problem(line.number, message, Fault.BEAT)
