"""Finds broken links, names that are spelt two ways, and clues that nothing leads to."""

import re
from calendar import day_name, month_name
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, pairwise

from rapidfuzz import fuzz, process

from engine.errors import quoted
from engine.links import Link, links_in, plain_words
from engine.names import fold
from engine.parsing.cases.inline import PICTURE_ENDINGS
from engine.parsing.cases.outline import Fault, Problem, ThingKind
from engine.parsing.proofreading.things import Written, near_miss

_SENDS_THERE = re.compile(r"(?i:\b(?:show|reveal|go to|roll on|leads? to|see)) \*\*([A-Z][^*]*+)")
_ROLLED_ON = re.compile(r"\b[Rr]oll on (?:\*\*|\[\[)([^*|\]]++)")
_HALF_A_LINK = re.compile(r"(?<![\[!])\[([^\[\]]{3,100})\](?![(:])|\(\(([^()]{3,100})\)\)")
_NAME = re.compile(r"\b[A-Z][a-z]{2,}\b")
_WORD = re.compile(r"\b[a-z]{3,}\b")
_FULL_NAME = re.compile(r"(?!The |An? )[A-Z][a-z]++\.?(?: [A-Z][a-z]++){1,2}")
_NAMED = (ThingKind.PERSON, ThingKind.ENTITY, ThingKind.INVESTIGATOR, ThingKind.PLACE)
_CLUES = (ThingKind.CLUE, ThingKind.EVIDENCE)
_CAN_HOLD_A_CLUE = (ThingKind.PLACE, ThingKind.PERSON, ThingKind.ENTITY, *_CLUES)


def _title_like(key: str, titles: Mapping[str, str]) -> str | None:
    """A title that is spelt much the same, or else one that contains it."""
    found = process.extractOne(key, titles.keys(), scorer=fuzz.ratio, score_cutoff=80)
    return found[0] if found else next((title for title in titles if len(key) > 3 and key in title), None)


def _dead_link(link: Link, text: str, titles: Mapping[str, str]) -> str | None:
    key = fold(link.title)
    if link.bold:
        near = near_miss(key, titles) if len(key) > 4 and not link.title.endswith(":") else None
        if (
            near
            and near[0] == key[0]
            and key not in (f"{near}s", near.removesuffix("s"))
            and not any(map(str.isdigit, key))
        ):
            return f"{quoted(link.title)} in bold is no link. Did you mean {quoted(titles[near])}?"
        if link.title not in _SENDS_THERE.findall(text):
            return None
    if link.title.lower().endswith(PICTURE_ENDINGS):
        return f"{quoted(link.title)} is a link, not a picture. Put ! before its brackets."
    like = _title_like(key, titles)
    advice = f"Did you mean {quoted(titles[like])}?" if like else "Write that thing, or take the link out."
    return f"The link to {quoted(link.title)} leads nowhere. {advice}"


def link_problems(things: Sequence[Written]) -> Iterator[Problem]:
    titles = {fold(thing.item.title): thing.item.title for thing in things}
    tables = {fold(thing.item.title) for thing in things if thing.section.kind is ThingKind.TABLE}
    linked_from, dead = defaultdict[str, set[Written]](set), set[str]()
    for thing in things:
        for line in thing.lines():
            for link in links_in(line.text):
                if fold(link.title) in titles:
                    linked_from[fold(link.title)].add(thing)
                elif link.title not in dead and (message := _dead_link(link, line.text, titles)):
                    dead.add(link.title)
                    yield Problem(line.number, message, Fault.LINK)
            for rolled in _ROLLED_ON.finditer(line.text):
                if (key := fold(rolled[1])) in titles and key not in tables:
                    message = f"{quoted(titles[key])} can't be rolled on. Put Table: before its title."
                    yield Problem(line.number, message, Fault.LINK)
            for half in _HALF_A_LINK.finditer(plain_words(line.text)):
                if title := titles.get(fold(half[1] or half[2])):
                    yield Problem(line.number, f"{quoted(half[0])} is no link. Write [[{title}]].", Fault.LINK)
    missing = set(map(fold, dead))
    for thing in things:
        yield from _out_of_place(thing, linked_from[fold(thing.item.title)] - {thing})
        yield from _unmarked_headings(thing, missing)
    yield from _left_out_of_endings(things, linked_from)


def _unmarked_headings(thing: Written, missing: set[str]) -> Iterator[Problem]:
    """Finds a line that is only the title of a missing thing. The quotes below it would be shown too early."""
    for line, following in pairwise(thing.lines()):
        if following.quoted and not line.quoted and "[[" not in line.text and fold(line.text) in missing:
            message = f"{quoted(line.text)} is no heading, so its quotes are shown with {quoted(thing.item.title)}."
            yield Problem(line.number, f"{message} Begin it with # marks.", Fault.SPOILER)


def _out_of_place(thing: Written, linked_from: set[Written]) -> Iterator[Problem]:
    """Finds a clue that nothing leads to, and a note that does not belong inside its parent."""
    title, section, parent = thing.item.title, thing.section, thing.parent
    is_held = any(each.section.kind in _CAN_HOLD_A_CLUE for each in thing.above())
    if section.kind in _CLUES and not (linked_from or is_held):
        message = f"Nothing leads to {quoted(title)}. Put it under a place or a person, or write [[{title}]] in one."
        yield Problem(section.line, message, Fault.UNREACHED)
    if not (parent and section.kind is ThingKind.NOTE and section.shown):
        return
    # A page of a diary is named by the diary and its other pages. A room or a person is named all over the case.
    outside_links, kind = sum(parent not in (each, each.parent) for each in linked_from), parent.section.kind
    inside = f"{quoted(title)} lies inside the {kind} {quoted(parent.item.title)}"
    if outside_links > 1 and (kind in _CLUES or (kind is ThingKind.PERSON and _FULL_NAME.fullmatch(title))):
        yield Problem(section.line, f"{inside}. Give it fewer # marks.", Fault.HEADING)
    elif outside_links and kind is ThingKind.TABLE:
        yield Problem(section.line, f"{inside}. Put a heading such as Endings or Places above it.", Fault.HEADING)


def _left_out_of_endings(things: Sequence[Written], linked_from: Mapping[str, set[Written]]) -> Iterator[Problem]:
    """Finds a plain note that follows the endings, is offered beside one of them, and leads to none."""
    endings = {thing for thing in things if thing.section.kind is ThingKind.ENDING}
    lead_to_an_ending = {each for ending in endings for each in linked_from[fold(ending.item.title)]} - endings
    for before, thing in pairwise(things):
        title, section = thing.item.title, thing.section
        follows_endings = before in endings and thing.parent is not before
        is_offered = thing not in lead_to_an_ending and linked_from[fold(title)] & lead_to_an_ending
        if follows_endings and is_offered and section.kind is ThingKind.NOTE and section.shown:
            message = (
                f"{quoted(title)} is a plain note, so it ends nothing. If it should, put Ending: before its title."
            )
            yield Problem(section.line, message, Fault.HEADING)


def _is_used_as_a_name(match: re.Match[str], ordinary: set[str]) -> bool:
    """Whether a capitalised word is probably a name, and not an ordinary word at the start of a sentence."""
    before = match.string[max(match.start() - 5, 0) : match.start()]
    if re.search(r"(?:[a-z,]|\b[DM]rs?\.) [*_]*$", before):
        return True
    return match[0].lower() not in ordinary and (len(match[0]) >= 5 or bool(_NAME.match(match.string, match.end() + 1)))


def misspelt_names(things: Sequence[Written]) -> Iterator[Problem]:
    """Finds capitalised words that are one typo away from a name in a title. Each is listed once."""
    lines = [(line.number, plain_words(line.text)) for thing in things for line in thing.lines()]
    lines += [(thing.section.line, thing.item.title) for thing in things]
    ordinary = {word for _, text in lines for word in _WORD.findall(text)}
    names = {
        word
        for thing in things
        for word in _NAME.findall(thing.item.title if thing.section.kind in _NAMED else "")
        if thing.section.kind is ThingKind.PERSON or word.lower() not in ordinary
    }
    by_letter = {letter: list(words) for letter, words in groupby(sorted(names), key=lambda name: name[0])}
    done = {*day_name, *month_name}  # March is no typo for Marsh.
    for number, text in sorted(lines):
        for match in _NAME.finditer(text):
            if (word := match[0]) not in done and _is_used_as_a_name(match, ordinary):
                done.add(word)
                near = near_miss(word, by_letter.get(word[0], []))
                if near and not (word.startswith(near) and word.endswith(("s", "n"))) and near != f"{word}s":
                    message = f"{quoted(word)} is spelt {quoted(near)} in a title. Make them agree."
                    yield Problem(number, message, Fault.NAME)
