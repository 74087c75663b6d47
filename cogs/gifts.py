"""/give."""

from typing import Annotated

from discord.ext.commands import Cog

from bot.dispatch import suggestions as suggest
from bot.dispatch.actions import act
from bot.dispatch.commands import Option, slash
from bot.dispatch.visit import Visit
from bot.features.gifts.controls import suggest_items, suggest_receivers
from bot.messages.replies import Reply
from bot.results.replies import result_of, unprompted
from bot.results.views import details
from engine.action.exposure import Exposure
from engine.model.events import ThingShown
from engine.rules.gifts import give

Giver = Annotated[
    str,
    Option(
        "Who gives it; your Investigator by default",
        suggest=suggest.beings(suggest.is_own_investigator),
        exposure=Exposure.NAMES,
    ),
]


class Gifts(Cog):
    @slash(name="give")
    async def hand_over(
        self,
        visit: Visit,
        item: Annotated[str, Option("Some gear, a weapon or evidence", suggest=suggest_items)],
        to: Annotated[str, Option("Who gets it", suggest=suggest_receivers, exposure=Exposure.NAMES)],
        who: Giver | None = None,
    ) -> Reply:
        """Hand an item to another Investigator"""
        done = await act(visit, lambda play: give(play, item, to, who))
        reply = result_of(visit, done)
        if done.entry.every(ThingShown) and not reply.private:
            # The item option names evidence that the table does not know of.
            return unprompted(reply, details(visit.sight.entry(done.entry)), done.entry.id)
        return reply
