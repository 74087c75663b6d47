"""Users are shown by name, and mentioned only to ping them."""


async def test_embeds_name_users_after_a_restart(table):
    await table.restart()
    assert "played by ada" in await table.ben("sheet", who="Ada")
    assert "overseen by gm" in await table.ben("campaign info")


async def test_someone_who_is_picked_in_a_command_is_known_by_name(table):
    newcomer = table.person("dora_the*new")
    await table.gm("campaign overseer", who=newcomer)
    assert "dora\\_the\\*new" in (await table.ada("campaign info")).text


async def test_a_roll_with_no_campaign_is_by_name(server):
    assert (await server.ada("roll", dice="d6")).line.startswith(f"{server.ada.actor.name} rolls")


async def test_a_name_is_kept_only_of_those_who_take_part_and_until_they_are_forgotten(table):
    await table.person("onlooker")("campaign info")
    warning = await table.ada("forget")
    await table.ada.tap(warning, warning.buttons[0])
    names = {name for (name,) in table.sql("SELECT name FROM participants")}
    assert table.ben.actor.name in names and not names & {"onlooker", table.ada.actor.name}
