"""Reality Checks, and the shifts that change their dice."""

from collections.abc import Sequence
from dataclasses import replace
from math import prod

from engine import limits
from engine.action import who
from engine.action.entry import ActionKind
from engine.action.play import Play, action
from engine.action.visibility import Viewer
from engine.constants import ABILITY_OF, DIFFICULTIES, MAX_RANK, check_tags, hardest_met, shifted, usual_rc
from engine.model.beings import Being, Entity, Investigator
from engine.model.events import CheckRolled, ShiftGranted
from engine.model.game import Game
from engine.model.house_rules import HouseRules
from engine.model.kinds import immutable
from engine.model.results import Check, Hand, most_skilled
from engine.rules.answers import begin_answer, call_awaiting, record_answer
from engine.rules.conditions import conditions_affecting
from engine.rules.fortune import at_least, roll_flat, roll_with_fortune


@immutable
class CheckRequest:
    """A check on a Skill or an Ability; or, with no `trait`, on a plain `die`. A `rank` overrides the sheet's."""

    trait: str = ""
    die: int | None = None
    rc: int | None = None
    roller: who.Who = None
    bonus: int = 0
    shift: int = 0
    rank: int | None = None


def _one_step(steps: int) -> int:
    return max(-1, min(steps, 1))


def hand_of(being: Being | None, trait: str, shift: int = 0, rank: int | None = None, die: int | None = None) -> Hand:
    """A being's die and bonuses for a check. A `rank` or `die` that is given overrides the sheet's."""
    if rank is not None:
        limits.within("A Rank", rank, 0, MAX_RANK)
    granted, may_reroll = 0, False
    if being and (die is None or (trait and die == being.die_for(trait))):
        die = being.die_for(trait)
        if isinstance(being, Investigator):
            granted, may_reroll = being.shift, being.favours(trait) and not being.rerolled
    assert die is not None, "a hand needs a sheet or a die"
    used = shifted(die, _one_step(shift + granted))
    return Hand(
        being=being.id if being else None,
        die=used,
        shift=(used > die) - (used < die),
        rank=rank if rank is not None else being.ranks.get(trait, 0) if being else 0,
        favoured=being.favoured_bonus(trait) if being else 0,
        flat=isinstance(being, Entity),
        spent_shift=granted != 0,
        may_reroll=may_reroll,
    )


def prepare_roll(play: Play, hand: Hand, trait: str, *doing: str) -> Hand:
    """Checks that the being may roll, spends any granted shift, and adds reminders of its Conditions to the hand."""
    if hand.being is None:
        return hand
    being = who.present(play.game.beings[hand.being])
    if hand.spent_shift:
        play.update(being.id, shift=0)
    if not being.conditions:
        return hand
    return replace(hand, reminders=conditions_affecting(play, being, (*check_tags(trait), *doing)))


def chance_of(hands: Sequence[Hand], bonus: int, rc: int, rules: HouseRules) -> float:
    need = rc - most_skilled(hands).skill_bonus - bonus
    first, *others = (float(at_least(hand.die, need, rules, flat=hand.flat)) for hand in hands)
    return first + (1 - first) * (1 - prod(1 - other for other in others))


def is_usual(hands: Sequence[Hand], rc: int | None) -> bool:
    return rc is not None and any(rc <= usual_rc(hand.die) for hand in hands)


def roll_check(play: Play, trait: str, hands: Sequence[Hand], bonus: int, rc: int | None) -> Check:
    """Rolls each hand that has not rolled. With no RC, the chance shown is that of the hardest difficulty met."""
    limits.within("A bonus", bonus, -limits.BONUS, limits.BONUS)
    rules, rolled, best = play.game.rules, [], 0
    for hand in hands:
        roll = hand.roll or (
            roll_flat(play.dice, hand.die)
            if hand.flat
            else roll_with_fortune(play.dice, hand.die, rules.bonus_die, rules.misfortune)
        )
        rolled.append(replace(hand, roll=roll))
        best = max(best, roll.result)
    total = best + most_skilled(hands).skill_bonus + bonus
    aim = rc or DIFFICULTIES[hardest_met(total) or "Very Easy"]
    period = play.game.scene.period if any(hand.may_reroll for hand in hands) else None
    return Check(trait, tuple(rolled), bonus, rc, total, chance_of(hands, bonus, aim, rules), period)


def make_check(play: Play, trait: str, hands: Sequence[Hand], rc: int | None, bonus: int = 0) -> Check:
    """Makes a check and emits it. No die is rolled if it is Business as Usual."""
    ready = tuple(prepare_roll(play, hand, trait) for hand in hands)
    check = (
        Check(trait, ready, bonus, rc, None, 1) if is_usual(ready, rc) else roll_check(play, trait, ready, bonus, rc)
    )
    play.emit(CheckRolled(check))
    return check


def check_or_answer(play: Play, trait: str, hands: Sequence[Hand], rc: int | None, bonus: int = 0) -> None:
    """Makes a check. If a call waits for the first roller, it is the answer of each roller who was asked."""
    if hands[0].being is None or (call := call_awaiting(play, hands[0].being, trait, rc)) is None:
        make_check(play, trait, hands, rc, bonus)
        return
    waiting = play.sight.call(call).waiting
    begin_answer(play, call)
    check = make_check(play, trait, hands, call.rc, bonus)
    for being in check.rollers:
        if being in waiting:
            record_answer(play, call.id, being, check)


def _paper_advice(request: CheckRequest) -> str:
    rank = 2 if request.rank is None else request.rank
    example = f"{request.trait} d8{f'+{rank}' if request.trait in ABILITY_OF else ''}"
    against = f" vs {request.rc}" if request.rc else ""
    return f"add your {ABILITY_OF.get(request.trait, request.trait)} die and any Rank, like {example}{against}"


def roller_of(game: Game, viewer: Viewer, request: CheckRequest) -> Being | None:
    """The being who makes the check, or None if it needs no sheet.

    A die alone has no roller unless one is named. A die with a Skill is rolled by the player's own Investigator.
    """
    if request.die and request.roller is None:
        return game.current(viewer.user) if request.trait and not viewer.overseer else None
    with who.or_without_a_sheet(lambda: "" if request.die else _paper_advice(request)):
        return who.find(game, viewer, request.roller)


@action(ActionKind.ROLL)
def reality_check(play: Play, request: CheckRequest) -> None:
    if being := roller_of(play.game, play.actor, request):
        who.require_control(play.actor, being)
    hand = hand_of(being, request.trait, request.shift, request.rank, request.die)
    check_or_answer(play, request.trait, [hand], request.rc, request.bonus)


@action(ActionKind.CHANGE)
def grant_shift(play: Play, steps: int, names: who.Several) -> None:
    for being in who.several(play.game, play.actor, names):
        now = _one_step(who.living(being).shift + steps)
        play.update(being.id, shift=now)
        play.emit(ShiftGranted(being.id, steps, now))
