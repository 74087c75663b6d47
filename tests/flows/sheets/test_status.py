"""What a sheet and the board show besides the numbers: counters, scars, who someone is, and their portrait."""

from bot.features.sheets.views import sheet
from engine.action.visibility import TABLE, Sight


async def test_a_sheet_shows_scars_who_they_are_and_their_portrait(table):
    ada = (await table.being("Ada")).replace(scars=("Afraid of *wells*",), text="A night nurse.", pictures=("a.webp",))
    shown = sheet(ada, Sight(await table.game(), TABLE))
    assert "**Scars**\n- Afraid of \\*wells\\*" in shown.body and "**About**\nA night nurse." in shown.body
    assert shown.thumbnail == "a.webp"


async def test_a_pick_that_answers_a_blind_call_shows_its_player_nothing(table):
    await table.gm("call", skill="Vision", who="Ada", blind=True)
    own = await table.ada("sheet")
    table.roll(11)
    answer = await table.ada.pick(own, "Vision")
    assert "Waiting on" not in own and not any("13" in shown for shown in (own, answer, *answer.also))


async def test_counters_are_on_the_sheet_and_the_board_unless_hidden(table):
    board, own = await table.gm("board"), await table.ada("sheet")
    await table.gm("counter add", name="High tide", size=6)
    await table.ada("counter add", name="Bullets", size=6)
    await table.ada.tap(own, "+")
    assert "1/6" in own and "Vitality" in own and own.buttons == ["Edit", "Tell the Overseer", "−", "+"]
    assert "Bullets" in board and "High tide" not in board
    await table.gm.tap(await table.gm("counter add", name="Dawn", size=4), "Show the table")
    assert "Dawn" in board
    await table.gm("campaign new-investigation", name="Low Tide")
    assert "Dawn" not in board


async def test_more_counters_than_a_row_holds_are_a_menu_away(table):
    for name in ("Bullets", "Matches", "Flares"):
        await table.ada("counter add", name=name, size=3)
    menu = await table.ada.tap(await table.ada("sheet"), "Counters")
    card = await table.ada.pick(menu, menu.menus[0]["options"][-1]["value"])
    assert "Flares" in card and "1/3" in await table.ada.tap(card, "+")
