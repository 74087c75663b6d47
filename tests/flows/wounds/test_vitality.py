"""/vitality, the fall at 0 and Dicing with Death."""

import pytest


async def test_damage_healing_and_setting_stay_on_the_track(table):
    damage = await table.gm("vitality damage", points=24, who="party")
    assert not damage.private and damage.line.count("Vitality 76/100") == 3 and "Effect" not in damage
    assert "Vitality 100/100" in await table.gm("vitality heal", points=50, who="Ada")
    assert "Weak" in (await table.gm("vitality set", points=50, who="Ben")).line
    await table.restart()
    assert [each.vitality for each in (await table.game()).party()] == [100, 50, 76]


async def test_one_blow_gives_an_effect_for_each_state_first_entered(table):
    blow = await table.gm("vitality damage", points=75, who="Ada")
    assert "Hurt" in blow.line and blow.plain.count("Effect") == 3
    await table.gm("vitality heal", points=75, who="Ada")
    assert "Effect" not in await table.gm("vitality damage", points=75, who="Ada")
    assert len({effect.text for effect in (await table.being("Ada")).effects}) == 3


async def test_at_0_they_fall_and_healing_wakes_them(table):
    fall = await table.gm("vitality damage", points=120, who="Ada")
    assert all(words in fall.line for words in ("Vitality 0/100", "Unconscious", "Bleeding"))
    await table.refused(table.ada("rc", skill="Vision"), "Unconscious")
    await table.gm("vitality heal", points=1, who="Ada")
    assert not (await table.being("Ada")).conditions


@pytest.mark.parametrize(("lethality", "marks"), [("easy", 5), ("normal", 3), ("hard", 1)])
async def test_death_marks_kill_from_the_round_after_the_fall(table, lethality, marks):
    await table.gm("campaign set", rule="lethality", value=lethality)
    await table.gm("phase", phase="Escalation")
    await table.gm("vitality set", points=0, who="Ada")
    assert "Death" not in await table.gm("next", skip=1)
    table.roll(*[1] * marks)
    for mark in range(1, marks + 1):
        ended = await table.gm("next", skip=1)
        assert f"{mark}/{marks}" in ended and ("dies" in ended.line) == (mark == marks)
    await table.refused(table.ada("rc", skill="Vision"), "dead")
    await table.refused(table.gm("vitality heal", points=10, who="Ada"), "/vitality set")
    assert "Vitality 10/100" in await table.gm("vitality set", points=10, who="Ada")
    assert not (await table.ada("rc", skill="Vision")).private


async def test_the_table_never_sees_an_entitys_exact_vitality(table):
    await table.gm("entity add", name="Ghoul", hidden=False)
    await table.gm("entity add", name="Wraith")
    blow = (await table.gm("vitality damage", points=37, who="Ghoul, Wraith")).public
    assert "Bruised" in blow and not any(word in blow for word in ("63", "Wraith", "unseen"))
    assert (await table.being("Wraith")).vitality == 63
    assert "41" not in (await table.gm("vitality set", points=41, who="Ghoul")).public
    unseen = await table.gm("vitality damage", points=1, who="Wraith")
    assert unseen.private and not unseen.also
    assert "defeated" in (await table.gm("vitality damage", points=41, who="Ghoul")).line


async def test_bad_names_and_wrong_users_change_nobody(table):
    for command in ("vitality damage", "vitality heal", "vitality set"):
        await table.refused(table.ada(command, points=5, who="Ada"), "Overseer")
        await table.refused(table.admin(command, points=5, who="Ada"), "Overseer")
        await table.refused(table.gm(command, points=5, who="Ada, Cloe"), "Cleo")
        await table.refused(table.gm(command, points=5, who=table.dev.mention), "no Investigator")
