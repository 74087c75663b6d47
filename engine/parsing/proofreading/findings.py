"""All that an author should know about a case before it is played."""

from collections.abc import Iterable

from engine.model.cases import Case
from engine.parsing.cases.outline import Fault, Kind, Outline, Problem
from engine.parsing.proofreading.headings import heading_slips, like_titles
from engine.parsing.proofreading.links import link_slips, misspelt_names
from engine.parsing.proofreading.settings import beat_slips, odd_values, unread_settings
from engine.parsing.proofreading.things import written_things
from engine.parsing.proofreading.wording import spoilers, wording_slips


def worst_first(problems: Iterable[Problem]) -> list[Problem]:
    return sorted(set(problems), key=lambda problem: (problem.fault, problem.line, problem.message))


def proofread(outline: Outline, case: Case, problems: Iterable[Problem]) -> list[Problem]:
    """`problems` are those from reading it. A line that has one is not listed again for the same kind of fault."""
    things, problems = written_things(outline, case), list(problems)
    ready_mades = [thing.item.title for thing in things if thing.section.kind is Kind.INVESTIGATOR]
    found = [*spoilers(things), *heading_slips(things), *like_titles(things), *link_slips(things)]
    found += misspelt_names(things)
    for thing in things:
        found += [*unread_settings(thing), *odd_values(thing, ready_mades), *beat_slips(thing), *wording_slips(thing)]
    listed = {(problem.line, problem.fault) for problem in problems}
    # A misspelt link is not also a misspelt name.
    listed |= {(problem.line, Fault.NAME) for problem in found if problem.fault is Fault.LINK}
    return worst_first([*problems, *(problem for problem in found if (problem.line, problem.fault) not in listed)])
