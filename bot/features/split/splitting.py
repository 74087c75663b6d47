"""/split. It also records the channel in which the rest of the party play."""

import discord

from bot.dispatch.visit import Visit
from bot.messages.replies import Reply
from bot.results.replies import act_and_reply
from bot.storage import posts
from engine.model.game import REST
from engine.rules.split import split_party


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


async def split_here(visit: Visit, names: str | None) -> Reply:
    rest, before = await _channel_of_the_rest(visit), visit.game
    reply = await act_and_reply(visit, lambda play: split_party(play, names, rest))
    if reply.private or visit.game.has_groups:
        return reply
    # With the party together, a result goes only to this channel. The other groups would be left waiting.
    others = {before.channel_of(place) for place in before.places()} - {0, visit.viewer.channel}
    return reply.replace(also=[*reply.also, *(_copy_for(channel, reply) for channel in sorted(others))])
