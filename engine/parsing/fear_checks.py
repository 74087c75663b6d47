"""Recognises a Fear Check that was typed where a check or dice are expected."""

from engine import limits
from engine.action import who
from engine.constants import CALL_NAMES, FEAR, MAX_FEAR
from engine.errors import Refusal, quoted
from engine.parsing.check_parts import CheckParts, check_parts
from engine.rules.odds import FearQuestion


def _is_fear_check(parts: CheckParts) -> bool:
    return parts.dice == [100] or CALL_NAMES.exact(" ".join(parts.words[:1])) == FEAR


def _fears(parts: CheckParts) -> list[int]:
    numbers = (*parts.bare, *(int(rc) for rc in parts.difficulties if rc.isdigit()))
    return [number for number in numbers if number <= MAX_FEAR]


def fear_check_meant(parts: CheckParts) -> str | None:
    """The /fear check command to suggest if these parts look like a Fear Check. Otherwise None."""
    if not _is_fear_check(parts):
        return None
    fears, modifier = _fears(parts), sum((*parts.signed, *parts.bonuses))
    current = f" current:{fears[0]}" if len(fears) == 1 else ""
    return f"/fear check{current}{f' modifier:{modifier}' if current and 0 < abs(modifier) <= limits.BONUS else ''}"


def parse_fear_question(skill: str, difficulty: str | None, roller: who.Who, bonus: int) -> FearQuestion | None:
    """Parses the options of /odds, where the difficulty is the Fear to beat. None if they are not a Fear Check."""
    if not _is_fear_check(check_parts(limits.one_line("A check", skill, limits.REASON))):
        return None
    text = f"{skill} vs {difficulty}" if difficulty else skill
    parts = check_parts(text)
    fears = _fears(parts)
    other_words = [word for word in parts.words if CALL_NAMES.exact(word) != FEAR]
    unread = other_words or parts.unread or parts.ranks or parts.shifts or parts.dice not in ([], [100])
    if unread or len(fears) > 1 or len(fears) < len(parts.bare) + len(parts.difficulties):
        raise Refusal(f"I can't read {quoted(text)} as a Fear Check. Give Belief and Fear, like d100+5 vs 30.")
    # As with a Rank, only a number that is added to the die overrides the sheet's.
    belief, *others = parts.signed if parts.dice and parts.signed else (None, *parts.signed)
    bonus += sum(filter(None, (*others, *parts.bonuses)))
    return FearQuestion(fears[0] if fears else None, belief, bonus, roller)
