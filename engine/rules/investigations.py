"""Beginning an Investigation, and closing it with an ending."""

from collections.abc import Iterable

from engine import limits
from engine.action.entry import ActionKind
from engine.action.play import Play, action
from engine.action.visibility import TABLE, Sight
from engine.constants import CONDITIONS
from engine.errors import Refusal
from engine.model.beings import Condition, Investigator
from engine.model.events import InvestigationBegun, InvestigationEnded
from engine.model.fields import clean_title
from engine.model.game import Game
from engine.model.kinds import defaults
from engine.model.notes import Note
from engine.model.scene import Group, PastInvestigation, Scene, Threat
from engine.rules.casebook import present_investigation
from engine.rules.clock import leave_rounds
from engine.rules.counters import counters_of
from engine.rules.scars import cleared_from, possible_scars

# The fields that a new Investigation resets to their defaults.
_RESET = (
    *("vitality", "fear", "effects", "vitality_entered", "fear_entered", "treated"),
    *("death_marks", "stabilised", "dices_from", "shift", "rerolled", "reroll_secret"),
)


def _carried_over(conditions: Iterable[Condition], clock: int) -> tuple[Condition, ...]:
    """The Conditions with their remaining time measured from 0, because the clock starts again."""
    return tuple(
        held.replace(starts=0, ends=None if held.ends is None else max(held.ends - clock, 0)) for held in conditions
    )


@action(ActionKind.PREPARATION)
def begin_investigation(play: Play, title: str) -> None:
    game, scene, title = play.game, play.game.scene, clean_title(title)
    if not title:
        raise Refusal("The name is empty. Type one.")
    if len(game.all(PastInvestigation)) >= limits.INVESTIGATIONS:
        raise Refusal(f"A campaign holds at most {limits.INVESTIGATIONS} Investigations. Start another campaign.")
    play.put(present_investigation(game))
    play.put(Scene(investigation=max(play.id, scene.investigation + 1), title=title, moment=play.id))
    play.put(Threat())
    fresh = {name: defaults(Investigator)[name] for name in _RESET}
    for being in game.investigators():
        if not being.dead:
            lasting = (held for held in being.conditions if CONDITIONS[held.name].lasting)
            play.update(being.id, conditions=_carried_over(lasting, scene.clock), cleared=cleared_from(being), **fresh)
    for entity in game.entities():
        play.put(entity.made_unknown().replace(conditions=_carried_over(entity.conditions, scene.clock)))
    for counter in counters_of(game, None):
        play.put(counter.made_unknown())
    for record in (*game.calls(), *game.all(Group).values()):
        play.drop(record)
    healed = (each.id for each in game.investigators() if each.in_play and possible_scars(Sight(game, TABLE), each))
    play.emit(InvestigationBegun(title, tuple(healed)))


def close_if_ended(play: Play, note: Note) -> bool:
    """Closes the Investigation if an Overseer is showing an ending and everyone now has one. Returns whether it did.

    Each group of a split party may get its own ending.
    """
    game = play.game
    if not (note.kind == "ending" and play.actor.overseer and game.scene.ending is None and _all_have_one(game, note)):
        return False
    leave_rounds(play, game.scene.replace(ending=note.id))
    for call in game.calls():
        play.drop(call)
    play.emit(InvestigationEnded())
    return True


def _all_have_one(game: Game, shown: Note) -> bool:
    """Whether everyone in play has been shown all the quoted text of some ending, and someone has `shown`."""

    def has(ending: Note, readers: list[int]) -> bool:
        return game.is_present(ending.investigation) and ending.lacking(ending.quoted(), readers) is None

    party = [[member.id] for member in game.party()] or [[]]
    endings = [note for note in game.all(Note).values() if note.kind == "ending" and not note.deleted]
    endings = [note for note in endings if note.by_overseer or note.id == shown.id]
    reached = any(has(shown, readers) for readers in party)
    return reached and all(any(has(ending, readers) for ending in endings) for readers in party)
