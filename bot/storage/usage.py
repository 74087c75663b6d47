"""How much is stored. Triggers keep the sums, so no write can miss them."""

from collections.abc import Iterable
from itertools import chain
from operator import length_hint

from bot.storage.database import Database
from bot.storage.statements import Statement

_ROW_BYTES = 100


async def of_server(database: Database, guild: int) -> int:
    """In bytes: its campaigns, deleted ones too, and its drafts."""
    sql = """SELECT (SELECT total(bytes) FROM campaigns JOIN usage ON campaign = id WHERE guild = ?1)
                  + (SELECT total(bytes) FROM draft_usage WHERE guild = ?1)"""
    [(used,)] = await database.read(sql, guild)
    return int(used)


def weight(statements: Iterable[Statement]) -> int:
    """About the most that these could add."""
    rows = [row for statement in statements for row in statement.rows]
    return _ROW_BYTES * len(rows) + sum(map(length_hint, chain.from_iterable(rows)))
