"""A table that takes thousands of steps quickly, and can be put back as it was."""

import asyncio
import sqlite3
from collections.abc import Collection
from contextlib import asynccontextmanager, closing
from copy import copy
from unittest.mock import patch

from bot.campaigns.cache import Campaigns
from bot.campaigns.directory import Directory
from tests.flows.support.table import open_table

# What discord.py calls the tasks in which it handles an interaction.
HANDLERS = ("discord.py: on_", "CommandTree-invoker")


@asynccontextmanager
async def steady_table(folder, name="veil"):
    """After the scripted dice every die shows 2, so that two runs can be compared, and attacks miss."""
    async with open_table(folder / f"{name}.sqlite3", patience=600) as table:
        scripted, settle = table.dice.roll, table.env._settle_internal
        table.dice.roll = lambda sides: scripted(sides) if table.dice.left else min(sides, 2)

        async def settle_without_polling(**options):
            if options.get("dispatch") == "INTERACTION_CREATE":
                if handlers := [task for task in asyncio.all_tasks() if task.get_name().startswith(HANDLERS)]:
                    await asyncio.wait(handlers)
                await table.bot.services.live.drain()
            await settle(**options)

        table.env._settle_internal = settle_without_polling
        # SimCord keeps a real timer for each one that the bot cancels, and would search them all at every step.
        with patch("simcord._dpy_internals.is_sleep_waiter", lambda *_: False):
            yield table


def _with_own_containers(original):
    twin = copy(original)
    vars(twin).update({name: copy(part) for name, part in vars(original).items() if isinstance(part, Collection)})
    return twin


def _copied(campaign):
    """An action plays on a copy of the game, so the game itself can be shared."""
    twin = _with_own_containers(campaign)
    twin.permissions, twin.recent = _with_own_containers(campaign.permissions), _with_own_containers(campaign.recent)
    return twin


class Moment:
    """The database, the campaigns in memory and which messages there are, to go back to."""

    def __init__(self, table):
        self._table, self._copy = table, sqlite3.connect(":memory:")
        with closing(sqlite3.connect(table.path)) as live:
            live.backup(self._copy)
        self._campaigns = [_copied(campaign) for campaign in table.bot.services.campaigns._recent.values()]
        self._messages = {channel: dict(messages) for channel, messages in table.env.backend.messages.items()}

    def __del__(self):
        self._copy.close()

    def rewind(self, *, cold=False):
        """A `cold` bot has nothing of it in memory."""
        with closing(sqlite3.connect(self._table.path)) as live:
            live.execute("PRAGMA synchronous = OFF")
            self._copy.backup(live)
        services = self._table.bot.services
        services.campaigns = Campaigns(services.database, services.journal, services.allowance)
        services.directory = Directory(services.database, services.allowance)
        services._seen.clear()
        services._claimed.clear()
        for campaign in [] if cold else map(_copied, self._campaigns):
            services.campaigns._recent[campaign.id] = services.campaigns._alive[campaign.id] = campaign
        for channel, messages in self._table.env.backend.messages.items():
            messages.clear()
            messages.update(self._messages.get(channel, {}))
