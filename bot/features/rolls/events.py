"""Checks and dice."""

from bot.features.rolls import checks as rolls
from bot.messages.replies import Tone
from bot.wording.events import BeingWording, Wording
from bot.wording.text import against, escape, mention, percent
from engine.action.visibility import Sight
from engine.dice import DieValue, Term, Thrown, notation
from engine.model import events as ev
from engine.model.kinds import Event


class CheckRolled(Wording[ev.CheckRolled]):
    def brief(self) -> str:
        return rolls.check_brief(self.event, self.sight, mention(self.author))

    def lines(self) -> list[str]:
        return rolls.check_lines(self.event, self.sight)

    def mood(self) -> tuple[Tone, str]:
        check, attack = self.event.check, self.event.attack
        tone = _tone(self.sight, attack.target if attack else None, won=check.succeeded)
        return Tone.CALM if check.rc is None else tone, rolls.chance_line(check)


def _tone(sight: Sight, target: int | None, *, won: bool) -> Tone:
    """The colour for a check's result. A hit on an Investigator counts as bad."""
    return Tone.GOOD if won != bool(sight.player(target)) else Tone.BAD


class Resisted(Wording[ev.Resisted]):
    def brief(self) -> str:
        return f"{self.event.damage} damage"

    def lines(self) -> list[str]:
        return rolls.resisted_lines(self.event)

    def joins(self, first: Event) -> bool:
        return True


class UnseenBlow(Wording[ev.UnseenBlow]):
    def brief(self) -> str:
        blow = self.event
        attacker, target = self.name(blow.attacker), "a defender" if blow.target is None else self.name(blow.target)
        if blow.damage is None:
            return f"{attacker} misses {target}"
        return f"{attacker} hits {target} · {blow.damage} damage"

    def lines(self) -> list[str]:
        return []

    def mood(self) -> tuple[Tone, str]:
        return _tone(self.sight, self.event.target, won=self.event.damage is not None), ""


class FearChecked(BeingWording[ev.FearChecked]):
    def verb_phrase(self) -> str:
        check = self.event.check
        return f"{'passes' if check.succeeded else 'fails'} a Fear Check: {rolls.fear_score(check)}"

    def lines(self) -> list[str]:
        check = self.event.check
        lines = [rolls.fear_working(check), *rolls.condition_reminder(self.who, check.reminders)]
        if check.no_belief:
            lines.append("No Belief was added. With no sheet, give it as `modifier`.")
        return lines

    def mood(self) -> tuple[Tone, str]:
        check = self.event.check
        return Tone.GOOD if check.succeeded else Tone.DREAD, f"Chance of success: {percent(check.chance)}"


class DiceRolled(Wording[ev.DiceRolled]):
    def brief(self) -> str:
        return thrown_brief(self.event.thrown, mention(self.author))

    def lines(self) -> list[str]:
        return [thrown_line(self.event.thrown)]


class DicedWithDeath(BeingWording[ev.DicedWithDeath]):
    def verb_phrase(self) -> str:
        event = self.event
        if event.being is None:
            return f"dices with Death: {'holds on' if event.survived else 'a Death Mark'}"
        outcome = "holds on" if event.survived else "gains a Death Mark"
        return f"dices with Death and {outcome} (Marks {event.marks}/{event.fatal_marks})"

    def joins(self, first: Event) -> bool:
        # The final Death Mark is left out, because the death that follows says it.
        return not self.event.survived and self.event.marks < self.event.fatal_marks


class Rerolled(BeingWording[ev.Rerolled]):
    def verb_phrase(self) -> str:
        if self.author in (0, self.sight.player(self.event.being)):
            return "spends the favoured reroll"
        return f"spends the favoured reroll, which {mention(self.author)} tapped"


class SecretRevealed(Wording[ev.SecretRevealed]):
    in_recap = False

    def brief(self) -> str:
        return f"A {'blind call' if self.event.blind_call else 'secret roll'} is revealed"


class CallOpened(Wording[ev.CallOpened]):
    def brief(self) -> str:
        asked = escape(f"{self.event.trait}{against(self.event.rc)}")
        return f"A {'blind call' if self.event.blind else 'call'} for **{asked}**"


def _die(die: DieValue) -> str:
    shown = str(die.value) if len(die.faces) == 1 else f"{' & '.join(map(str, die.faces))} → {die.value}"
    return shown if die.kept else f"~~{shown}~~"


def _term(term: Term, faces: tuple[int, ...]) -> str:
    parts = ["−" if term.sign < 0 else "+", term.unmultiplied]
    if faces:
        parts.append(f"({', '.join(map(_die, term.read(faces)))})")
    if term.times != 1:
        parts.append(f"× {term.times}")
    return " ".join(parts)


def thrown_line(thrown: Thrown) -> str:
    working = " ".join(map(_term, thrown.terms, thrown.faces))
    return f"{working.removeprefix('+ ')} = **{thrown.total}**"


def thrown_brief(thrown: Thrown, author: str) -> str:
    return f"{author} rolls {notation(thrown.terms)}: **{thrown.total}**"
