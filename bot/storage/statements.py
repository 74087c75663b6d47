"""SQL that is waiting to be written."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, groupby
from operator import length_hint
from typing import NamedTuple

import orjson

from bot.storage.readers import SqlRow

_ROW_BYTES = 100
_MOST_ROWS_AT_ONCE = 128


class Statement(NamedTuple):
    """SQL that is run once for each row."""

    sql: str
    rows: Sequence[SqlRow]


class Insert(Statement):
    """An INSERT with one VALUES list. Its order among other kinds of `Insert` does not matter."""


def batched(statements: Iterable[Statement]) -> Iterator[Statement]:
    """The same work in fewer runs: neighbouring `Insert`s with the same SQL add several rows in each.

    For every run, SQLite's thread must wait several times for the event loop to let go of the interpreter.
    """
    for are_inserts, neighbours in groupby(statements, lambda each: isinstance(each, Insert)):
        if not are_inserts:
            yield from neighbours
            continue
        rows_of = defaultdict[str, list[SqlRow]](list)
        for sql, rows in neighbours:
            rows_of[sql] += rows
        for sql, rows in rows_of.items():
            # Only powers of two, so that few statements have to be prepared and kept.
            count = _MOST_ROWS_AT_ONCE
            while rows:
                while count > len(rows):
                    count //= 2
                yield once(_for_several_rows(sql, count), *chain.from_iterable(rows[:count]))
                del rows[:count]


@cache
def _for_several_rows(insert: str, count: int) -> str:
    return re.sub(r"(?<=VALUES )\(.*?\)", lambda values: ", ".join([values[0]] * count), insert)


def once(sql: str, *values: object) -> Statement:
    return Statement(sql, [values])


def json_list(values: Iterable[object]) -> str:
    """Many values as one SQL parameter, which the query reads with `json_each`."""
    return orjson.dumps(list(values)).decode()


def estimated_bytes(statements: Iterable[Statement]) -> int:
    """Roughly the most bytes that these statements could add to the database."""
    rows = [row for statement in statements for row in statement.rows]
    return _ROW_BYTES * len(rows) + sum(map(length_hint, chain.from_iterable(rows)))
