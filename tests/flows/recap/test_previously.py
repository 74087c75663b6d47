"""Previously, in /recap's message."""

from bot.features.screen.text import height
from engine.model.notes import Note
from tests.flows.split.test_place import latest
from tests.flows.support.players import begin, jot, split_off
from tests.flows.support.screen import Thumb

HOUR = 3600


async def test_it_says_where_whom_what_and_who_is_hurt(table):
    await begin(table, "The quay", "Mrs Orde", "A brass key")
    await table.gm("entity reveal", who="The Pilot")
    await table.gm("vitality damage", points=30, who="Ben")
    await table.ada.tap(await table.ada("case show", name="brass"), "Take")
    await jot(table.ada, "Mrs Orde", "She lies")
    await table.ben("note add", text="Try the tide tables")
    await table.restart()
    assert (await table.cleo("recap")).plain.replace("__", "").split("\n")[2:] == [
        "*The ferry has not come back.*",
        "Where you are",
        "- The quay: Wet stone, and a bell. Mrs Orde waits by The boathouse.",
        "Met",
        "- Mrs Orde: She keeps the ferry's books. Her hands shake.",
        "- The Pilot: A tall man in oilskins.",
        "Found",
        "- A brass key: It is warm. It opens nothing here. *(Ada has it)*",
        "Jots and notes",
        "- Mrs Orde · *ada:* She lies",
        "- *ben:* Try the tide tables",
        "The party",
        "- Ben Vitality 70",
    ]


async def test_each_part_of_a_split_party_gets_its_own(table):
    await begin(table, "The quay", "Mrs Orde")
    there = await split_off(table)
    for title in ("The boathouse", "The ledger"):
        await there("note reveal", note=title)
    await there("vitality damage", points=30, who="Ada")
    await jot(table.ada, "Mrs Orde", "qzxmine", visibility="private")
    adas = await table.ada("recap")
    assert "Where you are__\n- The boathouse" in adas and "qzxpage" in adas and "qzxmine" in adas
    others = [
        await table.ben.at(there.channel)("recap"),
        await table.gm("recap"),
        await table.ada("recap", public=True),
    ]
    for shown in others:
        assert "Where you are__\n- The quay" in shown and "Elsewhere: Ada" in shown
        assert "qzx" not in shown and "Vitality 70" not in shown


async def test_it_fits_two_phone_screens_however_much_has_been_shown(table):
    await table.gm.tap(await table.gm("case load"), "Begin")
    notes = [note for note in (await table.game()).all(Note).values() if note.text and note.kind != "ending"]
    for note in notes[1:]:
        await table.gm("note reveal", note=f"#{note.id}")
    for note in notes[:8]:
        await jot(table.ada, f"#{note.id}", "I wonder about this. " * 20)
    shown = await table.ben("recap")
    assert height(shown.text) <= 62 and "Earlier:" in shown
    assert all(heading in shown for heading in ("Where you are", "Met", "Found", "Jots and notes", "The party"))


async def test_the_screen_offers_it_when_play_resumes_after_twelve_hours(table):
    await begin(table, "The quay")
    await table.env.advance_time(11 * HOUR)
    assert "Previously" not in (await table.gm("screen")).buttons
    await table.env.advance_time(2 * HOUR)
    await table.restart()
    await table.ada("rc", skill="Vision")
    thumb = await Thumb(table).open()
    await thumb.tap("Previously")
    assert "Wet stone" in latest(table, table.gm) and "Previously" not in thumb.shown.buttons
    await table.env.advance_time(13 * HOUR)
    await (await thumb.open()).tap("Not now")
    assert "Previously" not in thumb.shown.buttons
    await table.env.advance_time(13 * HOUR)
    for _ in range(3):
        await table.ada("rc", skill="Vision")
    assert "Previously" not in (await table.gm("screen")).buttons


async def test_a_public_recap_is_withdrawn_for_an_undone_jot_but_not_for_private_writing(table):
    await begin(table, "Mrs Orde")
    await jot(table.ada, "Mrs Orde", "She lies")
    await jot(table.ben, "Mrs Orde", "I owe her", visibility="private")
    await table.gm("note add", title="Letter", text="The vicar did it.")
    recap = await table.cleo("recap", public=True)
    for person in (table.gm, table.ben):
        assert "Undone" in await person("undo")
    assert "She lies" in recap
    await table.ada("undo")
    assert recap.plain.startswith("~~A recap~~") and "She lies" not in recap


async def test_a_public_recap_is_withdrawn_when_something_in_it_is_undone(table):
    await table.gm("note add", title="Letter", text="The vicar did it.", kind="clue")
    await table.gm("note reveal", note="Letter")
    recap = await table.ada("recap", public=True)
    await table.restart()
    await table.gm("vitality damage", points=3, who="Ada")
    await table.gm("undo")
    assert "The vicar did it." in recap and recap._stored.attachments
    await table.gm("undo")
    assert recap.plain == "~~A recap~~ (something in it has been undone or redone). Run /recap for a new one."
    assert not recap._stored.attachments


async def test_a_redo_does_not_hide_an_undo_from_a_public_recap(table):
    await table.gm("note add", title="Letter", text="The vicar did it.", kind="clue")
    revealed = (await table.gm("note reveal", note="Letter")).public
    await table.gm("vitality damage", points=3, who="Ada")
    undone = await table.gm("undo")
    recap = await table.ada("recap", public=True)
    await table.gm.tap(undone, "Redo")
    await table.gm.tap(revealed, "Undo")
    assert "The vicar did it." not in recap
