"""A note's Check by command and by form, and what an Overseer adds to a player's note."""


async def test_a_check_is_set_changed_and_taken_off(table):
    gm = table.gm
    card = await gm("note add", title="Footprints", kind="clue", check="vision 10; 2d10 fear")
    form = await gm.tap(card, "Check")
    assert form.values == {"check": "Vision 10", "stakes": "2d10 Fear"}
    assert "Check: Hearing 20; 5 damage" in await gm.submit(form, check="Hearing Hard", stakes="5 damage")
    assert "Hearing, RC 20" in (await gm.tap(card, "Call for it")).public
    assert (
        "Check: Hearing 20\nStakes: 5 damage" in next(iter((await (await gm("case export")).files()).values())).decode()
    )
    await table.refused(gm.submit(await gm.tap(card, "Check"), check=""), "Stakes need a Check")
    await table.refused(gm("note edit", note="Footprints", check="Visoin 10"), "Did you mean Vision?")
    assert "Check: Fear" in await gm("note edit", note="Footprints", check="Fear")
    assert "Call for it" not in (await gm("note edit", note="Footprints", check="None")).buttons
    assert "Call for it" in (await gm.submit(await gm.tap(card, "Check"), check="Smell 5")).buttons
    assert "Call for it" not in (await gm.submit(await gm.tap(card, "Check"), check="")).buttons


async def test_a_check_is_the_overseers_alone(table):
    await table.refused(table.ada("note add", text="Mud.", check="Vision 5"), "Only an Overseer")
    own = await table.gm("note add", text="Mud.", kind="clue", visibility="table", check="Vision 10")
    card = await table.ada("case show", name="Mud")
    assert own.private and "Vision" not in own.public and "Vision" not in card and "Check" not in card.buttons


async def test_no_check_goes_in_a_note_that_its_player_would_read(table):
    await table.ada("note add", text="The vicar lies.", kind="clue")
    await table.refused(table.gm("note edit", note="vicar", check="Vision 10"), "Its author can read all")
    await table.gm("campaign overseer", who=table.ada)
    # She may stop being an Overseer, and the note would still be hers to read.
    await table.refused(table.gm("note edit", note="vicar", check="Vision 10"), "Its author can read all")


async def test_a_rewritten_note_says_so_wherever_it_names_its_author(table):
    await table.ada("note add", text="The vicar lies.")
    assert "rewritten" not in await table.ada("note list")
    await table.gm("note edit", note="vicar", text="The vicar is honest.")
    for shown in (await table.ada("note list"), await table.ada("note search", query="vicar")):
        assert "ada, rewritten by gm" in shown
    for command, file in {"note export": "notes.md", "recap": "recap.md"}.items():
        assert b"by ada, rewritten by an Overseer" in (await (await table.ada(command)).files())[file]
