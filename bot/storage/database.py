"""The open database: one writer that commits waiting writes together, and its readers."""

import asyncio
import logging
import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import AsyncExitStack, closing
from pathlib import Path
from typing import Any, NamedTuple

import aiosqlite

from bot.errors import AlreadyDone, HostError, StorageError, log_fault
from bot.storage.files import BUSY_SECONDS, DURABLE, explain, lock_database, require_sqlite
from bot.storage.migrations import migrations
from bot.storage.readers import Readers, SqlRow
from bot.storage.rotation import refuse_if_lost
from bot.storage.schema import migrate
from bot.storage.statements import Statement, batched

log = logging.getLogger(__name__)

LOG_RETRY_SECONDS = 5.0
# In total, long enough to wait for a command's read, but not for a backup's.
_LOG_PAUSES = (0, 0.01, 0.04, 0.2)
_MOST_WAITERS, _MOST_TURNS = 32, 10  # for one commit; and of the event loop, before it


class _Write(NamedTuple):
    """Statements that are committed together, and whoever waits for them."""

    statements: Sequence[Statement]
    done: asyncio.Future[None] | None


class _Transactions(sqlite3.Connection):
    """A connection whose `executemany` runs a whole transaction, from the SQL that begins it to its commit.

    Each aiosqlite call is a round trip to its thread. This way a commit needs only one.
    """

    def executemany(self, begin: str, statements: Iterable[Any], /) -> sqlite3.Cursor:
        with self, closing(self.execute(begin)) as cursor:
            for sql, rows in batched(statements):
                cursor.executemany(sql, rows)
        return cursor


class Database:
    """The open database. Writes reach the disk in the order in which they were asked for."""

    def __init__(self, path: Path, soon: float = 0.5) -> None:
        self.path, self._soon = path, soon
        self._waiting: list[_Write] = []
        self._is_busy = False  # more than one write was waited for at the last commit
        self._flushing: asyncio.Task[None] | None = None
        self._flush_timer: asyncio.TimerHandle | None = None
        self._emptying: asyncio.Task[None] | None = None
        self._writing = asyncio.Lock()
        self._opened = AsyncExitStack()

    async def open(self) -> None:
        require_sqlite()
        self._opened.callback(lock_database(self.path).release)
        try:
            refuse_if_lost(self.path)
            migrate(self.path, migrations())
            self._writer = await self._opened.enter_async_context(
                aiosqlite.connect(self.path, timeout=BUSY_SECONDS, isolation_level=None, factory=_Transactions)
            )
            # secure_delete, so that what is erased is overwritten on disk.
            # recursive_triggers, so that a replaced row is subtracted from the storage totals.
            # cache_spill, so that a large commit such as a case's writes each page once, and others wait less for it.
            for pragma in (
                *DURABLE,
                "PRAGMA secure_delete = ON",
                "PRAGMA recursive_triggers = ON",
                "PRAGMA cache_spill = 4000",
            ):
                await self._writer.execute_fetchall(pragma)
            self._readers = Readers()
            await self._readers.open(self.path, self._opened)
        except (HostError, OSError, sqlite3.Error) as error:
            await self.close()
            raise HostError(explain(self.path, error)) if isinstance(error, sqlite3.Error) else error from None

    async def close(self) -> None:
        if self._emptying:
            self._emptying.cancel()
            await asyncio.wait([self._emptying])
        await self._begin_flush()
        await self._opened.aclose()

    async def read(self, sql: str, *values: object) -> list[SqlRow]:
        try:
            return await self._readers.fetch(sql, values)
        except TimeoutError:
            log.error("A query took too long, and was stopped: %s", " ".join(sql.split()))
            raise StorageError from None
        except sqlite3.Error as error:
            raise self._failure(error) from None

    async def write(self, *statements: Statement) -> None:
        """Returns once all of the statements are on disk; if it raises, none is."""
        done = asyncio.get_running_loop().create_future()
        self._waiting.append(_Write(statements, done))
        self._begin_flush()
        await done

    def write_soon(self, *statements: Statement) -> None:
        """A write that nobody waits for. It goes with the next commit, within `soon` seconds, or at close.

        Until then no read sees it, and a crash loses it. If it fails, that is logged.
        """
        self._waiting.append(_Write(statements, None))
        if not self._flush_timer:
            self._flush_timer = asyncio.get_running_loop().call_later(self._soon, self._begin_flush)

    async def empty_log(self) -> bool:
        """Empties the write-ahead log, which may still hold erased rows. Returns whether that worked.

        It fails while a backup is reading, and is then retried in the background until it works.
        """
        for pause in _LOG_PAUSES:
            await asyncio.sleep(pause)
            if await self._checkpoint():
                return True
        if not self._emptying or self._emptying.done():
            self._emptying = asyncio.create_task(self._empty_log_later())
        return False

    async def _empty_log_later(self) -> None:
        emptied = False
        while not emptied:
            await asyncio.sleep(LOG_RETRY_SECONDS)
            emptied = await self._checkpoint()

    async def _checkpoint(self) -> bool:
        """Uses the writer. Before SQLite 3.51.3, a checkpoint could lose a commit made on another connection."""
        async with self._writing:
            try:
                # Waiting for a reader to finish would hold up every write.
                await self._writer.execute_fetchall("PRAGMA busy_timeout = 0")
                [(busy, *_)] = await self._writer.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
            except sqlite3.Error as error:
                log.warning(explain(self.path, error))
                return False
            finally:
                await self._writer.execute_fetchall(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000:.0f}")
        return not busy

    def _begin_flush(self) -> asyncio.Task[None]:
        if self._flush_timer:
            self._flush_timer.cancel()
            self._flush_timer = None
        self._flushing = self._flushing or asyncio.create_task(self._flush())
        return self._flushing

    async def _flush(self) -> None:
        try:
            while self._waiting:
                batch = await self._next_batch()
                async with self._writing:
                    await self._commit(batch)
        finally:
            self._flushing = None

    async def _next_batch(self) -> list[_Write]:
        """The writes for one commit. Under load it lets more arrive first, as a commit costs more than many rows.

        A batch is limited, so that its commands can be answered while the next batch is written.
        """
        for _ in range(_MOST_TURNS if self._is_busy else 0):
            if len(self._awaited()) >= _MOST_WAITERS:
                break
            await asyncio.sleep(0)
        awaited = self._awaited()
        end = awaited[_MOST_WAITERS] if len(awaited) > _MOST_WAITERS else len(self._waiting)
        batch, self._waiting, self._is_busy = self._waiting[:end], self._waiting[end:], len(awaited) > 1
        return batch

    def _awaited(self) -> list[int]:
        """The positions of the writes that someone waits for."""
        return [at for at, write in enumerate(self._waiting) if write.done]

    async def _commit(self, batch: Sequence[_Write]) -> None:
        failure = None
        try:
            statements = [statement for write in batch for statement in write.statements if statement.rows]
            await self._writer.executemany("BEGIN IMMEDIATE", statements)
        except Exception as error:
            locked = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY
            if len(batch) > 1 and not locked:
                for write in batch:
                    await self._commit([write])
                return
            failure = self._failure(error) if isinstance(error, sqlite3.Error) else error
        for write in batch:
            _report_outcome(write.done, failure)

    def _failure(self, error: sqlite3.Error) -> Exception:
        if isinstance(error, sqlite3.IntegrityError) and str(error).endswith((".id", ".once")):
            return AlreadyDone()
        log.error(explain(self.path, error))
        return StorageError()


def _report_outcome(done: asyncio.Future[None] | None, failure: Exception | None) -> None:
    if done is None or done.cancelled():
        if failure:
            log_fault(log, "A write that nobody waited for", failure)
    elif failure:
        done.set_exception(failure)
    else:
        done.set_result(None)
