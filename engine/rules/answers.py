"""Answering a call, and the clue that passing earns.

Any check that an open call is waiting for counts as its answer, whichever command made it.
"""

from collections.abc import Collection

from engine.action.entry import ActionKind
from engine.action.play import Play
from engine.errors import Refusal
from engine.model.audience import Audience
from engine.model.beings import Secret
from engine.model.calls import Answer, Call
from engine.model.game import Game
from engine.model.notes import Note
from engine.model.results import Check, FearCheck
from engine.rules.showing import has_something_to_show, marked_found, show_quoted


def call_awaiting(play: Play, being: int, trait: str, rc: int | None = None) -> Call | None:
    """The latest open call that this check would answer. A check against a different difficulty answers none."""
    asked = (call for call in reversed(play.game.calls()) if call.trait == trait and rc in (None, call.rc))
    call = next((call for call in asked if being in play.sight.call(call).waiting), None)
    if call is None or call.unseen or play.audience == Audience.TABLE:
        return call
    if play.actor.overseer:
        return None
    raise Refusal("A call is waiting for that roll, and the table sees its results. Leave secret out.")


def begin_answer(play: Play, call: Call) -> Secret | None:
    """Marks the action as an answer to the call.

    For a blind call, hides it and returns the `Secret` for its Effects.
    """
    play.kind = ActionKind.ANSWER
    if not call.unseen:
        return None
    play.audience = Audience.OVERSEERS
    return Secret(source=call.id, knower=None)


def record_answer(play: Play, call_id: int, being: int, result: Check | FearCheck, effect: str = "") -> None:
    call = play.game.all(Call)[call_id]
    play.put(call.replace(answers=(*call.answers, Answer(being=being, action=play.id, result=result, effect=effect))))
    reward_those_who_passed(play, call_id)


def clue_of(game: Game, call: Call) -> Note | None:
    """The call's clue, if it still exists and can be shown."""
    note = game.all(Note).get(call.clue)
    return note if note and not note.deleted and note.visibility != "private" and has_something_to_show(note) else None


def owed_the_clue(game: Game, call: Call) -> list[int]:
    """Those who have passed (or have rolled, if there is no difficulty) and have not been given the clue yet."""
    answers = call.answers if call.clue is not None else ()
    passed = [each.being for each in answers if not each.rewarded and (each.result.succeeded or not call.judged)]
    return [being for being in passed if not game.beings[being].out] if passed and clue_of(game, call) else []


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
        return  # The table has it already: the Overseer showed it before the call.
    mark_answers(play, call_id, passed, rewarded=True)
    if readers := tuple(being for being in passed if note.lacking(note.quoted(), [being])):
        note, shown = show_quoted(play, note, readers)
        play.put(marked_found(play, note))
        play.emit(shown)
