import asyncio
import gc

import pytest

from tests.storage.disk import opened, play


def pytest_collection_finish():
    """The collector took a tenth of the run, most of it in looking again at modules and tests."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "veil.sqlite3"


@pytest.fixture
async def database(path):
    async with opened(path) as database:
        yield database


@pytest.fixture(scope="session")
def played(tmp_path_factory):
    """A database with two campaigns, to be copied."""
    path = tmp_path_factory.mktemp("played") / "veil.sqlite3"
    asyncio.run(play(path))
    return path
