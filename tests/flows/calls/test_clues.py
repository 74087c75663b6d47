"""A clue in one message: whoever passes its call can read it."""

import pytest

from tests.flows.support.due import due, on_screen
from tests.flows.support.screen import Thumb

WAY_IN = ["Me", "Case", "Overseer"]
CASE = """# The mill
## Place: The yard
> Mud, and a door.
### Clue: Footprints
Check: Vision 10
> They go into the wall.
### Clue: The ledger
Check: Analysis 15
> A page is cut out.
### Clue: The lamp
Check: Vision 4
> It is still warm.
"""


@pytest.fixture
async def thumb(table):
    """On the screen's first page, with the party in the yard."""
    await table.gm.tap(await table.gm("case load", file=("mill.md", CASE.encode())), "Begin")
    await table.gm("phase", phase="Investigation")
    await table.gm("note reveal", note="The yard")
    thumb = await Thumb(table).open()
    if "Home" in thumb.shown.buttons:
        await thumb.tap("Home")
    thumb.taps = 0
    return thumb


def public_messages(table):
    return [each for each in table.env.backend.messages[table.channel.id].values() if not each.is_ephemeral]


async def knows(player, words):
    return words in await player("case show")


async def test_two_taps_and_one_message_get_a_clue_to_those_who_pass(table, thumb):
    before = len(public_messages(table))
    call = (await thumb.follow("Footprints > Call for it")).public
    assert call.buttons == ["Roll", "Overseer", "Undo"]
    table.roll(9, 2, 2)
    for player in (table.ada, table.ben, table.cleo):
        await player.tap(call, "Roll")
    assert (thumb.taps, len(public_messages(table)) - before) == (2, 1)
    assert call.buttons == ["Read", *WAY_IN] and "Footprints" not in call and await due(table) == []
    await table.restart()
    assert "into the wall" in await table.ada.tap(call, "Read")
    await table.refused(table.ben.tap(call, "Read"), "those who passed")
    assert not await knows(table.ben, "Footprints") and "Footprints" not in await table.ben("history")


async def test_undoing_the_roll_takes_the_clue_back(table, thumb):
    call = (await thumb.follow("Footprints > Call for it")).public
    table.roll(9, 10)
    await table.ada.tap(call, "Roll")
    await table.ben.tap(call, "Roll")
    [_, adas, *_] = await table.gm.suggested("undo", "action")
    undone = await table.gm("undo", action=adas)
    assert "Footprints" not in undone.public and "wall" not in undone.public
    assert not await knows(table.ada, "Footprints") and "into the wall" in await table.ben.tap(call, "Read")
    await table.refused(table.ada.tap(call, "Read"), "those who passed")


async def test_a_reroll_can_earn_it_and_a_pass_is_not_rerolled(table, thumb):
    call = (await thumb.follow("The ledger > Call for it")).public
    table.roll(2, 14)
    await table.ada.tap(call, "Roll")
    assert "Read" not in call.buttons
    await table.ada.tap(call, "Reroll")
    assert "cut out" in await table.ada.tap(call, "Read")
    await table.gm("undo")
    assert "Read" not in call.buttons and not await knows(table.ada, "ledger")
    await table.gm("undo")
    table.roll(14)
    await table.ada.tap(call, "Roll")
    assert "Read" in call.buttons and "Reroll" not in call.buttons


async def test_business_as_usual_is_settled_as_the_call_is_made(table, thumb):
    call = (await thumb.follow("The lamp > Call for it")).public
    assert "3 of 3" in call.line and call.buttons == ["Read", *WAY_IN, "Undo"] and "lamp" not in call
    assert "still warm" in await table.cleo.tap(call, "Read")
    await table.gm.tap(call, "Undo")
    assert not await knows(table.cleo, "lamp")


async def test_one_investigator_is_asked_in_two_taps(table, thumb):
    call = (await thumb.follow("Footprints > Ben")).public
    assert thumb.taps == 2 and "waiting for Ben" in call.line and "Ada" not in call


async def test_three_taps_take_a_check_of_this_turn_as_the_answer(table, thumb):
    table.roll(9)
    await table.ada("rc", skill="Vision")
    call = (await thumb.follow("Footprints > Ada > Take their 11")).public
    assert thumb.taps == 3 and "Ada succeeds: 11 vs RC 10" in call
    assert "into the wall" in await table.ada.tap(call, "Read")
    [_, roll, *_] = await table.gm.suggested("undo", "action")
    assert "depended on" in await table.gm("undo", action=roll)


async def test_a_check_that_was_taken_is_rerolled_on_the_call_alone(table, thumb):
    table.roll(2, 14)
    rolled = await table.ada("rc", skill="Analysis")
    call = (await thumb.follow("The ledger > Ada > Take their 7")).public
    await table.refused(table.ada.tap(rolled.as_posted, "Reroll"), "no longer on offer")
    await table.ada.tap(call, "Reroll")
    assert "19 vs RC 15" in call and "Read" in call.buttons and "(rerolled)" in rolled.line


@pytest.mark.parametrize("secret", [False, True])
async def test_a_check_of_an_earlier_turn_or_a_secret_one_is_not_offered(table, thumb, secret):
    await table.ada("rc", skill="Vision", secret=secret)
    if not secret:
        await table.gm("next")
    assert "waiting for Ada" in (await on_screen(table, "Footprints > Ada")).public.line


async def test_take_means_the_roll_that_it_names(table, thumb):
    table.roll(9, 2)
    await table.ada("rc", skill="Vision")
    await thumb.follow("Footprints > Ada")
    await table.ada("rc", skill="Vision")
    await table.refused(thumb.tap("Take their 11"), "no longer be taken")


async def test_a_shock_that_the_table_has_seen_needs_no_read(table, thumb):
    call = (await thumb.follow("Footprints > Show the table > Ada")).public
    table.roll(9)
    await table.ada.tap(call, "Roll")
    assert call.buttons == WAY_IN


async def test_read_opens_a_clue_that_has_since_been_shared(table, thumb):
    call = (await thumb.follow("Footprints > Call for it")).public
    table.roll(9)
    await table.ada.tap(call, "Roll")
    await table.gm("note reveal", note="Footprints", to="Cleo")
    assert "into the wall" in await table.cleo.tap(call, "Read")
    await table.refused(table.ben.tap(call, "Read"), "those who passed")
    await table.ada.tap(await table.ada.tap(call, "Read"), "Share with the table")
    assert "into the wall" in await table.ben.tap(call, "Read")
