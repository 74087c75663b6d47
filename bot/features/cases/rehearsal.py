"""A case's rehearsal as lines of plain text, for the preview and for `veil proof`."""

import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.sample import loader as sample_case
from bot.wording.text import counted, percent
from engine.errors import listed
from engine.model.beings import Sheet
from engine.model.cases import Case
from engine.model.house_rules import DEFAULT_RULES, HouseRules
from engine.parsing.challenges import check_text
from engine.rehearsal.fights import MAX_ROUNDS, TACTICS, Fights
from engine.rehearsal.whole_case import MAX_EFFECTS, MAX_ENTITIES, Rehearsal, ready_mades, rehearse


class ReportLine(NamedTuple):
    """One line of the report.

    `line` is its thing's line in the file, or 0 for the whole case. `text` is not escaped.
    """

    line: int
    text: str
    warning: bool = False


class _RepeatableDice:
    """Dice with a fixed seed, so that the same case always gets the same numbers."""

    def __init__(self) -> None:
        self._random = random.Random(0)

    def roll(self, sides: int) -> int:
        return self._random.randint(1, sides)


def rehearsal_topics(case: Case, party: Sequence[Sheet], rules: HouseRules) -> dict[str, list[ReportLine]]:
    """Rehearses a case with this party, or else its ready-mades, or else the sample's. Slow, so run it in a thread."""
    rehearsal = rehearse(case, party or ready_mades(case) or sample_case.sheets(), rules, _RepeatableDice())
    names = listed([sheet.name for sheet in rehearsal.party])
    topics = {
        "Party": [ReportLine(0, f"Rehearsed with {names}.")],
        "Checks": list(_checks(rehearsal)),
        "Fights": list(_fights(rehearsal)),
        "Fear": list(_fear(rehearsal, rules)),
    }
    return {name: lines for name, lines in topics.items() if lines}


def rehearsal_lines(case: Case, party: Sequence[Sheet] = (), rules: HouseRules = DEFAULT_RULES) -> list[ReportLine]:
    return [line for lines in rehearsal_topics(case, party, rules).values() for line in lines]


def _checks(rehearsal: Rehearsal) -> Iterator[ReportLine]:
    """A line for each Check, the least likely first."""
    if rehearsal.checks:
        yield ReportLine(0, "The chance that someone passes, if all try:")
    for item, challenge, chance in sorted(rehearsal.checks, key=lambda check: check.chance):
        mark = ", under a half" if chance < 0.5 else ""
        yield ReportLine(item.line, f"{item.title}, {check_text(challenge)}: {percent(chance)}{mark}", bool(mark))


def _fights(rehearsal: Rehearsal) -> Iterator[ReportLine]:
    if rehearsal.fights:
        yield ReportLine(0, f"Fights, with each Entity alone. {TACTICS}")
    for item, fights in rehearsal.fights:
        yield ReportLine(item.line, f"{item.title}: {_outcome(fights)}", fights.party_loses + fights.unfinished > 0.5)
    if rehearsal.entities_left_out:
        yield ReportLine(
            0, f"Only the first {MAX_ENTITIES} Entities were fought, and not {rehearsal.entities_left_out} more."
        )


def _outcome(fights: Fights) -> str:
    spread = f" (mostly {fights.shortest} to {fights.longest})" if fights.shortest < fights.longest else ""
    unfinished = f" {percent(fights.unfinished)} were stopped after {MAX_ROUNDS} Rounds." if fights.unfinished else ""
    return (
        f"usually {counted(fights.rounds, 'Round')}{spread}. In {counted(fights.count, 'fight')}, someone fell in "
        f"{percent(fights.someone_falls)} and the party lost {percent(fights.party_loses)}. "
        f"Each gained about {fights.fear:.0f} Fear.{unfinished}"
    )


def _fear(rehearsal: Rehearsal, rules: HouseRules) -> Iterator[ReportLine]:
    cues, stakes, hours = map(round, rehearsal.fear)
    total, threshold = cues + stakes + hours, min(sheet.threshold(rules) for sheet in rehearsal.party)
    yield ReportLine(
        0,
        f"Fear for one who meets everything once: about {total:,}. That is {cues:,} from cues, {stakes:,} from failed "
        f"Checks and {hours:,} from {counted(rehearsal.hours, 'hour')}, and none from fights or Fear Checks. "
        f"The party's lowest Threshold is {threshold}.",
    )
    if rehearsal.cues_left_out:
        yield ReportLine(0, f"Only the first {MAX_EFFECTS:,} Checks and cues were counted.")
