"""Runs every proofreading check on a case."""

import re
from collections.abc import Iterable
from itertools import chain

from engine.model.cases import Case
from engine.model.notes import Note
from engine.parsing.cases.outline import Fault, Key, Outline, Problem
from engine.parsing.proofreading import headings, leftovers, links, near_cues, settings, spoilers, structure, values
from engine.parsing.proofreading.things import Written, unless_a_habit, written_things


def worst_first(problems: Iterable[Problem]) -> list[Problem]:
    return sorted(set(problems), key=lambda problem: (problem.fault, problem.line, problem.message))


def _is_for_this_game(things: list[Written]) -> bool:
    """Whether a case uses our keys or our Threat. A file for another game has other customs, so it gets no guesses."""
    for thing in things:
        record = thing.item.thing
        has_keys = record.check if isinstance(record, Note) else thing.has(Key.DICE) or thing.has(Key.SIZE)
        if has_keys or re.search(r"\bThreat \d", record.secret):
            return True
    return False


def proofread(outline: Outline, case: Case, problems: Iterable[Problem]) -> list[Problem]:
    """All the problems in a case, worst first, including the `problems` found while parsing it.

    A line that already has a parsing problem is not listed again for the same kind of fault, and a line that has any
    problem gets no guess.
    """
    things, problems, typed = written_things(outline, case), list(problems), outline.files.lines
    found = [
        *spoilers.spoilers(things),
        *headings.misread_headings(things, typed),
        *structure.misplaced(things),
        *headings.similar_titles(things),
        *links.link_problems(things, typed),
        *links.misspelt_names(things),
        *(problem for thing in things for problem in settings.unread_lines(thing)),
        *values.odd_values(things),
        *leftovers.unfinished(typed),
    ]
    listed = {(problem.line, problem.fault) for problem in problems}
    # A misspelt link is not also a misspelt name.
    listed |= {(problem.line, Fault.NAME) for problem in found if problem.fault is Fault.LINK}
    problems += [problem for problem in found if (problem.line, problem.fault) not in listed]
    if _is_for_this_game(things):
        guesses = [
            structure.lost_headings(things),
            spoilers.secrets_in_quotes(things),
            spoilers.quotes_apart(things, typed),
            spoilers.lost_quote_marks(things),
            structure.lost_groups(things),
            structure.skipped_levels(outline.files),
            structure.unlike_their_kind(things),
            links.missing_links(things),
            leftovers.copies(things),
        ]
        taken = {problem.line: problem.fault for problem in problems}
        problems += near_cues.near_cues(things)
        for guess in chain(
            structure.lost_kinds(things),
            leftovers.stray_marks(things, outline.files),
            *(unless_a_habit(each, things) for each in guesses),
        ):
            if guess.line not in taken and guess.fault not in (taken.get(guess.line - 1), taken.get(guess.line - 2)):
                taken[guess.line] = guess.fault
                problems.append(guess)
    return worst_first(problems)
