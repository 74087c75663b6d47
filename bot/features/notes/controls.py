"""The buttons, menus and forms of notes."""

from bot.dispatch.controls import submitted, tapped
from bot.dispatch.heavy_work import uploaded_pictures
from bot.dispatch.pipeline import Needs
from bot.dispatch.visit import Visit
from bot.features.calls.clues import call_clue
from bot.features.calls.views import READ
from bot.features.notes import cards, forms
from bot.features.notes.cards import draw_note
from bot.features.notes.passing import READ_DUE
from bot.features.notes.writing import change, read_check, read_fields, write
from bot.features.sheets.views import TELL
from bot.messages.replies import Field, Form, Reply
from engine import limits
from engine.action.play import Play
from engine.errors import Refusal
from engine.model.notes import NOTE_KINDS, VISIBILITIES
from engine.rules.calls import clue_to_read
from engine.rules.notes import changeable_note, delete_note, edit_note, restore_note
from engine.rules.passed_notes import due_notes

_OPENED_AT_ONCE = 3


@tapped(cards.PAGE)
async def on_page(visit: Visit, id: int, page: int) -> Reply:
    return draw_note(visit.game, visit.viewer, id, page=page).replace(update=True)


@tapped(forms.EDIT)
async def on_edit_form(visit: Visit, id: int) -> Form:
    return await on_page_form(visit, id, 0)


@submitted(forms.EDIT)
async def on_edited(visit: Visit, id: int) -> Reply:
    return await on_page_edited(visit, id, 0)


@tapped(forms.EDIT_PAGE)
async def on_page_form(visit: Visit, id: int, page: int) -> Form:
    return forms.edit(changeable_note(visit.game, visit.viewer, id), page, visit.sight)


@submitted(forms.EDIT_PAGE)
async def on_page_edited(visit: Visit, id: int, page: int) -> Reply:
    def edit(play: Play) -> None:
        halves = forms.whole_halves(changeable_note(play.game, play.actor, id), page, visit.fields, play.sight)
        edit_note(play, id, **read_fields((), **visit.fields | halves))

    return await change(visit, id, edit, "changed", page=page)


@tapped(forms.CHECK, Needs.OVERSEER)
async def on_check_form(visit: Visit, id: int) -> Form:
    return forms.check(changeable_note(visit.game, visit.viewer, id))


@submitted(forms.CHECK, Needs.OVERSEER)
async def on_check_set(visit: Visit, id: int) -> Reply:
    fields = read_check(visit, visit.fields.get("check", ""), visit.fields.get("stakes", ""))
    return await change(visit, id, lambda play: edit_note(play, id, **fields), "changed")


@tapped(forms.PICTURE)
async def on_picture_form(visit: Visit, id: int) -> Form:
    return forms.picture(changeable_note(visit.game, visit.viewer, id))


@submitted(forms.PICTURE)
async def on_pictured(visit: Visit, id: int) -> Reply:
    pictures = await uploaded_pictures(visit, visit.uploads.get("picture"))

    def edit(play: Play) -> None:
        note, new = changeable_note(play.game, play.actor, id), [picture.name for picture in pictures]
        edit_note(play, id, **forms.changed_pictures(note, new, visit.picks))

    return await change(visit, id, edit, "changed", pictures=pictures)


@tapped(cards.DELETE)
async def on_delete(visit: Visit, id: int) -> Reply:
    return await change(visit, id, lambda play: delete_note(play, id), "deleted")


@tapped(cards.RESTORE)
async def on_restore(visit: Visit, id: int) -> Reply:
    return await change(visit, id, lambda play: restore_note(play, id), "restored")


@tapped(cards.CALL, Needs.OVERSEER)
async def on_call_for_it(visit: Visit, id: int) -> Reply:
    opened = await call_clue(visit, id)
    return draw_note(visit.game, visit.viewer, id).replace(update=True, also=opened.flattened())


@tapped(READ)
async def on_read_clue(visit: Visit, call: int) -> Reply:
    return draw_note(visit.game, visit.viewer, clue_to_read(visit.game, visit.viewer, call))


@tapped(forms.ADD)
async def on_add_form(visit: Visit, kind: int, visibility: int) -> Form:
    address = forms.ADD.at(kind, visibility)
    return forms.new_note(address, NOTE_KINDS[kind], VISIBILITIES[visibility], overseer=visit.viewer.overseer)


@submitted(forms.ADD)
async def on_added(visit: Visit, kind: int, visibility: int) -> Reply:
    pictures = await uploaded_pictures(visit, visit.uploads.get("picture"))
    asked = read_fields(kind=NOTE_KINDS[kind], visibility=VISIBILITIES[visibility])
    return await write(visit, asked | read_fields(pictures, **visit.fields), pictures, passing=True)


@tapped(TELL)
async def on_tell_form(visit: Visit) -> Form:
    hint = "Only Overseers read it. The table is not told who sent it."
    text = Field("text", "Your note", hint=hint, required=True, most=limits.NOTE, long=True)
    return Form(TELL.at(), "Tell the Overseer", [text])


@submitted(TELL)
async def on_told(visit: Visit) -> Reply:
    return await write(visit, read_fields(text=visit.fields.get("text", ""), visibility="overseer"), (), passing=True)


@tapped(READ_DUE, Needs.OVERSEER)
async def on_read_due(visit: Visit) -> Reply:
    """Opens the latest passed notes that are due. The button is public, so it holds no note's id."""
    opened = [draw_note(visit.game, visit.viewer, note.id) for note in due_notes(visit.sight)[-_OPENED_AT_ONCE:]]
    if not opened:
        raise Refusal("No note is waiting. /note list has those that were dealt with.")
    return opened[0].replace(also=opened[1:])
