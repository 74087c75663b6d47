"""What a check was made with, and how it fell."""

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
    """One die of a check. `faces` holds each die as it fell: its sides, its number and why it was rolled."""

    faces: tuple[tuple[int, int, Why], ...]
    result: int
    misfortune: bool = False


@stored
class Hand:
    """One roller's part in a check. `die` is after any shift, and is 0 where it is a secret."""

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
    """The hand whose Rank counts, where two Lend a Hand."""
    return max(hands, key=lambda hand: hand.skill_bonus)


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
    """What an attack is aimed with and at: a being, or with no sheet the defender's die."""

    weapon: Weapon
    target: BeingId | None
    target_die: int | None = None
    reminders: tuple[Keyword, ...] = ()
    target_armour: int = 0  # with `target_die`


@stored
class Aid:
    """Whom First Aid is for."""

    patient: BeingId
    stabilising: bool


@stored
class FearCheck:
    """A d100 against Fear. It has `no_belief` if there was neither a sheet nor a modifier."""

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
