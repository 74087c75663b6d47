"""Dice for tests: the faces that an example calls for, or a repeatable stream."""

import random


class SeededDice:
    def __init__(self, seed: int = 0) -> None:
        self._random = random.Random(seed)

    def roll(self, sides: int) -> int:
        return self._random.randint(1, sides)


class ScriptedDice:
    """Shows the given faces in order. After them it rolls seeded dice or, if `strict`, fails the test."""

    def __init__(self, *faces: int, strict: bool = False) -> None:
        self.left = list(faces)
        self.strict = strict
        self._fallback = SeededDice()

    def push(self, *faces: int) -> None:
        self.left.extend(faces)

    def roll(self, sides: int) -> int:
        if not self.left:
            assert not self.strict, f"A d{sides} was rolled after the script ran out."
            return self._fallback.roll(sides)
        face = self.left.pop(0)
        assert 1 <= face <= sides, f"The script has {face} next, which a d{sides} can't show."
        return face
