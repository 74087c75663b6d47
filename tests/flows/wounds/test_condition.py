"""/condition, and what Conditions do to rolls and as time passes."""


async def test_a_condition_is_added_listed_and_removed(table):
    added = await table.gm("condition add", condition="curse", who="Ada, Ben", duration="1 hour", note="No mirrors")
    assert not added.private and added.line.count("Cursed") == 2
    await table.restart()
    listed = await table.cleo("condition list", who="Ada")
    assert listed.private and "Cursed" in listed and "No mirrors" in listed and "Ben" not in listed
    assert await table.gm.suggested("condition remove", "condition") == ["Cursed"]
    assert "no longer Cursed" in await table.gm("condition remove", condition="Cursed", who="Ada")
    assert [bool(each.held("Cursed")) for each in (await table.game()).party()] == [False, True, False]


async def test_ongoing_loss_runs_for_its_duration(table):
    await table.gm("phase", phase="Investigation")
    await table.gm("condition add", condition="Bleeding", who="Ada", duration="2")
    await table.gm("condition add", condition="Burning", who="Ben", amount=9)
    await table.gm("condition add", condition="Burning", who="Ben", amount=5)
    passed = await table.gm("next", skip=3)
    assert "Vitality 96/100" in passed and "no longer Bleeding" in passed and "Vitality 85/100" in passed


async def test_a_round_in_progress_is_not_counted_and_durations_cross_phases(table):
    await table.gm("phase", phase="Escalation")
    await table.gm("condition add", condition="Hindered", who="Ada", duration="1")
    await table.gm("condition add", condition="Tired", who="Ben", duration="1 turn")
    assert "no longer" not in await table.gm("next", skip=1)
    assert "no longer Hindered" in await table.gm("next", skip=1)
    await table.gm("phase", phase="Investigation")
    assert "no longer Tired" in await table.gm("next")


async def test_a_condition_is_named_only_on_rolls_that_it_bears_on(table):
    await table.gm("condition add", condition="Blinded", who="Ada")
    table.roll(9)
    check = await table.ada("rc", skill="Vision", difficulty="10")
    assert "Blinded" in check and "11 vs RC 10" in check
    assert "Blinded" not in await table.ada("rc", skill="Smell")


async def test_a_condition_refuses_the_player_and_never_the_overseer(table):
    await table.gm("condition add", condition="Deafened", who="Ben")
    await table.gm("condition add", condition="Paralyzed", who="Ada")
    await table.refused(table.ben("rc", skill="Hearing"), "Deafened")
    await table.refused(table.ada("rc", skill="Speed"), "Paralysed")
    await table.refused(table.ada("attack", weapon="Pistol", target="d8"), "Paralysed")
    assert not (await table.ada("rc", skill="Analysis")).private
    check = await table.gm("rc", skill="Hearing", who="Ben")
    assert not check.private and "Deafened" in check


async def test_a_hidden_entitys_conditions_are_secret(table):
    await table.gm("entity add", name="Wraith")
    assert (await table.gm("condition add", condition="Incorporeal", who="Wraith")).private
    assert "Incorporeal" in await table.gm("condition list")
    assert "Incorporeal" not in await table.ada("condition list")
    assert await table.ada.suggested("condition remove", "condition") == []
    assert "Incorporeal" not in await table.refused(table.ada("condition list", who="Wraith"), "Wraith")


async def test_bad_input_and_wrong_users_are_refused(table):
    for options, words in [
        ({"condition": "Bleding"}, "Bleeding"),
        ({"condition": "Dis"}, "Displaced"),
        ({"duration": "a while"}, "rounds"),
        ({"duration": "3"}, "Prologue"),
        ({"amount": 3}, "Bleeding"),
        ({"who": "Ada, Zed"}, "Zed"),
    ]:
        await table.refused(table.gm("condition add", **{"condition": "Tired", "who": "Ada"} | options), words)
    await table.refused(table.gm("condition remove", condition="Tired", who="Ada"), "not Tired")
    for command in ("condition add", "condition remove"):
        await table.refused(table.ada(command, condition="Tired", who="Ada"), "Overseer")
