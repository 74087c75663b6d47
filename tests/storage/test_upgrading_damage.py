"""A damaged row does not stop an upgrade, which every other campaign waits for. It is still found afterwards."""

import shutil
from pathlib import Path

import pytest

from bot.storage.soundness import damage_in
from tests.storage.disk import sql

RELEASED = Path(__file__).parents[1] / "fixtures" / "2.0.0-played" / "veil.sqlite3"


@pytest.mark.parametrize("damage", ["'?'", "x'ff'"], ids=["not JSON", "not UTF-8"])
@pytest.mark.parametrize(
    ("table", "column"),
    [("campaigns", "body"), ("records", "body"), *(("journal", each) for each in ("events", "links", "changes"))],
)
def test_damaged_rows_of_format_2_are_upgraded_as_they_are(tmp_path, table, column, damage):
    path = Path(shutil.copy(RELEASED, tmp_path))
    sql(path, f"UPDATE {table} SET {column} = CAST({damage} || {column} AS TEXT)")
    [(rows,)] = sql(path, f"SELECT count(*) FROM {table}")
    assert [row.table for row in damage_in(path)] == [table] * rows
