"""Format 3 keeps an original of each thing that a file brought, so that an update knows what play has removed."""

import sqlite3
import zlib
from typing import Any

import orjson

_UNDO, _REDO = 12, 13
_HALVES = ("text", "pictures", "secret", "secret_pictures", "filing")
_REMOVALS = f"""SELECT campaign, checksum, reason || events || links, changes FROM journal
                WHERE stands AND kind NOT IN ({_UNDO}, {_REDO}) AND instr(changes, '"digests"') ORDER BY seq DESC"""


def _holder_name(connection: sqlite3.Connection, campaign: int, being: int) -> str:
    sql = """SELECT coalesce(json_extract(body, '$.bare.name'), json_extract(body, '$.name')) FROM records
             WHERE campaign = ? AND key IN (?, ?) AND json_valid(body) ORDER BY key DESC"""
    found = connection.execute(sql, (campaign, f"original:{being}", f"being:{being}")).fetchone()
    return str(found[0]) if found else ""


def _add_original(connection: sqlite3.Connection, campaign: int, key: str, old: dict[str, Any]) -> None:
    if connection.execute("SELECT 1 FROM records WHERE campaign = ? AND key = ? AND live", (campaign, key)).fetchone():
        return
    # Its pictures may have been deleted as unused.
    stored = {name for (name,) in connection.execute("SELECT name FROM picture_uses WHERE campaign = ?", [campaign])}
    halves = {name: old[name] for name in _HALVES if name in old}
    for name in {"pictures", "secret_pictures"} & halves.keys():
        halves[name] = [picture for picture in halves[name] if picture in stored]
        sql = "UPDATE picture_uses SET used = 1 WHERE campaign = ? AND name = ?"
        connection.executemany(sql, [(campaign, picture) for picture in halves[name]])
    bare = {name: value for name, value in old.items() if name not in _HALVES}
    holder = _holder_name(connection, campaign, old["being"]) if old.get("being") else ""
    body = orjson.dumps({"id": old["id"], "bare": bare, "holder": holder, **halves})
    row = (campaign, f"original:{old['id']}", zlib.crc32(body), body.decode())
    connection.execute("INSERT OR IGNORE INTO records VALUES (?, ?, 'original', 1, ?, ?)", row)


def move_rows(connection: sqlite3.Connection) -> None:
    """Makes originals for the things that play removed, from the journal. Those still in play have their digests."""
    for campaign, checksum, rest, changes in connection.execute(_REMOVALS):
        if checksum == zlib.crc32((rest + changes).encode()):
            for tag, key, old in orjson.loads(changes):
                dropped = tag in ("entity", "investigator", "counter", "named_table") and isinstance(old, dict)
                if dropped and (old.get("filing") or {}).get("digests"):
                    _add_original(connection, campaign, key, old)
