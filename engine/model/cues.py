"""What a thing's text asks the Overseer to do, and the ticks that say it has been done."""

from dataclasses import dataclass

from engine.model.challenges import Challenge, Stakes
from engine.model.fields import Title
from engine.model.kinds import Count, Event, Id, Record, event


@dataclass(frozen=True, slots=True)
class Cue:
    """Words in a secret text that a command would take. Its `effect` is points of Threat, a call, or a cost.

    `key` finds it again in its thing, for as long as its `paragraph` is not edited.
    """

    key: int
    effect: int | Challenge | Stakes
    paragraph: str

    @property
    def asks_whom(self) -> bool:
        """Threat is for the whole party."""
        return not isinstance(self.effect, int)


@dataclass(frozen=True, slots=True)
class Beat:
    """What happens when a counter reaches `at`."""

    at: int
    text: str


class Tick(Record, tag="tick"):
    """One use of a thing's `cue`, by its key; or a counter's `beat` that has been dealt with, by its number.

    Each is a record of its own, so that undoing one never touches another action.
    """

    id: Id
    thing: Id
    cue: Count | None = None
    beat: Count | None = None


@event("beat_finished")
class BeatFinished(Event):
    """An Overseer has dealt with a counter's beat."""

    name: Title
    at: int
