"""/case load and /case export, ready-mades and scars, through the commands and their buttons."""

from engine.model.notes import Note
from tests.files.test_case_files import png, zipped

SMALL = b"# The Well\n> It is deep.\n\nThe vicar did it.\n## Entity: Eel\nArmour: lots\n"


def option(shown, words):
    return next(each["value"] for menu in shown.menus for each in menu["options"] if words in each["label"])


async def begin(person, **options):
    return await person.tap(await person("case load", **options), "Begin")


async def take(person, offer, name):
    menu = await person.tap(offer, "Take a ready-made")
    return (await person.pick(menu, option(menu, name))).public


async def card(gm, title):
    return await gm("case show", name=title)


async def show(gm, title):
    return (await gm.tap(await card(gm, title), "Show the table")).public


async def test_the_sample_is_played_and_then_fresh_from_its_export(server):
    gm, players = server.gm, [server.ada, server.ben, server.cleo, server.dev]
    preview = await gm("case load")
    assert preview.private and list(await preview.files()) == ["sample-case.md", "sample-case.zip"]
    assert server.stored() == [[], [], []]
    opening = (await gm.tap(preview, "Begin")).public
    assert "has bought her old school" in opening and "child's death" not in opening
    for player, name in zip(players, ("Anjali", "Len", "Wyn", "Kit"), strict=True):
        assert name in await take(player, opening, name)
    as_prepared = await (await gm("case export")).files()
    place = await show(gm, "The schoolroom")
    assert "Packing cases" in place and "with tea" not in place and len(await place.files()) == 1

    await gm("phase", phase="Investigation")
    call = (await gm.tap(await card(gm, "Two copybooks"), "Call for it")).public
    for player in players:
        await player.tap(call, "Roll")
    for title in ("The log book", "Nine stones", "The last register"):
        await gm("next")
        await show(gm, title)
    await gm("entity reveal", who="The Shepherd")
    await gm("vitality damage", who="The Shepherd", points=30)
    assert "Stones click, eight times" in await show(gm, "Thirteen")
    assert await (await gm("case export")).files() == as_prepared

    second = server.stranger()
    opening = (await begin(second, file=next(iter(as_prepared.items())))).public
    assert len((await second.tap(opening, "Take a ready-made")).menus[0]["options"]) == 4
    assert "not shown" in await card(second, "Thirteen")
    assert await (await second("case export")).files() == as_prepared


async def test_a_preview_lists_problems_outlives_a_restart_and_acts_once(server):
    preview = await server.gm("case load", file=("well.md", SMALL))
    assert "Line 6: Armour is kept as secret text" in preview and preview.buttons[:-3] == ["Begin"]
    await server.restart()
    lagging = preview.as_posted
    taps = [await server.gm.tap(lagging, "Begin") for _ in range(2)]
    assert "already been done" in taps[1] and not await taps[0].files()
    assert len(server.sql("SELECT * FROM campaigns")) == len(server.sql("SELECT * FROM journal")) == 1
    await server.refused(server.ada("case load"), "Only an Overseer")


async def test_one_undo_takes_a_load_back_and_strikes_out_its_opening(table):
    before = await table.game()
    begun = await begin(table.gm, file=("well.md", SMALL))
    opening = begun.public
    undone = await table.gm.tap(begun, "Undo")
    assert await table.game() == before
    assert "taken back" in opening and "It is deep" not in opening and not opening.buttons
    await table.gm.tap(undone.public, "Redo")
    assert "It is deep" in opening and "Take a ready-made" in opening.buttons


async def test_update_tells_the_table_nothing_and_a_bare_file_keeps_the_pictures(table):
    text = b"# The Well\n## Place: Rim\n> Moss\n> ![](rim.png)"
    await begin(table.gm, file=("well.zip", zipped({"well.md": text, "rim.png": png()})))
    history = (await table.ada("history")).text
    preview = await table.gm("case load", file=("well.md", text.replace(b"Moss", b"Lichen")))
    assert "“Moss” → “Lichen”" in preview
    added = await table.gm.tap(preview, "Update")
    assert added.private and not added.also and (await table.ada("history")).text == history
    [_, rim] = (await table.game()).all(Note).values()
    assert (rim.text, len(rim.pictures)) == ("Lichen", 1)
    undone = await table.gm.tap(added, "Undo")
    assert undone.private and "The case The Well is updated" in undone and not undone.also
    assert [note.text for note in (await table.game()).all(Note).values()] == ["", "Moss"]


async def test_a_case_that_cannot_load_starts_no_campaign(server):
    text = "\n".join(["# Swarm", *(f"## Entity: Rat {n}" for n in range(201))]).encode()
    preview = await server.refused(server.gm("case load", file=("swarm.md", text)), "at most 200 beings")
    assert preview.buttons == ["Read it through", "As a player", "Rehearse"]
    await server.refused(server.gm("case load", file=("long.md", b"x\n" * 1_100_000)), "2 MiB")
    await server.refused(server.gm("case load", file=("case.pdf", b"%PDF-")), "not Markdown")


async def test_a_ready_made_goes_to_one_player_and_can_be_given_back(table):
    sheet = {"name": "Ruth", "dice": "d8 d20 d6 d10 d4 d12", "favoured": "Mental", "belief": 2, "ready": True}
    await table.refused(table.ada("investigator create", **sheet), "Only an Overseer")
    made = await table.gm("investigator create", **sheet)
    assert "Ruth is a ready-made" in made and "forgotten" not in made
    await table.refused(table.gm("investigator bench", who="Ruth"), "is a ready-made")
    opening = (await begin(table.gm, file=("well.md", SMALL))).public
    menus = [await player.tap(opening, "Take a ready-made") for player in (table.ada, table.dev)]
    assert "Ada will be benched" in menus[0]
    ruth = option(menus[1], "Ruth")
    taken = (await table.ada.pick(menus[0], ruth)).public
    assert "Ruth" not in menus[1] and (await table.being("Ada")).seat == "benched"
    await table.ada.tap(taken, "Undo")
    assert (await table.being("Ruth")).seat == "ready"
    await table.gm("investigator edit", who="Ruth", player=table.dev)
    assert (await table.game()).current(table.dev.id).name == "Ruth"


async def test_a_new_campaign_and_a_death_both_offer_veils_own_ready_mades(server):
    started = await server.gm("campaign start", name="Marrow Point", lethality="hard")
    assert "Judith" not in await take(server.ada, started, "Anjali")
    await server.gm("phase", phase="Escalation")
    await server.gm("vitality set", who="Anjali", points=0)
    while "dies" not in (result := await server.gm("next")):
        assert not (await server.being("Dr Anjali Rao")).dead, result
    [offer] = [each for each in result.also if "can join again" in each]
    assert "Len Garbutt" in await take(server.ada, offer, "Len")


async def test_a_new_investigation_offers_scars_to_those_it_healed(table):
    await table.gm("investigator edit", who="Ada", effects="A limp")
    await table.gm("condition add", condition="Blinded", who="Ada")
    offer = (await table.gm("campaign new-investigation", name="Next")).also[-1]
    assert "Nothing is left" in await table.ben.tap(offer, "Keep scars")
    menu = await table.ada.tap(offer, "Keep scars")
    assert [each["label"] for each in menu.menus[0]["options"]] == ["A limp", "Blinded"]
    await table.ada.pick(menu, option(menu, "A limp"))
    await table.gm("campaign new-investigation", name="Later")
    assert "A limp" in await table.ada("sheet")


async def test_about_portrait_and_scars_by_options_and_by_form(table):
    await table.ada("investigator edit", about="A coroner.", scars="Burnt, twice", portrait=("me.png", png()))
    sheet = await table.ada("sheet")
    assert "A coroner." in sheet and "Burnt, twice" in sheet and await sheet.files()
    form = await table.ada.tap(await table.ada("investigator edit"), "About, portrait and scars")
    await table.ada.submit(form, about="", scars="Burnt, twice\nOne eye", remove="remove")
    ada = await table.being("Ada")
    assert (ada.text, ada.scars, ada.pictures) == ("", ("Burnt, twice", "One eye"), ())
