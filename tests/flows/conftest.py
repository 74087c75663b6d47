import pytest

from tests.flows.table import open_table


@pytest.fixture(autouse=True)
def no_faults(caplog):
    """The bot answers its own faults politely, so they must be looked for in the log."""
    yield
    assert not [record.getMessage() for record in caplog.get_records("call") if " failed with " in record.getMessage()]


@pytest.fixture
async def server(tmp_path):
    """No campaign yet."""
    async with open_table(tmp_path / "veil.sqlite3") as table:
        yield table


@pytest.fixture
async def table(server):
    """A campaign in its Prologue, with Ada, Ben and Cleo in play. Dev has no Investigator."""
    await server.seat("Ada", "Ben", "Cleo")
    return server
