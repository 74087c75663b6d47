"""Threat, Fear, Vitality, Effects and Conditions."""

from bot.messages.replies import Tone
from bot.wording.events import BeingWording, Wording
from bot.wording.text import duration, escape, fear_gauge, vitality_gauge
from engine.constants import MAX_FEAR, MAX_VITALITY
from engine.model import events as ev
from engine.model.kinds import Event
from engine.rules.fear import PSYCHIC_DAMAGE

_FATES = {
    "fell": "falls, Unconscious and Bleeding",
    "woke": "comes round, and stops Bleeding",
    "stabilised": "is stable: no Bleeding and no Dicing with Death",
    "destabilised": "is no longer stable, and is Bleeding",
    "died": "dies",
    "revived": "is brought back",
    "defeated": "is defeated",
}
_SHIFTS = {1: "has an Upgrade for their next check", -1: "has a Downgrade for their next check"}


def _state(was: str, state: str) -> str:
    return f" · {state}" if was == state else f" · now **{state}**"


def _moved(before: int, now: int) -> str:
    return f"{now - before:+}".replace("-", "−")


class ThreatApplied(Wording[ev.ThreatApplied]):
    tone = Tone.DREAD

    def brief(self) -> str:
        threat = f"**{self.event.points} Threat**"
        return f"The clock brings {threat}: {self._effect()}" if self.event.hourly else threat

    def lines(self) -> list[str]:
        return [] if self.event.hourly else [self._effect()]

    def _effect(self) -> str:
        event = self.event
        rolled = f" (rolled {', '.join(map(str, event.rolled))})" if event.rolled else ""
        return f"{event.fear} Fear each{rolled} · {event.total} Threat so far"

    def joins(self, first: Event) -> bool:
        return True


class FearChanged(BeingWording[ev.FearChanged]):
    tone, shares_subject = Tone.DREAD, True

    def verb_phrase(self) -> str:
        event = self.event
        return f"{'' if event.state == event.was else f'is {event.state}, '}Fear {event.now}/{MAX_FEAR}"

    def lines(self) -> list[str]:
        event = self.event
        change = f"{_moved(event.before, event.now)} Fear{_state(event.was, event.state)}"
        return [f"{self.who} {change}", fear_gauge(event.now)]

    def lines_under_threat(self, *, in_headline: bool) -> list[str]:
        return [] if in_headline else [self.brief()]

    def joins(self, first: Event) -> bool:
        return isinstance(first, ev.ThreatApplied | ev.FearChanged)


class ThresholdCrossed(BeingWording[ev.ThresholdCrossed]):
    shares_subject = True

    def verb_phrase(self) -> str:
        if self.event.lost_control:
            return f"passes their Threshold of {self.event.threshold}: **Fight or Flight**"
        return "is back in control"

    def lines_under_threat(self, *, in_headline: bool) -> list[str]:
        return [] if in_headline else self.lines()

    def joins(self, first: Event) -> bool:
        return self.event.lost_control

    def severity(self) -> int:
        return 2 if self.event.lost_control else 0


class VitalityChanged(BeingWording[ev.VitalityChanged]):
    shares_subject = True

    def verb_phrase(self) -> str:
        event = self.event
        took = f"takes {event.amount} damage and " if event.how == "damage" else ""
        return f"{took}is {event.state}{'' if event.now is None else f', Vitality {event.now}/{MAX_VITALITY}'}"

    def lines(self) -> list[str]:
        event, change = self.event, ""
        if event.how == "damage":
            change = f" −{event.amount} Vitality"
        elif event.now is not None and event.before is not None:
            change = f" {_moved(event.before, event.now)} Vitality"
        cause = f" ({', '.join(event.causes)})" if event.causes else ""
        line = f"{self.who}{change}{cause}{_state(event.was, event.state)}"
        return [line] if event.now is None else [line, vitality_gauge(event.now)]

    def joins(self, first: Event) -> bool:
        event = self.event
        if PSYCHIC_DAMAGE in event.causes:
            return True
        if isinstance(first, ev.TimePassed):
            return event.state != event.was
        return isinstance(first, ev.VitalityChanged) or (isinstance(first, ev.CheckRolled) and event.how == "heal")

    def severity(self) -> int:
        return int(self.event.how == "damage" and self.event.state != self.event.was)

    def mood(self) -> tuple[Tone, str]:
        return Tone.BAD if self.event.how == "damage" else Tone.CALM, ""


class FateChanged(BeingWording[ev.FateChanged]):
    shares_subject = True

    def verb_phrase(self) -> str:
        return _FATES[self.event.fate]

    def joins(self, first: Event) -> bool:
        return self.event.fate != "stabilised"

    def severity(self) -> int:
        return {"died": 5, "fell": 4, "destabilised": 3, "defeated": 2}.get(self.event.fate, 0)


class EffectGained(BeingWording[ev.EffectGained]):
    def verb_phrase(self) -> str:
        verb = "draws" if self.event.being is None else "gains"
        return f"{verb} a {self.event.kind.capitalize()} Effect: {escape(self.event.text)}"

    def lines(self) -> list[str]:
        return [f"{self.event.state or self.event.kind.capitalize()} Effect: *{escape(self.event.text)}*"]

    def lines_under_threat(self, *, in_headline: bool) -> list[str]:
        return [f"{escape(self.sight.name(being))}'s {line}" for being in self.event.beings for line in self.lines()]


class ConditionAdded(BeingWording[ev.ConditionAdded]):
    def verb_phrase(self) -> str:
        event = self.event
        if event.seconds is None:
            lasting = ", with no end" if event.renewed else ""
        else:
            lasting = f" for {duration(event.seconds, by_round=event.by_round)}"
        return f"is {'still ' if event.renewed else ''}**{event.condition}**{lasting}"

    def lines(self) -> list[str]:
        event, lines = self.event, [self.brief()]
        if event.note:
            lines.append(f"*{escape(event.note)}*")
        if event.loss:
            when = "for each of those Rounds" if event.by_round else "as each Turn or Round ends"
            lines.append(f"Loses {event.loss} Vitality {when}.")
        return lines


class ConditionEnded(BeingWording[ev.ConditionEnded]):
    def verb_phrase(self) -> str:
        return f"is no longer {self.event.condition}{': it has run out' if self.event.ran_out else ''}"


class StillThreatened(BeingWording[ev.StillThreatened]):
    def verb_phrase(self) -> str:
        return "is still Threatened"


class ShiftGranted(BeingWording[ev.ShiftGranted]):
    def verb_phrase(self) -> str:
        return _SHIFTS.get(self.event.now, "has no shift now: up and down cancel")


class Restored(BeingWording[ev.Restored]):
    def verb_phrase(self) -> str:
        return f"· {self.event.state}"

    def lines(self) -> list[str]:
        event = self.event
        if event.vitality is None:
            return [self.brief()]
        fear = [] if event.fear is None else [f"{fear_gauge(event.fear)} {self.sight.rules.fear_state(event.fear)}"]
        return [self.who, f"{vitality_gauge(event.vitality)} {event.state}", *fear]
