"""The favoured reroll."""

from dataclasses import replace

from engine.action import who
from engine.action.dependence import dependants
from engine.action.entry import ActionKind, Entry, ReplacedAnswer
from engine.action.masking import SeenEntry
from engine.action.play import Play, action
from engine.action.tracks import moves
from engine.action.undo import Timeline, reverse
from engine.action.visibility import Sight, Viewer
from engine.errors import Conflict, Refusal
from engine.model.beings import Investigator
from engine.model.calls import Answer, Call
from engine.model.events import CheckRolled, Rerolled
from engine.model.game import Game
from engine.model.results import Check
from engine.rules.aid import find_patient, resolve_aid
from engine.rules.answers import reward_those_who_passed
from engine.rules.calls import find_call
from engine.rules.checks import prepare_roll, roll_check
from engine.rules.combat import resolve_attack
from engine.rules.effects import secret_of

_OFFER_ENDED = (
    "That reroll is no longer on offer: it ends at their next check, with the Turn, Round or Phase, "
    "or once something else has depended on the result."
)


def may_still_reroll(game: Game, check: Check, roller: int) -> bool:
    """Whether the game's current state allows the reroll. `is_on_offer` also checks the later actions."""
    being = game.beings.get(roller)
    unspent = isinstance(being, Investigator) and not being.rerolled and not being.out
    return unspent and roller in check.rerollers and check.rolled_in == game.scene.period


def checked_since(timeline: Timeline, roller: int) -> bool:
    """Whether the roller has made another check since the timeline's entry."""
    return any(roller in later.checkers() for later in timeline.standing)


def is_on_offer(game: Game, viewer: Viewer, timeline: Timeline, roller: int) -> bool:
    """Whether the roller may still reroll the entry's check."""
    entry, sight = timeline.entry, Sight(game, viewer)
    [rolled] = entry.every(CheckRolled)
    if not (entry.stands and not entry.erased and game.is_present(entry.investigation)):
        return False
    all_in_view = all(sight.record(game.beings.get(being)) for being in rolled.beings)
    if not (all_in_view and sight.entry(entry).events and may_still_reroll(game, rolled.check, roller)):
        return False
    patient_moved = rolled.aid and any(
        move[:2] == (rolled.aid.patient, "vitality") for later in timeline.standing for move in moves(later)
    )
    return not (patient_moved or checked_since(timeline, roller) or dependants(game, entry, timeline.standing))


def _require_reroller(play: Play, check: Check, roller: int) -> None:
    being = who.living(who.controlled(play.game, play.actor, roller))
    if being.rerolled:
        raise Refusal(f"{being.name} has used the favoured reroll in this Investigation.")
    if roller not in check.rerollers:
        raise Refusal("The reroll is for a check that was rolled on the favoured Ability's die.")


def _spend(play: Play, roller: int) -> None:
    play.update(roller, rerolled=True, reroll_secret=secret_of(play))


def _roll_again(play: Play, check: Check, roller: int, *doing: str) -> Check:
    """Spends the reroll and rolls the roller's die again. A helper's roll is kept."""
    ready = (prepare_roll(play, hand, check.trait, *doing) for hand in check.hands)
    hands = [replace(hand, roll=None, may_reroll=False) if hand.being == roller else hand for hand in ready]
    _spend(play, roller)
    play.emit(Rerolled(roller))
    return roll_check(play, check.trait, hands, check.bonus, check.rc)


@action(ActionKind.REROLL)
def reroll(play: Play, timeline: Timeline, roller: int, replaced: Entry | None = None) -> None:
    """Undoes a check's consequences and rolls it again with the same die, shift, RC and target.

    If two rolled together and the other has rerolled, the entry is that reroll, and `replaced` is the first roll.
    """
    entry = timeline.entry
    [first] = entry.every(CheckRolled)
    _require_reroller(play, first.check, roller)
    if not is_on_offer(play.game, play.actor, timeline, roller):
        raise Refusal(_OFFER_ENDED)
    try:
        reverse(play, [replaced, entry] if replaced else [entry], timeline.standing)
    except Conflict:
        raise Refusal(_OFFER_ENDED) from None
    play.undone, play.audience, play.reason = (entry.id,), entry.audience, entry.reason
    for earlier in entry.every(Rerolled):
        _spend(play, earlier.beings[0])
    play.repeats.append(entry)
    if first.attack:
        resolve_attack(play, _roll_again(play, first.check, roller, "attack"), first.attack)
    elif first.aid:
        find_patient(play, first.aid.patient)
        resolve_aid(play, _roll_again(play, first.check, roller, "aid"), first.aid)
    else:
        play.emit(CheckRolled(_roll_again(play, first.check, roller)))


def answers_on_offer(game: Game, call: Call) -> list[Answer]:
    """The answers that can be rerolled now, unless `checked_since` finds a later roll."""
    if call.blind or call.settled:
        return []
    answers = (answer for answer in call.answers if not answer.rewarded)  # A clue can't be taken back once it is read.
    return [a for a in answers if isinstance(a.result, Check) and may_still_reroll(game, a.result, a.being)]


def answer_to_reroll(game: Game, viewer: Viewer, call_id: int) -> Answer:
    """The user's own answer to a call; for an Overseer with none, the only one that can be rerolled."""
    call = find_call(game, call_id)
    if call.blind:
        raise Refusal("Blind results can't be rerolled.")
    own = [answer for answer in call.answers if game.investigator(answer.being).player == viewer.user]
    offered = [answer for answer in answers_on_offer(game, call) if answer in own or not own]
    if own or (viewer.overseer and len(offered) == 1):
        return (offered or own)[0]
    raise Refusal("The reroll is for a player's own result, once they have rolled.")


@action(ActionKind.REROLL)
def reroll_answer(play: Play, call_id: int, answer: Answer, timeline: Timeline) -> None:
    """Rerolls one answer to a call. Nothing is undone: the check has no consequences, and its entry may hold others."""
    call, result = find_call(play.game, call_id), answer.result
    if not isinstance(result, Check):
        raise Refusal("A Fear Check can't be rerolled.")
    _require_reroller(play, result, answer.being)
    if answer not in answers_on_offer(play.game, call) or checked_since(timeline, answer.being):
        raise Refusal(_OFFER_ENDED)
    spent = replace(result, hands=tuple(replace(hand, spent_shift=False) for hand in result.hands))
    check = _roll_again(play, spent, answer.being)
    play.emit(CheckRolled(check))
    play.replaces = ReplacedAnswer(answer.action, answer.being)
    # Two who lent each other a hand share one result.
    again = {"result": check, "action": play.id, "rerolled": True}
    play.put(call.replace(answers=tuple(a.replace(**again) if a.result == result else a for a in call.answers)))
    reward_those_who_passed(play, call.id)


def rerollers(seen: SeenEntry) -> list[int]:
    """The beings who were offered a reroll when this entry was made."""
    if seen.entry.kind not in (ActionKind.ROLL, ActionKind.REROLL) or seen.entry.replaces:
        return []
    return [being for event in seen.every(CheckRolled) for being in event.check.rerollers]
