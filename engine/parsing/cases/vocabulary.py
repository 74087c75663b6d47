"""The words, in their common spellings, that give a heading its kind, a setting its key and a box its use."""

import re
from typing import NamedTuple

from engine.names import fold
from engine.parsing.cases.outline import Key, ThingKind

_KIND_NAMES = {
    ThingKind.NOTE: ("note", ""),
    ThingKind.PLACE: ("place location room area", "places locations rooms areas"),
    ThingKind.PERSON: (
        "person npc suspect witness nonplayercharacter",
        "people persons npcs suspects witnesses cast nonplayercharacters dramatispersonae",
    ),
    ThingKind.CLUE: ("clue", "clues"),
    ThingKind.EVIDENCE: ("evidence handout", "evidence handouts"),
    ThingKind.ENDING: ("ending", "endings"),
    ThingKind.ENTITY: ("entity monster creature enemy", "entities monsters creatures enemies bestiary"),
    ThingKind.COUNTER: ("counter clock countdown", "counters clocks countdowns"),
    ThingKind.TABLE: ("table randomtable", "tables randomtables"),
    ThingKind.INVESTIGATOR: (
        "investigator pregen readymade pc playercharacter",
        "investigators pregens readymades pcs playercharacters pregeneratedcharacters pregeneratedinvestigators",
    ),
}
SINGULARS = {name: kind for kind, (names, _) in _KIND_NAMES.items() for name in names.split()}
PLURALS = {name: kind for kind, (_, names) in _KIND_NAMES.items() for name in names.split()}

_OTHER_SPELLINGS = {
    Key.CHECK: "checks skillcheck roll test",
    Key.STAKES: "stake failure onfailure",
    Key.DICE: "die attributes stats",
    Key.RANKS: "rank skills skill skillranks",
    Key.WEAPONS: "weapon attack attacks",
    Key.ARMOUR: "armor",
    Key.VITALITY: "health hp hitpoints",
    Key.POWER: "powers",
    Key.SIZE: "segments max",
    Key.EVERY: "each ticks tickevery ticksevery",
    Key.COUNT: "start startsat",
    Key.FOR: "owner belongsto",
    Key.FAVOURED: "favored favouredcategory favoredcategory",
    Key.BELIEF: "belieflevel",
    Key.OCCUPATION: "job profession",
    Key.GEAR: "equipment items inventory",
    Key.SCARS: "scar",
}
KEYS = {name: key for key, names in _OTHER_SPELLINGS.items() for name in (key.lower(), *names.split())}
GIVEN_ONCE = set(Key) - {Key.STAKES, Key.RANKS, Key.WEAPONS, Key.POWER, Key.GEAR, Key.SCARS}
_FIGHTING = {Key.DICE, Key.RANKS, Key.WEAPONS, Key.ARMOUR}
NOTE_KINDS = (ThingKind.NOTE, ThingKind.PLACE, ThingKind.PERSON, ThingKind.CLUE, ThingKind.EVIDENCE, ThingKind.ENDING)
KEYS_OF = {
    **{kind: {Key.CHECK, Key.STAKES} for kind in NOTE_KINDS},
    ThingKind.ENTITY: _FIGHTING | {Key.VITALITY, Key.POWER},
    ThingKind.COUNTER: {Key.SIZE, Key.EVERY, Key.COUNT, Key.FOR},
    ThingKind.TABLE: set(),
    ThingKind.INVESTIGATOR: _FIGHTING | {Key.FAVOURED, Key.BELIEF, Key.OCCUPATION, Key.GEAR, Key.SCARS},
}

BULLET = re.compile(r"\s*+(?:[-*+•]|\d{1,3}[.)])\s++")
_KEY_LINE = re.compile(r"[\s*_\\`]*+([A-Za-z][A-Za-z ]{1,20}+)[\s*_\\`]*+[:：]++(?:[*_\\`]++(?=\s|$))?(.*)")
_KIND_FIRST = re.compile(r"[\W\d]{0,8}([A-Za-z][A-Za-z -]{1,22}?)( #?\d{1,3}| [A-Z])?(?: ?[:：]| [-–—] |[–—])(.*)")
_KIND_LAST = re.compile(r"(.*) [(\[]([A-Za-z -]{2,22})[)\]]")
_SECTION = re.compile(
    r"\W*(?:\d+[.):]|[a-z]?\d+[a-z]?\.|(?:chapter|part|act|scene|appendix)\b|(?:the |adventure |scenario |[gd]m.?s? )?"
    r"(?:intro(?:duction)?|background|backstory|overview|summary|synopsis|truth|notes|setup|hooks?|prologue|epilogue"
    r"|conclusion|credits|(?:table of )?contents|description|what happened)\W*$)",
    re.IGNORECASE,
)

# The names of boxes: a callout's type, an HTML class, or the like.
READ_ALOUD = re.compile(
    r"\b(?:read(?:[ _-]?(?:aloud|out)(?:[ _-]?text)?|$)|quote|cite|recite|boxed(?:[ _-]?text)?|descripti(?:on|ve)"
    r"|narration)\b",
    re.IGNORECASE,
)
SECRET = re.compile(r"\b(?:[gd]m|overseer|keeper|secret|spoiler|hidden|private)s?(?:only|notes?)?(?![a-z])", re.I)
_ROLE = r"[gd]\.?m\.?|game ?master|dungeon ?master|overseer|keeper|referee|storyteller"
_NOTE = r"(?:eyes )?only|notes?|tips?|hints?|secrets?|info(?:rmation)?|advice|guidance|background|aside|reminder"
_SECRET_LABEL = re.compile(
    rf"[\W_]{{0,12}}(?:(?:(?:{_NOTE}) )?(?:for|to) (?:the )?)?"
    rf"(?:(?:{_ROLE})(?:['’]?s)?(?:[ -](?:{_NOTE}))?"
    rf"|(?:warden|judge|handler|design(?:er)?|author)(?:['’]?s)? (?:{_NOTE})"
    r"|secrets?|spoilers?|hidden|notes?|tips?|ooc|do(?: not|n['’]t) read(?: this)?(?: aloud| out)?)"
    r"(?: \([^()]{0,60}\))?(?:\.?(?:\*|__)|\s*(?:[:：\])–—]|- |$))",
    re.IGNORECASE,
)
READ_ALOUD_LABEL = re.compile(r"([*_]*+)(?:read[ -]?aloud(?: text)?|boxed text)(?::\1|\1:|\1$)\s*+", re.IGNORECASE)


class Named(NamedTuple):
    """A parsed heading: its kind if it gives one, its title, and any numbered label such as “Clue 3”."""

    kind: ThingKind | None
    title: str
    label: str = ""


def split_kind(heading: str) -> Named:
    if (first := _KIND_FIRST.fullmatch(heading)) and first[3].strip() and (kind := SINGULARS.get(fold(first[1]))):
        label = heading[: first.start(3)].strip()
        return Named(kind, first[3].strip(), label if any(map(str.isdigit, label)) or first[2] else "")
    if (last := _KIND_LAST.fullmatch(heading)) and (kind := SINGULARS.get(fold(last[2]))):
        return Named(kind, last[1].strip())
    return Named(None, heading)


def plural_kind(heading: str) -> ThingKind | None:
    """The kind that a group heading such as “Clues” gives to the things under it."""
    return PLURALS.get(fold(heading).lstrip("0123456789").removeprefix("the"))


def split_key(line: str) -> tuple[Key, str] | None:
    bullet = BULLET.match(line)
    match = _KEY_LINE.match(line, bullet.end() if bullet else 0)
    if match and (key := KEYS.get(fold(match[1]))):
        return key, match[2].strip()
    return None


def names_a_section(heading: str) -> bool:
    """Whether a heading is a section name, such as Background or Chapter 1, and so not a case's title."""
    return bool(_SECTION.match(heading) or split_kind(heading).kind or plural_kind(heading))


def has_secret_label(line: str) -> bool:
    """Whether a line begins with a label such as `**GM note:**`, in Markdown or in HTML."""
    return bool(_SECRET_LABEL.match(re.sub(r"</?[a-z][^<>]*+>", "*", line[:300])))


def looks_like_heading(line: str) -> bool:
    """Whether a line looks like a heading without its # marks, such as `**Clue: Footprints**` or `**Places**`."""
    text = line.replace("*", "").replace("__", "").strip()
    if BULLET.match(line) or len(text) > 60 or not text[:1].isalpha() or text.endswith((".", "!", "?", '"', "”")):
        return False
    if plural_kind(text):
        return line.startswith(("**", "__")) and not text.endswith(":")
    label, _, title = text.partition(":")
    return bool(title.strip()) and split_kind(f"{label}: title").kind not in (None, ThingKind.NOTE)
