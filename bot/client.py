"""The Discord client: it loads the cogs, registers their commands, and routes taps and forms."""

import asyncio
import hashlib
import importlib
import logging
import pkgutil
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.dispatch.controls import handle_control
from bot.dispatch.pipeline import serve
from bot.dispatch.services import Hosting, Services, SystemDice
from bot.dispatch.visit import Visit
from bot.errors import log_fault
from bot.features import load_features
from bot.messages import requests
from bot.messages.replies import Reply
from bot.storage import codec, servers, settings
from engine.dice import Dice
from engine.errors import Refusal

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True, attach_files=True
)
# These also work in direct messages, and for a user who has installed the app on their own account.
# Discord sets this for a whole group, so the rest of /fear is offered too, and says that it needs a campaign.
_ANYWHERE = frozenset({"roll", "rc", "attack", "fear", "odds", "rules", "help", "forget"})
_LOGIN_SECONDS = 15
_CONTROLS = (discord.InteractionType.component, discord.InteractionType.modal_submit)

# Veil has no voice, so it needs none of the libraries that discord.py warns about.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def find_cogs() -> Iterator[type[commands.Cog]]:
    """Every cog class in `cogs/`. They are imported by name, because `bot` may not import `cogs`."""
    for found in pkgutil.iter_modules(importlib.import_module("cogs").__path__, "cogs."):
        for member in vars(importlib.import_module(found.name)).values():
            if isinstance(member, commands.CogMeta) and member.__module__ == found.name:
                yield member  # type: ignore[misc]


class Tree(app_commands.CommandTree["Veil"]):
    """The command tree, with a private answer for a command that can't be read."""

    async def on_error(self, interaction: discord.Interaction["Veil"], error: app_commands.AppCommandError, /) -> None:
        """Handles an error that happens before a command's own code runs."""
        log_fault(log, "Reading a command", error)

        async def outdated(_: Visit) -> Reply:
            raise Refusal("Discord sent that command in a form that I don't know. Reload Discord and try again.")

        if interaction.type is not discord.InteractionType.autocomplete:
            await serve(interaction.client.services, interaction, outdated)


class Veil(commands.AutoShardedBot):
    """The bot.

    `pause` is the seconds between edits to a live message. `patience` is the seconds before a reply is deferred.
    """

    def __init__(
        self,
        database: Path,
        *,
        dice: Dice | None = None,
        pause: float = 1.5,
        patience: float = 2.0,
        shard_count: int | None = None,
        hosting: Hosting | None = None,
    ) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            connector=requests.Connector(),
            shard_count=shard_count,
        )
        self.services = Services(self, database, dice or SystemDice(), pause, patience, hosting or Hosting())
        self._logging_in: asyncio.Timeout | None = None
        self._note_channel_ends()

    def _note_channel_ends(self) -> None:
        """Records the channel's last message from each raw interaction. discord.py drops it for a cached channel."""
        parsers, ends = self._connection.parsers, self.services.outbox.ends
        parse = parsers["INTERACTION_CREATE"]

        def note_and_parse(data: dict[str, Any]) -> None:
            if last := data.get("channel", {}).get("last_message_id"):
                ends.latest[int(data["channel"]["id"])] = int(last)
            parse(data)

        parsers["INTERACTION_CREATE"] = note_and_parse

    async def login(self, token: str) -> None:
        try:
            async with asyncio.timeout(_LOGIN_SECONDS) as self._logging_in:
                await super().login(token)
        finally:
            self._logging_in = None

    async def setup_hook(self) -> None:
        # The login has succeeded. Lift its time limit, since a migration may take long.
        if self._logging_in:
            self._logging_in.reschedule(None)
        await self.services.open()
        await self.load_commands()
        await self._register_commands()

    async def load_commands(self) -> None:
        load_features()
        for cog_class in find_cogs():
            cog = cog_class()
            await self.add_cog(cog)
            for menu in vars(cog).get("context_menus", ()):
                self.tree.add_command(menu)
        for command in self.tree.get_commands():
            if command.name in _ANYWHERE:
                command.allowed_contexts = app_commands.AppCommandContext(
                    guild=True, dm_channel=True, private_channel=True
                )
                command.allowed_installs = app_commands.AppInstallationType(guild=True, user=True)

    async def _register_commands(self) -> None:
        """Registers the commands with Discord if they have changed. Discord limits how often that can be done."""
        database, name, local = self.services.database, f"commands of {self.application_id}", self.tree.get_commands()
        digest = hashlib.sha256(codec.encode([command.to_dict(self.tree) for command in local])).hexdigest()
        retried = self.services.outbox.requests.retried
        registered = await retried(self.tree.fetch_commands) if digest == await settings.get(database, name) else []
        if len(registered) != len(local):
            registered = await retried(self.tree.sync, _LOGIN_SECONDS)
            await settings.put(database, name, digest)
            log.info("Registered %d commands with Discord.", len(local))
        self._remember_command_ids(registered)

    def _remember_command_ids(self, registered: list[app_commands.AppCommand]) -> None:
        """A reply needs a command's id to make it tappable. A subcommand uses its group's id."""
        ids = {each.name: each.id for each in registered if each.type is discord.AppCommandType.chat_input}
        for command in self.tree.walk_commands():
            if isinstance(command, app_commands.Command) and (id := ids.get((command.root_parent or command).name)):
                self.services.outbox.commands[command.qualified_name] = id

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in _CONTROLS:
            await serve(self.services, interaction, handle_control)

    async def on_ready(self) -> None:
        self.services.database.write_soon(*servers.reconcile((guild.id for guild in self.guilds), int(time.time())))

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self.services.database.write_soon(servers.left(guild.id, int(time.time())))

    async def on_guild_join(self, guild: discord.Guild) -> None:
        self.services.database.write_soon(servers.came_back(guild.id))

    async def close(self) -> None:
        self.services.outbox.requests.begin_shutdown()
        await self.services.drain()
        # Close the gateway before HTTP, so that commands that arrived meanwhile can be told of the restart.
        await asyncio.gather(*(shard.disconnect() for shard in self.shards.values()))
        await self.services.drain()
        await super().close()
        await self.services.database.close()
