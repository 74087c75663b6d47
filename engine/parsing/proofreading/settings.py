"""Finds lines that were meant as settings or beats, but were read as plain text."""

import re
from collections.abc import Iterator

from engine.constants import ENTITY_DIE, MAX_VITALITY
from engine.errors import listed, quoted
from engine.names import fold
from engine.parsing.cases.outline import Fault, Key, Problem, ThingKind
from engine.parsing.cases.vocabulary import BULLET, GIVEN_ONCE, KEYS, KEYS_OF, NOTE_KINDS
from engine.parsing.cues import cues_in
from engine.parsing.proofreading.things import CLUES, NUMBER_WORDS, TextLine, Written, near_miss
from engine.rules.beats import beats_in

_WITH_MARK = re.compile(r"([A-Za-z][A-Za-z ]{0,22}?) ?(?P<mark>[:：=;]|\s[-–—]\s) *+(.*)")
_WITHOUT_MARK = re.compile(r"([A-Za-z]++)(?P<mark>[.,]? )(.*)")
_NUMBER_FIRST = re.compile(r"(\d++) ?([A-Za-z]++)(?=$|[,;])")
_KEY_WITHIN = re.compile(rf"(?<=\W)({'|'.join(Key)})\**:")
_VALUE = re.compile(r"\d|\b(?:round|turn|hour|melee|ranged|fear|easy|medium|hard)\b", re.IGNORECASE)
_COUNT = rf"(?:-?\d{{1,4}}(?:st|nd|rd|th|\+|\.\d| ?[-–/] ?\d+)?|\b(?:{NUMBER_WORDS}))"
# A few words with a number, and then a mark; At and a number, with no mark; or a beat after another sentence.
_LIKE_A_BEAT = re.compile(
    rf"^(?:(?:[a-z@]++ ?){{0,4}}{_COUNT}(?: [a-z]++)?|at(?: [a-z]++)?|when full) ?(?::(?!\d)| [-–—] )"
    rf"|^(?:at|on|when|after|@) ?{_COUNT}(?: ?[;,.)=–—-](?!\d)|$| (?=(?-i:[A-Z])))"
    r"|^at \d{1,4} (?![ap]\.?m\b|o.clock)|(?<=[.!?] )(?-i:At) \d{1,4}:(?!\d)",
    re.IGNORECASE,
)
_DEFAULTS = {
    Key.DICE: f", and its dice are d{ENTITY_DIE}",
    Key.VITALITY: f", and its Vitality is {MAX_VITALITY}",
    Key.ARMOUR: ", and its Armour is 0",
    Key.COUNT: ", and it starts at 0",
    Key.EVERY: ", and it moves only by hand",
}
_LONGEST_SETTING = 120


def _bare(text: str) -> str:
    text = text.replace("*", " " if text.lstrip().startswith("* ") else "").replace("_", "").replace("`", "").strip()
    return text[bullet.end() :] if (bullet := BULLET.match(text)) else text


def intended_key(line: str, keys: set[Key], is_beside_settings: bool = True) -> Key | None:
    """The key that a line seems meant to set. Among settings, even a short key may have two typos."""
    if first := _NUMBER_FIRST.match(text := _bare(line.lstrip("> "))):
        return key if (key := KEYS.get(fold(first[2]))) in keys else None
    for match in filter(None, (_WITH_MARK.fullmatch(text), _WITHOUT_MARK.fullmatch(text))):
        name, value, has_colon = fold(match[1]), match[3], match["mark"] in ":："
        is_value, count = bool(_VALUE.search(value)) and not value.endswith("."), len(value.split())
        if key := KEYS.get(name):
            # A sentence such as "Roll 2d6 for the weather" begins like a setting.
            is_short = (is_value and (count <= 4 or re.search("[,;:]", value))) or (count <= 2 and value[-1:] != ".")
            is_own_name = key in keys and name in (key.lower(), "hp", "armor")
            if (has_colon and (key in keys or is_value)) or (is_own_name and is_short):
                return key
        names = [] if key else [each for each, key in KEYS.items() if key in keys]
        near = near_miss(name, names, 6 if is_beside_settings and has_colon else 8)
        if near and (is_value or (has_colon and near == KEYS[near].lower() and not value.endswith("."))):
            return KEYS[near]
    return None


def _already_set_by(thing: Written, key: Key) -> Written | None:
    """The thing, or the one whose note it is, if that has this key and can't have it twice."""
    owner = thing.parent if thing.parent and thing.kind is ThingKind.NOTE and key not in KEYS_OF[thing.kind] else thing
    return owner if key in GIVEN_ONCE and owner.has(key) else None


def _mend_key(thing: Written, key: Key, line: TextLine, keys: set[Key]) -> str:
    """What becomes of a line that was meant to set this key, and how to mend it."""
    if owner := _already_set_by(thing, key):
        fate = "would be shown to players" if line.quoted else "is not used"
        return f"{fate}, and {quoted(owner.title)} already has its {key}. Take this line out."
    default, parent = "" if thing.has(key) else _DEFAULTS.get(key, ""), thing.parent
    if key in keys and line.quoted:
        return f"would be shown to players{default}. Take away its >, and begin it with {key}:"
    if key in keys and _bare(line.text).endswith(":"):
        return f"has no value{default}. Put one after the colon."
    if key in keys and (label := re.match(r"[\w ]++(?=:)", _bare(line.text))) and fold(label[0]) not in KEYS:
        return f"is not used{default}. Did you mean {key}?"
    if key in keys:
        return f"is not used{default}. Give it a plain line of its own that begins with {key}:"
    if parent and thing.kind is ThingKind.NOTE and key in KEYS_OF[parent.kind]:
        return f"is not used{default}. Move it up, under {quoted(parent.title)} itself."
    if key is Key.RANKS and thing.kind in NOTE_KINDS and not thing.is_opening:
        return "is not used. If it is a roll to make, write it like Check: Vision 10."
    kind = next((kind for kind, own in KEYS_OF.items() if key in own and kind not in NOTE_KINDS), ThingKind.CLUE)
    where = "the opening" if thing.is_opening else f"this {thing.kind}"
    return f"is not used, since {where} can't have {key}. Put it under a heading like {kind.capitalize()}: Name."


def _unread_setting(thing: Written, line: TextLine, is_beside_settings: bool) -> Problem | None:
    """A warning if the line looks like a setting, or stands among settings, but was read as plain text."""
    text, keys = _bare(line.text), set() if thing.is_opening else KEYS_OF[thing.kind]
    if len(text) > _LONGEST_SETTING or beats_in(line.text):
        return None
    if key := intended_key(text, keys, is_beside_settings):
        # A stat line has several keys. Ask for one that is still missing.
        named = filter(None, (key, *(intended_key(part, keys) for part in re.split("[,;]", text))))
        key = next((each for each in named if not _already_set_by(thing, each)), key)
        message = f"{quoted(text)} {_mend_key(thing, key, line, keys)}"
        is_foreign = key not in keys | KEYS_OF[(thing.parent or thing).kind] and not line.quoted
        return Problem(line.number, message, Fault.SETTING, is_about_place=is_foreign)
    if line.quoted or not keys:
        return None
    if (within := _KEY_WITHIN.search(text)) and within[1] in keys:
        return Problem(line.number, f"{quoted(text)} is not used. Begin a new line at {within[1]}:", Fault.SETTING)
    label, colon, value = text.partition(":")
    is_a_sentence = text.endswith((".", ":", "!", "?", '"', "”", ")")) and not re.match(r" \d", value)
    is_about_a_roll = colon and fold(label) in ("dc", "rc", "difficulty", "target", "fear", "damage", "cost")
    is_bare_cue = thing.kind in CLUES and not thing.section.settings and len(text.split()) <= 4 and cues_in(text)
    is_a_remark = colon and thing.kind in NOTE_KINDS and not _VALUE.search(value)
    if (is_beside_settings or is_about_a_roll or is_bare_cue) and not (is_a_sentence or is_a_remark):
        meant = {Key.POWER} if Key.POWER in keys and ";" in value and cues_in(value) else keys
        message = f"{quoted(text)} is not used. Begin it with {listed(sorted(meant), 'or')}, and a colon."
        return Problem(line.number, message, Fault.SETTING)
    return None


def _unread_beat(thing: Written, line: TextLine, is_beside_beats: bool) -> str | None:
    text, is_beat = _bare(line.text), bool(beats_in(line.text.strip()))
    if thing.kind is not ThingKind.COUNTER:
        # "at 4: the bell" may be a time of day, so only the exact form is reported far from a counter.
        is_lost = (thing.parent and thing.parent.kind is ThingKind.COUNTER) or re.match(r"At \d+:", text)
        if is_beat and is_lost and not line.quoted:
            return f"{quoted(text)} never comes, since it is not under a Counter's own heading. Move it there."
    elif is_beat and line.quoted:
        return f"{quoted(text)} is quoted, so players would read it, and it never comes. Take away its >."
    elif (like := _LIKE_A_BEAT.search(text, is_beat)) or (is_beside_beats and not is_beat and line.text[:2] == "- "):
        typed = quoted(text[like.start() if like else 0 :])
        return f"{typed} is not read as a beat. Give it a line that begins with At, a number and a colon, like At 4:"
    return None


def unread_lines(thing: Written) -> Iterator[Problem]:
    settings = {setting.line for setting in thing.section.settings}
    beats = {line.number for line in thing.lines if line.text[:2] == "- " and beats_in(line.text)}
    for line in thing.lines:
        beside = {line.number - 1, line.number + 1}
        if message := _unread_beat(thing, line, bool(beside & beats)):
            yield Problem(line.number, message, Fault.BEAT, is_about_place=thing.kind is not ThingKind.COUNTER)
        elif problem := _unread_setting(thing, line, bool(beside & settings)):
            yield problem
    for setting in thing.section.settings:
        if (within := _KEY_WITHIN.search(setting.value)) and setting.key in (Key.OCCUPATION, Key.GEAR, Key.SCARS):
            message = f"{within[1]} is read as part of {setting.key}. Give it a line of its own."
            yield Problem(setting.line, message, Fault.SETTING)
