"""The display names of those who take part in a campaign, as they were last seen."""

from collections.abc import Mapping

from bot.storage.database import Database
from bot.storage.statements import Statement


async def load(database: Database, campaign: int) -> dict[int, str]:
    rows = await database.read("SELECT user, name FROM participants WHERE campaign = ? AND name != ''", campaign)
    return {row[0]: row[1] for row in rows}


def put(campaign: int, names: Mapping[int, str]) -> Statement:
    """The statement that saves users' names. It does nothing for a campaign that has just been erased."""
    sql = """INSERT INTO participants (campaign, user, name) SELECT id, ?2, ?3 FROM campaigns WHERE id = ?1 AND ready
             ON CONFLICT (campaign, user) DO UPDATE SET name = excluded.name"""
    return Statement(sql, [(campaign, user, name) for user, name in names.items()])
