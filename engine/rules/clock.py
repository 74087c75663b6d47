"""Phases, and everything that happens when a Turn or a Round ends."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from engine import limits
from engine.action import who
from engine.action.entry import ActionKind
from engine.action.play import Play, action
from engine.constants import ROUND_SECONDS, TURN_SECONDS, TURNS_PER_HOUR, Phase
from engine.errors import Refusal
from engine.model.beings import Investigator
from engine.model.counters import Counter, CounterChanged, SkipStopped
from engine.model.events import (
    DicedWithDeath,
    FearChanged,
    PhaseChanged,
    StillThreatened,
    ThreatApplied,
    TimePassed,
    VitalityChanged,
)
from engine.model.game import Game
from engine.model.kinds import Event
from engine.model.scene import Scene
from engine.rules.conditions import expire_conditions, extend_for_unfinished_round
from engine.rules.counters import count_up
from engine.rules.fear import apply_hourly_threat
from engine.rules.initiative import announce_go, goes_missed, pass_go, require_open, roll_order, start_round
from engine.rules.vitality import dice_with_death, suffer_ongoing_loss


@action(ActionKind.TIME)
def change_phase(play: Play, phase: Phase) -> None:
    require_open(play.game)
    before = play.game.scene
    if phase == before.phase:
        raise Refusal(f"It is already the {phase} Phase. /next moves time on.")
    scene = before.replace(phase=phase)
    play.emit(PhaseChanged(phase))
    if scene.in_rounds and before.in_rounds:
        play.put(scene)
        announce_go(play)
    elif scene.in_rounds:
        who.require_someone_here(play.game, play.actor)
        play.put(scene.replace(round=1, fight_channel=play.actor.channel))
        roll_order(play)
        start_round(play)
    else:
        leave_rounds(play, scene)


def leave_rounds(play: Play, scene: Scene) -> None:
    """Saves `scene` with no order of play. An unfinished Round still adds its time to the clock."""
    before = play.game.scene
    if before.in_rounds:
        extend_for_unfinished_round(play)
    ended = {"round": 0, "order": (), "had_go": (), "acting": None, "fight_channel": 0}
    play.put(scene.replace(clock=before.next_round, moment=play.id, **ended))
    expire_conditions(play)


@action(ActionKind.TIME)
def advance(play: Play, skip: int | None = None) -> None:
    """Moves to the next go or the next Turn; or skips `skip` whole Turns or Rounds."""
    require_open(play.game)
    in_rounds = play.game.scene.in_rounds
    if play.game.scene.phase == "Prologue":
        raise Refusal("The Prologue has no clock. Start it with /phase Investigation.")
    asked = 1 if skip is None else limits.within("skip", skip, 1, limits.SKIP)
    end_one = _end_round if in_rounds else _end_turn
    if skip is None and in_rounds and pass_go(play):
        return
    missed = goes_missed(play.game) if skip is None and play.game.scene.acting is not None else []
    count, stopped_by, first = 0, None, len(play.events)
    while count < asked and not stopped_by:
        start = len(play.events)
        with_beats = end_one(play)
        count += 1
        stopped_by = _cause_to_stop(play.game, play.events[start:], with_beats) if count < asked else None
        if with_beats and count < asked and not stopped_by:
            # Make it look to the table as if the skip was only this long.
            asked = count
            play.events += [
                SkipStopped(counter.name, None if counter.full else counter.count) for counter in with_beats
            ]
    scene = play.game.scene
    if in_rounds:
        passed = TimePassed("Round", count, asked, scene.round - 1, scene.clock, None, stopped_by)
    else:
        to_threat = None if play.game.rules.hourly_threat == "off" else scene.turns_to_hour
        passed = TimePassed("Turn", count, asked, scene.turns, scene.clock, to_threat, stopped_by)
    play.events[first:] = [passed, *missed, *_condensed(play.events[first:])]
    if in_rounds:
        play.events += [StillThreatened(member.id) for member in threatened(play.game)]
        start_round(play)


def resume_play(play: Play) -> None:
    """Passes the go on if nobody has it and someone can act. Call it after changing the order."""
    game = play.game
    if game.scene.acting is None and any(game.beings[slot.being].can_act for slot in game.scene.order):
        advance(play)


@action(ActionKind.TIME)
def end_go(play: Play) -> None:
    """Ends the current go, from a button. A player may end only their own."""
    require_open(play.game)
    scene = play.game.scene
    own_go = scene.acting is not None and who.controls(play.actor, play.game.beings[scene.acting])
    if not (play.actor.overseer or own_go):
        raise Refusal("Only an Overseer, or the player whose go it is, can move play on.")
    advance(play)


def threatened(game: Game) -> list[Investigator]:
    """The Threatened Investigators who can act. In Rounds, only those at the fight."""
    found = (member for member in game.party() if member.held("Threatened") and member.can_act)
    return [member for member in found if game.is_fighting(member.id) or not game.scene.in_rounds]


def _end_round(play: Play) -> list[Counter]:
    """Applies everything that happens at the end of a Round. Returns the counters that reached a beat."""
    suffer_ongoing_loss(play, ROUND_SECONDS)
    dice_with_death(play)
    scene = play.game.scene
    play.put(scene.replace(clock=scene.clock + ROUND_SECONDS, round=scene.round + 1, moment=play.id))
    expire_conditions(play)
    return count_up(play, "round")


def _end_turn(play: Play) -> list[Counter]:
    """Applies everything that happens at the end of a Turn. Returns the counters that reached a beat."""
    suffer_ongoing_loss(play, TURN_SECONDS)
    scene = play.game.scene
    play.put(scene.replace(clock=scene.clock + TURN_SECONDS, turns=scene.turns + 1, moment=play.id))
    apply_hourly_threat(play)
    expire_conditions(play)
    with_beats = count_up(play, "turn")
    return with_beats if play.game.scene.turns % TURNS_PER_HOUR else with_beats + count_up(play, "hour")


def _cause_to_stop(
    game: Game, events: Sequence[Event], with_beats: Sequence[Counter]
) -> Literal["state", "mark", "counter"] | None:
    """Why a skip must stop after these events, or None if it may continue."""
    for event in events:
        if isinstance(event, DicedWithDeath) and not event.survived:
            return "mark"
        worsened = isinstance(event, VitalityChanged) and event.state != event.was
        if worsened and isinstance(game.beings[event.beings[0]], Investigator):
            return "state"
    return "counter" if any(counter.full and not counter.hidden for counter in with_beats) else None


def _merged(earlier: Event, later: Event) -> Event | None:
    """Two similar events combined into one, or None if they can't be. Fear that entered a new state is not combined."""
    match earlier, later:
        case ThreatApplied(), ThreatApplied():
            points, fear = earlier.points + later.points, earlier.fear + later.fear
            return replace(later, points=points, fear=fear, rolled=earlier.rolled + later.rolled)
        case FearChanged(), FearChanged() if earlier.was == earlier.state:
            return replace(later, before=earlier.before)
        case CounterChanged(), CounterChanged():
            return replace(later, before=earlier.before)
        case VitalityChanged(), VitalityChanged() if earlier.causes == later.causes:
            amount = (earlier.amount or 0) + (later.amount or 0)
            return replace(later, amount=amount, before=earlier.before, was=earlier.was)
    return None


def _condensed(events: Sequence[Event]) -> list[Event]:
    """A skip's events with repeats combined.

    Combined Threat takes the position of its first event. Any other change takes that of its last.
    """
    kept: dict[int, Event] = {}
    latest: dict[object, int] = {}
    for at, event in enumerate(events):
        key = type(event), event.beings, event.about
        if key in latest and (merged := _merged(kept[latest[key]], event)):
            if isinstance(event, ThreatApplied):
                kept[latest[key]] = merged
                continue
            del kept[latest[key]]
            event = merged
        kept[at], latest[key] = event, at
    return list(kept.values())
