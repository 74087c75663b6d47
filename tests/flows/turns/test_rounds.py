"""Rounds: the order of play, and what lasts or ends with it."""

import pytest

from tests.flows.invariants.test_true_channel import kill


async def fight(table, *faces):
    """Ada, Ben, then Cleo, unless an Entity's face says otherwise."""
    table.roll(9, 8, 7, *faces)
    return await table.gm("phase", phase="Escalation")


async def up(table):
    game = await table.game()
    return game.scene.round, game.beings[game.scene.acting].name


async def goes(table, count):
    seen = []
    for _ in range(count):
        await table.gm("next")
        seen.append(await up(table))
    return seen


@pytest.mark.parametrize("who", ["Ada", "Ben"])
async def test_two_rounds_of_burning_drain_twice_in_a_fight(table, who):
    await fight(table)
    await table.gm("condition add", condition="Burning", who=who, duration="2 rounds")
    await table.gm("next", skip=5)
    assert (await table.being(who)).vitality == 96


async def test_two_rounds_of_burning_drain_twice_outside_one(table):
    await table.gm("phase", phase="Investigation")
    await table.gm("condition add", condition="Burning", who="Ada", duration="2 rounds")
    await table.gm("next", skip=3)
    assert (await table.being("Ada")).vitality == 96


async def test_a_short_condition_never_ends_a_longer_one(table):
    await fight(table)
    await table.gm("vitality damage", points=100, who="Ben")
    await table.gm("condition add", condition="Cursed", who="Cleo", note="No shadow")
    await table.gm("condition add", condition="Unconscious", who="Ben", duration="1 round")
    again = await table.gm("condition add", condition="Cursed", who="Cleo", duration="1 round")
    assert "still Cursed, with no end" in again and "No shadow" in again
    await table.gm("next", skip=2)
    assert not (await table.being("Ben")).can_act and (await table.being("Cleo")).held("Cursed")


@pytest.mark.parametrize("who, faces", [("Ada", [1]), ("Cleo", [20]), (None, [1, 2, 3])])
async def test_initiative_in_mid_round_leaves_one_go_each(table, who, faces):
    await fight(table)
    table.roll(*faces)
    await table.gm("initiative", **{"who": who} if who else {})
    assert sorted(await goes(table, 2)) == [(1, "Ben"), (1, "Cleo")]
    assert (await goes(table, 1))[0][0] == 2


async def test_a_healed_entity_joins_the_order(table):
    await table.gm("entity add", name="Ghoul", hidden=False)
    await table.gm("vitality damage", points=100, who="Ghoul")
    await fight(table)
    await table.gm("vitality heal", points=50, who="Ghoul")
    assert (1, "Ghoul") in await goes(table, 3)


async def test_the_revived_join_the_order_and_can_survive_a_round(table):
    await kill(table, "Ada")
    await table.gm("phase", phase="Investigation")
    await table.gm("phase", phase="Escalation")
    await table.gm("vitality set", points=10, who="Ada")
    assert (await table.being("Ada")).death_marks == 0
    assert (1, "Ada") in await goes(table, 2)


@pytest.mark.parametrize("command", ["entity hide", "entity remove"])
async def test_the_go_passes_on_from_an_entity_that_leaves(table, command):
    await table.gm("entity add", name="Ghoul", hidden=False)
    await fight(table, 12)
    assert "Ada is up" in (await table.gm(command, who="Ghoul")).public
    assert await up(table) == (1, "Ada")


async def test_the_go_passes_on_from_a_player_who_leaves(table):
    await fight(table)
    await table.ada.tap(await table.ada("forget"), "Erase me")
    assert await up(table) == (1, "Ben")
    await table.ben("investigator bench")
    assert await up(table) == (1, "Cleo")


async def test_only_an_overseer_takes_the_dying_out_of_play(table):
    [file] = (await (await table.ben("investigator export")).files()).items()
    await table.gm("vitality damage", points=100, who="Ada")
    await table.refused(table.ada("investigator bench"), "only an Overseer")
    await table.refused(table.ada("investigator retire"), "only an Overseer")
    await table.refused(table.ada("investigator import", file=file), "only an Overseer")
    assert "benched" in await table.gm("investigator bench", who="Ada")


async def test_an_overseers_aid_on_an_entitys_go_asks_who_gives_it(table):
    await table.gm("entity add", name="Ghoul", hidden=False)
    await table.gm("vitality damage", points=100, who="Cleo")
    table.roll(9, 8, 7, 12)
    await table.gm("phase", phase="Escalation")
    question = await table.gm("aid")
    assert [option["value"] for option in question.menus[0]["options"]] == ["Ada", "Ben"]
    table.roll(15)
    assert "Ada stabilises Cleo" in await table.gm.pick(question, "Ada")


@pytest.mark.parametrize("command, options", [("next", {}), ("phase", {"phase": "Escalation"})])
async def test_a_rerolls_offer_ends_with_the_turn_or_the_phase(table, command, options):
    await table.gm("phase", phase="Investigation")
    missed = await table.ada("rc", skill="Analysis")
    posted = table.env.backend.get_message(missed.message.channel_id, missed.message.id)
    components = posted.components
    await table.gm(command, **options)
    assert "Reroll" not in missed.buttons
    table.env.backend.get_message(posted.channel_id, posted.id).components = components
    await table.refused(table.ada.tap(missed, "Reroll"), "no longer on offer")


async def test_those_who_cannot_are_passed_over(table):
    await table.gm("condition add", condition="Unconscious", who="Ada")
    await table.gm("condition add", condition="Deafened", who="Ben")
    assert "Ben has the Spotlight" in await table.gm("spotlight")
    call = await table.gm("call", skill="Hearing", difficulty="5")
    assert "1 of 1" in call and "Ben is Deafened, and is passed over" in call
