"""Reading what failure costs, such as `2d10 Fear, 5 damage, Panicked 1 round`, and writing it back."""

import re

from engine import limits
from engine.constants import CONDITION_NAMES
from engine.dice import Term, bounds, normalised, notation, parse_dice, refuse_range
from engine.durations import duration_text
from engine.errors import Refusal, quoted
from engine.model.challenges import StakedCondition, Stakes
from engine.parsing.durations import parse_duration

MAX_CHARACTERS = 500

_EXAMPLE = "Write them like 2d10 Fear, 5 damage, Panicked 1 round."
_TRACK = r"(?P<track>fear|damage|dmg|vitality)"
# After a word, a plus or a full stop begins the next cost. After a digit it is part of the amount.
_SEPARATOR = re.compile(
    r"[;&、•]|,(?![0-9]{3}\b|(?<=[0-9],)[0-9]{1,2} )|\b(?:and|then)\b|(?<=[a-z]{3}) ?(?:\+|\. )"
    r"|(?<=[0-9])\. (?=[a-z]{3})"
)
_LEAD_IN = re.compile(r"^(?:[-*] )?(?:(?:stakes|on a fail(?:ure)?|fail(?:ure)?): ?)?(?:they )?")
_VERB = re.compile(r"(?P<verb>take|suffer|gain|add|lose|become|get|are|is)s? ")
_AMOUNT_FIRST = re.compile(
    rf"(?P<amount>[-+]? ?[0-9d(].*?) ?(?:points? )?(?:of )?{_TRACK}\b(?: loss| points?|(?<=vitality) damage)?"
)
_AMOUNT_LAST = re.compile(rf"{_TRACK}(?: loss)?[ :=]*(?P<amount>[-+]? ?(?:[0-9(]|d ?[0-9%]).*)")
_CONDITION = re.compile(r"(?P<name>[a-z]+)\b[ :(-]*(?P<duration>.*?)\)?")
_REST_OF_A_DURATION = re.compile(r"a half|a quarter|[0-9]+ ?(?:h(?:(?:ou)?rs?)?|m(?:in(?:ute)?s?)?|s(?:ec(?:ond)?s?)?)")
_A_TIME = re.compile(r"(?:for )?[0-9d+]+ ?(?:round|turn|minute|hour|day)s?")
_POINTS = re.compile(r" (?:points?|pts)\.?$", re.IGNORECASE)


def parse_points(text: str) -> tuple[Term, ...]:
    """Points of Fear or Vitality: a number, or dice."""
    refuse_range(text)
    terms = parse_dice(_POINTS.sub("", text))
    most = bounds(terms)[1]
    rolled = any(term.sides for term in terms)
    limits.within("The most that those dice can give" if rolled else "Points", most, 1, limits.POINTS)
    return terms


def _parts(text: str) -> list[str]:
    """Splits stakes into separate costs. `1 hour and 30 min` stays in one piece."""
    parts: list[str] = []
    for line in text.splitlines():
        for piece in _SEPARATOR.split(_LEAD_IN.sub("", re.sub(r"(?<![a-z])hp\b", "vitality", normalised(line)))):
            part = piece.strip(" .")
            if parts and CONDITION_NAMES.exact(parts[-1]) and _A_TIME.fullmatch(part):
                parts[-1] += f" {part}"
            elif parts and _REST_OF_A_DURATION.fullmatch(part):
                parts[-1] += f" and {part}"
            elif part:
                parts.append(part)
    return parts


def _amount(match: re.Match[str], verb: str) -> tuple[str, tuple[Term, ...]]:
    """The kind of a cost ("fear" or "damage") and its dice. Refuses a gain of Vitality or a loss of Fear."""
    track, amount = match["track"], match["amount"]
    gained, lost = verb in ("gain", "add") or amount[0] == "+", verb == "lose" or amount[0] == "-"
    if (track == "vitality" and gained) or (track == "fear" and lost):
        raise Refusal("Stakes are what failure costs, so they can't restore Vitality or ease Fear.")
    return "fear" if track == "fear" else "damage", parse_points(amount.lstrip("+-"))


def _condition(part: str) -> StakedCondition:
    match = _CONDITION.fullmatch(part)
    if match and match["name"] in ("fear", "damage", "dmg", "vitality"):
        raise Refusal(f"{quoted(part)} doesn't say how much.")
    if match and (name := CONDITION_NAMES.exact(match["name"])):
        return StakedCondition(name=name, duration=parse_duration(match["duration"]) if match["duration"] else None)
    near = CONDITION_NAMES.nearest(match["name"]) if match and len(match["name"]) > 3 else []
    advice = f" Did you mean {near[0]}?" if near else ""
    raise Refusal(f"I can't read {quoted(part)} as Fear, damage or a Condition.{advice}")


def parse_stakes(text: str) -> Stakes:
    """Parses stakes. Every refusal ends with an example."""
    try:
        return _stakes(text)
    except Refusal as refusal:
        raise Refusal(f"{refusal} {_EXAMPLE}") from None


def _stakes(text: str) -> Stakes:
    amounts: dict[str, tuple[Term, ...]] = {"fear": (), "damage": ()}
    conditions: dict[str, StakedCondition] = {}
    parts = _parts(limits.printable("The stakes", text, MAX_CHARACTERS))
    if not parts:
        raise Refusal("The stakes are empty.")
    while parts:
        part, verb = parts.pop(0), ""
        if begun := _VERB.match(part):
            part, verb = part[begun.end() :], begun["verb"]
        match = _AMOUNT_LAST.fullmatch(part)
        if match is None and not CONDITION_NAMES.exact(part.split()[0]):
            match = _AMOUNT_FIRST.match(part)
        if match:
            track, terms = _amount(match, verb)
            amounts[track] = parse_points(notation(amounts[track] + terms))
            parts[:0] = _parts(part[match.end() :])
            continue
        condition = _condition(part)
        if conditions.setdefault(condition.name, condition) != condition:
            raise Refusal(f"{condition.name} is in the stakes twice. Keep one.")
    return Stakes(fear=amounts["fear"], damage=amounts["damage"], conditions=tuple(conditions.values()))


def stakes_text(stakes: Stakes) -> str:
    amounts = {"Fear": stakes.fear, "damage": stakes.damage}
    parts = [f"{notation(terms)} {label}" for label, terms in amounts.items() if terms]
    parts += [f"{c.name} {duration_text(c.duration)}" if c.duration else c.name for c in stakes.conditions]
    return ", ".join(parts)
