"""When each player last opened their casebook, as the ids of those visits. It is not part of the game."""

from bot.storage.database import Database
from bot.storage.statements import Statement, once


async def load(database: Database, campaign: int, user: int) -> tuple[int, int]:
    """The ids of the user's previous and latest looks. 0 means never."""
    sql = "SELECT looked_before, looked FROM participants WHERE campaign = ? AND user = ?"
    return next(((before, latest) for before, latest in await database.read(sql, campaign, user)), (0, 0))


def put(campaign: int, user: int, look: int) -> Statement:
    """Nothing is stored for a campaign that has just been erased."""
    sql = """INSERT INTO participants (campaign, user, looked) SELECT id, ?2, ?3 FROM campaigns WHERE id = ?1 AND ready
             ON CONFLICT (campaign, user) DO UPDATE SET looked_before = looked, looked = excluded.looked"""
    return once(sql, campaign, user, look)
