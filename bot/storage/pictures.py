"""Each campaign's pictures, by name, and deleting those that nothing uses."""

from collections.abc import Collection

from bot.storage.database import Database
from bot.storage.journal import ERASED
from bot.storage.statements import Statement, json_list, once
from engine import limits
from engine.action.entry import UNDO_AND_REDO

_NAMED = "name IN (SELECT value FROM json_each(?2))"
_CAN_BE_UNDONE = f"""SELECT 1 FROM journal AS it WHERE it.id = let_go AND it.changes != '{ERASED}' AND NOT EXISTS (
    SELECT 1 FROM journal WHERE campaign = it.campaign AND seq > coalesce(it.stands, it.seq) AND stands
    AND kind NOT IN ({", ".join(str(kind.value) for kind in UNDO_AND_REDO)}) LIMIT 1 OFFSET {limits.UNDO_DEPTH})"""
_SWEEP = f"""DELETE FROM picture_uses WHERE NOT used AND NOT EXISTS ({_CAN_BE_UNDONE})
             AND NOT EXISTS (SELECT 1 FROM drafts WHERE drafts.id = let_go)"""
_KEEP_THE_LATEST = """DELETE FROM picture_uses WHERE campaign = ?1 AND name IN (
    SELECT name FROM (SELECT name, sum(size) OVER (ORDER BY let_go DESC, name) AS so_far
                      FROM picture_uses WHERE campaign = ?1 AND NOT used) WHERE so_far > ?2)"""


async def sizes(database: Database, campaign: int) -> dict[str, int]:
    """The bytes in each of a campaign's pictures."""
    return dict(await database.read("SELECT name, size FROM picture_uses WHERE campaign = ?", campaign))


async def load(database: Database, campaign: int, name: str) -> bytes | None:
    rows = await database.read("SELECT data FROM pictures WHERE campaign = ? AND name = ?", campaign, name)
    return rows[0][0] if rows else None


def add(campaign: int, name: str, data: bytes, *, used: bool = True) -> list[Statement]:
    return [
        once("INSERT OR IGNORE INTO picture_uses VALUES (?, ?, ?, ?, 0)", campaign, name, len(data), used),
        once("INSERT OR IGNORE INTO pictures VALUES (?, ?, ?)", campaign, name, data),
    ]


def keep_for(campaign: int, names: Collection[str], id: int) -> Statement:
    """Keeps these unused pictures while the entry with this id can be undone, or the draft with this id exists."""
    return once(f"UPDATE picture_uses SET let_go = ?3 WHERE campaign = ?1 AND {_NAMED}", campaign, json_list(names), id)


def keep_only(campaign: int, used: Collection[str]) -> list[Statement]:
    """Deletes the pictures that are not `used`, except those that an undo could restore, up to a size limit."""
    return [
        once(f"UPDATE picture_uses SET used = {_NAMED} WHERE campaign = ?1", campaign, json_list(used)),
        once(f"{_SWEEP} AND campaign = ?", campaign),
        once(_KEEP_THE_LATEST, campaign, limits.CAMPAIGN_PICTURE_BYTES),
    ]


def sweep() -> Statement:
    """Deletes the unused pictures of every campaign that no undo and no draft can bring back."""
    return once(_SWEEP)
