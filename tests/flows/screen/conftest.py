import pytest

from tests.flows.support.screen import Thumb


@pytest.fixture
async def sample(table):
    """The Overseer's thumb on the first page. The sample has begun, and the party is in the schoolroom, in Turn 1."""
    thumb = Thumb(table, shown=(await table.gm.tap(await table.gm("case load"), "Begin")).screen)
    await thumb.follow("Home > Case > The schoolroom > Show the table > Next > Home")
    thumb.taps = 0
    return thumb
