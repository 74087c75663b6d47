"""Decides which groups of a split party see an action: those that the action is about.

The first of these that gives a place decides:

1. Its events. They name Investigators, belong to the fight, or come from the clock and so reach every group.
2. The earlier action that it undoes, rerolls or reveals.
3. The call, Entity or counter that it concerns.
4. The channel that it came from.
"""

from collections.abc import Iterable, Sequence

from engine.action.changes import Change
from engine.action.entry import EVERYWHERE, Entry, Witnesses
from engine.model import events as ev
from engine.model.beings import Entity, Investigator, being_key
from engine.model.calls import Call
from engine.model.game import Game
from engine.model.kinds import Event
from engine.model.showings import Showable

_OF_THE_FIGHT = (ev.GoBegan, ev.GoMissed, ev.InitiativeRolled)
_FOR_EVERYONE = (ev.PhaseChanged, ev.InvestigationEnded, ev.RuleChanged, ev.TableReplaced)


def _is_for_everyone(event: Event) -> bool:
    match event:
        case ev.TimePassed():
            # A Round belongs to the fight. Other groups hear of it only if it affects them.
            return event.unit == "Turn"
        case ev.ThreatApplied():
            return event.hourly
        case ev.ThingShown():
            return not event.to
    return isinstance(event, _FOR_EVERYONE)


def _known_only_at(game: Game, thing: Showable) -> set[int]:
    """The places of those who have been shown a thing. Empty if the table knows of it."""
    return set() if thing.known_to_all else set(map(game.place_of, thing.shown_to))


def place_of_entity(game: Game, entity: Entity, channel: int) -> int:
    """The place where an Entity acts.

    The first that applies: the fight that it is in, the one group that has met it, the current fight, this channel.
    """
    met = _known_only_at(game, entity)
    if len(met) == 1 and not game.scene.in_order(entity.id):
        return met.pop()
    return game.fight_place if game.scene.in_rounds else game.place_at(channel)


class _PlaceFinder:
    """Finds places in the game both before and after an action, because the action may have removed its subject."""

    def __init__(self, before: Game, after: Game) -> None:
        self._before, self._after = before, after

    def _record(self, key: str) -> object:
        return self._after.get(key) or self._before.get(key)

    def _investigators(self, beings: Iterable[int]) -> list[int]:
        return [being for being in beings if isinstance(self._record(being_key(being)), Investigator)]

    def _place_of(self, being: int) -> int:
        """The Investigator's place after the action. One who was removed is looked up in the game before it."""
        place = (self._after if being in self._after.beings else self._before).place_of(being)
        return self._after.place_at(place)

    def places_of(self, beings: Iterable[int]) -> set[int]:
        return set(map(self._place_of, self._investigators(beings)))

    def places_of_event(self, event: Event) -> set[int]:
        """The places that see this event. Empty if it has no place of its own and follows the rest of the action."""
        in_the_order = any(map(self._before.scene.in_order, self._investigators(event.beings)))
        if in_the_order or isinstance(event, _OF_THE_FIGHT):
            game = self._after if self._after.scene.in_rounds else self._before
            return {self._after.place_at(game.scene.fight_channel), *self.places_of(event.beings)}
        if isinstance(event, ev.CallOpened):
            return self.places_of_record(f"{Call.collection}:{event.call}")
        return self.places_of(event.beings)

    def places_of_record(self, key: str) -> set[int]:
        record = self._record(key)
        if isinstance(record, Call):
            return self.places_of(record.beings)
        places = set[int]()
        for game in (self._before, self._after):
            if isinstance(record, Entity) and game.scene.in_order(record.id):
                return {self._after.fight_place}
            if isinstance(thing := game.get(key), Showable):
                places |= _known_only_at(self._after, thing)
        return places

    def present_at(self, place: int, named: Iterable[int]) -> tuple[int, ...]:
        """The Investigators at a place, including any who have just left play and any in `named`."""
        playing = (member.id for game in (self._before, self._after) for member in game.party())
        return tuple(
            sorted({being for being in self._investigators([*playing, *named]) if self._place_of(being) == place})
        )


def witnesses(
    before: Game,
    after: Game,
    events: Sequence[Event],
    changes: Sequence[Change],
    earlier: Sequence[Entry],
    channel: int,
) -> tuple[Witnesses, ...]:
    """Who sees which events of an action. Empty if the party is together, because then everyone sees them."""
    if not (after.is_split or (before.is_split and after.has_groups)):
        return ()
    finder = _PlaceFinder(before, after)
    own = [finder.places_of_event(event) for event in events]
    named = [being for event in events for being in event.beings]
    for_everyone = any(map(_is_for_everyone, events))
    concerned = [*map(being_key, named), *filter(None, (event.about for event in events))]
    concerned += [change.key for change in changes if change.kind is Call]
    places = (
        set(after.places() if for_everyone else ()).union(*own)
        or finder.places_of(being for entry in earlier for group in entry.witnesses for being in group.beings)
        or set[int]().union(*map(finder.places_of_record, concerned))
        or {after.place_at(channel)}.intersection(after.places())
    )

    def seen_at(place: int) -> tuple[int, ...]:
        return tuple(index for index, at in enumerate(own) if place in at or not at)

    found = [Witnesses(place, finder.present_at(place, named), seen_at(place)) for place in sorted(places)]
    if earlier and found:
        # List the other groups too. An undo may post a notice to them, which must stay theirs after the split ends.
        found += [Witnesses(place, (), ()) for place in after.places() if place and place not in places]
    return (*found, Witnesses(EVERYWHERE, (), seen_at(EVERYWHERE))) if for_everyone else tuple(found)
