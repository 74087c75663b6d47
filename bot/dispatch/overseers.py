"""Whom to ping, to reach a campaign's Overseers."""

import asyncio
from contextlib import suppress

from bot.campaigns.access import oversees
from bot.dispatch.visit import Visit
from bot.errors import StorageError
from bot.listings import Listing
from bot.messages.requests import FAILURES, is_transient
from bot.storage import participants

_MAX_ROLE_HOLDERS = 10
_LOOK_UP_SECONDS = 1.0


async def overseers_to_ping(visit: Visit, listing: Listing) -> list[int]:
    """The Overseers to ping. It includes users known to hold an Overseer role, as the role may not be mentionable."""
    guild, acted = visit.interaction.guild, list[int]()
    if listing.overseer_roles:
        with suppress(StorageError):
            acted = await participants.recent_overseers(visit.services.database, listing.id, _MAX_ROLE_HOLDERS)

    async def still_oversees(user: int) -> bool:
        assert guild
        try:
            member = await visit.services.outbox.requests.once(lambda: guild.fetch_member(user), _LOOK_UP_SECONDS)
        except FAILURES as error:
            return is_transient(error)  # If it is unknown, ping them anyway.
        return oversees(member, listing)

    others = sorted(set(acted) - set(listing.overseers))
    held = await asyncio.gather(*map(still_oversees, others))
    return [*listing.overseers, *(user for user, holds in zip(others, held, strict=True) if holds)]


def roles_to_ping(listing: Listing) -> list[int]:
    """The Overseer roles to ping. @everyone, which has the server's id, is left out."""
    return [role for role in listing.overseer_roles if role != listing.guild]
