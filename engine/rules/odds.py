"""The chances of a check that has not been made."""

from typing import Literal

from engine import limits
from engine.action import who
from engine.action.visibility import Viewer
from engine.constants import DIFFICULTIES
from engine.model.beings import Entity
from engine.model.game import Game
from engine.model.kinds import immutable
from engine.model.results import FearCheck, Hand
from engine.rules.checks import CheckRequest, chance_of, hand_of, is_usual, roller_of

_ALWAYS_ROLLED: dict[str, Literal["attack", "aid"]] = {"Brawling": "attack", "Accuracy": "attack", "First Aid": "aid"}


@immutable
class Chance:
    """The chance if the die is rolled, and whether a plain check would be Business as Usual."""

    rolled: float
    usual: bool


@immutable
class Forecast:
    """The chances at each RC, normal and Upgraded. `always_rolled` names a use that is never Business as Usual."""

    trait: str
    hand: Hand
    upgraded: Hand
    bonus: int
    rc: int
    chances: dict[int, tuple[Chance, Chance]]
    always_rolled: Literal["attack", "aid"] | None


@immutable
class FearQuestion:
    """A Fear Check whose chance is asked for. The sheet gives a `fear` or `belief` that was left out."""

    fear: int | None
    belief: int | None
    bonus: int = 0
    roller: who.Who = None


def fear_forecast(game: Game, viewer: Viewer, question: FearQuestion) -> FearCheck:
    """A Fear Check that is not rolled yet, for working out its chance."""
    fear, belief = question.fear, question.belief
    if fear is None or belief is None or question.roller:
        example = f"d100+{5 if belief is None else belief} vs {30 if fear is None else fear}"
        with who.or_without_a_sheet(lambda: f"give your Belief and Fear, like {example}"):
            being = who.living(who.controlled(game, viewer, question.roller))
        fear, belief = being.fear if fear is None else fear, being.belief if belief is None else belief
    return FearCheck(0, limits.within("The modifier", belief + question.bonus, -limits.BONUS, limits.BONUS), fear)


def forecast(game: Game, viewer: Viewer, request: CheckRequest) -> Forecast:
    trait, bonus = request.trait, limits.within("A bonus", request.bonus, -limits.BONUS, limits.BONUS)
    being = roller_of(game, viewer, request)
    if isinstance(being, Entity):
        who.require_control(viewer, being)
    hand, upgraded = (hand_of(being, trait, request.shift + step, request.rank, request.die) for step in (0, 1))

    def chance(held: Hand, aim: int) -> Chance:
        return Chance(chance_of([held], bonus, aim, game.rules), is_usual([held], aim))

    rc = request.rc or DIFFICULTIES["Medium"]
    chances = {aim: (chance(hand, aim), chance(upgraded, aim)) for aim in sorted({*DIFFICULTIES.values(), rc})}
    return Forecast(trait, hand, upgraded, bonus, rc, chances, _ALWAYS_ROLLED.get(trait))
