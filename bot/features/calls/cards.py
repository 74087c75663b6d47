"""Drawing a call's messages as the call stands now."""

from bot.campaigns.cache import Campaign
from bot.features.calls import views as calls
from bot.messages.replies import Card, Reply, Style
from bot.results import views as results
from engine.action.entry import Entry
from engine.action.visibility import TABLE, Sight, Viewer
from engine.model.calls import Call
from engine.model.events import CallOpened
from engine.model.game import Game
from engine.rules.calls import find_call
from engine.rules.rerolls import answers_on_offer, checked_since
from engine.rules.stakes import sequels


async def draw_call(campaign: Campaign, call: Call) -> Reply:
    game, rerolls = campaign.game, False
    for answer in answers_on_offer(game, call):
        rolled = await campaign.find_entry(answer.action)
        if rolled and not checked_since(await campaign.seen_since(rolled, TABLE), answer.being):
            rerolls = True
            break
    sight = Sight(game, TABLE)
    return calls.call_card(sight.call(call), sight, sequels(game, TABLE, call), rerolls=rerolls).replace(
        card=CallCard(call.id)
    )


def draw_opened(entry: Entry, game: Game) -> Reply:
    """The call that an action has just made, pinging those who are asked."""
    sight, [opened] = Sight(game, TABLE), entry.every(CallOpened)
    return calls.opened(sight.call(find_call(game, opened.call)), sight).replace(card=CallCard(opened.call))


def draw_results(game: Game, viewer: Viewer, call: Call) -> Reply:
    sight = Sight(game, viewer)
    return calls.blind_results(sight.call(call), sight, sequels(game, viewer, call)).replace(
        card=BlindResultsCard(call.id)
    )


def draw_revealed(game: Game, call: Call) -> Reply:
    sight = Sight(game, TABLE)
    return calls.revealed(sight.call(call), sight, sequels(game, TABLE, call)).replace(card=RevealedCallCard(call.id))


def made_unprompted(call: Call, public: Reply) -> Reply:
    offer = Reply(
        "I may not post in this channel by myself, so the table has not seen that call yet.",
        buttons=[calls.NUDGE.button("Show the table", call.id, style=Style.MAIN)],
    )
    also = public.replace(unprompted=True, otherwise=offer).unfolded()
    return calls.made(call).replace(card=CallMadeCard(call.id), also=also)


class CallCard(Card, name="call"):
    """A call's public message."""

    call: int
    is_link_target = True
    follows = (Call,)

    async def draw(self, campaign: Campaign, viewer: Viewer) -> Reply:
        if call := campaign.game.call(self.call):
            return await self.draw_open(campaign, viewer, call)
        entry = await campaign.find_entry(self.call)
        return results.told(Sight(campaign.game, TABLE).entry(entry)) if entry and not entry.stands else calls.CLOSED

    async def draw_open(self, campaign: Campaign, viewer: Viewer, call: Call) -> Reply:
        return await draw_call(campaign, call)


class BlindResultsCard(CallCard, name="call-results"):
    """A blind call's results, for an Overseer."""

    is_link_target = False

    async def draw_open(self, campaign: Campaign, viewer: Viewer, call: Call) -> Reply:
        return draw_results(campaign.game, viewer, call)


class RevealedCallCard(CallCard, name="call-revealed"):
    """A blind call's results, once they are public."""

    is_link_target = False

    async def draw_open(self, campaign: Campaign, viewer: Viewer, call: Call) -> Reply:
        return draw_revealed(campaign.game, call)


class CallMadeCard(CallCard, name="call-made"):
    """What an Overseer is told of a call whose command held a secret."""

    is_link_target = False

    async def draw_open(self, campaign: Campaign, viewer: Viewer, call: Call) -> Reply:
        return calls.made(Sight(campaign.game, viewer).record(call) or call)
