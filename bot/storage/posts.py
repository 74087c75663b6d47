"""The public messages that may need to be redrawn, and where they are."""

from collections.abc import Collection, Iterable
from pathlib import Path
from typing import NamedTuple

from bot.storage.database import Database
from bot.storage.files import connected
from bot.storage.statements import Insert, Statement, json_list, once

_UNKNOWN = -1  # in place of a fingerprint
_RESTORED = "restored"  # the setting that a restore leaves for the next start
_LATEST_POSTS, _LATEST_ACTIONS = 50, 2_000


class StoredPost(NamedTuple):
    """A message, and the `Card` that it shows. `drawn` is a fingerprint of what it last showed."""

    channel: int
    message: int
    card: str
    fields: str  # as a JSON list
    subject: int
    live: int
    drawn: int


_SELECT = f"SELECT {', '.join(StoredPost._fields)} FROM posts WHERE campaign = ?"
_PUT = f"INSERT OR REPLACE INTO posts (campaign, {', '.join(StoredPost._fields)}) VALUES (?, ?, ?, ?, ?, ?, ?, ?)"


async def live(database: Database, campaign: int) -> list[StoredPost]:
    return [StoredPost(*row) for row in await database.read(f"{_SELECT} AND live > 0 ORDER BY message", campaign)]


async def about(database: Database, campaign: int, subjects: Collection[int]) -> list[StoredPost]:
    sql = f"{_SELECT} AND subject IN (SELECT value FROM json_each(?))"
    return [StoredPost(*row) for row in await database.read(sql, campaign, json_list(subjects))]


async def latest(database: Database, campaign: int, most: int) -> list[StoredPost]:
    """A campaign's latest posts, ordered by their subjects' ids, which rise with time."""
    return [StoredPost(*row) for row in await database.read(f"{_SELECT} ORDER BY subject DESC LIMIT ?", campaign, most)]


async def recent_channels(database: Database, campaign: int) -> dict[int, int]:
    """The channels of a campaign's latest public messages, each with the id of the newest one there. Newest first."""
    sql = """SELECT channel, max(message) FROM
                 (SELECT channel, message FROM posts WHERE campaign = ? ORDER BY message DESC LIMIT ?)
             GROUP BY channel ORDER BY 2 DESC"""
    return dict(await database.read(sql, campaign, _LATEST_POSTS))


def mark_restored(path: Path) -> None:
    """Marks a database as restored, so that the next start redraws its live messages."""
    with connected(path) as connection:
        connection.execute("INSERT OR REPLACE INTO settings VALUES (?, '')", [_RESTORED])


async def possibly_outdated(database: Database) -> list[int]:
    """The campaigns whose live messages may be outdated at a start: those played last, or all after a restore."""
    if await database.read("SELECT 1 FROM settings WHERE name = ?", _RESTORED):
        await database.write(
            once("UPDATE posts SET drawn = ? WHERE live > 0", _UNKNOWN),
            once("DELETE FROM settings WHERE name = ?", _RESTORED),
        )
    sql = """SELECT id FROM (SELECT id, (SELECT max(seq) FROM journal WHERE campaign = campaigns.id) AS latest
                             FROM campaigns WHERE ready AND deleted_at IS NULL)
             WHERE EXISTS (SELECT 1 FROM posts WHERE campaign = id AND live > 0
                           AND (drawn = ? OR latest > (SELECT max(seq) FROM journal) - ?))
             ORDER BY latest DESC"""
    return [id for (id,) in await database.read(sql, _UNKNOWN, _LATEST_ACTIONS)]


def put(campaign: int, rows: Iterable[StoredPost]) -> Statement:
    return Insert(_PUT, [(campaign, *row) for row in rows])


def drop(campaign: int, rows: Iterable[StoredPost]) -> Statement:
    sql = "DELETE FROM posts WHERE campaign = ? AND subject = ? AND message = ?"
    return Statement(sql, [(campaign, row.subject, row.message) for row in rows])
