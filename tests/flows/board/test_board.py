"""/board."""

from tests.flows.support.table import open_table

MESSAGES = "/channels/*/messages/*"


def edits(table, board):
    path = f"/messages/{board.message.id}"
    return sum(request.method == "PATCH" and request.path.endswith(path) for request in table.env.http_requests)


def ids(channel):
    return [message.id for message in channel.history()]


async def test_the_board_keeps_current_across_a_restart(table):
    board = await table.ada("board")
    assert not board.private and "Prologue" in board.line and board.plain.count("Vitality 100/100") == 3
    await table.gm("phase", phase="Investigation")
    await table.gm("next", skip=2)
    await table.gm("threat", points=4)
    await table.restart()
    await table.gm("condition add", condition="Tired", who="Ben")
    await table.ada("note add", text="Wet footprints", kind="evidence")
    assert all(words in board for words in ("20 min", "4 Turns", "Threat 4", "Fear 4/100", "Tired", "Evidence 1"))
    await table.gm("vitality set", points=0, who="Cleo")
    table.roll(6, 9, 2, 1)
    await table.gm("phase", phase="Escalation")
    await table.gm("next", skip=1)
    assert "Round 2" in board.line and "Ben" in board.line and "Death Marks 1/3" in board
    await table.gm("undo")
    assert "Round 1" in board.line and "Death Marks 1/3" not in board


async def test_secrets_and_plain_rolls_leave_the_board_alone(table):
    board = await table.gm("board")
    await table.gm("entity add", name="Wraith", vitality=63)
    await table.gm("note add", text="The keeper did it", kind="evidence")
    await table.ada("rc", skill="Vision")
    assert edits(table, board) == 0
    await table.restart()
    await table.gm("vitality heal", points=1, who="Wraith")
    assert edits(table, board) == 0
    await table.gm("entity reveal", who="Wraith")
    assert "Wraith" in board and "Fine" in board and "63" not in board


async def test_changes_close_together_make_one_edit(tmp_path):
    async with open_table(tmp_path / "veil.sqlite3", pause=600) as table:
        await table.seat("Ada")
        board = await table.gm("board")
        for _ in range(4):
            await table.gm("threat", points=2)
        await table.env.advance_time(600)
        assert edits(table, board) == 1 and "Fear 8/100" in board


async def test_next_on_the_board_runs_the_clock(table):
    board = await table.gm("board")
    begin = board.buttons[0]
    await table.restart()
    await table.refused(table.ada.tap(board, begin), "Overseer")
    await table.gm.tap(board, begin)
    await table.refused(table.ada.tap(board, "Next"), "Overseer")
    await table.gm.tap(board, "Next")
    assert "10 min" in board


async def test_a_board_that_lags_refuses_a_second_tap(table):
    board = await table.gm("board")
    begin = board.buttons[0]
    await table.restart()  # With no token left, edits go by the channel.
    table.env.inject_error("PATCH", MESSAGES, status=403, code=50013)
    await table.gm.tap(board, begin)
    before = table.stored()
    refusal, *_ = (await table.gm.tap(board, begin)).also
    assert refusal.private and "moved on" in refusal and table.stored() == before
    assert "Investigation" in board.line


async def test_a_new_board_replaces_only_the_one_in_its_own_channel(table):
    old = await table.gm("board")
    await table.restart()
    aside = await table.ben.at(await table.thread())("board")
    await table.gm("threat", points=3)
    assert "Fear 3/100" in aside and "Fear 3/100" in old
    new = await table.ben("board")
    await table.gm("threat", points=1)
    assert "Fear 4/100" in aside and "Fear 4/100" in new and old.message.id not in ids(table.channel)


async def test_a_deleted_board_is_given_up(table):
    board = await table.gm("board")
    await table.bot.get_channel(table.channel.id).get_partial_message(board.message.id).delete()
    assert "Fear 1/100" in await table.gm("threat", points=1)
    tried = edits(table, board)
    assert "Fear 2/100" in await table.gm("threat", points=1)
    assert edits(table, board) == tried <= 2
    new = await table.gm("board")
    await table.gm("threat", points=1)
    assert "Fear 3/100" in new


async def test_a_board_in_an_archived_thread_catches_up(table):
    board = await table.gm.at(await table.thread())("board")
    await table.restart()  # With no token left, edits go by the channel.
    table.env.inject_error("PATCH", MESSAGES, status=400, code=50083)
    assert "Fear 1/100" in await table.gm("threat", points=1)
    assert "Fear 1/100" not in board
    await table.gm("threat", points=1)
    assert "Fear 2/100" in board


async def test_a_missing_permission_is_told_to_an_overseer_once(table):
    board = await table.gm("board")
    await table.restart()  # With no token left, edits go by the channel.
    table.env.inject_error("PATCH", MESSAGES, status=403, code=50013)
    threats = [await table.gm("threat", points=1)]
    assert not (await table.ada("rc", skill="Vision")).also
    threats += [await table.gm("threat", points=1) for _ in range(3)]
    [warning] = [also for threat in threats for also in threat.also]
    assert warning.private and "Embed Links" in warning and edits(table, board) == 1
    await table.env.advance_time(601)
    await table.gm("threat", points=1)
    assert "Fear 5/100" in board


async def test_the_dead_are_off_the_board_in_a_new_investigation(table):
    await table.gm("campaign set", rule="lethality", value="hard")
    await table.gm("vitality set", points=0, who="Cleo")
    table.roll(6, 9, 2, 1)
    await table.gm("phase", phase="Escalation")
    assert "Cleo dies" in await table.gm("next", skip=1)
    await table.gm("campaign new-investigation", name="Low Tide")
    assert "Cleo" not in await table.gm("board")


async def test_with_no_campaign_there_is_no_board(server):
    assert (await server.refused(server.ada("board"), "no campaign")).buttons == ["Start a campaign"]


async def test_a_board_replaces_only_the_one_in_its_own_channel(table):
    here = await table.gm("board")
    there = await table.ada.at(table.guild.create_text_channel("lounge"))("board")
    await table.gm("threat", points=3)
    assert "Threat 3" in here and "Threat 3" in there
    await table.ben("board")
    assert here.message.id not in table.env.backend.messages[table.channel.id] and "Threat 3" in there
