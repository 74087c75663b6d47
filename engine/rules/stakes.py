"""What follows a finished call: its stakes for those who failed, and its clue for those who passed."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.action import who
from engine.action.entry import ActionKind
from engine.action.play import Play, action
from engine.action.visibility import SeenCall, Sight, Viewer
from engine.errors import Refusal
from engine.model.calls import Answer, Call
from engine.model.challenges import Stakes
from engine.model.fields import Keyword
from engine.model.game import Game
from engine.model.ids import BeingId
from engine.model.kinds import Event, Seen, event
from engine.rules.answers import clue_of, mark_answers, owed_the_clue
from engine.rules.calls import find_call
from engine.rules.conditions import ConditionRequest, add_condition
from engine.rules.fear import change_fear
from engine.rules.notes import reveal_note
from engine.rules.vitality import change_vitality, roll_points


@event("stakes_applied", Seen.OF_INVESTIGATORS)
class StakesApplied(Event):
    """What some Investigators suffer. It doesn't name the call, which may have been blind."""

    sufferers: tuple[BeingId, ...]
    fear: int
    damage: int
    conditions: tuple[Keyword, ...]


@event("call_dismissed")
class CallDismissed(Event):
    """An Overseer closes a finished call without applying its stakes."""

    trait: Keyword


class NextSteps(NamedTuple):
    """Whether a finished call still has stakes to apply, and a clue to show."""

    stakes: bool = False
    clue: bool = False


def _living(game: Game, call: Call) -> list[Answer]:
    return [answer for answer in call.answers if not game.beings[answer.being].out]


def failed(game: Game, call: Call) -> list[int]:
    """The ids of the living Investigators who failed the call."""
    return [answer.being for answer in _living(game, call) if call.judged and not answer.result.succeeded]


def _still_to_be_shown(game: Game, call: Call) -> list[int]:
    """Those who have earned the call's clue and have not been shown all of it."""
    owed = owed_the_clue(game, call)
    clue = clue_of(game, call) if owed else None
    return [being for being in owed if clue and clue.lacking(clue.quoted(), [being])]


def _is_over(seen: SeenCall) -> bool:
    return bool(seen.answers) and not seen.waiting


def next_steps(game: Game, viewer: Viewer, call: Call) -> NextSteps:
    """What can follow a call.

    Nothing follows an unfinished call. A viewer who can't see the results gets nothing, so as not to reveal them.
    """
    has_stakes = call.stakes and not call.settled and (failed(game, call) if call.judged else _living(game, call))
    steps = NextSteps(bool(has_stakes), bool(_still_to_be_shown(game, call)))
    if call.dismissed or not any(steps):
        return NextSteps()
    seen = Sight(game, viewer).call(call)
    return steps if _is_over(seen) and all(seen.answers.values()) else NextSteps()


def _finished_call(game: Game, viewer: Viewer, call_id: int) -> Call:
    call = find_call(game, call_id)
    if not _is_over(Sight(game, viewer).call(call)):
        raise Refusal("That call is still waiting for rolls. Roll the rest ends it.")
    return call


def unsettled_call(game: Game, viewer: Viewer, call_id: int) -> Call:
    call = _finished_call(game, viewer, call_id)
    if call.settled:
        raise Refusal("That call's stakes have already been applied. Undo takes them back.")
    return call


@action(ActionKind.CHANGE)
def apply_stakes(play: Play, call_id: int, stakes: Stakes | None = None, beings: Sequence[int] | None = None) -> None:
    """Applies stakes to some beings. By default, the call's own stakes to those who failed."""
    call = unsettled_call(play.game, play.actor, call_id)
    if (stakes := stakes or call.stakes) is None:
        raise Refusal("That call has no stakes.")
    if beings is None:
        beings = failed(play.game, call)
    if not beings:
        raise Refusal("Nobody is picked to suffer the stakes. Pick someone.")
    mark_answers(play, call.id, call.beings, settled=True)
    suffer(play, stakes, beings)


@action(ActionKind.CHANGE)
def suffer(play: Play, stakes: Stakes, names: who.Several) -> None:
    """Applies Fear, damage and Conditions. The dice are rolled once, and everyone takes the same amount."""
    sufferers = tuple(who.living(being).id for being in who.several(play.game, play.actor, names))
    fear, damage = roll_points(play, stakes.fear, "fear"), roll_points(play, stakes.damage, "vitality")
    play.emit(StakesApplied(sufferers, fear, damage, tuple(condition.name for condition in stakes.conditions)))
    for being in sufferers:
        if fear:
            change_fear(play, "add", fear, [being])
        if damage:
            change_vitality(play, "damage", damage, [being])
    for condition in stakes.conditions:
        add_condition(play, ConditionRequest(condition.name, sufferers, condition.duration))


@action(ActionKind.REVEAL)
def show_clue(play: Play, call_id: int) -> None:
    call = _finished_call(play.game, play.actor, call_id)
    if call.clue is None or not (readers := _still_to_be_shown(play.game, call)):
        raise Refusal("Nobody who passed is still to be shown that.")
    reveal_note(play, call.clue, to=readers)
    mark_answers(play, call.id, readers, rewarded=True)


@action(ActionKind.CHANGE)
def dismiss_call(play: Play, call_id: int) -> None:
    """Closes a finished call without applying its stakes. A blind call stays blind."""
    call = _finished_call(play.game, play.actor, call_id)
    if call.dismissed:
        raise Refusal("That call has already been dismissed.")
    play.keep_secret()
    mark_answers(play, call.id, call.beings, dismissed=True)
    play.emit(CallDismissed(call.trait))
