"""Finds things that are in the wrong place, or that are unlike the things around them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median

from engine.errors import quoted
from engine.model.beings import Investigator
from engine.parsing.cases.outline import Fault, Files, Key, Problem, ThingKind
from engine.parsing.cases.vocabulary import GIVEN_ONCE, KEYS_OF, names_a_section
from engine.parsing.proofreading.settings import intended_key
from engine.parsing.proofreading.things import CLUES, FULL_NAME, Written, nothing_to_show

_LIKE_A_TITLE = re.compile(r"[-#* ]*+(?!(?:If|When|On|Once|After|At|Then|Read|Later)\b)([A-Z][^.:!?*\[]{2,40})\**")
_SAYS_WHEN = re.compile(r"(?i)(?:(?:use|show|read) this )?(?:if|when|once)\b(?!.*\[\[)")
_ENDS_IT = re.compile(r"(?i)\bshow(?:ing)? (?:this|it)(?:, which)? (?:ends|closes) the (?:investigation|case|game)\b")
_ARE_LED_TO = (ThingKind.PLACE, ThingKind.PERSON, ThingKind.ENDING, ThingKind.ENTITY)
_LARGE = (ThingKind.PLACE, ThingKind.PERSON, ThingKind.ENDING, ThingKind.INVESTIGATOR)
# The kinds that can lie in each of these. Any other kind can hold anything but a ready-made.
_HOLDS = {
    ThingKind.COUNTER: {*CLUES, ThingKind.TABLE},
    ThingKind.INVESTIGATOR: {ThingKind.COUNTER},
    ThingKind.TABLE: set(),
    ThingKind.ENDING: set(),
    ThingKind.NOTE: set(ThingKind),
    **dict.fromkeys(CLUES, set(ThingKind) - set(_LARGE)),
}


def _lies_inside(thing: Written, parent: Written, advice: str) -> Problem:
    message = f"{quoted(thing.title)} lies inside the {parent.kind} {quoted(parent.title)}. {advice}"
    return Problem(thing.line, message, Fault.HEADING, is_about_place=True)


def misplaced(things: Sequence[Written]) -> Iterator[Problem]:
    """Finds a thing that lies inside one that can't hold it."""
    levels = Counter((each.kind, each.level) for each in things)
    for thing, parent in ((each, each.parent) for each in things if each.parent and each.kind is not ThingKind.NOTE):
        fits = thing.kind in _HOLDS.get(parent.kind, set(ThingKind) - {ThingKind.INVESTIGATOR})
        is_rare = not parent.parent and levels[parent.kind, parent.level] < levels[parent.kind, parent.level + 1]
        # A letter may lie in a box, but then the box's text leads to it, or nothing does.
        if not fits or (parent.kind in CLUES and (thing.linked_from or is_rare) and parent not in thing.linked_from):
            message = f"{quoted(parent.title)} has too few # marks, so it holds what follows. Give it one more."
            too_high = Problem(parent.line, message, Fault.HEADING, is_about_place=True)
            yield too_high if is_rare else _lies_inside(thing, parent, "Give it fewer # marks.")


def _is_plain(thing: Written) -> bool:
    """Whether it has quotes and no kind, and its heading does not say that this is meant."""
    return thing.kind is ThingKind.NOTE and thing.has_quote and not names_a_section(thing.heading.lstrip("# "))


def _unlike_its_neighbours(thing: Written, before: Written | None, after: Written | None, is_a_scene: bool) -> str:
    """The kind that a plain note seems to have, from what it holds and where it stands. Empty if there is none."""
    if thing.has(Key.CHECK) or any(each.kind in CLUES for each in thing.children):
        return ThingKind.CLUE if thing.has(Key.CHECK) else ThingKind.PLACE
    keys = {key for line in thing.lines if not line.quoted and (key := intended_key(line.text, set()))}
    # A skill with a number may be a Check, and the keys may be those of the thing that holds it.
    if keys - {Key.RANKS} and not any(keys <= KEYS_OF[each.kind] for each in (thing, *thing.above())):
        return next((kind for kind, own in KEYS_OF.items() if keys <= own), "")
    next_kind = after.kind if after and after.level == thing.level else None
    if is_a_scene and not FULL_NAME.fullmatch(thing.title):
        return ""
    if not thing.level:  # A vault's notes are in the order of their names, so their neighbours say nothing.
        return ThingKind.PERSON if thing.section.secret.startswith(("He ", "She ")) else ""
    if before and before.kind in (*_LARGE, *CLUES) and (before.kind is next_kind or before.level > thing.level):
        return before.kind
    is_a_last_stop = thing.linked_from and "[[" not in thing.section.secret
    return ThingKind.ENDING if is_a_last_stop and ThingKind.ENDING in (next_kind, before and before.kind) else ""


def lost_kinds(things: Sequence[Written]) -> Iterator[Problem]:
    """Finds a plain note with quotes in a position where the case otherwise has things with a kind."""
    scenes = {each for thing in things if thing.kind is ThingKind.ENDING for each in thing.linked_from}
    held = Counter(each.kind is ThingKind.NOTE for thing in things if thing.kind in _LARGE for each in thing.children)
    for at, thing in ((at, each) for at, each in enumerate(things) if at and _is_plain(each)):
        parent = thing.parent
        before = next((each for each in (things[at - 1], *things[at - 1].above()) if each.parent is parent), None)
        after = next((each for each in things[at + 1 :] if thing not in each.above()), None)
        if kind := _unlike_its_neighbours(thing, before, after, thing in scenes):
            message = f"is read as a plain note. Put {kind.capitalize()}: before its title, or Note: if it is one."
            if before and before.kind == kind and before.level > thing.level > 0:
                message = f"has too few # marks, so it is read as a plain note. Begin it with {'#' * before.level}."
            yield Problem(thing.line, f"{quoted(thing.title)} {message}", Fault.HEADING, is_about_place=True)
        elif parent and parent.kind not in (ThingKind.NOTE, ThingKind.COUNTER, ThingKind.ENTITY):
            # A page of a diary is named by the diary and its other pages. A room or a person is named all over.
            outside_links = sum(parent not in (each, each.parent) for each in thing.linked_from)
            is_rare = outside_links if parent.kind in CLUES else parent.kind in _HOLDS or held[False] > held[True]
            if is_rare or (outside_links > 1 and FULL_NAME.fullmatch(thing.title)):
                yield _lies_inside(thing, parent, "Give it fewer # marks, or put Clue: or Note: before its title.")


def lost_groups(things: Sequence[Written]) -> Iterator[Problem]:
    """Finds things that look like people or endings, but lie under no heading that says so."""
    has_endings = any(thing.kind is ThingKind.ENDING for thing in things)
    told = [each for each in things[1:] if each.kind is not ThingKind.ENDING and _ENDS_IT.search(each.section.secret)]
    for group in (each.children for each in things if each.kind is ThingKind.ENTITY and not has_endings):
        told += group * (len(group) > 1 and all(_is_plain(it) and it.linked_from and not it.links for it in group))
    for thing in told[:1]:
        message = f"{quoted(thing.title)} is not read as an ending. Put Ending: before it, or ## Endings above it."
        yield Problem(thing.line, message, Fault.HEADING)
    for thing in things:
        group = thing.children if thing.kind is ThingKind.NOTE and not thing.has_quote else []
        if len(group) > 1 and all(map(_is_plain, group)) and not names_a_section(thing.title):
            are_people = all(FULL_NAME.fullmatch(each.title) for each in group)
            if are_people or not (has_endings or any("[[" in each.section.secret for each in group)):
                message = f"{quoted(thing.title)} does not say what the things under it are."
                yield Problem(thing.line, f"{message} Write {'People' if are_people else 'Endings'}.", Fault.HEADING)
        is_a_person = FULL_NAME.fullmatch(thing.title) and thing.section.secret.startswith(("He ", "She "))
        if is_a_person and thing.kind is ThingKind.PLACE:
            message = f"{quoted(thing.title)} is read as a place. If it is a person, put a heading People above it."
            yield Problem(thing.line, message, Fault.HEADING)


def missing_headings(things: Sequence[Written]) -> Iterator[tuple[Written, Problem]]:
    """Finds a thing whose settings begin again, since the next thing's heading is missing."""
    for thing in things:
        given = thing.section.settings
        first = {each.key: each.line for each in reversed(given)}
        again = [each for each in given if each.key in GIVEN_ONCE and each.line > first[each.key]]
        between = [each.number for each in thing.lines if again and first[again[0].key] < each.number < again[0].line]
        if between or len({each.key for each in again}) > 1:
            start = next(each.line for each in given if each.line >= (between or [again[0].line])[-1])
            message = f"A heading seems to be missing above this line, since {quoted(thing.title)} already has"
            yield thing, Problem(start, f"{message} its {again[0].key}. Add one.", Fault.HEADING)


def lost_headings(things: Sequence[Written]) -> Iterator[Problem]:
    """Finds where another thing seems to begin after a thing's quotes: a line like a title, or a late Check."""
    for thing in things:
        start = min((line.number for line in thing.lines if line.quoted), default=0)
        later, check = [line for line in thing.lines if 0 < start < line.number], thing.line_of(Key.CHECK)
        for line, following in pairwise(later):
            if following.quoted and not line.quoted and (title := _LIKE_A_TITLE.fullmatch(line.text)):
                message = f"{quoted(title[1])} is not a heading, so its quotes are shown with {quoted(thing.title)}."
                yield Problem(line.number, f"{message} Begin it with # marks and a space.", Fault.SPOILER)
        is_late = any(not line.quoted and line.number < check for line in later)
        if is_late and (thing.kind not in CLUES or later[-1].number > check):
            message = f"This Check belongs to {quoted(thing.title)}. Move it up, or put its clue's heading above it."
            yield Problem(check, message, Fault.HEADING)


def skipped_levels(files: Files) -> Iterator[Problem]:
    """Finds a heading that skips a level which the case uses elsewhere."""
    levels = [(at, len(marks[1])) for at, line in enumerate(files.lines, 1) if (marks := re.match(r"(#++) ", line))]
    used = {level for _, level in levels}
    for (line_above, above), (line, level) in pairwise(levels):
        if level > above + 1 and above + 1 in used and files.locate(line)[0] == files.locate(line_above)[0]:
            message = f"This heading has {level} # marks, and the one above it has {above}. Make them differ by one."
            yield Problem(line, message, Fault.HEADING, is_about_place=True)


def unlike_their_kind(things: Sequence[Written]) -> Iterator[Problem]:
    """Finds the one thing of its kind that lacks what all the others have: a link, a quote, Ranks, or a good die."""
    shown = [each for each in things[1:] if each.has_quote and each.kind in (*_ARE_LED_TO, ThingKind.NOTE)]
    for kind in _ARE_LED_TO:
        alike = [thing for thing in things if thing.kind is kind]
        # One ending is enough to compare with. If there are few of a kind, they are compared with all that is shown.
        peers = alike if len(alike) > (1 if kind is ThingKind.ENDING else 3) else shown * (len(shown) > 4)
        match [each for each in peers if not (each.linked_from or each.parent or each in shown[:1])]:
            case [lost] if lost.kind is kind and not _SAYS_WHEN.match(lost.section.secret):
                message = f"Nothing leads to {quoted(lost.title)}. Write [[{lost.title}]] where players come to it."
                yield Problem(lost.line, message, Fault.UNREACHED)
    sheets = [thing for thing in things if thing.kind is ThingKind.INVESTIGATOR]
    only_one = len(sheets) > 1 and sum(not each.has_quote for each in sheets) == 1
    described = (each for each in things if each.kind is ThingKind.ENTITY or (only_one and each in sheets))
    yield from (nothing_to_show(each) for each in described if each.lines and not each.has_quote)
    match [each for each in sheets if not each.has(Key.RANKS)]:
        case [bare] if len(sheets) > 2:
            message = f"{quoted(bare.title)} alone has no Ranks. Add a line such as Ranks: Vision 3."
            yield Problem(bare.line, message, Fault.SETTING)
    beings = {each: being for each in sheets if isinstance(being := each.item.thing, Investigator)}
    match [(each, it) for each, it in beings.items() if it.dice[it.favoured] < max(it.dice.values())]:
        case [(odd, it)] if twins := [each for each in beings if each is not odd and beings[each].dice == it.dice]:
            message = f"{quoted(odd.title)} has the same Dice as {quoted(twins[0].title)}. Change them if copied."
            yield Problem(odd.line_of(Key.DICE), message, Fault.SETTING)
        case [(odd, it)] if len(beings) > 1 and (die := it.dice[it.favoured]) < median(it.dice.values()):
            message = f"{quoted(odd.title)} favours {it.favoured}, which is only a d{die}. The others favour their best"
            advice = f"die. Did you mean {max(it.dice, key=it.dice.__getitem__)}?"
            yield Problem(odd.line_of(Key.FAVOURED), f"{message} {advice}", Fault.SETTING)
