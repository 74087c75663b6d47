"""The buttons that pass a note to the Overseers, and that open the notes which were passed."""

from bot.dispatch.controls import submitted, tapped
from bot.dispatch.pipeline import Needs
from bot.dispatch.visit import Visit
from bot.features.notes.cards import draw_note
from bot.features.notes.writing import read_fields, write
from bot.features.passing.views import READ_DUE, TELL, tell_form
from bot.messages.replies import Form, Reply
from engine.errors import Refusal
from engine.rules.passed_notes import due_notes

_OPENED_AT_ONCE = 3


@tapped(TELL)
async def on_tell_form(visit: Visit) -> Form:
    return tell_form()


@submitted(TELL)
async def on_told(visit: Visit) -> Reply:
    return await write(visit, read_fields(text=visit.fields.get("text", ""), visibility="overseer"), (), passing=True)


@tapped(READ_DUE, Needs.OVERSEER)
async def on_read_due(visit: Visit) -> Reply:
    """Opens the latest passed notes that are due. The button is public, so it holds no note's id."""
    cards = [draw_note(visit.game, visit.viewer, note.id) for note in due_notes(visit.sight)[-_OPENED_AT_ONCE:]]
    if not cards:
        raise Refusal("No note is waiting. /note list has those that were dealt with.")
    return cards[0].replace(also=cards[1:])
