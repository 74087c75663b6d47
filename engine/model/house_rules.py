"""The rulings that each campaign can change."""

from bisect import bisect_right
from dataclasses import field, fields
from typing import Annotated, Any, Literal, get_args

from pydantic import AfterValidator, Field

from engine import limits
from engine.constants import DEATH_MARKS, FEAR_STATES, LEAST_DAMAGE, MAX_FEAR, MAX_RC, MAX_VITALITY
from engine.dice import notation, parse_dice
from engine.errors import Refusal, listed
from engine.model.fields import Keyword
from engine.model.ids import annotations
from engine.model.kinds import Record, Seen
from engine.names import names_of

Lethality = Literal["easy", "normal", "hard"]
BonusDie = Literal["climb", "repeat"]
Misfortune = Literal["replace", "confirm"]
Damage = Literal["full", "simple"]


def _amount(text: str) -> str:
    terms = parse_dice(text)
    if all(term.sign < 0 for term in terms):
        raise Refusal("It can't be negative.")
    # The standard form can be longer (d% becomes d100), and must still be within the limit when it is parsed again.
    return limits.one_line("Dice", notation(terms), limits.REASON)


def _total_or_amount(text: str) -> str:
    return text if text == "total" else _amount(text)


def _rising(numbers: tuple[int, ...]) -> tuple[int, ...]:
    if list(numbers) != sorted(set(numbers)):
        raise Refusal("Each must be higher than the last.")
    return numbers


def _exactly(items: int) -> Any:
    return Field(min_length=items, max_length=items)


def _rule(default: object, takes: str) -> Any:
    """A house rule's default, and the words that complete "It takes ..."."""
    return field(default=default, metadata={"takes": takes})


class HouseRules(Record, tag="rules", seen=Seen.BY_ALL):
    """A campaign's house rules. Each field is one in /campaign set."""

    lethality: Lethality = _rule("normal", "easy, normal or hard: 5, 3 or 1 Death Marks kill")
    bonus_die: BonusDie = _rule("climb", "climb or repeat: how the d4 added to a 20 goes on")
    misfortune: Misfortune = _rule("replace", "replace or confirm: whether the second roll replaces a 1")
    damage: Damage = _rule("full", "full or simple: with or without the weapon's multiplier and base")
    aid_difficulties: Annotated[tuple[Annotated[int, Field(ge=1, le=MAX_RC)], ...], _exactly(5)] = _rule(
        (5, 8, 10, 12, 15), "five RCs from 1 to 99, for Fine to Broken"
    )
    aid_healing: Annotated[Keyword, AfterValidator(_total_or_amount)] = _rule(
        "total", "total (the check's) or dice such as 2d6: what First Aid restores"
    )
    fear_states: Annotated[
        tuple[Annotated[int, Field(ge=1, le=MAX_FEAR)], ...], _exactly(4), AfterValidator(_rising)
    ] = _rule((25, 50, 75, 100), "four rising numbers to 100: where Fear States begin")
    threshold_base: Annotated[int, Field(ge=0, le=MAX_FEAR)] = _rule(
        75, "0 to 100: the Fear Threshold before Belief's bonus"
    )
    fear_per_threat: Annotated[Keyword, AfterValidator(_amount)] = _rule(
        "1", "a number or dice such as d4: the Fear from each point of Threat"
    )
    hourly_threat: Literal["flat", "rising", "off"] = _rule(
        "flat", "flat, rising or off: the Threat that each game hour brings"
    )
    ongoing_damage: Annotated[int, Field(ge=0, le=MAX_VITALITY)] = _rule(
        LEAST_DAMAGE, "0 to 100: the loss from Bleeding, Burning or Freezing"
    )

    @property
    def fatal_marks(self) -> int:
        return DEATH_MARKS[self.lethality]

    def fear_state(self, fear: int) -> str:
        return FEAR_STATES[bisect_right(self.fear_states, fear)]

    def shown(self, rule: str) -> str:
        """A house rule's value as text."""
        value = getattr(self, rule)
        return ", ".join(map(str, value)) if isinstance(value, tuple) else str(value)


DEFAULT_RULES = HouseRules()
RULES = {rule.name: rule.metadata["takes"] for rule in fields(HouseRules)}
RULE_NAMES = names_of("house rule", RULES, hint=f"The rules are {listed(list(RULES))}.")


def usual_values(rule: str) -> list[str]:
    choices = [value for value in get_args(annotations(HouseRules)[rule]) if isinstance(value, str)]
    return choices or [DEFAULT_RULES.shown(rule)]
