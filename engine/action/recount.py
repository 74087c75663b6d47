"""Recalculates counters after an undo. Later moves are replayed, so that no later Turn has to be undone."""

from collections.abc import Sequence

from engine.action.changes import Change, Delta
from engine.action.entry import Entry
from engine.action.play import Play
from engine.constants import TURNS_PER_HOUR
from engine.errors import Conflict
from engine.model.beings import being_key
from engine.model.counters import Counter, CounterChanged
from engine.model.events import TimePassed
from engine.model.game import Game
from engine.names import fold

# The fields that decide how far the clock moves a counter.
_SETTINGS = ("size", "every", "filing")


def is_count_up(entry: Entry, change: Change) -> bool:
    """Whether the change is only a counter being moved by the clock."""
    moved = change.kind is Counter and change.deltas and change.of("count") == list(change.deltas)
    return bool(moved and not entry.is_undo_or_redo and entry.every(TimePassed))


def _steps_due(counter: Counter, entry: Entry) -> int:
    """How many steps the counter moves for the time that passed in this entry."""

    def hours(passed: TimePassed) -> int:
        return passed.number // TURNS_PER_HOUR - (passed.number - passed.count) // TURNS_PER_HOUR

    unit = {"round": "Round", "turn": "Turn", "hour": "Turn", None: None}[counter.every]
    return sum(
        hours(each) if counter.every == "hour" else each.count for each in entry.every(TimePassed) if each.unit == unit
    )


def _deltas(entry: Entry, key: str, *fields: str) -> list[Delta]:
    return [delta for change in entry.changes if change.key == key for delta in change.of(*fields)]


def _recorded(counter: Counter, entry: Entry) -> int:
    """How far the action moved the counter at the time."""
    return sum(delta.after - delta.before for delta in _deltas(entry, counter.key, "count"))


def _counters_moved(entries: Sequence[Entry]) -> set[str]:
    changes = (change for entry in entries for change in entry.changes if change.kind is Counter)
    return {change.key for change in changes if not change.deltas or change.of("count", *_SETTINGS)}


def recount(play: Play, going: Sequence[Entry], kept: Sequence[Entry]) -> None:
    """Recalculates each counter that the `going` entries affected. Call it after their changes are reverted."""
    gone = {str(id) for entry in going for id in (entry.id, *entry.restored)}
    for entry in kept:
        for dropped in (change.dropped for change in entry.changes):
            if isinstance(dropped, Counter) and not gone.isdisjoint(dropped.recounted):
                raise Conflict("A counter that it moved has been removed since.", action=entry.id)
    moved = _counters_moved(going)
    for counter in list(play.game.all(Counter).values()):
        if counter.key in moved or not gone.isdisjoint(counter.recounted):
            count = counter.count - sum(extra for id, extra in counter.recounted.items() if id in gone)
            recounted = {id: extra for id, extra in counter.recounted.items() if id not in gone}
            # Undoing a removal restores the counter as it was then, so that copy has none of the later moves.
            removed = min((e.id for e in going for c in e.changes if c.dropped and c.key == counter.key), default=None)
            recounted |= {str(e.id): -_recorded(counter, e) for e in kept if removed and e.id > removed}
            play.put(_replayed(play.game, counter.replace(count=count, recounted=recounted), kept))


def _replayed(game: Game, counter: Counter, kept: Sequence[Entry]) -> Counter:
    """The counter after rewinding it to before the `kept` actions, and then replaying each of them."""
    made = [at for at, entry in enumerate(kept) if any(c.made and c.key == counter.key for c in entry.changes)]
    kept = kept[made[-1] + 1 :] if made else kept
    recounted, then = dict(counter.recounted), counter
    for entry in reversed(kept):
        settings = {delta.field: delta.before for delta in _deltas(entry, counter.key, *_SETTINGS)}
        count = then.count - _recorded(counter, entry) - recounted.get(str(entry.id), 0)
        then = then.replace(count=count, **settings)
    for entry in kept:
        then = then.replace(**{delta.field: delta.after for delta in _deltas(entry, counter.key, *_SETTINGS)})
        count = _count_after(game, then, entry)
        recounted[str(entry.id)] = count - then.count - _recorded(counter, entry)
        then = then.replace(count=count)
    if not 0 <= then.count <= then.size:
        raise Conflict(f"{counter.name} would be past its end.", counter.key)
    recounted = {id: extra for id, extra in recounted.items() if extra}
    return then.replace(recounted=recounted)


def _count_after(game: Game, counter: Counter, entry: Entry) -> int:
    """The count after replaying `entry` on this counter. Raises `Conflict` if the entry depended on the old count."""
    if counter.every and counter.being and _deltas(entry, being_key(counter.being), "seat", "dead"):
        raise Conflict("A counter's owner has left play or returned since.", action=entry.id)
    count = min(counter.count, counter.size)
    if entry.every(TimePassed):
        return min(count + _steps_due(counter, entry), counter.size) if game.is_running(counter) else count
    for move in entry.every(CounterChanged):
        if move.record == counter.key and move.by is not None:
            return max(min(count + move.by, counter.size), 0)
    for delta in _deltas(entry, counter.key, "count"):
        if delta.before != counter.count:
            raise Conflict("A counter has been set since.", action=entry.id)
        return int(delta.after)
    return count


def require_unique_counter_names(play: Play, before: Game) -> None:
    """Refuses an undo that would give a counter the same name as another that the user can see."""
    counters, names = list(play.sight.records(Counter)), {id: each.name for id, each in before.all(Counter).items()}
    unchanged = [counter for counter in counters if names.get(counter.id) == counter.name]
    for counter in (each for each in counters if each not in unchanged):
        for other in unchanged:
            same = other.being == counter.being and fold(other.name) == fold(counter.name)
            if same and play.game.all(Counter)[other.id].runs_in(play.game.scene.investigation):
                raise Conflict(f"There is now another counter called {other.name}. Rename or remove that one first.")


def recount_blocks_redo(
    game: Game, undo: Entry, own: Sequence[Entry], others: Sequence[Entry], later: Sequence[Entry]
) -> bool:
    """Whether other undos have moved a counter that this redo would move. `own` are the actions that it restores."""
    dropped = (change.dropped for change in undo.changes)
    known = [*game.all(Counter).values(), *(each for each in dropped if isinstance(each, Counter))]
    # A counter may have ticked at another pace when those actions were taken.
    known += [each.replace(every=d.before) for each in known for e in later for d in _deltas(e, each.key, "every")]

    def counters(entries: Sequence[Entry]) -> set[str]:
        """The keys of the counters that these entries moved, or would move with the clock."""
        return _counters_moved(entries) | {each.key for each in known if any(_steps_due(each, e) for e in entries)}

    return not counters([*own, undo]).isdisjoint(counters(others))
