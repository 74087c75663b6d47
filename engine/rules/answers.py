"""Answering a call. Any check that an open call is waiting for counts as its answer, whichever command made it."""

from engine.action.entry import ActionKind
from engine.action.play import Play
from engine.errors import Refusal
from engine.model.audience import Audience
from engine.model.beings import Secret
from engine.model.calls import Answer, Call
from engine.model.results import Check, FearCheck
from engine.rules.clues import reward_those_who_passed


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
