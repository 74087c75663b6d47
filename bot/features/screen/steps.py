"""What a tap or a pick on the screen asks for, and how that is written into a button or a menu."""

import zlib
from collections.abc import Hashable, Iterable, Sequence
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple, TypeVar

from bot.messages.addresses import Address, Valid
from bot.messages.replies import MAX_CHOICES, Button, Choice, Control, Menu, Reply, Style
from engine.errors import Refusal

T = TypeVar("T")

TAP = Control("screen-tap", Valid.THIS_INVESTIGATION)
PICK = Control("screen-pick", Valid.THIS_INVESTIGATION)
PARTY = 0  # in place of a being's id

OUTDATED = "That is no longer as the screen showed it, so nothing was done."


class Verb(IntEnum):
    """A page to turn to, or a deed to do. Posted screens hold the numbers."""

    HOME = 0
    BEINGS = 1
    BEING = 2
    DURATION = 3
    AIM = 4
    COUNTERS = 5
    COUNTER = 6
    TABLES = 7
    TIME = 8

    NEXT = 20
    SKIP = 21
    PHASE = 22
    THREAT = 23
    FEAR = 24
    EASE = 25
    DAMAGE = 26
    HEAL = 27
    AFFLICT = 28
    RELIEVE = 29
    UPGRADE = 30
    DOWNGRADE = 31
    SPOTLIGHT = 32
    REVEAL = 33
    HIDE = 34
    INITIATIVE = 35
    ATTACK = 36
    POWER = 37
    ROLL_REST = 38
    UNDO = 39
    COUNT_UP = 40
    COUNT_DOWN = 41
    REVEAL_COUNTER = 42
    HIDE_COUNTER = 43
    ROLL_TABLE = 44
    BOARD = 45
    RECAP = 46

    @property
    def is_page(self) -> bool:
        return self < Verb.NEXT


class Step(NamedTuple):
    """A verb, the id of its `subject`, and up to two numbers whose sense is the verb's.

    Each says all that it does, so that it means the same on a screen that has fallen behind.
    """

    verb: Verb
    subject: int = 0
    detail: int = 0
    extra: int = 0

    @staticmethod
    def of(verb: int, *numbers: int) -> "Step":
        try:
            return Step(Verb(verb), *numbers)
        except ValueError:
            raise Refusal("That is from another version of Veil. Open /screen again.") from None

    @staticmethod
    def read(value: str) -> "Step":
        return Step.of(*map(int, value.split(":")))

    def button(self, label: str, style: Style = Style.QUIET) -> Button:
        return TAP.button(label, *map(int, self), style=style)

    def choice(self, label: str, description: str = "") -> Choice:
        return Choice(label, f"{self.verb:d}:{self.subject:d}:{self.detail:d}:{self.extra:d}", description)


HOME = Step(Verb.HOME)
BACK = HOME.button("Back")


@lru_cache(maxsize=1024)
def key(thing: Hashable) -> int:
    """Stands for something that has no id, such as a weapon. If that is changed, the key no longer finds it."""
    return zlib.crc32(repr(thing).encode())


def keyed(things: Iterable[T], wanted: int) -> T:
    for thing in things:
        if key(thing) == wanted:
            return thing
    raise Refusal(OUTDATED)


def menu(prompt: str, choices: Sequence[Choice], most: int = 1) -> list[Menu]:
    """None where there is nothing to choose."""
    return [Menu(PICK.at(), prompt, choices, most=most)] if choices else []


def one_page(things: Sequence[T], page: Step) -> tuple[Sequence[T], list[Button]]:
    """As many as a menu holds, and the buttons to the rest. The page's number is its `extra`."""
    last = max(len(things) - 1, 0) // MAX_CHOICES
    number = min(page.extra, last)
    turns = [("Previous", number - 1), ("More", number + 1)]
    buttons = [page._replace(extra=to).button(label) for label, to in turns if 0 <= to <= last]
    return things[number * MAX_CHOICES : (number + 1) * MAX_CHOICES], buttons


def stamped(page: Reply, stamp: int) -> Reply:
    """Each drawing's controls have ids of their own, by which a double tap is told from a second deed."""

    def address(button: Button) -> Address:
        return TAP.at(*button.address.values, 0) if button.address.name == TAP.name else button.address

    return page.replace(
        buttons=[button._replace(address=address(button)) for button in page.buttons],
        menus=[
            each._replace(address=each.address._replace(values=(*each.address.values, row, 0)))
            for row, each in enumerate(page.menus)
        ],
    )
