"""Importing over what is in play."""

import pytest


@pytest.mark.parametrize("choice, names", [(0, ["Ada", "Ben", "Cleo"]), (1, ["Ben", "Cleo", "Ada 2"])])
async def test_importing_a_sheet_where_it_is_offers_to_update_it_or_add_a_copy(table, choice, names):
    [file] = (await (await table.ada("investigator export")).files()).items()
    await table.ada("investigator edit", ranks="Smell 5", gear="rope")
    await table.gm("vitality damage", points=10, who="Ada")
    question = await table.ada("investigator import", file=file)
    await table.ada.pick(question, question.menus[0]["options"][choice]["value"])
    ada = await table.being("Ada")
    assert [member.name for member in (await table.game()).party()] == names
    assert (ada.vitality, bool(ada.gear), "Smell" in ada.ranks) == (90, bool(choice), bool(choice))


async def test_importing_a_campaign_over_one_in_play_asks_first(table):
    [file] = (await (await table.gm("campaign export")).files()).items()
    question = await table.refused(table.gm("campaign import", file=file), "is being played here")
    await table.restart()
    await table.gm.tap(question, "Import it here anyway")
    assert "Marrow Point 2" in await table.ada("campaign info") and not question.buttons


async def test_after_an_import_players_keep_their_sheets_and_the_overseer_their_notes(table):
    await table.gm("note add", text="The keeper drowned")
    [file] = (await (await table.gm("campaign export")).files()).items()
    stranger = table.stranger()
    imported = await stranger("campaign import", file=file)
    assert "leaves out the history" in imported and f"Ada · {table.ada.mention}" in imported.public
    assert "swam" in await stranger("note edit", note="keeper", text="The keeper swam")
