"""Finds kinds that were misread, things with nothing to show, and titles that are alike."""

import re
from collections.abc import Iterator, Sequence

from rapidfuzz import process
from rapidfuzz.distance import OSA

from engine.errors import quoted
from engine.names import fold, words
from engine.parsing.cases.outline import Fault, Problem, ThingKind
from engine.parsing.cases.vocabulary import NOTE_KINDS, PLURALS, SINGULARS, plural_kind
from engine.parsing.proofreading.things import Written, near_miss, nothing_to_show

_LABELLED = re.compile(r"([A-Za-z-]++)(?: \d++)? ?(?:[:：;.,]| [-–—]) *+(.*)|(.*) \(([A-Za-z]++)\)")
_TYPE = re.compile(r"(?i)(t[ype]{2,3}|kind):? ++(\w++) *+")
_LABELS = {*ThingKind, "npc", "pc", "pregen", "handout"} - {ThingKind.NOTE}
# These may mean other things too, so they are reported and not read as kinds.
_ENDINGS = "outcomes conclusions epilogues resolutions finales ends aftermath"
_PEOPLE = "characters locals villagers residents townsfolk folk"
_ALIKE = {ThingKind.ENDING: _ENDINGS, ThingKind.PERSON: _PEOPLE, ThingKind.PLACE: "sites locales"}
_LIKE_PLURALS = {word: kind for kind, names in _ALIKE.items() for word in names.split()}


def _kind_meant(word: str) -> ThingKind | None:
    """The kind, other than a note, that a word names or nearly names."""
    meant = SINGULARS.get(word) or PLURALS.get(word) or SINGULARS.get(near_miss(word, SINGULARS) or "")
    return None if meant is ThingKind.NOTE else meant


def _group_meant(thing: Written) -> ThingKind | None:
    """The kind that a heading seems meant to give to the things under it."""
    word = fold(thing.title).removeprefix("the")
    if meant := PLURALS.get(near_miss(word, PLURALS) or "") or (word in set(ThingKind) and _kind_meant(word)):
        return meant if word.isalpha() and word != "players" else None
    holds_plain_notes = any(each.kind is ThingKind.NOTE and each.has_quote for each in thing.children)
    named = words(thing.title) if holds_plain_notes and not thing.has_quote and thing.title.count(" ") < 4 else []
    return next(filter(None, map((PLURALS | _LIKE_PLURALS).get, named)), None)


def _missed_kind(thing: Written, dead_links: set[str]) -> str | None:
    """A warning if the heading seems to name a kind that was not recognised, and so became part of the title."""
    title = thing.section.title
    first, _, rest = title.partition(" ")
    if (label := _LABELLED.fullmatch(title)) and (meant := _kind_meant(fold(label[1] or label[4]))):
        name = label[2] or label[3] or "and its title"
        return f"{quoted(title)} does not say what kind of thing it is. Write {meant.capitalize()}: {name}"
    if plural_kind(title):
        message = f"{quoted(title)} has nothing under it. Give the headings that belong to it one more #."
        return None if thing.children or thing.section.parts else message
    # Room 1 and Clock Tower are good titles, so such a word counts only if a link leaves it out.
    is_a_label = thing.kind is ThingKind.NOTE and fold(first) in _LABELS and (rest[:1].isupper() or rest[:1].isdigit())
    if first.lower() in SINGULARS and rest and (is_a_label or fold(rest) in dead_links):
        return f"{quoted(first)} has no colon after it, so it is read as part of the title. Write {first}: {rest}"
    if thing.kind is ThingKind.NOTE and thing.children and (meant := _group_meant(thing)):
        plural = next(name for name, each in PLURALS.items() if each is meant).capitalize()
        return f"{quoted(title)} does not say what the things under it are. Write {plural}."
    return None


def _without_a_quote(thing: Written) -> Iterator[Problem]:
    if thing.is_opening:
        message = "The case opens with only its title. Put a line that begins with > under it."
        yield Problem(thing.line, message, Fault.NOTHING_TO_SHOW)
    elif thing.kind in NOTE_KINDS and (thing.kind is not ThingKind.NOTE or thing.section.settings):
        yield nothing_to_show(thing)
    elif thing.kind is ThingKind.NOTE and not (thing.section.parts or thing.children or plural_kind(thing.title)):
        message = f"{quoted(thing.title)} is empty. Write it, or take its heading out."
        yield Problem(thing.line, message, Fault.NOTHING_TO_SHOW)


def misread_headings(things: Sequence[Written], typed: Sequence[str]) -> Iterator[Problem]:
    dead_links = {title for thing in things for title in thing.links} - {fold(thing.title) for thing in things}
    for thing in things:
        if not thing.is_opening and (message := _missed_kind(thing, dead_links)):
            yield Problem(thing.line, message, Fault.HEADING)
        for part in thing.section.parts[-1:]:
            if not part.quoted and part.text.strip("#-: ").isalpha() and plural_kind(part.text):
                yield Problem(part.line, f"{quoted(part.text)} is not a heading. Put ## before it.", Fault.HEADING)
        yield from () if thing.has_quote else _without_a_quote(thing)
    for number, given in ((at, match) for at, line in enumerate(typed, 1) if (match := _TYPE.fullmatch(line))):
        word = fold(given[2])
        is_read = given[0].lower().startswith("type:") and word in SINGULARS
        if not is_read and (meant := _kind_meant(word) or _LIKE_PLURALS.get(f"{word}s")):
            yield Problem(number, f"{quoted(given[0])} is not understood. Write type: {meant}", Fault.HEADING)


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
        title, key = thing.title, fold(thing.item.title)
        if twin := earlier.get(key):
            both_plain = thing.kind is twin.kind is ThingKind.NOTE
            if not (both_plain and thing.parent is not twin.parent) and thing.item.holder == twin.item.holder:
                message = f"Two things are called {quoted(title)}, so a link can't tell them apart. Rename one."
                yield Problem(thing.line, message, Fault.NAME)
        else:
            for other, _, _ in process.extract(key, earlier.keys(), scorer=OSA.distance, score_cutoff=2, limit=3):
                if not _is_a_series(title, earlier[other].title):
                    message = f"{quoted(title)} is very like {quoted(earlier[other].title)}. Join them, or rename one."
                    yield Problem(thing.line, message, Fault.NAME)
        earlier[key] = thing
