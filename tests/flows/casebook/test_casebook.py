"""/case show, on the sample case."""

from engine.model.notes import Note


async def begin(table):
    await table.gm.tap(await table.gm("case load"), "Begin")
    return {note.title: note for note in (await table.game()).all(Note).values()}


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


async def test_a_title_is_found_without_its_article(table):
    await table.gm("note add", title="The ledger", text="Forty names.")
    await table.gm("note add", title="The Salt Ledger", text="A ferry.")
    assert "Forty names." in await table.gm("case show", name="ledger")
