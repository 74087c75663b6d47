"""Where the bot can edit its messages through the channel, and what it lacks where it can't."""

import asyncio

import discord
from cachetools import LRUCache, TTLCache

from bot.messages.access import Lack, to_edit

_RETRY_SECONDS = 600
_MAX_CHANNELS = 50


class ChannelReach:
    """What one campaign has learnt of its channels, from commands given there and from edits that were refused."""

    def __init__(self) -> None:
        self._lacks: LRUCache[int, list[Lack]] = LRUCache(_MAX_CHANNELS)
        self._refused: TTLCache[int, None] = TTLCache(_MAX_CHANNELS, _RETRY_SECONDS, asyncio.get_running_loop().time)
        # The channels whose board has fallen behind, and whether an Overseer has been told.
        self._told: dict[int, bool] = {}

    def look(self, interaction: discord.Interaction) -> bool:
        """Notes what is lacking in an interaction's channel. True if that has just been put right."""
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

    def is_shut(self, channel: int) -> bool:
        """Discord counts refused requests against the whole bot, so one is not soon tried again."""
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
        """A channel whose board has fallen behind, of which no Overseer knows."""
        return next((channel for channel, told in self._told.items() if not told), None)
