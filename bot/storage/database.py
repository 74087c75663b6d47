"""The open database: one writer that commits all waiting writes together, and one reader."""

import asyncio
import logging
import sqlite3
from collections.abc import Sequence
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Any, NamedTuple

import aiosqlite

from bot.errors import AlreadyDone, HostError, StorageError
from bot.storage.files import BUSY_SECONDS, claim, explain, read_only
from bot.storage.schema import migrate, migrations

log = logging.getLogger(__name__)

Row = tuple[Any, ...]


class Statement(NamedTuple):
    """SQL that is run once for each row."""

    sql: str
    rows: Sequence[Row]


def once(sql: str, *values: object) -> Statement:
    return Statement(sql, [values])


class _Write(NamedTuple):
    statements: Sequence[Statement]
    done: asyncio.Future[None]


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._waiting: list[_Write] = []
        self._flushing: asyncio.Task[None] | None = None
        self._opened = AsyncExitStack()

    async def open(self) -> None:
        self._opened.callback(claim(self.path).release)
        enter = self._opened.enter_async_context
        try:
            migrate(self.path, migrations())
            self._writer = await enter(aiosqlite.connect(self.path, timeout=BUSY_SECONDS, isolation_level="IMMEDIATE"))
            # One cursor for all: while any is open, closing would leave the latest commits in the log file.
            self._cursor = await enter(self._writer.cursor())
            # secure_delete, so that what is erased is overwritten on disk.
            await self._cursor.executescript("PRAGMA synchronous = FULL; PRAGMA secure_delete = ON;")
            # The writer's connection would see rows that are not yet committed.
            self._reader = await enter(aiosqlite.connect(read_only(self.path), timeout=BUSY_SECONDS, uri=True))
        except (HostError, OSError, sqlite3.Error) as error:
            await self.close()
            raise HostError(explain(self.path, error)) if isinstance(error, sqlite3.Error) else error from None

    async def close(self) -> None:
        if self._flushing:
            await self._flushing
        await self._opened.aclose()

    async def read(self, sql: str, *values: object) -> list[Row]:
        try:
            return list(await self._reader.execute_fetchall(sql, values))  # type: ignore[arg-type]
        except sqlite3.Error as error:
            raise self._failure(error) from None

    async def write(self, *statements: Statement) -> None:
        """Returns once all of the statements are on disk; if it raises, none is."""
        done = asyncio.get_running_loop().create_future()
        self._waiting.append(_Write(statements, done))
        self._flushing = self._flushing or asyncio.create_task(self._flush())
        await done

    async def empty_log(self) -> None:
        """Erased rows linger in the write-ahead log until it is emptied."""
        try:
            async with aiosqlite.connect(self.path, timeout=BUSY_SECONDS) as connection:
                await connection.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
        except sqlite3.Error as error:
            log.warning(explain(self.path, error))

    async def _flush(self) -> None:
        try:
            while self._waiting:
                batch, self._waiting = self._waiting, []
                await self._settle(batch)
        finally:
            self._flushing = None

    async def _settle(self, batch: Sequence[_Write]) -> None:
        failure = None
        try:
            await self._commit(batch)
        except Exception as error:
            locked = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY
            if len(batch) > 1 and not locked:
                for write in batch:
                    await self._settle([write])
                return
            failure = self._failure(error) if isinstance(error, sqlite3.Error) else error
        for write in batch:
            if not write.done.done():
                write.done.set_exception(failure) if failure else write.done.set_result(None)

    async def _commit(self, batch: Sequence[_Write]) -> None:
        """Each await is a hop between threads, so writes share a hop where they have the same SQL at the same step."""
        steps: dict[tuple[int, str], list[Row]] = {}
        for write in batch:
            for step, (sql, rows) in enumerate(write.statements):
                if rows:
                    steps.setdefault((step, sql), []).extend(rows)
        try:
            for (_, sql), rows in sorted(steps.items()):
                await self._cursor.executemany(sql, rows)
            await self._writer.commit()
        except Exception:
            await self._writer.rollback()
            raise

    def _failure(self, error: sqlite3.Error) -> Exception:
        if isinstance(error, sqlite3.IntegrityError) and str(error).endswith(".id"):
            return AlreadyDone()
        log.error(explain(self.path, error))
        return StorageError()
