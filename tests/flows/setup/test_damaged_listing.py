"""A damaged listing stops only its own campaign."""

import pytest

from tests.storage.disk import sql

DAMAGE = {
    "a lost brace": "substr(body, 2)",
    "bytes that are not text": "replace(body, 'Annex', CAST(x'ff' AS TEXT))",
    "a lost field": "replace(body, 'overseers', 'overseerz')",
}


async def damage(table, name, body):
    sql(table.path, f"UPDATE campaigns SET body = {body} WHERE instr(body, ?)", name)
    await table.restart()


@pytest.fixture
async def table(table):
    """Marrow Point is the server's campaign, and Annex has one channel."""
    table.annex = table.guild.create_text_channel("annex")
    await table.gm.at(table.annex)("campaign start", name="Annex")
    return table


@pytest.mark.parametrize("body", DAMAGE.values(), ids=DAMAGE)
async def test_other_campaigns_play_on_and_its_channel_does_not_fall_to_a_wider_one(table, body):
    await damage(table, "Annex", body)
    assert "95/100" in await table.gm("vitality damage", points=5, who="Ada")
    assert "damaged" in await table.gm.at(table.annex)("vitality damage", points=5, who="Ada")
    assert (await table.being("Ada")).vitality == 95
    await table.admin.at(table.annex)("campaign delete")
    assert "90/100" in await table.gm.at(table.annex)("vitality damage", points=5, who="Ada")


async def test_one_that_is_wholly_unreadable_takes_no_other_campaigns_place(table):
    await damage(table, "Annex", "'?'")
    assert "95/100" in await table.gm("vitality damage", points=5, who="Ada")
    await table.admin("campaign delete", campaign="Damaged campaign")


async def test_manage_server_gets_its_game_back_by_restoring_it_and_naming_an_overseer(table):
    await damage(table, "Marrow Point", "'?'")
    assert "damaged" in await table.ada("sheet")
    assert "Annex" in await table.gm.at(table.annex)("campaign info")
    await table.admin("campaign delete")
    await table.admin("campaign restore")
    await table.admin("campaign overseer", who=table.gm)
    assert "95/100" in await table.gm("vitality damage", points=5, who="Ada")
