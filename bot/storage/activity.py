"""Where a campaign has been played lately, and by which Overseers."""

from bot.storage.database import Database
from engine.action.entry import ActionKind

_LATEST_POSTS, _LATEST_ACTIONS = 50, 2_000


async def channels(database: Database, campaign: int) -> dict[int, int]:
    """The channels of its latest public messages, each with the id of the newest one there. Newest first."""
    sql = """SELECT channel, max(message) FROM
                 (SELECT channel, message FROM posts WHERE campaign = ? ORDER BY message DESC LIMIT ?)
             GROUP BY channel ORDER BY 2 DESC"""
    return {row[0]: row[1] for row in await database.read(sql, campaign, _LATEST_POSTS)}


async def overseers(database: Database, campaign: int, most: int) -> list[int]:
    """The users who have acted as a campaign's Overseer, latest first. Some may no longer be one."""
    sql = """SELECT author FROM (SELECT author, seq, links FROM journal WHERE campaign = ? ORDER BY seq DESC LIMIT ?)
             WHERE author AND json_extract(links, '$.as_overseer') GROUP BY author ORDER BY max(seq) DESC LIMIT ?"""
    return [author for (author,) in await database.read(sql, campaign, _LATEST_ACTIONS, most)]


async def latest_actions(database: Database, campaign: int, most: int) -> list[int]:
    """The ids of a campaign's latest actions other than writing, newest first."""
    sql = f"SELECT id FROM journal WHERE campaign = ? AND kind != {ActionKind.NOTE} ORDER BY seq DESC LIMIT ?"
    return [id for (id,) in await database.read(sql, campaign, most)]
