"""A campaign's users: their display names, when they opened their casebook, and who has acted as an Overseer."""

from collections.abc import Mapping

from bot.storage.database import Database
from bot.storage.statements import Statement, once

_LATEST_ACTIONS = 2_000


async def load_names(database: Database, campaign: int) -> dict[int, str]:
    return dict(await database.read("SELECT user, name FROM participants WHERE campaign = ? AND name != ''", campaign))


def put_names(campaign: int, names: Mapping[int, str]) -> Statement:
    """The statement that saves users' names. It does nothing for a campaign that has just been erased."""
    sql = """INSERT INTO participants (campaign, user, name) SELECT id, ?2, ?3 FROM campaigns WHERE id = ?1 AND ready
             ON CONFLICT (campaign, user) DO UPDATE SET name = excluded.name"""
    return Statement(sql, [(campaign, user, name) for user, name in names.items()])


async def load_looks(database: Database, campaign: int, user: int) -> tuple[int, int]:
    """The ids of the last two visits in which the user opened their casebook, the older first. 0 means never."""
    sql = "SELECT looked_before, looked FROM participants WHERE campaign = ? AND user = ?"
    return next(((before, latest) for before, latest in await database.read(sql, campaign, user)), (0, 0))


def put_look(campaign: int, user: int, look: int) -> Statement:
    """The statement that saves a look. It does nothing for a campaign that has just been erased."""
    sql = """INSERT INTO participants (campaign, user, looked) SELECT id, ?2, ?3 FROM campaigns WHERE id = ?1 AND ready
             ON CONFLICT (campaign, user) DO UPDATE SET looked_before = looked, looked = excluded.looked"""
    return once(sql, campaign, user, look)


async def recent_overseers(database: Database, campaign: int, most: int) -> list[int]:
    """The users who have acted as a campaign's Overseer, latest first. Some may no longer be one."""
    sql = """SELECT author FROM (SELECT author, seq, links FROM journal WHERE campaign = ? ORDER BY seq DESC LIMIT ?)
             WHERE author AND json_extract(links, '$.as_overseer') GROUP BY author ORDER BY max(seq) DESC LIMIT ?"""
    return [author for (author,) in await database.read(sql, campaign, _LATEST_ACTIONS, most)]
