"""The connections that read. One server may use only some of them, so its slow queries delay no other server."""

import asyncio
from collections.abc import Sequence
from contextlib import AsyncExitStack
from contextvars import ContextVar
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

import aiosqlite

from bot.storage.files import BUSY_SECONDS, read_only

READERS, READERS_PER_SERVER = 8, 2
QUERY_SECONDS = 5.0
# Small, since every commit empties the cache, and the system caches the file as well.
_CACHE_KIB = 128

SqlRow = tuple[Any, ...]

# The server that the current task reads for. Tasks that it starts inherit this. 0 is the bot's own upkeep.
reading_for = ContextVar("reading_for", default=0)


class Readers:
    """A pool of read-only connections. The writer's own would see rows that are not yet committed."""

    def __init__(self) -> None:
        # Last in, first out: the connection that was just used has the pages in its cache.
        self._idle = asyncio.LifoQueue[aiosqlite.Connection]()
        self._server_limits: WeakValueDictionary[int, asyncio.Semaphore] = WeakValueDictionary()

    async def open(self, path: Path, opened: AsyncExitStack) -> None:
        for _ in range(READERS):
            connecting = aiosqlite.connect(read_only(path), timeout=BUSY_SECONDS, uri=True)
            connection = await opened.enter_async_context(connecting)
            await connection.execute_fetchall(f"PRAGMA cache_size = -{_CACHE_KIB}")
            self._idle.put_nowait(connection)

    async def fetch(self, sql: str, values: Sequence[object]) -> list[SqlRow]:
        """Runs a query. Raises TimeoutError if it takes too long."""
        async with self._server_limits.setdefault(reading_for.get(), asyncio.Semaphore(READERS_PER_SERVER)):
            connection = await self._idle.get()
            try:
                async with asyncio.timeout(QUERY_SECONDS):
                    return list(await connection.execute_fetchall(sql, values))  # type: ignore[arg-type]
            except (TimeoutError, asyncio.CancelledError):
                await connection.interrupt()
                raise
            finally:
                self._idle.put_nowait(connection)
