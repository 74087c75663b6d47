"""What a message's right-click menu offers."""

import discord
from discord import app_commands
from discord.ext.commands import Cog

from bot.dispatch.commands import message_command
from bot.dispatch.visit import Visit
from bot.features.notes.writing import read_fields, write
from bot.messages.replies import Reply
from engine.errors import Refusal


async def save_as_clue(visit: Visit, message: discord.Message) -> Reply:
    """It is not for the table until it is shared, since the message may be where the table can't read."""
    sources: list[discord.Message | discord.MessageSnapshot] = [message, *message.message_snapshots]
    embeds = (embed for source in sources for embed in source.embeds if embed.type == "rich")
    texts = [*(source.content for source in sources), *(text for e in embeds for text in (e.title, e.description))]
    files = (file for source in sources for file in source.attachments)
    uploads = [file for file in files if (file.content_type or "").startswith("image/")]
    if not (any(texts) or uploads):
        raise Refusal("That message has no text or picture to keep.")
    pictures = [picture for upload in uploads for picture in await visit.pictures(upload)]
    fields = read_fields(pictures, text="\n\n".join(filter(None, texts)), kind="clue", visibility="overseer")
    if not message.flags.ephemeral:
        fields["link"] = message.jump_url
    return await write(visit, fields, pictures)


class MessageMenu(Cog):
    def __init__(self) -> None:
        self.context_menus: list[app_commands.ContextMenu] = [message_command("Save as clue", save_as_clue)]
