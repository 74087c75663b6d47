"""Rehearses a whole case: its Checks' chances, its average Fear and its fights. Limits keep the work small."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice
from math import prod
from statistics import fmean
from typing import NamedTuple

from engine.constants import TURNS_PER_HOUR
from engine.dice import Dice, Term, bounds, parse_dice, throw
from engine.model.beings import Entity, Investigator, Sheet
from engine.model.cases import Case, Item
from engine.model.challenges import Challenge, Stakes
from engine.model.counters import Counter
from engine.model.game import Game
from engine.model.house_rules import HouseRules
from engine.model.kinds import immutable
from engine.model.notes import Note
from engine.parsing.cues import cues_in
from engine.rehearsal.fights import OVERSEER, Fights, fights
from engine.rules.checks import CheckRequest
from engine.rules.fear import hourly_points
from engine.rules.odds import forecast

MAX_PARTY = 8
MAX_ENTITIES = 12
MAX_EFFECTS = 1_500
_FIGHTS = 200  # for each Entity
_WORK = 60_000  # events, in all the fights together
_USUAL_HOURS = 2
_THROWS = 20  # to estimate an average

CueEffect = int | Challenge | Stakes


class AverageFear(NamedTuple):
    """The Fear that one Investigator would gain on average from each source, if everything happened to them once."""

    cues: float
    stakes: float
    hours: float


class CheckChance(NamedTuple):
    """A thing's Check, or a cue for one, and the chance that someone passes if all try."""

    item: Item
    challenge: Challenge
    chance: float


@immutable
class Rehearsal:
    """A rehearsal's results. `hours` is how long the longest counter runs. Anything `left_out` was past a limit."""

    party: Sequence[Sheet]
    checks: Sequence[CheckChance]
    fights: Sequence[tuple[Item, Fights]]
    fear: AverageFear
    hours: int
    entities_left_out: int
    cues_left_out: bool


def ready_mades(case: Case) -> list[Sheet]:
    return [item.thing.sheet() for item in case.items if isinstance(item.thing, Investigator)]


def rehearse(case: Case, party: Sequence[Sheet], rules: HouseRules, dice: Dice) -> Rehearsal:
    """Rehearses a case. The party must not be empty, and starts unhurt, as in a new Investigation."""
    party = party[:MAX_PARTY]
    game = Game([rules, *(Investigator(id=id, player=id, **vars(sheet)) for id, sheet in enumerate(party, 1))])
    found = list(islice(_effects(case), MAX_EFFECTS + 1))
    effects = found[:MAX_EFFECTS]

    @cache
    def to_pass(trait: str, rc: int) -> list[float]:
        """Each member's chance to pass, as /odds gives it."""
        asked = (CheckRequest(trait, rc=rc, roller=member.id) for member in game.party())
        chances = (forecast(game, OVERSEER, request).chances[rc][0] for request in asked)
        return [1 if chance.usual else chance.rolled for chance in chances]

    checks, from_stakes = [], 0.0
    for item, effect in effects:
        if isinstance(effect, Challenge) and effect.rc:
            each = to_pass(effect.trait, effect.rc)
            checks.append(CheckChance(item, effect, 1 - prod(1 - chance for chance in each)))
            from_stakes += (1 - fmean(each)) * mean_of(effect.stakes.fear, dice) if effect.stakes else 0
    hours, per_threat = _hours(case), mean_of(parse_dice(rules.fear_per_threat), dice)
    costs = (each for _, each in effects if not isinstance(each, Challenge))
    fear = AverageFear(
        cues=sum(each * per_threat if isinstance(each, int) else mean_of(each.fear, dice) for each in costs),
        stakes=from_stakes,
        hours=per_threat * sum(hourly_points(rules, hour) for hour in range(1, hours + 1)),
    )
    entities = [(item, item.thing) for item in case.items if isinstance(item.thing, Entity)]
    fighting = entities[:MAX_ENTITIES]
    fought = [(item, fights(game, entity, dice, _FIGHTS, _WORK // len(fighting))) for item, entity in fighting]
    return Rehearsal(party, checks, fought, fear, hours, len(entities) - len(fighting), len(found) > len(effects))


def _effects(case: Case) -> Iterator[tuple[Item, CueEffect]]:
    """Every Check and cue in the case, with the item that has it."""
    for item in (case.opening, *case.items):
        if isinstance(item.thing, Note) and item.thing.check:
            yield item, item.thing.check
        yield from ((item, cue.effect) for cue in cues_in(item.thing.secret))


def _hours(case: Case) -> int:
    turns_in = {"turn": 1, "hour": TURNS_PER_HOUR}
    counters = (item.thing for item in case.items if isinstance(item.thing, Counter))
    turns = [(each.size - each.start) * turns_in[each.every] for each in counters if each.every in turns_in]
    return max(turns) // TURNS_PER_HOUR if turns else _USUAL_HOURS


def mean_of(terms: tuple[Term, ...], dice: Dice) -> float:
    """The average total of the dice. It is estimated by rolling if some dice are dropped."""
    if any(term.pick for term in terms):
        return fmean(max(throw(dice, terms).total, 0) for _ in range(_THROWS))
    return max(fmean(bounds(terms)), 0)
