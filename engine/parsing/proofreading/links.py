"""Finds broken links, names that are spelt two ways, and clues that nothing leads to."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from rapidfuzz import fuzz, process

from engine.errors import quoted
from engine.links import Link, links_in, plain_words
from engine.names import fold
from engine.parsing.cases.inline import PICTURE_ENDINGS
from engine.parsing.cases.outline import Fault, Kind, Problem
from engine.parsing.proofreading.things import Written, near_miss

_SENDS_THERE = r"(?i:\b(?:show|reveal|go to|roll on|leads? to|see)) \*\*"
_ROLLED_ON = re.compile(r"\b[Rr]oll on (?:\*\*|\[\[)([^*|\]]++)")
_HALF_A_LINK = re.compile(r"(?<![\[!])\[([^\[\]]{3,100})\](?![(:])|\(\(([^()]{3,100})\)\)")
_NAME = re.compile(r"\b[A-Z][a-z]{2,}\b")
_WORD = re.compile(r"\b[a-z]{3,}\b")
_NAMED = (Kind.PERSON, Kind.ENTITY, Kind.INVESTIGATOR, Kind.PLACE)
_CAN_HOLD_A_CLUE = (Kind.PLACE, Kind.PERSON, Kind.ENTITY, Kind.CLUE, Kind.EVIDENCE)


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
        if not re.search(_SENDS_THERE + re.escape(link.title), text) or not link.title[0].isupper():
            return None
    if link.title.lower().endswith(PICTURE_ENDINGS):
        return f"{quoted(link.title)} is a link, not a picture. Put ! before its brackets."
    found = process.extractOne(key, titles.keys(), scorer=fuzz.WRatio, score_cutoff=75)
    advice = f"Did you mean {quoted(titles[found[0]])}?" if found else "Write that thing, or take the link out."
    return f"The link to {quoted(link.title)} leads nowhere. {advice}"


def link_problems(things: Sequence[Written]) -> Iterator[Problem]:
    titles = {fold(thing.item.title): thing.item.title for thing in things}
    tables = {fold(thing.item.title) for thing in things if thing.section.kind is Kind.TABLE}
    reached, dead = set[str](), set[str]()
    for thing in things:
        for line in thing.lines():
            for link in links_in(line.text):
                if fold(link.title) in titles:
                    reached |= {fold(link.title)} - {fold(thing.item.title)}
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
    for thing in things:
        holders = (each for each in thing.above() if each.section.kind in _CAN_HOLD_A_CLUE)
        if (
            thing.section.kind in (Kind.CLUE, Kind.EVIDENCE)
            and fold(thing.item.title) not in reached
            and not any(holders)
        ):
            title = thing.item.title
            message = (
                f"Nothing leads to {quoted(title)}. Put it under a place or a person, or write [[{title}]] in one."
            )
            yield Problem(thing.section.line, message, Fault.UNREACHED)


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
        if thing.section.kind is Kind.PERSON or word.lower() not in ordinary
    }
    by_letter = {letter: list(words) for letter, words in groupby(sorted(names), key=lambda name: name[0])}
    done = set[str]()
    for number, text in sorted(lines):
        for match in _NAME.finditer(text):
            if (word := match[0]) not in done and _is_used_as_a_name(match, ordinary):
                done.add(word)
                near = near_miss(word, by_letter.get(word[0], []))
                if near and not (word.startswith(near) and word.endswith(("s", "n"))) and near != f"{word}s":
                    message = f"{quoted(word)} is spelt {quoted(near)} in a title. Make them agree."
                    yield Problem(number, message, Fault.NAME)
