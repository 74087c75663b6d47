"""Parses a table's roll numbers, and works out each row's weight."""

import re
from collections import Counter
from contextlib import suppress
from itertools import pairwise, product
from math import prod
from typing import NamedTuple

from engine.constants import LADDER
from engine.dice import Term, bounds, notation, parse_dice, plain
from engine.errors import Refusal, quoted

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = f"(?i:{'|'.join(_MONTHS)})"
_NUMBER = r"[0-9]{1,7}"
_FULL_DATE = r"[0-9]{1,4}[-/.][0-9]{1,2}[-/.][0-9]{2,4}(?: 0?0:00(?::00)?)?"
_DECIMAL = rf"({_NUMBER})[.,]0+"
# A dash that touches only the digit after it is a minus sign, as in "2 -1 to Speed", and belongs to the Effect.
_THROUGH = r"(?:[-–—−‑] ?| [-–—−‑] | ?(?:to|\.\.\.?|…) ?)"
_AND = r"(?:, ?|/| or | & )"
# Everything that may be a row's numbers, including forms that are later refused.
NUMBERS = (
    rf"(?:{_FULL_DATE}|[0-9]{{1,2}}-{_MONTH}|{_MONTH}-[0-9]{{1,2}}|{_NUMBER}[.,]0+"
    rf"|{_NUMBER}(?:{_THROUGH}{_NUMBER}|(?:{_AND}{_NUMBER})+|\+)?)"
)
_DICE = re.compile(r"\b[0-9]?d[0-9]{1,3}(?: ?\+ ?[0-9]?d?[0-9]{1,3})*\b")
# A d10 shows its highest number as 0, and percentile dice as 00.
_TOP_FACES = {"0": 10, "00": 100}
_USUAL_SUMS = [*((2, sides) for sides in LADDER), (3, 6)]
_MAX_OUTCOMES = 1_000_000


class WrittenRow(NamedTuple):
    """A row as it was written: its line, its numbers if it has any, and its text."""

    line: int
    numbers: str
    text: str


class _Span(NamedTuple):
    row: WrittenRow
    low: int
    high: int


def _fault(row: WrittenRow, problem: str) -> Refusal:
    return Refusal(f"Line {row.line} has {quoted(row.numbers)}, which {problem}")


def _span(row: WrittenRow, *, first: bool) -> _Span:
    typed = plain(row.numbers)
    if not typed:
        raise Refusal(
            f"Line {row.line}, {quoted(row.text)}, has no number though others do. "
            "Number it, or join it to the line above."
        )
    if re.fullmatch(_FULL_DATE, typed):
        raise _fault(row, "is a date. Format the spreadsheet's column as text, and type the range again.")
    if typed.endswith("+"):
        raise _fault(row, "has no end. Give its last number too, as in 10-12.")
    if not re.fullmatch(NUMBERS, typed):
        raise _fault(row, "is not a number or a range. Write it like 4 or 4-6.")
    if decimal := re.fullmatch(_DECIMAL, typed):
        typed = decimal[1]
    numbers = [
        _TOP_FACES.get(digits, int(digits)) if at or not first else int(digits)
        for at, digits in enumerate(re.findall("[0-9]+", typed))
    ]
    # A spreadsheet turns the range 1-3 into 03-Jan or 01-Mar, depending on the country.
    if month := re.search(_MONTH, typed):
        numbers = sorted([*numbers, _MONTHS.index(month[0]) + 1])
    if re.search(_AND, typed) and any(later != earlier + 1 for earlier, later in pairwise(numbers)):
        raise _fault(row, "are not numbers in a row. Write a range, like 4-6, or give each its own line.")
    if numbers[-1] < numbers[0]:
        raise _fault(row, "runs backwards. Turn it round.")
    return _Span(row, numbers[0], numbers[-1])


def _named_dice(titles: str) -> list[tuple[Term, ...]]:
    named = []
    for text in _DICE.findall(plain(titles))[:5]:
        with suppress(Refusal):
            named.append(parse_dice(text))
    return named


def _dice(low: int, high: int, titles: str) -> tuple[Term, ...] | None:
    """The dice whose range is `low` to `high`: those named in the titles, or else common ones. None if none fit."""
    named = _named_dice(titles)
    usual = [(Term(1, 1, 6, digits),) for digits in (2, 3)]
    usual += [(Term(1, count, sides),) for count, sides in _USUAL_SUMS]
    for terms in named or usual:
        outcomes = prod(term.sides**term.physical_dice for term in terms)
        if bounds(terms) == (low, high) and outcomes <= _MAX_OUTCOMES and high <= 666:
            return terms
    return None


def _ways(terms: tuple[Term, ...]) -> Counter[int]:
    """The number of ways in which the dice can make each total."""
    ways = Counter([sum(term.count for term in terms if not term.sides)])
    for term in terms:
        values = [term.value(faces) for faces in product(range(1, term.sides + 1), repeat=term.digits)]
        for _ in range(term.count if term.sides else 0):
            before, ways = ways, Counter[int]()
            for total, value in product(before, values):
                ways[total + value] += before[total]
    return ways


def _check_order(spans: list[_Span], possible: Counter[int] | None) -> None:
    for above, span in pairwise(spans):
        due = min((total for total in possible or () if total > above.high), default=above.high + 1)
        if span.low > due:
            raise _fault(span.row, f"skips {due}. Add the missing row, or renumber.")
        if span.low < above.low:
            raise _fault(span.row, f"runs backwards from line {above.row.line}. Put the rows in rising order.")
        if span.low <= above.high:
            raise _fault(span.row, f"repeats a number of line {above.row.line}. Give each number one row.")


def weigh(rows: list[WrittenRow], titles: str) -> tuple[list[int], str]:
    """Each row's weight, and the notation of the dice behind the weights. That is empty for one plain die."""
    spans = [_span(row, first=at == 0) for at, row in enumerate(rows)]
    low, high = min(span.low for span in spans), max(span.high for span in spans)
    if low <= 1:
        _check_order(spans, None)
        if high - low >= _MAX_OUTCOMES:
            raise _fault(rows[-1], f"is past the limit of {_MAX_OUTCOMES:,}. Use smaller numbers.")
        return [span.high - span.low + 1 for span in spans], ""
    if (terms := _dice(low, high, titles)) is None:
        raise _fault(
            rows[0],
            f"starts a table of {low} to {high}, and that does not fit its dice. "
            "Start at 1, or cover all that they can roll and name them in a title, such as 2d6 for 2 to 12.",
        )
    ways = _ways(terms)
    _check_order(spans, ways)
    weights = [sum(ways[total] for total in range(span.low, span.high + 1)) for span in spans]
    if 0 in weights:
        raise _fault(rows[weights.index(0)], f"{notation(terms)} can't roll. Renumber it.")
    return weights, notation(terms)
