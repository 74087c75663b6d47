"""Exact chances, found by running the real roller on every possible sequence of faces."""

from collections import defaultdict
from fractions import Fraction
from functools import cache
from itertools import accumulate
from math import prod

from engine.model.house_rules import BonusDie, HouseRules, Misfortune
from engine.rules.fortune import roll_with_fortune

# Fortune has no upper limit, so results are followed only up to the next multiple of this.
_HORIZON = 50


class _Path:
    """Fake dice that show the given faces and then ones, which gives the lowest result that starts with those faces."""

    def __init__(self, faces: tuple[int, ...]) -> None:
        self.faces, self.asked = iter(faces), list[int]()

    def roll(self, sides: int) -> int:
        self.asked.append(sides)
        return next(self.faces, 1)


@cache
def _at_least(die: int, bonus_die: BonusDie, misfortune: Misfortune, horizon: int) -> list[Fraction]:
    """For each number up to `horizon`, the chance of rolling at least that."""
    exactly: dict[int, Fraction] = defaultdict(Fraction)
    paths: list[tuple[int, ...]] = [()]
    while paths:
        faces = paths.pop()
        path = _Path(faces)
        result = roll_with_fortune(path, die, bonus_die, misfortune).result
        if len(path.asked) == len(faces) or result >= horizon:
            exactly[min(result, horizon)] += Fraction(1, prod(path.asked[: len(faces)]))
        else:
            paths += [(*faces, face) for face in range(1, path.asked[len(faces)] + 1)]
    return list(accumulate(exactly[result] for result in range(horizon, -1, -1)))[::-1]


def at_least(die: int, need: int, rules: HouseRules, *, flat: bool = False) -> Fraction:
    """The chance that the die's result, before Ranks and bonuses, is `need` or more."""
    need = max(need, 1)
    if flat:
        return Fraction(max(die - need + 1, 0), die)
    return _at_least(die, rules.bonus_die, rules.misfortune, -(-need // _HORIZON) * _HORIZON)[need]
