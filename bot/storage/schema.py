"""Bringing a database up to this release's schema."""

import logging
import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from bot.errors import HostError
from bot.storage.files import backups_folder, connected, copy
from bot.storage.migrations import Migration

log = logging.getLogger(__name__)

APPLICATION_ID = int.from_bytes(b"Veil")


def version_of(connection: sqlite3.Connection, path: Path, newest: int) -> int:
    """The database's format, or 0 for an empty file. Raises a HostError if it is not ours or is too new."""
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    ours = connection.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID
    if not ours and (version or connection.execute("SELECT 1 FROM sqlite_master").fetchone()):
        raise HostError(f"{path} is some other program's database. It was not touched; give another path.")
    if version > newest:
        raise HostError(f"{path} was written by a newer Veil (format {version}). It was not touched; upgrade Veil.")
    return version


def migrate(path: Path, chain: Sequence[Migration]) -> None:
    """Makes a backup, then applies each missing migration in a transaction of its own."""
    if not path.exists():
        path.touch(mode=0o600)
    with connected(path) as connection:
        version = version_of(connection, path, len(chain))
        upgrading = 0 < version < len(chain)
        if upgrading:
            # Named for the first step, so that a start after an interrupted upgrade does not overwrite it.
            backup = backups_folder(path) / f"before-format-{version + 1}.sqlite3"
            log.info("Upgrading %s from format %d. It is first backed up to %s", path, version, backup)
            copy(path, backup)
        # secure_delete, or old copies of migrated rows would stay in free pages, where /forget can't erase them.
        connection.executescript("PRAGMA journal_mode = WAL; PRAGMA secure_delete = ON;")
        # A write that changes nothing, so that a locked or read-only file is found now and not in play.
        connection.execute(f"PRAGMA user_version = {version}")
        for number, step in enumerate(chain[version:], version + 1):
            _apply(connection, path, number, step)
        if upgrading:
            with suppress(sqlite3.OperationalError):  # With no room for this, the file only stays larger.
                connection.executescript("VACUUM; PRAGMA wal_checkpoint(TRUNCATE);")


def _apply(connection: sqlite3.Connection, path: Path, number: int, step: Migration) -> None:
    try:
        connection.executescript(f"BEGIN IMMEDIATE;\n{step.script}")
        step.move_rows(connection)
        connection.execute(f"PRAGMA user_version = {number}")
        connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        connection.commit()
    except (sqlite3.Error, HostError) as error:
        connection.rollback()
        raise HostError(f"Upgrading {path} failed: {error}. It is whole, at format {number - 1}.") from None
