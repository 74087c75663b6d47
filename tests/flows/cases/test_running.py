"""Links, beats and endings, through the commands."""

from tests.flows.support.discord_limits import walk

KNOCKS = "At 2: The [[Cellar|door]] creaks. Threat 3.\n\nAt 3: It opens."


async def test_where_a_link_leads_never_reaches_a_player(table):
    await table.gm("note add", title="Witness", text="I saw [[The killer|a stranger]].", visibility="overseer")
    [note] = await table.gm.suggested("note reveal", "note", "Witness")
    shown = (await table.gm("note reveal", note=note)).public
    assert "I saw a stranger." in shown
    assert await table.ada.suggested("case show", "name", "killer") == []
    assert "Witness" not in await table.ada("note search", query="killer")
    found = [shown, await table.ada("note search", query="stranger"), await table.ada("case show", name="Witness")]
    found += [await table.ada(command) for command in ("note export", "recap", "history", "case show")]
    for reply in found:
        files = b"".join((await reply.files()).values())
        assert "killer" not in f"{reply.text}{list(walk(reply.menus))}" and b"killer" not in files


async def test_a_beat_reaches_the_overseer_alone_and_once(table):
    await table.gm("counter add", name="Knocks", size=6, every="turn", secret=KNOCKS)
    await table.gm("phase", phase="Investigation")
    skipped = await table.gm("next", skip=5)
    replies = [skipped, *skipped.also]
    assert "2 Turns pass" in skipped.public and "Knocks" not in skipped.public and "stop" not in skipped.public
    assert [each.private for each in replies if "The door creaks" in each] == [True]
    assert not any("It opens" in each for each in replies)
    assert not (await table.gm("threat", points=3)).also


async def test_an_ending_closes_the_board_and_undo_opens_it(table):
    await table.gm("note add", title="Morning", text="The plough comes.", kind="ending", visibility="overseer")
    go = await table.gm("phase", phase="Resolution")
    await table.gm("call", skill="Analysis", difficulty="15")
    board = await table.gm("board")
    [note] = await table.gm.suggested("note reveal", "note", "Morning")
    ended = (await table.gm("note reveal", note=note)).public
    assert ended.line == "Ending: **Morning** · The Investigation is over"
    assert "Ended: Morning" in board and "Waiting on" not in board
    assert not {"Next", "End my go", "Attack"} & {*board.buttons, *ended.buttons, *go.buttons}
    await table.restart()
    await table.refused(table.gm("next"), "This Investigation is over")
    await table.refused(table.gm.tap(board.as_posted, "Next"), "This Investigation is over")
    await table.gm.tap(ended, "Undo")
    assert "Round 1" in board and "roll Analysis" in board and "Next" in board.buttons
