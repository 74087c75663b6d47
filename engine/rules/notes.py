"""Writing, changing, deleting and revealing notes."""

from typing import Any, Literal

from engine import limits
from engine.action import who
from engine.action.entry import ActionKind
from engine.action.play import Play, action
from engine.action.visibility import Sight, Viewer, is_own
from engine.errors import Refusal
from engine.model.cases import Original
from engine.model.events import ThingChanged
from engine.model.game import Game
from engine.model.jots import Jot
from engine.model.kinds import immutable
from engine.model.notes import Note, Visibility
from engine.rules.investigations import close_if_ended
from engine.rules.showing import corrected, marked_found, show, shown_to_the_table


@immutable
class Writer:
    """The name of a note's writer, and the time of writing. The engine has no clock of its own."""

    name: str
    at: int


def may_change(viewer: Viewer, written: Note | Jot) -> bool:
    return is_own(viewer, written) or (viewer.overseer and written.visibility != "private")


def may_reveal(viewer: Viewer, note: Note) -> bool:
    """Whether the viewer can show more of a note. Anyone who can read one may pass on what they have."""
    if not note.known_to_all:
        return True
    if not (viewer.overseer or is_own(viewer, note)):
        return False
    return note.lacking(note.quoted()) is not None


def evidence_found(game: Game) -> int:
    """How many pieces of evidence the table has in this Investigation."""
    found = (note for note in game.all(Note).values() if note.kind == "evidence" and note.visibility == "table")
    return sum(not note.deleted and game.is_present(note.investigation) for note in found)


def find_note(sight: Sight, id: int) -> Note:
    """The note as this viewer may see it. A hidden one is refused like a missing one."""
    note = sight.find(Note, id)
    if note and (not note.deleted or may_change(sight.viewer, note)):
        return note
    raise Refusal("There is no such note. Find one with /note search.")


def changeable_note(game: Game, viewer: Viewer, id: int, *, deleted: bool = False) -> Note:
    note = find_note(Sight(game, viewer), id)
    if not may_change(viewer, note):
        raise Refusal("That note is not yours. Its author and the Overseers can change it.")
    if note.deleted != deleted:
        raise Refusal(
            "That note is deleted. /note restore brings it back." if note.deleted else "That note is not deleted."
        )
    return game.all(Note)[id]


def _require_room(game: Game) -> None:
    notes = game.all(Note)
    if len(notes) >= limits.NOTES and sum(not note.deleted for note in notes.values()) >= limits.NOTES:
        raise Refusal(f"A campaign holds at most {limits.NOTES:,} notes. Delete some to make room.")


def _save(play: Play, note: Note, how: Literal["made", "changed", "removed", "restored"]) -> None:
    if not (note.text or note.title or note.secret or note.pictures or note.secret_pictures):
        raise Refusal("The note is empty. Write something in it.")
    if play.kind is ActionKind.NOTE:
        play.audience = note.audience
    play.put(note)
    play.emit(ThingChanged(note.key, note.kind, note.title, how))


@action(ActionKind.NOTE)
def write_note(play: Play, /, writer: Writer, visibility: Visibility, **fields: Any) -> int:
    """Writes a note and returns its id. `fields` are `Note` fields, already parsed."""
    _require_room(play.game)
    scene = play.game.scene
    note = Note(
        id=play.new_id(),
        author=play.actor.user or 0,
        author_name=writer.name,
        by_overseer=play.actor.overseer,
        visibility=visibility,
        investigation=scene.investigation,
        clock=scene.clock,
        written_at=writer.at,
        **fields,
    )
    _save(play, marked_found(play, note) if visibility == "table" else note, "made")
    return note.id


def _gains_a_secret(before: Note, note: Note) -> bool:
    if note.check not in (None, before.check):
        return True
    return note.secret not in before.secret or not set(note.secret_pictures) <= set(before.secret_pictures)


def _refuse_private_secret(play: Play, note: Note) -> None:
    """Refuses to show a player's private note that has a secret half, because Overseers could then read that half."""
    if note.visibility == "private" and (note.secret or note.secret_pictures) and not play.actor.overseer:
        raise Refusal(
            "Once that private note is shown, the Overseers can read its secret half. Move the secret to another "
            "note; or let them read it, with /note edit visibility:overseer."
        )


@action(ActionKind.NOTE)
def edit_note(play: Play, /, id: int, **fields: Any) -> None:
    before = changeable_note(play.game, play.actor, id)
    note, own = before.replace(**fields), before.author == play.actor.user
    may_hide = own or (before.is_preparation and note.visibility != "private")
    if note.visibility not in (before.visibility, "table") and not may_hide:
        raise Refusal("Only its author can change who sees a note.")
    if _gains_a_secret(before, note) and not (own or note.is_preparation):
        raise Refusal("Its author can read all of that note, secret half too. Put your secret in a note of your own.")
    visibility = note.visibility
    note = corrected(before, note.replace(visibility=before.visibility), with_additions=not play.actor.overseer)
    if visibility == "table" != before.visibility:
        _refuse_private_secret(play, note)
        note = shown_to_the_table(play, note)
    elif visibility != before.visibility:
        note = note.made_unknown().replace(visibility=visibility)
    if (note.title, note.text, note.pictures) != (before.title, before.text, before.pictures):
        note = note.replace(changed_by=None if own else play.actor.user)
    if note.visibility == "private":
        note = note.replace(filing=None)  # A private note leaves its case.
        if original := play.game.all(Original).get(id):
            play.drop(original)
    elif before.visibility == "private":
        note = note.replace(by_overseer=play.actor.overseer)  # It is preparation if its author is an Overseer now.
    _save(play, marked_found(play, note) if visibility == "table" != before.visibility else note, "changed")


@action(ActionKind.NOTE)
def delete_note(play: Play, id: int) -> None:
    """Marks a note as deleted. At the limit, the oldest deleted note is removed for good."""
    note = changeable_note(play.game, play.actor, id)
    deleted = [each for each in play.game.all(Note).values() if each.deleted]
    if len(deleted) >= limits.DELETED_NOTES:
        play.drop(deleted[0])
    _save(play, note.replace(deleted=True), "removed")


@action(ActionKind.NOTE)
def restore_note(play: Play, id: int) -> None:
    note = changeable_note(play.game, play.actor, id, deleted=True)
    _require_room(play.game)
    _save(play, note.replace(deleted=False), "restored")


@action(ActionKind.REVEAL)
def reveal_note(play: Play, id: int, to: who.Several = (), part: int | None = None) -> None:
    if find_note(play.sight, id).deleted:
        raise Refusal("That note is deleted. Bring it back first with /note restore.")
    note = play.game.all(Note)[id]
    if close_if_ended(play, note):
        return  # Everyone already had the ending: players passed it on, or those without it left play.
    _refuse_private_secret(play, note)
    if note.visibility == "private":
        note = note.replace(by_overseer=play.actor.overseer)  # It is preparation if its author is an Overseer now.
    note, shown = show(play, note, to, part)
    if note.visibility == "private":
        note = note.replace(visibility="overseer")  # Overseers can read all that players show each other.
    play.put(marked_found(play, note))
    play.emit(shown)
    close_if_ended(play, note)
