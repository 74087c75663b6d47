"""Playing by taps from the latest Turn or go. Each `tap` and `pick` is one of a player's taps."""

import pytest

from tests.flows.sheets.test_creation import double_tap

WAY_IN = ["Me", "Case", "Overseer"]


@pytest.fixture
async def go(table):
    """The message of Ada's go. The Ghoul is next, then Ben and Cleo."""
    await table.ada("investigator edit", weapons="Pistol")
    await table.gm("entity add", name="Ghoul", dice="d8")
    await table.gm("entity reveal", who="Ghoul")
    table.roll(9, 2, 1, 5)
    return await table.gm("phase", phase="Escalation")


def moves(shown):
    return [label for label in shown.buttons if label in ("Attack", "Check", "Aid", "End my go", "Next")]


def link(table, shown):
    return f"https://discord.com/channels/{table.guild.id}/{shown.message.channel_id}/{shown.message.id}"


async def test_one_tap_opens_the_sheet_and_two_check_any_skill(table):
    turn = await table.gm("phase", phase="Investigation")
    assert turn.buttons == ["Next", *WAY_IN, "Undo"]
    sheet = await table.ben.tap(turn, "Me")
    assert sheet.private and "Ben" in sheet.line and "Brawling 3" in sheet
    table.roll(4)
    assert "Driving: 7" in (await table.ben.pick(sheet, "Driving")).public.line


async def test_one_tap_opens_the_casebook(table, go):
    await table.gm("note add", title="Footprints", text="They go into the wall.", kind="clue", visibility="table")
    book = await table.ben.tap(go, "Case")
    assert book.private and "Footprints" in book


async def test_two_taps_check_any_skill_on_a_go(table, go):
    menus = await table.ada.tap(go, "Check")
    table.roll(4)
    result = (await table.ada.pick(menus, "Vision")).public
    assert menus.private and not menus.menus and "Vision: 6" in result.line and moves(result) == ["End my go"]


async def test_a_check_on_a_go_can_have_a_difficulty(table, go):
    menus = await table.ada.pick(await table.ada.tap(go, "Check"), "10")
    table.roll(4)
    assert "6 vs RC 10" in (await table.ada.pick(menus, "Vision")).public.line


async def test_two_taps_attack_and_end_the_go(table, go):
    assert moves(go) == ["Attack", "Check", "End my go"] and set(WAY_IN) < set(go.buttons)
    await table.restart()
    result = await table.ada.tap(go, "Attack")
    assert "Ghoul" in result.line and "Pistol" in result.line and moves(go) == ["Check", "End my go"]
    ghouls = await table.ada.tap(result, "End my go")
    assert "Ghoul is up" in ghouls and moves(ghouls) == ["Next"] and set(WAY_IN) < set(ghouls.buttons)
    assert not moves(go) and not moves(result) and "Me" not in go.buttons


async def test_several_weapons_take_a_menu_more(table, go):
    await table.ada("investigator edit", weapons="Axe")
    assert "with Axe" in (await table.ada.pick(await table.ada.tap(go, "Attack"), "Axe")).public


async def test_the_unarmed_are_offered_their_bare_hands_first(table, go):
    await table.gm("next")
    menu = await table.ben.tap(await table.gm("next"), "Attack")
    assert menu.menus[0]["options"][0]["value"] == "Bare hands"


async def test_a_double_tap_attacks_once(table, go):
    first, second = await double_tap(table.ada, go, "Attack")
    assert not first.private and second.private and "already acted" in second


async def test_an_attack_that_is_undone_can_be_made_again(table, go):
    table.roll(9, 1)
    await table.gm.tap(await table.ada.tap(go, "Attack"), "Undo")
    assert "Pistol" in await table.ada.tap(go, "Attack")


async def test_two_taps_give_first_aid_in_a_turn(table):
    turn = await table.gm("phase", phase="Investigation")
    assert "Aid" not in (await table.ada.tap(turn, "Me")).buttons
    await table.gm("vitality damage", points=10, who="Ben")
    sheet = await table.ada.tap(turn, "Me")
    table.roll(4)
    assert "Vitality 98/100" in (await table.ada.tap(sheet, "Aid")).public
    assert "Aid" not in sheet.buttons


async def test_aid_on_the_sheet_rolls_once_for_a_double_tap_and_can_be_tried_again(table):
    await table.gm("phase", phase="Investigation")
    await table.gm("vitality set", points=5, who="Ben")
    sheet = await table.cleo("sheet")
    table.roll(2)
    first, second = await double_tap(table.cleo, sheet, "Aid")
    assert "treat" in first.public and second.private and "already" in second
    assert "treat" in (await table.cleo.tap(sheet, "Aid")).public


async def test_the_buttons_follow_what_can_be_used(table, go):
    await table.gm("vitality set", points=0, who="Cleo")
    assert moves(go) == ["Attack", "Check", "Aid", "End my go"]
    await table.gm("condition add", condition="Paralysed", who="Ada")
    assert moves(go) == ["Check", "End my go"]
    await table.gm("undo")
    await table.gm("entity hide", who="Ghoul")
    assert moves(go) == ["Check", "Aid", "End my go"]
    table.roll(15)
    assert "stable" in await table.ada.tap(go, "Aid")
    assert moves(go) == ["Check", "End my go"]


async def test_someone_elses_tap_is_told_whose_go_it_is(table, go):
    await table.gm("vitality set", points=0, who="Cleo")
    for label in ("Attack", "Check", "Aid"):
        await table.refused(table.ben.tap(go, label), "It is Ada's go")
    await table.refused(table.ben.tap(go, "End my go"), "whose go it is")
    assert not moves(await table.ben("rc", skill="Vision"))
    assert "Ada" in (await table.gm.tap(go, "Attack")).line


async def test_a_button_that_lags_behind_the_go_is_refused(table, go):
    await table.restart()
    table.env.inject_error("PATCH", "/channels/*/messages/*", status=403, code=50013, times=9)
    await table.gm("next", skip=1)
    await table.refused(table.ada.tap(go, "Attack"), "moved on")


async def test_me_leads_a_newcomer_to_an_investigator(table):
    board = await table.gm("board")
    assert board.buttons[1:] == WAY_IN
    assert "Make an Investigator" in (await table.dev.tap(board, "Me")).buttons
    assert "needs none" in await table.gm.tap(board, "Me")


async def test_a_private_sheet_stays_true(table):
    sheet = await table.ada("sheet")
    await table.gm("fear add", points=7, who="Ada")
    assert "Fear 7/100" in sheet
    await table.gm("vitality set", points=0, who="Ada")
    assert "Dying" in sheet and not sheet.menus


async def test_waiting_on_links_to_the_go_and_to_open_calls(table, go):
    board, sheet = await table.gm("board"), await table.ben("sheet")
    assert f"Waiting on Ada to [take their go]({link(table, go)})" in board and "Waiting on" not in sheet
    call = await table.gm("call", skill="Hearing", difficulty="10")
    roll = f"to [roll Hearing]({link(table, call)})"
    assert f"Ada, Ben and Cleo {roll}" in board and f"Waiting on Ben {roll}" in sheet
    await table.ben.tap(call, "Roll")
    assert "Waiting on" not in sheet
    await table.restart()
    assert f"Ada and Cleo {roll}" in await table.dev("help")
    after = await table.gm("next")
    assert f"Ghoul to [take their go]({link(table, after)})" in board
    assert link(table, await table.gm("undo")) in board


async def test_waiting_on_tells_nothing_of_a_blind_result_or_a_hidden_entity(table, go):
    await table.gm("entity add", name="Wraith")
    table.roll(6)
    await table.gm("initiative", who="Wraith")
    await table.gm("next")
    call = await table.gm("call", skill="Hearing", who="Ben", blind=True)
    board = await table.gm("board")
    assert "Something unseen to [take their go]" in board and "Wraith" not in await table.ada("help")
    await table.ben.tap(call, "Roll")
    assert "Hearing" not in board
