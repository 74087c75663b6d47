"""Endings. Each group of a split party may get its own, so the Investigation closes only when all have one."""

from engine.action.play import Play
from engine.model.events import InvestigationEnded
from engine.model.game import Game
from engine.model.notes import Note
from engine.rules.clock import leave_rounds


def close_if_ended(play: Play, note: Note) -> bool:
    """Closes the Investigation if an Overseer is showing an ending and everyone now has one. Returns whether it did."""
    game = play.game
    if not (note.kind == "ending" and play.actor.overseer and game.scene.ending is None and _all_have_one(game, note)):
        return False
    leave_rounds(play, game.scene.replace(ending=note.id))
    for call in game.calls():
        play.drop(call)
    play.emit(InvestigationEnded())
    return True


def _all_have_one(game: Game, shown: Note) -> bool:
    """Whether everyone in play has been shown all the quoted text of some ending, and someone has `shown`."""

    def has(ending: Note, readers: list[int]) -> bool:
        return game.is_present(ending.investigation) and ending.lacking(ending.quoted(), readers) is None

    party = [[member.id] for member in game.party()] or [[]]
    endings = [note for note in game.all(Note).values() if note.kind == "ending" and not note.deleted]
    endings = [note for note in endings if note.by_overseer or note.id == shown.id]
    reached = any(has(shown, readers) for readers in party)
    return reached and all(any(has(ending, readers) for ending in endings) for readers in party)
