"""One die of a check, with Fortune and Misfortune: rolling it, and its exact chances, which come from the same code."""

from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from itertools import accumulate
from math import prod

from engine.constants import LADDER, shifted
from engine.dice import Dice
from engine.model.house_rules import BonusDie, HouseRules, Misfortune
from engine.model.results import Roll, Why

# Fortune has no upper limit, so results are followed only up to the next multiple of this.
_HORIZON = 50


def roll_flat(dice: Dice, die: int) -> Roll:
    face = dice.roll(die)
    return Roll(((die, face, "first"),), face)


def _climb(roll: Callable[[int, Why], int], sides: int, face: int, bonus_die: BonusDie) -> int:
    """Fortune: a die's highest face earns a roll of the next die up or, on the highest die, an added d4."""
    if face < sides:
        return face
    if sides == LADDER[-1]:
        return face + _added(roll, bonus_die)
    higher = shifted(sides, 1)
    return max(face, _climb(roll, higher, roll(higher, "fortune"), bonus_die))


def _added(roll: Callable[[int, Why], int], bonus_die: BonusDie) -> int:
    face = roll(LADDER[0], "added")
    if bonus_die == "climb":
        return _climb(roll, LADDER[0], face, bonus_die)
    return face + _added(roll, bonus_die) if face == LADDER[0] else face


def roll_with_fortune(dice: Dice, die: int, bonus_die: BonusDie, misfortune: Misfortune) -> Roll:
    faces: list[tuple[int, int, Why]] = []

    def roll(sides: int, why: Why) -> int:
        faces.append((sides, dice.roll(sides), why))
        return faces[-1][1]

    face, unlucky = roll(die, "first"), False
    if face == 1:
        again = roll(die, "again")
        face, unlucky = again if misfortune == "replace" else face, again == 1
    result = _climb(roll, die, face, bonus_die)
    return Roll(tuple(faces), result, unlucky)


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
