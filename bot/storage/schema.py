"""Bringing a database up to this release's schema."""

import sqlite3
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path

from bot.errors import HostError
from bot.storage.files import backups_folder, connected, copy

APPLICATION_ID = int.from_bytes(b"Veil")


def migrations() -> list[str]:
    """The nth script makes version n."""
    scripts = (script for script in (files("bot.storage") / "migrations").iterdir() if script.name.endswith(".sql"))
    return [script.read_text(encoding="utf-8") for script in sorted(scripts, key=lambda script: script.name)]


def version_of(connection: sqlite3.Connection, path: Path, newest: int) -> int:
    """0 for an empty file. It writes nothing."""
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    ours = connection.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID
    if not ours and (version or connection.execute("SELECT 1 FROM sqlite_master").fetchone()):
        raise HostError(f"{path} is some other program's database. It was not touched; give another path.")
    if version > newest:
        raise HostError(f"{path} was written by a newer Veil (format {version}). It was not touched; upgrade Veil.")
    return version


def migrate(path: Path, scripts: Sequence[str]) -> None:
    if not path.exists():
        path.touch(mode=0o600)
    with connected(path) as connection:
        version = version_of(connection, path, len(scripts))
        if 0 < version < len(scripts):
            copy(path, backups_folder(path) / f"before-format-{version + 1}.sqlite3")
        connection.execute("PRAGMA journal_mode = WAL")
        # A write that changes nothing, so that a locked or read-only file is found now and not in play.
        connection.execute(f"PRAGMA user_version = {version}")
        for number, script in enumerate(scripts[version:], version + 1):
            stamp = f"PRAGMA user_version = {number}; PRAGMA application_id = {APPLICATION_ID};"
            try:
                connection.executescript(f"BEGIN IMMEDIATE;\n{script}\n{stamp} COMMIT;")
            except sqlite3.Error as error:
                connection.rollback()
                raise HostError(f"Upgrading {path} failed: {error}. It is whole, at format {number - 1}.") from None
