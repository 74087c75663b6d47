"""Drawing an action's messages again, as the action stands now."""

from bot.campaigns.cache import Campaign
from bot.features.turns.buttons import latest_strike
from bot.live.cards import draws, seen_entry, seen_since, visible_aftermath
from bot.messages.replies import Card, Reply
from bot.results import prompts
from bot.results import views as results
from engine.action.visibility import TABLE, Viewer
from engine.model.events import CheckRolled
from engine.rules.rerolls import checked_since, is_on_offer, may_still_reroll


@draws("turn")
@draws("result")
async def _result(campaign: Campaign, card: Card, viewer: Viewer) -> Reply | None:
    seen, game = await seen_entry(campaign, card.shows, viewer), campaign.game
    checks = [event.check for event in seen.every(CheckRolled)]
    offered = [being for being in results.rerollers(seen) if may_still_reroll(game, checks[0], being)]
    # Most offers end at the roller's next check, and the last few actions show that with no read.
    lately = visible_aftermath(seen.entry, campaign.recent.after(seen.entry), viewer)
    if offered := [being for being in offered if not checked_since(lately, being)]:
        aftermath = await seen_since(campaign, seen.entry, viewer)
        offered = [being for being in offered if is_on_offer(game, viewer, aftermath, being)]
    up = game.scene.acting if card.name == "turn" and seen.sight.player(game.scene.acting) else None
    struck = up is not None and await latest_strike(campaign, up) > card.shows
    return results.result(seen, offered, struck=struck) if seen.events else None


@draws("details")
async def _details(campaign: Campaign, card: Card, viewer: Viewer) -> Reply:
    return results.details(await seen_entry(campaign, card.shows, viewer))


@draws("stub")
async def _stub(campaign: Campaign, card: Card, _: Viewer) -> Reply:
    entry = await campaign.entry(card.shows)
    return results.stub(entry, await campaign.sight_of([entry], TABLE))


@draws("revealed")
async def _revealed(campaign: Campaign, card: Card, _: Viewer) -> Reply:
    entry = await campaign.entry(card.shows)
    return results.revealed(entry, await campaign.sight_of([entry], TABLE))


@draws("question")
async def _question(campaign: Campaign, card: Card, viewer: Viewer) -> Reply | None:
    seen = await seen_entry(campaign, card.shows, viewer)
    return None if seen.entry.stands else results.told(seen)


@draws("prompt")
async def _prompt(campaign: Campaign, card: Card, viewer: Viewer) -> Reply | None:
    seen = await seen_entry(campaign, card.shows, viewer)
    return prompts.spent(seen) if seen.events else None
