"""Whether an action involves secrets, so that its command's options or its details must be kept from the table."""

from collections.abc import Iterable, Sequence
from enum import IntEnum

from engine.action.masking import masked_events
from engine.action.visibility import Sight
from engine.model import events as ev
from engine.model.counters import SkipStopped
from engine.model.kinds import Event

_WITH_NUMBERS = (ev.CheckRolled, ev.InitiativeRolled, ev.VitalityChanged, ev.Restored)


class Exposure(IntEnum):
    """How much the typed input of an action could reveal to someone who reads it."""

    NONE = 0  # nothing was typed
    HARMLESS = 1  # it mentions no being
    NAMES = 2  # it may name a being, but holds none of its secret numbers
    SECRETS = 3  # it may hold anything


def hides_anything_in(sight: Sight, seen: Iterable[Event]) -> bool:
    """Whether these events, already filtered for the viewer, involve a hidden being or hidden numbers."""
    return any(
        sight.stats_are_secret(being) if isinstance(event, _WITH_NUMBERS) else sight.hides_being(being)
        for event in seen
        for being in event.beings
    )


def input_reveals_secret(sight: Sight, events: Sequence[Event], exposure: Exposure) -> bool:
    """Whether what was typed to cause these events could tell this viewer a secret."""
    if exposure is Exposure.NONE:
        return False
    if SkipStopped in map(type, events):
        return True
    named = {being for event in events for being in event.beings}
    if exposure is Exposure.SECRETS:
        return any(map(sight.stats_are_secret, named)) or masked_events(sight, events) != list(events)
    return exposure is Exposure.NAMES and any(map(sight.hides_being, named))
