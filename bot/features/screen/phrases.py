"""The short phrases and symbols that the screen's pages share."""

from bot.features.sheets.status import state_flags
from bot.wording.halves import secrecy
from bot.wording.text import bold, some, unformatted
from engine.action.visibility import Sight
from engine.model.beings import Entity, Investigator
from engine.model.notes import Note
from engine.model.showings import Showable
from engine.names import DETAIL
from engine.rules.casebook import CaseThing
from engine.rules.showing import has_something_to_show

_SHOWN, _PARTLY_SHOWN, _NOT_SHOWN, _NEVER_SHOWN = "●", "◐", "○", "–"
LEGEND = {
    _SHOWN: "shown",
    _PARTLY_SHOWN: "shown to some, or in part",
    _NOT_SHOWN: "not yet",
    _NEVER_SHOWN: "not for showing",
}


def when(sight: Sight) -> str:
    """The Phase, the Turn or Round, and whose go it is."""
    scene = sight.scene
    if scene.ending is not None:
        return "**The Investigation has ended**"
    if scene.phase == "Prologue":
        return "**Prologue**"
    if scene.acting is not None:
        return f"Round {scene.round} · {bold(sight.name(scene.acting))} is up"
    return f"**{scene.phase}**, {f'Round {scene.round}' if scene.in_rounds else f'Turn {scene.turns + 1}'}"


def state_of(being: Investigator | Entity, sight: Sight) -> str:
    """A being's Vitality, Fear and Conditions as one line of plain text."""
    if being.out:
        return being.out
    parts = [f"Vitality {being.vitality}"]
    if isinstance(being, Entity):
        parts.append(secrecy(being))
    else:
        parts += [f"Fear {being.fear}", *map(unformatted, state_flags(being, sight))]
    held = [condition.name for condition in being.conditions]
    return DETAIL.join(filter(None, [*parts, some(held, 3) if held else ""]))


def shown_mark(thing: CaseThing) -> str:
    if not isinstance(thing, Showable):
        return _NEVER_SHOWN
    if thing.known_to_all and not thing.lacking(thing.quoted()):
        return _SHOWN
    if thing.known_to_any:
        return _PARTLY_SHOWN
    is_reading = isinstance(thing, Note) and thing.kind == "note" and not has_something_to_show(thing)
    return _NEVER_SHOWN if is_reading else _NOT_SHOWN
