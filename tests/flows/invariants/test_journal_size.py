"""An entry keeps what changed, not whole sheets."""

import sqlite3
from contextlib import closing

from engine import limits


def bytes_in_use(table):
    with closing(sqlite3.connect(table.path)) as connection:
        pages, free, size = (
            connection.execute(f"PRAGMA {name}").fetchone()[0] for name in ("page_count", "freelist_count", "page_size")
        )
    return (pages - free) * size


async def test_a_change_of_fear_on_four_full_sheets_adds_at_most_2_kib(server):
    await server.seat("Ada", "Ben", "Cleo", "Dev")
    for name in ("Ada", "Ben", "Cleo", "Dev"):
        for half in range(2):
            gear = ", ".join(f"Item {half} {n} ".ljust(limits.NAME, "x") for n in range(limits.GEAR // 2))
            await server.gm("investigator edit", who=name, gear=gear)
        for n in range(10):
            await server.gm("investigator edit", who=name, effects=f"Effect {n} ".ljust(limits.EFFECT, "x"))
    assert len((await server.being("Dev")).gear) == limits.GEAR
    before, changes = bytes_in_use(server), 40
    for n in range(changes):
        assert not (await server.gm("fear set", points=1 + n % 2, who="party")).private
    assert (bytes_in_use(server) - before) / changes <= 2048
