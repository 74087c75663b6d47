"""Finds broken links, names that are spelt two ways, and clues that nothing leads to."""

import re
from calendar import day_name, month_name
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, pairwise

from rapidfuzz import fuzz, process

from engine.errors import quoted
from engine.links import Link, links_in, plain_words
from engine.names import fold
from engine.parsing.cases.inline import PICTURE_ENDINGS
from engine.parsing.cases.outline import Fault, Problem, ThingKind
from engine.parsing.cues import cues_in
from engine.parsing.proofreading.things import CLUES, FULL_NAME, Written, near_miss

_SENDS_THERE = re.compile(r"(?i:\b(?:show|reveal|go to|roll on|leads? to|see)) (?:the )?\*\*([A-Z][^*]*+)")
_SENT_TO = re.compile(r"\b((?i:show|go to|roll on|leads? to|see)) (?:the )?([A-Z][\w'’ -]{2,60})")
_HALF_A_LINK = re.compile(
    r"(?<![\[!\]\\])\[ ?\[?(?<!\[\[)[^\[\]]{3,100}\](?![(:\[])|(?:\(\(|\{\{|<<)[^(){}<>]{3,100}[)}>]{2}"
)
_NAME = re.compile(r"\b[A-Z][a-z]{2,}\b")
_WORD = re.compile(r"\b[a-z]{3,}\b")
_TWO_NAMES = re.compile(
    r"(?=\b(?!(?:Mrs|Miss|Lady|Lord|Father|Mother|Brother|Sister|Captain|Doctor|Old|Young|Uncle|Aunt|Sir)\b)"
    r"([A-Z][a-z]{2,}) ([A-Z][a-z]{2,})\b)"
)
_PEOPLE = (ThingKind.PERSON, ThingKind.INVESTIGATOR)
_NAMED = (*_PEOPLE, ThingKind.ENTITY, ThingKind.PLACE)
_RENAMED = (ThingKind.PERSON, ThingKind.ENTITY, ThingKind.PLACE, ThingKind.ENDING, ThingKind.TABLE)
_CAN_HOLD_A_CLUE = (ThingKind.PLACE, ThingKind.PERSON, ThingKind.ENTITY, *CLUES)


def _title_like(typed: str, titles: Mapping[str, str]) -> str | None:
    """A title that is spelt much the same, or else contains it, or else is the only one with its longest word."""
    key, word = fold(typed), max(map(fold, typed.split()), key=len, default="")
    cutoff = 75 if len(key) > 10 else 80  # Long titles are seldom alike by chance.
    if found := process.extractOne(key, titles.keys(), scorer=fuzz.ratio, score_cutoff=cutoff):
        return found[0]
    alike = [title for title in titles if word in title] if len(key) > 3 else []
    return next((title for title in alike if key in title or (len(alike) == 1 and len(word) > 4)), None)


def _dead_bold(link: Link, text: str, titles: Mapping[str, str], bold_is_for_links: bool) -> bool:
    """Whether bold text that is no title was meant as one."""
    key = fold(link.title)
    near = near_miss(key, titles) if len(key) > 4 and not any(map(str.isdigit, key)) else None
    if link.title.endswith(":"):
        return False
    if near and (bold_is_for_links or (near[0] == key[0] and key not in (f"{near}s", near.removesuffix("s")))):
        return True
    is_like_a_title = link.title.startswith(("The ", "A ")) or FULL_NAME.fullmatch(link.title)
    is_in_a_sentence = not text.rstrip().endswith(f"{link.title}**") and not cues_in(link.title)
    return link.title in _SENDS_THERE.findall(text) or bool(bold_is_for_links and is_like_a_title and is_in_a_sentence)


def _dead_link(link: Link, titles: Mapping[str, str], like: str | None) -> str:
    if link.title.lower().endswith(PICTURE_ENDINGS):
        return f"{quoted(link.title)} is a link, not a picture. Put ! before its brackets."
    if link.words != link.title and fold(link.words) in titles and link.title.replace(" ", "").isalpha():
        return f"The link to {quoted(link.title)} leads nowhere. Put the title first: [[{link.words}|{link.title}]]."
    advice = f"Did you mean {quoted(titles[like])}?" if like else "Add a heading with that title, or take the link out."
    return f"The link to {quoted(link.title)} leads nowhere. {advice}"


def link_problems(things: Sequence[Written], typed: Sequence[str], lost_titles: str) -> Iterator[Problem]:
    named = {fold(thing.title): thing for thing in things}
    titles, dead = {key: thing.title for key, thing in named.items()}, set[str]()
    links = [(line, link) for thing in things for line in thing.lines for link in links_in(line.text)]
    bold = Counter(fold(link.title) in titles for _, link in links if link.bold and not link.title.endswith(":"))
    unlinked = {key: each.title for key, each in named.items() if each.kind in _RENAMED and not each.linked_from}
    uses = Counter(link.title for _, link in links)
    for line, link in links:
        if (key := fold(link.title)) in titles or link.title in dead or (len(key) > 2 and key in lost_titles):
            continue
        if not link.bold or _dead_bold(link, line.text, titles, not line.quoted and bold[True] > 2 * bold[False]):
            dead.add(link.title)
            only = next(iter(unlinked)) if len(unlinked) == 1 < uses[link.title] else None  # probably renamed
            if like := _title_like(link.title, titles) or _title_like(link.title, unlinked) or only:
                named[like].is_meant_by_a_link = True
            others = f" The case has {uses[link.title]} such links." if uses[link.title] > 1 else ""
            yield Problem(line.number, _dead_link(link, titles, like) + others, Fault.LINK)
    for number, text in enumerate(typed, 1):
        for half in _HALF_A_LINK.finditer(text):
            if title := titles.get(fold(half[0])):
                yield Problem(number, f"{quoted(half[0])} is not a link. Write [[{title}]].", Fault.LINK)
    for thing in things:
        is_held = any(each.kind in _CAN_HOLD_A_CLUE for each in thing.above())
        if thing.kind in CLUES and not (thing.linked_from or is_held):
            advice = f"Put it under a place or a person, or write [[{thing.title}]] in one."
            yield Problem(thing.line, f"Nothing leads to {quoted(thing.title)}. {advice}", Fault.UNREACHED)


def missing_links(things: Sequence[Written]) -> Iterator[Problem]:
    """Finds text that sends you to a title with no link, or to roll on something that is not a table."""
    titles = {thing.title: thing for thing in things[1:]}
    for thing in things if any(thing.linked_from for thing in things) else ():
        for line in (line for line in thing.lines if not line.quoted):
            for verb, rest in _SENT_TO.findall(plain_words(line.text).replace("*", "")):
                words = rest.split()
                target = next(filter(None, (titles.get(" ".join(words[:n])) for n in range(len(words), 0, -1))), None)
                is_no_table = target.kind is not ThingKind.TABLE if target else f"{verb} {words[0]}" in line.text
                if verb.lower() == "roll on" and is_no_table:
                    message = f"No table is called {quoted(target.title if target else rest)}."
                    yield Problem(line.number, f"{message} Put Table: before its title, or add it.", Fault.LINK)
                elif target and target is not thing and thing not in target.linked_from:
                    message = f"{quoted(f'{verb} {target.title}')} has no link. Write [[{target.title}]]."
                    yield Problem(line.number, message, Fault.LINK)


def repeated_endings(things: Sequence[Written]) -> Iterator[Problem]:
    """Finds two "If" sentences in a row that lead to one ending, while an ending with fewer links is left out."""
    endings = {fold(each.title): quoted(each.title) for each in things if each.kind is ThingKind.ENDING}
    uses = Counter(fold(link.title) for each in things for line in each.lines for link in links_in(line.text))
    for thing in things:
        texts = ((line.number, text) for line in thing.lines for text in re.split(r"(?<=[.!?]) ", line.text))
        leads = ((at, {fold(it.title) for it in links_in(text) if re.match(r"\W*+If ", text)}) for at, text in texts)
        for at, key in ((at, key) for (_, one), (at, two) in pairwise(leads) for key in one & two if key in endings):
            if rarer := [each for each in endings if each not in thing.links and uses[each] < uses[key]]:
                advice = f"Should one lead to {endings[min(rarer, key=uses.__getitem__)]}?"
                yield Problem(at, f"Two “If” sentences lead to {endings[key]}. {advice}", Fault.LINK)


def _is_used_as_a_name(match: re.Match[str], ordinary: set[str]) -> bool:
    """Whether a capitalised word is probably a name, and not an ordinary word at the start of a sentence."""
    before = match.string[max(match.start() - 5, 0) : match.start()]
    if re.search(r"(?:[a-z,]|\b[DM]rs?\.) [*_]*$", before):
        return True
    return match[0].lower() not in ordinary and (len(match[0]) >= 5 or bool(_NAME.match(match.string, match.end() + 1)))


def misspelt_names(things: Sequence[Written]) -> Iterator[Problem]:
    """Finds capitalised words that are one typo away from a name in a title. Each is listed once."""
    lines = [(line.number, plain_words(line.text)) for thing in things for line in thing.lines]
    lines += [(thing.line, thing.title) for thing in things]
    ordinary = {word for _, text in lines for word in _WORD.findall(text)}
    in_titles = ((word, each.kind) for each in things if each.kind in _NAMED for word in _NAME.findall(each.title))
    names = {word for word, kind in in_titles if kind is ThingKind.PERSON or word.lower() not in ordinary}
    by_letter = {letter: list(words) for letter, words in groupby(sorted(names), key=lambda name: name[0])}
    done = {*day_name, *month_name}  # March is no typo for Marsh.
    full_names = (each.title for each in things if each.kind in _PEOPLE and FULL_NAME.fullmatch(each.title))
    people = {title.split()[0]: title for title in full_names}
    known = {word for thing in things for word in _NAME.findall(thing.title)}
    for number, text in sorted(lines):
        for first, last in _TWO_NAMES.findall(text):
            if first in people and last not in known and not near_miss(last, people[first].split()):
                message = f"“{first} {last}” is {quoted(people[first])} in a title. Make them agree."
                yield Problem(number, message, Fault.NAME)
                known.add(last)
        for match in _NAME.finditer(text):
            if (word := match[0]) not in done and _is_used_as_a_name(match, ordinary):
                done.add(word)
                near = near_miss(word, by_letter.get(word[0], []))
                if near and not (word.startswith(near) and word.endswith(("s", "n", "y"))) and near != f"{word}s":
                    message = f"{quoted(word)} is spelt {quoted(near)} in a title. Make them agree."
                    yield Problem(number, message, Fault.NAME)
