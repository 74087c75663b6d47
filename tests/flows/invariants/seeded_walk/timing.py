"""Rule 3: a control whose moment has passed changes nothing.

The walk notes the game as each control is drawn. How long one lasts is judged both by what it declares and by what it
does, so that a control which declares too long a life is caught too.
"""

from bot.dispatch.controls import ROUTES
from bot.messages.addresses import Valid
from engine.action.entry import ActionKind
from engine.model.events import CheckRolled

OF_AN_INVESTIGATION = (ActionKind.CALL, ActionKind.ANSWER, ActionKind.REROLL, ActionKind.SPOTLIGHT)


def _time(game, valid):
    """A go carries on from the Escalation into the Resolution."""
    scene = game.scene
    return {
        Valid.THIS_GO: (scene.investigation, scene.in_rounds or scene.phase, scene.clock, scene.acting),
        Valid.THIS_ROUND: (scene.investigation, scene.in_rounds, scene.clock),
        Valid.THIS_INVESTIGATION: scene.investigation,
    }.get(valid)


def has_expired(tap, game):
    """By what its control declares."""
    route = ROUTES.get(tap.control.route)
    return bool(route) and _time(tap.origin.game, route.valid) != _time(game, route.valid)


def _lifetimes(deed):
    """By what it did."""
    kinds = {entry.kind for entry in deed.entries}
    attacked = ActionKind.ROLL in kinds and any(event.attack for event in deed.events(CheckRolled))
    if attacked or (ActionKind.TIME in kinds and not deed.is_erasure):
        yield Valid.THIS_GO
    if kinds.intersection(OF_AN_INVESTIGATION):
        yield Valid.THIS_INVESTIGATION


def is_late(deed):
    if not deed.control:
        return False
    then, now = deed.origin.game, deed.before
    return has_expired(deed, now) or any(_time(then, valid) != _time(now, valid) for valid in _lifetimes(deed))


class Timing:
    def __init__(self, undone):
        self._undone, self._done = undone, {}

    def check(self, deed):
        if not (deed.entries or deed.changed):
            return
        assert not deed.refused, "Rule 3: it was refused, and changed the game"
        assert not is_late(deed), "Rule 3: its moment had passed"
        if deed.control and deed.entries and not deed.is_erasure:
            tap = deed.user, str(deed.control.data), (deed.control.message or {}).get("id")
            assert tap not in self._done or self._done[tap] in self._undone, "Rule 3: one tap acted twice"
            self._done[tap] = deed.id
