"""A named count with a size: a coming doom, or bullets."""

from typing import Annotated, Literal

from pydantic import Field

from engine.model.events import RecordEvent
from engine.model.fields import Keyword, Mark, Title
from engine.model.ids import BeingId
from engine.model.kinds import Count, Event, Id, Record, Seen, event
from engine.model.showings import Showable

Every = Literal["round", "turn", "hour"]


class Counter(Showable, Record, tag="counter", seen=Seen.ONCE_REVEALED, shows="id name size count being text pictures"):
    """A named count: the Overseer's, or with a `being` that Investigator's."""

    id: Id
    name: Title
    size: Annotated[Count, Field(ge=1)]
    count: Annotated[Count, Mark.AMOUNT] = 0
    start: Count = 0  # the count as it was prepared
    every: Every | None = None
    being: Id | None = None
    hidden: bool = True  # from the table; those in `shown_to` know of it all the same
    # By an action's id: how much further it moves the count now than it did at the time, because of an undo since.
    recounted: dict[Keyword, int] = Field(default_factory=dict)

    @property
    def full(self) -> bool:
        return self.count >= self.size

    def runs_in(self, investigation: int) -> bool:
        """An Overseer's counter stands still once its own Investigation is over."""
        return self.being is not None or not self.is_left_over(investigation)


@event("counter_changed", Seen.ONCE_REVEALED)
class CounterChanged(RecordEvent):
    """A counter as it now stands, and where it stood `before` a move."""

    name: Title
    being: BeingId | None
    how: Literal["made", "moved", "revealed", "hidden"]
    before: int
    now: int
    size: int
    by: int | None = None  # how far it was asked to move, unless it was set to a number


@event("skip_stopped")
class SkipStopped(Event):
    """A skip was cut short by a counter's beat `at` a number, or else by a hidden counter that filled."""

    name: Title
    at: int | None = None
