"""SQL that is waiting to be written, and joining many writes' rows into a few statements."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, groupby
from operator import length_hint
from typing import NamedTuple

from bot.storage.readers import SqlRow

_ROW_BYTES = 100
# Few sizes, so that SQLite has few statements to prepare.
_ROWS_AT_ONCE = (32, 8, 3, 1)
_ONE_ROW = re.compile(r"(?<=VALUES )\([^()]*\)")


class Statement(NamedTuple):
    """SQL that is run once for each row.

    One that is `joinable` is an INSERT of VALUES, and the only such one for its table. It may run before or after any
    other joinable one to the same effect.
    """

    sql: str
    rows: Sequence[SqlRow]
    joinable: bool = False


def estimated_bytes(statements: Iterable[Statement]) -> int:
    """About the most that these could add to the database."""
    rows = [row for statement in statements for row in statement.rows]
    return _ROW_BYTES * len(rows) + sum(map(length_hint, chain.from_iterable(rows)))


def once(sql: str, *values: object) -> Statement:
    return Statement(sql, [values])


@cache
def _for_rows(sql: str, count: int) -> str:
    return _ONE_ROW.sub(lambda row: ", ".join([row[0]] * count), sql, count=1)


def _as_few(run: Iterable[Statement]) -> Iterator[Statement]:
    by_sql: dict[str, list[SqlRow]] = {}
    for statement in run:
        by_sql.setdefault(statement.sql, []).extend(statement.rows)
    for sql, rows in by_sql.items():
        for count in _ROWS_AT_ONCE:
            if taken := len(rows) // count * count:
                wide = [tuple(chain.from_iterable(rows[at : at + count])) for at in range(0, taken, count)]
                yield Statement(_for_rows(sql, count), wide)
                del rows[:taken]


def joined(statements: Iterable[Statement]) -> list[Statement]:
    """The same writes in fewer steps. After each step, SQLite's thread must wait for its turn at the interpreter."""
    runs = groupby((each for each in statements if each.rows), lambda each: each.joinable)
    return [statement for joinable, run in runs for statement in (_as_few(run) if joinable else run)]
