"""Tracks the channels where the bot can't edit its messages, and which permissions it lacks there."""

import asyncio

import discord
from cachetools import LRUCache, TTLCache

from bot.messages.access import Lack, to_edit

_RETRY_SECONDS = 600
_MAX_CHANNELS = 50


class ChannelReach:
    """What one campaign knows of its channels' permissions, from commands used there and from refused edits."""

    def __init__(self) -> None:
        self._lacks: LRUCache[int, list[Lack]] = LRUCache(_MAX_CHANNELS)
        self._refused: TTLCache[int, None] = TTLCache(_MAX_CHANNELS, _RETRY_SECONDS, asyncio.get_running_loop().time)
        # The channels whose board is outdated, and whether an Overseer has been told.
        self._told: dict[int, bool] = {}

    def look(self, interaction: discord.Interaction) -> bool:
        """Records the permissions missing in an interaction's channel. True if they have just been granted."""
        channel, lacks = interaction.channel_id or 0, to_edit(interaction)
        if lacks:
            self._lacks[channel] = lacks
        elif channel in self._lacks:
            del self._lacks[channel]
            self.edited(channel)
            return True
        return False

    def lacks(self, channel: int) -> list[Lack]:
        return self._lacks.get(channel, [])

    def was_refused(self, channel: int) -> bool:
        """Whether an edit here was refused recently. Discord counts refusals against the bot, so don't retry soon."""
        return channel in self._refused

    def refused(self, channel: int, *, worth_telling: bool, asked: bool) -> None:
        if asked:
            self._refused[channel] = None
        if worth_telling:
            self._told.setdefault(channel, False)

    def edited(self, channel: int) -> None:
        self._refused.pop(channel, None)
        self._told.pop(channel, None)

    def told(self, channel: int) -> None:
        self._told[channel] = True

    def untold(self) -> int | None:
        """A channel whose board is outdated, if no Overseer has been told."""
        return next((channel for channel, told in self._told.items() if not told), None)
