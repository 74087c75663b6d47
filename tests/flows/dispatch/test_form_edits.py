"""A form changes only what its user changed in it."""

import pytest


async def form(table, label):
    return await table.ada.tap(await table.ada("investigator edit"), label)


async def test_fix_it_keeps_an_item_that_was_given_meanwhile(table):
    await table.ada("investigator edit", gear="rope")
    refusal = await table.ada.submit(await form(table, "Weapons and gear"), gear="rope\nlamp", armour="x")
    await table.gm("investigator edit", who="Ada", gear="key")
    again = await table.ada.tap(refusal, "Fix it")
    await table.gm("investigator edit", who="Ada", gear="map, -rope")
    await table.ada.submit(again, armour="1")
    ada = await table.being("Ada")
    assert (sorted(ada.gear), ada.armour) == (["key", "lamp", "map"], 1)


@pytest.mark.parametrize("restart", [False, True])
async def test_ranks_that_were_changed_meanwhile_stay(table, restart):
    ranks = await form(table, "Ranks")
    await table.gm("investigator edit", who="Ada", ranks="Brawling 4, Vision 5")
    if restart:
        await table.restart()
    await table.ada.submit(ranks, ranks0=ranks.values["ranks0"].replace("Speed 0", "Speed 2"))
    now = (await table.being("Ada")).ranks
    assert (now["Brawling"], now["Vision"], now["Speed"]) == (4, 5, 2)


async def test_a_menu_and_a_box_that_were_left_alone_keep_their_new_values(table):
    details = await form(table, "Details and dice")
    await table.gm("investigator edit", who="Ada", belief=9, occupation="Nurse")
    await table.ada.submit(details, name="Adah")
    ada = await table.being("Adah")
    assert (ada.belief, ada.occupation) == (9, "Nurse")


async def test_two_people_who_rewrite_one_line_both_keep_their_words(table):
    await table.ada("note add", title="Lamp", text="It is lit.\n\nIt is brass.")
    edit = await table.ada("note edit", note="Lamp")
    await table.gm("note edit", note="Lamp", text="It is out.\n\nIt is brass.")
    card = await table.ada.submit(edit, text="It is warm.\n\nIt is brass.")
    assert all(words in card for words in ("It is out.", "It is warm.", "It is brass.")) and "lit" not in card
