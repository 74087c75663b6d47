"""The things in an Investigation's case, each as it is in play and as it was loaded."""

from collections.abc import Iterator
from dataclasses import dataclass

from propcache.api import cached_property

from engine import limits
from engine.model.cases import Item, Original, Piece, Preparable
from engine.model.counters import Counter
from engine.model.game import Game
from engine.model.notes import Note
from engine.model.tables import NamedTable
from engine.model.things import Filing, Thing

_TITLE_WORDS = 6


@dataclass(frozen=True)
class CaseMember:
    """One thing in a case. `live` is None once it has left the game, or a player has taken it."""

    live: Preparable | None
    original: Original | None
    holder: str = ""

    @cached_property
    def thing(self) -> Preparable:
        if self.live:
            return self.live
        assert self.original
        return self.original.thing

    @property
    def filing(self) -> Filing | None:
        return self.thing.filing

    @property
    def file(self) -> int | None:
        """The id of its file's opening note: 0 if that is unknown, and None if it was made by command."""
        return self.filing.file if self.filing and self.filing.loaded else None

    @property
    def is_opening(self) -> bool:
        return self.filing is not None and self.filing.opening

    @property
    def is_removed(self) -> bool:
        return self.live is None or (isinstance(self.live, Note) and self.live.deleted)

    @cached_property
    def in_play(self) -> Item:
        """The thing as it is now.

        An untitled note gets a title from its first words. Only quoted words are used, because titles are not secret.
        """
        thing = self.thing
        if isinstance(thing, Note) and not thing.title:
            words = " ".join(thing.text.split(maxsplit=_TITLE_WORDS)[:_TITLE_WORDS])
            thing = thing.replace(title=words[: limits.TITLE].strip() or "Untitled")
        return Item(thing, holder=self.holder)

    @cached_property
    def as_loaded(self) -> Item:
        return Item(self.original.thing, holder=self.original.holder) if self.original else self.in_play

    @property
    def as_prepared(self) -> Preparable:
        """The thing with the Overseer's edits, but under the title that it was loaded with."""
        return self.thing.replace(**{self.thing.title_field: self.as_loaded.title})


def is_loaded(thing: Thing) -> bool:
    """Whether the thing came from a case file."""
    return thing.filing is not None and thing.filing.loaded


def pieces(game: Game) -> list[Piece]:
    """Everything besides notes that a case can hold: Entities, counters, tables and ready-mades not yet taken."""
    ready = (being for being in game.investigators() if being.seat == "ready")
    return [*game.entities(), *game.all(Counter).values(), *game.all(NamedTable).values(), *ready]


def holder_of(game: Game, thing: Preparable) -> str:
    """The name that the case gave to a counter's Investigator. Empty for any other thing."""
    if not isinstance(thing, Counter) or thing.being is None:
        return ""
    original = game.all(Original).get(thing.being)
    return Item(original.bare).title if original else game.beings[thing.being].name


def member_of(game: Game, thing: Preparable) -> CaseMember:
    original = game.all(Original).get(thing.id)
    if original and not is_loaded(thing):
        original = None  # It has been moved to a later case.
    return CaseMember(thing, original, holder_of(game, thing))


def _is_a_players_counter(game: Game, thing: Preparable) -> bool:
    return isinstance(thing, Counter) and thing.being is not None and game.investigator(thing.being).seat != "ready"


def _live(game: Game, investigation: int) -> Iterator[Preparable]:
    """The prepared things of an Investigation that are still in the game."""
    span = game.span_of(investigation)
    for note in game.all(Note).values():
        kept = is_loaded(note) or not note.deleted
        if note.is_preparation and kept and (note.filing or note).investigation in span:
            yield note
    for piece in pieces(game):
        unfiled_here = game.is_present(investigation) and not _is_a_players_counter(game, piece)
        if piece.filing.investigation in span if piece.filing else unfiled_here:
            yield piece


def _sort_key(member: CaseMember) -> tuple[bool, int, int]:
    filing = member.filing
    return (False, filing.position, member.thing.id) if filing and filing.loaded else (True, 0, member.thing.id)


def members(game: Game, investigation: int) -> list[CaseMember]:
    """An Investigation's members: those from files, in file order, and then those made by command."""
    span = game.span_of(investigation)
    found = {thing.id: member_of(game, thing) for thing in _live(game, investigation)}
    for original in game.all(Original).values():
        if original.id not in found and original.filing and original.filing.investigation in span:
            found[original.id] = CaseMember(None, original, original.holder)
    return sorted(found.values(), key=_sort_key)
