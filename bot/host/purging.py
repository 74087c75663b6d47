"""The host's commands that erase a server, a user, or the servers that removed the bot long ago."""

import asyncio
import itertools
import time
from collections.abc import Awaitable, Callable
from datetime import date
from pathlib import Path
from typing import TypeVar

import discord

from bot.campaigns.cache import Campaigns
from bot.dispatch.services import SystemDice
from bot.errors import HostError
from bot.features.privacy.erasing import Forgotten, forget
from bot.storage import servers
from bot.storage.database import Database
from bot.storage.erasure import erase_server
from bot.storage.files import backups_folder, require_file
from bot.storage.journal import Journal

T = TypeVar("T")


def _on_database(path: Path, work: Callable[[Database], Awaitable[T]]) -> T:
    async def run(database: Database) -> T:
        await database.open()
        try:
            return await work(database)
        finally:
            await database.close()

    require_file(path)
    return asyncio.run(run(Database(path)))


def _backups_warning(path: Path) -> str:
    return f"Earlier backups in {backups_folder(path)} still hold them."


def purge_server(path: Path, guild: int) -> None:
    if erased := _on_database(path, lambda database: erase_server(database, guild)):
        print(f"Erased {erased} campaign(s). {_backups_warning(path)}")
    else:
        print(f"Server {guild} has no campaigns in {path}.")


def purge_user(path: Path, user: int) -> None:
    async def purge(database: Database) -> Forgotten:
        journal = Journal(database)
        await journal.open()
        ids = itertools.count(discord.utils.time_snowflake(discord.utils.utcnow()))
        return await forget(Campaigns(database, journal), user, None, SystemDice(), ids)

    erased, damaged = _on_database(path, purge)
    if erased:
        print(f"Erased user {user} from {len(erased)} campaign(s). {_backups_warning(path)}")
    if damaged:
        raise HostError(
            f"User {user} is still in the damaged campaign(s) {', '.join(map(str, damaged))}. "
            "Restore a sound backup and run this again, or have them deleted."
        )
    if not erased:
        print(f"User {user} is in no campaign in {path}.")


def removed_servers(path: Path, days: int, *, purge: bool) -> None:
    require_file(path)
    gone = servers.departed_before(path, int(time.time()) - days * 86_400)
    if not gone:
        print(f"No server with campaigns is known to have removed the bot {days} or more days ago.")
        return
    for guild, since, campaigns, size in gone:
        print(f"{guild}  removed by {date.fromtimestamp(since)}  {campaigns} campaign(s)  {size / 2**20:.1f} MB")
    if not purge:
        print("Nothing was erased. To erase these, stop the bot and run this again with --purge.")
        return

    async def erase(database: Database) -> int:
        return sum([await erase_server(database, each.guild) for each in gone])

    print(f"Erased {_on_database(path, erase)} campaign(s). {_backups_warning(path)}")
