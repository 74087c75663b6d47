"""What a user has entered so far, kept so that the button beside it works after a restart."""

import time
from typing import TypeVar

from bot.storage import codec
from bot.storage.database import Database, once

T = TypeVar("T")

DRAFT_DAYS = 90


async def save(database: Database, id: int, guild: int, author: int, draft: object) -> None:
    values = (id, guild, author, int(time.time()), type(draft).__name__, codec.dump(draft))
    await database.write(once("INSERT OR REPLACE INTO drafts VALUES (?, ?, ?, ?, ?, ?)", *values))


async def load(database: Database, kind: type[T], id: int, guild: int) -> tuple[T, int] | None:
    """The draft and its author."""
    sql = "SELECT body, author FROM drafts WHERE id = ? AND guild = ? AND kind = ?"
    rows = await database.read(sql, id, guild, kind.__name__)
    return (codec.load(kind, rows[0][0]), rows[0][1]) if rows else None
