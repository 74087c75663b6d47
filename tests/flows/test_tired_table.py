"""Slips that a group makes in a whole evening, and what it reads afterwards."""

import pytest

from bot.features.recap import story as recap
from tests.flows.casebook.test_casebook import offered
from tests.flows.support.due import on_screen


async def test_a_double_tap_on_call_for_it_makes_one_call(table):
    card = await table.gm("note add", title="Mud", kind="clue", check="Vision 12; 2 Fear")
    await table.gm.tap(card, "Call for it")
    await table.refused(table.gm.tap(card, "Call for it"), "still waiting")
    await on_screen(table, "Roll the rest")
    assert "waiting for Ada, Ben and Cleo" in (await table.gm.tap(card, "Call for it")).public


async def test_a_second_pick_from_one_menu_takes_no_second_ready_made(table):
    opening = (await table.gm.tap(await table.gm("case load"), "Begin")).public
    menu = await table.ada.tap(opening, "Take a ready-made")
    first, second, *_ = offered(menu)
    assert (await table.ada.pick(menu, first)).public.line == "**Dr Anjali Rao** joins the campaign"
    await table.refused(table.ada.pick(menu.as_posted, second), "playing Dr Anjali Rao already")
    again = await table.ada.tap(opening, "Take a ready-made")
    assert "Dr Anjali Rao is benched" in (await table.ada.pick(again, second)).public


async def test_an_opening_offers_a_ready_made_only_while_one_is_left(table):
    opening = (await table.gm.tap(await table.gm("case load"), "Begin")).public
    for player in (table.ada, table.ben, table.cleo, table.dev):
        menu = await player.tap(opening, "Take a ready-made")
        taken = (await player.pick(menu, offered(menu)[0])).public
    assert "Take a ready-made" not in opening.buttons and "Make an Investigator" in opening.buttons
    await table.dev.tap(taken, "Undo")
    assert "Take a ready-made" in opening.buttons


@pytest.mark.parametrize("earlier", [0, 3])
async def test_a_recap_counts_nothing_that_was_undone_behind_later_play(table, monkeypatch, earlier):
    gm, charted = table.gm, []
    monkeypatch.setattr(recap, "chart", lambda courses, _: charted.extend(courses) or b"png")
    if earlier:
        await gm("fear add", points=earlier, who="Ada")
    slip = await gm("fear add", points=8, who="Ada")
    await gm("fear add", points=4, who="Ada")
    await gm.tap(slip, "Undo")
    assert (await table.being("Ada")).fear == earlier + 4
    first = (await table.game()).scene.title
    await gm("campaign new-investigation", name="Marrow Point")
    story = (await (await table.ada("recap", investigation=first)).files())["recap.md"].decode()
    assert f"Vitality 100 · Fear {earlier + 4}" in story
    assert {value for _, value in charted[0].fear} == {0, earlier, earlier + 4}
    assert (await (await table.ada("recap")).files())["recap.md"].startswith(b"# Marrow Point\n\nPrologue")


async def test_a_split_partys_card_says_whom_it_would_show(table):
    await table.gm("note add", title="Mud")
    await table.gm.at(await table.thread())("split", who="Ben")
    card = await table.gm("case show", name="Mud")
    assert "Show those here" in card.buttons and "Show the table" not in card.buttons
    await table.gm("split", who="everyone")
    assert "Show the table" in (await table.gm("case show", name="Mud")).buttons


async def test_a_fall_and_a_scar_are_each_told_once(table):
    assert (await table.gm("vitality damage", points=100, who="Ada")).plain.count("Unconscious and Bleeding") == 1
    assert (await table.ada("investigator edit", scars="A limp")).plain == "Ada gains a scar\n*A limp*"


async def test_a_title_is_found_without_its_article(table):
    await table.gm("note add", title="The ledger", text="Forty names.")
    await table.gm("note add", title="The Salt Ledger", text="A ferry.")
    assert "Forty names." in await table.gm("case show", name="ledger")
