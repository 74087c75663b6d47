"""/undo by itself means the latest action, and says all that goes with it."""


async def test_a_player_who_rolled_wrongly_is_told_to_ask_and_keeps_their_investigator(table):
    await table.cleo("rc", skill="Vision")
    await table.refused(table.cleo("undo"), "only an Overseer can strike one out. Ask them")
    await table.gm("undo")
    await table.refused(table.cleo("undo"), "already been taken back")
    assert len((await table.game()).party()) == 3


async def test_an_overseer_strikes_out_the_latest_roll_and_nothing_behind_it(table):
    before = await table.game()
    table.roll(3, 4)
    rolled = await table.ada("roll", dice="2d6")
    await table.restart()
    undone = await table.gm("undo")
    assert undone.line == f"Undone: ~~{table.ada.actor.name} rolls 2d6: **7**~~" and await table.game() == before
    assert rolled.line.startswith("~~") and rolled.line.endswith("(taken back)")
    await table.gm.tap(undone, "Redo")
    assert "~~" not in rolled.line
    await table.gm("undo")
    assert "(taken back)" in rolled.line and await table.game() == before


async def test_an_overseer_picks_an_earlier_roll(table):
    wrong = await table.ada("roll", dice="3d4")
    later = await table.ben("roll", dice="2d6")
    [choice] = await table.gm.choices("undo", "action", "3d4")
    assert "<@" not in choice["name"]
    await table.gm("undo", action=choice["value"])
    assert "(taken back)" in wrong and "(taken back)" not in later


async def test_a_player_goes_back_through_their_own_edits_whatever_others_do(table):
    for item in ("Rope", "Torch"):
        await table.ada("investigator edit", gear=item)
    await table.ben("rc", skill="Vision")
    for left in (("Rope",), ()):
        await table.ada("undo")
        assert (await table.being("Ada")).gear == left


async def test_it_takes_back_a_new_note_and_does_not_reach_past_an_edit(table):
    await table.gm("vitality damage", points=5, who="Ada")
    for person in (table.ada, table.gm):
        await person("note add", text="The lamp turns")
        assert "A note is made" in await person("undo") and "lamp" not in await person("note list")
        await person("note add", text=f"The bell rings for {person.id}")
        await person("note edit", note=str(person.id), title="A bell")
        await table.refused(person("undo"), "on a note")


async def test_an_undo_and_its_redo_name_every_action_that_went_or_came_back(table):
    await table.gm("phase", phase="Investigation")
    slip = await table.gm("condition add", condition="Bleeding", who="Ada")
    for _ in range(2):
        await table.gm("next")
    question = await table.gm.tap(slip, "Undo")
    undone = await table.gm.tap(question, *question.buttons)
    assert "Bleeding" in undone.line and "2 other actions taken back" in undone.line
    assert "Turn 1 ends" in undone and "Turn 2 ends" in undone
    await table.restart()
    assert "2 other actions taken back" in await table.ben("history")
    redone = await table.gm.tap(undone, "Redo")
    assert "2 other actions brought back" in redone.line and "Turn 1 ends" in redone and "Turn 2 ends" in redone


async def test_a_secret_action_that_goes_too_is_neither_named_nor_counted(table):
    slip = await table.gm("fear add", points=20, who="Ada")
    table.roll(1, 1)
    await table.ada("fear check", secret=True)
    question = await table.refused(table.gm.tap(slip, "Undo"), "Fear Check")
    undone = (await table.gm.tap(question, *question.buttons)).public
    assert "Fear Check" not in undone and "other action" not in undone


async def test_a_redo_after_the_same_blow_again_offers_to_take_that_one_back(table):
    undone = await table.gm.tap(await table.gm("vitality damage", points=30, who="Ada"), "Undo")
    await table.gm("vitality damage", points=30, who="Ada")
    question = await table.refused(table.gm.tap(undone, "Redo"), "1 later action")
    await table.gm.tap(question, "Redo it, and take that back")
    assert (await table.being("Ada")).vitality == 70


async def test_a_roll_from_a_menu_is_redone_after_that_menu_was_used_again(table):
    menu = await table.ada("attack", die="d8", weapon="gun", target="d6")
    await table.ada.pick(menu, "Pistol")
    undone = await table.gm("undo")
    assert not (await table.ada.pick(menu.as_posted, "Rifle")).public.private
    assert "Redone" in (await table.gm.tap(undone, "Redo")).line


async def test_an_earlier_investigations_undo_goes_and_comes_back_with_it(table):
    blow = await table.gm("vitality damage", points=5, who="Ada")
    await table.restart()
    begun = await table.gm("campaign new-investigation", name="Low Tide")
    assert blow.buttons == [] and "5 damage" in blow
    await table.gm.tap(begun, "Undo")
    assert blow.buttons == ["Undo"]
