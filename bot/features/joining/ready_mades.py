"""Joining the game: taking a ready-made, or making an Investigator."""

from collections.abc import Sequence

from bot.campaigns.cache import Campaign
from bot.dispatch.controls import tapped
from bot.dispatch.visit import Visit
from bot.features.joining import scars
from bot.features.joining.scars import in_place_of_the_menu
from bot.features.sheets import creation
from bot.features.sheets.controls import open_sheet
from bot.features.turns.buttons import ME
from bot.messages.addresses import Valid, picked_id
from bot.messages.fitting import clip
from bot.messages.replies import MAX_CHOICES, Button, Card, Choice, Control, Form, Live, Menu, Reply, Style
from bot.results.hooks import Addition
from bot.results.replies import act_and_reply
from bot.sample import loader as sample_case
from bot.wording.text import bold, escape, mention, some, spaced, taken_back
from engine.action.masking import SeenEntry
from engine.action.play import Play
from engine.action.visibility import TABLE, Sight, Viewer
from engine.errors import Refusal
from engine.model import events as ev
from engine.model.beings import Investigator, Sheet
from engine.model.game import Game
from engine.names import DETAIL, fold
from engine.parsing.sheets import SheetDraft
from engine.rules.investigators import create_investigator, on_offer, take_ready_made

JOIN = Control("join")
READY_MADES = Control("ready-mades")
TAKE = Control("take", Valid.ALWAYS)

_MAX_DESCRIBED, _ABOUT_LENGTH = 8, 220


def join_buttons(*, ready_made: bool = True) -> list[Button]:
    take = [READY_MADES.button("Take a ready-made", style=Style.MAIN)] if ready_made else []
    return [*take, JOIN.button("Make an Investigator")]


def _good_at(sheet: Sheet) -> str:
    best = sorted(sheet.ranks, key=lambda skill: -sheet.die_for(skill) / 2 - sheet.bonus_for(skill))[:3]
    return f"Good at {some(best or [sheet.favoured])}"


def _described(sheet: Sheet) -> list[str]:
    heading = DETAIL.join(filter(None, [bold(sheet.name), escape(sheet.occupation)]))
    about = [f"*{escape(clip(sheet.text, _ABOUT_LENGTH))}*"] if sheet.text else []
    return [heading, _good_at(sheet), *about]


def _menu(game: Game, viewer: Viewer) -> Reply:
    """The menu of ready-mades. A choice's value is the id of one in the game, or the name of one of Veil's own."""
    offered, current = _available(Sight(game, viewer)), game.current(viewer.user)
    if not offered:
        text = "No ready-made is left. Make your own Investigator, or ask the Overseer for another."
        return Reply(text, buttons=[JOIN.button("Make an Investigator", style=Style.MAIN)])
    choices = [
        Choice(each.name, f"#{each.id}" if isinstance(each, Investigator) else each.name, each.occupation)
        for each in offered[:MAX_CHOICES]
    ]
    benched = f" {bold(current.name)} will be benched." if current and not current.dead else ""
    return Reply(
        f"Who will you be?{benched}",
        spaced(*map(_described, offered[:_MAX_DESCRIBED])),
        footer="You can rename them, or change anything else, from their sheet.",
        menus=[Menu(TAKE.at(current.id if current else 0), "Take one", choices)],
    )


def rejoin_offer(seen: SeenEntry) -> Reply | None:
    """The public offer to join again, if an Investigator died in this entry."""
    dead = [being for event in seen.every(ev.FateChanged) if event.fate == "died" for being in event.beings]
    players = list(dict.fromkeys(filter(None, map(seen.sight.player, dead))))
    if not players:
        return None
    text, card = f"{some(list(map(mention, players)))} can join again.", RejoinOfferCard(seen.entry.id)
    if not seen.entry.stands:
        return taken_back(text, card)
    return Reply(text, buttons=join_buttons(ready_made=bool(_available(seen.sight))), private=False, card=card)


def _spare_sheets(sight: Sight) -> list[Sheet]:
    """The sample case's ready-mades whose names are free, for a campaign that has none of its own."""
    here = {fold(being.name) for being in sight.beings() if isinstance(being, Investigator)}
    return [sheet for sheet in sample_case.sheets() if fold(sheet.name) not in here]


def _available(sight: Sight) -> Sequence[Sheet]:
    return on_offer(sight) or _spare_sheets(sight)


def any_ready_made(game: Game) -> bool:
    return bool(_available(Sight(game, TABLE)))


def draw_ready_mades(game: Game, viewer: Viewer) -> Reply:
    return _menu(game, viewer).replace(card=ReadyMadesCard(), live=Live.WHOLE)


def _take(play: Play, picked: str, replacing: int) -> None:
    """Takes the picked ready-made. Refuses if that would bench someone other than `replacing`, whom the menu named."""
    if (current := play.game.current(play.actor.user)) and current.id != replacing:
        raise Refusal(f"You are playing {current.name} already. To change, tap Take a ready-made again.")
    if (id := picked_id(picked)) is not None:
        take_ready_made(play, id)
    elif sheet := next((sheet for sheet in _spare_sheets(play.sight) if sheet.name == picked), None):
        create_investigator(play, sheet)
    else:
        raise Refusal("That one has just been taken. Pick another.")


@tapped(READY_MADES)
async def on_ready_mades(visit: Visit) -> Reply:
    return draw_ready_mades(visit.game, visit.viewer)


@tapped(TAKE)
async def on_take(visit: Visit, replacing: int) -> Reply:
    return in_place_of_the_menu(await act_and_reply(visit, lambda play: _take(play, visit.picked[0], replacing)))


def for_newcomer(visit: Visit) -> Reply:
    """How to join, for a user with no living Investigator in play."""
    campaign, dead, ready_made = visit.listing.name, visit.game.current(visit.member.id), bool(_available(visit.sight))
    if visit.game.has_waiting(visit.member.id):
        step = f"You are on the bench in {bold(campaign)}. /investigator return brings you back, or make someone new."
    elif visit.viewer.overseer and dead is None:
        step = "You have no Investigator, and an Overseer needs none. Your screen is behind **Overseer**."
    else:
        take = "take a ready-made or " if ready_made else ""
        step = f"To join {bold(campaign)}, {take}make {'a new' if dead else 'an'} Investigator."
    return Reply(step, buttons=join_buttons(ready_made=ready_made))


@tapped(ME)
async def on_me(visit: Visit) -> Reply:
    own = visit.game.current(visit.member.id)
    return for_newcomer(visit) if own is None or own.dead else open_sheet(visit, own.id)


@tapped(JOIN)
async def on_join(visit: Visit) -> Reply | Form:
    return await creation.begin(visit, SheetDraft())


class ReadyMadesCard(Card, name="ready-mades"):
    """The menu of ready-mades."""

    async def draw(self, campaign: Campaign, viewer: Viewer) -> Reply:
        return draw_ready_mades(campaign.game, viewer)


class RejoinOfferCard(Card, name="vacancy"):
    """The offer to join again, after the action in which an Investigator died."""

    entry: int

    async def draw(self, campaign: Campaign, viewer: Viewer) -> Reply | None:
        return rejoin_offer(await campaign.seen_entry(self.entry, TABLE))


class JoiningOffers(Addition):
    def follow_ups(self, seen: SeenEntry) -> list[Reply]:
        return list(filter(None, (rejoin_offer(seen), scars.offer(seen))))
