"""Rolls one die of a check, with Fortune and Misfortune. Real rolls and the odds both use this code."""

from engine.constants import LADDER, shifted
from engine.dice import Dice
from engine.model.house_rules import BonusDie, Misfortune
from engine.model.results import Roll, Why


def roll_flat(dice: Dice, die: int) -> Roll:
    face = dice.roll(die)
    return Roll(((die, face, "first"),), face)


def roll_with_fortune(dice: Dice, die: int, bonus_die: BonusDie, misfortune: Misfortune) -> Roll:
    faces: list[tuple[int, int, Why]] = []

    def roll(sides: int, why: Why) -> int:
        faces.append((sides, dice.roll(sides), why))
        return faces[-1][1]

    def climb(sides: int, face: int) -> int:
        if face < sides:
            return face
        if sides == LADDER[-1]:
            return face + added()
        higher = shifted(sides, 1)
        return max(face, climb(higher, roll(higher, "fortune")))

    def added() -> int:
        face = roll(LADDER[0], "added")
        if bonus_die == "climb":
            return climb(LADDER[0], face)
        return face + added() if face == LADDER[0] else face

    face, unlucky = roll(die, "first"), False
    if face == 1:
        again = roll(die, "again")
        face, unlucky = again if misfortune == "replace" else face, again == 1
    result = climb(die, face)
    return Roll(tuple(faces), result, unlucky)
