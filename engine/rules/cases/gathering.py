"""An Investigation's case as prepared: what a file brought and what commands added, with none of the play."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine import limits
from engine.model.cases import Case, Item, Preparable, prepared_fields, unplayed
from engine.model.counters import Counter
from engine.model.game import Game
from engine.model.kinds import Record
from engine.model.notes import Note
from engine.model.originals import Original, Piece
from engine.model.scene import PastInvestigation
from engine.model.tables import NamedTable

_TITLE_WORDS = 6


class _Found(NamedTuple):
    """A thing, the record that holds it, and the name of the Investigator who has it."""

    thing: Preparable
    source: Record
    holder: str = ""


def pieces(game: Game) -> list[Piece]:
    """All that a case can bring besides notes. An Investigator is one only until they are taken."""
    ready = (being for being in game.investigators() if being.seat == "ready")
    return [*game.entities(), *game.all(Counter).values(), *game.all(NamedTable).values(), *ready]


def holder_of(game: Game, piece: Piece) -> str:
    """By the name that the case gave them."""
    if not isinstance(piece, Counter) or piece.being is None:
        return ""
    original = game.all(Original).get(piece.being)
    return (original.bare if original else game.beings[piece.being]).name


def _is_a_players_own(game: Game, piece: Piece) -> bool:
    return isinstance(piece, Counter) and piece.being is not None and game.investigator(piece.being).seat != "ready"


def _found(game: Game, investigation: int) -> Iterator[_Found]:
    span = game.span_of(investigation)
    for note in game.all(Note).values():
        if note.is_preparation and not note.deleted and (note.filing or note).investigation in span:
            yield _Found(note, note)
    for piece in pieces(game):
        at_large = game.is_present(investigation) and not _is_a_players_own(game, piece)
        if piece.filing.investigation in span if piece.filing else at_large:
            yield _Found(piece, piece, holder_of(game, piece))
    for original in game.all(Original).values():
        if original.filing and original.filing.investigation in span:
            yield _Found(original.piece, original, original.holder)


def _item(found: _Found, within: int | None) -> Item:
    fields = prepared_fields(found.thing)
    if isinstance(found.thing, Note) and not found.thing.title:
        # A title is shown with its note, so it may come only from the half that is.
        first_words = " ".join(found.thing.text.split(maxsplit=_TITLE_WORDS)[:_TITLE_WORDS])
        fields["title"] = first_words[: limits.TITLE].strip() or "Untitled"
    return Item(unplayed(type(found.thing), **fields), within, found.holder, source=found.source)


def _depth_first(found: Sequence[_Found]) -> tuple[Item, ...]:
    """A thing whose container has gone stands by itself."""
    inside: dict[str, list[_Found]] = {each.thing.key: [] for each in found}
    outermost = list[_Found]()
    for each in found:
        inside.get(each.thing.filing.within if each.thing.filing else "", outermost).append(each)
    items = list[Item]()
    waiting: list[tuple[_Found, int | None]] = [(each, None) for each in reversed([*outermost, *found])]
    while waiting:
        each, within = waiting.pop()
        if (contents := inside.pop(each.thing.key, None)) is not None:
            waiting += [(inner, len(items)) for inner in reversed(contents)]
            items.append(_item(each, within))
    return tuple(items)


def _place(found: _Found) -> tuple[bool, int, int]:
    filing = found.thing.filing
    return (False, filing.position, found.thing.id) if filing and filing.loaded else (True, 0, found.thing.id)


def gather_case(game: Game, investigation: int) -> Case:
    found = sorted(_found(game, investigation), key=_place)
    opening = next((each for each in found if each.thing.filing and each.thing.filing.opening), None)
    items = _depth_first([each for each in found if each is not opening])
    if opening:
        return Case(_item(opening, None), items)
    return Case(Item(unplayed(Note, title=game.all(PastInvestigation).get(investigation, game.scene).title)), items)
