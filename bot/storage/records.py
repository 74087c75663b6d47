"""Each campaign's current records. A being that has left is kept with live = 0, so that history can name it."""

import asyncio
import logging
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from bot.errors import Damaged
from bot.storage import codec
from bot.storage.database import Database
from bot.storage.readers import SqlRow
from bot.storage.statements import Insert, Statement, json_list
from engine.action.changes import Change
from engine.model.beings import Being, being_key
from engine.model.game import Game
from engine.model.kinds import Record, Value
from engine.model.notes import Note

log = logging.getLogger(__name__)

_PUT = """INSERT INTO records VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (campaign, key)
          DO UPDATE SET tag = excluded.tag, live = excluded.live, checksum = excluded.checksum, body = excluded.body"""
_DROP = "DELETE FROM records WHERE campaign = ? AND key = ?"
# Small, so that one read does not delay other servers.
_BATCH = 100
# More than this is encoded and decoded in a thread, so that it does not block the event loop.
BYTES_ON_THE_LOOP = 256 << 10


def _record(campaign: int, key: str, tag: str, body: str, checksum: int) -> Record:
    try:
        return codec.load_record(tag, body, checksum)
    except (KeyError, ValueError):
        log.error("Campaign %d has a damaged record, %s. Run `veil check`.", campaign, key)
        raise Damaged from None


def _compact(value: Any, known: dict[object, Any]) -> Any:
    """A copy that shares equal parts through `known`. This halves a loaded campaign's memory.

    A case's thing and its `Original` have the same texts and filing, and most records hold the same few ids. Also,
    instances that Python makes share one table of field names, while each that pydantic makes has its own.
    """
    kind = type(value)
    if kind is str or kind is int:
        return known.setdefault(value, value)
    if kind is tuple:
        return tuple([_compact(part, known) for part in value])
    if kind is dict:
        return known.setdefault((dict, *value.items()), value)
    if not isinstance(value, Value):
        return value
    parts = {name: _compact(part, known) if part or part == {} else part for name, part in vars(value).items()}
    if isinstance(value, Record):
        return kind(**parts)
    # Its parts are shared by now, so equal ones are the same objects.
    return known.setdefault((kind, *map(id, parts.values())), kind(**parts))


async def load(database: Database, campaign: int) -> tuple[Game, dict[str, int]]:
    """The game, and each record's `size`."""
    sql = f"""SELECT key, tag, body, checksum FROM records WHERE campaign = ? AND key > ? AND live
              ORDER BY key LIMIT {_BATCH}"""
    found, sizes, after = list[Record](), dict[str, int](), ""
    known: dict[object, Any] = {}

    def decode(rows: Sequence[SqlRow]) -> None:
        for key, tag, body, checksum in rows:
            found.append(_compact(_record(campaign, key, tag, body, checksum), known))
            sizes[key] = size(found[-1], body)

    while True:
        rows = await database.read(sql, campaign, after)
        if sum(len(row[2]) for row in rows) > BYTES_ON_THE_LOOP:
            await asyncio.to_thread(decode, rows)
        else:
            decode(rows)
        if len(rows) < _BATCH:
            return Game(found), sizes
        after = rows[-1][0]


def size(record: Record, body: str) -> int:
    """A record's bytes in an export, which leaves out deleted notes."""
    return 0 if isinstance(record, Note) and record.deleted else len(body.encode())


async def departed(database: Database, campaign: int, named: Collection[int] | None = None) -> dict[int, Being]:
    """The beings that have left the game, by id: all of them, or only those `named`."""
    sql, values = "SELECT key, tag, body, checksum FROM records WHERE campaign = ? AND NOT live", [campaign]
    if named is None:
        rows = await database.read(sql, *values)
    else:
        keys = json_list(map(being_key, named))
        rows = await database.read(f"{sql} AND key IN (SELECT value FROM json_each(?))", *values, keys) if named else []
    found = (_record(campaign, *row) for row in rows)
    return {being.id: being for being in found if isinstance(being, Being)}


def _row(campaign: int, record: Record, change: Change | None = None, *, live: bool) -> SqlRow:
    body = codec.dump_record(record, change)
    return campaign, record.key, record.tag, live, codec.checksum(body), body


def put(campaign: int, records: Iterable[Record], *, live: bool = True) -> Statement:
    return Insert(_PUT, [_row(campaign, record, live=live) for record in records])


def apply(campaign: int, changes: Sequence[Change], game: Game) -> tuple[list[Statement], dict[str, int]]:
    """The statements that store these changes, and each changed record's new size. `game` already has the changes."""
    kept: list[SqlRow] = []
    dropped: list[SqlRow] = []
    sizes = dict.fromkeys((change.key for change in changes), 0)
    for change in changes:
        if record := game.get(change.key):
            kept.append(_row(campaign, record, change, live=True))
            sizes[change.key] = size(record, kept[-1][-1])
        elif isinstance(change.dropped, Being):
            kept.append(_row(campaign, change.dropped, live=False))
        else:
            dropped.append((campaign, change.key))
    return [Insert(_PUT, kept), Statement(_DROP, dropped)], sizes
