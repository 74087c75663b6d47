"""Each server as a whole: how much it stores, and whether it has removed the bot.

The campaigns of a server that removed the bot stay until the host purges them.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from bot.storage.database import Database
from bot.storage.files import connected
from bot.storage.migrations import migrations
from bot.storage.schema import version_of
from bot.storage.statements import Statement, json_list, once

_INSERT = "INSERT OR IGNORE INTO departures SELECT guild, ? FROM campaigns WHERE"
_LISTED = "(SELECT value FROM json_each(?))"


class Departure(NamedTuple):
    """A server, when the bot found itself removed, and what it still stores."""

    guild: int
    since: int
    campaigns: int
    bytes: int


async def bytes_used(database: Database, guild: int) -> int:
    """The bytes that a server's campaigns, including deleted ones, and its drafts use. Triggers keep the totals."""
    sql = """SELECT (SELECT total(bytes) FROM campaigns JOIN usage ON campaign = id WHERE guild = ?1)
                  + (SELECT total(bytes) FROM draft_usage WHERE guild = ?1)"""
    [(used,)] = await database.read(sql, guild)
    return int(used)


def left(guild: int, now: int) -> Statement:
    return once(f"{_INSERT} guild = ?", now, guild)


def came_back(guild: int) -> Statement:
    return once("DELETE FROM departures WHERE guild = ?", guild)


def reconcile(guilds: Iterable[int], now: int) -> list[Statement]:
    """Given the servers that the bot is on now, records who removed or added it while it was off."""
    present = json_list(guilds)
    return [
        once(f"DELETE FROM departures WHERE guild IN {_LISTED}", present),
        once(f"{_INSERT} guild NOT IN {_LISTED}", now, present),
    ]


def departed_before(path: Path, moment: int) -> list[Departure]:
    """The servers that removed the bot before this time, oldest first.

    It only reads, so it works while the bot runs.
    """
    sql = """SELECT guild, since, count(*), sum(bytes) FROM departures JOIN campaigns USING (guild)
             JOIN usage ON campaign = id WHERE since <= ? GROUP BY guild ORDER BY since, guild"""
    newest = len(migrations())
    with connected(path, write=False) as connection:
        if version_of(connection, path, newest) < newest:
            return []
        return [Departure(*row) for row in connection.execute(sql, [moment])]
