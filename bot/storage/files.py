"""The database as a file: claiming it, checking it, and copying it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from bot.errors import HostError

BUSY_SECONDS = 3.0

_ADVICE = {
    "SQLITE_FULL": "The disk is full. Free some space.",
    "SQLITE_IOERR": "The disk refused a read or a write. Check that it is not full or failing.",
    "SQLITE_BUSY": "Another program has locked it. Close that program.",
    "SQLITE_READONLY": "It is read-only. Let the bot's user write to it and to its folder.",
    "SQLITE_CANTOPEN": "It can't be opened. Check the path, and that the bot's user may write there.",
    "SQLITE_CORRUPT": "It is damaged. Stop the bot and bring back a copy with `veil restore`.",
    "SQLITE_NOTADB": "It is damaged, or is not a database. Bring back a copy with `veil restore`.",
}


def explain(path: Path, error: sqlite3.Error) -> str:
    code = "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])
    return f"Trouble with the database at {path}: {error}. {_ADVICE.get(code, '')}".strip()


def read_only(path: Path) -> str:
    return f"{path.resolve().as_uri()}?mode=ro"


@contextmanager
def connected(path: Path, *, write: bool = True) -> Iterator[sqlite3.Connection]:
    """A connection of the host's own, whose errors say what to do."""
    try:
        target = path if write else read_only(path)
        with closing(sqlite3.connect(target, timeout=BUSY_SECONDS, isolation_level=None, uri=not write)) as connection:
            yield connection
    except sqlite3.Error as error:
        raise HostError(explain(path, error)) from None


def claim(path: Path) -> FileLock:
    """One process per database. The system lets go of the lock if that process dies."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(f"{path.resolve()}.lock", thread_local=False)
        lock.acquire(blocking=False)
    except Timeout:
        raise HostError(f"Veil is already running on {path}. Stop it first.") from None
    except OSError as error:
        raise HostError(
            f"Can't write in {path.parent}: {error.strerror}. Set VEIL_DATABASE to another place."
        ) from None
    return lock


def _is_sound(connection: sqlite3.Connection) -> bool:
    try:
        return bool(connection.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",))
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorname.startswith("SQLITE_CORRUPT"):
            return False
        raise


def copy(source: Path, target: Path) -> None:
    """A consistent copy in one file, which takes the target's name only once it is whole and found sound."""
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_name(f"{target.name}.partial")
    partial.unlink(missing_ok=True)
    partial.touch(mode=0o600)
    try:
        with connected(source, write=False) as original:
            # An unreadable source fails here, under its own name.
            original.execute("SELECT count(*) FROM sqlite_master")
            with connected(partial) as duplicate:
                original.backup(duplicate)
                duplicate.execute("PRAGMA journal_mode = DELETE")
                if not _is_sound(duplicate):
                    raise HostError(
                        f"{source} is damaged, so it was not copied. Use `veil restore` with an earlier backup."
                    )
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def backups_folder(path: Path) -> Path:
    return path.with_name(f"{path.stem}-backups")
