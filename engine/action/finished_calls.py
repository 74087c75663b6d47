"""Keeps a finished call from opening again."""

from collections.abc import Iterator

from engine.action.visibility import TABLE, Sight
from engine.model.calls import Call
from engine.model.game import Game


def kept_finished(before: Game, after: Game) -> Iterator[Call]:
    """The finished calls that an action would reopen, each updated to pass over those who could now roll.

    For example, ending Deafened must not reopen an old Hearing call.
    """
    for call in after.calls():
        was = before.call(call.id)
        if not (was and 0 < len(was.answers) < len(was.beings)) or Sight(before, TABLE).call(was).waiting:
            continue
        if waiting := Sight(after, TABLE).call(call).waiting:
            yield call.replace(passed_over=(*call.passed_over, *waiting))
