"""Where the party is: the place that was last shown to those who are at a channel."""

from typing import NamedTuple

from engine.action.visibility import Sight
from engine.model.game import Game
from engine.model.notes import Note
from engine.model.showings import Showable
from engine.rules.casebook import CaseThing, parent_and_contents
from engine.rules.showing import has_something_to_show


class Whereabouts(NamedTuple):
    """A place and, for an Overseer, the things in it that someone there has not been shown."""

    place: Note
    unshown: list[CaseThing]


def whereabouts(game: Game, sight: Sight, channel: int) -> Whereabouts | None:
    """The place that was last shown to everyone at this channel, or None. A place shown to only some does not count."""
    here = [member.id for member in game.party_at(channel)]

    def arrival(place: Note) -> int:
        """The id of the action by which everyone here had last been shown the place, or 0. Ids rise with time."""
        showings = place.showings()
        return min(
            max((each.id or place.found_in or place.id for each in showings if each.reaches(readers)), default=0)
            for readers in [[being] for being in here] or [[]]
        )

    notes = (note for note in game.all(Note).values() if note.kind == "place" and not note.deleted)
    # A player's own note about a place does not move the party.
    reached = [note for note in notes if note.by_overseer and game.is_present(note.investigation) and arrival(note)]
    if (place := sight.record(max(reached, key=arrival, default=None))) is None:
        return None
    _, inside = parent_and_contents(sight, place)
    return Whereabouts(place, [thing for thing in inside if _is_unshown(thing, here)])


def _is_unshown(thing: CaseThing, readers: list[int]) -> bool:
    return isinstance(thing, Showable) and has_something_to_show(thing) and bool(thing.lacking(thing.quoted(), readers))
