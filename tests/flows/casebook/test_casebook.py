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


async def test_a_mistyped_name_gets_a_near_miss_but_only_among_what_the_asker_may_see(table):
    absent = await table.ada("case show", name="musik room")
    await begin(table)
    await table.gm("note add", title="Music Room", text="A piano.", kind="place", visibility="overseer")
    await table.refused(table.gm("case show", name="musik room"), "Did you mean Music Room")
    await table.refused(table.gm("note reveal", note="musik room"), "Did you mean Music Room")
    await table.refused(table.gm("case show", name="the shepard"), "Did you mean The Shepherd")
    assert (await table.ada("case show", name="musik room")).plain == absent.plain
    assert "Shepherd" not in await table.ada("case show", name="the shepard")
    await table.gm("note reveal", note="Music Room")
    await table.refused(table.ada("case show", name="musik room"), "Did you mean Music Room?")
