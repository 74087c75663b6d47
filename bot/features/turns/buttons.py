"""The buttons for the current go, and the Me, Case and Overseer buttons, which never expire."""

import zlib

from bot.campaigns.cache import Campaign
from bot.dispatch.finishing import before_sending
from bot.dispatch.overseers import roles_to_ping
from bot.dispatch.visit import Visit
from bot.features.turns.goes import has_acted_this_go, is_announced_again
from bot.messages.addresses import Valid
from bot.messages.fitting import clip
from bot.messages.replies import Button, Control, Live, Reply, Style
from bot.results.hooks import Addition
from bot.results.views import ResultCard
from bot.wording.text import bold, mention, mentions
from engine.action.entry import ActionKind
from engine.action.exposure import hides_anything_in
from engine.action.masking import SeenEntry
from engine.action.visibility import Viewer
from engine.model import events as ev
from engine.model.beings import Entity, Investigator, Weapon
from engine.rules.investigators import ReadyMadeTaken
from engine.rules.moves import can_aid, can_attack, can_check
from engine.rules.split import PartySplit, SplitEnded
from engine.rules.weapons import BARE_HANDS

NEXT = Control("next", Valid.THIS_GO)
BEGIN = Control("begin", Valid.THIS_GO)
THREATENED = Control("threatened", Valid.THIS_GO)
# Do not name these "go-attack" or "go-aid": buttons that 2.0.0 posted have those names, with other values.
ATTACK = Control("go-any-weapon", Valid.THIS_GO)  # asks which weapon, unless they carry just one
ATTACK_WITH = Control("go-weapon", Valid.THIS_GO)
CHECK = Control("go-check", Valid.THIS_GO)
AID = Control("go-first-aid", Valid.THIS_GO)
ME = Control("me")
CASE = Control("case")
BACK_TO_CASE = Control("case-back")
SCREEN = Control("screen")

_ONCE_A_GO = {ATTACK.name, ATTACK_WITH.name, AID.name}
_WEAPON_LABEL = 24
_REVEALS = (ev.ThingShown, ev.EntityRevealed)
_PARTY_CHANGES = (ReadyMadeTaken, PartySplit, SplitEnded)


def private_view_buttons(row: int | None = 1, *, overseers_go: bool = False) -> list[Button]:
    """The Me, Case and Overseer buttons, which open each user's private view."""
    screen = SCREEN.button("Overseer", style=Style.MAIN if overseers_go else Style.QUIET, row=row)
    return [ME.button("Me", row=row), CASE.button("Case", row=row), screen]


def weapon_key(weapon: Weapon) -> int:
    """A checksum of a weapon's name, for a button. An index could mean another weapon after the sheet is edited."""
    return zlib.crc32(weapon.name.encode())


def _announces_a_turn(seen: SeenEntry) -> bool:
    """Beginning a case moves play on too, but into the Prologue, which has no Turns."""
    return seen.entry.moved_play_on and (seen.sight.scene.phase != "Prologue" or bool(seen.every(ev.PhaseChanged)))


def _is_the_turn(seen: SeenEntry) -> bool:
    """Whether this entry's message announces the current Turn or go."""
    return _announces_a_turn(seen) and seen.entry.moment == seen.sight.scene.moment


def _player_up(seen: SeenEntry) -> Investigator | None:
    sight = seen.sight
    return sight.find(Investigator, sight.scene.acting) if sight.player(sight.scene.acting) else None


def _attack_buttons(being: Investigator) -> list[Button]:
    """The attack buttons: one for the first weapon, and one for the second or for a menu of the others."""
    if len(being.weapons) == 1:
        return [ATTACK.button("Attack", being.id, style=Style.MAIN)]

    def attack_with(weapon: Weapon, style: Style) -> Button:
        label = f"Attack: {clip(weapon.name, _WEAPON_LABEL)}"
        return ATTACK_WITH.button(label, being.id, weapon_key(weapon), style=style)

    first, *others = being.weapons or [BARE_HANDS]
    second = attack_with(others[0], Style.QUIET) if len(others) == 1 else ATTACK.button("Attack with…", being.id)
    return [attack_with(first, Style.MAIN), second]


def _go_buttons(seen: SeenEntry, up: Investigator) -> list[Button]:
    attacks = _attack_buttons(up) if can_attack(seen.sight, up) else []
    return [
        *attacks,
        *([CHECK.button("Check", up.id)] if can_check(up) else []),
        *([AID.button("Aid", up.id)] if can_aid(seen.sight, up) else []),
        NEXT.button("End my go", style=Style.QUIET if attacks else Style.MAIN),
    ]


def _after_acting(buttons: list[Button]) -> list[Button]:
    """A go's buttons after an attack or First Aid: without those, and with End my go highlighted."""
    left = (button for button in buttons if button.address.name not in _ONCE_A_GO)
    return [button._replace(style=Style.MAIN) if button.address.name == NEXT.name else button for button in left]


def _is_on_their_go(seen: SeenEntry, up: Investigator) -> bool:
    """Whether this entry happened during the current go, and was by or about the Investigator who is up."""
    entry = seen.entry
    if entry.moment != seen.sight.scene.moment or entry.is_undo_or_redo or entry.moved_play_on:
        return False
    return entry.author == up.player or any(up.id in event.beings for event in seen.events)


def _ways_in(seen: SeenEntry) -> list[Button]:
    """The Me, Case and Overseer buttons for results that need them. They never expire, so they are never removed."""
    entry, kinds = seen.entry, set(map(type, seen.events))
    revealed = entry.kind is ActionKind.REVEAL and not kinds.isdisjoint(_REVEALS)
    died = ev.FateChanged in kinds and any(event.fate == "died" for event in seen.every(ev.FateChanged))
    party_changed = (died or not kinds.isdisjoint(_PARTY_CHANGES)) and not entry.is_undo_or_redo
    if revealed or party_changed or _announces_a_turn(seen):
        return private_view_buttons(
            overseers_go=_is_the_turn(seen) and seen.sight.scene.acting is not None and not _player_up(seen)
        )
    return [SCREEN.button("Overseer")] if hides_anything_in(seen.sight, seen.events) else []


class TurnCard(ResultCard, name="turn"):
    """The result that announces the present Turn or go."""

    is_link_target = True

    async def complete(self, reply: Reply, campaign: Campaign, viewer: Viewer) -> Reply:
        """Removes Attack and Aid if they were already used.

        An undo or a change of Phase can announce a go that has begun.
        """
        if self.entry != campaign.game.scene.moment and await has_acted_this_go(campaign):
            return reply.replace(buttons=_after_acting(list(reply.buttons)))
        return reply


def _add(reply: Reply, seen: SeenEntry, *, is_the_turn: bool, has_acted: bool = False) -> None:
    if reply.private:
        return
    up, buttons = _player_up(seen), []
    if up and is_the_turn:
        buttons = _after_acting(_go_buttons(seen, up)) if has_acted else _go_buttons(seen, up)
    elif up and _is_on_their_go(seen, up):
        buttons = [NEXT.button("End my go", style=Style.MAIN)]
    reply.buttons = [*reply.buttons, *buttons, *_ways_in(seen)]
    if buttons:
        reply.live = Live.BUTTONS
    if is_the_turn:
        reply.card = TurnCard.of(seen.entry)


class TurnButtons(Addition):
    order = 20

    def add_buttons(self, reply: Reply, seen: SeenEntry) -> None:
        _add(reply, seen, is_the_turn=_is_the_turn(seen))

    async def add_buttons_later(self, reply: Reply, seen: SeenEntry, campaign: Campaign) -> None:
        is_the_turn = _is_the_turn(seen) and not await is_announced_again(campaign, seen.entry)
        _add(reply, seen, is_the_turn=is_the_turn, has_acted=is_the_turn and await has_acted_this_go(campaign))

    def announce(self, reply: Reply, seen: SeenEntry) -> None:
        sight = seen.sight
        if seen.entry.is_undo_or_redo:
            if seen.entry.moved_play_on and sight.scene.acting is not None:
                reply.text += f" · now {bold(sight.name(sight.scene.acting))} is up"
            return
        called_on = [event.being for event in seen.events if isinstance(event, ev.GoBegan | ev.SpotlightPassed)]
        if called_on and (player := sight.player(called_on[-1])):
            reply.text, reply.pings = f"{reply.text} {mention(player)}", [player]


@before_sending
def ping_overseers_for_an_entity(visit: Visit, reply: Reply, _refused: bool) -> Reply:
    """When a player's action gives an Entity the go, the Overseer's screen is buried, and nothing else tells them."""
    if visit.viewer.overseer or not isinstance(reply.card, TurnCard) or reply.card.entry != visit.id:
        return reply
    if not isinstance(visit.game.beings.get(visit.sight.scene.acting or 0), Entity):
        return reply
    users, roles = visit.listing.overseers, roles_to_ping(visit.listing)
    return reply.replace(text=" ".join([reply.text, *mentions(users, roles)]), pings=users, role_pings=roles)
