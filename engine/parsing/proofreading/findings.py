"""Runs every proofreading check on a case."""

from collections.abc import Iterable

from engine.model.cases import Case
from engine.parsing.cases.outline import Fault, Outline, Problem, ThingKind
from engine.parsing.proofreading.headings import heading_problems, similar_titles
from engine.parsing.proofreading.links import link_problems, misspelt_names
from engine.parsing.proofreading.settings import beat_problems, odd_values, unread_settings
from engine.parsing.proofreading.things import written_things
from engine.parsing.proofreading.wording import spoilers, wording_problems


def worst_first(problems: Iterable[Problem]) -> list[Problem]:
    return sorted(set(problems), key=lambda problem: (problem.fault, problem.line, problem.message))


def proofread(outline: Outline, case: Case, problems: Iterable[Problem]) -> list[Problem]:
    """All the problems in a case, worst first, including the `problems` found while parsing it.

    A line that already has a parsing problem is not listed again for the same kind of fault.
    """
    things, problems = written_things(outline, case), list(problems)
    ready_mades = [thing.item.title for thing in things if thing.section.kind is ThingKind.INVESTIGATOR]
    found = [*spoilers(things), *heading_problems(things), *similar_titles(things), *link_problems(things)]
    found += misspelt_names(things)
    for thing in things:
        found += [
            *unread_settings(thing),
            *odd_values(thing, ready_mades),
            *beat_problems(thing),
            *wording_problems(thing),
        ]
    listed = {(problem.line, problem.fault) for problem in problems}
    # A misspelt link is not also a misspelt name.
    listed |= {(problem.line, Fault.NAME) for problem in found if problem.fault is Fault.LINK}
    return worst_first([*problems, *(problem for problem in found if (problem.line, problem.fault) not in listed)])
