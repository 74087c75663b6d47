"""Backups: on request, daily, and bringing one back."""

from datetime import UTC, date, datetime
from pathlib import Path

from bot.errors import HostError
from bot.storage.files import backups_folder, claim, connected, copy
from bot.storage.schema import migrations, version_of

DAILY_BACKUPS = 5


def require_file(path: Path) -> None:
    if not path.is_file():
        raise HostError(f"There is no database at {path}. Check the path.")


def _stamp() -> str:
    return f"{datetime.now(UTC):%Y-%m-%d-%H%M%S-%f}"


def back_up(database: Path, target: Path) -> Path:
    require_file(database)
    if target.is_dir():
        target /= f"veil-{_stamp()}.sqlite3"
    if target.exists():
        raise HostError(f"{target} already exists, and a backup overwrites nothing. Give a new name or a folder.")
    copy(database, target)
    return target


def back_up_daily(database: Path, today: date) -> None:
    folder = backups_folder(database)
    if not (target := folder / f"daily-{today}.sqlite3").exists():
        copy(database, target)
    for old in sorted(folder.glob("daily-*.sqlite3"))[:-DAILY_BACKUPS] + list(folder.glob("daily-*.partial*")):
        old.unlink()


def restore(database: Path, source: Path) -> Path | None:
    """Returns where the replaced database is kept. It is moved, not read, since it may be damaged."""
    require_file(source)
    lock = claim(database)
    try:
        with connected(source, write=False) as connection:
            if version_of(connection, source, len(migrations())) == 0:
                raise HostError(f"{source} is empty. Choose another backup.")
        incoming = database.with_name(f"{database.name}.incoming")
        copy(source, incoming)
        kept = backups_folder(database) / f"replaced-{_stamp()}.sqlite3"
        kept.parent.mkdir(exist_ok=True)
        for suffix in ("", "-wal", "-shm"):
            if (part := Path(f"{database}{suffix}")).exists():
                part.replace(f"{kept}{suffix}")
        incoming.replace(database)
        return kept if kept.exists() else None
    finally:
        lock.release()
