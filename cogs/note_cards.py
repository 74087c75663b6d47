"""The buttons on a note's card and on a reveal, and the forms that they open."""

from discord.ext.commands import Cog

from bot.dispatch.controls import submitted, tapped
from bot.dispatch.pipeline import Needs
from bot.dispatch.visit import Visit
from bot.features.calls.cards import draw_opened
from bot.features.notes import cards as note_cards
from bot.features.notes import forms as note_forms
from bot.features.notes.cards import draw_note
from bot.features.notes.events import READ
from bot.features.notes.writing import change, read_check, read_fields, reveal
from bot.messages.replies import Form, Reply
from engine.action.play import Play
from engine.errors import Refusal
from engine.model.events import ThingShown
from engine.model.notes import Note
from engine.rules.calls import CallRequest, open_call
from engine.rules.notes import changeable_note, delete_note, edit_note, find_note, restore_note


class NoteCards(Cog):
    @tapped(note_cards.PAGE)
    async def page(self, visit: Visit, id: int, page: int) -> Reply:
        return draw_note(visit.game, visit.viewer, id, page=page).replace(update=True)

    @tapped(note_forms.EDIT)
    async def edit_form(self, visit: Visit, id: int) -> Form:
        return await self.page_form(visit, id, 0)

    @submitted(note_forms.EDIT)
    async def edited(self, visit: Visit, id: int) -> Reply:
        return await self.page_edited(visit, id, 0)

    @tapped(note_forms.EDIT_PAGE)
    async def page_form(self, visit: Visit, id: int, page: int) -> Form:
        return note_forms.edit(changeable_note(visit.game, visit.viewer, id), page, overseer=visit.viewer.overseer)

    @submitted(note_forms.EDIT_PAGE)
    async def page_edited(self, visit: Visit, id: int, page: int) -> Reply:
        def edit(play: Play) -> None:
            halves = note_forms.whole_halves(changeable_note(play.game, play.actor, id), page, visit.fields)
            edit_note(play, id, **read_fields((), **visit.fields | halves))

        return await change(visit, id, edit, "changed", page=page)

    @tapped(note_forms.CHECK, Needs.OVERSEER)
    async def check_form(self, visit: Visit, id: int) -> Form:
        return note_forms.check(changeable_note(visit.game, visit.viewer, id))

    @submitted(note_forms.CHECK, Needs.OVERSEER)
    async def check_set(self, visit: Visit, id: int) -> Reply:
        fields = read_check(visit, visit.fields.get("check", ""), visit.fields.get("stakes", ""))
        return await change(visit, id, lambda play: edit_note(play, id, **fields), "changed")

    @tapped(note_forms.PICTURE)
    async def picture_form(self, visit: Visit, id: int) -> Form:
        return note_forms.picture(changeable_note(visit.game, visit.viewer, id))

    @submitted(note_forms.PICTURE)
    async def pictured(self, visit: Visit, id: int) -> Reply:
        pictures = await visit.pictures(visit.uploads.get("picture"))

        def edit(play: Play) -> None:
            note, new = changeable_note(play.game, play.actor, id), [picture.name for picture in pictures]
            edit_note(play, id, **note_forms.changed_pictures(note, new, visit.picks))

        return await change(visit, id, edit, "changed", pictures=pictures)

    @tapped(note_cards.DELETE)
    async def delete(self, visit: Visit, id: int) -> Reply:
        return await change(visit, id, lambda play: delete_note(play, id), "deleted")

    @tapped(note_cards.RESTORE)
    async def restore(self, visit: Visit, id: int) -> Reply:
        return await change(visit, id, lambda play: restore_note(play, id), "restored")

    @tapped(note_cards.REVEAL)
    async def show_the_table(self, visit: Visit, id: int) -> Reply:
        return await reveal(visit, id)

    @tapped(note_forms.SHOW_TO)
    async def show_to_form(self, visit: Visit, id: int) -> Form:
        note, viewer = find_note(visit.sight, id), visit.viewer
        others = [member for member in visit.game.party() if viewer.overseer or member.player != viewer.user]
        if not (party := [member for member in others if member.id not in note.shown_to]):
            raise Refusal("There is no other Investigator in play to show it to. /investigator list has them all.")
        return note_forms.show_to(note, party)

    @submitted(note_forms.SHOW_TO)
    async def shown_to(self, visit: Visit, id: int) -> Reply:
        if not (readers := [int(being) for being in visit.picks.get("to", ())]):
            raise Refusal("Nobody was chosen. Choose who is shown it.")
        return await reveal(visit, id, readers)

    @tapped(READ)
    async def read(self, visit: Visit, entry: int) -> Reply:
        seen = visit.sight.entry(await visit.campaign.entry(entry))
        for event in seen.every(ThingShown):
            if note := visit.sight.find(Note, int(event.record.partition(":")[2] or 0)):
                return draw_note(visit.game, visit.viewer, note.id)
        raise Refusal("That is not for you to read. Whoever was shown it can share it with the table.")

    @tapped(note_cards.CALL, Needs.OVERSEER)
    async def call_for_it(self, visit: Visit, id: int) -> Reply:
        def call(play: Play) -> None:
            note = changeable_note(play.game, play.actor, id)
            if note.check is None:
                raise Refusal("That note no longer has a Check. Use /call.")
            open_call(play, CallRequest(note.check, clue=id))

        done = await visit.act(call)
        return draw_opened(done.entry, done.game)
