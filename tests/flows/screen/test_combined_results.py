"""Results of an Overseer's taps that follow one another closely are combined, and each is still undone alone."""

import pytest

from tests.flows.screen.test_staying_last import UPDATE, assert_alone_at_the_foot
from tests.flows.support.screen import Thumb


@pytest.fixture
async def thumb(table):
    return await Thumb(table).open()


async def two_threats(thumb):
    first = await thumb.pick("Threat 3")
    await thumb.pick("Threat 4")
    assert "3 Threat" in first and "4 Threat" in first.line
    return first


async def test_a_result_is_one_edit_and_the_screen_stays_where_it_is(table, thumb):
    await thumb.pick("Threat 3")
    await table.bot.services.live.drain()
    start, screen = len(table.env.http_requests), thumb.shown.message.id
    await thumb.pick("Threat 4")
    edit, response = table.env.http_requests[start:]
    assert edit.method == "PATCH" and "webhooks" in edit.path and response.json["type"] == UPDATE
    assert thumb.shown.message.id == screen and "Fear 7" in thumb.shown
    assert_alone_at_the_foot(thumb)


async def test_a_turn_its_beat_and_a_reveal_are_one_message(sample):
    await sample.tap("Next")
    turn = await sample.tap("Next")
    await sample.follow("Threat 3 > The porch > Show the table")
    assert turn.line == "Turn 2 ends · **3 Threat** · Place: **The porch**"
    assert "Twelve pegs" in turn and "Miss Orde" not in turn and turn.buttons == ["Me", "Case", "Overseer", "Undo…"]


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize(("undone", "left"), [(0, 4), (1, 3)])
async def test_each_part_is_undone_alone_and_redone(table, thumb, restart, undone, left):
    both = await two_threats(thumb)
    text = both.text
    if restart:
        await table.restart()
    await table.refused(table.ada.tap(both, "Undo…"), "Only an Overseer")
    which = await table.gm.tap(both, "Undo…")
    notice = (await table.gm.pick(which, which.menus[0]["options"][undone]["value"])).public
    assert f"~~{7 - left} Threat" in both and f"~~{left} Threat" not in both and both.buttons == ["Undo"]
    assert (await table.game()).threat.total == left
    await table.gm.tap(notice, "Redo")
    assert both.text == text


async def test_four_parts_are_undone_one_by_one(table, thumb):
    combined = await two_threats(thumb)
    await thumb.follow("Threat 1 > Threat 2")
    for at, left in ((1, 6), (2, 4), (0, 1)):
        which = await table.gm.tap(combined, "Undo…")
        await table.gm.pick(which, which.menus[0]["options"][at]["value"])
        assert (await table.game()).threat.total == left
    await table.gm.tap(combined, "Undo")
    assert combined.text.count("(taken back)") == 4 and combined.buttons == []


async def test_a_typed_undo_after_a_restart_finds_the_later_part(table, thumb):
    both = await two_threats(thumb)
    await table.restart()
    await table.gm("undo")
    assert "~~4 Threat" in both and "4 Threat" not in both.line


async def test_an_undone_reveal_takes_its_text_out(sample):
    await sample.follow("The kitchen > Show the table")
    both = (await sample.pick("Show the table: Colin Peart")).public
    assert "A range" in both and "A sheep farmer" in both
    await sample.follow("Home > Undo")
    assert "A range" in both and "A sheep farmer" not in both


async def test_a_counters_reveal_has_its_headline_once_and_a_label_over_its_text(sample):
    turn = await sample.tap("Next")
    await sample.follow("Knocks > Show the table")
    assert "is revealed" in turn.line and turn.plain.count("is revealed") == 1
    assert "Counter: Knocks\nLow down on the door" in turn


async def test_two_parts_of_one_thing_have_one_title(table):
    await table.gm("note add", title="The vicar", text="A tall man.\n\nHis hands shake.", kind="person")
    thumb = Thumb(table, shown=await table.gm("case show", name="The vicar"))
    await thumb.follow("More > A tall man. > Show the table")
    both = (await thumb.tap("Show the table")).public
    assert both.plain == "Person: The vicar\nA tall man.\n\nHis hands shake."


async def test_stakes_stand_in_their_calls_message_which_can_open_again(table, thumb):
    await thumb.pick("Call for a check…")
    await thumb.fill("Stakes and more", stakes="9 Fear", difficulty="30", who="Ben")
    call = await thumb.pick("Smell")
    table.roll(2)
    await table.ben.tap(call, "Roll")
    await thumb.tap("Apply")
    assert call.line.endswith("0 of 1 succeed · **Ben** takes 9 Fear") and "Fear 9/100" in call
    await thumb.pick("Threat 1")
    [roll] = await table.gm.suggested("undo", "action", "Smell: 2")
    question = await table.gm("undo", action=roll)
    await table.gm.tap(question, question.buttons[0])
    assert "waiting for Ben" in call and "~~Ben takes 9 Fear" in call
    table.roll(3)
    await table.ben.tap(call, "Roll")
    assert "Ben fails: 3" in call and "1 Threat" in call


async def test_a_reveal_is_not_added_to_a_call_whose_clue_it_might_seem(table, sample):
    call = await sample.follow("Two copybooks > Ben")
    table.roll(2)
    await table.ben.tap(call, "Roll")
    assert (await sample.follow("The porch > Show the table")).line == "Place: **The porch**"


async def chat(table, thumb):
    await table.ada.actor.send(table.channel, "Did you hear that?")


async def a_players_roll(table, thumb):
    await table.ada("roll", dice="d6")


async def a_typed_result(table, thumb):
    await table.gm("threat", points=1)


async def a_ping(table, thumb):
    assert "<@" in (await thumb.pick("Spotlight")).line


async def an_undo(table, thumb):
    await thumb.tap("Undo")


async def three_minutes(table, thumb):
    await table.env.advance_time(180)


async def a_restart(table, thumb):
    await table.restart()


async def its_deletion(table, thumb):
    [last] = table.public_messages(most=1)
    await table.bot.get_partial_messageable(table.channel.id).get_partial_message(last.message.id).delete()


async def three_more(table, thumb):
    await thumb.follow("Threat 1 > Threat 2 > Threat 5")


@pytest.mark.parametrize(
    "between",
    [chat, a_players_roll, a_typed_result, a_ping, an_undo, three_minutes, a_restart, its_deletion, three_more],
)
async def test_a_result_has_its_own_message_after(table, thumb, between):
    await thumb.pick("Threat 3")
    await between(table, thumb)
    assert (await thumb.pick("Threat 4")).line.startswith("**4 Threat**")
    assert len([each for each in table.public_messages() if "4 Fear each" in each]) == 1


async def test_a_typed_command_a_turn_and_a_hint_have_their_own_messages(table, thumb):
    await table.gm("phase", phase="Investigation")
    await thumb.pick("Threat 3")
    assert (await table.gm("threat", points=4)).line.startswith("**4 Threat**")
    await thumb.pick("Threat 1")
    assert (await thumb.tap("Next")).line.startswith("Turn 1 ends")
    await thumb.pick("Ada")
    fall = await thumb.fill("Other amount", change="DAMAGE", points="100")
    assert not fall.private and "A friend can help" in fall


async def test_a_secret_action_edits_nothing(table, thumb):
    await table.gm("counter add", name="Tide", size=4)
    both = await two_threats(thumb)
    text = both.text
    await thumb.follow("Tide > +")
    assert both.text == text and "1/4" in thumb.shown


async def test_in_a_split_a_result_for_the_others_is_not_added_here(table):
    thread = await table.thread("cellar")
    await table.gm.at(thread)("split", who="Cleo")
    thumb = await Thumb(table).open()
    both = await two_threats(thumb)
    await thumb.follow("Case > Cleo > Damage 5")
    assert "Cleo" not in both and "Vitality 95" in table.public_messages(thread)[0]


async def test_after_forget_a_part_is_still_struck_out(table, thumb):
    await thumb.follow("Ada > Add Fear 5 > Home")
    both = (await thumb.follow("Ben > Add Fear 10")).public
    await table.ada.tap(await table.ada("forget"), "Erase me")
    await table.gm("undo")
    assert "~~Ben" in both and "Ada" not in both


async def test_a_scene_is_not_put_under_an_earlier_threat(table, sample):
    await table.ada("rc", skill="Vision")
    threat = await sample.pick("Threat 3")
    scene = await sample.follow("The porch > Show the table")
    assert "The porch" not in threat and "The porch" in scene.public


async def test_an_entity_is_revealed_in_a_new_message(sample):
    turn = await sample.tap("Next")
    monster = await sample.follow("The Shepherd > Show the table")
    assert "Shepherd" not in turn and "Shepherd" in monster.public
