"""Making a backup, on request or daily, and restoring one."""

import shutil
import sqlite3
import sys
from contextlib import ExitStack, closing
from datetime import UTC, date, datetime
from pathlib import Path

from bot.errors import HostError
from bot.storage import files, rotation
from bot.storage.posts import mark_restored
from bot.storage.soundness import damage_in, describe_damage, is_sound

HOW_TO_MEND = "Stop the bot and use `veil restore` with a sound backup, or have that campaign deleted."
_DAMAGED = "damaged.sqlite3"
# What a backup leaves free, so that play can still be saved while it is made.
SPARE_BYTES = 32 * 2**20


def _timestamp() -> str:
    return f"{datetime.now(UTC):%Y-%m-%d-%H%M%S-%f}"


def back_up(database: Path, target: Path) -> Path:
    files.require_file(database)
    if target.is_dir():
        target /= f"veil-{_timestamp()}.sqlite3"
    if target.exists():
        raise HostError(f"{target} already exists, and a backup overwrites nothing. Give a new name or a folder.")
    files.copy(database, target)
    try:
        damage = damage_in(target, shown_as=database)
    except HostError:
        files.remove(target)
        raise
    if damage:
        raise HostError(f"{describe_damage(database, damage)}\nIt was copied as it is to {target}. {HOW_TO_MEND}")
    return target


def back_up_daily(database: Path, today: date) -> None:
    """Makes today's backup if it is due.

    Older ones are deleted once the new one has passed its check, or to make space. A sound one always remains.
    """
    with ExitStack() as held:
        held.callback(files.lock_backups(database).release)
        if not rotation.is_due(database, today):
            return
        folder = files.backups_folder(database)
        files.make_folder(folder)
        for leftover in folder.glob("daily-*.partial*"):
            leftover.unlink()
        _make_room(database)
        unchecked = folder / "daily-unchecked.partial"
        held.callback(files.remove, unchecked)
        files.copy(database, unchecked)
        if damage := damage_in(unchecked, shown_as=database):
            # One bad row must not leave every other campaign without a recent copy.
            files.rename(unchecked, folder / _DAMAGED)
            raise HostError(
                f"{describe_damage(database, damage)}\nIt was copied as it is to {folder / _DAMAGED}. {HOW_TO_MEND}"
            )
        files.rename(unchecked, rotation.next_daily(database, today))
        files.remove(folder / _DAMAGED)
        rotation.rotate(database)


def _make_room(database: Path) -> None:
    """Deletes the fewest backups that free enough space, or none if that is impossible."""
    folder = files.backups_folder(database)
    with files.connected(database, write=False) as connection:
        [(size,)] = connection.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
    lacking = size + SPARE_BYTES - shutil.disk_usage(folder).free
    if lacking <= 0:
        return
    made = rotation.backups(database)
    last_sound = next((backup for backup in reversed(made) if is_sound(backup.path)), None)
    dailies_first = sorted(made, key=lambda backup: backup.weekly)
    deletable = [*folder.glob(_DAMAGED), *(backup.path for backup in dailies_first if backup != last_sound)]
    if last_sound is None or sum(path.stat().st_size for path in deletable) < lacking:
        raise HostError(f"There is no room for a backup in {folder}. Free {lacking // 2**20 + 1} MiB on its disk.")
    for path in deletable:
        if lacking > 0:
            lacking -= path.stat().st_size
            files.remove(path)


def _require_backup(source: Path, database: Path) -> None:
    """A wrong path is answered with the paths that would do."""
    if source.is_file():
        return
    folder = source if source.is_dir() else files.backups_folder(database)
    found = [f"  {path}" for path in sorted(folder.glob("*.sqlite3"))]
    choices = ["Give the whole path of one, such as these:", *found] if found else [f"There are none in {folder}."]
    raise HostError("\n".join([f"{source} is not a backup file. Nothing was changed.", *choices]))


def restore(database: Path, source: Path, *, despite_damage: bool = False) -> Path | None:
    """Replaces the database with a backup, and returns the path of a copy of the old one. It is safe to interrupt."""
    _require_backup(source, database)
    with ExitStack() as held:
        held.callback(files.lock_database(database).release)
        held.callback(files.lock_backups(database).release)
        target = database.resolve()
        incoming = target.with_name(f"{target.name}.incoming")
        held.callback(files.remove, incoming)
        files.copy(source, incoming)
        if (damage := damage_in(incoming, shown_as=source)) and not despite_damage:
            raise HostError(
                f"{describe_damage(source, damage)}\nChoose another backup, or add --despite-damage to take this one."
            )
        mark_restored(incoming)
        files.match_owner(incoming, target)
        kept = None
        if target.exists():
            kept = _copy_raw(target, files.backups_folder(database))
            _checkpoint(target)
        # The old log must be gone first, or SQLite would apply it to the new file.
        files.remove_logs(target)
        files.sync(target.parent)
        files.rename(incoming, target)
        return kept


def _copy_raw(database: Path, folder: Path) -> Path:
    """Copies the files as they are, the write-ahead log included, since SQLite may be unable to read them."""
    files.make_folder(folder, database)
    kept = folder / f"replaced-{_timestamp()}.sqlite3"
    try:
        for suffix in ("", "-wal"):
            if (part := Path(f"{database}{suffix}")).exists():
                copied = Path(shutil.copy(part, f"{kept}{suffix}"))
                files.match_owner(copied)
                files.sync(copied)
    except OSError:
        files.remove(kept)
        raise
    files.sync(folder)
    return kept


def _checkpoint(database: Path) -> None:
    """Moves the log into the old database, so that it is complete if the restore is interrupted."""
    try:
        with closing(sqlite3.connect(database, timeout=files.BUSY_SECONDS)) as connection:
            [(busy, *_)] = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    except sqlite3.Error as error:
        if error.sqlite_errorname.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            return
        raise HostError(files.explain(database, error)) from None
    if busy:
        raise HostError(f"Another program has {database} open. Close that program. Nothing was changed.")


if __name__ == "__main__":  # The bot runs its daily backup this way.
    try:
        back_up_daily(Path(sys.argv[1]), date.fromisoformat(sys.argv[2]))
    except (HostError, OSError) as error:
        sys.exit(str(error))
