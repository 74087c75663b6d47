"""Beginning a case, and adding one beside another. Each is one action that tells the table at most the opening."""

from collections.abc import Iterable

from engine.action.entry import ActionKind
from engine.action.play import Play, action
from engine.errors import Refusal
from engine.model.cases import Case, Item, Piece
from engine.model.counters import Counter
from engine.model.fields import Title
from engine.model.filing import Filing
from engine.model.game import Game
from engine.model.kinds import Event, event
from engine.model.notes import Note
from engine.model.originals import Original
from engine.model.scene import PastInvestigation, Scene
from engine.model.things import Thing
from engine.rules.cases.matching import find_earlier
from engine.rules.cases.members import holder_of, member_of, pieces
from engine.rules.cases.placing import Outcome, Placing
from engine.rules.investigations import begin_investigation
from engine.rules.notes import Writer


@event("case_added")
class CaseAdded(Event):
    """A case file is put into the present Investigation."""

    title: Title


@action(ActionKind.PREPARATION)
def begin_case(play: Play, case: Case, writer: Writer) -> Outcome:
    """A new Investigation, in which all of the case is fresh, even if it has been played here before."""
    game = play.game
    last = game.scene.investigation
    untouched = game.scene == Scene() and not game.beings and not game.all(Note) and not pieces(game)
    begin_investigation(play, case.title)
    if untouched:
        play.drop(game.all(PastInvestigation)[last])
    told = list(play.events)
    put_away = _put_away(play, [piece for piece in pieces(game) if _leaves_with_its_case(game, piece)], last)
    put_away += _put_away(play, _in_the_way(game, case), last)
    _drop_needless_originals(play)
    placing = Placing(play, writer)
    placing.outcome.put_away = put_away
    placing.open_with(case.opening, 0, "table")
    placing.place(case, first=1)
    play.events[:] = told
    return placing.outcome


@action(ActionKind.PREPARATION)
def add_case(play: Play, case: Case, writer: Writer) -> Outcome:
    """Into the present Investigation. It changes nothing that is there: a twin gets a name of its own."""
    if (earlier := find_earlier(play.game, case)) and earlier.has_most_of(case):
        raise Refusal("That case is here already. Run /case load again, and tap Update.")
    placing = Placing(play, writer)
    placing.keep_apart_from(placing.members)
    first = max((each.filing.position + 1 for each in placing.members if each.filing and each.filing.loaded), default=0)
    placing.open_with(case.opening, first)
    placing.place(case, first + 1)
    play.events[:] = [CaseAdded(case.title)]
    play.keep_secret()
    return placing.outcome


def _is_loaded(thing: Thing) -> bool:
    return thing.filing is not None and thing.filing.loaded


def _leaves_with_its_case(game: Game, piece: Piece) -> bool:
    """A player's Investigator keeps their counters, as they do their gear."""
    if isinstance(piece, Counter) and piece.being is not None:
        return game.investigator(piece.being).seat == "ready" and _is_loaded(game.beings[piece.being])
    return _is_loaded(piece)


def _in_the_way(game: Game, case: Case) -> list[Piece]:
    """What has the name of one of the new case's things."""
    wanted = {item.identity for item in case.items}
    return [piece for piece in pieces(game) if Item(piece, holder=holder_of(game, piece)).identity in wanted]


def _put_away(play: Play, leaving: Iterable[Piece], investigation: int) -> list[str]:
    """They stay in the export of their own Investigation, or else of this one. Returns their names."""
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
    """A past case can't be updated, so its export needs only the originals of notes that were removed or renamed."""
    notes = play.game.all(Note)
    for original in list(play.game.all(Original).values()):
        note = notes.get(original.id)
        if note and not note.deleted and note.title == Item(original.bare).title:
            play.drop(original)
