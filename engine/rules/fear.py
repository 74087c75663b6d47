"""Fear, Fear Checks and Threat."""

from collections.abc import Iterable, Sequence
from typing import Literal

from engine import limits
from engine.action import who
from engine.action.entry import ActionKind
from engine.action.play import Play, action
from engine.constants import FEAR, MAX_FEAR, MAX_THREAT, TURNS_PER_HOUR
from engine.dice import parse_dice, throw
from engine.model.beings import Being, Investigator, Secret
from engine.model.events import EffectGained, FearChanged, FearChecked, ThreatApplied, ThresholdCrossed
from engine.model.house_rules import HouseRules
from engine.model.results import FearCheck
from engine.rules.answers import begin_answer, call_awaiting, record_answer
from engine.rules.conditions import conditions_affecting
from engine.rules.effects import draw, enter_states, gain_effect, secret_of
from engine.rules.vitality import Points, move_vitality, points_of

How = Literal["add", "ease", "set"]
PSYCHIC_DAMAGE = "Psychic Damage"


@action(ActionKind.CHANGE)
def change_fear(play: Play, how: How, amount: Points, names: who.Several) -> None:
    points = points_of(play, amount, "fear", MAX_FEAR if how == "set" else None)
    for being in who.several(play.game, play.actor, names):
        fear = who.living(being).fear
        _move_fear(play, being.id, {"add": fear + points, "ease": max(fear - points, 0), "set": points}[how], how)


def _move_fear(play: Play, target: int, wanted: int, how: How = "add") -> None:
    """Sets Fear, with all its consequences. Use it for every change. Fear past the maximum becomes Psychic Damage."""
    being, rules = play.game.investigator(target), play.game.rules
    before, now = being.fear, min(wanted, MAX_FEAR)
    was, state = rules.fear_state(before), rules.fear_state(now)
    play.update(target, fear=now)
    play.emit(FearChanged(target, before, now, was, state, how))
    if state != was:
        enter_states(play, target, "fear", was, state)
    emit_threshold_crossing(play, being, play.game.investigator(target))
    if wanted > now:
        move_vitality(play, target, "damage", wanted - now, (PSYCHIC_DAMAGE,))


def emit_threshold_crossing(play: Play, before: Investigator, after: Investigator) -> None:
    """Emits an event if the Investigator has entered or left Fight or Flight."""
    rules = play.game.rules
    if (lost := after.lost_control(rules)) != before.lost_control(rules):
        play.emit(ThresholdCrossed(after.id, after.threshold(rules), lost))


@action(ActionKind.CHANGE)
def apply_threat(play: Play, points: int, names: who.Several | None = None) -> None:
    """Applies Threat to those who are named, or else to the party here."""
    limits.within("Threat", points, 1, MAX_THREAT)
    party = play.game.party_at(play.actor.channel)
    if party and (names is None or who.means_party(play.game, play.actor, names)):
        # Threat still rises if the whole party is Unconscious, as hourly Threat does.
        beings: Sequence[Being] = [member for member in party if member.can_act]
    else:
        beings = who.several(play.game, play.actor, "party" if names is None else names, conscious=True)
    _add_threat(play, points, beings, hourly=False)


def hourly_points(rules: HouseRules, hour: int) -> int:
    """The Threat that the end of this hour brings."""
    return {"off": 0, "rising": min(hour, MAX_THREAT)}.get(rules.hourly_threat, 1)


def apply_hourly_threat(play: Play) -> None:
    hour, turns_over = divmod(play.game.scene.turns, TURNS_PER_HOUR)
    if not turns_over and (points := hourly_points(play.game.rules, hour)):
        _add_threat(play, points, [member for member in play.game.party() if member.can_act], hourly=True)


def _add_threat(play: Play, points: int, beings: Iterable[Being], *, hourly: bool) -> None:
    """Adds Threat and gives its Fear.

    `fear_per_threat` is rolled once for each point, and everyone takes that total.
    """
    terms = parse_dice(play.game.rules.fear_per_threat)
    each = tuple(max(throw(play.dice, terms).total, 0) for _ in range(points))
    threat = play.game.threat.replace(total=play.game.threat.total + points)
    play.put(threat)
    play.emit(ThreatApplied(points, sum(each), threat.total, hourly, each if any(t.sides for t in terms) else ()))
    for being in beings:
        _move_fear(play, being.id, who.living(being).fear + sum(each))


def _paper_advice(name: who.Who, modifier: int | None) -> str:
    """Advice on a Fear Check with no sheet. A number in `who`, the command's first option, was meant as the Fear."""
    fear = name if isinstance(name, str) and name.isdecimal() and len(name) < 3 else 30
    example = f"/fear check current:{fear} modifier:{5 if modifier is None else modifier}"
    return f"give current Fear, and Belief as the modifier: {example}"


@action(ActionKind.ROLL)
def fear_check(play: Play, name: who.Who = None, current: int | None = None, modifier: int | None = None) -> None:
    """Rolls a Fear Check. If `current` Fear is given, no sheet is changed, and only Belief is read from one."""
    if modifier is not None:
        limits.within("The modifier", modifier, -limits.BONUS, limits.BONUS)
    if current is None:
        with who.or_without_a_sheet(lambda: _paper_advice(name, modifier)):
            being = who.controlled(play.game, play.actor, name)
        if call := call_awaiting(play, being.id, FEAR):
            record_answer(play, call.id, being.id, *roll_fear_check(play, being, modifier, begin_answer(play, call)))
        else:
            roll_fear_check(play, being, modifier, secret_of(play))
        return
    limits.within("Current Fear", current, 0, MAX_FEAR)
    named = who.living(who.controlled(play.game, play.actor, name)) if name else None
    if modifier is None and (sheet := named or play.game.current(play.actor.user)):
        modifier = sheet.belief
    check = FearCheck(play.dice.roll(100), modifier or 0, current, no_belief=modifier is None)
    play.emit(FearChecked(named.id if named else None, check))
    if not check.succeeded:
        play.emit(EffectGained(None, "fear", draw(play, play.game.table("fear").rows)))


def roll_fear_check(play: Play, being: Being, modifier: int | None, secret: Secret | None) -> tuple[FearCheck, str]:
    """Rolls a Fear Check from the sheet. Returns it, with the text of the Effect if it failed."""
    being = who.living(being)
    reminders = conditions_affecting(play, being, ("check",))
    check = FearCheck(play.dice.roll(100), being.belief if modifier is None else modifier, being.fear, reminders)
    play.emit(FearChecked(being.id, check))
    return check, "" if check.succeeded else gain_effect(play, being.id, "fear", secret=secret)
