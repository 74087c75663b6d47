"""Removes secrets from an action's events. `Sight.entry` applies it for anyone but an Overseer."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from engine.model import events as ev
from engine.model.kinds import Event, Seen
from engine.model.results import Hand
from engine.model.showings import Showable

if TYPE_CHECKING:
    from engine.action.visibility import Sight

Masks = dict[type[Event], Callable[["Sight", Any], Event | None]]


def masked_events(sight: "Sight", events: Sequence[Event]) -> list[Event]:
    """The events that this viewer may see, with their secret values removed."""
    if any(map(sight.stats_are_secret, {being for event in events for being in event.beings})):
        events = _without_secrets_of_entities(sight, events)
    return _masked(sight, [event for event in events if _is_for_players(sight, event)], _MASKS)


def _masked(sight: "Sight", events: Sequence[Event], masks: Masks) -> list[Event]:
    masked = [masks[type(event)](sight, event) if type(event) in masks else event for event in events]
    return list(filter(None, masked))


def _is_for_players(sight: "Sight", event: Event) -> bool:
    if event.seen is Seen.ONCE_REVEALED:
        return not event.about or sight.knows_of(event.about)
    return event.seen is Seen.BY_ALL or event.seen is Seen.OF_INVESTIGATORS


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


def _mask_resistance(sight: "Sight", event: ev.Resisted) -> Event:
    return replace(event, die=0, armour=0) if sight.stats_are_secret(event.being) else event


def _mask_initiative(sight: "Sight", event: ev.InitiativeRolled) -> Event:
    return replace(event, die=0) if sight.stats_are_secret(event.being) else event


def _mask_go(sight: "Sight", event: ev.GoBegan) -> Event:
    return replace(event, conditions=()) if sight.hides_being(event.being) else event


def _mask_vitality(sight: "Sight", event: ev.VitalityChanged) -> Event:
    if not sight.stats_are_secret(event.being):
        return event
    return replace(event, amount=event.amount if event.how == "damage" else None, before=None, now=None)


def _mask_restored(sight: "Sight", event: ev.Restored) -> Event:
    return replace(event, vitality=None) if sight.stats_are_secret(event.being) else event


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
    ev.Resisted: _mask_resistance,
    ev.InitiativeRolled: _mask_initiative,
    ev.GoBegan: _mask_go,
    ev.VitalityChanged: _mask_vitality,
    ev.Restored: _mask_restored,
}
