import asyncio

import pytest

from tests.flows.support.table import open_table


@pytest.fixture(autouse=True)
def no_faults(caplog):
    """The bot answers its own faults politely, so they must be looked for in the log."""
    yield
    assert not [record.getMessage() for record in caplog.get_records("call") if " failed with " in record.getMessage()]


@pytest.fixture
async def server(tmp_path):
    """No campaign yet. SimCord must start and stop in one task, which a fixture does not."""
    ready, done = asyncio.Future(), asyncio.Event()

    async def hold():
        async with open_table(tmp_path / "veil.sqlite3") as table:
            ready.set_result(table)
            await done.wait()

    task = asyncio.create_task(hold())
    await asyncio.wait([ready, task], return_when=asyncio.FIRST_COMPLETED)
    yield ready.result() if ready.done() else task.result()
    done.set()
    await task


@pytest.fixture
async def table(server):
    """A campaign in its Prologue, with Ada, Ben and Cleo in play. Dev has no Investigator."""
    await server.seat("Ada", "Ben", "Cleo")
    return server
