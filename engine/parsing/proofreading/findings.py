"""Runs every proofreading check on a case."""

import re
from collections.abc import Iterable
from itertools import chain

from engine.model.cases import Case
from engine.model.notes import Note
from engine.parsing.cases.outline import Fault, Key, Outline, Problem
from engine.parsing.proofreading import headings, leftovers, links, near_cues, settings, spoilers, structure, values
from engine.parsing.proofreading.causes import explained_problems, hidden_lines, lost_titles
from engine.parsing.proofreading.things import Written, unless_frequent, written_things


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


def proofread(outline: Outline, case: Case, parsing: Iterable[Problem]) -> list[Problem]:
    """All the problems in a case, worst first, including those found while `parsing` it.

    A line is listed once for each kind of fault, and a line that has any problem gets no guess.
    """
    things, problems, typed = written_things(outline, case), list(parsing), outline.files.lines
    hidden = hidden_lines({each.line for each in problems if each.fault is Fault.UNCLOSED}, things)

    def add(*found: Problem) -> None:
        listed = {(each.line, each.fault) for each in problems}
        problems.extend(each for each in found if (each.line, each.fault) not in listed and each.line not in hidden)

    add(*spoilers.spoilers(things), *headings.misread_headings(things, typed), *structure.misplaced(things))
    add(*headings.similar_titles(things), *values.odd_values(things), *leftovers.unfinished(typed))
    add(*(problem for thing in things for problem in settings.unread_lines(thing)))
    # The settings of two things that were read as one are not worth listing.
    missing = dict(structure.missing_headings(things))
    merged = {line for thing in missing for line in thing.span}
    problems[:] = [each for each in problems if each.fault is not Fault.SETTING or each.line not in merged]
    add(*missing.values())
    taken, guesses = {problem.line: problem.fault for problem in problems}, list[Problem]()
    if _is_for_this_game(things):
        sorts = [
            structure.lost_headings(things),
            spoilers.secrets_in_quotes(things),
            spoilers.quotes_apart(things, typed),
            spoilers.lost_quote_marks(things),
            structure.lost_groups(things),
            structure.skipped_levels(outline.files),
            structure.unlike_their_kind(things),
            links.missing_links(things),
            links.repeated_endings(things),
            leftovers.copies(things),
        ]
        add(*near_cues.near_cues(things))
        rare = (unless_frequent(each, things) for each in sorts)
        for guess in chain(structure.lost_kinds(things), leftovers.stray_marks(things, outline.files), *rare):
            if guess.line not in taken and guess.fault not in (taken.get(guess.line - 1), taken.get(guess.line - 2)):
                taken[guess.line] = guess.fault
                guesses.append(guess)
    add(*links.link_problems(things, typed, lost_titles([*problems, *guesses], hidden, typed)))
    add(*guesses, *links.misspelt_names(things))
    explained = set(explained_problems(problems, things, typed))
    return worst_first(each for each in problems if (each.line, each.fault) not in explained)
