"""Format 3 no longer keeps the time at which a counter filled. A full one is due until an Overseer deals with it."""

import sqlite3
from typing import Any

from bot.storage.migrations.to_3_rows import Json, rewrite_changes, rewrite_records

_KINDS = ("counter", "original")


def _record(old: Json) -> Json:
    """An original holds its counter in `bare`."""
    return {name: _record(value) if name == "bare" else value for name, value in old.items() if name != "filled_at"}


def _deltas(tag: str, old: list[Any]) -> list[Any]:
    if tag == "counter":
        return [delta for delta in old if delta[0] != "filled_at"]
    return [[field, *map(_record, rest[:2]), *rest[2:]] if field == "bare" else [field, *rest] for field, *rest in old]


def move_rows(connection: sqlite3.Connection) -> None:
    rewrite_records(connection, _KINDS, lambda _, old: _record(old))
    rewrite_changes(connection, _KINDS, _deltas)


def upgrade_export(document: Json) -> Json:
    if "records" not in document:
        return document
    things = {tag: list(map(_record, olds)) for tag, olds in document["records"].items() if tag in _KINDS}
    return document | {"records": document["records"] | things}
