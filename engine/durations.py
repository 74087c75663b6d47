"""A length of game time as the user gave it. Its dice are not rolled yet, and it may have no unit."""

from dataclasses import dataclass

from engine import limits
from engine.constants import ROUND_SECONDS, TURN_SECONDS
from engine.dice import Term, bounds, notation
from engine.errors import Refusal

UNIT_SECONDS = {
    "second": 1,
    "round": ROUND_SECONDS,
    "minute": 60,
    "turn": TURN_SECONDS,
    "hour": 3600,
    "day": 86_400,
    "week": 604_800,
}
_UNIT_NAMES = {seconds: name for name, seconds in UNIT_SECONDS.items()}


@dataclass(frozen=True, slots=True)
class Duration:
    """`amount` times `unit`, which is in seconds. With no unit, it counts in the current Phase's Turns or Rounds."""

    amount: tuple[Term, ...]
    unit: int | None


def check_length(amount: tuple[Term, ...], unit: int) -> None:
    """Refuses a duration if any roll of its dice could be outside the limits."""
    least, most = bounds(amount)
    if least < 1 or most * unit > limits.DURATION_HOURS * 3600:
        dice = ", whatever its dice show" if least < most else ""
        raise Refusal(
            f"A duration is more than nothing and at most {limits.DURATION_HOURS:,} hours{dice}. "
            "Leave it out for no end."
        )


def duration_text(duration: Duration) -> str:
    amount = notation(duration.amount)
    if duration.unit is None:
        return amount
    return f"{amount} {_UNIT_NAMES[duration.unit]}{'' if amount == '1' else 's'}"
