"""Vitality, the fall at 0, and Dicing with Death."""

from typing import Literal

from engine import limits
from engine.action import who
from engine.action.entry import ActionKind
from engine.action.play import Play, action
from engine.constants import MAX_DEATH_MARKS, MAX_VITALITY, Track
from engine.dice import Term, throw
from engine.model.beings import Investigator
from engine.model.events import DicedWithDeath, FateChanged, PointsRolled, VitalityChanged
from engine.rules.conditions import ongoing_loss, put_endless_condition, times_drained
from engine.rules.effects import enter_states
from engine.rules.initiative import join_if_missing

Points = int | tuple[Term, ...]
How = Literal["damage", "heal", "set"]


def roll_points(play: Play, terms: tuple[Term, ...], track: Track) -> int:
    """Rolls the points. A negative total counts as 0."""
    thrown = throw(play.dice, terms)
    if any(term.sides for term in terms):
        play.emit(PointsRolled(track, thrown))
    return max(thrown.total, 0)


def points_of(play: Play, points: Points, track: Track, top: int | None = None) -> int:
    """Rolls the points if they are dice, or checks a plain number's limits. Pass `top` when setting a track."""
    if isinstance(points, tuple):
        return roll_points(play, points, track)
    return limits.within("Points", points, *((1, limits.POINTS) if top is None else (0, top)))


@action(ActionKind.CHANGE)
def change_vitality(play: Play, how: How, amount: Points, names: who.Several) -> None:
    """An Overseer damages, heals or sets Vitality. Only setting it can revive the dead."""
    points = points_of(play, amount, "vitality", MAX_VITALITY if how == "set" else None)
    for being in who.several(play.game, play.actor, names):
        if how == "set" and being.out == "dead":
            _revive(play, being.id, points)
            continue
        if how == "damage" or isinstance(being, Investigator):
            who.present(being)
        move_vitality(play, being.id, how, points)


def _revive(play: Play, being: int, vitality: int) -> None:
    play.update(being, dead=False, death_marks=0, dices_from=play.game.scene.next_round)
    move_vitality(play, being, "set", vitality)
    play.emit(FateChanged(being, "revived"))
    join_if_missing(play, being)


def move_vitality(play: Play, target: int, how: How, points: int, causes: tuple[str, ...] = ()) -> None:
    """Changes Vitality, with all its consequences. Use it for every loss and gain."""
    being = play.game.beings[target]
    before = being.vitality
    now = {"damage": max(before - points, 0), "heal": min(before + points, MAX_VITALITY), "set": points}[how]
    was, state = being.state_at(before), being.state_at(now)
    play.update(target, vitality=now)
    play.emit(VitalityChanged(target, how, points, before, now, was, state, causes))
    if not isinstance(being, Investigator):
        if now == 0 < before:
            play.emit(FateChanged(target, "defeated"))
        elif before == 0 < now:
            join_if_missing(play, target)
        return
    if state != was:
        enter_states(play, target, "vitality", was, state)
    if now == 0 < before:
        _fall(play, target)
    elif before == 0 < now:
        play.update(target, conditions=being.conditions_without("Unconscious", "Bleeding"), stabilised=False)
        play.emit(FateChanged(target, "woke"))
    elif how == "damage" and points and being.stabilised:
        _destabilise(play, target)


def _fall(play: Play, being: int) -> None:
    put_endless_condition(play, being, "Unconscious")
    put_endless_condition(play, being, "Bleeding")
    play.update(being, dices_from=play.game.scene.next_round)
    play.emit(FateChanged(being, "fell"))


def stabilise(play: Play, being: int) -> None:
    play.update(being, stabilised=True, conditions=play.game.beings[being].conditions_without("Bleeding"))
    play.emit(FateChanged(being, "stabilised"))


def _destabilise(play: Play, being: int) -> None:
    put_endless_condition(play, being, "Bleeding")
    play.update(being, stabilised=False)
    play.emit(FateChanged(being, "destabilised"))


def suffer_ongoing_loss(play: Play, seconds: int) -> None:
    """Applies the damage from Conditions for a Turn or Round of this length. Only those in play are affected."""
    rules, clock = play.game.rules, play.game.scene.clock
    for being in [being for being in play.game.beings.values() if being.conditions]:
        if isinstance(being, Investigator) and not being.in_play:
            continue
        drains = ((held, ongoing_loss(held, rules) or 0) for held in being.conditions)
        losses = {held.name: loss for held, each in drains if (loss := each * times_drained(held, clock, seconds))}
        if losses and being.vitality > 0:
            move_vitality(play, being.id, "damage", sum(losses.values()), tuple(losses))
        elif losses and isinstance(being, Investigator) and being.stabilised:
            _destabilise(play, being.id)


def survives_death(play: Play) -> bool:
    return play.dice.roll(2) == 2


def dice_with_death(play: Play) -> None:
    """At the end of a Round, rolls for each Investigator who was dying when it began."""
    fatal = play.game.rules.fatal_marks
    for member in play.game.party():
        if member.dying and member.dices_from <= play.game.scene.clock:
            survived = survives_death(play)
            marks = min(member.death_marks + (not survived), MAX_DEATH_MARKS)
            dead = not survived and marks >= fatal
            play.update(member.id, death_marks=marks, dead=dead)
            play.emit(DicedWithDeath(member.id, survived, marks, fatal))
            if dead:
                play.emit(FateChanged(member.id, "died"))
