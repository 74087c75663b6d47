"""Performs a cue, using the same action as the matching command."""

from engine.action import who
from engine.action.play import Play
from engine.action.visibility import Sight
from engine.model.beings import Entity
from engine.model.challenges import Challenge, Stakes
from engine.model.cues import Cue, Tick
from engine.rules.beats import add_tick
from engine.rules.calls import CallRequest, open_call
from engine.rules.fear import apply_threat
from engine.rules.stakes import suffer


def do_cue(play: Play, thing: int, cue: Cue, names: who.Several = "party") -> None:
    """Performs a cue and ticks it. The entry does not tell the table which thing held the cue."""
    if isinstance(entity := play.game.beings.get(thing), Entity):
        play.move_to(entity)
    if isinstance(cue.effect, Challenge):
        open_call(play, CallRequest(cue.effect, names))
    elif isinstance(cue.effect, Stakes):
        suffer(play, cue.effect, names)
    else:
        apply_threat(play, cue.effect, names)
    add_tick(play, thing, cue=cue.key)


def used_cues(sight: Sight, thing: int) -> set[int]:
    """The keys of the thing's cues that have been used."""
    return {tick.cue for tick in sight.records(Tick) if tick.thing == thing and tick.cue is not None}
