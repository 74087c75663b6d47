"""Names as phones type them, through the commands."""


async def test_two_numbers_are_not_run_together_into_a_third(table):
    for name in ("Rat 1", "Rat 2", "Rat 12"):
        await table.gm("entity add", name=name, hidden=False)
    for who in ("Rat 1-2", "Rat 1 2", "Rat 1/2"):
        await table.refused(table.gm("vitality damage", points=1, who=who), "There is no Investigator or Entity")
    assert "Rat 12 takes 1" in await table.gm("vitality damage", points="One.", who="Rat #12.")


async def test_someone_left_out_of_the_party_is_not_hit_with_it(table):
    for who in ("Party, -Ben", "Party –Ben", "Everyone but Ben", "All, not Ben"):
        await table.refused(table.gm("fear add", points=1, who=who), "can't leave someone out")


async def test_me_is_ones_own_investigator_unless_it_begins_another_name(table):
    assert (await table.ada("rc", skill="Vision.", who="Me")).line.replace("**", "").startswith("Ada")
    await table.ben("investigator edit", name="Mel")
    await table.refused(table.ada("sheet", who="Me"), "could be Ada or Mel")


async def test_an_effect_table_is_known_by_its_plural_name(table):
    assert (await table.gm("campaign table", table="Fear effects table")).title == "Fear Effect Table"
