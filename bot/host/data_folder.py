"""The folder that holds the database and its backups when VEIL_DATABASE is not set.

On Windows it is outside AppData. The Microsoft Store's Python redirects writes there into a private folder, which is
deleted when that Python is removed.
"""

import logging
import sys
from pathlib import Path

from platformdirs import user_data_path

from bot.errors import HostError
from bot.storage.files import lock_database

log = logging.getLogger(__name__)

FILE_NAME = "veil.sqlite3"
ON_WINDOWS = sys.platform == "win32"
_STORE_FOLDERS = "Packages/PythonSoftwareFoundation.Python.*/LocalCache/Local/veil"


def _has_data(folder: Path) -> bool:
    """Whether the folder has a database, or at least its backups."""
    return any(folder.rglob("*.sqlite3"))


def _move(old: Path, new: Path) -> None:
    """One rename takes the database, its log and its backups together, so a crash can't leave half of them behind."""
    lock_database(old / FILE_NAME).release()  # Refuses if a bot is running there.
    try:
        old.rename(new)
    except OSError as error:
        raise HostError(
            f"Veil's data could not be moved ({error.strerror}). Move all that is in {old} to {new}, and run again."
        ) from None
    log.info("Moved the database and its backups from %s to %s.", old, new)


def default_folder(*, may_move: bool) -> Path:
    """Data that an earlier release left in AppData is used where it is until `may_move` lets it be moved."""
    usual = user_data_path("veil", appauthor=False)
    if not ON_WINDOWS:
        return usual
    safe = Path.home() / "veil-data"
    # The Store's Python sees its private folder under both names, so they are resolved.
    earlier = sorted({folder.resolve() for folder in (usual, *usual.parent.glob(_STORE_FOLDERS)) if _has_data(folder)})
    if _has_data(safe) or not earlier:
        return safe
    if len(earlier) > 1:
        folders = " and ".join(map(str, earlier))
        raise HostError(f"Veil has data in {folders}. Move the folder that you want to {safe}, and run again.")
    if not may_move:
        return earlier[0]
    _move(earlier[0], safe)
    return safe
