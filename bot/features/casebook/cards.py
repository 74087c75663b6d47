"""The card of each thing in a case that is not a note, and drawing it again."""

from bot.campaigns.cache import Campaign
from bot.features.counters.views import counter_card, counter_line
from bot.features.entities.views import entity_card, prepared_card
from bot.features.sheets.views import sheet
from bot.features.tables.views import table_card
from bot.live.cards import draws, seen_entry
from bot.messages.replies import Card, Reply
from bot.results import views as results
from bot.wording.halves import halves
from bot.wording.text import paragraphs
from engine.action.visibility import Sight, Viewer
from engine.model.beings import Being, Entity
from engine.model.counters import Counter
from engine.model.game import Game
from engine.model.tables import NamedTable
from engine.rules.combat import danger
from engine.rules.counters import newly_full

_MAX_CARDS = 2


def draw_thing(game: Game, viewer: Viewer, thing: Being | Counter | NamedTable) -> Reply:
    """`thing` is as the viewer's `Sight` gave it."""
    sight = Sight(game, viewer)
    if isinstance(thing, NamedTable):
        return table_card(thing)
    if isinstance(thing, Counter):
        if viewer.overseer:
            return counter_card(thing, sight)
        return Reply(counter_line(thing), paragraphs(*halves(thing)), pictures=thing.pictures)
    if isinstance(thing, Entity) and viewer.overseer:
        return entity_card(thing, sight)
    return sheet(sight.sheet(game.beings[thing.id]), sight)


def _gone(noun: str, card: Card) -> Reply:
    """It keeps its card, since an undo may bring the thing back."""
    return Reply(f"That {noun} is no longer there.", card=card)


@draws("entity")
async def _prepared_entity(campaign: Campaign, card: Card, viewer: Viewer) -> Reply:
    seen, game = await seen_entry(campaign, card.shows, viewer), campaign.game
    entity = game.beings.get(card.subject)
    if not (seen.entry.stands and isinstance(entity, Entity)):
        return results.told(seen).replace(card=card)
    return prepared_card(entity, danger(game, entity), card.shows, seen.sight)


@draws("entity-card")
async def _entity(campaign: Campaign, card: Card, viewer: Viewer) -> Reply:
    sight = Sight(campaign.game, viewer)
    entity = sight.find(Entity, card.shows)
    return entity_card(entity, sight) if entity else _gone("Entity", card)


@draws("counter")
async def _counter(campaign: Campaign, card: Card, viewer: Viewer) -> Reply:
    sight = Sight(campaign.game, viewer)
    counter = sight.find(Counter, card.shows)
    return counter_card(counter, sight) if counter else _gone("counter", card)


@draws("table")
async def _table(campaign: Campaign, card: Card, viewer: Viewer) -> Reply:
    table = Sight(campaign.game, viewer).find(NamedTable, card.shows)
    return table_card(table) if table else _gone("table", card)


def with_full_counters(reply: Reply, campaign: Campaign, viewer: Viewer) -> Reply:
    """A player's action may fill a counter, so each Overseer is shown its card with their next reply, once."""
    sight = Sight(campaign.game, viewer)
    full = {(counter.id, counter.filled_at): counter for counter in newly_full(sight)}
    told, campaign.told_full[viewer.user] = campaign.told_full.get(viewer.user, ()), set(full)
    cards = [counter_card(counter, sight) for fill, counter in full.items() if fill not in told]
    if len(cards) > _MAX_CARDS:
        lines = [line for card in cards for line in (card.text, card.body, "")]
        cards = [Reply(f"{len(cards)} counters are full", "\n".join(lines).strip())]
    news = [card for card in cards if card.card is None or card.card != reply.card]
    return reply.replace(also=[*reply.also, *news]) if news else reply
