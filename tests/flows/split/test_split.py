"""/split."""

import pytest

from tests.flows.split.test_place import latest
from tests.flows.support.screen import Thumb


@pytest.fixture
async def cellar(table):
    """The Overseer, in a thread where Ada is apart from Ben and Cleo."""
    await table.gm("phase", phase="Investigation")
    there = table.gm.at(await table.thread("cellar"))
    shown = await there("split", who="Ada")
    assert "Ada is here" in shown and "Elsewhere: Ben and Cleo" in shown
    return there


async def fears(table):
    return [member.fear for member in (await table.game()).party()]


async def order(table):
    game = await table.game()
    return sorted(game.beings[slot.being].name for slot in game.scene.order)


async def test_threat_and_calls_reach_only_those_who_are_there(table, cellar):
    await table.restart()
    await cellar("threat", points=5)
    await table.gm("threat", points=2)
    assert await fears(table) == [5, 2, 2]
    await cellar("call", skill="Vision")
    assert table.last_pinged() == [table.ada.id]
    await table.gm("call", skill="Vision")
    assert table.last_pinged() == [table.ben.id, table.cleo.id]


async def test_the_hour_brings_threat_to_everyone(table, cellar):
    await cellar("next", skip=6)
    assert await fears(table) == [1, 1, 1]


async def test_the_board_shows_it_and_it_can_be_ended_and_undone(table, cellar):
    board, apart = await table.gm("board"), f"Ada in <#{cellar.channel.id}>"
    assert apart in board
    ended = await cellar("split")
    assert "together again" in ended and apart not in board
    await table.refused(cellar("split"), "all together")
    await cellar.tap(ended, "Undo")
    assert apart in board


async def test_it_is_for_overseers_and_for_investigators(table, cellar):
    await table.gm("entity add", name="Ghoul")
    await table.refused(table.ada("split", who="Ada"), "Overseer")
    await table.refused(cellar("split", who="Ghoul"), "Entity")
    await table.refused(cellar("split", who="ada"), "already")


async def test_a_group_whose_thread_is_gone_is_ended_from_anywhere(table, cellar):
    await table.bot.get_channel(cellar.channel.id).delete()
    assert "together again" in await table.gm("split")
    await table.gm("threat", points=1)
    assert await fears(table) == [1, 1, 1]


async def test_naming_everyone_brings_them_together(table, cellar):
    assert "together again" in await cellar("split", who="party")


async def test_where_nobody_is_left_nobody_else_is_meant(table, cellar):
    await table.gm("investigator bench", who="Ada")
    await table.refused(cellar("threat", points=5), "nobody in play is here")
    await table.refused(cellar("phase", phase="Escalation"), "nobody in play is here")
    assert "<#" not in await table.gm("board")


async def test_nobody_is_in_two_places_even_after_an_undo(table, cellar):
    attic = table.gm.at(await table.thread("attic"))
    await cellar("split", who="Ada, Ben")
    left = await cellar("split", who="Ben")
    await attic("split", who="Ada")
    assert "depended on" in await cellar.tap(left, "Undo")
    await attic("split", who="Ada, Ben")
    assert "<#" in (board := await table.gm("board")) and str(cellar.channel.id) not in board


async def test_a_fight_holds_those_who_are_where_it_began(table, cellar):
    await cellar("phase", phase="Escalation")
    assert await order(table) == ["Ada"]
    assert "Initiative" in await cellar("split", who="Ada, Ben")
    assert await order(table) == ["Ada", "Ben"]
    left = await cellar("split", who="Ben")
    assert "Ada is out of the fight" in left and "Ben is up" in left and "End my go" in left.buttons
    await cellar.tap(left, "Undo")
    assert await order(table) == ["Ada", "Ben"]
    await cellar("split")
    assert await order(table) == ["Ada", "Ben", "Cleo"]


async def test_a_fight_follows_its_fighters_and_spares_the_rest(table, cellar):
    await cellar("phase", phase="Escalation")
    await table.gm.at(await table.thread("tunnel"))("split", who="Ada")
    assert await order(table) == ["Ada"]


async def test_apart_from_a_fight_first_aid_heals_and_there_is_nothing_to_attack(table, cellar):
    await table.gm("entity add", name="Ghoul")
    await table.gm("entity reveal", who="Ghoul")
    await table.gm("vitality damage", points=10, who="Ada, Ben")
    await cellar("phase", phase="Escalation")
    await table.refused(table.cleo("attack", weapon="Axe"), "not at the fight")
    table.roll(6)
    assert "Ben is Fine, Vitality 96/100" in await table.cleo("aid")


async def test_a_players_button_means_where_they_are_whichever_channel_it_is_in(table, cellar):
    await table.gm("vitality damage", points=10, who="Ada, Ben")
    await table.refused(table.ada("aid", patient="Ben"), "Ada is not with Ben")
    sheet = await table.ada.tap(await table.gm("board"), "Me")
    table.roll(4)
    await table.ada.tap(sheet, "Aid")
    assert "Ada is Fine, Vitality 98/100" in latest(table, cellar)


async def test_a_split_partys_card_says_whom_it_would_show(table):
    await table.gm("note add", title="Mud")
    await table.gm.at(await table.thread())("split", who="Ben")
    card = await table.gm("case show", name="Mud")
    assert "Show those here" in card.buttons and "Show the table" not in card.buttons
    await table.gm("split", who="everyone")
    assert "Show the table" in (await table.gm("case show", name="Mud")).buttons


async def test_the_history_tells_nobody_that_those_apart_are_here(table, cellar):
    for person in (table.ben, table.ada, table.gm):
        assert "Ada is elsewhere" in await person("history")


@pytest.mark.parametrize("in_the_cellar", [True, False])
async def test_both_places_hear_that_the_party_is_together_and_that_it_was_undone(table, cellar, in_the_cellar):
    here, there = (cellar, table.gm) if in_the_cellar else (table.gm, cellar)
    ended = await here("split")
    told = latest(table, there)
    assert told.line == ended.line == "The party is together again"
    await here.tap(ended, "Undo")
    assert "taken back" in told


async def test_an_entity_that_is_apart_from_the_fight_is_with_those_who_met_it(table, cellar):
    await table.gm("entity add", name="Ghoul", hidden=False)
    await table.gm("phase", phase="Escalation")
    await cellar("entity add", name="Shadow")
    await cellar("entity reveal", who="Shadow")
    below, above = await Thumb(table, cellar).open(), await Thumb(table).open()
    assert "Elsewhere: Ben, Cleo and Ghoul" in below.shown and "Elsewhere: Ada and Shadow" in above.shown
    await below.pick("Shadow")
    assert [each for each in below.offered if " at " in each] == ["Bare hands at Ada"]


async def test_a_new_thread_has_a_way_in_from_its_first_message(table, cellar):
    assert "Vitality" in await table.ada.at(cellar.channel).tap(latest(table, cellar), "Me")
    assert (await cellar.tap(latest(table, cellar), "Overseer")).is_screen


async def test_with_nobody_named_the_reply_says_how_to_take_it_back_and_that_restores_the_fight(table, cellar):
    await table.gm("phase", phase="Escalation")
    before = await table.game()
    ended = await table.gm("split")
    assert "has ended the split. Undo puts everyone back" in ended and "Initiative" in ended
    assert "Undo puts" not in latest(table, cellar)
    await table.gm.tap(ended, "Undo")
    after = await table.game()
    assert "Undo puts" not in ended
    assert (after.scene.order, after.places()) == (before.scene.order, before.places())


async def test_ending_one_of_two_groups_says_how_to_take_it_back_too(table, cellar):
    await table.gm.at(await table.thread("attic"))("split", who="Ben")
    ended = await cellar("split")
    assert "Ada is back with the rest" in ended and "Undo puts" in ended and "Undo" in ended.buttons
