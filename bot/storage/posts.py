"""Where the messages that keep themselves current are."""

from typing import NamedTuple

from bot.storage.database import Database, Statement, once


class Post(NamedTuple):
    channel: int
    message: int


async def load(database: Database, campaign: int) -> dict[str, Post]:
    rows = await database.read("SELECT key, channel, message FROM posts WHERE campaign = ? ORDER BY message", campaign)
    return {key: Post(channel, message) for key, channel, message in rows}


def put(campaign: int, key: str, post: Post) -> Statement:
    return once("INSERT OR REPLACE INTO posts VALUES (?, ?, ?, ?)", campaign, key, *post)


def drop(campaign: int, keys: list[str]) -> Statement:
    return Statement("DELETE FROM posts WHERE campaign = ? AND key = ?", [(campaign, key) for key in keys])
