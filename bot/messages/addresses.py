"""What a button, a menu or a form leads to, and how that is written in its `custom_id`."""

import random
from enum import IntEnum, auto
from typing import NamedTuple

from engine.errors import Refusal


def _as_id(text: str) -> int | None:
    return int(text) if text.isascii() and text.isdigit() and len(text) < 20 and int(text) < 2**63 else None


def picked_id(text: str) -> int | None:
    """The id in a suggestion's value, such as #123. None if the user typed something else."""
    return _as_id(text[1:]) if text.startswith("#") else None


class Valid(IntEnum):
    """How long a control that changes the game can be used. `bot.live.moments` checks it."""

    THIS_GO = auto()  # until play moves on: to another go, Turn, Round or Phase
    THIS_ROUND = auto()  # until the Turn, Round or Phase ends
    THIS_INVESTIGATION = auto()
    ALWAYS = auto()


class Address(NamedTuple):
    """A control's name, and the values for its handler. `moment` is added as the message is sent."""

    name: str
    values: tuple[int, ...] = ()
    valid: Valid | None = None
    moment: int | None = None

    def custom_id(self, campaign: int) -> str:
        """The `custom_id`. For a control that changes the game, it is new at each drawing and works only once."""
        path = self._path(campaign)
        return f"{path}~~{random.getrandbits(24):06x}" if self.valid else path

    def form_id(self, campaign: int, original: int) -> str:
        """A new `custom_id` at each opening, because phones show what a form held when they first saw its id."""
        return f"{self._path(campaign)}~{original or ''}~{random.getrandbits(24):06x}"

    @property
    def as_value(self) -> str:
        """The address as a menu choice's value. It leaves out the campaign, which is in the menu's own id."""
        return self._path(0)

    def _path(self, campaign: int) -> str:
        moment = () if self.moment is None else (self.moment,)
        return ":".join(map(str, (self.name, campaign, *self.values, *moment)))


class CustomId(NamedTuple):
    """A parsed `custom_id`. `numbers` are the address's values, then its moment if it has one."""

    name: str
    campaign: int
    numbers: tuple[int, ...]
    original: int = 0  # for a form, the id of the draft with the values that it opened with


def parse_custom_id(custom_id: str) -> CustomId:
    path, _, rest = custom_id.partition("~")
    name, *parts = path.split(":")
    numbers = [number for part in parts if (number := _as_id(part)) is not None]
    if not parts or len(numbers) < len(parts):
        raise Refusal("That button is not one that I know. Run the command again.")
    return CustomId(name, numbers[0], tuple(numbers[1:]), _as_id(rest.partition("~")[0]) or 0)
