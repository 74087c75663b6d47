"""The database as a file: locking it, checking it, and copying it."""

import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from bot.errors import HostError

BUSY_SECONDS = 3.0
OLDEST_SQLITE = (3, 34)
# On macOS only fullfsync flushes the drive's own cache. Elsewhere it does nothing.
DURABLE = ("PRAGMA synchronous = FULL", "PRAGMA fullfsync = ON")

_ADVICE = {
    "SQLITE_FULL": "The disk is full. Free some space.",
    "SQLITE_IOERR": "The disk refused a read or a write. Check that it is not full or failing.",
    "SQLITE_BUSY": "Another program has locked it. Close that program.",
    "SQLITE_READONLY": "It is read-only. Let the bot's user write to it and to its folder.",
    "SQLITE_CANTOPEN": "It can't be opened. Check the path, and that the bot's user may write there.",
    "SQLITE_CORRUPT": "It is damaged. Stop the bot and bring back a copy with `veil restore`.",
    "SQLITE_NOTADB": "It is damaged, or is not a database. Bring back a copy with `veil restore`.",
}


def require_sqlite() -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise HostError(
            f"This Python has SQLite {sqlite3.sqlite_version}, and Veil needs {'.'.join(map(str, OLDEST_SQLITE))} or "
            "later. Upgrade the system's SQLite, use a Python that brings its own (from uv or conda), "
            "or build the image in deploy/Dockerfile."
        )


def require_file(path: Path) -> None:
    if not path.is_file():
        raise HostError(
            f"There is no database at {path}. If the bot keeps it elsewhere, run this in the folder that has its .env, "
            "or set VEIL_DATABASE."
        )


def require_writable(path: Path) -> None:
    """Raises a HostError if the database's folder can't be written in, or made. Nothing is changed."""
    nearest = next(folder for folder in path.parents if os.path.exists(folder))
    if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
        raise HostError(f"Can't write in {nearest}. Run this as the bot's user, or set VEIL_DATABASE to another place.")


def explain(path: Path, error: sqlite3.Error) -> str:
    code = "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])
    return f"Trouble with the database at {path}: {error}. {_ADVICE.get(code, '')}".strip()


def read_only(path: Path) -> str:
    return f"{path.resolve().as_uri()}?mode=ro"


@contextmanager
def connected(path: Path, *, write: bool = True) -> Iterator[sqlite3.Connection]:
    """A blocking connection, separate from the bot's. An SQLite error becomes a HostError with advice."""
    try:
        target = path if write else read_only(path)
        with closing(sqlite3.connect(target, timeout=BUSY_SECONDS, isolation_level=None, uri=not write)) as connection:
            for pragma in DURABLE:
                connection.execute(pragma)
            yield connection
    except sqlite3.Error as error:
        raise HostError(explain(path, error)) from None


def match_owner(path: Path, *related: Path) -> None:
    """When run as root, gives the file to the service's user, so that the service can open it.

    That user is the owner of its folder or, if that is root, of one of `related`.
    """
    if sys.platform == "win32" or os.geteuid() != 0:
        return
    for other in (path.parent, *related):
        if other.exists() and (owner := other.stat()).st_uid != 0:
            os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)
            return


def make_folder(folder: Path, *related: Path) -> None:
    if not folder.is_dir():
        folder.mkdir(parents=True, exist_ok=True)
        match_owner(folder, *related)


def _lock(path: Path, suffix: str, if_held: str) -> FileLock:
    """Takes a file lock, or raises a HostError. The system releases it if the process dies."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(f"{path.resolve()}{suffix}", thread_local=False)
        lock.acquire(blocking=False)
        match_owner(Path(lock.lock_file), path)
    except Timeout:
        raise HostError(if_held) from None
    except OSError as error:
        raise HostError(
            f"Can't write in {path.parent}: {error.strerror}. Set VEIL_DATABASE to another place."
        ) from None
    return lock


def lock_database(path: Path) -> FileLock:
    """Takes the lock that allows only one process to use a database."""
    return _lock(path, ".lock", f"Veil is already running on {path}. Stop it first.")


def lock_backups(path: Path) -> FileLock:
    """Takes the lock on backups. It is separate because the daily backup's process may outlive the bot."""
    return _lock(path, ".backup.lock", f"The daily backup of {path} is being made. Try again in a minute.")


def is_intact(connection: sqlite3.Connection) -> bool:
    """Whether SQLite's own pages and indexes are in order. It does not check what the rows hold."""
    try:
        return bool(connection.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",))
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorname.startswith("SQLITE_CORRUPT"):
            return False
        raise


def sync(path: Path) -> None:
    """Flushes a file, or a folder's list of names, to disk."""
    if sys.platform != "win32":
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def rename(source: Path, target: Path) -> None:
    """Atomic, and flushed to disk so that it survives a power cut."""
    source.replace(target)
    sync(target.parent)


def remove_logs(path: Path) -> None:
    for suffix in ("-wal", "-shm", "-journal"):
        Path(f"{path}{suffix}").unlink(missing_ok=True)


def remove(path: Path) -> None:
    remove_logs(path)
    path.unlink(missing_ok=True)


def copy(source: Path, target: Path) -> None:
    """Makes a consistent copy in one file. It gets the target's name only after it has passed SQLite's check."""
    make_folder(target.parent)
    partial = target.with_name(f"{target.name}.partial")
    remove(partial)
    partial.touch(mode=0o600)
    try:
        match_owner(partial)
        with connected(source, write=False) as original:
            # Read first, so that the error for an unreadable source names the source and not the copy.
            original.execute("SELECT count(*) FROM sqlite_master")
            with connected(partial) as duplicate:
                original.backup(duplicate)
                duplicate.execute("PRAGMA journal_mode = DELETE")
                if not is_intact(duplicate):
                    raise HostError(
                        f"{source} is damaged, so it was not copied. Use `veil restore` with an earlier backup."
                    )
        rename(partial, target)
    finally:
        remove(partial)


def backups_folder(path: Path) -> Path:
    return path.with_name(f"{path.stem}-backups")
