"""The state of play: the Phase, the clock, the order of play, Threat, and the groups of a split party."""

from typing import Annotated

from pydantic import Field

from engine import limits
from engine.constants import ROUND_SECONDS, TURNS_PER_HOUR, Phase
from engine.model.fields import Items, Mark, Words, clean_title
from engine.model.kinds import Count, Id, Record, Seen, Value, stored

SharedTitle = Annotated[str, Words(clean_title, shared=True)]


@stored
class Period:
    """One Turn or Round of one Phase."""

    phase: Phase
    clock: int


class InitiativeSlot(Value):
    """A being's place in the order of play. `die` is 0 where it is a secret."""

    being: Id
    roll: Annotated[int, Field(ge=1, le=20)]
    die: Count


class Scene(Record, tag="scene", seen=Seen.BY_ALL):
    """The present Investigation and its time."""

    investigation: Id = 0  # ids rise from one Investigation to the next
    title: SharedTitle = "The first case"
    phase: Phase = "Prologue"
    clock: Count = 0  # seconds of game time
    turns: Count = 0  # Investigation Turns that have ended
    round: Count = 0
    order: tuple[InitiativeSlot, ...] = ()
    had_go: tuple[Id, ...] = ()  # those who have had their go this Round, even if they have left the order
    acting: Id | None = None
    moment: Id = 0  # the id of the last action that moved time on, used to detect stale buttons
    fight_channel: Id = 0  # the channel where these Rounds began; in a split party it decides who is fighting
    ending: Id | None = None  # the ending note that closed the Investigation

    @property
    def in_rounds(self) -> bool:
        return self.phase in ("Escalation", "Resolution") and self.ending is None

    @property
    def period(self) -> Period:
        return Period(self.phase, self.clock)

    @property
    def turns_to_hour(self) -> int:
        return TURNS_PER_HOUR - self.turns % TURNS_PER_HOUR

    @property
    def next_round(self) -> int:
        """The game clock at which the next whole Round could begin."""
        return self.clock + (ROUND_SECONDS if self.in_rounds else 0)

    def next_go(self, being: int) -> int:
        """The game clock at the start of the Round that holds a being's next go."""
        return self.next_round if being in self.had_go else self.clock

    def in_order(self, being: int) -> bool:
        return any(slot.being == being for slot in self.order)


class PastInvestigation(Record, tag="past", seen=Seen.BY_ALL):
    """An Investigation as it was when the next one began."""

    id: Id
    title: SharedTitle
    phase: Phase
    clock: Count
    threat: Count


class Threat(Record, tag="threat", seen=Seen.BY_ALL):
    """The Investigation's running total of Threat."""

    total: Annotated[Count, Mark.AMOUNT] = 0


class Group(Record, tag="group", seen=Seen.BY_ALL, exported=False):
    """Investigators who have split from the party, and play in the channel or thread with this id."""

    id: Id
    beings: Annotated[tuple[Id, ...], Items("Investigators in a group", limits.BEINGS)]
    rest_channel: Id = 0  # where those who are in no group play, if that is known
