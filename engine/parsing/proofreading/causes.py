"""Finds the problems that only follow from another, so that one mistake gives one finding."""

import re
from collections.abc import Iterator, Sequence

from engine.model.notes import Note
from engine.names import fold
from engine.parsing.cases.outline import Fault, Key, Problem
from engine.parsing.cases.vocabulary import KEYS_OF
from engine.parsing.proofreading.settings import intended_key
from engine.parsing.proofreading.things import Written

_LIKE_A_HEADING = re.compile(r"[> ]*+#.*|[^>.]{1,60}")
# A thing that lacks one of these is also reported on its heading's line.
_NEEDED = (Key.DICE, Key.FAVOURED, Key.BELIEF, Key.SIZE, Key.EVERY, Key.CHECK)


def hidden_lines(unclosed: set[int], things: Sequence[Written]) -> set[int]:
    """The lines in each comment, box or fence that is never closed. It runs to the end of its thing."""
    starts = ((min(unclosed.intersection(each.span), default=each.span.stop), each.span.stop) for each in things)
    return {line for start, stop in starts for line in range(start, stop)}


def lost_titles(problems: Sequence[Problem], hidden: set[int], typed: Sequence[str]) -> str:
    """The headings that are hidden or have a mistake, folded. A link to one of them is not at fault."""
    lines = {each.line for each in problems if each.line and each.fault in (Fault.HEADING, Fault.SPOILER, Fault.OTHER)}
    lines |= {line for line in hidden if typed[line - 1].startswith("#")}
    return " ".join(fold(typed[line - 1]) for line in lines if _LIKE_A_HEADING.fullmatch(typed[line - 1]))


def explained_problems(
    problems: Sequence[Problem], things: Sequence[Written], typed: Sequence[str]
) -> Iterator[tuple[int, Fault]]:
    """The line and the fault of each problem that another explains."""
    owners = {line: thing for thing in things for line in thing.span}
    bad_links = " ".join(fold(typed[each.line - 1]) for each in problems if each.line and each.fault is Fault.LINK)
    misread: dict[Written, int] = {}  # the first line at which each thing's heading or place is in doubt
    for problem in sorted((each for each in problems if each.line in owners), key=lambda each: each.line):
        line, fault, thing = problem.line, problem.fault, owners[problem.line]
        is_below = misread.get(thing, line) < line or any(misread.get(each) == each.line for each in thing.above())
        if problem.is_about_place or fault is Fault.HEADING:
            misread.setdefault(thing, line)
        if fault is Fault.UNREACHED and (is_below or thing.is_meant_by_a_link or fold(thing.title) in bad_links):
            yield line, fault
        elif problem.is_about_place and is_below:
            yield from ((line, fault), (line, Fault.CUE))
        elif fault is Fault.WITHHELD:
            yield thing.line, Fault.NOTHING_TO_SHOW
        elif fault is Fault.LINK:
            yield line, Fault.NAME
        elif fault is Fault.SETTING:
            key, record = intended_key(typed[line - 1], KEYS_OF[thing.kind]), thing.item.thing
            yield from ((line, Fault.CUE), (line, Fault.OTHER))
            if key in _NEEDED and line != thing.line:
                yield thing.line, fault
            if key is Key.CHECK and isinstance(record, Note) and not record.check and thing.has(Key.STAKES):
                yield thing.line_of(Key.STAKES), fault
