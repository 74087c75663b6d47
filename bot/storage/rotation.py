"""The folder of backups: their names, their order, and which are kept.

They are ordered by number and not by date, so a wrong clock can't cause the wrong one to be deleted.
"""

import re
from datetime import date
from pathlib import Path
from typing import NamedTuple

from bot.errors import HostError
from bot.storage.files import backups_folder, connected, remove

DAILY_BACKUPS = 5
WEEKLY_BACKUPS = 4
_WEEK = 7
# Release 1.0.0 gave no number.
_NAME = re.compile(r"(daily|weekly)-(\d{4}-\d\d-\d\d)(?:-no(\d+))?\.sqlite3")


class Backup(NamedTuple):
    """An automatic backup. They sort oldest first."""

    number: int
    day: str
    weekly: bool
    path: Path


def backups(database: Path) -> list[Backup]:
    """The automatic backups, oldest first."""
    found = []
    for path in backups_folder(database).glob("*.sqlite3"):
        if name := _NAME.fullmatch(path.name):
            found.append(Backup(int(name[3] or 0), name[2], name[1] == "weekly", path))
    return sorted(found)


def is_due(database: Path, today: date) -> bool:
    made = backups(database)
    return not made or made[-1].day != str(today)


def next_daily(database: Path, today: date) -> Path:
    number = max((backup.number for backup in backups(database)), default=0) + 1
    return backups_folder(database) / f"daily-{today}-no{number}.sqlite3"


def _delete_or_make_weekly(backup: Backup, database: Path) -> None:
    """An old daily backup is kept as a weekly one if the newest weekly one is seven backups older."""
    weeklies = [each for each in backups(database) if each.weekly]
    if weeklies and backup.number - weeklies[-1].number < _WEEK:
        remove(backup.path)
    else:
        backup.path.replace(backup.path.with_name(backup.path.name.replace("daily", "weekly")))


def rotate(database: Path) -> None:
    """Deletes the backups that are no longer kept. Call it only after the newest has passed its check."""
    for daily in [each for each in backups(database) if not each.weekly][:-DAILY_BACKUPS]:
        _delete_or_make_weekly(daily, database)
    for weekly in [each for each in backups(database) if each.weekly][:-WEEKLY_BACKUPS]:
        remove(weekly.path)


def _is_empty(database: Path) -> bool:
    # By its size first, since SQLite deletes the log of an empty file on opening it.
    if not database.exists() or database.stat().st_size == 0:
        return True
    with connected(database) as connection:
        return not connection.execute("SELECT 1 FROM sqlite_master").fetchall()


def refuse_if_lost(database: Path) -> None:
    """Refuses to start with an empty database that has backups, because empty backups would then replace them."""
    folder = backups_folder(database)
    copies = [backup.path for backup in backups(database)] or sorted(folder.glob("*.sqlite3"))
    if copies and _is_empty(database):
        raise HostError(
            f"The database at {database} is missing or empty, but it has backups. Nothing was touched.\n"
            f'  To bring back the newest, run: veil restore "{copies[-1]}"\n'
            f"  To start afresh, move {folder} somewhere else."
        )
