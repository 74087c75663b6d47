"""Rules that must hold between records. Actions follow them by design, so only undos and imports are checked."""

from engine import limits
from engine.errors import Conflict
from engine.model.beings import Being, Investigator, being_key
from engine.model.calls import Call
from engine.model.counters import Counter
from engine.model.cues import Tick
from engine.model.game import Game
from engine.model.jots import Jot
from engine.model.kinds import Record
from engine.model.notes import Carried, Note
from engine.model.scene import Group, PastInvestigation
from engine.model.tables import NamedTable
from engine.names import fold

_MOST: dict[type[Record], tuple[str, int]] = {
    Being: ("beings", limits.BEINGS),
    Call: ("calls", limits.CALLS),
    Note: ("notes, with the deleted ones", limits.NOTES + limits.DELETED_NOTES),
    Jot: ("jots", limits.JOTS),
    Carried: ("pieces of evidence that are carried", limits.NOTES),
    Counter: ("counters", limits.COUNTERS),
    NamedTable: ("tables", limits.TABLES),
    PastInvestigation: ("Investigations", limits.INVESTIGATIONS),
    Group: ("groups", limits.BEINGS),
    Tick: ("ticks on cues and beats", limits.TICKS),
}


def check_game(game: Game) -> None:
    _check_beings(game)
    _check_scene(game)
    _check_groups(game)
    for call in game.calls():
        _check_call(game, call)
    for counter in game.all(Counter).values():
        if counter.being is not None and not isinstance(game.beings.get(counter.being), Investigator):
            raise Conflict("A counter would belong to an Investigator who does not exist.", counter.key)


def check_counts(game: Game, before: Game) -> None:
    """Refuses if a kind of record has grown past its limit. A count that was already over it may stay."""
    for kind, (things, most) in _MOST.items():
        if len(game.all(kind)) > max(most, len(before.all(kind))):
            raise Conflict(f"A campaign holds at most {most:,} {things}.")
    notes = game.all(Note)
    may_be_over = len(notes) > limits.NOTES and notes is not before.all(Note)
    if may_be_over and _kept_notes(game) > max(limits.NOTES, _kept_notes(before)):
        raise Conflict(f"A campaign holds at most {limits.NOTES:,} notes.")


def _kept_notes(game: Game) -> int:
    return sum(not note.deleted for note in game.all(Note).values())


def _check_call(game: Game, call: Call) -> None:
    if not all(isinstance(game.beings.get(being), Investigator) for being in call.beings):
        raise Conflict("A call would ask for an Investigator who does not exist.", call.key)
    if not all(answer.being in call.beings for answer in call.answers):
        raise Conflict("A call would hold a roll from someone who was not asked.", call.key)


def _check_beings(game: Game) -> None:
    named: dict[str, Being] = {}
    seated: dict[int, Being] = {}
    for being in game.beings.values():
        if (twin := named.setdefault(fold(being.name), being)) is not being:
            raise Conflict(f"Two beings would be called {being.name}.", twin.key, being.key)
        playing = isinstance(being, Investigator) and being.seat == "playing" and being.player
        if playing and (twin := seated.setdefault(playing, being)) is not being:
            raise Conflict(f"One player would have both {twin.name} and {being.name} in play.", twin.key, being.key)


def _check_groups(game: Game) -> None:
    group_of: dict[int, Group] = {}
    for group in game.all(Group).values():
        for being in group.beings:
            if (other := group_of.setdefault(being, group)) is not group:
                raise Conflict("An Investigator would be in two places at once.", other.key, group.key)


def _check_scene(game: Game) -> None:
    scene = game.scene
    order = [slot.being for slot in scene.order]
    for being in order:
        found = game.beings.get(being)
        if found is None or (isinstance(found, Investigator) and found.seat != "playing"):
            raise Conflict("The order of play would hold someone who is not in play.", scene.key, being_key(being))
    is_valid = len(set(order)) == len(order) and scene.acting in (None, *order)
    if not is_valid or (order and not scene.in_rounds):
        raise Conflict("The order of play does not fit the scene.", scene.key)
