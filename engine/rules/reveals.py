"""The one action that shows any note, Entity or counter."""

from engine.action import who
from engine.action.entry import ActionKind
from engine.action.play import Play, action
from engine.model.beings import Entity
from engine.model.counters import Counter
from engine.rules.counters import reveal_counter
from engine.rules.entities import reveal_entity
from engine.rules.notes import reveal_note


@action(ActionKind.REVEAL)
def show_thing(play: Play, id: int, to: who.Several = (), part: int | None = None) -> None:
    """`showing.show` says what `to` and `part` mean. Players can show only notes."""
    if play.actor.overseer and isinstance(play.game.beings.get(id), Entity):
        reveal_entity(play, id, to, part)
    elif play.actor.overseer and id in play.game.all(Counter):
        reveal_counter(play, id, to, part)
    else:
        reveal_note(play, id, to, part)
