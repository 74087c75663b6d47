"""Saving, changing and revealing a note, for commands and taps alike."""

from collections.abc import Callable, Collection
from typing import Any

import discord

from bot.dispatch.actions import Action, act, writer
from bot.dispatch.heavy_work import uploaded_pictures
from bot.dispatch.visit import Visit
from bot.features.notes.cards import draw_note, posted
from bot.features.notes.passing import pass_to_overseers
from bot.files.pictures import Picture
from bot.messages.replies import Reply
from bot.results import views as results
from bot.results.replies import result_of, unprompted
from engine.action.play import Play
from engine.action.visibility import TABLE, Sight
from engine.action.who import Several
from engine.errors import Refusal
from engine.model.fields import clean_text, clean_title
from engine.model.notes import Note
from engine.parsing.challenges import parse_prepared_check
from engine.parsing.cues import finish_completed_beats
from engine.rules.notes import find_note, reveal_note, write_note


def read_fields(pictures: Collection[Picture] = (), **typed: str | None) -> dict[str, Any]:
    """Cleans a note's fields from options or a form. A field that is None is left out, and an empty one is cleared."""
    readers: dict[str, Callable[[str], str]] = {"title": clean_title, "text": clean_text, "secret": clean_text}
    fields: dict[str, Any] = {
        name: read(text) for name, read in readers.items() if (text := typed.get(name)) is not None
    }
    fields |= {name: typed[name] for name in ("kind", "visibility") if typed.get(name)}
    if pictures:
        fields["pictures"] = tuple(dict.fromkeys(picture.name for picture in pictures))
    return fields


def read_check(visit: Visit, check: str | None, stakes: str = "") -> dict[str, Any]:
    if check is None:
        return {}
    if not visit.viewer.overseer:
        raise Refusal("Only an Overseer can give a note a Check. Leave check out.")
    return {"check": parse_prepared_check(check, stakes)}


async def write(visit: Visit, fields: dict[str, Any], pictures: Collection[Picture], *, passing: bool = False) -> Reply:
    """Writes a note and replies with its card. With `passing`, a player's note for Overseers also pings them."""
    if passing and fields["visibility"] == "overseer" and not visit.viewer.overseer:
        own_fields = {name: value for name, value in fields.items() if name != "visibility"}
        id, line = await pass_to_overseers(visit, own_fields, pictures)
        return draw_note(visit.game, visit.viewer, id, "passed").replace(also=[line])
    done = await act(visit, lambda play: write_note(play, writer(visit), **fields), pictures=pictures)
    table = Sight(done.game, TABLE)
    note = table.find(Note, done.outcome)
    # Anyone can read a command's options above its public reply.
    if note and "secret" not in visit.typed and "check" not in visit.typed:
        return posted(note, table)
    own = draw_note(done.game, visit.viewer, done.outcome, "saved")
    return own.replace(also=[posted(note, table).replace(unprompted=True)]) if note else own


async def change(
    visit: Visit, id: int, action: Action, status: str, *, pictures: Collection[Picture] = (), page: int = 0
) -> Reply:
    done = await act(visit, action, pictures=pictures)
    return draw_note(done.game, visit.viewer, id, status, page).replace(update=True)


async def reveal(visit: Visit, id: int, to: Several = ()) -> Reply:
    """Reveals a note for /note reveal, without letting the table read the command's options if they could be secret."""

    def show(play: Play) -> None:
        reveal_note(play, id, to)
        finish_completed_beats(play, id)

    done = await act(visit, show)
    reply, note = result_of(visit, done), find_note(Sight(done.game, visit.viewer), id)
    if visit.viewer.overseer or note.secret or note.visibility != "table":
        # The option may hold the note's secret words, or a title that the table must not know. An Overseer's reveals
        # are all posted this way, or the difference would show which notes have a secret half.
        return unprompted(reply, results.details(Sight(done.game, visit.viewer).entry(done.entry)), done.entry.id)
    return reply


async def save_as_clue(visit: Visit, message: discord.Message) -> Reply:
    """Saves a message as a clue. It is not shown to the table, because the message may be in a private channel."""
    sources: list[discord.Message | discord.MessageSnapshot] = [message, *message.message_snapshots]
    embeds = (embed for source in sources for embed in source.embeds if embed.type == "rich")
    texts = [*(source.content for source in sources), *(text for e in embeds for text in (e.title, e.description))]
    files = (file for source in sources for file in source.attachments)
    uploads = [file for file in files if (file.content_type or "").startswith("image/")]
    if not (any(texts) or uploads):
        raise Refusal("That message has no text or picture to keep.")
    pictures = [picture for upload in uploads for picture in await uploaded_pictures(visit, upload)]
    fields = read_fields(pictures, text="\n\n".join(filter(None, texts)), kind="clue", visibility="overseer")
    if not message.flags.ephemeral:
        fields["link"] = message.jump_url
    return await write(visit, fields, pictures)
