"""Ways into the game: taking a ready-made, or making an Investigator."""

from collections.abc import Sequence

from bot.campaigns.cache import Campaign
from bot.features.joining import ready_mades as joining
from bot.features.joining import scars
from bot.live.cards import draws, seen_entry
from bot.messages.fitting import clip
from bot.messages.replies import MAX_CHOICES, Button, Card, Choice, Control, Live, Menu, Reply, Style
from bot.sample import loader as sample_case
from bot.wording.text import bold, escape, mention, some, spaced
from engine.action.visibility import TABLE, SeenEntry, Sight, Viewer
from engine.model import events as ev
from engine.model.beings import Investigator, Sheet
from engine.model.game import Game
from engine.names import DETAIL, fold
from engine.rules.investigators import editable
from engine.rules.ready_mades import on_offer
from engine.rules.scars import possible_scars

JOIN = Control("join")
READY_MADES = Control("ready-mades")
TAKE = Control("take")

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


def ready_mades(offered: Sequence[Sheet], current: Investigator | None) -> Reply:
    """One that is in the game is picked by its id, and one of Veil's own by its name."""
    card = Card("ready-mades", 0, 0, Live.WHOLE)
    if not offered:
        text = "No ready-made is left. Make your own Investigator, or ask the Overseer for another."
        return Reply(text, buttons=[JOIN.button("Make an Investigator", style=Style.MAIN)], card=card)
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
        card=card,
    )


def vacancy(seen: SeenEntry) -> Reply | None:
    """After a death, the way back to the table."""
    dead = [being for event in seen.every(ev.FateChanged) if event.fate == "died" for being in event.beings]
    players = list(dict.fromkeys(filter(None, map(seen.sight.player, dead))))
    if not players:
        return None
    text, card = f"{some(list(map(mention, players)))} can join again.", Card("vacancy", seen.entry.id, seen.entry.id)
    if not seen.entry.stands:
        return Reply(f"~~{text}~~ (taken back)", private=False, card=card)
    return Reply(text, buttons=join_buttons(), private=False, card=card)


def spare_sheets(game: Game) -> list[Sheet]:
    """Veil's own, for a campaign that has no ready-made to give."""
    here = {fold(being.name) for being in game.investigators()}
    return [sheet for sheet in sample_case.sheets() if fold(sheet.name) not in here]


def any_ready_made(game: Game) -> bool:
    return bool(on_offer(Sight(game, TABLE)) or spare_sheets(game))


def draw_ready_mades(game: Game, viewer: Viewer) -> Reply:
    return joining.ready_mades(on_offer(Sight(game, viewer)) or spare_sheets(game), game.current(viewer.user))


def draw_scars(game: Game, viewer: Viewer, id: int) -> Reply:
    being = editable(game, viewer, id)
    return scars.choice(being, possible_scars(Sight(game, viewer), being))


@draws("ready-mades")
async def _ready_mades(campaign: Campaign, _: Card, viewer: Viewer) -> Reply:
    return draw_ready_mades(campaign.game, viewer)


@draws("vacancy")
async def _vacancy(campaign: Campaign, card: Card, _: Viewer) -> Reply | None:
    return joining.vacancy(await seen_entry(campaign, card.shows, TABLE))


@draws("scars-offer")
async def _scars_offer(campaign: Campaign, card: Card, _: Viewer) -> Reply | None:
    return scars.offer(await seen_entry(campaign, card.shows, TABLE))


@draws("scars")
async def _scars(campaign: Campaign, card: Card, viewer: Viewer) -> Reply:
    return draw_scars(campaign.game, viewer, card.shows)
