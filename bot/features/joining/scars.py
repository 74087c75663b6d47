"""The offer to keep, as scars, the Effects and Conditions that a new Investigation cleared."""

import zlib

from bot.campaigns.cache import Campaign
from bot.dispatch.controls import tapped
from bot.dispatch.visit import Visit
from bot.messages.addresses import Valid
from bot.messages.replies import MAX_CHOICES, Card, Choice, Control, Live, Menu, Reply, Style
from bot.results.replies import act_and_reply
from bot.wording.text import bold, some, taken_back
from engine.action import who
from engine.action.masking import SeenEntry
from engine.action.visibility import TABLE, Sight, Viewer
from engine.model import events as ev
from engine.model.beings import Effect
from engine.model.game import Game
from engine.rules.investigators import editable
from engine.rules.scars import keep_scars, possible_scars

SCARS = Control("scars")
SCARS_OF = Control("scars-of")
KEEP = Control("keep-scars", Valid.THIS_INVESTIGATION)


def _menu_value(effect: Effect) -> str:
    """An Effect's value in a menu: a checksum, because its index would reveal how many secret ones come first."""
    return str(zlib.crc32(effect.text.encode()))


def offer(seen: SeenEntry) -> Reply | None:
    """The public offer to keep scars, if this entry began an Investigation and so healed someone."""
    hurt = [bold(seen.sight.name(being)) for event in seen.every(ev.InvestigationBegun) for being in event.healed]
    if not hurt:
        return None
    text, card = f"{some(hurt)} may keep what they went through as scars.", ScarsOfferCard(seen.entry.id)
    if not seen.entry.stands:
        return taken_back(text, card)
    return Reply(text, buttons=[SCARS.button("Keep scars", style=Style.MAIN)], private=False, card=card)


@tapped(SCARS)
async def on_offered_scars(visit: Visit) -> Reply:
    theirs = (being for being in visit.game.investigators() if who.controls(visit.viewer, being))
    if not (hurt := [being for being in theirs if possible_scars(visit.sight, being)]):
        return Reply("Nothing is left for you to keep as a scar. /investigator edit adds any that you like.")
    if len(hurt) == 1:
        return _scar_menu(visit.game, visit.viewer, hurt[0].id)
    choices = [Choice(being.name, str(being.id)) for being in hurt[:MAX_CHOICES]]
    return Reply("Whose scars?", menus=[Menu(SCARS_OF.at(), "Choose an Investigator", choices)])


@tapped(SCARS_OF)
async def on_scars_of(visit: Visit) -> Reply:
    return _scar_menu(visit.game, visit.viewer, int(visit.picked[0])).replace(update=True)


@tapped(KEEP)
async def on_keep(visit: Visit, being: int) -> Reply:
    possible = possible_scars(visit.sight, editable(visit.game, visit.viewer, being))
    texts = [effect.text for effect in possible if _menu_value(effect) in visit.picked]
    return in_place_of_the_menu(await act_and_reply(visit, lambda play: keep_scars(play, being, texts)))


def _scar_menu(game: Game, viewer: Viewer, id: int) -> Reply:
    being = editable(game, viewer, id)
    choices = [
        Choice(effect.text, _menu_value(effect), "A secret until it is kept" if effect.secret else "")
        for effect in possible_scars(Sight(game, viewer), being)[:MAX_CHOICES]
    ]
    if not choices:
        return Reply(f"Nothing more is on offer for {bold(being.name)}.", card=ScarsCard(id), live=Live.WHOLE)
    text = f"What does {bold(being.name)} still carry? A scar stays on the sheet, and changes no roll."
    menu = Menu(KEEP.at(id), "Keep as scars", choices, most=MAX_CHOICES)
    return Reply(text, menus=[menu], card=ScarsCard(id), live=Live.WHOLE)


def in_place_of_the_menu(result: Reply) -> Reply:
    """Replaces the used menu with "Done.", and sends the result after it."""
    return Reply("Done.", update=True, also=result.flattened())


class ScarsOfferCard(Card, name="scars-offer"):
    """The public offer that follows the start of an Investigation."""

    entry: int

    async def draw(self, campaign: Campaign, viewer: Viewer) -> Reply | None:
        return offer(await campaign.seen_entry(self.entry, TABLE))


class ScarsCard(Card, name="scars"):
    """One Investigator's menu of possible scars."""

    being: int

    async def draw(self, campaign: Campaign, viewer: Viewer) -> Reply:
        return _scar_menu(campaign.game, viewer, self.being)
