"""Revealing a secret roll, and the one action that shows any note, Entity or counter."""

from engine.action import who
from engine.action.entry import ActionKind, Entry
from engine.action.play import Play, action
from engine.action.visibility import Sight, in_audience
from engine.errors import Refusal
from engine.model.audience import Audience
from engine.model.beings import Being, Entity
from engine.model.counters import Counter
from engine.model.events import SecretRevealed
from engine.model.notes import Note
from engine.rules.counters import reveal_counter
from engine.rules.effects import reveal_effects
from engine.rules.entities import reveal_entity
from engine.rules.notes import find_note, reveal_note

AnyShowable = Note | Entity | Counter


def find_showable(sight: Sight, id: int) -> AnyShowable:
    """The note, Entity or counter with this id, as this viewer may see it."""
    found = sight.find(Being, id) or sight.find(Counter, id)
    if isinstance(found, Entity | Counter):
        return found
    if sight.viewer.overseer and not sight.find(Note, id):
        raise Refusal("That is no longer in the case. /case show lists what is.")
    return find_note(sight, id)


@action(ActionKind.REVEAL)
def show_thing(play: Play, id: int, to: who.Several = (), part: int | None = None) -> None:
    """Shows a note, an Entity or a counter. See `showing.show` for `to` and `part`. Players can show only notes."""
    thing = find_showable(play.sight, id)
    if play.actor.overseer and isinstance(thing, Entity):
        reveal_entity(play, id, to, part)
    elif play.actor.overseer and isinstance(thing, Counter):
        reveal_counter(play, id, to, part)
    else:
        reveal_note(play, id, to, part)


@action(ActionKind.REVEAL)
def reveal_roll(play: Play, entry: Entry) -> None:
    if not in_audience(play.actor, entry.audience, entry.author):
        raise Refusal("Only whoever rolled it, or an Overseer, can reveal a secret roll.")
    if entry.audience == Audience.TABLE:
        raise Refusal("That roll has already been revealed.")
    if not entry.stands:
        raise Refusal("That roll was taken back, so there is nothing to reveal.")
    reveal_effects(play, entry.id)
    play.revealed = ((entry.id, entry.audience),)
    play.follows.append(entry)
    play.emit(SecretRevealed(blind_call=False))
