"""Counters: making, moving and revealing them, and their ticking with the clock."""

from collections.abc import Iterable
from typing import Any, Literal

from engine import limits
from engine.action import who
from engine.action.entry import ActionKind
from engine.action.play import Play, action
from engine.action.visibility import Sight, Viewer
from engine.errors import Refusal
from engine.model.counters import Counter, CounterChanged, Every
from engine.model.events import ThingChanged
from engine.model.game import Game
from engine.model.things import Filing
from engine.names import Names, clean_name, fold, unused_name
from engine.rules.beats import put_counter
from engine.rules.sheets import NumberEdit
from engine.rules.showing import corrected, is_news, show

_PLAYERS_FIELDS = {"name", "size", "every"}


def may_change(sight: Sight, counter: Counter) -> bool:
    return sight.viewer.overseer or (counter.being is not None and sight.player(counter.being) == sight.viewer.user)


def counter_names(sight: Sight, counters: Iterable[Counter]) -> Names[Counter]:
    """The counters by name. Other people's also name the holder. If two share a name, the older is numbered."""
    named: dict[str, Counter] = {}
    for counter in reversed(list(counters)):
        own = counter.being is None or (not sight.viewer.overseer and may_change(sight, counter))
        name = counter.name if own else f"{counter.name} ({sight.name(counter.being or 0)})"
        named[unused_name(name, named)] = counter
    return Names("counter", named, hint="Pick one from the suggestions, or make it with /counter add.")


def find_counter(game: Game, viewer: Viewer, name: str | int) -> Counter:
    """Finds a counter that the viewer may change. A hidden one is refused like a missing one."""
    sight = Sight(game, viewer)
    if isinstance(name, str):
        counter: Counter | None = counter_names(sight, sight.records(Counter)).find(name)
    else:
        counter = sight.find(Counter, name)
    if counter is None:
        raise Refusal("That counter is no longer there.")
    if not may_change(sight, counter):
        raise Refusal(f"{counter.name} is not yours. Players change their own Investigators' counters.")
    return game.all(Counter)[counter.id]


def _checked(play: Play, counter: Counter) -> Counter:
    """Returns the counter, or refuses if its numbers are out of range or its name is taken."""
    limits.within("A counter's size", counter.size, 1, limits.POINTS)
    limits.within("The count", counter.count, 0, counter.size)
    if (before := play.game.all(Counter).get(counter.id)) and before.name == counter.name:
        return counter
    for other in play.sight.records(Counter):
        same = other.id != counter.id and other.being == counter.being and fold(other.name) == fold(counter.name)
        if same and other.runs_in(play.game.scene.investigation):
            raise Refusal(f"There is already a counter called {other.name}. Use /counter change, or another name.")
    return counter


def _in_the_present(play: Play, counter: Counter) -> Counter:
    present = play.game.scene.investigation
    return counter if counter.runs_in(present) else counter.replace(filing=Filing.last_in(present))


def _require_allowed_fields(play: Play, fields: Iterable[str]) -> None:
    if not (play.actor.overseer or _PLAYERS_FIELDS.issuperset(fields)):
        raise Refusal("Only an Overseer can hide a counter or give it a text. Leave those options out.")


def _emit_change(
    play: Play,
    counter: Counter,
    how: Literal["made", "moved", "revealed", "hidden"],
    before: int = 0,
    by: int | None = None,
) -> None:
    play.emit(
        CounterChanged(counter.key, counter.public_title, counter.being, how, before, counter.count, counter.size, by)
    )


def _reveal(
    play: Play,
    before: Counter,
    to: who.Several = (),
    part: int | None = None,
    how: Literal["made", "revealed"] = "revealed",
) -> None:
    counter, shown = show(play, before, to, part)
    put_counter(play, counter)
    if is_news(before, shown):
        _emit_change(play, counter, how)
    play.emit(shown)


@action(ActionKind.SHEET)
def add_counter(play: Play, /, name: str, size: int, owner: who.Who = None, count: int = 0, **fields: Any) -> int:
    """Makes a counter and returns its id. With no `owner`, a player's counter goes to their Investigator."""
    _require_allowed_fields(play, fields)
    being = None
    if owner is not None or not play.actor.overseer:
        holder = who.investigator(who.controlled(play.game, play.actor, owner))
        being = holder.id if holder.seat == "ready" else who.living(holder).id
        theirs = [each for each in play.sight.records(Counter) if each.being == being]
        limits.at_most("counters on a sheet", [*theirs, name], limits.COUNTERS_ON_A_SHEET)
    if len(play.game.all(Counter)) >= limits.COUNTERS:
        raise Refusal(f"A campaign holds at most {limits.COUNTERS} counters. Make room with /counter remove.")
    blank = Counter(id=play.new_id(), name=clean_name(name), size=1, being=being, hidden=being is None)
    filing = None if being else Filing.last_in(play.game.scene.investigation)
    counter = _checked(play, blank.replace(**{"filing": filing, **fields}, size=size, count=count, start=count))
    if counter.hidden or being:
        put_counter(play, counter)
        _emit_change(play, counter, "made")
    else:
        _reveal(play, counter.replace(hidden=True), how="made")
    return counter.id


@action(ActionKind.SHEET)
def change_counter(play: Play, /, which: str | int, move: NumberEdit | None = None, **fields: Any) -> int:
    """Changes a counter and returns its id.

    A relative move stops at 0 or the size. A counter from an earlier Investigation moves to the present one.
    """
    before = find_counter(play.game, play.actor, which)
    _require_allowed_fields(play, fields)
    hide = fields.pop("hidden", None)
    counter = before.replace(**fields)
    count = min(before.count, counter.size)
    if move:
        count = max(min(count + move.number, counter.size), 0) if move.relative else move.number
    counter = counter.replace(name=clean_name(counter.name) if "name" in fields else counter.name, count=count)
    counter = counter.replace(start=min(counter.start, counter.size))
    counter = corrected(before, _in_the_present(play, counter))
    if hide:
        counter = counter.made_unknown()
    elif hide is False and before.hidden:
        _reveal(play, _checked(play, counter))
        return counter.id
    if counter == before:
        state = f"It stands at {before.count} of {before.size}, and is {'hidden' if before.hidden else 'revealed'}."
        raise Refusal(f"That changes nothing about {before.name}. {state}")
    put_counter(play, _checked(play, counter))
    if before.known_to_any and not counter.known_to_any:
        _emit_change(play, before, "hidden")  # Players see the counter as it was before this change.
    elif (counter.count, counter.size) != (before.count, before.size):
        _emit_change(play, counter, "moved", before.count, move.number if move and move.relative else None)
    else:
        if play.actor.overseer and counter.public_title == before.public_title:
            play.keep_secret()
        play.emit(ThingChanged(counter.key, "counter", counter.public_title, "changed"))
    return counter.id


@action(ActionKind.REVEAL)
def reveal_counter(play: Play, which: str | int, to: who.Several = (), part: int | None = None) -> int:
    counter = find_counter(play.game, play.actor, which)
    _require_allowed_fields(play, ["hidden"])
    _reveal(play, _in_the_present(play, counter), to, part)
    return counter.id


@action(ActionKind.SHEET)
def remove_counter(play: Play, which: str | int) -> None:
    counter = find_counter(play.game, play.actor, which)
    play.drop(counter)
    play.emit(ThingChanged(counter.key, "counter", counter.public_title, "removed"))


def count_up(play: Play, every: Every) -> list[Counter]:
    """Adds 1 to each counter that ticks `every` Round, Turn or hour. Returns those that reached a beat."""
    game, with_beats = play.game, []
    for before in [each for each in game.all(Counter).values() if each.every == every and not each.full]:
        if game.is_running(before):
            counter = before.replace(count=before.count + 1)
            if put_counter(play, counter):
                with_beats.append(counter)
            if counter.known_to_any:
                _emit_change(play, counter, "moved", before.count)
    return with_beats


def counters_of(game: Game, being: int | None) -> list[Counter]:
    """An Investigator's counters or, for None, the Overseer's."""
    return [counter for counter in game.all(Counter).values() if counter.being == being]
