"""The private card of any thing in a case, outside the Overseer's screen."""

from bot.campaigns.cache import Campaign
from bot.features.counters.views import counter_card, counter_line
from bot.features.notes.cards import draw_note, with_play
from bot.features.sheets.entities import entity_card
from bot.features.sheets.views import sheet
from bot.features.tables.views import table_card
from bot.features.turns.buttons import BACK_TO_CASE
from bot.messages.replies import Card, Reply
from bot.wording.halves import halves
from bot.wording.text import paragraphs
from engine.action.visibility import Sight, Viewer
from engine.errors import Refusal
from engine.model.beings import Being, Entity, Investigator
from engine.model.counters import Counter
from engine.model.game import Game
from engine.model.notes import Note
from engine.model.tables import NamedTable
from engine.rules.casebook import find_thing


def _plain_card(game: Game, sight: Sight, thing: Being | Counter | NamedTable) -> Reply:
    if isinstance(thing, NamedTable):
        return table_card(thing, sight)
    if isinstance(thing, Counter):
        if sight.viewer.overseer:
            return counter_card(thing, sight)
        return Reply(counter_line(thing), paragraphs(halves(thing, sight)), pictures=thing.pictures)
    if isinstance(thing, Entity) and sight.viewer.overseer:
        return entity_card(thing, sight)
    reply = sheet(sight.sheet(game.beings[thing.id]), sight)
    # A ready-made still has its secret half only if the viewer is an Overseer.
    secret = halves(thing.replace(text="", pictures=()), sight)
    return reply.replace(body=paragraphs([reply.body], secret), pictures=thing.secret_pictures)


def thing_card(game: Game, viewer: Viewer, id: int) -> Reply:
    sight = Sight(game, viewer)
    if isinstance(thing := find_thing(sight, id), Note):
        return draw_note(game, viewer, id)
    card = _plain_card(game, sight, thing)
    if viewer.overseer or isinstance(thing, Investigator):
        return card
    card = card.replace(buttons=[BACK_TO_CASE.button("Case", thing.id)], card=CasebookCard(thing.id))
    return with_play(card, thing, game, sight)


class CasebookCard(Card, name="casebook"):
    """An Entity or a counter, for a player."""

    thing: int

    async def draw(self, campaign: Campaign, viewer: Viewer) -> Reply:
        try:
            return thing_card(campaign.game, viewer, self.thing)
        except Refusal:
            return Reply("That is no longer in your casebook.")
