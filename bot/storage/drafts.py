"""What a user has entered so far, kept so that the button beside it works after a restart."""

from bot.storage import codec
from bot.storage.database import Database
from bot.storage.statements import Statement, once
from engine import limits
from engine.model.fields import users_in
from engine.model.kinds import DRAFTS, Draft

DRAFT_DAYS = 90
_KEEP_THE_LATEST = """DELETE FROM drafts WHERE id IN (SELECT id FROM drafts WHERE guild = ? AND author = ?
                       ORDER BY saved_at DESC, id DESC LIMIT -1 OFFSET ?)"""


def put(id: int, guild: int, author: int, now: int, draft: Draft) -> list[Statement]:
    """The statements that save a draft. If its author has too many, their oldest is deleted."""
    values = (id, guild, author, next(iter(users_in(draft)), None), now, draft.tag, codec.dump(draft))
    return [
        once("INSERT OR REPLACE INTO drafts VALUES (?, ?, ?, ?, ?, ?, ?)", *values),
        once(_KEEP_THE_LATEST, guild, author, limits.DRAFTS),
    ]


async def load(database: Database, id: int, guild: int) -> tuple[Draft, int] | None:
    """The draft and its author."""
    rows = await database.read("SELECT tag, body, author FROM drafts WHERE id = ? AND guild = ?", id, guild)
    return next(((codec.load(DRAFTS[tag], body), author) for tag, body, author in rows), None)
