"""A check that is prepared in advance, and what failing it costs."""

from typing import Annotated

from pydantic import AfterValidator, Field

from engine.constants import CALL_NAMES, CONDITION_NAMES, MAX_RC
from engine.dice import Term
from engine.durations import Duration
from engine.model.fields import Keyword, Name
from engine.model.kinds import Value

CalledTrait = Annotated[Keyword, AfterValidator(CALL_NAMES.find)]
ConditionName = Annotated[Keyword, AfterValidator(CONDITION_NAMES.find)]
RC = Annotated[int, Field(ge=1, le=MAX_RC)]


class StakedCondition(Value):
    """A Condition that failure brings."""

    name: ConditionName
    duration: Duration | None = None


class Stakes(Value):
    """What failure costs. An empty amount costs nothing."""

    fear: tuple[Term, ...] = ()
    damage: tuple[Term, ...] = ()
    conditions: tuple[StakedCondition, ...] = ()


class Challenge(Value):
    """What a call asks for: a Skill, an Ability or a Fear Check."""

    trait: CalledTrait
    rc: RC | None = None
    stakes: Stakes | None = None


class Power(Value):
    """A call for a check that an Entity can make, under a name."""

    name: Name
    challenge: Challenge
