"""Drawing a call's messages as the call stands now."""

from bot.campaigns.cache import Campaign
from bot.features.calls import views as calls
from bot.live.cards import draws, seen_since
from bot.messages.replies import Card, Live, Reply
from bot.results import views as results
from engine.action.entry import Entry
from engine.action.visibility import TABLE, Sight, Viewer
from engine.model.calls import Call
from engine.model.events import CallOpened
from engine.model.game import Game
from engine.rules.calls import find_call
from engine.rules.rerolls import answers_on_offer, checked_since
from engine.rules.stakes import sequels


async def _gone_call(campaign: Campaign, card: Card) -> Reply:
    entry = await campaign.find_entry(card.shows)
    if entry and not entry.stands:
        return results.told(Sight(campaign.game, TABLE).entry(entry)).replace(card=card._replace(live=Live.NOTHING))
    return calls.CLOSED


async def draw_call(campaign: Campaign, call: Call) -> Reply:
    game, rerolls = campaign.game, False
    for answer in answers_on_offer(game, call):
        rolled = await campaign.find_entry(answer.action)
        if rolled and not checked_since(await seen_since(campaign, rolled, TABLE), answer.being):
            rerolls = True
            break
    sight = Sight(game, TABLE)
    return calls.call_card(sight.call(call), sight, sequels(game, TABLE, call), rerolls=rerolls)


def draw_opened(entry: Entry, game: Game) -> Reply:
    """The call that an action has just made, pinging those who are asked."""
    sight, [opened] = Sight(game, TABLE), entry.every(CallOpened)
    return calls.opened(sight.call(find_call(game, opened.call)), sight)


def draw_results(game: Game, viewer: Viewer, call: Call) -> Reply:
    sight = Sight(game, viewer)
    return calls.blind_results(sight.call(call), sight, sequels(game, viewer, call))


@draws("call")
async def _call(campaign: Campaign, card: Card, _: Viewer) -> Reply:
    call = campaign.game.call(card.shows)
    return await (draw_call(campaign, call) if call else _gone_call(campaign, card))


@draws("call-results")
async def _call_results(campaign: Campaign, card: Card, viewer: Viewer) -> Reply:
    call = campaign.game.call(card.shows)
    return draw_results(campaign.game, viewer, call) if call else await _gone_call(campaign, card)


@draws("call-revealed")
async def _call_revealed(campaign: Campaign, card: Card, _: Viewer) -> Reply:
    call, game = campaign.game.call(card.shows), campaign.game
    sight = Sight(game, TABLE)
    if call is None:
        return await _gone_call(campaign, card)
    return calls.revealed(sight.call(call), sight, sequels(game, TABLE, call))


@draws("call-made")
async def _call_made(campaign: Campaign, card: Card, viewer: Viewer) -> Reply:
    call = Sight(campaign.game, viewer).find(Call, card.shows)
    return calls.made(call) if call else await _gone_call(campaign, card)
