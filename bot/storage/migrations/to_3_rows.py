"""Rewriting stored records and events as plain JSON. A damaged row is left alone, so that checks still find it."""

import sqlite3
import zlib
from collections.abc import Callable, Collection
from typing import Any

import orjson

Json = dict[str, Any]


def _rewrite_journal(
    connection: sqlite3.Connection, column: str, tags: Collection[str], rewrite: Callable[[int, Any], Any]
) -> None:
    holds_one = " OR ".join(f"""instr({column}, '["{tag}",')""" for tag in tags)
    for (seq,) in connection.execute(f"SELECT seq FROM journal WHERE {holds_one}").fetchall():
        sql = "SELECT campaign, checksum, reason, events, links, changes FROM journal WHERE seq = ?"
        campaign, checksum, *texts = connection.execute(sql, [seq]).fetchone()
        if checksum == zlib.crc32("".join(texts).encode()):
            at = ("reason", "events", "links", "changes").index(column)
            texts[at] = orjson.dumps(rewrite(campaign, orjson.loads(texts[at]))).decode()
            sql = f"UPDATE journal SET checksum = ?, {column} = ? WHERE seq = ?"
            connection.execute(sql, (zlib.crc32("".join(texts).encode()), texts[at], seq))


def rewrite_records(
    connection: sqlite3.Connection, tags: Collection[str], upgraded: Callable[[int, Json], Json]
) -> None:
    """Rewrites the records in play, and those that an undo could restore. `upgraded` takes a campaign and a record."""
    sql = "SELECT rowid FROM records WHERE tag IN (SELECT value FROM json_each(?))"
    for (rowid,) in connection.execute(sql, [orjson.dumps(list(tags)).decode()]).fetchall():
        sql = "SELECT campaign, checksum, body FROM records WHERE rowid = ?"
        campaign, checksum, body = connection.execute(sql, [rowid]).fetchone()
        if checksum == zlib.crc32(body.encode()):
            new = orjson.dumps(upgraded(campaign, orjson.loads(body)))
            sql = "UPDATE records SET checksum = ?, body = ? WHERE rowid = ?"
            connection.execute(sql, (zlib.crc32(new), new.decode(), rowid))

    def with_dropped(campaign: int, changes: list[Any]) -> list[Any]:
        return [
            (tag, key, upgraded(campaign, change) if tag in tags and isinstance(change, dict) else change)
            for tag, key, change in changes
        ]

    _rewrite_journal(connection, "changes", tags, with_dropped)


def rewrite_changes(
    connection: sqlite3.Connection, tags: Collection[str], upgraded: Callable[[str, list[Any]], list[Any]]
) -> None:
    """`upgraded` takes a record's tag and the deltas of one change to it. A change with none left is removed."""

    def each_upgraded(_: int, changes: list[Any]) -> list[Any]:
        new = [
            (tag, key, upgraded(tag, change) if tag in tags and isinstance(change, list) else change)
            for tag, key, change in changes
        ]
        return [change for change in new if change[2] != []]

    _rewrite_journal(connection, "changes", tags, each_upgraded)


def rewrite_events(
    connection: sqlite3.Connection, tags: Collection[str], upgraded: Callable[[str, Json], list[tuple[str, Json]]]
) -> None:
    """`upgraded` takes an event's tag and body, and returns the events that replace it."""

    def each_upgraded(_: int, events: list[Any]) -> list[Any]:
        return [new for tag, body in events for new in (upgraded(tag, body) if tag in tags else [(tag, body)])]

    _rewrite_journal(connection, "events", tags, each_upgraded)
