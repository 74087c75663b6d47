"""/note."""

import asyncio
from typing import Annotated

import discord
from discord.ext.commands import GroupCog

from bot.dispatch import suggestions as suggest
from bot.dispatch.commands import Option, slash
from bot.dispatch.controls import submitted, tapped
from bot.dispatch.options import list_of_beings
from bot.dispatch.visit import Visit
from bot.features.notes import forms as note_forms
from bot.features.notes import lists as notes
from bot.features.notes.cards import draw_note
from bot.features.notes.search import find, named, suggested
from bot.features.notes.writing import change, read_check, read_fields, reveal, write
from bot.messages.replies import Form, Reply
from engine import limits
from engine.model.fields import Text
from engine.model.kinds import Draft, draft
from engine.model.notes import NOTE_KINDS, VISIBILITIES, Note, NoteKind, Visibility
from engine.rules.notes import changeable_note, delete_note, edit_note, may_change, may_reveal, restore_note
from engine.search import Search


@draft("note_search")
class NoteSearch(Draft):
    """The words of a search, by which its results are drawn again."""

    words: Text = ""


_WHICH = "Which note: type its title or some of its words"
Own = Annotated[str, Option(_WHICH, suggest=suggested(may_change))]
Deleted = Annotated[str, Option(_WHICH, suggest=suggested(may_change, deleted=True))]
Unrevealed = Annotated[str, Option(_WHICH, suggest=suggested(may_reveal))]
Words = Annotated[str, Option("What it says; leave out all its words for a form with more room", most=limits.NOTE)]
Title = Annotated[str, Option("What it is called", most=limits.TITLE)]
Secret = Annotated[str, Option("The half that a reveal never shows", most=limits.NOTE)]
Check = Annotated[str, Option("Overseers: its Check and any stakes, like Vision 10; 2d10 Fear. Or none")]
Kind = Annotated[NoteKind, Option("What it is; the board counts evidence once the table can see it")]
SeenBy = Annotated[Visibility, Option("Who sees it; a player's is for the table, an Overseer's for Overseers")]
Readers = Annotated[
    str, list_of_beings("Only these Investigators, with commas between; the table by default", suggest.is_living)
]


async def _page(visit: Visit, words: str, kind: str | None, subject: int, page: int) -> Reply:
    def wanted(note: Note) -> bool:
        return not note.deleted and kind in (None, note.kind)

    start = page * notes.PAGE_SIZE
    found = await find(visit, Search(words) if words else None, wanted, slice(start, start + notes.PAGE_SIZE + 1))
    if words and found and not subject:
        subject = await visit.save_draft(NoteSearch(words))
    return notes.page(found, words, subject, page)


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
            return await self.add_form(visit, NOTE_KINDS.index(kind), VISIBILITIES.index(visibility))
        pictures = await visit.pictures(picture)
        fields = read_fields(pictures, text=text, title=title, secret=secret, kind=kind, visibility=visibility)
        return await write(visit, fields | read_check(visit, check), pictures)

    @tapped(note_forms.ADD)
    async def add_form(self, visit: Visit, kind: int, visibility: int) -> Form:
        address = note_forms.ADD.at(kind, visibility)
        return note_forms.new_note(address, NOTE_KINDS[kind], VISIBILITIES[visibility], overseer=visit.viewer.overseer)

    @submitted(note_forms.ADD)
    async def added(self, visit: Visit, kind: int, visibility: int) -> Reply:
        pictures = await visit.pictures(visit.uploads.get("picture"))
        asked = read_fields(kind=NOTE_KINDS[kind], visibility=VISIBILITIES[visibility])
        return await write(visit, asked | read_fields(pictures, **visit.fields), pictures)

    @slash()
    async def list(
        self, visit: Visit, kind: Annotated[NoteKind, Option("Only notes of this kind")] | None = None
    ) -> Reply:
        """See the notes that you may read, newest first"""
        return await self.list_page(visit, NOTE_KINDS.index(kind) + 1 if kind else 0, 0)

    @tapped(notes.LIST_PAGE)
    async def list_page(self, visit: Visit, kind: int, page: int) -> Reply:
        return await _page(visit, "", NOTE_KINDS[kind - 1] if kind else None, kind, page)

    @slash()
    async def search(self, visit: Visit, query: Annotated[str, Option("Words that the note has in it")]) -> Reply:
        """Find notes by their words"""
        return await _page(visit, query, None, 0, 0)

    @tapped(notes.SEARCH_PAGE)
    async def search_page(self, visit: Visit, draft: int, page: int) -> Reply:
        return await _page(visit, (await visit.draft(NoteSearch, draft)).words, None, draft, page)

    @tapped(notes.OPEN)
    async def open(self, visit: Visit) -> Reply:
        return draw_note(visit.game, visit.viewer, await named(visit, visit.picked[0]))

    @tapped(notes.LIST_PICK)
    async def list_pick(self, visit: Visit, kind: int, page: int) -> Reply:
        """A menu that is not drawn again ignores the same pick twice."""
        return (await self.list_page(visit, kind, page)).replace(also=[await self.open(visit)])

    @tapped(notes.SEARCH_PICK)
    async def search_pick(self, visit: Visit, draft: int, page: int) -> Reply:
        return (await self.search_page(visit, draft, page)).replace(also=[await self.open(visit)])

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
        found = changeable_note(visit.game, visit.viewer, await named(visit, note))
        pictures = await visit.pictures(picture)
        fields = read_fields(pictures, text=text, title=title, secret=secret, kind=kind, visibility=visibility)
        fields |= read_check(visit, check)
        if not fields:
            return note_forms.edit(found, 0, overseer=visit.viewer.overseer)
        id = found.id
        return await change(visit, id, lambda play: edit_note(play, id, **fields), "changed", pictures=pictures)

    @slash()
    async def delete(self, visit: Visit, note: Own) -> Reply:
        """Delete a note; it can be restored"""
        id = await named(visit, note)
        return await change(visit, id, lambda play: delete_note(play, id), "deleted")

    @slash()
    async def restore(self, visit: Visit, note: Deleted) -> Reply:
        """Bring back a deleted note"""
        id = await named(visit, note, deleted=True)
        return await change(visit, id, lambda play: restore_note(play, id), "restored")

    @slash()
    async def reveal(self, visit: Visit, note: Unrevealed, to: Readers | None = None) -> Reply:
        """Show a note to the table, or only to some Investigators; never its secret half"""
        return await reveal(visit, await named(visit, note), to or ())

    @slash()
    async def export(self, visit: Visit) -> Reply:
        """Get the notes that you may read as a Markdown file"""
        async with visit.heavy():
            readable = [note for note in visit.sight.records(Note) if not note.deleted]
            return await asyncio.to_thread(notes.export, visit.listing.name, readable)
