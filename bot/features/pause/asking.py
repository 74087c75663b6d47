"""Sends a request to pause to the asker's table. Nothing here may show, store or log who asked."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import discord

from bot.dispatch.overseers import overseers_to_ping, roles_to_ping
from bot.dispatch.visit import Visit
from bot.errors import StorageError
from bot.features.pause import views
from bot.listings import Listing
from bot.messages.replies import Reply
from bot.storage import posts
from engine.model.game import Game


class Table(NamedTuple):
    """A campaign, its game, and the channels where it was played recently (see `posts.recent_channels`)."""

    listing: Listing
    game: Game
    recent_channels: dict[int, int]

    @property
    def channels(self) -> list[int]:
        """Where to post: each group's channel if the party is split, or else the last channel played in."""
        location = self.listing.location
        fixed = [location.id] if location.scope == "channel" else []
        if not self.game.is_split:
            return [*self.recent_channels, *fixed][:1]
        others = [channel for channel in (*self.recent_channels, *fixed) if not self.game.place_at(channel)]
        found = (self.game.channel_of(place) or next(iter(others), 0) for place in self.game.places())
        return list(filter(None, found))


async def _table(visit: Visit, listing: Listing) -> Table:
    """Loads a campaign's table. Storage errors are ignored, because a damaged campaign must not block a pause."""
    game, recent_channels = Game(), dict[int, int]()
    with suppress(StorageError):
        recent_channels = await posts.recent_channels(visit.services.database, listing.id)
        game = (await visit.services.campaigns.get(listing.id)).game
    return Table(listing, game, recent_channels)


async def _askers_table(visit: Visit) -> Table | None:
    """The campaign of this channel; or else, of the asker's campaigns on this server, the one played last."""
    if visit.campaign_id:
        return await _table(visit, visit.listing)
    member = visit.member
    listings = await visit.services.directory.listings(member.guild) if member.guild else []
    tables = [await _table(visit, listing) for listing in listings if listing.deleted_at is None]
    theirs = (
        table
        for table in tables
        if member.oversees(table.listing) or any(each.player == member.id for each in table.game.investigators())
    )
    return max(theirs, key=lambda table: max(table.recent_channels.values(), default=0), default=None)


async def _post(visit: Visit, channels: Sequence[int], request: Reply) -> list[int]:
    """Posts the request, and returns the channels where that worked. It is not a reply, which would name the asker."""
    sent = await asyncio.gather(*(visit.services.outbox.post(channel, request, 0) for channel in channels))
    return [each.channel for each in sent if each]


async def ask_to_pause(visit: Visit) -> Reply:
    here = visit.interaction.channel_id or 0
    if (table := await _askers_table(visit)) is None:
        return views.outside_any_campaign(posted=bool(await _post(visit, [here], views.request())))
    listing, channels = table.listing, set(table.channels)
    # Posting in a thread where nobody plays would suggest that one of its few members asked.
    in_thread = isinstance(visit.interaction.channel, discord.Thread)
    if visit.campaign_id and not (in_thread and channels):
        channels.add(here)
    overseers = await overseers_to_ping(visit, listing)
    request = views.request(overseers, roles_to_ping(listing))
    posted = await _post(visit, sorted(channels), request)
    failed, messaged = sorted(channels.difference(posted)), False
    if failed or not posted:
        direct = (visit.services.outbox.message_user(user, views.to_overseer(listing)) for user in overseers)
        messaged = any(await asyncio.gather(*direct))
    return views.outcome(posted, failed, messaged=messaged)
