"""A sheet's export, imported again."""

from engine.model.counters import Counter
from engine.rules.sheet_imports import UPDATE
from tests.flows.sheets.test_investigator import exported


async def saved(person):
    return "ada.json", await exported(person, "investigator export")


async def test_importing_over_a_sheet_first_says_what_will_change(table):
    file = await saved(table.ada)
    await table.ada("investigator edit", gear="Rope", scars="A limp", ranks="Hearing 4")
    question = await table.ada("investigator import", file=file)
    assert all(words in question for words in ("loses “Rope”", "loses “A limp”", "Hearing 4 →"))
    await table.ada("investigator edit", gear="Lamp")
    again = await table.ada.pick(question, UPDATE)
    assert "loses “Lamp”" in again and "Lamp" in (await table.being("Ada")).gear
    await table.ada.pick(again, UPDATE)
    assert (await table.being("Ada")).gear == ()


async def test_a_sheets_counters_go_with_it_but_for_hidden_ones(table):
    await table.ada("counter add", name="Bullets", size=6)
    await table.ada("counter change", counter="Bullets", count="4")
    await table.gm("counter add", name="Curse", size=3, who="Ada", hidden=True)
    file = await saved(table.ada)
    assert b"Curse" not in file[1]
    await table.dev("investigator import", file=file)
    twin = await table.being("Ada 2")
    theirs = [each for each in (await table.game()).all(Counter).values() if each.being == twin.id]
    assert [(each.name, each.count, each.size) for each in theirs] == [("Bullets", 4, 6)]
    await table.ada("counter change", counter="Bullets", count="1")
    question = await table.ada("investigator import", file=file)
    assert "4/6" in question and "4/6" in await table.ada.pick(question, UPDATE)
