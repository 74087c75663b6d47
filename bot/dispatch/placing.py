"""While the party is split, sends an action's public messages to the channels of the groups that it is about."""

from collections import defaultdict, deque
from contextlib import suppress

from bot.campaigns.cache import Version
from bot.dispatch.visit import Visit
from bot.live.moments import with_moments
from bot.messages.replies import Reply, in_order
from engine.action.entry import Entry
from engine.action.exposure import Exposure
from engine.action.visibility import TABLE, Viewer, everyone_at, together
from engine.errors import Refusal, listed
from engine.model.game import REST

_UNKNOWN = 0  # stands for the channel of the rest of the party, if that is unknown
_MAX_HELD = 10


class Held:
    """The messages that could not be posted, by channel. They follow the next reply there, as that needs no access."""

    def __init__(self) -> None:
        self.waiting = defaultdict[int, deque[tuple[Reply, Version]]](lambda: deque(maxlen=_MAX_HELD))


def channel_for(visit: Visit, place: int) -> int:
    """The channel to post in for a place. Any channel without a group counts as that of the rest of the party."""
    game, here = visit.game, visit.viewer.channel
    if game.place_at(here) == place:
        return here
    if channel := game.channel_of(place):
        return channel
    posts = (post.where for _, post in sorted(visit.campaign.posts.items(), reverse=True))
    return next((at.channel for at in posts if not at.private and game.place_at(at.channel) == REST), _UNKNOWN)


def viewers_of(visit: Visit, entry: Entry) -> dict[int | None, Viewer]:
    """Who reads an action in each channel, this channel first. The key is None while the party is together."""
    groups = [(channel_for(visit, group.place), together(group.beings)) for group in entry.groups]
    return dict(sorted(groups, key=lambda group: group[0] != visit.viewer.channel)) or {None: TABLE}


def to_channel(replies: list[Reply], channel: int | None) -> list[Reply]:
    """The replies, addressed to one group's channel. `channel` is None while the party is together."""
    return replies if channel is None else [each.replace(channel=channel) for each in replies]


def is_elsewhere(visit: Visit, reply: Reply) -> bool:
    return reply.channel not in (None, visit.viewer.channel)


def _not_posted(channel: int | None) -> Reply:
    cause = f"I could not post in <#{channel}>" if channel else "I don't know where the rest of the party play"
    return Reply(f"{cause}, so they have not seen that yet. It is saved: run /board there, and I will show it.")


def _copies(visit: Visit, reply: Reply) -> list[Reply]:
    """A copy of the reply for each channel that it belongs in."""
    if reply.private or (reply.update and visit.is_public_tap):
        return [reply]
    channels = [channel_for(visit, place) for place in visit.places] if reply.channel is None else [reply.channel]
    return [
        reply
        if channel == visit.viewer.channel
        else reply.replace(channel=channel, unprompted=True, update=False, otherwise=_not_posted(channel))
        for channel in sorted(channels, key=lambda channel: channel != visit.viewer.channel)
    ]


def placed(visit: Visit, reply: Reply) -> Reply:
    """The reply with each public message addressed to its groups' channels. If none stays here, the user is told."""
    if not visit.places:
        return reply
    messages = [copy for each in reply.flattened() for copy in _copies(visit, each)]
    away = [each for each in messages if is_elsewhere(visit, each)]
    messages = [each for each in messages if not is_elsewhere(visit, each)]
    if away and all(each.private for each in messages):
        where = dict.fromkeys(f"<#{each.channel}>" if each.channel else "the rest of the party" for each in away)
        notice = Reply(f"The party is split, so that goes to {listed(list(where))}.")
        messages.insert(1 if reply.private else 0, notice)
    return in_order([*messages, *away])


def hold(visit: Visit, reply: Reply, drawn: Version) -> None:
    visit.campaign.extra(Held).waiting[reply.channel or _UNKNOWN].append((reply, drawn))


async def take_held(visit: Visit) -> list[tuple[Reply, Version]]:
    """Takes the held messages for this channel.

    A command with options gets none, because Discord may show its options above a follow-up.
    """
    waiting, here = visit.campaign.extra(Held).waiting, visit.viewer.channel
    if not waiting or visit.exposure is not Exposure.NONE:
        return []
    channels = (here, _UNKNOWN) if visit.game.place_at(here) == REST else (here,)
    held = [each for channel in channels for each in waiting.pop(channel, ())]
    current = [await _up_to_date(visit, *each) for each in held]
    return [(reply.replace(channel=None, unprompted=False), drawn) for reply, drawn in filter(None, current)]


async def _up_to_date(visit: Visit, reply: Reply, drawn: Version) -> tuple[Reply, Version] | None:
    """A held message, redrawn if the history has changed, so that a reveal that was undone is not shown."""
    campaign = visit.campaign
    if (now := campaign.version).history == drawn.history:
        return reply, drawn
    game, again = campaign.game, None
    with suppress(Refusal):
        again = reply.card and await reply.card.draw(campaign, everyone_at(visit.viewer.channel))
    return (with_moments(again, game), now) if again and not again.private else None
