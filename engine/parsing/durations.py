"""Reading a duration: `3 rounds`, `1d4 turns`, `1h30`, `half an hour`, or a bare number."""

import re
from fractions import Fraction

from engine import limits
from engine.constants import ROUND_SECONDS
from engine.dice import Term, normalised, parse_dice
from engine.durations import UNIT_SECONDS, Duration, check_length
from engine.errors import Refusal, quoted
from engine.names import Names

_UNITS = Names(
    "unit of time",
    UNIT_SECONDS,
    {"rnd": "round", "rd": "round", "hr": "hour", "wk": "week"},
    "Use rounds, turns, minutes, hours, days or weeks.",
)
_SECOND, _MINUTE, _HOUR = (UNIT_SECONDS[name] for name in ("second", "minute", "hour"))
# The unit of a last number that has none, by the unit before it: in 1h30, the 30 is minutes.
_NEXT_SMALLER_UNIT = {_HOUR: _MINUTE, _MINUTE: _SECOND}
_FRACTIONS = str.maketrans({"½": " 1/2", "¼": " 1/4", "¾": " 3/4"})
# These replacements are applied in order, and leave only digits and units.
_SPOKEN = {
    r"^for ": "",
    r"^1[ -]half(?= [a-z])": "half",
    r"^3[ -]quarters": "3/4",
    r"(?<![0-9][ -])\b(?:a )?half\b": "1/2",
    r"(?<![0-9][ -])\b(?:a )?quarter\b": "1/4",
    r"(?<=/[24])(?: of)? an? ": " ",
    r"^an? ": "1 ",
    r"(?<=[0-9]),(?=[0-9]{3}\b)": "",
    r"(?<=[0-9]),(?=[0-9]{1,2} ?[a-z])": ".",
    r"(?<=[0-9]) and (?=[13]/[24])": " ",
    r"([a-z]+) and ([13]/[24])\.?$": r"\1 \2 \1",
}
_SPAN = re.compile(
    r"(?P<number>(?:[0-9]{1,9} )?[13]/[24]|[0-9]{0,9}\.[0-9]{1,2}|[0-9]{1,9})(?![0-9])"
    r"[ -]?(?P<unit>[a-z]*)[ ,.]*(?:and )?"
)
_HAS_DICE = re.compile(r"(?<![a-z])d(?:[0-9%]| [0-9]+(?![0-9.]| ?[hm]))")
_ROLLED = re.compile(r"(?P<dice>.*[0-9%)](?:[kd][hl])?) ?(?P<unit>[a-z]*)\.?")
_CLOCK_OR_DECIMAL = re.compile(r"[0-9]\.(?:15|30|45) ?h")
_DAYS_AND_MORE = re.compile(r"[0-9]+d[0-9]+h ?[0-9].*")
_DAYS_OR_DICE = re.compile(r"([0-9]+)d([0-9]+)([hm][a-z]*)\.?")


def _unreadable(text: str) -> Refusal:
    return Refusal(f"I can't read {quoted(text)} as a duration. Write it like 3 rounds, 1d4 turns or 1 hour 30 min.")


def _unit(word: str) -> int:
    singular = word.removesuffix("s") or word
    return _UNITS.find(singular if _UNITS.beginning_with(singular) else word)


def _parse_rolled(source: str, text: str) -> Duration:
    if both := _DAYS_OR_DICE.fullmatch(source):
        first, second, unit = both.groups()
        raise Refusal(
            f"{quoted(text)} could be days or dice. "
            f"Write {first} days {second} {unit}, or {first}d{second} {unit} with a space to roll it."
        )
    match = _ROLLED.fullmatch(source)
    if not match:
        raise _unreadable(text)
    return Duration(parse_dice(match["dice"]), _unit(match["unit"]) if match["unit"] else None)


def _parse_fixed(source: str, text: str) -> Duration:
    spans = [(sum(map(Fraction, number.split()), Fraction()), unit) for number, unit in _SPAN.findall(source)]
    if not spans or _SPAN.sub("", source) or not all(unit for _, unit in spans[:-1]):
        raise _unreadable(text)
    units = [_unit(unit) for _, unit in spans if unit]
    last = spans[-1][0]
    if len(set(units)) < len(units) and last >= 1:
        raise Refusal(f"{quoted(text)} gives one unit twice. Give it once, as in 4 rounds.")
    if _CLOCK_OR_DECIMAL.search(source):
        raise Refusal(f"{quoted(text)} could be a decimal, or hours and minutes. Write it like 1 hour 30 min.")
    if not units:
        if last.denominator > 1:
            raise Refusal(f"{quoted(text)} is not a whole number. Give it a unit, as in 1.5 turns.")
        return Duration((Term(1, int(last)),), None)
    if len(units) < len(spans):
        if units[-1] not in _NEXT_SMALLER_UNIT or last >= 60 or last.denominator > 1:
            raise _unreadable(text)
        units.append(_NEXT_SMALLER_UNIT[units[-1]])
    seconds = round(sum(number * unit for (number, _), unit in zip(spans, units, strict=True)))
    whole = next(unit for unit in (min(units), _HOUR, _MINUTE, _SECOND) if seconds % unit == 0)
    return Duration((Term(1, seconds // whole),), whole)


def parse_duration(text: str) -> Duration:
    """Parses a duration.

    One with no unit is checked against the limit as Rounds, so check it again once its unit is known.
    """
    source = normalised(limits.one_line("A duration", text, limits.REASON).translate(_FRACTIONS))
    for spoken, written in _SPOKEN.items():
        source = re.sub(spoken, written, source)
    if _HAS_DICE.search(source) and not _DAYS_AND_MORE.fullmatch(source):
        duration = _parse_rolled(source, text)
    else:
        duration = _parse_fixed(source, text)
    check_length(duration.amount, duration.unit or ROUND_SECONDS)
    return duration
