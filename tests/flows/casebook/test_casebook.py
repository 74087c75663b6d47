"""/case show, on the sample case."""

from engine.model.notes import Note


async def begin(table):
    await table.gm.tap(await table.gm("case load"), "Begin")
    return {note.title: note for note in (await table.game()).all(Note).values()}


def offered(shown):
    return [option["value"] for menu in shown.menus for option in menu["options"]]


async def test_every_clue_is_a_pick_and_a_tap_from_the_list(table):
    notes = await begin(table)
    listing = await table.gm("case show")
    assert {f"#{note.id}" for note in notes.values()} <= set(offered(listing))
    assert "○ The porch · place\n└ ○ The door · clue" in listing
    card = await table.gm.pick(listing, f"#{notes['The porch'].id}")
    card = await table.gm.pick(card, f"#{notes['The door'].id}")
    assert "Vision 10" in card and "Vision" in (await table.gm.tap(card, "Call for it")).public
    assert [call.clue for call in (await table.game()).calls()] == [notes["The door"].id]
    assert "The door" in (await table.gm.tap(card, "Show the table")).public
    assert "└ ● The door" in await table.gm.tap(card, "Case")


async def test_a_casebook_has_only_what_its_player_was_shown(table):
    notes = await begin(table)
    await table.gm("note reveal", note="A whisper", to="Ada")
    assert "A whisper" in await table.ada("case show")
    assert [f"#{notes['All Present'].id}"] == await table.ben.suggested("case show", "name")
    absent = await table.ben("case show", name="#1")
    await table.refused(table.ben("case show", name=f"#{notes['A whisper'].id}"), absent.plain)
    assert "Roll" in (await table.gm("case show", name="between knocks")).buttons


async def test_a_reveal_reaches_only_those_who_are_there(table):
    await begin(table)
    cellar = await table.thread("cellar")
    await table.gm.at(cellar)("split", who="Ada")
    await table.gm.at(cellar)("note reveal", note="Tracks")
    await table.gm("note reveal", note="The rope")
    ada, ben = await table.ada("case show"), await table.ben("case show")
    assert ("Tracks" in ada, "The rope" in ada, "Tracks" in ben, "The rope" in ben) == (True, False, False, True)
