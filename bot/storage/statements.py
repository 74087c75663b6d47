"""SQL that is waiting to be written."""

from collections.abc import Iterable, Sequence
from itertools import chain
from operator import length_hint
from typing import NamedTuple

import orjson

from bot.storage.readers import SqlRow

_ROW_BYTES = 100


class Statement(NamedTuple):
    """SQL that is run once for each row."""

    sql: str
    rows: Sequence[SqlRow]


def once(sql: str, *values: object) -> Statement:
    return Statement(sql, [values])


def json_list(values: Iterable[object]) -> str:
    """Many values as one SQL parameter, which the query reads with `json_each`."""
    return orjson.dumps(list(values)).decode()


def estimated_bytes(statements: Iterable[Statement]) -> int:
    """Roughly the most bytes that these statements could add to the database."""
    rows = [row for statement in statements for row in statement.rows]
    return _ROW_BYTES * len(rows) + sum(map(length_hint, chain.from_iterable(rows)))
