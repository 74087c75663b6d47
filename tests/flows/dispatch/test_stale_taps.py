"""A control works once, and only for the moment that it was drawn for."""

import pytest

from bot.dispatch.controls import ROUTES

MOVED_ON = "Play has moved on"


@pytest.fixture
async def go(table):
    """A fight with two Entities, and the message on which Ada is up."""
    for name in ("Ghoul", "Wraith"):
        await table.gm("entity add", name=name, hidden=False)
    await table.ada("investigator edit", weapons="Pistol")
    shown = (await table.gm("phase", phase="Escalation")).public
    while "Ada is up" not in shown:
        shown = (await table.gm("next")).public
    return shown


@pytest.mark.parametrize("later", [("next", {"skip": 1}), ("phase", {"phase": "Investigation"})])
async def test_a_target_menu_does_not_outlast_its_go(table, go, later):
    menu = await table.ada.tap(go, "Attack")
    await table.gm(later[0], **later[1])
    assert not menu.menus
    await table.refused(table.ada.pick(menu.as_posted, "Ghoul"), MOVED_ON)


async def test_two_target_menus_from_a_double_tap_make_one_attack(table, go):
    first, second = [await table.ada.tap(go.as_posted, "Attack") for _ in range(2)]
    table.roll(11, 5)
    await table.ada.pick(first, "Ghoul")
    await table.refused(table.ada.pick(second.as_posted, "Wraith"), "")
    assert [(await table.being(name)).vitality for name in ("Ghoul", "Wraith")] == [79, 100]


async def test_a_check_menu_does_not_outlast_its_go(table, go):
    menus = await table.ada.tap(go, "Check")
    await table.gm("next")
    await table.refused(table.ada.pick(menus.as_posted, "Vision"), MOVED_ON)


async def test_a_patient_menu_does_not_outlast_its_turn(table):
    await table.gm("phase", phase="Investigation")
    await table.gm("vitality damage", who="Ben, Cleo", points=10)
    menu = await table.ada("aid")
    await table.gm("next")
    await table.refused(table.ada.pick(menu.as_posted, "Ben"), MOVED_ON)


async def test_a_hand_can_be_lent_later_in_the_round_but_not_in_the_next(table, go):
    first, second = [await table.ada("assist", skill="Vision") for _ in range(2)]
    if (await table.game()).scene.order[-1].being != (await table.being("Ada")).id:
        await table.gm("next")
    assert not (await table.ben.tap(first, "Lend a Hand")).private
    await table.gm("next", skip=1)
    assert not second.buttons
    await table.refused(table.ben.tap(second.as_posted, "Lend a Hand"), MOVED_ON)


async def test_a_double_tap_acts_once_even_across_a_restart(table):
    await table.gm("counter add", name="Tide", size=6)
    card = await table.gm("counter change", counter="Tide")
    await table.gm.tap(card, "+")
    await table.restart()
    await table.refused(table.gm.tap(card.as_posted, "+"), "already been done")
    assert "2/6" in await table.gm.tap(card, "+")


async def test_next_works_again_once_it_has_been_undone(table):
    await table.gm("phase", phase="Investigation")
    board = await table.gm("board")
    await table.gm.tap(await table.gm.tap(board, "Next"), "Undo")
    assert "Turn 1 ends" in await table.gm.tap(board.as_posted, "Next")


async def test_a_control_that_does_not_say_how_long_it_is_valid_cannot_change_the_game(table, monkeypatch, caplog):
    card = await table.gm("note add", text="A lamp")
    monkeypatch.setitem(ROUTES, ("note-delete", False), ROUTES["note-delete", False]._replace(valid=None))
    await table.refused(table.gm.tap(card, "Delete"), "Something went wrong")
    caplog.clear()
