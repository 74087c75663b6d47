"""What the channel says of a reroll."""


async def test_the_first_roll_is_marked_as_rerolled_for_as_long_as_it_is(table):
    first = await table.ada("rc", skill="Analysis")
    again = await table.ada.tap(first, "Reroll")
    assert first.line.endswith("(rerolled)") and "(rerolled)" in await table.ben("history")
    assert "1 other action brought back" in (await table.gm.tap(again, "Undo")).line
    await table.gm("undo")
    assert first.line.endswith("(taken back)")


async def test_the_table_learns_nothing_of_a_secret_reroll_until_it_is_revealed(table):
    first = await table.ada("rc", skill="Analysis", secret=True)
    stub = first.public
    told = stub.text, stub.buttons
    again = await table.ada.tap(first, "Reroll")
    assert again.private and not again.also and (stub.text, stub.buttons) == told
    assert "reroll ready" in await table.ben("sheet", who="Ada")
    assert "reroll used" in await table.ada("sheet") and "reroll used" in await table.gm("sheet", who="Ada")
    assert (await table.gm.tap(stub, "Open")).line.startswith("Reroll")
    await table.restart()
    await table.ada.tap(again, "Reveal")
    assert "has been revealed" in stub and "reroll used" in await table.ben("sheet", who="Ada")


async def test_a_roll_that_is_revealed_after_a_restart_keeps_its_reroll(table):
    secret = await table.ada("rc", skill="Analysis", secret=True)
    await table.restart()
    revealed = (await table.ada.tap(secret, "Reveal")).public
    assert not (await table.ada.tap(revealed, "Reroll")).private
    assert revealed.line.endswith("(rerolled)") and not revealed.buttons
