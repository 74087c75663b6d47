"""Making a secret roll public."""

from engine.action.entry import ActionKind, Entry
from engine.action.play import Play, action
from engine.action.visibility import in_audience
from engine.errors import Refusal
from engine.model.audience import Audience
from engine.model.events import SecretRevealed
from engine.rules.effects import reveal_effects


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
