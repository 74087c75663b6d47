"""Counters: a named count with a maximum, such as a countdown or ammunition."""

from dataclasses import field
from typing import Annotated, Literal

from pydantic import Field

from engine.model.events import RecordEvent
from engine.model.fields import Keyword, Mark, Title
from engine.model.ids import BeingId
from engine.model.kinds import Count, Event, Id, Record, Seen, event
from engine.model.showings import Showable

Every = Literal["round", "turn", "hour"]


class Counter(Showable, Record, tag="counter", seen=Seen.ONCE_REVEALED, shows="id name size count being text pictures"):
    """A named count. It belongs to the Investigator `being` or, if there is none, to the Overseer."""

    id: Id
    name: Title
    size: Annotated[Count, Field(ge=1)]
    count: Annotated[Count, Mark.AMOUNT] = 0
    start: Count = 0  # the count as it was prepared
    every: Every | None = None
    being: Id | None = None
    hidden: bool = True  # hidden from the table; those in `shown_to` still know of it
    # Corrections made by undos. For an action's id: how much more it moves the count now than it did at the time.
    recounted: dict[Keyword, int] = field(default_factory=dict)

    @property
    def full(self) -> bool:
        return self.count >= self.size

    def runs_in(self, investigation: int) -> bool:
        """Whether it is active in this Investigation. An Overseer's counter stops when its own Investigation ends."""
        return self.being is not None or not self.is_left_over(investigation)


@event("counter_changed", Seen.ONCE_REVEALED)
class CounterChanged(RecordEvent):
    """A counter's count `now`, and `before` it was moved."""

    name: Title
    being: BeingId | None
    how: Literal["made", "moved", "revealed", "hidden"]
    before: int
    now: int
    size: int
    by: int | None = None  # the requested move, or None if it was set to a number


@event("skip_stopped")
class SkipStopped(Event):
    """A skip stopped early: at a counter's beat if `at` is set, or else because a hidden counter filled."""

    name: Title
    at: int | None = None
