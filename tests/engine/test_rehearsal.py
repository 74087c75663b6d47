from itertools import combinations

import pytest

from bot.features.cases.rehearsal import rehearsal_lines
from bot.sample import loader
from engine.model.cases import Case
from engine.model.house_rules import DEFAULT_RULES, HouseRules
from engine.parsing.cases.meaning import read_case
from engine.parsing.cases.reading import read_outline
from engine.rehearsal import whole_case
from engine.rehearsal.whole_case import rehearse
from tests.dice import SeededDice
from tests.engine.table import SHEETS

PARTY = list(SHEETS.values())
CASE = """# Salt
Threat 3.
## Clue: Boots
Check: Parkour 11
Stakes: 10 Fear
> Wet.

Then 2d10 Fear, and Languages 30.
## Counter: Tide
Size: 3
Every: hour
"""


def case(text):
    return read_case(read_outline(text, "salt"), {})[0]


def test_checks_under_a_half_are_marked_and_come_first():
    lines = [line for line in rehearsal_lines(case(CASE), PARTY) if line.text.startswith("Boots")]
    assert [(line.line, line.warning, "under a half" in line.text) for line in lines] == [
        (3, True, True),
        (3, False, False),
    ]


def test_fear_adds_up_by_the_house_rules():
    rules = HouseRules(fear_per_threat="d4", hourly_threat="rising")
    rehearsal = rehearse(case(CASE), PARTY[1:], rules, SeededDice())
    to_fail = 1 - rehearsal.checks[0].chance
    assert rehearsal.fear == pytest.approx((3 * 2.5 + 11, 10 * to_fail, (1 + 2 + 3) * 2.5))


def test_a_fight_that_nobody_can_win_is_stopped_and_marked():
    wall = "# Salt\n## Entity: Wall\nDice: d4\nArmour: 99\nWeapons: Dust: high melee"
    [line] = [line for line in rehearsal_lines(case(wall), PARTY[:1]) if line.text.startswith("Wall")]
    assert line.warning and "100% were stopped after 20 Rounds" in line.text


def test_the_work_is_bounded_and_says_what_it_left_out(monkeypatch):
    monkeypatch.setattr(whole_case, "_WORK", 24)
    text = "# Salt\n" + "".join(f"## Entity: Rat {n}\n{'Threat 1. ' * 200}\n" for n in range(14))
    rehearsal = rehearse(case(text), PARTY * 20, DEFAULT_RULES, SeededDice())
    assert (len(rehearsal.party), [fights.count for _, fights in rehearsal.fights]) == (8, [1] * 12)
    assert (rehearsal.entities_left_out, rehearsal.cues_left_out, rehearsal.fear.cues) == (2, True, 1_500)


@pytest.mark.parametrize("party", [range(4), *combinations(range(4), 3)], ids=str)
def test_the_samples_fight_is_short_and_dangerous_for_three_or_four(party, monkeypatch):
    monkeypatch.setattr(whole_case, "_FIGHTS", 60)
    sample = loader.opened().case
    monsters = Case(sample.opening, tuple(item for item in sample.items if item.noun == "Entity"))
    [(_, fights)] = rehearse(monsters, [loader.sheets()[at] for at in party], DEFAULT_RULES, SeededDice()).fights
    assert 3 <= fights.rounds <= 5 and fights.someone_falls > 0.05 and fights.party_loses < 0.4
