"""/fear and /threat."""


async def test_a_fear_check_must_beat_fear_and_needs_no_campaign(server):
    server.roll(26, 25)
    assert "passes" in (await server.ada("fear check", current=30, modifier=5)).line
    failed = await server.ada("fear check", current=30, modifier=5)
    assert not failed.private and "fails" in failed.line and "30 vs Fear 30" in failed.line and "Fear Effect" in failed
    await server.refused(server.ada("fear check"), "current")
    assert (await server.refused(server.ada("threat", points=1), "no campaign")).buttons == ["Start a campaign"]


async def test_a_failed_check_adds_an_effect_and_no_fear(table):
    await table.gm("fear set", points=20, who="Cleo")
    table.roll(11)
    failed = await table.cleo("fear check")
    await table.restart()
    cleo = await table.being("Cleo")
    assert "20 vs Fear 20" in failed.line and cleo.fear == 20
    assert len(cleo.effects) == 1 and cleo.effects[0].text in failed
    assert "fails" in await table.cleo("fear check", current=100, modifier=0)
    assert await table.being("Cleo") == cleo


async def test_a_secret_checks_effect_stays_secret_until_revealed(table):
    await table.gm("fear set", points=20, who="Ada")
    table.roll(2)
    secret = await table.ada("fear check", secret=True)
    [effect] = (await table.being("Ada")).effects
    assert secret.private and effect.text in await table.ada("sheet")
    assert effect.text not in await table.ada("sheet", public=True)
    await table.ada.tap(secret, "Reveal")
    assert effect.text in await table.ada("sheet", public=True)


async def test_threat_falls_on_the_conscious_or_the_named(table):
    await table.gm("condition add", condition="Unconscious", who="Cleo")
    threat = await table.gm("threat", points=7, reason="the lamp goes out")
    assert not threat.private and threat.line.count("Fear 7/100") == 2 and "Cleo" not in threat and "lamp" in threat
    assert "Fear 10/100" in await table.gm("threat", points=3, who=table.ben.mention)
    await table.restart()
    game = await table.game()
    assert [each.fear for each in game.party()] == [7, 10, 0] and game.threat.total == 10


async def test_each_fear_state_gives_one_effect(table):
    assert "Fine" in await table.gm("fear add", points=24, who="Ada")
    spooked = await table.gm("threat", points=1, who="Ada")
    assert "Spooked" in spooked.line and "Effect" in spooked
    assert "Fear 0/100" in await table.gm("fear ease", points=99, who="Ada")
    assert "Effect" not in await table.gm("fear set", points=25, who="Ada")
    panicked = await table.gm("fear set", points=75, who="Ada")
    assert "Panicked" in panicked.line and panicked.plain.count("Effect") == 2
    assert not (await table.being("Ada")).conditions


async def test_past_the_threshold_is_fight_or_flight_and_past_100_is_damage(table):
    assert "Fight or Flight" not in await table.gm("fear set", points=79, who="Cleo")
    assert "Fight or Flight" in (await table.gm("threat", points=1, who="Cleo")).line
    assert not (await table.cleo("rc", skill="Focus")).private
    overflow = await table.gm("fear add", points=27, who="Cleo")
    assert all(words in overflow for words in ("Fear 100/100", "Terrified", "Psychic Damage", "Vitality 93/100"))
    assert "control" in await table.gm("fear ease", points=21, who="Cleo")


async def test_bad_names_and_wrong_users_change_nobody(table):
    await table.gm("entity add", name="Ghoul", hidden=False)
    for command in ("threat", "fear add", "fear ease", "fear set"):
        await table.refused(table.ada(command, points=5, who="Ada"), "Overseer")
        await table.refused(table.gm(command, points=5, who="Ada, Cloe"), "Cleo")
        await table.refused(table.gm(command, points=5, who="Ada, Ghoul"), "Entity")
    await table.refused(table.ada("fear check", who="Ben"), "not yours")
    await table.refused(table.gm("fear check", who="Ghoul"), "Entity")


async def test_a_line_that_cannot_hold_everything_has_the_worst_news_first(table):
    await table.gm("fear set", points=100, who="party")
    await table.gm("vitality set", points=3, who="Cleo")
    parts = (await table.gm("threat", points=10)).line.split(" · ")
    assert "Cleo** falls" in parts[1] and parts[-2].endswith(" more")
