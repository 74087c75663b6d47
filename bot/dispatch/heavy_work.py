"""A fair queue for slow or memory-heavy work, such as reading uploads, and making exports and recaps."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

import discord

from bot.files.pictures import Picture, prepare
from engine.errors import Refusal
from engine.model.game import Game

if TYPE_CHECKING:
    from bot.dispatch.visit import Visit

AT_ONCE = 2
PLACES_FOR_A_USER, PLACES_FOR_A_SERVER, PLACES = 3, 8, 200
LONGEST_WAIT = 120
ILLUSTRATED_FOR_A_SERVER = 2

# A skip larger than this, in Turns times beings, would block other servers.
_STEPS_ON_THE_LOOP = 200


def is_long_skip(game: Game, turns: int) -> bool:
    return turns * len(game.beings) > _STEPS_ON_THE_LOOP


class HeavyWork:
    """A short queue. Each server runs one job at a time, so servers take turns."""

    def __init__(self) -> None:
        self._places: list[tuple[int, int]] = []
        self._servers: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._sending: WeakValueDictionary[int, asyncio.Semaphore] = WeakValueDictionary()
        self._searching: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._running = asyncio.Semaphore(AT_ONCE)

    @contextmanager
    def place(self, server: int, user: int) -> Iterator[None]:
        """Holds a place in the queue, or refuses at once if it is full."""
        if sum(each == user for _, each in self._places) >= PLACES_FOR_A_USER:
            raise Refusal("I am still working on your last few big requests. Try this again when they are done.")
        if sum(each == server for each, _ in self._places) >= PLACES_FOR_A_SERVER:
            raise Refusal("I am still working on this server's last few big requests. Try this again in a moment.")
        if len(self._places) >= PLACES:
            raise _too_busy()
        self._places.append((server, user))
        try:
            yield
        finally:
            self._places.remove((server, user))

    @asynccontextmanager
    async def turn(self, server: int) -> AsyncIterator[None]:
        async with AsyncExitStack() as held:
            try:
                async with asyncio.timeout(LONGEST_WAIT):
                    await held.enter_async_context(self._servers.setdefault(server, asyncio.Lock()))
                    await held.enter_async_context(self._running)
            except TimeoutError:
                raise _too_busy() from None
            yield

    def sending_pictures(self, server: int) -> asyncio.Semaphore:
        """A semaphore to hold while a reply's pictures are in memory.

        It never refuses, as the action is already saved.
        """
        return self._sending.setdefault(server, asyncio.Semaphore(ILLUSTRATED_FOR_A_SERVER))

    def searching(self, server: int) -> asyncio.Lock:
        """A lock to hold during a long search.

        It is separate from the queue, as suggestions can't wait for an export.
        """
        return self._searching.setdefault(server, asyncio.Lock())


def _too_busy() -> Refusal:
    return Refusal("I have too many big requests just now, and did nothing. Try this again in a few minutes.")


@asynccontextmanager
async def heavy_slot(visit: "Visit") -> AsyncIterator[None]:
    """Waits for a turn at heavy work, or refuses. Enter it before reading anything, and never while holding a lock.

    It may be nested. The place in the queue is kept until the reply is sent, because the reply may hold a large file.
    """
    if visit.in_heavy_work:
        yield
        return
    queue, server = visit.services.heavy_work, visit.member.account
    if not visit.in_heavy_queue:
        visit.cleanup.enter_context(queue.place(server, visit.member.id))
        visit.in_heavy_queue = True
    async with queue.turn(server):
        visit.services.require_open()
        visit.in_heavy_work = True
        try:
            yield
        finally:
            visit.in_heavy_work = False


async def download(visit: "Visit", file: discord.Attachment) -> bytes:
    """Downloads an upload. Call it inside `heavy_slot`, together with the code that reads the bytes."""
    async with heavy_slot(visit):
        return await visit.services.outbox.download(file)


async def uploaded_pictures(visit: "Visit", upload: discord.Attachment | None) -> list[Picture]:
    """The uploaded picture, prepared for `act`, as a list of one or none."""
    if upload is None:
        return []
    async with heavy_slot(visit):
        return [await asyncio.to_thread(prepare, await download(visit, upload))]
