"""Vitality and Fear after an undo: which later results would change, and which states are still entered."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from engine.action.changes import Change, Delta
from engine.action.entry import Entry
from engine.action.play import Play
from engine.constants import FEAR_STATES, MAX_FEAR, MAX_VITALITY, TRACKS, VITALITY_STATES, Track, vitality_state
from engine.errors import Conflict
from engine.model import events as ev
from engine.model.beings import Effect, Investigator, being_key
from engine.model.game import Game

_STATES: dict[Track, tuple[str, ...]] = {"fear": FEAR_STATES, "vitality": tuple(VITALITY_STATES)}
_TOPS: dict[Track, int] = {"fear": MAX_FEAR, "vitality": MAX_VITALITY}


class TrackMove(NamedTuple):
    """A change of Vitality or Fear. `direction` is 1 for a gain, -1 for a loss, and 0 if the number was set."""

    being: int
    track: Track
    by: int
    direction: int

    def reaches_an_end(self, value: int) -> bool:
        return value >= _TOPS[self.track] if self.direction > 0 else value <= 0


_DIRECTIONS = {"add": 1, "heal": 1, "ease": -1, "damage": -1, "set": 0}


def moves(entry: Entry) -> Iterator[TrackMove]:
    for event in entry.events:
        if isinstance(event, ev.FearChanged | ev.VitalityChanged):
            track: Track = "fear" if isinstance(event, ev.FearChanged) else "vitality"
            yield TrackMove(event.beings[0], track, (event.now or 0) - (event.before or 0), _DIRECTIONS[event.how])


def _net_changes(entry: Entry) -> dict[tuple[str, Track], int]:
    """The total that the entry added to each track of each being."""
    found = ((change.key, track, delta) for change in entry.changes for track in TRACKS for delta in change.of(track))
    stepped = {(being_key(move.being), move.track): 0 for move in moves(entry)}
    return stepped | {(key, track): delta.after - delta.before for key, track, delta in found}


def _state(game: Game, track: Track, value: int) -> str:
    return game.rules.fear_state(value) if track == "fear" else vitality_state(max(value, 0))


def states_passed(track: Track, was: str, now: str) -> tuple[str, ...]:
    """The states after `was`, up to and including `now`. Empty unless `now` is worse."""
    return _STATES[track][_STATES[track].index(was) + 1 : _STATES[track].index(now) + 1]


class TrackShifts:
    """Replays Vitality and Fear through the later actions, and tracks how far an undo would shift each value."""

    def __init__(self, game: Game, later: Sequence[Entry]) -> None:
        beings = {id: gone for entry in later for id, gone in entry.departed().items()} | dict(game.beings)
        self._values = Counter({(b.key, track): getattr(b, track, 0) for b in beings.values() for track in TRACKS})
        self._shifts = Counter[tuple[str, Track]]()
        for entry in later:
            for move in moves(entry):
                self._values[being_key(move.being), move.track] -= move.by

    def take_back(self, entry: Entry) -> None:
        self._shifts.subtract(_net_changes(entry))

    def bring_back(self, entry: Entry) -> None:
        self._shifts.update(_net_changes(entry))

    def changes_outcome(self, entry: Entry) -> bool:
        """Whether the shifts would have changed this action's result. Call it once for each later action, in order."""
        found = self._changes_check(entry)
        for move in moves(entry):
            track = being_key(move.being), move.track
            self._values[track] += move.by
            value, shift = self._values[track], self._shifts[track]
            if shift and (not move.direction or move.reaches_an_end(value) or move.reaches_an_end(value + shift)):
                found = True
        return found

    def _changes_check(self, entry: Entry) -> bool:
        """Whether the shifts affect a check in the entry: First Aid uses Vitality, and a Fear Check uses Fear."""
        for event in entry.every(ev.FearChecked):
            for key in map(being_key, event.beings):
                fear, total = self._values[key, "fear"], event.check.total
                if (total > fear) != (total > fear + self._shifts[key, "fear"]):
                    return True
        aids = (event.aid for event in entry.every(ev.CheckRolled) if event.aid)
        return any(self._shifts[being_key(aid.patient), "vitality"] for aid in aids)


def tracks_block_redo(game: Game, undo: Entry, undone_since: Sequence[Entry]) -> bool:
    """Whether a redo would change the state, or the states entered, on a track that other undos have moved since."""
    moved = {track for entry in undone_since for track in _net_changes(entry)}
    for change in undo.changes:
        being = game.get(change.key)
        for track in (track for track in TRACKS if isinstance(being, Investigator) and (change.key, track) in moved):
            now = getattr(being, track)
            then = now - _net_changes(undo).get((change.key, track), 0)
            if change.of(f"{track}_entered") or _state(game, track, now) != _state(game, track, then):
                return True
    return False


def _is_first_entry(delta: Delta) -> bool:
    gained = delta.before is None and delta.at is not None
    return gained and (
        delta.field.endswith("_entered") or (isinstance(delta.after, Effect) and bool(delta.after.state))
    )


def without_first_entries(change: Change) -> Change:
    """The change without the parts that record a state as entered for the first time, or give its Effect.

    A later action may have reached the same state, so `settle_first_entries` decides about those.
    """
    return replace(change, deltas=tuple(delta for delta in change.deltas if not _is_first_entry(delta)))


def settle_first_entries(play: Play, going: Sequence[Entry], kept: Sequence[Entry]) -> None:
    """Removes each first entry into a state, and its Effect, unless the `kept` actions still reach that state."""
    for key, track in sorted({moved for entry in going for moved in _net_changes(entry)}):
        if isinstance(being := play.game.get(key), Investigator):
            _settle(play, being.id, track, {entry.id for entry in going}, kept)


def _settle(play: Play, id: int, track: Track, undone: Collection[int], kept: Sequence[Entry]) -> None:
    """Recalculates which states a being has entered on one track, and removes the Effects of those that are lost."""
    being, state_at = play.game.investigator(id), partial(_state, play.game, track)
    steps = [(entry.id, move.by) for entry in kept for move in moves(entry) if move[:2] == (id, track)]
    to_recheck = {*undone, *(action for action, _ in steps)}
    entered = {state: action for state, action in being.entered(track).items() if action not in to_recheck}
    value = getattr(being, track) - sum(by for _, by in steps)
    for action, by in steps:
        for state in states_passed(track, state_at(value), state_at(value + by)):
            if state not in being.entered(track):
                raise Conflict(f"{being.name} would be {state} with no Effect for it.", being.key, action=action)
            entered.setdefault(state, action)
        value += by
    lost = being.entered(track).keys() - entered.keys()
    effects = tuple(effect for effect in being.effects if effect.kind != track or effect.state not in lost)
    play.update(id, effects=effects, **{f"{track}_entered": entered})
