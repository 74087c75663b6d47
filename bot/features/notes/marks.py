"""What any thing in a case is called, and the mark that says who has been shown it."""

from bot.features.notes.lists import called
from bot.features.turns.buttons import CASE as CASE
from bot.messages.replies import Choice
from engine.model.beings import Entity, Investigator
from engine.model.counters import Counter
from engine.model.notes import Note
from engine.rules.casebook import CaseThing, title_of

_DEEPEST = 3
_SHOWN, _SHOWN_TO_SOME, _NOT_SHOWN, _NEVER_SHOWN = "●", "◐", "○", "–"
LEGEND = {_SHOWN: "shown", _SHOWN_TO_SOME: "shown to some", _NOT_SHOWN: "not yet", _NEVER_SHOWN: "not for showing"}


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


def is_for_showing(note: Note) -> bool:
    """A plain note with nothing but a title and a secret is an Overseer's own reading."""
    return bool(note.text or note.pictures or (note.title and (note.kind != "note" or not note.secret)))


def shown_mark(thing: CaseThing) -> str:
    if isinstance(thing, Entity | Counter):
        return _NOT_SHOWN if thing.hidden else _SHOWN
    if not isinstance(thing, Note):
        return _NEVER_SHOWN
    if thing.visibility == "table":
        return _SHOWN
    if thing.shown_to:
        return _SHOWN_TO_SOME
    return _NOT_SHOWN if is_for_showing(thing) else _NEVER_SHOWN


def marked_choice(thing: CaseThing, depth: int = 0) -> Choice:
    """For an Overseer."""
    return Choice(f"{indent(depth)}{shown_mark(thing)} {name_of(thing)}", f"#{thing.id}", kind_of(thing))


def indent(depth: int) -> str:
    return f"└{'─' * (min(depth, _DEEPEST) - 1)} " if depth else ""
