"""The inputs and results of checks."""

from collections.abc import Sequence
from typing import Literal

from engine.constants import MAX_FEAR
from engine.model.beings import Weapon
from engine.model.fields import Keyword
from engine.model.ids import BeingId
from engine.model.kinds import stored
from engine.model.scene import Period

Why = Literal["first", "again", "fortune", "added"]


@stored
class Roll:
    """One die of a check, with any extra rolls. `faces` has the sides, number and reason of each die rolled."""

    faces: tuple[tuple[int, int, Why], ...]
    result: int
    misfortune: bool = False


@stored
class Hand:
    """One roller's part in a check. `die` includes any shift, and is 0 if secret."""

    being: BeingId | None
    die: int
    shift: int = 0
    rank: int = 0
    favoured: int = 0
    flat: bool = False
    spent_shift: bool = False
    may_reroll: bool = False
    reminders: tuple[Keyword, ...] = ()
    roll: Roll | None = None

    @property
    def skill_bonus(self) -> int:
        return self.rank + self.favoured


def most_skilled(hands: Sequence[Hand]) -> Hand:
    """The roller whose Rank counts when two Lend a Hand."""
    return hands[0] if len(hands) == 1 else max(hands, key=lambda hand: hand.skill_bonus)


@stored
class Check:
    """A Reality Check. `trait` is empty for a bare die. With no `total`, it was Business as Usual."""

    trait: Keyword
    hands: tuple[Hand, ...]
    bonus: int
    rc: int | None
    total: int | None
    chance: float | None
    rolled_in: Period | None = None  # kept only where a reroll is on offer

    @property
    def succeeded(self) -> bool:
        return self.total is None or (self.rc is not None and self.total >= self.rc)

    @property
    def scraped_by(self) -> bool:
        """Whether the total exactly equals the RC."""
        return self.total is not None and self.total == self.rc

    @property
    def misfortune(self) -> bool:
        return any(hand.roll and hand.roll.misfortune for hand in self.hands)

    @property
    def best_die(self) -> int:
        return max(hand.roll.result for hand in self.hands if hand.roll)

    @property
    def rollers(self) -> tuple[int, ...]:
        return tuple([hand.being for hand in self.hands if hand.being is not None])

    @property
    def rerollers(self) -> list[int]:
        return [hand.being for hand in self.hands if hand.may_reroll and hand.roll and hand.being is not None]


@stored
class Attack:
    """An attack's weapon and target. A target with no sheet is given as `target_die`."""

    weapon: Weapon
    target: BeingId | None
    target_die: int | None = None
    reminders: tuple[Keyword, ...] = ()
    target_armour: int = 0  # used only with `target_die`


@stored
class Aid:
    """The patient of a First Aid check."""

    patient: BeingId
    stabilising: bool


@stored
class FearCheck:
    """A d100 against Fear. `no_belief` means that there was neither a sheet nor a modifier."""

    roll: int
    modifier: int
    fear: int
    reminders: tuple[Keyword, ...] = ()
    no_belief: bool = False

    @property
    def total(self) -> int:
        return self.roll + self.modifier

    @property
    def succeeded(self) -> bool:
        return self.total > self.fear

    @property
    def chance(self) -> float:
        return min(max(MAX_FEAR - self.fear + self.modifier, 0), 100) / 100
