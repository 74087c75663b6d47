"""Finds settings and beats that were not recognised, and values that are probably wrong."""

import re
from collections.abc import Iterator, Sequence

from engine.constants import DIFFICULTIES, ENTITY_DIE, FEAR, MAX_VITALITY
from engine.errors import Refusal, listed, quoted
from engine.model.beings import Entity, Investigator
from engine.model.challenges import Challenge
from engine.model.counters import Counter
from engine.model.notes import Note
from engine.model.tables import NamedTable
from engine.names import fold
from engine.parsing.cases.outline import Fault, Key, Problem, ThingKind
from engine.parsing.cases.vocabulary import BULLET, KEYS, KEYS_OF, NOTE_KINDS
from engine.parsing.cues import cues_in
from engine.parsing.proofreading.things import TextLine, Written, near_miss
from engine.parsing.sheets import parse_starting_dice
from engine.rules.beats import beats_in

_WITH_MARK = re.compile(r"([A-Za-z][A-Za-z ]{0,22}?) ?(?P<mark>[:：=;]|\s[-–—]\s) *+(.*)")
_WITHOUT_MARK = re.compile(r"([A-Za-z]++)(?P<mark>[.,]? )(.*)")
_NUMBER_FIRST = re.compile(r"(\d++) ?([A-Za-z]++)(?=$|[,;])")
_VALUE = re.compile(r"\d|\b(?:round|turn|hour|melee|ranged|fear|easy|medium|hard)\b", re.IGNORECASE)
_LIKE_A_BEAT = re.compile(
    r"(?:(?:at|on|when|after)(?: count| tick)?|@) ?(?:\d{1,4}(?:st|nd|rd|th|\+| ?[-–/] ?\d+)?|one|two|three|four"
    r"|five|six|seven|eight|nine|ten|eleven|twelve)(?: \w+ ?:| ?(?:[:;,)=–—-](?!\d)|\.(?!\d)|$)| (?=(?-i:[A-Z])))"
    r"|at \d{1,4} (?![ap]\.?m\b|o.clock)"
    r"|(?:(?:at|on|after) )?(?:round|turn|hour|count|tick|step|stage|segment) \d{1,4}(?::(?!\d)| [-–—] )",
    re.IGNORECASE,
)
_DEFAULTS = {
    Key.DICE: f"its dice are d{ENTITY_DIE}",
    Key.VITALITY: f"its Vitality is {MAX_VITALITY}",
    Key.ARMOUR: "its Armour is 0",
    Key.COUNT: "it starts at 0",
    Key.EVERY: "it moves only by hand",
}
_CHECK_KEYS = KEYS_OF[ThingKind.CLUE]
_LONGEST_SETTING = 120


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
    if (
        thing.parent
        and thing.section.kind is ThingKind.NOTE
        and key in KEYS_OF[thing.parent.section.kind] - _CHECK_KEYS
    ):
        default = f", and {_DEFAULTS[key]}" if key in _DEFAULTS else ""
        return f"{quoted(text)} is only text{default}. Move it up, under {quoted(thing.parent.section.title)} itself."
    if key is Key.RANKS and thing.section.kind in NOTE_KINDS and not thing.is_opening:
        return f"{quoted(text)} is only text. If it is a roll to make, write it like Check: Vision 10."
    kinds = [kind.capitalize() for kind, keys in KEYS_OF.items() if key in keys and kind not in NOTE_KINDS] or ["Clue"]
    where = "the opening" if thing.is_opening else f"this {thing.section.kind}"
    return f"{quoted(text)} is only text, since {where} has no {key}. Put it under a heading like {kinds[0]}: Name."


def _unread_setting(thing: Written, line: TextLine, is_beside_settings: bool) -> str | None:
    """A warning if the line looks like a setting but was read as plain text."""
    text, keys = _bare(line.text), set() if thing.is_opening else KEYS_OF[thing.section.kind]
    if len(text) > _LONGEST_SETTING or beats_in(line.text):
        return None
    if meant := _intended_key(text, keys):
        key, typed = meant
        if key not in keys:
            return _on_the_wrong_kind(thing, key, text)
        is_set = any(setting.key is key for setting in thing.section.settings)
        default = f", and {_DEFAULTS[key]}" if key in _DEFAULTS and not is_set else ""
        if line.quoted:
            return f"{quoted(text)} would be shown to players{default}. Take away its >, and begin it with {key}:"
        if text.rstrip().endswith(":") and fold(typed) in KEYS:
            return f"{key} has no value{default}. Put one after the colon."
        return f"{quoted(text)} is only text{default}. Write it on a plain line of its own, as {key}: and its value."
    return None if line.quoted or not keys else _without_a_key(thing, text, is_beside_settings)


def _without_a_key(thing: Written, text: str, is_beside_settings: bool) -> str | None:
    """A warning if the line looks like a setting whose key is missing or unknown."""
    kind, match = thing.section.kind, _WITH_MARK.fullmatch(text)
    if kind in (ThingKind.CLUE, ThingKind.EVIDENCE) and (is_beside_settings or not thing.section.settings):
        is_bare_cue = len(text.split()) <= 4 and not text.endswith(".") and cues_in(text.replace(":", ""))
        if is_bare_cue or re.search(r"\b(?:Check|Stakes): ", text):
            return f"{quoted(text)} sets nothing. Begin a line of its own with Check: or Stakes:"
    if not match or match["mark"] not in ":：" or text.endswith("."):
        return None
    is_about_a_roll = fold(match[1]) in ("dc", "rc", "difficulty", "target", "fear", "damage", "cost")
    if (is_beside_settings or is_about_a_roll) and (kind not in NOTE_KINDS or _VALUE.search(match[3])):
        return f"{quoted(match[1])} is no key, so its line is only text. Use {listed(sorted(KEYS_OF[kind]), 'or')}."
    return None


def unread_settings(thing: Written) -> Iterator[Problem]:
    taken = {setting.line for setting in thing.section.settings}
    for line in thing.lines():
        if message := _unread_setting(thing, line, bool(taken & {line.number - 1, line.number + 1})):
            yield Problem(line.number, message, Fault.SETTING)


def _line_of(thing: Written, key: Key, words: str = "") -> int:
    lines = (each.line for each in thing.section.settings if each.key is key and words in each.value)
    return next(lines, thing.section.line)


def _odd_difficulty(challenge: Challenge) -> str | None:
    low, high = min(DIFFICULTIES.values()), max(DIFFICULTIES.values())
    if challenge.rc is None:
        is_fear = challenge.trait == FEAR
        return None if is_fear else f"{challenge.trait} has no difficulty. Add one, as in {challenge.trait} 10."
    if not low // 2 <= challenge.rc <= high:
        return f"{challenge.trait} {challenge.rc} is off the scale, which runs from {low} to {high}. Choose within it."
    return None


def _odd_values(thing: Written, ready_mades: Sequence[str]) -> Iterator[tuple[int, str | None]]:
    record, settings = thing.item.thing, thing.section.settings
    if isinstance(record, Note) and record.check:
        yield _line_of(thing, Key.CHECK), _odd_difficulty(record.check)
    if isinstance(record, Entity):
        yield from ((_line_of(thing, Key.POWER, each.name), _odd_difficulty(each.challenge)) for each in record.powers)
        if not any(setting.key is Key.DICE for setting in settings):
            yield (
                thing.section.line,
                f"{quoted(record.name)} has no Dice, so it rolls d{ENTITY_DIE}. Add Dice: d8, say.",
            )
    if isinstance(record, Investigator):
        try:
            parse_starting_dice("\n".join(setting.value for setting in settings if setting.key is Key.DICE))
        except Refusal as refusal:
            yield _line_of(thing, Key.DICE), str(refusal)
    if isinstance(record, Counter):
        if record.start == record.size and record.every:
            yield _line_of(thing, Key.COUNT), f"{quoted(record.name)} is full from the start. Lower its Count."
        holder = thing.item.holder
        if holder and ready_mades and fold(holder) not in map(fold, ready_mades):
            yield (
                _line_of(thing, Key.FOR),
                f"No ready-made is called {quoted(holder)}. Use {listed(ready_mades[:6], 'or')}.",
            )
    if isinstance(record, NamedTable) and len(record.rows) == 1:
        yield thing.section.line, f"{quoted(record.name)} has only one row. Put each on a line of its own."


def odd_values(thing: Written, ready_mades: Sequence[str]) -> Iterator[Problem]:
    return (Problem(line, message, Fault.SETTING) for line, message in _odd_values(thing, ready_mades) if message)


def _beat_problem(thing: Written, line: TextLine, seen: set[int]) -> str | None:
    counter, beats, text = thing.item.thing, beats_in(line.text.strip()), _bare(line.text)
    if thing.section.kind is not ThingKind.COUNTER:
        # "At 4: the bell" may be a time of day, so it is reported only inside a counter or if written exactly like a
        # beat.
        in_counter = thing.parent and thing.parent.section.kind is ThingKind.COUNTER
        is_beat = beats and not line.quoted and (in_counter or re.match(r"At \d+:", text))
        return (
            f"{quoted(text)} never comes, since it is not under a Counter's own heading. Move it there."
            if is_beat
            else None
        )
    if not beats:
        like = _LIKE_A_BEAT.match(text)
        return like and f"{quoted(text)} is not read as a beat. Begin it like At 4: with one figure and a colon."
    at = beats[0].at
    if line.quoted:
        return f"The beat at {at} is quoted, so players would read it, and it never comes. Take away its >."
    if isinstance(counter, Counter) and at > counter.size:
        return f"The beat at {at} never comes, since the Size is {counter.size}. Lower it, or raise the Size."
    if isinstance(counter, Counter) and at <= counter.start:
        return f"The beat at {at} never comes, since the count starts at {counter.start}. Raise it."
    if at in seen:
        return f"Another beat is at {at} too, so they come together. Renumber one, or join them."
    seen.add(at)
    return None


def beat_problems(thing: Written) -> Iterator[Problem]:
    seen = set[int]()
    for line in thing.lines():
        if message := _beat_problem(thing, line, seen):
            yield Problem(line.number, message, Fault.BEAT)
