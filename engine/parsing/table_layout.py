"""Splits numbered rows that share a line, as in a list that was printed in columns or pasted without line breaks."""

import re
from itertools import pairwise
from typing import NamedTuple

from engine.errors import Refusal, quoted
from engine.parsing.table_columns import TableLine

_NUMBERS = r"(?P<low>[0-9]{1,3})(?: ?[-–] ?(?P<high>[0-9]{1,3}))?"
_FIRST = re.compile(rf"\s*{_NUMBERS}(?P<mark>[.):]| [-–—](?= )|)(?=\s)")


class _Row(NamedTuple):
    low: int
    high: int
    line: TableLine
    after_gap: bool  # a tab or several spaces come before it


def _rows_in(line: TableLine) -> list[_Row]:
    """The numbered rows in a line.

    A later number starts a row if it has the same punctuation as the first, or, if there is none, a capital after it.
    """
    if not (first := _FIRST.match(line.text)):
        return []
    follows = r"\S" if first["mark"] else r"[^\W\da-z]"
    later = re.compile(rf"(?<=[^\s0-9])(?P<gap>\s+){_NUMBERS}{re.escape(first['mark'])}(?=\s+{follows})")
    starts = [first, *later.finditer(line.text, first.end() + 1)]
    ends = [*(match.start() for match in starts[1:]), None]
    return [
        _Row(
            # Percentile dice show their highest number as 00.
            int(match["low"]) or (0 if match is first else 100),
            int(match["high"] or match["low"]),
            TableLine(line.number, line.text[match.start("low") : end].rstrip(",; ")),
            match is not first and match["gap"] != " ",
        )
        for match, end in zip(starts, ends, strict=True)
    ]


def _share_lines(numbered: list[list[_Row]]) -> bool:
    """Whether the numbers in the middle of lines really start rows.

    The 10 in "Fear rises by 10. Run" does not, as it is out of sequence.
    """
    if not numbered or len(numbered[0]) < 2:
        return False
    if len(numbered) == 1:
        return True
    top, firsts = numbered[0], {rows[0].low for rows in numbered}
    due = {top[0].high + 1, numbered[-1][0].high + 1} - firsts
    several = [rows for rows in numbered if len(rows) > 1]
    in_order = all(left.low < right.low for rows in several for left, right in pairwise(rows))
    if any(row.low in due for row in top[1:]):
        return len(several) > 1 or top[1].after_gap
    return in_order and all(rows[1].after_gap and rows[1].low not in firsts for rows in several)


def one_row_to_a_line(lines: list[TableLine]) -> list[TableLine]:
    """The lines with each numbered row on its own line, sorted by number."""
    found = {at: rows for at, line in enumerate(lines) if (rows := _rows_in(line))}
    if not _share_lines(list(found.values())):
        return lines
    first, last = min(found), max(found)
    for at in range(first + 1, min(last + 2, len(lines))):
        if at not in found and (at < last or lines[at].number == lines[last].number + 1):
            raise Refusal(
                f"I can't tell which row line {lines[at].number}, {quoted(lines[at].text)}, belongs to, "
                "as this table has several rows on a line. Put one row on each line."
            )
    rows = sorted((row for rows in found.values() for row in rows), key=lambda row: row.low)
    return [*lines[:first], *(row.line for row in rows), *lines[last + 1 :]]
