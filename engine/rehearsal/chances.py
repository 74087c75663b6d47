"""The exact chances of a case's Checks, and the Fear that it would bring on average."""

from collections.abc import Iterable
from math import prod
from statistics import fmean
from typing import NamedTuple

from engine.action.play import Play
from engine.constants import TURNS_PER_HOUR
from engine.dice import Dice, Term, bounds, parse_dice, throw
from engine.model.challenges import Challenge, Stakes
from engine.model.game import Game
from engine.rehearsal.fights import OVERSEER
from engine.rules.checks import CheckRequest
from engine.rules.fear import apply_hourly_threat
from engine.rules.odds import forecast

_THROWS = 20


class Fear(NamedTuple):
    """The Fear that one Investigator would gain on average from each source, if everything happened to them once."""

    cues: float
    stakes: float
    hours: float


def chances_to_pass(game: Game, challenge: Challenge) -> list[float]:
    """Each party member's chance to pass, as /odds gives it. The challenge must have an RC."""
    forecasts = (
        forecast(game, OVERSEER, CheckRequest(challenge.trait, rc=challenge.rc, roller=member.id))
        for member in game.party()
    )
    chances = (each.chances[each.rc][0] for each in forecasts)
    return [1 if chance.usual else chance.rolled for chance in chances]


def someone_passes(chances: Iterable[float]) -> float:
    return 1 - prod(1 - chance for chance in chances)


def mean_of(terms: tuple[Term, ...], dice: Dice) -> float:
    """The average total of the dice. It is estimated by rolling if some dice are dropped."""
    if any(term.pick for term in terms):
        return fmean(max(throw(dice, terms).total, 0) for _ in range(_THROWS))
    return max(fmean(bounds(terms)), 0)


def fear_from_cues(game: Game, effects: Iterable[int | Stakes], dice: Dice) -> float:
    per_threat = mean_of(parse_dice(game.rules.fear_per_threat), dice)
    return sum(effect * per_threat if isinstance(effect, int) else mean_of(effect.fear, dice) for effect in effects)


def threat_from_hours(game: Game, hours: int, dice: Dice) -> int:
    # Only the points are wanted, so the game has no party and Fear needs no dice.
    play = Play(Game([game.rules.replace(fear_per_threat="1")]), OVERSEER, dice, 1)
    for hour in range(1, hours + 1):
        play.put(play.game.scene.replace(turns=hour * TURNS_PER_HOUR))
        apply_hourly_threat(play)
    return play.game.threat.total
