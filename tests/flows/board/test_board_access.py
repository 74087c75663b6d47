"""A board where the bot may not edit it, and one that a fault has left behind."""

import discord
import pytest

from bot.storage.backup import back_up, restore
from tests.flows.board.test_board import MESSAGES
from tests.flows.support.table import open_table

SEE = discord.PermissionOverwrite(view_channel=True)
UNSEEN = discord.PermissionOverwrite(view_channel=False)


def channel_edits(table):
    return sum(r.method == "PATCH" and "/channels/" in r.path for r in table.env.http_requests)


async def private_channel(table):
    channel = table.guild.create_text_channel(
        "cellar", overwrites={table.guild.default_role: UNSEEN, table.gm.actor: SEE}
    )
    await table.env.settle()
    return table.gm.at(channel)


async def test_a_board_in_a_private_channel_follows_by_token_and_says_what_is_needed(table):
    gm = await private_channel(table)
    board = await gm("board")
    [advice] = board.also
    assert advice.private and "Edit Channel" in advice and "View Channel" in advice
    assert not (await gm("threat", points=2)).also
    assert "Fear 2/100" in board and channel_edits(table) == 0


async def test_with_no_token_one_edit_fails_and_a_tap_takes_the_board_up_again(table):
    gm = await private_channel(table)
    await gm("phase", phase="Investigation")
    board = await gm("board")
    await table.restart()
    threats = [await gm("threat", points=1) for _ in range(4)]
    assert channel_edits(table) == 1 and "Fear 0/100" in board
    assert sum("View Channel" in also for threat in threats for also in threat.also) == 1
    [result] = (await gm.tap(board, "Next")).also
    assert not result.private and "Turn" in result.line and "Fear 4/100" in board and "10 min" in board
    await gm("threat", points=1)
    assert "Fear 5/100" in board and channel_edits(table) == 1


async def test_help_tells_an_overseer_what_the_bot_lacks_here(table):
    assert "I lack" not in await table.gm("help")
    assert "View Channel" in await (await private_channel(table))("help")


async def test_a_board_mends_itself_after_a_503(table):
    board = await table.gm("board")
    await table.restart()
    table.env.inject_error("PATCH", MESSAGES, status=503, code=0)
    await table.gm("threat", points=3)
    await table.env.advance_time(30)
    assert "Fear 3/100" in board


async def test_a_board_mends_itself_after_a_long_outage(table):
    board = await table.gm("board")
    await table.restart()
    table.env.inject_error("PATCH", MESSAGES, status=503, code=0, times=8)
    await table.gm("threat", points=3)
    assert "Fear 0/100" in board
    await table.env.advance_time(130)
    assert "Fear 3/100" in board


@pytest.mark.parametrize("restored", [False, True], ids=["a stop before the edit", "a restore"])
async def test_a_start_mends_a_board_before_anyone_acts(tmp_path, restored):
    async with open_table(tmp_path / "veil.sqlite3") as table:
        await table.seat("Ada")
        board = await table.gm("board")
        await table.restart()
        copy = back_up(table.path, tmp_path / "copy.sqlite3")
        if not restored:
            table.env.inject_error("PATCH", MESSAGES, status=400, code=50083)
        await table.gm("threat", points=3)
        assert ("Fear 3/100" in board) == restored
        if restored:
            await table.bot.services.database.close()
            restore(table.path, copy)
        await table.restart()
        assert ("Fear 0/100" if restored else "Fear 3/100") in board


async def test_a_board_that_cannot_be_edited_names_the_permission_and_play_goes_on(table):
    deny = {table.guild.me: discord.PermissionOverwrite(view_channel=False)}
    gm = table.gm.at(table.guild.create_text_channel("locked", overwrites=deny))
    [warning] = (await gm("board")).also
    assert warning.private and "View Channel" in warning
    for fear in (2, 4):
        assert f"Fear {fear}/100" in await gm("threat", points=2)
