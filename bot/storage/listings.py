"""The campaigns on each server."""

import logging
import re
from typing import cast

from bot.errors import Damaged
from bot.listings import Listing, Location, Scope
from bot.storage import codec
from bot.storage.database import Database
from bot.storage.statements import Statement, once

log = logging.getLogger(__name__)

_STORED_LOCATION = re.compile(r'"(server|category|channel)", ?(\d{1,19})]')
_NOWHERE = Location("channel", 0)


def _parse(campaign: int, body: bytes) -> Listing | None:
    try:
        return codec.load(Listing, body)
    except ValueError:
        log.error("Campaign %d has a damaged listing. Run `veil check`.", campaign)
        return None


def _likely_location(body: bytes, guild: int, taken: list[Location]) -> Location:
    """A guess at a damaged listing's location, so that commands there don't go to a wider campaign."""
    stored = _STORED_LOCATION.search(body.decode(errors="replace"))
    location = Location(cast("Scope", stored[1]), int(stored[2])) if stored else Location("server", guild)
    return _NOWHERE if location in taken else location


async def load(database: Database, guild: int) -> list[Listing]:
    """A server's listings. A damaged one is replaced by a placeholder, so that the other campaigns still work."""
    sql = "SELECT id, deleted_at, CAST(body AS BLOB) FROM campaigns WHERE guild = ? AND ready ORDER BY id"
    rows = await database.read(sql, guild)
    found = {id: listing for id, _, body in rows if (listing := _parse(id, body))}
    for id, deleted_at, body in rows:
        if id not in found:
            taken = [listing.location for listing in found.values() if listing.deleted_at is None]
            location = _likely_location(body, guild, taken)
            found[id] = Listing(
                id=id, guild=guild, name="Damaged campaign", location=location, overseers=(), deleted_at=deleted_at
            )
    return [found[id] for id, *_ in rows]


async def server_of(database: Database, campaign: int) -> int:
    """A campaign's server. Raises `Damaged` if its listing can't be read, because its Overseers are then unknown."""
    rows = await database.read("SELECT guild, CAST(body AS BLOB) FROM campaigns WHERE id = ?", campaign)
    if rows and not _parse(campaign, rows[0][1]):
        raise Damaged
    return rows[0][0] if rows else 0


def add(listing: Listing, *, ready: bool) -> Statement:
    return once(
        "INSERT INTO campaigns VALUES (?, ?, ?, NULL, ?)", listing.id, listing.guild, ready, codec.dump(listing)
    )


def finish(campaign: int) -> Statement:
    return once("UPDATE campaigns SET ready = 1 WHERE id = ?", campaign)


def update(listing: Listing) -> Statement:
    """The statement that saves a listing. It does nothing to a campaign that is being erased."""
    sql = "UPDATE campaigns SET deleted_at = ?, body = ? WHERE id = ? AND ready"
    return once(sql, listing.deleted_at, codec.dump(listing), listing.id)
