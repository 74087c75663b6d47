"""/undo, and the Undo and Redo buttons."""

from engine.model.notes import Note


def in_play(game):
    return [record for record in game.records() if not isinstance(record, Note)]


async def vitalities(table):
    return [each.vitality for each in (await table.game()).party()]


async def test_undo_goes_back_a_change_at_a_time_with_all_that_followed(table):
    games = []
    for command, options in [
        ("phase", {"phase": "Investigation"}),
        ("fear add", {"points": 130, "who": "Cleo"}),
        ("condition add", {"condition": "Bleeding", "who": "party"}),
        ("next", {"skip": 6}),
        ("entity add", {"name": "Ghoul", "hidden": False}),
        ("phase", {"phase": "Escalation"}),
        ("vitality damage", {"points": 100, "who": "Ada"}),
        ("call", {"skill": "Vision"}),
        ("campaign set", {"rule": "lethality", "value": "hard"}),
        ("campaign new-investigation", {"name": "Low Tide"}),
    ]:
        games.append(await table.game())
        await table.gm(command, **options)
    await table.ben("note add", text="The lamp turns")
    await table.restart()
    for game in reversed(games):
        assert in_play(await table.game()) != in_play(game)
        assert "Undone" in (await table.gm("undo")).line
        assert in_play(await table.game()) == in_play(game)
    assert "The lamp turns" in await table.ben("note list")


async def test_undo_and_redo_buttons_act_once_and_history_keeps_all(table):
    before = await table.game()
    blow = await table.gm("vitality damage", points=60, who="Ada")
    after = await table.game()
    await table.restart()
    await table.refused(table.ada.tap(blow, "Undo"), "Overseer")
    undone = await table.gm.tap(blow, "Undo")
    assert not undone.private and "Vitality 100/100" in undone and await table.game() == before
    await table.refused(table.gm.tap(blow.as_posted, "Undo"), "already")
    history = await table.ada("history")
    assert history.plain.count("60 damage") == 2 and "Undone" in history and "taken back" in history

    await table.restart()
    await table.refused(table.ada.tap(undone, "Redo"), "Overseer")
    redone = await table.gm.tap(undone, "Redo")
    assert "Vitality 40/100" in redone and await table.game() == after
    await table.refused(table.gm.tap(undone.as_posted, "Redo"), "already")
    await table.gm.tap(redone, "Undo")
    assert await table.game() == before


async def test_a_picked_action_is_undone_alone(table):
    await table.gm("vitality damage", points=11, who="Ada")
    await table.gm("vitality damage", points=12, who="Ben")
    [picked] = await table.gm.suggested("undo", "action", "11 damage")
    assert await table.ada.suggested("undo", "action", "damage") == []
    await table.gm("undo", action=picked)
    assert await vitalities(table) == [100, 88, 100]
    await table.refused(table.gm("undo", action=picked), "already")


async def test_bad_input_and_wrong_users_are_refused(server):
    await server.seat()
    await server.refused(server.gm("undo"), "nothing to undo")
    await server.refused(server.gm("undo", action="that thing"), "suggestions")
    await server.refused(server.gm("undo", action="#12345"), "history")
    await server.refused(server.ada("undo"), "Overseer")
    await server.refused(server.admin("undo"), "Overseer")


async def test_a_later_change_to_the_same_thing_is_kept(table):
    first = await table.gm("vitality damage", points=11, who="Ada")
    await table.gm("vitality damage", points=12, who="Ada")
    undone = await table.gm.tap(first, "Undo")
    assert await vitalities(table) == [88, 100, 100]
    await table.gm("vitality heal", points=3, who="Ada")
    await table.gm.tap(undone, "Redo")
    assert await vitalities(table) == [80, 100, 100]


async def test_what_depended_on_an_action_is_named_and_goes_with_it_and_the_latest_stays(table):
    first = await table.gm("vitality damage", points=11, who="Ada")
    await table.gm("vitality damage", points=92, who="Ada")
    await table.gm("vitality damage", points=13, who="Ben")
    question = await table.refused(table.gm.tap(first, "Undo"), "92 damage")
    assert "13 damage" not in question
    undone = await table.gm.tap(question, *question.buttons)
    assert await vitalities(table) == [100, 87, 100]
    await table.gm.tap(undone, "Redo")
    assert await vitalities(table) == [0, 87, 100]


async def test_undoing_a_reroll_restores_the_first_blow_and_the_reroll(table):
    await table.gm("entity add", name="Ghoul", hidden=False)
    table.roll(7, 9, 15, 3)
    first = await table.ben("attack", weapon="Sword")
    second = await table.ben.tap(first, "Reroll")
    assert (await table.being("Ghoul")).vitality == 63
    await table.gm.tap(second, "Undo")
    assert (await table.being("Ghoul")).vitality == 91 and not (await table.being("Ben")).rerolled
    await table.gm("undo")
    assert (await table.being("Ghoul")).vitality == 100


async def test_undoing_a_secret_keeps_it(table):
    await table.gm("entity add", name="Wraith")
    await table.gm("vitality damage", points=5, who="Ada, Wraith")
    mixed, hidden = await table.gm("undo"), await table.gm("undo")
    assert not mixed.private and "Ada" in mixed and "Wraith" not in mixed and hidden.private
    assert "Wraith" not in await table.ada("history")


async def test_undoing_a_go_says_whose_go_it_is_again(table):
    table.roll(6, 9, 2)
    bens = await table.gm("phase", phase="Escalation")
    undone = await table.gm.tap(await table.ben.tap(bens, "End my go"), "Undo")
    assert "Ada" in (await table.ben.tap(bens.as_posted, "End my go")).line
    assert "Ben" in undone.line


async def test_undo_and_redo_can_go_back_and_forth(table):
    shown = await table.gm("vitality damage", points=10, who="Ada")
    for label, said, vitality in [("Undo", "Undone", 100), ("Redo", "Redone", 90)] * 2:
        shown = await table.gm.tap(shown, label)
        assert shown.line.startswith(said) and (await table.being("Ada")).vitality == vitality


async def test_later_changes_stand_in_the_way_even_where_they_cancel_out(table):
    first = await table.gm("vitality damage", points=10, who="Ada")
    await table.gm("vitality heal", points=10, who="Ada")
    await table.gm("vitality damage", points=10, who="Ada")
    await table.refused(table.gm.tap(first, "Undo"), "later action")


async def test_an_undo_does_not_reach_into_a_new_investigation(table):
    await table.gm("fear add", points=20, who="Ada")
    eased = await table.gm("fear ease", points=20, who="Ada")
    await table.gm("campaign new-investigation", name="Low Tide")
    await table.refused(table.gm.tap(eased.as_posted, "Undo"), "earlier Investigation")


async def test_undoing_a_reveal_makes_the_roll_and_its_effect_secret_again(table):
    await table.gm("fear set", points=20, who="Ada")
    table.roll(1, 1)
    secret = await table.ada("fear check", secret=True)
    await table.ada.tap(secret, "Reveal")
    assert "fails a Fear Check" in await table.ben("history")
    await table.gm("undo")
    assert "Fear Check" not in await table.ben("history") and "hands" not in await table.ben("sheet", who="Ada")
    assert not (await table.ada.tap(secret, "Reveal")).private


async def test_an_undone_reroll_can_be_taken_again(table):
    first = await table.ada("rc", skill="Analysis")
    await table.gm.tap(await table.ada.tap(first, "Reroll"), "Undo")
    assert (await table.ada.tap(first, "Reroll")).line.startswith("Reroll")


async def test_a_former_overseer_takes_back_nothing_that_they_did_as_one(table):
    await table.gm("campaign overseer", who=table.ada)
    await table.gm("note add", text="The vicar lies.")
    await table.ada("note reveal", note="vicar")
    hidden_again = await table.ada("undo")
    edit = await table.ada("investigator edit", who="Ben", belief=1)
    await table.gm("campaign overseer", who=table.ada, action="remove")
    await table.restart()
    await table.refused(table.ada.tap(hidden_again.public, "Redo"), "Overseer")
    await table.refused(table.ada.tap(edit, "Undo"), "Overseer")


async def test_nothing_is_suggested_from_an_earlier_investigation(table):
    await table.gm("vitality damage", points=11, who="Ada")
    await table.gm("campaign new-investigation", name="Later")
    assert [choice["name"] for choice in await table.gm.choices("undo", "action") if "damage" in choice["name"]] == []
    assert await table.gm.suggested("undo", "action", "Later") and not await table.ada.suggested("undo", "action")
