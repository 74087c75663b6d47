"""The servers that have removed the bot. Their campaigns stay until the host purges them."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import orjson

from bot.storage.files import connected
from bot.storage.migrations import migrations
from bot.storage.schema import version_of
from bot.storage.statements import Statement, once

_NOTE = "INSERT OR IGNORE INTO departures SELECT guild, ? FROM campaigns WHERE"
_LISTED = "(SELECT value FROM json_each(?))"


class Departure(NamedTuple):
    """A server, when the bot found itself removed, and what it still stores."""

    guild: int
    since: int
    campaigns: int
    bytes: int


def left(guild: int, now: int) -> Statement:
    return once(f"{_NOTE} guild = ?", now, guild)


def came_back(guild: int) -> Statement:
    return once("DELETE FROM departures WHERE guild = ?", guild)


def only_on(guilds: Iterable[int], now: int) -> list[Statement]:
    """For whatever happened while the bot was off."""
    present = orjson.dumps(list(guilds)).decode()
    return [
        once(f"DELETE FROM departures WHERE guild IN {_LISTED}", present),
        once(f"{_NOTE} guild NOT IN {_LISTED}", now, present),
    ]


def before(path: Path, moment: int) -> list[Departure]:
    """Oldest first. It only reads, so it works while the bot runs."""
    sql = """SELECT guild, since, count(*), sum(bytes) FROM departures JOIN campaigns USING (guild)
             JOIN usage ON campaign = id WHERE since <= ? GROUP BY guild ORDER BY since, guild"""
    newest = len(migrations())
    with connected(path, write=False) as connection:
        if version_of(connection, path, newest) < newest:
            return []
        return [Departure(*row) for row in connection.execute(sql, [moment])]
