"""`veil check`: what is wrong with this machine's data or the app on Discord, and how to mend it."""

import asyncio
import sqlite3
import textwrap
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from bot.errors import HostError
from bot.host import app_check
from bot.host.connecting import explain_discord_errors, invite_link, require_token
from bot.host.settings import Settings
from bot.storage import rotation
from bot.storage.backup import HOW_TO_MEND
from bot.storage.files import require_sqlite
from bot.storage.soundness import damage_in, describe_damage, is_sound

_DISCORD_SECONDS = 30


class _Report:
    """Prints each finding as it is made."""

    def __init__(self) -> None:
        self.faults = 0

    def say(self, verdict: str, subject: str, text: str) -> None:
        first, _, rest = text.partition("\n")
        print(f"{verdict:<4}  {subject}: {first}\n{textwrap.indent(rest, ' ' * 6)}".rstrip(), flush=True)

    @contextmanager
    def checking(self, subject: str) -> Iterator[Callable[[str], None]]:
        """Yields a function that reports success. A HostError is reported as a fault, and the next check still runs."""
        try:
            yield lambda text: self.say("ok", subject, text)
        except (HostError, OSError) as error:
            self.faults += 1
            self.say("FAIL", subject, str(error))


def _database(path: Path) -> str:
    rotation.refuse_if_lost(path)
    if not path.exists():
        return f"none yet. The first start makes {path}"
    if damage := damage_in(path):
        raise HostError(f"{describe_damage(path, damage)}\n{HOW_TO_MEND}")
    return f"all of {path} loads"


def _newest_backup(database: Path) -> str:
    made = [backup.path for backup in rotation.backups(database)]
    if not made:
        return "none yet. The bot makes one each day that it runs"
    *older, newest = made
    try:
        if damage := damage_in(newest):
            raise HostError(describe_damage(newest, damage))
    except HostError as error:
        sound = next(filter(is_sound, reversed(older)), None)
        fallback = f"The newest sound one is {sound}." if sound else "No older one is sound."
        raise HostError(f"{error}\n{fallback} If the database is sound, run `veil backup` now.") from None
    return f"all of {newest} loads"


async def _check_discord(report: _Report, settings: Settings, register: bool) -> None:
    token = require_token(settings)
    async with asyncio.timeout(_DISCORD_SECONDS), app_check.Inspector(settings.database) as bot:
        await bot.login(token)
        report.say("ok", "Token", f"it is {bot.user}'s. Invite link: {invite_link(bot)}")
        with report.checking("Commands") as passed, explain_discord_errors():
            if register:
                await bot.tree.sync()
            passed(await app_check.commands(bot))
        app = await bot.application_info()
        with report.checking("Install settings") as passed:
            passed(app_check.installation(app))
        for advice in app_check.unmet_terms(app, settings):
            report.say("note", "Discord's terms", advice)


def run(settings: Settings, *, register: bool) -> None:
    report = _Report()
    with report.checking("SQLite") as passed:
        require_sqlite()
        passed(sqlite3.sqlite_version)
    # On too old an SQLite, a sound database could be called damaged.
    if not report.faults:
        with report.checking("Database") as passed:
            passed(_database(settings.database))
        with report.checking("Newest backup") as passed:
            passed(_newest_backup(settings.database))
    with report.checking("Token"), explain_discord_errors():
        asyncio.run(_check_discord(report, settings, register))
    if report.faults:
        raise HostError(f"{report.faults} to mend. Then run `veil check` again.")
    print("All is well.")
