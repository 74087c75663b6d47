"""A call that has finished stays finished."""

from collections.abc import Iterator

from engine.action.visibility import TABLE, Sight
from engine.model.calls import Call
from engine.model.game import Game


def kept_finished(before: Game, after: Game) -> Iterator[Call]:
    """Each call that an action would open again, such as by ending Deafened, with those beings passed over for good."""
    for call in after.calls():
        was = before.call(call.id)
        if not (was and 0 < len(was.answers) < len(was.beings)) or Sight(before, TABLE).call(was).waiting:
            continue
        if waiting := Sight(after, TABLE).call(call).waiting:
            yield call.replace(passed_over=(*call.passed_over, *waiting))
