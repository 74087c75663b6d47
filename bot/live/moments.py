"""Expires controls. Each carries the moment of play that it was drawn for, and is refused once that has passed."""

import zlib
from typing import NamedTuple, TypeVar

from bot.messages.addresses import Address, Valid
from bot.messages.replies import Button, Choice, Form, Menu, Reply
from engine.errors import Refusal
from engine.model.game import Game
from engine.rules.initiative import require_open

Part = TypeVar("Part", Button, Choice, Menu, Form)

# Only an id's last digits are used, because a `custom_id` has little room.
_DIGITS = 10**9
_MOVED_ON = "Play has moved on since that was posted, so nothing was done. Use the latest message."


class Deadline(NamedTuple):
    """The moment of play that a tapped control is valid for."""

    valid: Valid
    moment: int | None
    message: int

    def require(self, game: Game) -> None:
        if self.valid is Valid.ALWAYS:
            return
        if self.moment is None:
            # A control from before format 3 has no moment, so the age of its message decides.
            passed = (game.scene.moment if self.valid is Valid.THIS_GO else game.scene.investigation) > self.message
        else:
            passed = self.moment % _DIGITS != moment_of(game, self.valid)
        if passed:
            if self.valid is Valid.THIS_GO:
                require_open(game)
            raise Refusal(_MOVED_ON)


def moment_of(game: Game, valid: Valid) -> int:
    """A number that changes when a control with this validity expires."""
    scene = game.scene
    if valid is Valid.THIS_ROUND:
        return zlib.crc32(f"{scene.investigation} {scene.in_rounds} {scene.clock}".encode()) % _DIGITS
    return (scene.moment if valid is Valid.THIS_GO else scene.investigation) % _DIGITS


def with_moment(part: Part, game: Game) -> Part:
    """The button, choice, menu or form with the game's current moment in its address."""
    address = part.address
    if address is None or address.valid is None or address.valid is Valid.ALWAYS:
        return part
    return part._replace(address=Address(address.name, address.values, address.valid, moment_of(game, address.valid)))


def _menu_with_moments(menu: Menu, game: Game) -> Menu:
    return with_moment(menu, game)._replace(choices=[with_moment(choice, game) for choice in menu.choices])


def with_moments(reply: Reply, game: Game) -> Reply:
    """The reply with the moment added to all its controls. `game` is the one that the reply was drawn from."""
    if not (reply.buttons or reply.menus or reply.also or reply.otherwise):
        return reply
    return reply.replace(
        buttons=[with_moment(button, game) for button in reply.buttons],
        menus=[_menu_with_moments(menu, game) for menu in reply.menus],
        also=[with_moments(each, game) for each in reply.also],
        otherwise=reply.otherwise and with_moments(reply.otherwise, game),
    )
