"""Begins a case, or adds one to the present Investigation. Each is one action, and shows at most the opening."""

from collections.abc import Iterable

from engine.action.entry import ActionKind
from engine.action.play import Play, action
from engine.errors import Refusal
from engine.model.cases import Case, Item, Original, Piece
from engine.model.counters import Counter
from engine.model.fields import Title
from engine.model.game import Game
from engine.model.kinds import Event, event
from engine.model.notes import Note
from engine.model.scene import PastInvestigation, Scene
from engine.model.things import Filing
from engine.rules.cases.matching import find_earlier
from engine.rules.cases.members import holder_of, is_loaded, member_of, pieces
from engine.rules.cases.placing import Outcome, Placing
from engine.rules.investigations import begin_investigation
from engine.rules.notes import Writer


@event("case_added")
class CaseAdded(Event):
    """A case file is put into the present Investigation."""

    title: Title


@action(ActionKind.PREPARATION)
def begin_case(play: Play, case: Case, writer: Writer) -> Outcome:
    """Begins a new Investigation with a fresh copy of the case, even if it has been played here before."""
    game = play.game
    last = game.scene.investigation
    untouched = game.scene == Scene() and not game.beings and not game.all(Note) and not pieces(game)
    begin_investigation(play, case.title)
    if untouched:
        play.drop(game.all(PastInvestigation)[last])
    public_events = list(play.events)
    put_away = _put_away(play, [piece for piece in pieces(game) if _leaves_with_its_case(game, piece)], last)
    put_away += _put_away(play, _name_clashes(game, case), last)
    _drop_needless_originals(play)
    placing = Placing(play, writer)
    placing.outcome.put_away = put_away
    placing.open_with(case.opening, 0, "table")
    placing.place(case, first=1)
    play.events[:] = public_events
    return placing.outcome


@action(ActionKind.PREPARATION)
def add_case(play: Play, case: Case, writer: Writer) -> Outcome:
    """Adds a case to the present Investigation.

    Nothing there is changed: a new thing with a duplicate name is renamed.
    """
    if (earlier := find_earlier(play.game, case)) and earlier.has_most_of(case):
        raise Refusal("That case is here already. Run /case load again, and tap Update.")
    placing = Placing(play, writer)
    placing.reserve_titles(placing.members)
    first = max((each.filing.position + 1 for each in placing.members if each.filing and each.filing.loaded), default=0)
    placing.open_with(case.opening, first)
    placing.place(case, first + 1)
    play.events[:] = [CaseAdded(case.title)]
    play.keep_secret()
    return placing.outcome


def _leaves_with_its_case(game: Game, piece: Piece) -> bool:
    """Whether a piece is removed when the next case begins. A player's Investigator keeps their counters."""
    if isinstance(piece, Counter) and piece.being is not None:
        return game.investigator(piece.being).seat == "ready" and is_loaded(game.beings[piece.being])
    return is_loaded(piece)


def _name_clashes(game: Game, case: Case) -> list[Piece]:
    """The pieces in the game that have the same kind and name as one in the new case."""
    wanted = {item.identity for item in case.items}
    return [piece for piece in pieces(game) if Item(piece, holder=holder_of(game, piece)).identity in wanted]


def _put_away(play: Play, leaving: Iterable[Piece], investigation: int) -> list[str]:
    """Removes pieces from play, keeps their originals for export, and returns their names.

    A piece that is in no case is filed under `investigation`.
    """
    game, by_key = play.game, {piece.key: piece for piece in leaving}
    for counter in game.all(Counter).values():
        if counter.being is not None and game.beings[counter.being].key in by_key:
            by_key[counter.key] = counter
    for member in [member_of(game, piece) for piece in by_key.values()]:
        filing = member.filing or Filing.last_in(investigation)
        play.put(Original.of(member.as_prepared.replace(filing=filing), member.holder))
        play.drop(member.thing)
    return [piece.name for piece in by_key.values()]


def _drop_needless_originals(play: Play) -> None:
    """Deletes the originals of notes that are still there under the same title, as an export can use the notes."""
    notes = play.game.all(Note)
    for original in list(play.game.all(Original).values()):
        note = notes.get(original.id)
        if note and not note.deleted and note.title == Item(original.bare).title:
            play.drop(original)
