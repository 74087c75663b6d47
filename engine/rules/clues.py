"""A call's clue, which an Investigator is shown by passing."""

from collections.abc import Collection

from engine.action.play import Play
from engine.model.calls import Call
from engine.model.game import Game
from engine.model.notes import Note
from engine.rules.showing import has_something_to_show, marked_found, show_quoted


def clue_of(game: Game, call: Call) -> Note | None:
    """The call's clue, if it still exists and can be shown."""
    note = game.all(Note).get(call.clue)
    return note if note and not note.deleted and note.visibility != "private" and has_something_to_show(note) else None


def owed_the_clue(game: Game, call: Call) -> list[int]:
    """Those who have passed (or have rolled, if there is no difficulty) and have not been given the clue yet."""
    if clue_of(game, call) is None:
        return []
    passed = (answer for answer in call.answers if answer.result.succeeded or not call.judged)
    return [answer.being for answer in passed if not answer.rewarded and not game.beings[answer.being].out]


def mark_answers(play: Play, call_id: int, beings: Collection[int], **marks: bool) -> None:
    """Sets flags on these beings' answers. They are kept on the answers so that undoing a roll also clears them."""
    call = play.game.all(Call)[call_id]
    play.put(call.replace(answers=tuple(a.replace(**marks) if a.being in beings else a for a in call.answers)))


def reward_those_who_passed(play: Play, call_id: int) -> None:
    """Shows the clue to those who passed. If the call is blind or has no difficulty, an Overseer does that later."""
    call = play.game.all(Call)[call_id]
    note, passed = clue_of(play.game, call), owed_the_clue(play.game, call)
    if not (note and passed and call.judged) or call.unseen:
        return
    if note.lacking(note.quoted()) is None:
        return  # The table has it already, as with a shock that is shown before its call.
    mark_answers(play, call_id, passed, rewarded=True)
    if readers := tuple(being for being in passed if note.lacking(note.quoted(), [being])):
        note, shown = show_quoted(play, note, readers)
        play.put(marked_found(play, note))
        play.emit(shown)
