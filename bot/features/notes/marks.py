"""What any thing in a case is called, and the mark that says who has been shown it."""

from bot.features.notes.lists import called
from engine.model.beings import Entity, Investigator
from engine.model.counters import Counter
from engine.model.notes import Note
from engine.model.showings import Showable
from engine.rules.casebook import CaseThing, title_of
from engine.rules.showing import has_something_to_show

_SHOWN, _PARTLY_SHOWN, _NOT_SHOWN, _NEVER_SHOWN = "●", "◐", "○", "–"
LEGEND = {
    _SHOWN: "shown",
    _PARTLY_SHOWN: "shown to some, or in part",
    _NOT_SHOWN: "not yet",
    _NEVER_SHOWN: "not for showing",
}


def kind_of(thing: CaseThing) -> str:
    if isinstance(thing, Note):
        return thing.kind
    if isinstance(thing, Investigator):
        return "ready-made" if thing.seat == "ready" else "Investigator"
    if isinstance(thing, Entity):
        return "Entity"
    return "counter" if isinstance(thing, Counter) else "table"


def name_of(thing: CaseThing) -> str:
    return called(thing) if isinstance(thing, Note) else title_of(thing)


def shown_mark(thing: CaseThing) -> str:
    if not isinstance(thing, Showable):
        return _NEVER_SHOWN
    if thing.known_to_all and not thing.lacking(thing.quoted()):
        return _SHOWN
    if thing.known_to_any:
        return _PARTLY_SHOWN
    is_reading = isinstance(thing, Note) and thing.kind == "note" and not has_something_to_show(thing)
    return _NEVER_SHOWN if is_reading else _NOT_SHOWN
