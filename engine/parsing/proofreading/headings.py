"""Finds misread headings, and things that are empty, misplaced or have similar titles."""

import re
from collections.abc import Iterator, Sequence

from rapidfuzz import process
from rapidfuzz.distance import OSA

from engine.errors import quoted
from engine.names import fold
from engine.parsing.cases.outline import Fault, Key, Problem, ThingKind
from engine.parsing.cases.vocabulary import PLURALS, SINGULARS, plural_kind
from engine.parsing.proofreading.things import Written, near_miss

_LABELLED = re.compile(r"([A-Za-z-]++)(?: \d++)? ?(?:[:：;.,]| [-–—]) *+(.*)|(.*) \(([A-Za-z]++)\)")
# These may also name the results of one scene, so they are reported and not read as Endings.
_LIKE_ENDINGS = dict.fromkeys(("outcomes", "conclusions", "epilogues", "resolutions", "finales"), ThingKind.ENDING)
_NEED_A_QUOTE = (ThingKind.PLACE, ThingKind.PERSON, ThingKind.CLUE, ThingKind.EVIDENCE, ThingKind.ENDING)
_HOLD_NOTHING = (ThingKind.COUNTER, ThingKind.TABLE, ThingKind.ENDING, ThingKind.INVESTIGATOR)
_SMALL = (ThingKind.CLUE, ThingKind.EVIDENCE)
_BELONG_TOGETHER = {
    (ThingKind.COUNTER, ThingKind.INVESTIGATOR),
    *((kind, ThingKind.COUNTER) for kind in (*_SMALL, ThingKind.TABLE)),
}


def _missed_kind(thing: Written, holds_things: bool, holds_quoted_notes: bool) -> str | None:
    """A warning if the heading seems to name a kind that was not recognised, and so became part of the title."""
    title, kind = thing.section.title, thing.section.kind
    first, _, rest = title.partition(" ")
    if labelled := _LABELLED.fullmatch(title):
        word, name = fold(labelled[1] or labelled[4]), labelled[2] or labelled[3]
        meant = SINGULARS.get(word) or PLURALS.get(word) or SINGULARS.get(near_miss(word, SINGULARS) or "")
        if meant and meant is not ThingKind.NOTE:
            return (
                f"{quoted(title)} gives no kind that Veil knows. Write {meant.capitalize()}: {name or 'and its title'}"
            )
    if kind is not ThingKind.NOTE:
        return None
    if rest and first.lower() in set(ThingKind) - {ThingKind.NOTE} and (rest[0].isupper() or rest[0].isdigit()):
        return f"{quoted(title)} is a plain note. If it is a {first.lower()}, put a colon after {first}."
    if holds_things and not plural_kind(title):
        word = fold(title).removeprefix("the")
        meant = PLURALS.get(near_miss(word, PLURALS) or "") or (SINGULARS.get(word) if word in set(ThingKind) else None)
        if not meant and holds_quoted_notes and title.count(" ") < 2:
            meant = (PLURALS | _LIKE_ENDINGS).get(fold(title.rpartition(" ")[2]))
        if meant and meant is not ThingKind.NOTE and word != "players":
            plural = next(name for name, each in PLURALS.items() if each is meant).capitalize()
            return f"{quoted(title)} gives no kind to the things under it. Write {plural}."
    if not holds_things and plural_kind(title) and not thing.section.parts:
        return f"{quoted(title)} has nothing under it. Give each of its things one more # than it has."
    return None


def _lacks_a_kind(thing: Written, holds_clues: bool) -> str | None:
    """A warning if a plain note has a Check or holds clues, and so probably needs a kind."""
    section = thing.section
    has_check = any(setting.key is Key.CHECK for setting in section.settings)
    if section.kind is ThingKind.NOTE and section.shown and (holds_clues or has_check):
        kind = "Place: or Person:" if holds_clues else "Clue:"
        return f"{quoted(section.title)} is read as a plain note. Put {kind} before its title, or check its # marks."
    return None


def _misplaced(thing: Written) -> str | None:
    kind, parent = thing.section.kind, thing.parent and thing.parent.section
    if not parent or kind is ThingKind.NOTE or (kind, parent.kind) in _BELONG_TOGETHER:
        return None
    is_larger = (
        kind in (ThingKind.PLACE, ThingKind.PERSON, ThingKind.ENDING, ThingKind.INVESTIGATOR) and parent.kind in _SMALL
    )
    if (
        is_larger
        or parent.kind in _HOLD_NOTHING
        or (kind is ThingKind.INVESTIGATOR and parent.kind is not ThingKind.NOTE)
    ):
        where = f"the {parent.kind} {quoted(parent.title)}"
        return f"{quoted(thing.section.title)} lies inside {where}. Give it fewer # marks."
    return None


def _nothing_to_show(thing: Written, holds_things: bool) -> str | None:
    section = thing.section
    if any(part.quoted for part in section.parts):
        return None
    if thing.is_opening:
        return "The case opens with only its title. Put a line that begins with > under it."
    if section.kind in _NEED_A_QUOTE:
        return f"{quoted(section.title)} has nothing to show. Begin each line that players should read with >."
    if section.kind is ThingKind.NOTE and section.settings:
        return f"{quoted(section.title)} has a Check and nothing to show for it. Begin what is found with >."
    if section.kind is ThingKind.NOTE and not (section.parts or holds_things or plural_kind(section.title)):
        return f"{quoted(section.title)} is empty. Write it, or take its heading out."
    return None


def heading_problems(things: Sequence[Written]) -> Iterator[Problem]:
    parents = {thing.parent for thing in things}
    holders = {thing.parent for thing in things if thing.section.kind in _SMALL}
    groups = {thing.parent for thing in things if thing.section.kind is ThingKind.NOTE and thing.section.shown}
    for thing in things:
        line, holds_things = thing.section.line, thing in parents
        message = _missed_kind(thing, holds_things, thing in groups and not thing.section.shown)
        message = message or _misplaced(thing) or _lacks_a_kind(thing, thing in holders)
        if message and not thing.is_opening:
            yield Problem(line, message, Fault.HEADING)
        for part in thing.section.parts:
            if not part.quoted and part.text.isalpha() and plural_kind(part.text):
                yield Problem(part.line, f"{quoted(part.text)} is plain text. Put ## before it.", Fault.HEADING)
        if message := _nothing_to_show(thing, holds_things):
            yield Problem(line, message, Fault.NOTHING_TO_SHOW)


def _is_a_series(one: str, other: str) -> bool:
    """Whether two similar titles differ on purpose, like Room 1 and Room 2, Ghoul and Ghouls, or East and West wing."""
    differing = set(one.casefold().split()) ^ set(other.casefold().split())
    if any(len(word) < 4 or not word.isalpha() for word in differing) or len(differing) != 2:
        return True
    first, second = sorted(differing, key=len)
    return second == f"{first}s" or OSA.distance(first, second) > 1 + (len(first) >= 8) or first[0] != second[0]


def similar_titles(things: Sequence[Written]) -> Iterator[Problem]:
    """Finds titles that are the same or nearly so. Plain notes such as Secrets may repeat under different parents."""
    earlier: dict[str, Written] = {}
    for thing in things[1:]:
        title, key = thing.item.title, fold(thing.item.title)
        if twin := earlier.get(key):
            both_plain = thing.section.kind is twin.section.kind is ThingKind.NOTE
            if not (both_plain and thing.parent is not twin.parent) and thing.item.holder == twin.item.holder:
                message = (
                    f"Two things are called {quoted(title)}, so a link or a search can't tell them apart. Rename one."
                )
                yield Problem(thing.section.line, message, Fault.NAME)
        else:
            for other, _, _ in process.extract(key, earlier.keys(), scorer=OSA.distance, score_cutoff=2, limit=3):
                if not _is_a_series(title, earlier[other].item.title):
                    message = (
                        f"{quoted(title)} is very like {quoted(earlier[other].item.title)}. Join them, or rename one."
                    )
                    yield Problem(thing.section.line, message, Fault.NAME)
        earlier[key] = thing
