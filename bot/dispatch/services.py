"""The long-lived objects that all commands share."""

import asyncio
import os
from array import array
from pathlib import Path
from typing import NamedTuple

import discord
from lru import LRU

from bot.campaigns.allowance import DEFAULT_MEGABYTES, Allowance
from bot.campaigns.cache import Campaigns
from bot.campaigns.directory import Directory
from bot.dispatch.heavy_work import HeavyWork
from bot.dispatch.labels import Labels
from bot.live.redrawer import Redrawer
from bot.messages.outbox import Outbox
from bot.storage import posts
from bot.storage.database import Database
from bot.storage.erasure import erase_unfinished
from bot.storage.journal import Journal
from engine.dice import Dice
from engine.errors import Refusal

_REMEMBERED_IDS, _REMEMBERED_CLAIMS = 2_000, 10_000


class SystemDice:
    """Dice that use the operating system's random numbers."""

    def __init__(self) -> None:
        self._numbers: list[int] = []

    def roll(self, sides: int) -> int:
        try:
            number = self._numbers.pop()
        except IndexError:
            # Fetch many at once, since each system call lets another thread interrupt the action.
            number, *self._numbers = array("Q", os.urandom(4_096))
        return number % sides + 1  # The number has 64 bits, so no face is measurably more likely.


class Hosting(NamedTuple):
    """The host's settings that affect users."""

    server_limit_mb: int = DEFAULT_MEGABYTES
    contact: str = ""


def _add_if_new(known: "LRU[int, None]", key: int) -> bool:
    is_new, known[key] = key not in known, None
    return is_new


class Services:
    """The database, the caches and the outbox, shared by every visit."""

    def __init__(
        self, client: discord.Client, path: Path, dice: Dice, pause: float, patience: float, hosting: Hosting
    ) -> None:
        self.dice, self.pause, self.patience, self.contact = dice, pause, patience, hosting.contact
        self.database = Database(path, soon=pause / 3)
        self.journal = Journal(self.database)
        self.allowance = Allowance(self.database, hosting.server_limit_mb)
        self.directory = Directory(self.database, self.allowance)
        self.campaigns = Campaigns(self.database, self.journal, self.allowance)
        self.outbox = Outbox(client)
        self.live = Redrawer(self.outbox, pause)
        self.heavy_work = HeavyWork()
        self.labels = Labels()
        self.closing = False
        self._redrawing: asyncio.Task[None] | None = None
        self.in_flight: set[asyncio.Task[object] | None] = set()
        self._seen: LRU[int, None] = LRU(_REMEMBERED_IDS)
        self._claimed: LRU[int, None] = LRU(_REMEMBERED_CLAIMS)

    async def open(self) -> None:
        await self.database.open()
        await self.journal.open()
        await erase_unfinished(self.database)
        outdated = await posts.possibly_outdated(self.database)
        self._redrawing = asyncio.create_task(self.live.redraw_after_restart(self.campaigns, outdated))

    def is_first_time(self, id: int) -> bool:
        """False if this interaction id was seen recently. The journal's unique key catches older repeats."""
        return _add_if_new(self._seen, id)

    def require_open(self) -> None:
        if self.closing:
            raise Refusal("Veil is restarting, and did nothing. Try again in a moment.")

    def claim(self, once: int) -> bool:
        """True only the first time for each key. It prevents repeats of actions that have no journal entry."""
        return _add_if_new(self._claimed, once)

    async def drain(self) -> None:
        """Waits for running commands to finish. None is cancelled, so none stops between its commit and its reply."""
        self.closing = True
        self.live.begin_shutdown()
        if self._redrawing:
            self._redrawing.cancel()
        if tasks := [task for task in self.in_flight if task]:
            await asyncio.wait(tasks)
        await self.live.drain()
