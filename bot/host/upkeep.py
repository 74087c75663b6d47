"""What the bot does by itself each hour: the day's backup, and erasing what has expired."""

import asyncio
import logging
import os
import sys
import time
from collections.abc import Awaitable, Callable
from datetime import date
from email.utils import parsedate_to_datetime
from pathlib import Path

import aiohttp
import discord
from discord.ext import tasks

from bot.errors import HostError, StorageError, log_fault
from bot.storage import rotation
from bot.storage.database import Database
from bot.storage.erasure import erase_expired

log = logging.getLogger(__name__)

_HOUR = 3_600


async def fetch_discord_time() -> float:
    """Reads the Date header of a request that needs no token."""
    try:
        async with (
            aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=10)) as session,
            session.get(f"{discord.http.Route.BASE}/gateway") as response,
        ):
            return parsedate_to_datetime(response.headers.get("Date", "")).timestamp()
    except (aiohttp.ClientError, TimeoutError, ValueError):
        raise HostError("Discord could not be asked the time.") from None


async def _back_up_in_subprocess(database: Path) -> None:
    """Checking every row of a backup would hold the GIL for seconds, so another process does it."""
    child = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bot.storage.backup", database, str(date.today())),
        cwd=Path(__file__).parents[2],  # So that it imports this same Veil.
        stderr=asyncio.subprocess.PIPE,
        start_new_session=True,  # Ctrl-C goes only to the bot, which then stops the child.
    )
    try:
        if sys.platform != "win32":
            os.setpriority(os.PRIO_PROCESS, child.pid, os.nice(0) + 10)
        _, stderr = await child.communicate()
    finally:
        if child.returncode is None:
            child.kill()
            await child.wait()
    if child.returncode:
        raise HostError(stderr.decode(errors="replace").strip() or f"Its process ended with {child.returncode}.")


class Upkeep:
    """The hourly jobs. Data is erased as expired only if this machine's clock and `second_clock` both say so."""

    def __init__(self, database: Database, second_clock: Callable[[], Awaitable[float]]) -> None:
        self._database, self._second_clock = database, second_clock

    @tasks.loop(seconds=_HOUR)
    async def hourly(self) -> None:
        await self.run_once()
        # The loop uses the wall clock. If that jumps, it would run many times in a row, or sleep for weeks.
        planned = self.hourly.next_iteration
        if planned and not 0 < (planned - discord.utils.utcnow()).total_seconds() <= _HOUR:
            self.hourly.restart()

    async def stop(self) -> None:
        self.hourly.cancel()
        if task := self.hourly.get_task():
            await asyncio.wait([task])

    async def run_once(self) -> None:
        for doing, job in (("Today's backup", self._back_up), ("Erasing what has expired", self._erase)):
            try:
                await job()
            except (HostError, StorageError, OSError) as error:
                log.error("%s failed, and will be tried again in an hour. %s", doing, error)
            except Exception as error:
                log_fault(log, doing, error)

    async def _back_up(self) -> None:
        if rotation.is_due(self._database.path, date.today()):
            await _back_up_in_subprocess(self._database.path)

    async def _erase(self) -> None:
        theirs, ours = await self._second_clock(), time.time()
        if abs(ours - theirs) > _HOUR:
            log.warning("This machine's clock is %+.0f hours from Discord's. Set it right.", (ours - theirs) / _HOUR)
        await erase_expired(self._database, int(min(ours, theirs)))
        # The bot may have crashed after an erasure, before it emptied the write-ahead log.
        await self._database.empty_log()
