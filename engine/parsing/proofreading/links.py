"""Finds broken links, names that are spelt two ways, and clues that nothing leads to."""

import re
from calendar import day_name, month_name
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, groupby

from rapidfuzz import fuzz, process

from engine.errors import quoted
from engine.links import Link, links_in, plain_words
from engine.names import fold
from engine.parsing.cases.inline import PICTURE_ENDINGS
from engine.parsing.cases.outline import Fault, Problem, ThingKind
from engine.parsing.cues import cues_in
from engine.parsing.proofreading.things import CLUES, FULL_NAME, TextLine, Written, near_miss, nothing_to_show

_SENDS_THERE = re.compile(r"(?i:\b(?:show|reveal|go to|roll on|leads? to|see)) (?:the )?\*\*([A-Z][^*]*+)")
_USED = re.compile(r"\b([Rr]oll on|[Ss]how) (?:\*\*|\[\[)([^*|\]]++)")
_SENT_PLAINLY = re.compile(r"\b((?i:show|go to|roll on|leads? to|see)) (?:the )?([A-Z][\w'’ -]{2,60})")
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
_CAN_HOLD_A_CLUE = (ThingKind.PLACE, ThingKind.PERSON, ThingKind.ENTITY, *CLUES)


def _title_like(typed: str, titles: Mapping[str, str], by_word: Mapping[str, set[str]]) -> str | None:
    """A title that is spelt much the same, or else contains it, or else is the only one with one of its words."""
    key = fold(typed)
    found = process.extractOne(key, titles.keys(), scorer=fuzz.ratio, score_cutoff=80)
    sharing = (min(keys) for word in typed.split() if len(keys := by_word.get(fold(word), set())) == 1)
    return (
        found[0] if found else next(chain((title for title in titles if len(key) > 3 and key in title), sharing), None)
    )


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


def _wrong_target(line: TextLine, named: Mapping[str, Written]) -> Iterator[Problem]:
    """Finds a link to a thing that can't be used as the words before the link say."""
    for verb, title in _USED.findall(line.text):
        target = named.get(fold(title))
        if target and verb.lower() == "roll on" and target.kind is not ThingKind.TABLE:
            message = f"{quoted(target.title)} can't be rolled on. Put Table: before its title."
            yield Problem(line.number, message, Fault.LINK)
        elif target and verb.lower() == "show" and target.kind is ThingKind.NOTE and not target.has_quote:
            yield nothing_to_show(target)


def link_problems(things: Sequence[Written], typed: Sequence[str], lost_titles: str) -> Iterator[Problem]:
    named = {fold(thing.title): thing for thing in things}
    titles, dead = {key: thing.title for key, thing in named.items()}, set[str]()
    links = [(line, link) for thing in things for line in thing.lines for link in links_in(line.text)]
    bold = Counter(fold(link.title) in titles for _, link in links if link.bold and not link.title.endswith(":"))
    by_word: dict[str, set[str]] = {}
    for key, word in ((key, fold(word)) for key, title in titles.items() for word in title.split() if len(word) > 4):
        by_word.setdefault(word, set()).add(key)
    for line, link in links:
        if (
            fold(link.title) in titles
            or link.title in dead
            or (len(link.title) > 2 and fold(link.title) in lost_titles)
        ):
            continue
        if not link.bold or _dead_bold(link, line.text, titles, not line.quoted and bold[True] > 2 * bold[False]):
            dead.add(link.title)
            if like := _title_like(link.title, titles, by_word):
                named[like].is_meant_by_a_link = True
            yield Problem(line.number, _dead_link(link, titles, like), Fault.LINK)
    for number, text in enumerate(typed, 1):
        for half in _HALF_A_LINK.finditer(text):
            if title := titles.get(fold(half[0])):
                yield Problem(number, f"{quoted(half[0])} is not a link. Write [[{title}]].", Fault.LINK)
    for thing in things:
        yield from (problem for line in thing.lines for problem in _wrong_target(line, named))
        is_held = any(each.kind in _CAN_HOLD_A_CLUE for each in thing.above())
        if thing.kind in CLUES and not (thing.linked_from or is_held):
            advice = f"Put it under a place or a person, or write [[{thing.title}]] in one."
            yield Problem(thing.line, f"Nothing leads to {quoted(thing.title)}. {advice}", Fault.UNREACHED)


def missing_links(things: Sequence[Written]) -> Iterator[Problem]:
    """Finds a link that leads back to its own thing, and a title that the text sends you to with no link."""
    titles = {thing.title: thing for thing in things[1:]}
    for thing in things if any(thing.linked_from for thing in things) else ():
        for line in (line for line in thing.lines if not line.quoted):
            for verb, rest in _SENT_PLAINLY.findall(line.text):
                words = rest.split()
                target = next(filter(None, (titles.get(" ".join(words[:n])) for n in range(len(words), 0, -1))), None)
                if target and target is not thing and thing not in target.linked_from:
                    message = f"{quoted(f'{verb} {target.title}')} has no link. Write [[{target.title}]]."
                    yield Problem(line.number, message, Fault.LINK)
                elif not target and verb.lower() == "roll on":
                    yield Problem(
                        line.number, f"No table is called {quoted(rest)}. Add it, or link to another.", Fault.LINK
                    )
            if f" to [[{thing.title}]]" in line.text:
                message = f"This link leads back to {quoted(thing.title)} itself. Link to what comes next."
                yield Problem(line.number, message, Fault.LINK)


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
    names = {
        word
        for thing in things
        for word in _NAME.findall(thing.title if thing.kind in _NAMED else "")
        if thing.kind is ThingKind.PERSON or word.lower() not in ordinary
    }
    by_letter = {letter: list(words) for letter, words in groupby(sorted(names), key=lambda name: name[0])}
    done = {*day_name, *month_name}  # March is no typo for Marsh.
    people = {
        each.title.split()[0]: each.title for each in things if each.kind in _PEOPLE and FULL_NAME.fullmatch(each.title)
    }
    known = {word for thing in things for word in _NAME.findall(thing.title)}
    for number, text in sorted(lines):
        for first, last in _TWO_NAMES.findall(text):
            if first in people and last not in known and not near_miss(last, people[first].split()):
                yield Problem(
                    number, f"“{first} {last}” is {quoted(people[first])} in a title. Make them agree.", Fault.NAME
                )
                known.add(last)
        for match in _NAME.finditer(text):
            if (word := match[0]) not in done and _is_used_as_a_name(match, ordinary):
                done.add(word)
                near = near_miss(word, by_letter.get(word[0], []))
                if near and not (word.startswith(near) and word.endswith(("s", "n", "y"))) and near != f"{word}s":
                    message = f"{quoted(word)} is spelt {quoted(near)} in a title. Make them agree."
                    yield Problem(number, message, Fault.NAME)
