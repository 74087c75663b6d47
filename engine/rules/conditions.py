"""Conditions: applying and ending them, and what they do to rolls."""

from collections.abc import Collection

from engine import limits
from engine.action import who
from engine.action.entry import ActionKind
from engine.action.play import Play, action
from engine.constants import CONDITION_NAMES, CONDITION_SPELLINGS, CONDITIONS, MAX_VITALITY, ROUND_SECONDS, TURN_SECONDS
from engine.dice import throw
from engine.durations import Duration, check_length
from engine.errors import Refusal, listed
from engine.model.beings import Being, Condition, Entity, Investigator
from engine.model.events import ConditionAdded, ConditionEnded
from engine.model.fields import clean_remark
from engine.model.house_rules import HouseRules
from engine.model.kinds import immutable
from engine.model.scene import Scene
from engine.names import names_of


@immutable
class ConditionRequest:
    """A Condition to apply. A field that is None keeps its value on a being who already has the Condition."""

    name: str
    holders: who.Several
    duration: Duration | None = None
    amount: int | None = None
    note: str | None = None


def ongoing_loss(condition: Condition, rules: HouseRules) -> int | None:
    if condition.amount is not None:
        return condition.amount
    return rules.ongoing_damage if CONDITIONS[condition.name].drains else None


def times_drained(condition: Condition, clock: int, seconds: int) -> int:
    """How many times a Condition drains in the Turn or Round that began at `clock` and lasts `seconds`."""
    if not condition.by_round or condition.ends is None:
        return int(condition.starts < clock + seconds)
    return max(min(condition.ends, clock + seconds) - max(condition.starts, clock), 0) // ROUND_SECONDS


def time_left(condition: Condition, holder: int, scene: Scene) -> int | None:
    """The seconds left of a Condition, or None if it has no end.

    They count from the Round of the holder's next go or, if it drains, from its next loss.
    """
    now = scene.clock if CONDITIONS[condition.name].drains else scene.next_go(holder)
    return None if condition.ends is None else condition.ends - max(now, condition.starts)


def _put_condition(play: Play, being: int, condition: Condition) -> None:
    """Puts a Condition on a being, replacing any with the same name."""
    held = {each.name: each for each in play.game.beings[being].conditions}
    play.update(being, conditions=tuple((held | {condition.name: condition}).values()))


def put_endless_condition(play: Play, being: int, name: str) -> None:
    held = play.game.beings[being].held(name) or Condition(name=name)
    _put_condition(play, being, held.replace(starts=0, ends=None, by_round=False))


def _unit(duration: Duration, scene: Scene) -> int:
    """The seconds in a duration's unit, which by default is the current Phase's. Refuses one past the limit."""
    if duration.unit is None and scene.phase == "Prologue":
        raise Refusal("The Prologue has no Turns or Rounds to count. Give a unit, such as 2 turns or 1 hour.")
    unit = duration.unit or (ROUND_SECONDS if scene.in_rounds else TURN_SECONDS)
    check_length(duration.amount, unit)
    return unit


def _timed(condition: Condition, starts: int, seconds: int, unit: int, *, renewed: bool) -> Condition:
    """The Condition with its start and end set. Renewing one never shortens it."""
    if renewed and (condition.ends is None or condition.ends >= starts + seconds):
        return condition
    drains_from = condition.starts if renewed else starts
    return condition.replace(starts=drains_from, ends=starts + seconds, by_round=unit == ROUND_SECONDS)


@action(ActionKind.CHANGE)
def add_condition(play: Play, request: ConditionRequest) -> None:
    name, scene, duration = request.name, play.game.scene, request.duration
    given: dict[str, object] = {}
    if request.note is not None:
        given = {"note": clean_remark(request.note), "author": play.actor.user or 0}
    if request.amount is not None:
        if not CONDITIONS[name].drains:
            draining = listed([other for other, rule in CONDITIONS.items() if rule.drains])
            raise Refusal(f"{name} drains no Vitality; amount is for {draining}. Put other numbers in the note.")
        given["amount"] = limits.within("The amount", request.amount, 0, MAX_VITALITY)
    beings = [who.present(being) for being in who.several(play.game, play.actor, request.holders)]
    unit = _unit(duration, scene) if duration else 0
    seconds = throw(play.dice, duration.amount).total * unit if duration else 0
    for being in beings:
        held = being.held(name)
        condition = (held or Condition(name=name)).replace(**given)
        if seconds:
            condition = _timed(condition, scene.next_go(being.id), seconds, unit, renewed=bool(held))
        _put_condition(play, being.id, condition)
        play.quoted.add(condition.author)
        loss, left = ongoing_loss(condition, play.game.rules), time_left(condition, being.id, scene)
        play.emit(ConditionAdded(being.id, name, condition.note, loss, left, condition.by_round, renewed=bool(held)))


@action(ActionKind.CHANGE)
def remove_condition(play: Play, name: str, names: who.Several) -> None:
    """Ends a Condition for each of the named beings who has it.

    A partial name is matched against those that they have.
    """
    beings = who.several(play.game, play.actor, names)
    held = names_of("Condition", {c.name for being in beings for c in being.conditions}, CONDITION_SPELLINGS)
    name = CONDITION_NAMES.exact(name) or (held if held.beginning_with(name) else CONDITION_NAMES).find(name)
    if name not in held.things:
        nobody = f"{beings[0].name} is not" if len(beings) == 1 else "None of them is"
        raise Refusal(f"{nobody} {name}. See what is held with /condition list.")
    for being in beings:
        # Don't skip an Entity silently: Discord would show its hidden name above the public reply.
        if isinstance(being, Entity) and not being.held(name):
            raise Refusal(f"{being.name} is not {name}. Leave it out of the list.")
        if being.held(name):
            play.update(being.id, conditions=being.conditions_without(name))
            play.emit(ConditionEnded(being.id, name, ran_out=False))


def extend_for_unfinished_round(play: Play) -> None:
    """Adds a Round to each Condition that drains by the Round, because an unfinished Round drained nothing."""
    clock = play.game.scene.clock
    for being in list(play.game.beings.values()):
        for held in being.conditions:
            if held.by_round and held.ends and CONDITIONS[held.name].drains and held.starts <= clock:
                _put_condition(play, being.id, held.replace(ends=held.ends + ROUND_SECONDS))


def expire_conditions(play: Play) -> None:
    """Ends every Condition whose time is up."""
    clock = play.game.scene.clock
    for being in [being for being in play.game.beings.values() if being.conditions]:
        over = [held.name for held in being.conditions if held.ends is not None and held.ends <= clock]
        if "Unconscious" in over and being.vitality == 0 and isinstance(being, Investigator):
            over.remove("Unconscious")
            put_endless_condition(play, being.id, "Unconscious")
        if over:
            play.update(being.id, conditions=play.game.beings[being.id].conditions_without(*over))
            play.events += [ConditionEnded(being.id, name, ran_out=True) for name in over if not being.out]


def conditions_affecting(play: Play, being: Being, doing: Collection[str]) -> tuple[str, ...]:
    """The being's Conditions that affect a roll.

    If one forbids the roll, a player is refused. An Overseer only gets a reminder.
    """
    if (cause := being.forbidden_by(doing)) and not play.actor.overseer:
        raise Refusal(f"{being.name} is {cause} and can't do that. An Overseer can end it, or roll for them.")
    rules = ((held.name, CONDITIONS[held.name]) for held in being.conditions)
    return tuple(name for name, rule in rules if any(tag in doing for tag in (*rule.refuses, *rule.reminds)))
