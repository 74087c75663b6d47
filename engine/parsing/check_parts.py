"""Splits a typed check, such as `Vision d8+2 vs Hard`, into its parts."""

import re
from dataclasses import dataclass, field

from engine.constants import FAVOURED_BONUS
from engine.dice import normalised

FAVOURED_WORDS = frozenset({"favoured", "favored"})
_LEVEL = r"(?:very ?)?(?:easy|hard)|medium|impossible"
_NUMBER = r"[0-9]{1,9}(?![0-9]|[.,][0-9]|d[0-9])"
_END = r"(?![a-z])"
_RANK = rf"(?:skill )?(?:ranks?|skill|level|lvl|r){_END}"
_BONUS = rf"(?:bonus|mod|modifier|penalty){_END}"
AGAINST = rf"(?:vs|v(?= ?[0-9])|versus|against|at|rc|dc|tn|target|difficulty|diff|needs?){_END}\.?|>=|≥"
_FILLER = "an?|the|my|and|with|on|in|for|of|is|make|roll|check|test|reality|skill|die|dice"
# The first pattern that matches wins. Each has one named group, around its value.
_PARTS = re.compile(
    "|".join(
        (
            r"(?:^1 |1)?d ?(?P<dice>[0-9]{1,4})(?![0-9])",
            rf"(?:(?:{AGAINST}) ?)+(?P<rcs>{_NUMBER}(?![+-][0-9])(?: ?(?:{_LEVEL}))?|(?:{_LEVEL})(?: ?{_NUMBER})?)"
            r"(?:\+(?! ?[0-9])| or (?:more|higher|better))?",
            rf"(?P<levels>(?:{_LEVEL})(?: {_NUMBER})?){_END}",
            rf"(?:\+ ?)?(?P<ranks>{_RANK} ?\+? ?{_NUMBER}|{_NUMBER} ?{_RANK}(?! ?[0-9])|no rank|unranked)",
            rf"(?:\+ ?)?(?P<bonuses>{_BONUS} ?[+-]? ?{_NUMBER}|(?:- ?)?{_NUMBER} ?{_BONUS}(?! ?[0-9]))",
            rf"(?P<signed>[+-] ?{_NUMBER})",
            rf"(?P<bare>{_NUMBER})",
            rf"(?P<shifts>(?:up|down)graded?){_END}",
            rf"(?P<filler>(?:{_FILLER}){_END}|[-+/](?= ?[a-z]))",
            r"(?P<words>[^\W\d]+)",
            r"(?P<unread>[0-9]\S*|\S)",
        )
    )
)
_PUNCTUATION = re.compile(r"^/rc\b|(?<=[a-z]) - (?=[0-9]+ d[0-9])|[()\[\]:;'’]|,(?![0-9])|(?<![0-9]),|[?!]+$")


@dataclass
class CheckParts:
    """The parts of a typed check, each list in the order typed.

    `signed` and `bare` numbers were typed with no label.
    """

    words: list[str] = field(default_factory=list)
    dice: list[int] = field(default_factory=list)
    ranks: list[int] = field(default_factory=list)
    bonuses: list[int] = field(default_factory=list)
    signed: list[int] = field(default_factory=list)
    bare: list[int] = field(default_factory=list)
    shifts: list[int] = field(default_factory=list)
    difficulties: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)


def _number(text: str) -> int:
    size = int(re.sub("[^0-9]", "", text) or 0)
    return -size if "-" in text or "penalty" in text else size


def check_parts(text: str) -> CheckParts:
    parts = CheckParts()
    for match in _PARTS.finditer(" ".join(_PUNCTUATION.sub(" ", normalised(text)).split())):
        kind = match.lastgroup or ""
        typed = match[kind]
        if kind in ("rcs", "levels"):
            parts.difficulties.append(typed)
        elif kind == "shifts":
            parts.shifts.append(1 if typed.startswith("up") else -1)
        elif typed in FAVOURED_WORDS and parts.signed[-1:] == [FAVOURED_BONUS] and (parts.ranks or parts.signed[:-1]):
            continue  # This word only labels the last +1.
        elif kind in ("words", "unread"):
            getattr(parts, kind).append(typed)
        elif kind == "bare" and not (parts.dice or parts.words) and re.match(" d ?[0-9]", match.string[match.end() :]):
            parts.unread.append(typed)  # In "2 d8" the 2 is a number of dice.
        elif kind != "filler":
            getattr(parts, kind).append(_number(typed))
    return parts
