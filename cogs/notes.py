"""/note."""

import asyncio
from typing import Annotated

import discord
from discord import app_commands
from discord.ext.commands import Cog, GroupCog

from bot.dispatch import suggestions as suggest
from bot.dispatch.commands import Option, message_command, slash
from bot.dispatch.heavy_work import heavy_slot, uploaded_pictures
from bot.dispatch.options import list_of_beings
from bot.dispatch.visit import Visit
from bot.features.casebook.browsing import kind_page, open_casebook, search_page
from bot.features.notes import forms as note_forms
from bot.features.notes.controls import on_add_form, on_delete, on_restore
from bot.features.notes.export import export
from bot.features.notes.search import named_note, suggest_notes
from bot.features.notes.writing import change, read_check, read_fields, reveal, save_as_clue, write
from bot.messages.replies import Form, Reply
from engine import limits
from engine.model.notes import NOTE_KINDS, VISIBILITIES, Note, NoteKind, Visibility
from engine.rules.notes import changeable_note, edit_note, may_change, may_reveal

_WHICH = "Which note: type its title or some of its words"
Own = Annotated[str, Option(_WHICH, suggest=suggest_notes(may_change))]
Deleted = Annotated[str, Option(_WHICH, suggest=suggest_notes(may_change, deleted=True))]
Unrevealed = Annotated[str, Option(_WHICH, suggest=suggest_notes(may_reveal))]
Words = Annotated[str, Option("What it says; leave out all its words for a form with more room", most=limits.NOTE)]
Title = Annotated[str, Option("What it is called", most=limits.TITLE)]
Secret = Annotated[str, Option("The half that a reveal never shows", most=limits.NOTE)]
Check = Annotated[str, Option("Overseers: its Check and any stakes, like Vision 10; 2d10 Fear. Or none")]
Kind = Annotated[NoteKind, Option("What it is; the board counts evidence once the table can see it")]
SeenBy = Annotated[Visibility, Option("Who sees it; a player's is for the table, an Overseer's for Overseers")]
Readers = Annotated[
    str, list_of_beings("Only these Investigators, with commas between; the table by default", suggest.is_living)
]


class Notes(GroupCog, group_name="note", group_description="Notes, clues, evidence, people and places"):
    @slash()
    async def add(
        self,
        visit: Visit,
        text: Words | None = None,
        kind: Kind = "note",
        visibility: SeenBy | None = None,
        title: Title | None = None,
        secret: Secret | None = None,
        picture: Annotated[discord.Attachment, Option("A picture that is shown with it")] | None = None,
        check: Check | None = None,
    ) -> Reply | Form:
        """Save a note, a clue, evidence, a person or a place"""
        visibility = visibility or ("overseer" if visit.viewer.overseer else "table")
        if not (text or title or secret or picture or check):
            return await on_add_form(visit, NOTE_KINDS.index(kind), VISIBILITIES.index(visibility))
        pictures = await uploaded_pictures(visit, picture)
        fields = read_fields(pictures, text=text, title=title, secret=secret, kind=kind, visibility=visibility)
        return await write(visit, fields | read_check(visit, check), pictures, passing=True)

    @slash()
    async def list(
        self, visit: Visit, kind: Annotated[NoteKind, Option("Only this kind, from every Investigation")] | None = None
    ) -> Reply:
        """Open your casebook, with what is new first"""
        return await (kind_page(visit, NOTE_KINDS.index(kind) + 1) if kind else open_casebook(visit))

    @slash()
    async def search(self, visit: Visit, query: Annotated[str, Option("Words to look for")]) -> Reply:
        """Search all that you may read, with jots and gear"""
        return await search_page(visit, query)

    @slash()
    async def edit(
        self,
        visit: Visit,
        note: Own,
        text: Words | None = None,
        kind: Kind | None = None,
        visibility: Annotated[Visibility, Option("Who sees it from now on")] | None = None,
        title: Title | None = None,
        secret: Secret | None = None,
        picture: Annotated[discord.Attachment, Option("A picture, in place of any that it shows")] | None = None,
        check: Check | None = None,
    ) -> Reply | Form:
        """Change a note"""
        found = changeable_note(visit.game, visit.viewer, await named_note(visit, note))
        pictures = await uploaded_pictures(visit, picture)
        fields = read_fields(pictures, text=text, title=title, secret=secret, kind=kind, visibility=visibility)
        fields |= read_check(visit, check)
        if not fields:
            return note_forms.edit(found, 0, visit.sight)
        id = found.id
        return await change(visit, id, lambda play: edit_note(play, id, **fields), "changed", pictures=pictures)

    @slash()
    async def delete(self, visit: Visit, note: Own) -> Reply:
        """Delete a note; it can be restored"""
        return await on_delete(visit, await named_note(visit, note))

    @slash()
    async def restore(self, visit: Visit, note: Deleted) -> Reply:
        """Bring back a deleted note"""
        return await on_restore(visit, await named_note(visit, note, deleted=True))

    @slash()
    async def reveal(self, visit: Visit, note: Unrevealed, to: Readers | None = None) -> Reply:
        """Show a note to the table, or only to some Investigators; never its secret half"""
        return await reveal(visit, await named_note(visit, note), to or ())

    @slash()
    async def export(self, visit: Visit) -> Reply:
        """Get the notes that you may read as a Markdown file"""
        async with heavy_slot(visit):
            readable = [note for note in visit.sight.records(Note) if not note.deleted]
            return await asyncio.to_thread(export, visit.listing.name, readable)


class MessageMenu(Cog):
    def __init__(self) -> None:
        self.context_menus: list[app_commands.ContextMenu] = [message_command("Save as clue", save_as_clue)]
