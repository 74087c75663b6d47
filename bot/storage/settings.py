"""What the bot remembers about itself."""

from bot.storage.database import Database
from bot.storage.statements import once


async def get(database: Database, name: str) -> str | None:
    rows = await database.read("SELECT value FROM settings WHERE name = ?", name)
    return rows[0][0] if rows else None


async def put(database: Database, name: str, value: str) -> None:
    await database.write(once("INSERT OR REPLACE INTO settings VALUES (?, ?)", name, value))
