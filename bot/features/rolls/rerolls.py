"""The favoured reroll: its button on a result, for as long as it is on offer."""

from collections.abc import Sequence

from bot.campaigns.cache import Campaign
from bot.dispatch.controls import tapped
from bot.dispatch.visit import Visit
from bot.messages.addresses import Valid
from bot.messages.replies import Control, Live, Reply, Style
from bot.results.hooks import Addition
from bot.results.replies import act_and_reply, replace_used_prompt
from engine.action.masking import SeenEntry
from engine.action.play import Play
from engine.model.events import CheckRolled
from engine.rules.rerolls import checked_since, is_on_offer, may_still_reroll, reroll, rerollers

REROLL = Control("reroll", Valid.THIS_INVESTIGATION)


def _offer(reply: Reply, seen: SeenEntry, beings: Sequence[int]) -> None:
    for being in beings:
        label = "Reroll" if len(rerollers(seen)) == 1 else f"Reroll: {seen.sight.name(being)}"
        reply.buttons = [*reply.buttons, REROLL.button(label, seen.entry.id, being, style=Style.MAIN)]
        reply.live = Live.BUTTONS


class RerollButtons(Addition):
    order = 10

    def add_buttons(self, reply: Reply, seen: SeenEntry) -> None:
        _offer(reply, seen, rerollers(seen))

    async def add_buttons_later(self, reply: Reply, seen: SeenEntry, campaign: Campaign) -> None:
        game, viewer = campaign.game, seen.sight.viewer
        offered = [b for b in rerollers(seen) if may_still_reroll(game, seen.every(CheckRolled)[0].check, b)]
        # Most offers end at the roller's next check. The cached recent entries show that without a database read.
        lately = campaign.seen_lately(seen.entry, viewer)
        if offered := [being for being in offered if not checked_since(lately, being)]:
            timeline = await campaign.seen_since(seen.entry, viewer)
            _offer(reply, seen, [being for being in offered if is_on_offer(game, viewer, timeline, being)])


@tapped(REROLL)
async def on_reroll(visit: Visit, entry: int, being: int) -> Reply:
    async def again(play: Play) -> None:
        rolled = await visit.campaign.entry(entry)
        replaced = await visit.campaign.entry(rolled.undone[0]) if rolled.undone else None
        reroll(play, await visit.campaign.timeline(rolled), being, replaced)

    return replace_used_prompt(visit, await act_and_reply(visit, again))
