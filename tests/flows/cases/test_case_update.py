"""Update, Add and /case remove, as an Overseer meets them."""

import pytest

from bot.files.pictures import prepare
from engine import limits
from tests.engine.rules.test_case_updates import BARN, MILL
from tests.files.test_case_files import png, zipped
from tests.flows.cases.test_case_load import begin
from tests.storage.disk import sql


def file(text):
    return "mill.md", text.encode()


async def preview(table, text):
    return await table.gm("case load", file=file(text))


async def test_the_same_case_leads_with_update_and_any_other_gets_begin_and_add(table):
    await begin(table.gm, file=file(MILL))
    assert (await preview(table, MILL.replace("Dust", "Soot"))).buttons[:-3] == ["Update", "Begin"]
    assert (await preview(table, "# The Mill\n## The weir")).buttons[:-3] == ["Update", "Begin", "Add"]
    other = await preview(table, BARN)
    assert other.buttons[:-3] == ["Begin", "Add"] and "The loft 2" in other


async def test_the_preview_shows_each_change_and_what_was_typed_in_play_is_on_the_card(table):
    await begin(table.gm, file=file(MILL))
    await table.gm("note edit", note="The loft", secret="A trapdoor under the sacks. Ada has the key.")
    await table.gm("entity edit", who="The Miller", armour=5)
    await table.gm("counter remove", counter="Flood")
    shown = await preview(table, MILL.replace("sacks", "barrels").replace("Armour: 1", "Armour: 2"))
    assert all(words in shown for words in ("barrels", "kept as a jot", "Armour: 5 → 2", "not brought back: Flood"))
    await table.gm.tap(shown, "Update")
    await table.restart()
    card = await table.gm("case show", name="The loft")
    assert "barrels" in card and "Ada has the key" in card
    assert "Armour: 5" in await table.gm("case show", name="The Miller")
    await table.gm("note reveal", note="The loft")
    assert "key" not in await table.ada("case show", name="The loft")


async def test_the_preview_says_what_players_have_seen_and_they_read_nothing_new(table):
    def pictured(text):
        return "mill.zip", zipped({"mill.md": text, "map.png": png()})

    await begin(table.gm, file=pictured(MILL.replace("> Dust.", "> Dust.\n>\n> ![](map.png)")))
    await table.gm("note reveal", note="The loft")
    edited = MILL.replace("> Dust.", "> Dust.\n>\n> A body.\n\n![](map.png)")
    shown = await table.gm("case load", file=pictured(edited))
    assert "already seen its picture" in shown and "when you show it" in shown
    await table.gm.tap(shown, "Update")
    card = await table.ada("case show", name="The loft")
    assert "Dust" in card and "body" not in card


async def test_changes_that_do_not_fit_are_in_a_file(table):
    rooms = "# Rooms\n" + "".join(f"## Room {number}\n> Old paint {number}\n" for number in range(80))
    await begin(table.gm, file=file(rooms))
    shown = await preview(table, rooms.replace("Old", "New"))
    assert (await shown.files())["changes.md"].count(b"New paint") == 80
    assert "is updated" in await table.gm.tap(shown, "Update")


async def test_an_update_that_waited_past_its_case_changes_nothing(table):
    await begin(table.gm, file=file(MILL))
    shown = await preview(table, MILL.replace("Dust", "Soot"))
    await begin(table.gm, file=file(MILL))
    await table.refused(table.gm.tap(shown, "Update"), "moved on")


def illustrated(number):
    pictures = {f"{at}.png": png(f"{number} {at}") for at in range(6)}
    text = f"# Case {number}\n" + "".join(f"## Room {number}-{name[0]}\n> Damp\n> ![]({name})\n" for name in pictures)
    return "case.zip", zipped({"case.md": text, **pictures})


async def test_the_preview_knows_that_a_campaign_is_full_and_removing_a_case_makes_room(table, monkeypatch):
    await begin(table.gm, file=illustrated(0))
    await table.gm("note reveal", note="Room 0-0")
    await begin(table.gm, file=illustrated(1))
    [(used,)] = table.sql("SELECT sum(size) FROM picture_uses")
    monkeypatch.setattr(limits, "CAMPAIGN_PICTURE_BYTES", used + 3 * len(prepare(png("2 0")).data))
    full = await table.gm("case load", file=illustrated(2))
    assert not full.buttons[:-3] and "case remove" in full

    await table.refused(table.gm("case remove", investigation="Case 1"), "in play")
    await table.refused(table.ada("case remove", investigation="Case 0"), "Overseer")
    question = await table.refused(table.gm("case remove", investigation="Case 0"), "5 notes, 5 pictures")
    assert "is removed" in await table.gm.tap(question, "Remove it")
    await begin(table.gm, file=illustrated(2))
    card = await table.ada("case show", name="Room 0-0")
    assert "Damp" in card and len(await card.files()) == 1


async def test_thirty_cases_with_six_photographs_each_load(table):
    for number in range(30):
        assert "has begun" in await table.gm.tap(await table.gm("case load", file=illustrated(number)), "Begin")
        # Real photographs would be slow to prepare, so small pictures are recorded at their size.
        sql(table.path, "UPDATE picture_uses SET size = ?", 800 << 10)
    assert table.sql("SELECT count(*) FROM picture_uses WHERE used") == [(180,)]


@pytest.mark.parametrize(("secret", "is_new"), [("The miller hid here. " * 6, False), ("Threat 2", True)])
async def test_a_new_title_and_quote_over_the_same_long_secret_is_the_same_thing(table, secret, is_new):
    await begin(table.gm, file=file(f"# Mill\n## Weir\n> Water.\n## Loft\n> Dust.\n\n{secret}"))
    shown = await preview(table, f"# Mill\n## Weir\n> Water.\n## Attic\n> Soot.\n\n{secret}")
    assert ("New: Attic" in shown) == is_new and ("Loft → Attic" in shown) != is_new


async def test_a_note_that_became_an_entity_is_told_apart_from_it(table):
    await begin(table.gm, file=file(f"{MILL}\n## Note: Rats\nThey bite.\n"))
    shown = await preview(table, f"{MILL}\n## Entity: Rats\nThey bite.\n")
    assert "New: Rats" in shown and "Not in the file, and kept: the old note Rats" in shown


@pytest.mark.parametrize(("button", "first_new"), [("Update", "Weir"), ("Add", "Pond")])
async def test_a_loads_summary_stays_when_its_new_thing_changes(table, button, first_new):
    await begin(table.gm, file=file(MILL))
    start = MILL if button == "Update" else "# Pond\n"
    summary = await table.gm.tap(await preview(table, f"{start}## Weir\n> Water.\n"), button)
    before = summary.plain, summary.buttons
    assert f"New: {first_new}" in summary
    await table.gm("note edit", note=first_new, secret="It is deep.")
    assert (summary.plain, summary.buttons) == before


async def test_an_updates_summary_is_struck_by_undo_and_confirms_again_after_redo(table):
    await begin(table.gm, file=file(MILL))
    summary = await table.gm.tap(await preview(table, MILL.replace("Dust", "Soot")), "Update")
    line = summary.line
    undone = await table.gm("undo")
    assert "taken back" in summary and "Updated: The loft" not in summary
    await table.gm.tap(undone, "Redo")
    assert (summary.line, summary.buttons) == (line, ["Case", "Undo"])
