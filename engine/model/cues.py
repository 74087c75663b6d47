"""Cues and beats, which tell the Overseer what to do, and the ticks that mark them as done."""

from engine.model.challenges import Challenge, Stakes
from engine.model.fields import Title
from engine.model.kinds import Count, Event, Id, Record, event, immutable


@immutable
class Cue:
    """An instruction in a secret text that can be run as a command. `effect` is points of Threat, a call, or a cost.

    `key` identifies it within its thing, until its `paragraph` is edited.
    """

    key: int
    effect: int | Challenge | Stakes
    paragraph: str

    @property
    def asks_whom(self) -> bool:
        """Whether the Overseer must choose who it affects. Threat always affects the whole party."""
        return not isinstance(self.effect, int)


@immutable
class Beat:
    """What happens when a counter reaches `at`."""

    at: int
    text: str


class Tick(Record, tag="tick"):
    """Marks one use of a thing's `cue` (by key), or a counter's finished `beat` (by number).

    Each tick is a separate record, so that undoing one never conflicts with another action.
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
