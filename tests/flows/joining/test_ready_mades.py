"""Ready-mades, and scars."""


def offered(menu):
    return [option["value"] for option in menu.menus[0]["options"]]


async def test_a_second_pick_from_one_menu_takes_no_second_ready_made(table):
    opening = (await table.gm.tap(await table.gm("case load"), "Begin")).public
    menu = await table.ada.tap(opening, "Take a ready-made")
    first, second, *_ = offered(menu)
    joined = (await table.ada.pick(menu, first)).public
    assert joined.line == "**Dr Anjali Rao** joins the campaign" and {"Me", "Case", "Overseer"} <= set(joined.buttons)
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


async def test_a_fall_and_a_scar_are_each_told_once(table):
    assert (await table.gm("vitality damage", points=100, who="Ada")).plain.count("Unconscious and Bleeding") == 1
    assert (await table.ada("investigator edit", scars="A limp")).plain == "Ada gains a scar\n*A limp*"
