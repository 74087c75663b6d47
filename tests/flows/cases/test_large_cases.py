"""Cases that outgrow one upload, one page or one Investigation, and what erasing one leaves behind."""

import pytest

from engine import limits
from engine.model.notes import Note
from tests.files.test_case_files import png, zipped
from tests.flows.cases.test_case_load import begin, option

ROOMS = ("Attic", "Boathouse", "Cellar")


def gallery():
    text = "# The Gallery\n" + "".join(f"## Place: {room}\n> Dust.\n> ![]({room}.png)\n" for room in ROOMS)
    return "gallery.zip", zipped({"gallery.md": text} | {f"{room}.png": png(room, side=200) for room in ROOMS})


async def exported(gm):
    first = await gm("case export")
    return [file for shown in (first, *first.also) for file in (await shown.files()).items()]


async def pictures_shown(gm):
    return [await (await gm("note reveal", note=room)).public.files() for room in ROOMS]


def labels(shown):
    return [each["label"] for menu in shown.menus for each in menu["options"]]


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 0, 1)])
async def test_an_export_in_parts_loads_in_any_order_as_the_same_case(server, monkeypatch, order):
    await begin(server.gm, file=gallery())
    [(largest,)] = server.sql("SELECT max(length(data)) FROM pictures")
    monkeypatch.setattr(limits, "UPLOAD_BYTES", largest * 3 // 2)
    parts = await exported(server.gm)
    assert [name for name, _ in parts] == [f"the-gallery-{n}-of-3.zip" for n in (1, 2, 3)]

    second = server.stranger()
    first, *rest = (parts[at] for at in order)
    await begin(second, file=first)
    for part in rest:
        added = await second.tap(await second("case load", file=part), "Update")
        assert added.private and not added.also
    assert await exported(second) == parts
    shown = await pictures_shown(second)
    assert all(shown) and shown == await pictures_shown(server.gm)


async def test_each_of_a_thousand_things_is_on_one_page_in_order(table):
    titles = [f"Room {n}" for n in range(limits.CASE_THINGS)]
    await begin(table.gm, file=("maze.md", "\n> Dark.\n## Place: ".join(["# The Maze", *titles]).encode()))
    page = await table.gm("case show")
    offered = labels(page)
    while "Read on" in page.buttons:
        page = await table.gm.tap(page, "Read on")
        offered += labels(page)
    assert [label.removeprefix("○ ") for label in offered if "Room" in label] == titles
    card = await table.gm("case show", name="Room 777")
    assert "Room 777" in (await table.gm.tap(card, "Show the table")).public
    casebook = await table.ada("case show")
    assert [label for label in labels(casebook) if "Room" in label] == ["Room 777"] and casebook.buttons == ["Search"]


async def test_an_earlier_investigation_is_a_menu_away_and_keeps_its_secrets(table):
    well = b"# The Well\n## Clue: Rope\n> Frayed.\n\nThe vicar cut it.\n## Clue: Bucket\n> Full of teeth."
    await begin(table.gm, file=("well.md", well))
    await table.gm("note reveal", note="Rope")
    await begin(table.gm, file=("mill.md", b"# The Mill\n## Clue: Flour\n> Red."))

    present = await table.gm("case show")
    assert "Flour" in present and "Bucket" not in present
    earlier = await table.gm.pick(present, option(present, "The Well"))
    assert "● Rope" in earlier and "○ Bucket" in earlier and "Flour" not in earlier
    card = await table.gm.pick(earlier, option(earlier, "Bucket"))
    assert "Full of teeth" in card

    present = await table.ada("case show")
    earlier = await table.ada.pick(present, option(present, "The Well"))
    assert "Rope" in earlier and "Bucket" not in earlier.text + str(earlier.menus)
    card = await table.ada.pick(earlier, option(earlier, "Rope"))
    assert "Frayed" in card and "vicar" not in card


async def test_an_erased_campaigns_pictures_leave_the_database_and_anothers_stay(table):
    await begin(table.gm, file=gallery())
    spare = zipped({"spare.md": "# Spare\n![](spare.png)", "spare.png": png("spare")})
    await table.gm.tap(await begin(table.gm, file=("spare.zip", spare)), "Undo")
    assert len({name for note in (await table.game()).all(Note).values() for name in note.pictures}) == 3
    [(erased,)] = table.sql("SELECT id FROM campaigns")
    other = table.stranger()
    await begin(other, file=gallery())

    def held():
        return [
            len(table.sql(f"SELECT name FROM {kept} WHERE campaign = ?", erased))
            for kept in ("pictures", "picture_uses")
        ]

    await table.gm("campaign delete")
    assert held() == [4, 4]
    await table.gm.tap(await table.gm("campaign erase"), "Erase it")
    assert held() == [0, 0]
    assert all(await pictures_shown(other))
