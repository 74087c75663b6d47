"""The wording of a call's consequences, and of rolled points."""

from bot.features.rolls.events import thrown_line
from bot.messages.replies import Tone
from bot.wording.events import BeingWording, Wording
from bot.wording.text import bold, some
from engine.errors import listed
from engine.model import events as ev
from engine.rules import stakes


class PointsRolled(Wording[ev.PointsRolled]):
    def brief(self) -> str:
        return f"{self.event.track.capitalize()} rolled: {thrown_line(self.event.thrown)}"


class CheckTaken(BeingWording[ev.CheckTaken]):
    def verb_phrase(self) -> str:
        return "answers with their earlier roll"


class CallDismissed(Wording[stakes.CallDismissed]):
    in_recap = False

    def brief(self) -> str:
        return f"The call for {bold(self.event.trait)} is dismissed"


class StakesApplied(Wording[stakes.StakesApplied]):
    tone = Tone.DREAD

    def brief(self) -> str:
        event, alone = self.event, len(self.event.sufferers) == 1
        amounts = [f"{points} {label}" for points, label in ((event.fear, "Fear"), (event.damage, "damage")) if points]
        phrases = [f"{'takes' if alone else 'each take'} {listed(amounts)}"] if amounts else []
        if event.conditions:
            phrases.append(f"{'is' if alone else 'are'} {listed(event.conditions)}")
        unharmed = f"{'comes' if alone else 'come'} to no harm"
        return f"{some([self.name(being) for being in event.sufferers])} {', and '.join(phrases) or unharmed}"

    def lines(self) -> list[str]:
        return []
