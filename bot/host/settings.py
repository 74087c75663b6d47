"""The host's settings, from the environment or from `.env` in the working folder."""

import io
import logging
import os
import re
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from dotenv import dotenv_values
from platformdirs import user_data_path
from pydantic import SecretStr

from bot.errors import HostError
from bot.files.text import decode
from bot.storage.files import lock_database
from engine.errors import Refusal

log = logging.getLogger(__name__)

FILE_NAME = "veil.sqlite3"
ON_WINDOWS = sys.platform == "win32"
_STORE_FOLDERS = "Packages/PythonSoftwareFoundation.Python.*/LocalCache/Local/veil"
_QUOTED_VALUE = re.compile(r"""=[ \t]*(["']).*\1""")
_MEGABYTES = re.compile(r"([1-9]\d{0,8}) ?(?:mi?b|m)?", re.IGNORECASE)
_LONGEST_CONTACT = 200

# Where deploy/veil.service keeps its database and its settings.
SERVICE_FOLDER = Path("/var/lib/veil")
SERVICE_SETTINGS = Path("/etc/veil.env")


class Settings(NamedTuple):
    """All that a host can set."""

    token: SecretStr
    database: Path
    server_limit_mb: int
    contact: str


def _tidy(values: Mapping[str, str | None]) -> dict[str, str]:
    return {name.upper(): value.strip(" \t“”‘’") for name, value in values.items() if value}


def _read(env_file: Path) -> dict[str, str]:
    try:
        text = decode(env_file.read_bytes()) if env_file.is_file() else ""
    except Refusal:
        raise HostError(f"{env_file} is not plain text. Save it again as UTF-8.") from None
    # Between quotes dotenv reads a backslash as an escape, and Windows' "Copy as path" adds quotes.
    text = _QUOTED_VALUE.sub(lambda match: match[0].replace("\\", "\\\\"), text)
    return _tidy(dotenv_values(stream=io.StringIO(text, newline=None), interpolate=False))


def _has_data(folder: Path) -> bool:
    """Whether the folder has a database, or at least its backups."""
    return any(folder.rglob("*.sqlite3"))


def _move(old: Path, new: Path) -> None:
    """Moves the database, its log and its backups in one rename, so that a crash can't leave half of them behind."""
    lock_database(old / FILE_NAME).release()  # Refuses if a bot is running there.
    try:
        old.rename(new)
    except OSError as error:
        raise HostError(
            f"Veil's data could not be moved ({error.strerror}). Move all that is in {old} to {new}, and run again."
        ) from None
    log.info("Moved the database and its backups from %s to %s.", old, new)


def _default_folder(*, may_move: bool) -> Path:
    """The folder for the database and its backups when VEIL_DATABASE is not set.

    On Windows it is outside AppData, because the Microsoft Store's Python redirects writes there to a private folder,
    which is deleted with that Python. Data from an earlier release is moved out of AppData only if `may_move`.
    """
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


def _database(given: str, *, starting: bool = False) -> Path:
    path = Path(given).expanduser() if given else _default_folder(may_move=starting)
    # A closing slash names a folder that is yet to be made. Earlier releases made a file there, which is still used.
    is_folder = path.is_dir() if path.exists() else given.endswith(("/", os.sep))
    return (path / FILE_NAME if not given or is_folder else path).absolute()


def _megabytes(given: str) -> int:
    if number := _MEGABYTES.fullmatch(given or "1024"):
        return int(number[1])
    raise HostError(f"VEIL_SERVER_LIMIT_MB is {given!r}. Give a whole number of megabytes above 0, such as 1024.")


def _contact(given: str) -> str:
    if len(given) > _LONGEST_CONTACT:
        raise HostError(f"VEIL_CONTACT is over {_LONGEST_CONTACT} characters. Give just an address or a link.")
    return given


def _add_service_settings(given: dict[str, str]) -> dict[str, str]:
    """Adds the systemd service's settings, which a shell does not have, if this user may write to its database."""
    # On a new machine, a restore comes before the first start has made the folder.
    about_to_start = SERVICE_SETTINGS.exists() and os.access(SERVICE_FOLDER.parent, os.W_OK)
    if not (os.access(SERVICE_FOLDER, os.W_OK) or about_to_start):
        return given
    service = {"VEIL_DATABASE": str(SERVICE_FOLDER / FILE_NAME)}
    if os.access(SERVICE_SETTINGS, os.R_OK):
        service |= _read(SERVICE_SETTINGS)
    ours, its = _database(given.get("VEIL_DATABASE", "")), _database(service["VEIL_DATABASE"])
    if given.get("VEIL_DATABASE"):
        return service | given if ours.resolve() == its.resolve() else given
    if ours.exists():
        raise HostError(f"There are two databases: the service's {its}, and {ours}. Set VEIL_DATABASE to one of them.")
    return service | given


def load_settings(env_file: Path = Path(".env"), *, allow_service: bool = False, starting: bool = False) -> Settings:
    """The environment wins over the file, and an empty value counts as none.

    With `allow_service`, a user who may write to the systemd service's database gets the service's settings.
    `starting` is for the bot itself, which may move the default data folder.
    """
    given = _read(env_file) | _tidy(os.environ)
    if allow_service:
        given = _add_service_settings(given)
    return Settings(
        token=SecretStr(given.get("DISCORD_TOKEN", "").removeprefix("Bot ")),
        database=_database(given.get("VEIL_DATABASE", ""), starting=starting),
        server_limit_mb=_megabytes(given.get("VEIL_SERVER_LIMIT_MB", "")),
        contact=_contact(given.get("VEIL_CONTACT", "")),
    )
