"""/split. It records where the rest of the party play, and offers a fight's Entities to those who join it."""

import discord

from bot.dispatch.visit import Visit
from bot.features.showing.views import whole_buttons
from bot.messages.replies import Reply
from bot.results.hooks import Addition
from bot.results.replies import act_and_reply
from bot.storage import posts
from bot.wording.text import bold, some, spaced
from engine.action.masking import SeenEntry
from engine.action.visibility import UNSEEN
from engine.model.beings import Being, Entity
from engine.model.events import InitiativeRolled
from engine.model.game import REST
from engine.rules.split import PartySplit, SplitEnded, split_party

_ENDED = (
    "`/split` with nobody named has ended the split. **Undo** puts everyone back where they were. "
    "To see who is where, use `/board`."
)


async def _channel_of_the_rest(visit: Visit) -> int:
    """The channel of the rest of the party: this thread's parent if it was played in, or else the last one that was."""
    here = visit.interaction.channel
    parent = [here.parent_id] if isinstance(here, discord.Thread) else []
    recent = await posts.recent_channels(visit.services.database, visit.campaign_id)
    likely = [*(channel for channel in parent if channel in recent), *recent, *parent]
    free = (channel for channel in likely if channel != visit.viewer.channel and visit.game.place_at(channel) == REST)
    return next(free, 0)


def _copy_for(channel: int, reply: Reply) -> Reply:
    failed = Reply(f"I could not post that in <#{channel}> too. Tell anyone who is waiting there.")
    return reply.replace(channel=channel, unprompted=True, otherwise=failed, also=[], pings=[])


class UnmetEntities(Addition):
    """Offers to show an Entity to those who join its fight. Until then it is "Something unseen" to all who fight it."""

    def for_overseer(self, seen: SeenEntry) -> list[Reply]:
        if not any(isinstance(event, PartySplit | SplitEnded) for event in seen.events):
            return []
        sight, offers = seen.sight, []
        joined = [event.being for event in seen.every(InitiativeRolled) if event.being and sight.player(event.being)]
        for slot in sight.scene.order:
            entity = sight.find(Being, slot.being)
            if not isinstance(entity, Entity) or entity.out or entity.known_to_all or not entity.known_to_any:
                continue
            if unmet := [bold(sight.name(being)) for being in joined if being not in entity.shown_to]:
                text = (
                    f"{some(unmet)} {'has' if len(unmet) == 1 else 'have'} not been shown {bold(entity.name)}. "
                    f"Until then, the fight's messages call it “{UNSEEN}” and have no Attack button for it."
                )
                offers.append(Reply(text, buttons=whole_buttons(entity, sight)))
        return offers


async def split_here(visit: Visit, names: str | None) -> Reply:
    rest, before = await _channel_of_the_rest(visit), visit.game
    reply = await act_and_reply(visit, lambda play: split_party(play, names, rest))
    if not (reply.private or visit.game.has_groups):
        # With the party together, a result goes only to this channel. The other groups would be left waiting.
        others = {before.channel_of(place) for place in before.places()} - {0, visit.viewer.channel}
        reply = reply.replace(also=[*reply.also, *(_copy_for(channel, reply) for channel in sorted(others))])
    if names is None:  # It may have been typed only to look.
        reply = reply.replace(body=spaced([_ENDED], reply.body.strip().splitlines()))
    return reply
