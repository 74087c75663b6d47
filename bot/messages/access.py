"""The permissions that the bot lacks in a channel. A reply needs none, but a later edit or a plain post does."""

from enum import Enum

import discord


class Lack(Enum):
    """A missing permission, by its name in Discord's settings; or missing membership of a private thread."""

    VIEW = "View Channel"
    CONNECT = "Connect"
    MEMBERSHIP = "a place in the thread"
    EMBED = "Embed Links"
    ATTACH = "Attach Files"
    SEND = "Send Messages"
    SEND_IN_THREADS = "Send Messages in Threads"


def _is_left_out(interaction: discord.Interaction) -> bool:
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
        Lack.MEMBERSHIP: _is_left_out(interaction),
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
