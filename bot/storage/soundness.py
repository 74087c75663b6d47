"""Whether a database is sound: SQLite finds it intact, and every row of it loads."""

import hashlib
import sqlite3
import tempfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import orjson

from bot.errors import HostError
from bot.listings import Listing
from bot.storage import codec
from bot.storage.files import connected, copy, is_intact, require_file
from bot.storage.journal import WHOLE, load_entry
from bot.storage.migrations import migrations
from bot.storage.schema import migrate, version_of

_MAX_NAMED = 10


class BadRow(NamedTuple):
    """A row that does not load. It holds none of the row's text, so it may be logged."""

    campaign: int | None
    table: str
    key: str

    def __str__(self) -> str:
        row = f"{self.table} {self.key!r}"
        return row if self.campaign is None else f"campaign {self.campaign}: {row}"


def rows_that_fail(connection: sqlite3.Connection) -> Iterator[BadRow]:
    """Loads every stored row as the bot would. A new table with JSON in it must be added here."""

    def entry(stored_checksum: int, *row: Any) -> None:
        reason, events, links = row[7:10]
        if codec.checksum(reason, events, links, row[-1]) != stored_checksum:
            raise ValueError
        load_entry(row)

    def record(key: str, tag: str, body: str, stored_checksum: int) -> None:
        if codec.load_record(tag, body, stored_checksum).key != key:
            raise ValueError

    # For each table: its campaign, its key, then the columns that its loader takes.
    tables: dict[str, tuple[str, Callable[..., object]]] = {
        "campaigns": ("id, id, body", lambda body: codec.load(Listing, body)),
        "records": ("campaign, key, key, tag, body, checksum", record),
        "journal": (f"campaign, id, checksum, {WHOLE}", entry),
        # Some kinds of draft are known only to the commands that save them.
        "drafts": ("NULL, id, body", orjson.loads),
    }
    # Bytes, so that text which is no longer UTF-8 fails in its own row and does not end the query.
    connection.text_factory = bytes
    for table, (columns, load) in tables.items():
        for campaign, key, *values in connection.execute(f"SELECT {columns} FROM {table}"):
            try:
                load(*(value.decode() if isinstance(value, bytes) else value for value in values))
            except Exception:
                yield BadRow(campaign, table, key.decode(errors="replace") if isinstance(key, bytes) else str(key))
    for campaign, name, data in connection.execute("SELECT campaign, name, CAST(data AS BLOB) FROM pictures"):
        if not name.startswith(hashlib.sha256(data).hexdigest().encode()):
            yield BadRow(campaign, "pictures", name.decode(errors="replace"))


def damage_in(path: Path, *, shown_as: Path | None = None) -> list[BadRow]:
    """The rows that do not load. Raises HostError if the whole file is unusable. Nothing is changed.

    `shown_as` is the path that messages name, when `path` is a temporary copy.

    It is slow and holds the GIL, so the bot does not call it in its own process.
    """
    require_file(path)
    shown_as, scripts = shown_as or path, migrations()
    with connected(path, write=False) as connection:
        version = version_of(connection, shown_as, len(scripts))
        if version == 0:
            raise HostError(f"{shown_as} is empty. Use `veil restore` with another backup.")
        if not is_intact(connection):
            raise HostError(f"{shown_as} is damaged. Use `veil restore` with an earlier backup.")
        if version == len(scripts):
            return list(rows_that_fail(connection))
    # An older format is sound if it upgrades, and then loads.
    with tempfile.TemporaryDirectory(prefix="veil-") as folder:
        upgraded = Path(folder) / shown_as.name
        copy(path, upgraded)
        migrate(upgraded, scripts)
        return damage_in(upgraded, shown_as=shown_as)


def is_sound(path: Path) -> bool:
    try:
        return not damage_in(path)
    except HostError:
        return False


def describe_damage(path: Path, damage: Sequence[BadRow]) -> str:
    lines = [f"{path} is damaged: {len(damage)} row(s) do not load.", *(f"  {row}" for row in damage[:_MAX_NAMED])]
    if len(damage) > _MAX_NAMED:
        lines.append(f"  and {len(damage) - _MAX_NAMED} more")
    return "\n".join(lines)
