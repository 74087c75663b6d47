"""Additions to a private card outside the screen: who carries the thing, its jots, and its links."""

from bot.features.gifts.views import carrier_lines, take_buttons
from bot.features.jots.views import jot_buttons, jot_lines
from bot.features.notes.naming import kind_of, name_of
from bot.features.passing.views import reply_buttons
from bot.messages.fitting import BODY, fits
from bot.messages.parts import ROW_LENGTH
from bot.messages.replies import Button, Control, Reply, menu_of
from bot.wording.text import paragraphs
from engine.action.visibility import Sight
from engine.model.game import Game
from engine.names import DETAIL
from engine.rules.casebook import CaseThing
from engine.rules.links import linked

OPEN = Control("case-open")

_MAX_BUTTONS = 2 * ROW_LENGTH  # as many as fit a phone


def _in_two_rows(buttons: list[Button]) -> list[Button]:
    """The buttons, with a first row that is too long continued in the second."""
    first = [button for button in buttons if not button.row]
    return buttons if len(first) <= ROW_LENGTH else [button._replace(row=None) for button in buttons]


def with_play(card: Reply, thing: CaseThing, game: Game, sight: Sight) -> Reply:
    """The card with its carrier and its buttons for play and, for a player, its jots and links."""
    is_player = not sight.viewer.overseer
    body = paragraphs([card.body] if card.body else [], jot_lines(thing, sight) if is_player else [])
    links = linked(game, sight, thing) if is_player else []
    own = [*reply_buttons(thing, sight), *take_buttons(thing, sight), *jot_buttons(thing, sight)]
    has_room = len(own) + len(card.buttons) <= _MAX_BUTTONS
    go_to = menu_of("Go to…", [OPEN.button(name_of(each), each.id).as_choice(kind_of(each)) for each in links])
    return card.replace(
        text=DETAIL.join([card.text, *carrier_lines(thing, sight)]),
        body=body if fits(body, BODY) else card.body,
        menus=go_to if has_room else [*go_to, *menu_of("Do…", [button.as_choice() for button in own])],
        buttons=_in_two_rows([*own, *card.buttons]) if has_room else card.buttons,
    )
