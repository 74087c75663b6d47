"""Reading how often a counter ticks, and a change to its count."""

import re

from engine.dice import normalised
from engine.errors import Refusal, quoted
from engine.model.counters import Every
from engine.rules.sheets import NumberEdit

_PACES: dict[str, Every | None] = {"round": "round", "turn": "turn", "hour": "hour", "never": None, "none": None}
_PACE = re.compile(r"(?:once )?(?:(?:every|each|per|an?|1|one) )?(round|turn|hour|never|none)(?:s|ly)?")
_MOVE = re.compile(r"([+-]?) ?([0-9]{1,9})")


def parse_every(text: str) -> Every | None:
    """Parses how often a counter ticks. None means never."""
    if match := _PACE.fullmatch(normalised(text)):
        return _PACES[match[1]]
    raise Refusal(f"A counter ticks every round, turn or hour, or never. I can't read {quoted(text)} as one of those.")


def parse_count_edit(text: str) -> NumberEdit:
    """Parses a change of count: `3` sets it, and `+1` or `-2` moves it."""
    if match := _MOVE.fullmatch(normalised(text)):
        return NumberEdit(int(match[1] + match[2]), relative=bool(match[1]))
    raise Refusal(f"I can't read {quoted(text)} as a count. Write 3 to set it, or +1 or -2 to move it.")
