"""Waiting for a turn at heavy work, and reading the files that users upload."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import discord

from bot.dispatch.visit import Visit
from bot.files.pictures import Picture, prepare


@asynccontextmanager
async def heavy_slot(visit: Visit) -> AsyncIterator[None]:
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


async def download(visit: Visit, file: discord.Attachment) -> bytes:
    """Downloads an upload. Call it inside `heavy_slot`, together with the code that reads the bytes."""
    async with heavy_slot(visit):
        return await visit.services.outbox.download(file)


async def uploaded_pictures(visit: Visit, upload: discord.Attachment | None) -> list[Picture]:
    """The uploaded picture, prepared for `act`, as a list of one or none."""
    if upload is None:
        return []
    async with heavy_slot(visit):
        return [await asyncio.to_thread(prepare, await download(visit, upload))]
