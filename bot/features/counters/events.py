"""Counters, and rolls on named tables."""

from collections.abc import Sequence

from bot.features.counters.views import pips
from bot.messages.command_links import as_typed
from bot.wording.events import Wording
from bot.wording.text import bold, escape
from engine.model import counters, cues
from engine.model.kinds import Event, id_in


class CounterChanged(Wording[counters.CounterChanged]):
    in_recap = False

    def brief(self) -> str:
        event = self.event
        name = bold(event.name) if event.name else "A counter"
        if event.being is not None:
            name += f" ({escape(self.sight.name(event.being))})"
        if event.how == "hidden":
            return f"{name} is hidden from the table"
        if event.how == "moved":
            return f"{name} {event.before} → {event.now}/{event.size}{', full' if event.now == event.size else ''}"
        return (
            f"{name} {'is revealed' if event.how == 'revealed' else 'is a new counter'}: {pips(event.now, event.size)}"
        )

    def title(self) -> str:
        return f"Counter: {bold(self.event.name)}" if self.event.name else "A counter"

    def lines(self) -> list[str]:
        if self.event.how not in ("made", "revealed"):
            return [self.brief()]
        counter = self._introduced()
        return [as_typed(counter.text)] if counter and counter.text else []

    def pictures(self) -> Sequence[str]:
        return counter.pictures if (counter := self._introduced()) else ()

    def _introduced(self) -> counters.Counter | None:
        id = id_in(self.event.record)
        return self.sight.find(counters.Counter, id) if self.event.how == "made" and self.event.being else None

    def joins(self, first: Event) -> bool:
        return self.event.now == self.event.size


class BeatFinished(Wording[cues.BeatFinished]):
    in_recap = False

    def brief(self) -> str:
        return f"{bold(self.event.name) if self.event.name else 'A counter'} at {self.event.at} is dealt with"


class SkipStopped(Wording[counters.SkipStopped]):
    in_recap = False

    def brief(self) -> str:
        name = bold(self.event.name) if self.event.name else "a counter"
        cause = "filled" if self.event.at is None else f"reached {self.event.at}"
        return f"The skip stopped early because {name} {cause}. The table is not told why."
