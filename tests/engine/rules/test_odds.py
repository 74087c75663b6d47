from fractions import Fraction
from itertools import product

import pytest
from icepool import Die, d

from engine.constants import LADDER
from engine.model.house_rules import HouseRules
from engine.rules.fortune import at_least

MOST = 45


def second_opinion(die, bonus_die, misfortune):
    """Fortune and Misfortune in icepool's terms. Cutting a chain off above MOST leaves the lower chances exact."""

    def fortune(sides, first, added):
        if sides == 20:
            return first.map({20: 20 + added})
        higher = LADDER[LADDER.index(sides) + 1]
        return first.map({sides: fortune(higher, d(higher), added).clip(sides, None)})

    added = d(4).explode(depth=MOST // 4) if bonus_die == "repeat" else Die([0])
    for _ in range(MOST // 20 + 1 if bonus_die == "climb" else 0):
        added = fortune(4, d(4), added)
    return fortune(die, d(die).reroll([1], depth=1) if misfortune == "replace" else d(die), added)


@pytest.mark.parametrize(
    "die, bonus_die, misfortune", list(product(LADDER, ["climb", "repeat"], ["replace", "confirm"]))
)
def test_the_odds_agree_with_icepool(die, bonus_die, misfortune):
    rules, expected = HouseRules(bonus_die=bonus_die, misfortune=misfortune), second_opinion(die, bonus_die, misfortune)
    for need in range(1, MOST + 1):
        assert at_least(die, need, rules) == expected.probability(">=", need)


@pytest.mark.parametrize("need, chance", [(-3, 1), (1, 1), (6, Fraction(3, 8)), (8, Fraction(1, 8)), (9, 0)])
def test_a_flat_d8(need, chance):
    assert at_least(8, need, HouseRules(), flat=True) == chance
