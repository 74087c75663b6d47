"""What a player may know of a journal entry: the events that they witnessed, without the secrets in them.

`Sight.entry` applies this for anyone but an Overseer.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from engine.action.entry import EVERYWHERE, Entry, Witnesses
from engine.model import events as ev
from engine.model.game import Game
from engine.model.kinds import Event, Seen
from engine.model.results import Hand
from engine.model.showings import Showable

if TYPE_CHECKING:
    from engine.action.visibility import Sight

E = TypeVar("E", bound=Event)
Masks = dict[type[Event], Callable[["Sight", Any], Event | None]]

_FOR_PLAYERS = (Seen.BY_ALL, Seen.OF_INVESTIGATORS)


class SeenEntry(NamedTuple):
    """An entry as one viewer sees it: the `events` that they may know of, and a `sight` for looking up names."""

    entry: Entry
    events: Sequence[Event]
    sight: "Sight"

    def every(self, kind: type[E]) -> list[E]:
        return [event for event in self.events if isinstance(event, kind)]


def groups_at(game: Game, entry: Entry, channel: int) -> list[Witnesses]:
    """The groups that saw a split party's action: in this channel or, if `channel` is 0, in any."""
    if not channel:
        return entry.groups
    here = channel if any(each.place == channel for each in entry.witnesses) else game.place_at(channel)
    return [group for group in entry.groups if group.place == here]


def witnessed(entry: Entry, readers: Sequence[set[int]]) -> list[Event]:
    """The events of a split party's action that all of the readers saw. Each reader is one person's Investigators."""

    def seen_by(beings: set[int]) -> set[int]:
        there = (each for each in entry.witnesses if each.place == EVERYWHERE or beings.intersection(each.beings))
        return {index for group in there for index in group.events}

    seen = set.intersection(*map(seen_by, readers))
    return [event for index, event in enumerate(entry.events) if index in seen]


def masked_events(sight: "Sight", events: Sequence[Event]) -> list[Event]:
    """The events that this viewer may see, with their secret values removed."""
    if any(map(sight.stats_are_secret, {being for event in events for being in event.beings})):
        events = _without_secrets_of_entities(sight, events)
    return _masked(sight, [event for event in events if _is_for_players(sight, event)], _MASKS)


def without_withdrawn_titles(sight: "Sight", events: Sequence[Event]) -> list[Event]:
    """For an undone action: a thing that was shown by mistake is not named, since a title can spoil the case."""
    return [replace(e, title="") if isinstance(e, ev.ThingShown) and not sight.get(e.record) else e for e in events]


def _masked(sight: "Sight", events: Sequence[Event], masks: Masks) -> list[Event]:
    return [seen for event in events if (seen := masks[type(event)](sight, event) if type(event) in masks else event)]


def _is_for_players(sight: "Sight", event: Event) -> bool:
    if event.seen in _FOR_PLAYERS:
        return True
    return event.seen is Seen.ONCE_REVEALED and (not event.about or sight.knows_of(event.about))


def _without_secrets_of_entities(sight: "Sight", events: Sequence[Event]) -> list[Event]:
    def is_hidden(event: Event) -> bool:
        hides = sight.stats_are_secret if event.seen is Seen.OF_INVESTIGATORS else sight.hides_being
        return event.seen is not Seen.BY_ALL and any(map(hides, event.beings))

    seen = _masked(sight, [e for e in _mask_unseen_attack(sight, events) if not is_hidden(e)], _ENTITY_MASKS)
    changes = (event for event in seen if isinstance(event, ev.VitalityChanged))
    if any(change.amount is not None or change.now is not None for change in changes):
        return seen
    # The dice would reveal a hidden change of Vitality, or its hidden size.
    hid_one = any(isinstance(event, ev.VitalityChanged) for event in events)
    return [event for event in seen if not (hid_one and isinstance(event, ev.PointsRolled))]


def _mask_unseen_attack(sight: "Sight", events: Sequence[Event]) -> Sequence[Event]:
    """The events, with an attack by or on a hidden Entity replaced by `UnseenBlow`.

    The attack's numbers would reveal the Entity's weapon or armour. An action has at most one attack.
    """
    attack = next((event for event in events if isinstance(event, ev.CheckRolled) and event.attack), None)
    if not (attack and attack.attack and any(map(sight.hides_being, attack.beings))):
        return events
    damage = next((event.damage for event in events if isinstance(event, ev.Resisted)), None)
    blow = ev.UnseenBlow(attack.check.hands[0].being, attack.attack.target, damage)
    return [blow if event is attack else event for event in events if not isinstance(event, ev.Resisted)]


def _mask_check(sight: "Sight", event: ev.CheckRolled) -> Event:
    roller = event.check.hands[0]
    if not sight.stats_are_secret(roller.being):
        return event
    hand = Hand(roller.being, 0, reminders=() if sight.hides_being(roller.being) else roller.reminders)
    return replace(event, check=replace(event.check, hands=(hand,), bonus=0, chance=None))


def _blanking(**blanks: Any) -> Callable[["Sight", Any], Event]:
    """A mask that gives these fields these values, if the numbers of the event's being are secret."""
    return lambda sight, event: replace(event, **blanks) if sight.stats_are_secret(event.being) else event


def _mask_go(sight: "Sight", event: ev.GoBegan) -> Event:
    return replace(event, conditions=()) if sight.hides_being(event.being) else event


def _mask_vitality(sight: "Sight", event: ev.VitalityChanged) -> Event:
    if not sight.stats_are_secret(event.being):
        return event
    return replace(event, amount=event.amount if event.how == "damage" else None, before=None, now=None)


def _mask_edit(_sight: "Sight", event: ev.SheetEdited) -> Event | None:
    """Drops an edit that lists no changes, because it changed only secrets."""
    return event if event.edits else None


def _mask_showing(sight: "Sight", event: ev.ThingShown) -> Event:
    if not event.to or sight.is_among(event.to):
        return event
    thing = sight.get(event.record)
    return replace(event, title=thing.quoted().title) if isinstance(thing, Showable) else ev.ThingShown(to=event.to)


# For each kind of event, the function that removes its secrets for anyone but an Overseer.
_MASKS: Masks = {ev.SheetEdited: _mask_edit, ev.ThingShown: _mask_showing}
# The same, for an action that names an Entity.
_ENTITY_MASKS: Masks = {
    ev.CheckRolled: _mask_check,
    ev.Resisted: _blanking(die=0, armour=0),
    ev.InitiativeRolled: _blanking(die=0),
    ev.GoBegan: _mask_go,
    ev.VitalityChanged: _mask_vitality,
    ev.Restored: _blanking(vitality=None),
}
