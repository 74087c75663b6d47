"""Notes that players pass to the Overseers. Each is due until an Overseer replies, or says that it needs no reply."""

from typing import Any

from engine import limits
from engine.action.entry import ActionKind
from engine.action.play import Play, action
from engine.action.visibility import Sight
from engine.errors import Refusal
from engine.model.jots import Jot
from engine.model.kinds import Event, event
from engine.model.notes import Note
from engine.rules.jots import add_jot
from engine.rules.notes import Writer, changeable_note, write_note


@event("passed_note_read")
class PassedNoteRead(Event):
    """An Overseer has dealt with a passed note, and sent no reply."""


def _is_due(note: Note) -> bool:
    return note.passed == "due" and not note.deleted and note.visibility != "private"


def due_notes(sight: Sight) -> list[Note]:
    """The passed notes that wait for an Overseer, oldest first. Empty for a player."""
    return sight.records_by(Note, _is_due, [True]) if sight.viewer.overseer else []


def replies_to(sight: Sight) -> list[Jot]:
    """The replies that the viewer was sent, oldest first."""
    return list(sight.records(Jot, lambda jot: jot.to and jot.to == sight.viewer.user))


@action(ActionKind.NOTE)
def pass_note(play: Play, /, writer: Writer, **fields: Any) -> int:
    """Writes a note to the Overseers and returns its id. `fields` are as for `write_note`."""
    due = [note for note in play.game.all(Note).values() if note.author == play.actor.user and _is_due(note)]
    if len(due) >= limits.DUE_NOTES:
        raise Refusal(f"{len(due)} of your notes are waiting for an Overseer. Delete one, or wait for a reply.")
    return write_note(play, writer, "overseer", passed="due", **fields)


def _passed_note(play: Play, id: int) -> Note:
    note = changeable_note(play.game, play.actor, id)
    if not note.passed:
        raise Refusal("No player passed that note. Use Jot to add a line to it.")
    return note


@action(ActionKind.NOTE)
def reply_to(play: Play, writer: Writer, id: int, text: str) -> int:
    """Replies to a passed note with a jot that only its author and the Overseers can read. Returns the jot's id."""
    note = _passed_note(play, id)
    play.put(note.replace(passed="read"))
    return add_jot(play, writer, note, text, "overseer", to=note.author)


@action(ActionKind.CHANGE)
def mark_read(play: Play, id: int) -> None:
    note = _passed_note(play, id)
    if note.passed != "due":
        raise Refusal("That note has already been dealt with.")
    play.put(note.replace(passed="read"))
    play.emit(PassedNoteRead())
