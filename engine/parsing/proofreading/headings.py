"""Finds headings that were misread, lost or put at the wrong level, and things that are unlike others of their kind."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from rapidfuzz import process
from rapidfuzz.distance import OSA

from engine.errors import quoted
from engine.names import fold, words
from engine.parsing.cases.outline import Fault, Files, Key, Problem, ThingKind
from engine.parsing.cases.vocabulary import PLURALS, SINGULARS, names_a_section, plural_kind
from engine.parsing.proofreading.things import CLUES, FULL_NAME, Written, near_miss

_LABELLED = re.compile(r"([A-Za-z-]++)(?: \d++)? ?(?:[:：;.,]| [-–—]) *+(.*)|(.*) \(([A-Za-z]++)\)")
_SAYS_WHEN = re.compile(r"(?i)(?:(?:use|show|read) this )?(?:if|when|once)\b(?!.*\[\[)")
_OF_A_PERSON = re.compile(r"(?:He|She) ")
_TYPE = re.compile(r"(type|kind): *+(\w++) *+")
_LIKE_A_TITLE = re.compile(r"[-#* ]*+(?!(?:If|When|On|Once|After|At|Then|Read|Later)\b)([A-Z][^.:!?*\[]{2,40})\**")
# These may mean other things too, so they are reported and not read as kinds.
_LIKE_PLURALS = {
    word: kind
    for kind, names in {
        ThingKind.ENDING: "outcomes conclusions epilogues resolutions finales ends aftermath",
        ThingKind.PERSON: "characters locals villagers residents townsfolk folk",
        ThingKind.PLACE: "sites locales",
    }.items()
    for word in names.split()
}
_NEED_A_QUOTE = (ThingKind.PLACE, ThingKind.PERSON, *CLUES, ThingKind.ENDING)
_ARE_LED_TO = (ThingKind.PLACE, ThingKind.PERSON, ThingKind.ENDING, ThingKind.ENTITY)
_HOLD_NOTHING = (ThingKind.COUNTER, ThingKind.TABLE, ThingKind.ENDING, ThingKind.INVESTIGATOR)
_LARGE = (ThingKind.PLACE, ThingKind.PERSON, ThingKind.ENDING, ThingKind.INVESTIGATOR)
_BELONG_TOGETHER = {
    (ThingKind.COUNTER, ThingKind.INVESTIGATOR),
    *((kind, ThingKind.COUNTER) for kind in (*CLUES, ThingKind.TABLE)),
}


def _inside(thing: Written, parent: Written) -> str:
    return f"{quoted(thing.title)} lies inside the {parent.kind} {quoted(parent.title)}."


def _missed_kind(thing: Written) -> str | None:
    """A warning if the heading seems to name a kind that was not recognised, and so became part of the title."""
    title = thing.section.title
    first, _, rest = title.partition(" ")
    if labelled := _LABELLED.fullmatch(title):
        word, name = fold(labelled[1] or labelled[4]), labelled[2] or labelled[3]
        meant = SINGULARS.get(word) or PLURALS.get(word) or SINGULARS.get(near_miss(word, SINGULARS) or "")
        if meant and meant is not ThingKind.NOTE:
            return (
                f"{quoted(title)} gives no kind that Veil knows. Write {meant.capitalize()}: {name or 'and its title'}"
            )
    if plural_kind(title) and not (thing.children or thing.section.parts):
        return f"{quoted(title)} has nothing under it. Give each of its things one more # than it has."
    if thing.kind is not ThingKind.NOTE:
        return None
    if rest and first.lower() in set(ThingKind) - {ThingKind.NOTE} and (rest[0].isupper() or rest[0].isdigit()):
        return f"{quoted(title)} is a plain note. If it is a {first.lower()}, put a colon after {first}."
    if thing.children and not plural_kind(title):
        word = fold(title).removeprefix("the")
        meant = PLURALS.get(near_miss(word, PLURALS) or "") or (SINGULARS.get(word) if word in set(ThingKind) else None)
        if not thing.has_quote and any(each.kind is ThingKind.NOTE and each.has_quote for each in thing.children):
            named = (PLURALS.get(each) or _LIKE_PLURALS.get(each) for each in words(title))
            meant = meant or next(filter(None, named), None) if title.count(" ") < 4 else meant
        if meant and meant is not ThingKind.NOTE and word != "players":
            plural = next(name for name, each in PLURALS.items() if each is meant).capitalize()
            return f"{quoted(title)} gives no kind to the things under it. Write {plural}."
    return None


def _misplaced(thing: Written) -> str | None:
    kind, parent = thing.kind, thing.parent
    if kind is ThingKind.NOTE and thing.has_quote:
        holds_clues = any(each.kind in CLUES for each in thing.children)
        if holds_clues or thing.has(Key.CHECK):
            meant = "Place: or another kind" if holds_clues else "Clue:"
            return f"{quoted(thing.title)} is read as a plain note. Put {meant} before its title, or check its # marks."
    if not parent or (kind, parent.kind) in _BELONG_TOGETHER:
        return None
    if kind is ThingKind.NOTE:
        # A page of a diary is named by the diary and its other pages. A room or a person is named all over the case.
        outside_links = thing.has_quote and sum(parent not in (each, each.parent) for each in thing.linked_from)
        if outside_links and parent.kind is ThingKind.TABLE:
            return f"{_inside(thing, parent)} Put a heading such as Endings or Places above it."
        is_a_person = parent.kind is ThingKind.PERSON and FULL_NAME.fullmatch(thing.title)
        is_wrong = outside_links > 1 and (parent.kind in CLUES or bool(is_a_person))
    else:
        is_wrong = parent.kind in _HOLD_NOTHING or (kind in _LARGE and parent.kind in CLUES)
        # A letter may lie in a box, but then the box's text leads to it, or nothing else does.
        is_wrong |= (
            kind in CLUES and parent.kind in CLUES and bool(thing.linked_from) and parent not in thing.linked_from
        )
        is_wrong |= kind is ThingKind.INVESTIGATOR and parent.kind is not ThingKind.NOTE
    return f"{_inside(thing, parent)} Give it fewer # marks." if is_wrong else None


def _nothing_to_show(thing: Written) -> str | None:
    if thing.is_opening:
        return "The case opens with only its title. Put a line that begins with > under it."
    if thing.kind in _NEED_A_QUOTE or (thing.kind is ThingKind.NOTE and thing.section.settings):
        return f"{quoted(thing.title)} has nothing to show. Begin each line that players should read with >."
    if thing.kind is ThingKind.NOTE and not (thing.section.parts or thing.children or plural_kind(thing.title)):
        return f"{quoted(thing.title)} is empty. Write it, or take its heading out."
    return None


def misread_headings(things: Sequence[Written], typed: Sequence[str]) -> Iterator[Problem]:
    for thing in things:
        if not thing.is_opening and (message := _missed_kind(thing) or _misplaced(thing)):
            yield Problem(thing.line, message, Fault.HEADING)
        for part in thing.section.parts[-1:]:
            if not part.quoted and part.text.strip("#-: ").isalpha() and plural_kind(part.text):
                yield Problem(part.line, f"{quoted(part.text)} is plain text. Put ## before it.", Fault.HEADING)
        if not thing.has_quote and (message := _nothing_to_show(thing)):
            yield Problem(thing.line, message, Fault.NOTHING_TO_SHOW)
    for number, given in ((at, match) for at, line in enumerate(typed, 1) if (match := _TYPE.fullmatch(line))):
        word = fold(given[2])
        meant = SINGULARS.get(near_miss(word, SINGULARS) or word * (given[1] == "kind")) or PLURALS.get(word)
        if meant and meant is not ThingKind.NOTE:
            yield Problem(number, f"{quoted(given[0])} gives no kind. Write type: {meant}", Fault.HEADING)


def _group_without_a_kind(group: Written, has_endings: bool) -> Iterator[Problem]:
    things = group.children
    if len(things) > 1 and all(each.kind is ThingKind.NOTE and each.has_quote for each in things):
        are_people = all(FULL_NAME.fullmatch(each.title) for each in things)
        are_endings = not has_endings and not any("[[" in each.section.secret for each in things)
        if are_people or are_endings:
            plural = "People" if are_people else "Endings"
            message = f"{quoted(group.title)} gives no kind to the things under it. If they are {plural}, write that."
            yield Problem(group.line, message, Fault.HEADING)


def lost_kinds(things: Sequence[Written]) -> Iterator[Problem]:
    """Finds a plain note with quotes in a position where the case otherwise has things with a kind."""
    endings = [thing for thing in things if thing.kind is ThingKind.ENDING]
    scenes = {each for ending in endings for each in ending.linked_from}
    held = Counter(each.kind is ThingKind.NOTE for thing in things if thing.kind in _LARGE for each in thing.children)
    for at, thing in enumerate(things[1:], 1):
        if (
            thing.kind is ThingKind.PLACE
            and FULL_NAME.fullmatch(thing.title)
            and _OF_A_PERSON.match(thing.section.secret)
        ):
            message = f"{quoted(thing.title)} is read as a place. If it is a person, put a heading People above it."
            yield Problem(thing.line, message, Fault.HEADING)
        if thing.kind is not ThingKind.NOTE or names_a_section(thing.heading.lstrip("# ")):
            continue
        if not thing.has_quote:
            yield from _group_without_a_kind(thing, has_endings=bool(endings))
            continue
        parent, previous = thing.parent, [things[at - 1], *things[at - 1].above()]
        before = next((each for each in previous if each.parent is parent and not each.is_opening), None)
        after = next((each for each in things[at + 1 :] if thing not in each.above()), None)
        if parent and parent.kind in (*_LARGE, *CLUES) and (held[False] > held[True] or parent.kind in _HOLD_NOTHING):
            if parent.kind not in CLUES or thing.linked_from - {parent}:
                advice = "Give it fewer # marks, or put a kind such as Clue: or Note: before its title."
                yield Problem(thing.line, f"{_inside(thing, parent)} It has no kind. {advice}", Fault.HEADING)
        elif after and (after.kind, after.level) == (ThingKind.ENDING, thing.level) and thing.linked_from:
            if thing not in scenes and "[[" not in thing.section.secret:
                message = f"{quoted(thing.title)} is a plain note, so it ends nothing. Put Ending: or Note: before it."
                yield Problem(thing.line, message, Fault.HEADING)
        elif before and before.kind in (*_LARGE, *CLUES):
            is_a_name = before.kind is ThingKind.PERSON and FULL_NAME.fullmatch(thing.title)
            is_between = after and (after.kind, after.level) == (before.kind, thing.level)
            is_left_out = before.level > thing.level or (before.kind is ThingKind.ENDING and thing.linked_from)
            if (is_between or is_left_out) and (is_a_name or thing not in scenes):
                message = f"{quoted(thing.title)} is a plain note, unlike the {before.kind} above it."
                advice = f"Check its # marks, or put {before.kind.capitalize()}: or Note: before its title."
                yield Problem(thing.line, f"{message} {advice}", Fault.HEADING)


def lost_headings(things: Sequence[Written]) -> Iterator[Problem]:
    """Finds where another thing seems to begin after a thing's quotes: a line like a title, or a late Check."""
    for thing in things:
        start = min((line.number for line in thing.lines if line.quoted), default=0)
        for line, following in pairwise(line for line in thing.lines if 0 < start < line.number):
            if following.quoted and not line.quoted and (title := _LIKE_A_TITLE.fullmatch(line.text)):
                message = f"{quoted(title[1])} is no heading, so its quotes are shown with {quoted(thing.title)}."
                yield Problem(line.number, f"{message} Begin it with # marks and a space.", Fault.SPOILER)
        notes = [line.number for line in thing.lines if not line.quoted and 0 < start < line.number]
        for setting in thing.section.settings:
            is_doubtful = thing.kind not in CLUES or (thing.lines and thing.lines[-1].number > setting.line)
            if setting.key is Key.CHECK and notes and notes[0] < setting.line and is_doubtful:
                message = (
                    f"This Check belongs to {quoted(thing.title)}. Move it up, or put its clue's heading above it."
                )
                yield Problem(setting.line, message, Fault.HEADING)


def skipped_levels(files: Files) -> Iterator[Problem]:
    """Finds a heading that skips a level which the case uses elsewhere."""
    levels = [(at, len(marks[1])) for at, line in enumerate(files.lines, 1) if (marks := re.match(r"(#++) ", line))]
    used = {level for _, level in levels}
    for (line_above, above), (line, level) in pairwise(levels):
        if level > above + 1 and above + 1 in used and files.locate(line)[0] == files.locate(line_above)[0]:
            message = f"This heading has {level} # marks, and the one above it has {above}. Make them differ by one."
            yield Problem(line, message, Fault.HEADING)


def unlike_their_kind(things: Sequence[Written]) -> Iterator[Problem]:
    """Finds the one thing of its kind that lacks what all the others have."""
    shown = [each for each in things[1:] if each.has_quote and each.kind not in (ThingKind.INVESTIGATOR, *CLUES)]
    for kind in ThingKind:
        alike = [thing for thing in things[1:] if thing.kind is kind]
        # One ending is enough to compare with. If there are few of a kind, they are compared with all that is shown.
        peers = alike if len(alike) > (1 if kind is ThingKind.ENDING else 3) else shown * (len(shown) > 5)
        lost = [each for each in peers if not (each.linked_from or each.parent or each.kind is ThingKind.COUNTER)]
        is_alone = len(lost) == 1 and lost[0] in alike and lost[0] not in shown[:1]
        if is_alone and kind in _ARE_LED_TO and not _SAYS_WHEN.match(lost[0].section.secret):
            message = f"Nothing leads to {quoted(lost[0].title)}. Write [[{lost[0].title}]] where it comes in."
            yield Problem(lost[0].line, message, Fault.UNREACHED)
        silent = [each for each in alike if not each.has_quote and each.lines]
        if kind is ThingKind.ENTITY or (kind is ThingKind.INVESTIGATOR and len(silent) == 1 and len(alike) > 1):
            for each in silent:
                message = f"{quoted(each.title)} has nothing to show. Begin each line that players should read with >."
                yield Problem(each.line, message, Fault.NOTHING_TO_SHOW)
        bare = [each for each in alike if not each.has(Key.RANKS)]
        if kind is ThingKind.INVESTIGATOR and len(alike) > 2 and len(bare) == 1:
            message = f"{quoted(bare[0].title)} alone has no Ranks. Add a line such as Ranks: Vision 3."
            yield Problem(bare[0].line, message, Fault.SETTING)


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
                message = (
                    f"Two things are called {quoted(title)}, so a link or a search can't tell them apart. Rename one."
                )
                yield Problem(thing.line, message, Fault.NAME)
        else:
            for other, _, _ in process.extract(key, earlier.keys(), scorer=OSA.distance, score_cutoff=2, limit=3):
                if not _is_a_series(title, earlier[other].title):
                    message = f"{quoted(title)} is very like {quoted(earlier[other].title)}. Join them, or rename one."
                    yield Problem(thing.line, message, Fault.NAME)
        earlier[key] = thing
