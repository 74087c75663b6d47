"""What is kept about a campaign's users outside the game: their display names, and their looks at the casebook."""

from collections.abc import Mapping

from bot.storage.database import Database
from bot.storage.statements import Statement, once


async def load_names(database: Database, campaign: int) -> dict[int, str]:
    rows = await database.read("SELECT user, name FROM participants WHERE campaign = ? AND name != ''", campaign)
    return {row[0]: row[1] for row in rows}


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
