"""The permissions that the bot lacks in a channel. A reply needs none, but a later edit or a plain post does."""

import asyncio
from enum import Enum

import discord
from cachetools import TTLCache
from lru import LRU


class Lack(Enum):
    """A missing permission, by its name in Discord's settings; or missing membership of a private thread."""

    VIEW = "View Channel"
    CONNECT = "Connect"
    MEMBERSHIP = "a place in the thread"
    EMBED = "Embed Links"
    ATTACH = "Attach Files"
    SEND = "Send Messages"
    SEND_IN_THREADS = "Send Messages in Threads"


def _is_outside_thread(interaction: discord.Interaction) -> bool:
    """Whether this is a private thread that the bot is not in. Discord tells a bot only of those that it is in."""
    thread = interaction.channel
    if not (isinstance(thread, discord.Thread) and thread.is_private()) or interaction.app_permissions.manage_threads:
        return False
    return thread.guild.get_thread(thread.id) is None


def to_edit(interaction: discord.Interaction) -> list[Lack]:
    """The permissions that the bot lacks to edit its messages in this channel."""
    allowed = interaction.app_permissions
    if type(interaction.channel) is discord.TextChannel and allowed.view_channel and allowed.embed_links:
        return []  # Every command asks this, and the checks of a channel's class below are slow.
    in_voice = isinstance(interaction.channel, discord.VoiceChannel | discord.StageChannel)
    lacking = {
        Lack.VIEW: not allowed.view_channel,
        Lack.CONNECT: in_voice and not allowed.connect,
        Lack.MEMBERSHIP: _is_outside_thread(interaction),
        Lack.EMBED: not allowed.embed_links,
    }
    return [lack for lack, lacked in lacking.items() if lacked]


def to_post(interaction: discord.Interaction) -> list[Lack]:
    """The further permissions, beyond `to_edit`, that the bot lacks to post in this channel."""
    allowed, in_thread = interaction.app_permissions, isinstance(interaction.channel, discord.Thread)
    lacking = {
        Lack.SEND: not in_thread and not allowed.send_messages,
        Lack.SEND_IN_THREADS: in_thread and not allowed.send_messages_in_threads,
        Lack.ATTACH: not allowed.attach_files,
    }
    return [lack for lack, lacked in lacking.items() if lacked]


_RETRY_SECONDS = 600
_MAX_CHANNELS = 50


class ChannelPermissions:
    """What one campaign knows of its channels' permissions, from commands used there and from refused edits."""

    def __init__(self) -> None:
        self._lacks: LRU[int, list[Lack]] = LRU(_MAX_CHANNELS)
        self._refused: TTLCache[int, None] = TTLCache(_MAX_CHANNELS, _RETRY_SECONDS, asyncio.get_running_loop().time)
        # The channels whose board is outdated, and whether an Overseer has been told.
        self._warned: dict[int, bool] = {}

    def note(self, interaction: discord.Interaction) -> bool:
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

    def refused(self, channel: int, *, worth_warning: bool, asked: bool) -> None:
        """Records an edit that failed for lack of permission. `asked` is False if it was not even tried."""
        if asked:
            self._refused[channel] = None
        if worth_warning:
            self._warned.setdefault(channel, False)

    def edited(self, channel: int) -> None:
        self._refused.pop(channel, None)
        self._warned.pop(channel, None)

    def warned(self, channel: int) -> None:
        self._warned[channel] = True

    def channel_to_warn_of(self) -> int | None:
        """A channel whose board is outdated, if no Overseer has been told."""
        return next((channel for channel, warned in self._warned.items() if not warned), None)
