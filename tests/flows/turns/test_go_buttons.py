"""Playing by taps from the latest Turn or go. Each `tap` and `pick` is one of a player's taps."""

import pytest

from tests.flows.sheets.test_creation import double_tap
from tests.flows.support.screen import Thumb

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
    return [label for label in shown.buttons if label not in (*WAY_IN, "Undo", "Redo")]


def link(table, shown):
    return f"https://discord.com/channels/{table.guild.id}/{shown.message.channel_id}/{shown.message.id}"


async def test_one_tap_opens_the_sheet_and_two_check_any_skill(table):
    turn = await table.gm("phase", phase="Investigation")
    assert turn.buttons == [*WAY_IN, "Undo"]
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


async def test_one_tap_and_one_message_attack_and_end_the_go(table, go):
    assert moves(go) == ["Attack", "Check", "End my go"] and set(WAY_IN) < set(go.buttons)
    await table.restart()
    result = await table.ada.tap(go, "Attack")
    assert (
        "with Pistol" in result.line and result.line.endswith(f"**Ghoul** is up <@{table.gm.id}>") and not result.also
    )
    assert table.last_pinged() == [table.gm.id]
    assert result.buttons == go.buttons == [*WAY_IN, "Undo"] and "still" not in result


async def test_one_tap_and_one_message_give_first_aid_and_ping_the_next(table, go):
    await table.gm("vitality set", points=0, who="Ada")
    await table.gm("next")
    bens = await table.gm("next")
    result = await table.ben.tap(bens, "Aid")
    assert "Ada" in result.line and table.last_pinged() == [table.cleo.id] and not result.also
    assert "End my go" in result.buttons and not moves(bens)


async def test_five_taps_at_most_play_an_entitys_go(table, go):
    await table.gm("entity edit", who="Ghoul", weapon="Claws: medium melee", powers="Dirge: Will Power 12; 3 Fear")
    thumb = await Thumb(table).open(await table.ada.tap(go, "End my go"))
    table.roll(2, 2, 2)
    await thumb.follow("Dirge on everyone > Roll the rest > Apply")
    result = (await thumb.pick("Claws at Cleo")).public
    assert thumb.taps == 4 and "Claws" in result.line and table.last_pinged() == [table.ben.id]
    assert (await table.being("Ada")).fear == 3


async def test_a_typed_attack_never_ends_a_go(table, go):
    result = await table.ada("attack")
    assert "is up" not in result and moves(result) == ["End my go"] and moves(go) == ["Check", "End my go"]
    await table.refused(table.ada.tap(go.as_posted, "Attack"), "already acted")


@pytest.fixture
async def bens_go(table, go):
    """He has no weapon, and may reroll a Physical check."""
    await table.gm("next")
    return await table.gm("next")


async def test_a_go_waits_while_a_reroll_is_on_offer(table, bens_go):
    assert moves(bens_go)[:2] == ["Attack: Bare hands", "Attack with…"]
    result = await table.ben.tap(bens_go, "Attack: Bare hands")
    assert moves(result) == ["Reroll", "End my go"] and moves(bens_go) == ["Check", "End my go"]
    assert "The go waits for a choice" in result
    again = await table.ben.tap(result, "Reroll")
    assert "waits for a choice" not in again and "Cleo is up" in await table.ben.tap(again, "End my go")


async def test_of_two_menus_from_one_go_only_one_can_be_used(table, bens_go):
    await table.gm("vitality set", points=0, who="Ada, Cleo")
    weapons, patients = await table.ben.tap(bens_go, "Attack with…"), await table.ben.tap(bens_go, "Aid")
    table.roll(2)
    assert "Reroll" in (await table.ben.pick(weapons, "Bare hands")).public.buttons
    await table.refused(table.ben.pick(patients, "Ada"), "already acted")


async def test_each_of_two_weapons_is_one_tap(table, go):
    await table.ada("investigator edit", weapons="Axe")
    assert moves(go)[:2] == ["Attack: Pistol", "Attack: Axe"]
    assert "with Axe" in await table.ada.tap(go, "Attack: Axe")


async def test_a_change_of_phase_takes_over_the_go_and_offers_no_second_attack(table, go):
    await table.ada("attack")
    changed = await table.gm("phase", phase="Resolution")
    assert moves(changed.as_posted) == ["Check", "End my go"] and not moves(go)


async def test_an_undone_end_of_a_go_offers_no_second_attack(table, go):
    ended = await table.ada.tap(await table.ada("attack"), "End my go")
    undone = await table.gm.tap(ended, "Undo")
    assert moves(undone.as_posted) == ["Check", "End my go"] and not moves(go) and not moves(ended)


async def test_is_up_names_no_condition_of_a_hidden_entity(table, go):
    await table.gm("entity add", name="Wraith")
    await table.gm("condition add", condition="Burning", who="Wraith, Ghoul")
    table.roll(6)
    await table.gm("initiative", who="Wraith")
    assert (await table.gm("next")).line.endswith("**Something unseen** is up")
    assert (await table.gm("next")).line.endswith("**Ghoul** is up (Burning)")


async def test_a_way_in_costs_no_later_edit(table):
    await table.gm("note add", title="Mud", text="It is wet.", visibility="overseer")
    ways = [await table.gm("phase", phase="Investigation"), await table.gm("note reveal", note="Mud")]
    ways += [await table.gm("next"), await table.gm("next")]
    assert all(each.public.buttons == [*WAY_IN, "Undo"] for each in ways)
    assert not any(each.public._stored.edited_timestamp for each in ways)


async def test_a_double_tap_attacks_once(table, go):
    first, second = await double_tap(table.ada, go, "Attack")
    assert not first.private and second.private and (await table.game()).scene.acting == (await table.being("Ghoul")).id


async def test_an_attack_that_is_undone_can_be_made_again(table, go):
    table.roll(9, 1)
    undone = await table.gm.tap(await table.ada.tap(go, "Attack"), "Undo")
    assert (await table.being("Ghoul")).vitality == 100 and "now Ada is up" in undone and not moves(go)
    assert "Pistol" in await table.ada.tap(undone, "Attack")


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
    assert "Aid" not in go.buttons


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


@pytest.mark.parametrize("name", ["go-attack", "go-aid"])
async def test_a_button_that_2_0_0_posted_for_this_go_does_not_say_that_play_has_moved_on(table, go, name):
    [(campaign,)] = table.sql("SELECT id FROM campaigns")
    button = go._stored.components[0]["components"][0]
    button["custom_id"] = f"{name}:{campaign}:{(await table.game()).scene.moment}:{(await table.being('Ada')).id}"
    await table.refused(table.ada.tap(go, button["label"]), "another version of Veil")
