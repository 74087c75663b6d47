"""Which things belong to an Investigation, in what order, and inside which place, for each viewer."""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple, cast

from engine import limits
from engine.action.visibility import Sight
from engine.errors import Refusal
from engine.model.beings import Being, Entity, Investigator
from engine.model.counters import Counter
from engine.model.game import Game
from engine.model.notes import Note
from engine.model.scene import PastInvestigation
from engine.model.showings import Showable
from engine.model.tables import NamedTable
from engine.names import DETAIL, Names, fold
from engine.rules.showing import has_something_to_show

CaseThing = Note | Being | Counter | NamedTable

_KINDS: tuple[type[CaseThing], ...] = (Note, Being, Counter, NamedTable)
_CASEBOOK_ORDER = ("clue", "evidence", "person", "place", "ending", "note")


def present_investigation(game: Game) -> PastInvestigation:
    """The present Investigation, as it would be kept if another began now."""
    scene = game.scene
    return PastInvestigation(
        id=scene.investigation, title=scene.title, phase=scene.phase, clock=scene.clock, threat=game.threat.total
    )


def investigations(game: Game) -> list[PastInvestigation]:
    """All the Investigations, oldest first. The last is the present one."""
    return [*game.all(PastInvestigation).values(), present_investigation(game)]


def investigation_of(game: Game, id: int) -> PastInvestigation:
    """The Investigation whose range of ids includes this one. One that was undone counts as the one before it."""
    every = investigations(game)
    return next((each for each in reversed(every) if each.id <= id), every[0])


def investigation_names(game: Game) -> Names[PastInvestigation]:
    """The Investigations by name, newest first. Those that share a title are numbered."""
    named: dict[str, PastInvestigation] = {}
    taken = set[str]()
    for number, each in enumerate(investigations(game), 1):
        title = each.title.replace(DETAIL, " ")
        name = f"{title[: limits.TITLE - 6]} ({number})" if fold(title) in taken else title
        named[name] = each
        taken.add(fold(name))
    return Names("Investigation", dict(reversed(named.items())))


def find_investigation(game: Game, name: str | None) -> PastInvestigation:
    return investigation_names(game).find(name) if name else present_investigation(game)


def title_of(thing: CaseThing) -> str:
    return thing.title if isinstance(thing, Note) else thing.name


def when_found(note: Note) -> int:
    """A sort key: the id of the action that first showed the note, or else that wrote it. Ids rise with time."""
    return note.found_in or note.id


def notes_found(game: Game, sight: Sight, investigation: int) -> list[Note]:
    """The notes written or found in an Investigation, in that order. A case's unfound notes are left out."""
    span = game.span_of(investigation)
    notes = sight.records(Note, lambda note: note.investigation in span and not note.deleted)
    return sorted((note for note in notes if note.found_in or not note.filing), key=when_found)


def _is_a_case_thing(thing: CaseThing, sight: Sight) -> bool:
    """False for a deleted note or a sheet's counter. A case's Investigators count only for an Overseer."""
    if isinstance(thing, Note):
        return not thing.deleted
    if isinstance(thing, Investigator):
        return sight.viewer.overseer and bool(thing.filing or thing.seat == "ready")
    return not (isinstance(thing, Counter) and thing.being is not None)


def case_things(sight: Sight, kinds: Iterable[type[CaseThing]] = _KINDS) -> Iterator[CaseThing]:
    """The things of every Investigation."""
    return (each for kind in kinds for each in sight.records(kind) if _is_a_case_thing(each, sight))


def non_note_things(sight: Sight) -> Iterator[Being | Counter | NamedTable]:
    return cast("Iterator[Being | Counter | NamedTable]", case_things(sight, _KINDS[1:]))


def _things_by(sight: Sight, by: Callable[[CaseThing], Hashable], values: Collection[Hashable]) -> list[CaseThing]:
    """The things of every Investigation that `Sight.records_by` finds."""
    return [each for kind in _KINDS for each in sight.records_by(kind, by, values) if _is_a_case_thing(each, sight)]


def folded_title(thing: CaseThing) -> str:
    return (title := title_of(thing)) and fold(title)


def find_thing(sight: Sight, id: int) -> CaseThing:
    found = sight.find(Note, id) or sight.find(Being, id) or sight.find(Counter, id) or sight.find(NamedTable, id)
    if found is None or (isinstance(found, Note) and found.deleted):
        raise Refusal("That is no longer in the case. /case show lists what is.")
    return found


def _is_prepared(note: Note) -> bool:
    return note.visibility == "overseer" and not note.found_in and not note.filing


def in_the_case(
    game: Game, sight: Sight, investigation: int, among: Iterable[CaseThing] | None = None
) -> Iterator[CaseThing]:
    """An Investigation's things, in no particular order. With `among`, only those of these things from `sight`."""
    span, present = game.span_of(investigation), game.is_present(investigation)
    previous = investigation_of(game, investigation - 1).id
    for thing in case_things(sight) if among is None else among:
        if thing.filing and thing.filing.investigation in span:
            belongs = True
        elif isinstance(thing, Note):
            just_before = previous <= thing.investigation < investigation
            belongs = thing.investigation in span or (just_before and sight.viewer.overseer and _is_prepared(thing))
        elif not sight.viewer.overseer:
            belongs = present
        elif thing.filing:
            belongs = present and isinstance(thing, Entity | Counter) and thing.known_to_any
        else:
            belongs = thing.id in span or (present and not (isinstance(thing, Entity) and thing.out))
        if belongs:
            yield thing


def titled(game: Game, sight: Sight, investigation: int, titles: Collection[str]) -> list[CaseThing]:
    """An Investigation's things that have one of these folded titles."""
    # A player may know a thing by an older title, so only an Overseer's things can be found by the stored one.
    likely = _things_by(sight, folded_title, titles) if sight.viewer.overseer else None
    things = in_the_case(game, sight, investigation, likely)
    return [each for each in things if (title := folded_title(each)) and title in titles]


def _nested(ordered: Sequence[CaseThing]) -> list[CaseThing]:
    """The things, each followed by its contents. A parent precedes its contents, so there is no loop."""
    paths: dict[str, tuple[int, ...]] = {}
    for at, thing in enumerate(ordered):
        paths[thing.key] = (*paths.get(_parent_key(thing), ()), at)
    return [ordered[path[-1]] for path in sorted(paths.values())]


def case_of(game: Game, sight: Sight, investigation: int) -> list[CaseThing]:
    """An Investigation's things.

    For an Overseer: in file order, then as added. For a player: by kind, then as found.
    """
    span = game.span_of(investigation)

    def as_filed(thing: CaseThing) -> tuple[int, ...]:
        if thing.filing and thing.filing.investigation in span:
            return 0, thing.filing.position, thing.id
        return 1, thing.id

    def as_found(thing: CaseThing) -> tuple[int, ...]:
        if isinstance(thing, Note):
            return _CASEBOOK_ORDER.index(thing.kind), when_found(thing)
        return (len(_CASEBOOK_ORDER),)

    found = in_the_case(game, sight, investigation)
    if sight.viewer.overseer:
        return _nested(sorted(found, key=as_filed))
    return sorted(found, key=as_found)


def _parent_key(thing: CaseThing) -> str:
    return thing.filing.within if thing.filing else ""


def parent_and_contents(sight: Sight, note: Note) -> tuple[CaseThing | None, list[CaseThing]]:
    """A note's parent, and the things inside it. Empty for a player, who does not know the case's layout."""
    if not (note.filing and sight.viewer.overseer):
        return None, []
    holder, inside = sight.get(note.filing.within), _things_by(sight, _parent_key, [note.key])
    is_deleted = isinstance(holder, Note) and holder.deleted
    parent = holder if isinstance(holder, CaseThing) and holder.filing and not is_deleted else None
    return parent, sorted(inside, key=lambda each: each.filing.position if each.filing else 0)


class Whereabouts(NamedTuple):
    """A place and, for an Overseer, the things in it that someone there has not been shown."""

    place: Note
    unshown: list[CaseThing]


def _is_a_shown_place(note: Note) -> bool:
    # A player's own note about a place does not move the party.
    return note.kind == "place" and not note.deleted and note.known_to_any and note.by_overseer


def whereabouts(game: Game, sight: Sight, channel: int) -> Whereabouts | None:
    """The place that was last shown to everyone at this channel, or None. A place shown to only some does not count."""
    here = [member.id for member in game.party_at(channel)]

    def arrival(place: Note) -> int:
        """The id of the action by which everyone here had last been shown the place, or 0. Ids rise with time."""
        latest: dict[int | None, int] = {}  # by reader, or None for the table
        for each in place.showings():
            for reader in each.to or [None]:
                latest[reader] = max(latest.get(reader, 0), each.id or place.found_in or place.id)
        return max(latest.get(None, 0), min([latest.get(being, 0) for being in here] or [0]))

    places = [note for note in game.index(Note, _is_a_shown_place).get(True, ()) if game.is_present(note.investigation)]
    latest = max(places, key=arrival, default=None)
    if (place := sight.record(latest) if latest and arrival(latest) else None) is None:
        return None
    _, inside = parent_and_contents(sight, place)
    return Whereabouts(place, [thing for thing in inside if _is_unshown(thing, here)])


def _is_unshown(thing: CaseThing, readers: list[int]) -> bool:
    return isinstance(thing, Showable) and has_something_to_show(thing) and bool(thing.lacking(thing.quoted(), readers))
