"""The campaigns on each server."""

import logging

from bot.errors import Damaged
from bot.listings import Listing
from bot.storage import codec
from bot.storage.database import Database
from bot.storage.statements import Statement, once

log = logging.getLogger(__name__)


async def load(database: Database, guild: int) -> list[Listing]:
    rows = await database.read("SELECT body FROM campaigns WHERE guild = ? AND ready ORDER BY id", guild)
    try:
        return [codec.load(Listing, body) for (body,) in rows]
    except ValueError:
        log.error("Server %d has a campaign whose listing is damaged. Run `veil check`.", guild)
        raise Damaged from None


async def ids(database: Database, guild: int | None) -> list[int]:
    """Of one server's campaigns, or of all. Deleted ones too."""
    where = "" if guild is None else f"AND guild = {guild:d}"
    return [id for (id,) in await database.read(f"SELECT id FROM campaigns WHERE ready {where} ORDER BY id")]


async def server_of(database: Database, campaign: int) -> int:
    rows = await database.read("SELECT guild FROM campaigns WHERE id = ?", campaign)
    return rows[0][0] if rows else 0


def add(listing: Listing, *, ready: bool) -> Statement:
    return once(
        "INSERT INTO campaigns VALUES (?, ?, ?, NULL, ?)", listing.id, listing.guild, ready, codec.dump(listing)
    )


def finish(campaign: int) -> Statement:
    return once("UPDATE campaigns SET ready = 1 WHERE id = ?", campaign)


def update(listing: Listing) -> Statement:
    """It leaves alone one whose erasure has begun."""
    sql = "UPDATE campaigns SET deleted_at = ?, body = ? WHERE id = ? AND ready"
    return once(sql, listing.deleted_at, codec.dump(listing), listing.id)
