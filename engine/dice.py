"""The source of chance, and plain dice notation."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal, NamedTuple, Protocol, cast

from engine import limits
from engine.constants import LADDER
from engine.errors import Refusal, quoted
from engine.number_words import in_digits

# Keep or drop, the highest or the lowest.
Pick = Literal["", "kh", "kl", "dh", "dl"]


class Dice(Protocol):
    """A source of random numbers. The engine is always given one, and never makes its own."""

    def roll(self, sides: int) -> int:
        """A number from 1 to `sides`."""


class DieValue(NamedTuple):
    """The value of one rolled die. A d66 has two faces, for its tens and its units."""

    value: int
    faces: tuple[int, ...]
    kept: bool


@dataclass(frozen=True, slots=True)
class Term:
    """One term of dice notation: `count` dice, or the number `count` if `sides` is 0, multiplied by `times`.

    `4d6dl1` has `pick` "dl" and `picked` 1. A d66 has 6 `sides` and 2 `digits`.
    """

    sign: int
    count: int
    sides: int = 0
    digits: int = 1
    pick: Pick = ""
    picked: int = 0
    times: int = 1

    def __str__(self) -> str:
        return self.unmultiplied if self.times == 1 else f"{self.unmultiplied}×{self.times}"

    @property
    def unmultiplied(self) -> str:
        if not self.sides:
            return str(self.count)
        pick = f"{self.pick}{self.picked}" if self.pick else ""
        return f"{self.count if self.count > 1 else ''}d{str(self.sides) * self.digits}{pick}"

    @property
    def physical_dice(self) -> int:
        return self.count * self.digits if self.sides else 0

    @property
    def kept(self) -> int:
        return self.picked if self.pick in ("kh", "kl") else self.count - self.picked

    def read(self, faces: tuple[int, ...]) -> list[DieValue]:
        groups = [faces[at : at + self.digits] for at in range(0, len(faces), self.digits)]
        best_first = sorted(range(len(groups)), key=groups.__getitem__, reverse=self.pick in ("kh", "dl"))
        kept = set(best_first[: self.kept])
        return [DieValue(int("".join(map(str, group))), group, at in kept) for at, group in enumerate(groups)]

    def value(self, faces: tuple[int, ...]) -> int:
        number = sum(die.value for die in self.read(faces) if die.kept) if self.sides else self.count
        return self.sign * number * self.times


@dataclass(frozen=True, slots=True)
class Thrown:
    """Dice notation after it is rolled: the faces of each term, dropped dice included."""

    terms: tuple[Term, ...]
    faces: tuple[tuple[int, ...], ...]

    @property
    def total(self) -> int:
        return sum(term.value(faces) for term, faces in zip(self.terms, self.faces, strict=True))

    def dice(self) -> Iterator[tuple[int, int]]:
        """The sides and the face of each physical die."""
        for term, faces in zip(self.terms, self.faces, strict=True):
            yield from ((term.sides, face) for face in faces)


def notation(terms: tuple[Term, ...]) -> str:
    return "".join(f"{'+' if term.sign > 0 else '-'}{term}" for term in terms).removeprefix("+")


def throw(dice: Dice, terms: tuple[Term, ...]) -> Thrown:
    return Thrown(terms, tuple(tuple(dice.roll(term.sides) for _ in range(term.physical_dice)) for term in terms))


def bounds(terms: tuple[Term, ...]) -> tuple[int, int]:
    """The least and the most that a throw can total."""
    ends = [[term.value((face,) * term.physical_dice) for face in (1, term.sides)] for term in terms]
    return sum(map(min, ends)), sum(map(max, ends))


_DASHES = str.maketrans("−–—‐", "----")
_QUOTES = "\"'“”‘’"
_SPOKEN = {
    r"^an? (?=d)": "",
    r"(?<=[0-9]) and an? (?=d)": "+",
    r"(?<=[0-9])['’]?s\b": "",
    r"\btimes\b": "x",
    r"×": "*",
    r"\bkeep (?:the )?(?:highest|high|best)\b": "kh",
    r"\bkeep (?:the )?(?:lowest|low|worst)\b": "kl",
    r"\bdrop (?:the )?(?:highest|high|best)\b": "dh",
    r"\bdrop (?:the )?(?:lowest|low|worst)\b": "dl",
}
_DIE = r"(?P<count>[0-9]*) ?d ?(?P<sides>[0-9]+|%)(?: ?(?P<pick>[kd][hl]|k) ?(?P<picked>[0-9]*))?"
# An x is allowed only after the dice, because other bots read 6x4d6 as six rolls.
_TERM = re.compile(
    r" ?(?P<signs>[+-]? ?[+-]?) ?(?:(?P<before>[0-9]+) ?\* ?(?=[0-9]* ?d|\())?"
    rf"(?:{_DIE}|(?P<number>[0-9]+)|\((?P<group>[^()]+)\))(?: ?[*x] ?(?P<after>[0-9]+))? ?"
)
# The sides and digits of dice whose names are not their number of sides.
_NAMED_DICE = {"%": (100, 1), "00": (100, 1), "000": (1000, 1), "66": (6, 2), "666": (6, 3)}
_LARGEST_NUMBER = 1_000_000
_LARGEST_MULTIPLIER = 1_000
_ADVICE = {
    r"\b(?:dis)?adv|\bdis\b": "For the better of two dice write 2d20kh1, and for the worse 2d20kl1.",
    r"!|\bexplod|\bre-?roll|[0-9] ?r[or]?[0-9<]": "Dice here don't explode or roll again. Write them like 2d6 + 3.",
    r"[/÷]|\bhal[fv]|\bdivide": "Dice here can't be divided. Write them like 2d6 + 3.",
    r"[<>=]|\b(?:vs|dc|rc)\b": "Dice here don't compare their total. For a check, use /rc skill:d8+2 vs 10.",
    r"^[0-9]+ ?x|\btwice\b|\btimes$": "One roll gives one total. To multiply it, write 3d6*5.",
    r"[0-9]d[0-9]+d[0-9]": "To drop the lowest die write 4d6dl1, and to add dice 2d6+d4.",
}


def plain(text: str) -> str:
    """The text in lower case, with the special digits, dashes and spaces that phones type replaced by plain ones."""
    return " ".join(unicodedata.normalize("NFKC", text).lower().translate(_DASHES).split())


def normalised(text: str) -> str:
    """Like `plain`, but also strips the quotes and full stop that phones add, and turns number words into digits."""
    source = in_digits(plain(text).lstrip(_QUOTES).rstrip(f"{_QUOTES}. "))
    return re.sub(r"\bminus\b ?", "-", re.sub(r"\bplus\b ?", "+", source))


def refuse_range(text: str) -> None:
    """Refuses a range such as 5-10, which would otherwise be read as a subtraction."""
    if re.fullmatch(r"[0-9]+ ?(?:-|to) ?[0-9]+", normalised(text)):
        raise Refusal(f"{quoted(text)} looks like a range. Give one number, or dice such as d6+4.")


def _unreadable(text: str, more: str = "") -> Refusal:
    matching = (advice for pattern, advice in _ADVICE.items() if re.search(pattern, plain(text)))
    advice = next(matching, "Write them like d100, 2d6 + 3, 2d20kh1 or 3d6*5.")
    return Refusal(f"I can't read {quoted(text)} as dice. {advice} {more}".strip())


def _dice_term(match: re.Match[str]) -> Term:
    sides, digits = _NAMED_DICE.get(match["sides"]) or (int(match["sides"]), 1)
    count = limits.within("The number of dice", int(match["count"] or 1), 1, limits.DICE)
    term = Term(1, count, limits.within("A die's sides", sides, 1, limits.SIDES), digits)
    if not match["pick"]:
        return term
    pick = cast("Pick", "kh" if match["pick"] == "k" else match["pick"])
    term = replace(term, pick=pick, picked=int(match["picked"] or 1))
    if not 0 < term.kept < count:
        raise Refusal(f"{term} must keep some of its dice and drop the rest, as 2d20kh1 and 4d6dl1 do.")
    return term


def _sum(source: str) -> list[Term] | None:
    """Parses a sum of terms, or returns None. A bracket's sign and multiplier apply to each term in it."""
    terms, at = list[Term](), 0
    while at < len(source) or not terms:
        match = _TERM.match(source, at)
        if not match or (terms and not match["signs"].strip()):
            return None
        if match["group"]:
            parts = _sum(match["group"])
        elif match["number"]:
            parts = [Term(1, limits.within("A number in a roll", int(match["number"]), 0, _LARGEST_NUMBER))]
        else:
            parts = [_dice_term(match)]
        # A phone turns two hyphens into one dash, so a double minus is refused.
        if parts is None or match["signs"].count("-") > 1:
            return None
        sign = -1 if "-" in match["signs"] else 1
        for part in parts:
            times = part.times * int(match["before"] or 1) * int(match["after"] or 1)
            limits.within("A multiplier", times, 1, _LARGEST_MULTIPLIER)
            terms.append(replace(part, sign=sign * part.sign, times=times))
        at = match.end()
    return terms


def _terms(text: str) -> tuple[Term, ...] | None:
    # Normalising would turn d6² into d62.
    if any(unicodedata.category(character) == "No" for character in text):
        return None
    source = normalised(text)
    for spoken, written in _SPOKEN.items():
        source = re.sub(spoken, written, source)
    terms = _sum(source)
    if terms is None:
        return None
    limits.within("The number of dice", max(sum(term.physical_dice for term in terms), 1), 1, limits.DICE)
    return tuple(terms)


@lru_cache(maxsize=256)
def parse_dice(text: str) -> tuple[Term, ...]:
    """Parses an amount: dice, a plain number, or a sum of them."""
    terms = _terms(limits.one_line("Dice", text, limits.REASON))
    if terms is None:
        raise _unreadable(text)
    return terms


_COMMAND = re.compile(r"^(?:[/!]r|[/!]?roll)(?: an?)? ", re.IGNORECASE)
_BARE_SIDES = re.compile(r"(?:[0-9]+|%)\.?")
_AROUND_A_WORD = "()[]\"“”'‘’.,:;?!"
# Words that might change the roll, and so are never read as its reason.
_DICE_WORD = re.compile(
    r".*[0-9+*×/÷%<>=^].*|-.*|[b-hj-z]?|[kd][hlf]|r[or]|c[sf]|(?:dis)?adv(?:antaged?)?|dis|explod\w*|re-?roll\w*"
    r"|plus|minus|times|add|subtract|divided?|half|halved?|doubled?|tripled?|twice|thrice|each|max(?:imum)?|min(?:imum)?"
    r"|keep|drop|high(?:er|est)?|low(?:er|est)?|best|worst|(?:up|down)graded?|bonus|penalty"
    r"|pair|couple|few|several|dozen|hundred|squared"
)
# What dictation writes for the count in "two d6".
_SOUNDS_LIKE_A_NUMBER = ("won", "to", "too", "tree", "for", "fore", "ate")


def _is_dice_word(word: str) -> bool:
    return bool(_DICE_WORD.fullmatch(in_digits(plain(word).strip(_AROUND_A_WORD))))


def _count_is_ambiguous(before: list[str], dice: str) -> bool:
    """Whether the split between reason and dice is unclear.

    In "Rat 2 d6" the 2 may be in the name, and in "too d6" the word may mean two.
    """
    if not before:
        return False
    return normalised(dice).isdigit() or (
        normalised(dice).startswith("d") and before[-1].lower() in _SOUNDS_LIKE_A_NUMBER
    )


def _reason(words: list[str]) -> str:
    text = " ".join(words).strip(" ,:;")
    return text[1:-1] if re.fullmatch(r"\([^()]*\)|\[[^][]*\]", text) else text


def parse_roll(text: str) -> tuple[tuple[Term, ...], str]:
    """Parses the text of /roll into dice and a reason, which is the words around the dice and anything after a #."""
    typed, _, comment = _COMMAND.sub("", limits.one_line("A roll", text, limits.REASON)).partition("#")
    words = typed.split()
    if _BARE_SIDES.fullmatch(plain(typed)):
        return parse_dice(f"d{typed}"), comment.strip()
    marked = [at for at, word in enumerate(words) if _is_dice_word(word)]
    if not marked:
        raise _unreadable(text)
    before, dice, after = words[: marked[0]], words[marked[0] : marked[-1] + 1], words[marked[-1] + 1 :]
    terms = _terms(" ".join(dice).rstrip(",:;?"))
    if terms is None or _count_is_ambiguous(before, dice[0]):
        hint = "If some of it is the reason, put that last, after a #." if len(words) > 1 else ""
        raise _unreadable(text, hint)
    if not any(term.sides for term in terms):
        raise Refusal(f"{quoted(text)} has no dice in it. Write them with a d, like d20 + 3 or 2d6.")
    return terms, " ".join(filter(None, (_reason(before), _reason(after), comment.strip())))


def on_ladder(sides: int) -> int:
    """Returns `sides`, or refuses if it is not one of the game's dice."""
    if sides not in LADDER:
        raise Refusal(f"There is no d{sides} on the ladder. Use d4, d6, d8, d10, d12 or d20.")
    return sides
