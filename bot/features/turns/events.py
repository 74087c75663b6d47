"""Phases, time and the order of play."""

from bot.wording.events import BeingWording, Wording
from bot.wording.text import counted, game_time
from engine.model import events as ev
from engine.model.kinds import Event

_PHASES = {
    "Prologue": "The scene is set. The clock stands still.",
    "Investigation": "Play goes in Turns of ten minutes.",
    "Escalation": "Play goes in Rounds of ten seconds.",
    "Resolution": "It is time to settle the matter, in Rounds of ten seconds.",
}
_STOPS = {
    "state": "an Investigator's Vitality state has worsened",
    "mark": "an Investigator has gained a Death Mark",
    "counter": "a counter is full",
}


class PhaseChanged(Wording[ev.PhaseChanged]):
    def brief(self) -> str:
        return f"Play moves to the **{self.event.phase}**"

    def lines(self) -> list[str]:
        return [_PHASES[self.event.phase]]


class TimePassed(Wording[ev.TimePassed]):
    in_recap = False

    def brief(self) -> str:
        event = self.event
        if event.count == 1:
            return f"{event.unit} {event.number} ends"
        return f"{counted(event.count, event.unit)} pass{' before the skip stops' if event.stopped_by else ''}"

    def lines(self) -> list[str]:
        event = self.event
        if event.unit == "Round" and event.count == event.asked == 1:
            return []  # The next Round's number already shows this.
        lines = [f"Game time {game_time(event.clock, exact=event.unit == 'Round')}"]
        if event.turns_to_threat:
            lines[0] += f" · Threat in {counted(event.turns_to_threat, 'Turn')}"
        if event.stopped_by:
            lines.append(f"**Stopped after {event.count} of {event.asked}:** {_STOPS[event.stopped_by]}.")
        return lines


class InvestigationEnded(Wording[ev.InvestigationEnded]):
    def brief(self) -> str:
        return "The Investigation is over"

    def lines(self) -> list[str]:
        return ["\n`/recap` tells its story."]

    def joins(self, first: Event) -> bool:
        return True


class InitiativeRolled(BeingWording[ev.InitiativeRolled]):
    heading = "__Initiative__"

    def verb_phrase(self) -> str:
        return f"rolls {self.event.roll} for initiative"

    def lines(self) -> list[str]:
        return [f"`{self.event.roll:2}` {self.who}{f' (d{self.event.die})' if self.event.die else ''}"]


class GoBegan(Wording[ev.GoBegan]):
    in_recap = False

    def brief(self) -> str:
        up = "nobody can act" if self.event.being is None else f"{self.name(self.event.being)} is up"
        held = f" ({', '.join(self.event.conditions)})" if self.event.conditions else ""
        return f"Round {self.event.round}: {up}{held}"

    def lines(self) -> list[str]:
        return []

    def joins(self, first: Event) -> bool:
        return True


class GoMissed(BeingWording[ev.GoMissed]):
    in_recap = False

    def verb_phrase(self) -> str:
        return "is Unconscious and misses a go"

    def lines(self) -> list[str]:
        return []

    def joins(self, first: Event) -> bool:
        return True


class SpotlightPassed(BeingWording[ev.SpotlightPassed]):
    def verb_phrase(self) -> str:
        return "has the Spotlight"
