"""An action belongs to the group of whatever it is about, wherever it was typed or tapped."""

import pytest
from simcord import ResponseMessage

from tests.flows.board.test_board_access import private_channel
from tests.flows.support.due import on_screen
from tests.flows.support.table import Shown


def messages(table, person):
    """The public messages in a person's channel, oldest first."""
    stored = table.env.backend.messages.get(person.channel.id, {}).values()
    return [shown for each in stored if not (shown := Shown(table, ResponseMessage(table.env, each))).private]


def latest(table, person):
    return messages(table, person)[-1]


def all_said(table, person):
    return "\n".join(each.plain for each in messages(table, person))


async def recap(person, **options):
    shown = await person("recap", **options)
    return shown.plain + "".join(data.decode() for name, data in (await shown.files()).items() if name.endswith(".md"))


@pytest.fixture
async def cellar(table):
    """The Overseer, in a thread where Ada is apart from Ben and Cleo."""
    await table.gm("phase", phase="Investigation")
    there = table.gm.at(await table.thread("cellar"))
    await there("split", who="Ada")
    return there


@pytest.fixture
async def fight(table, cellar):
    """Ada against a Ghoul that only she has met. It is her go."""
    await table.gm("entity add", name="Ghoul", powers="Dirge: Will Power 12; 5 Fear")
    await cellar("entity reveal", who="Ghoul")
    table.roll(12, 1)
    return await cellar("phase", phase="Escalation")


async def test_the_rest_hear_of_the_split_and_the_board_says_where_they_are(table, cellar):
    assert latest(table, table.gm).plain == "The party splits: Ada is elsewhere"
    assert f"The rest are in <#{table.channel.id}>" in await cellar("board")


async def test_a_result_goes_to_its_group_and_the_asker_is_told_where(table, cellar):
    said = all_said(table, table.gm)
    told = await table.gm("vitality damage", points=7, who="Ada")
    assert told.private and f"<#{cellar.channel.id}>" in told and all_said(table, table.gm) == said
    assert "93/100" in latest(table, cellar)
    assert (await table.ada("rc", skill="Vision")).private and "Vision" in latest(table, cellar)
    await table.restart()
    assert f"<#{table.channel.id}>" in await cellar("vitality damage", points=9, who="Ben")
    assert "91/100" in latest(table, table.gm) and "91/100" not in all_said(table, cellar)


async def test_an_action_on_two_groups_tells_each_its_own_part_and_so_does_its_undo(table, cellar):
    main = await table.gm("vitality damage", points=7, who="Ada, Ben")
    there = latest(table, cellar)
    assert not main.also and "Ben" in main and "Ada" not in main and "Ada" in there and "Ben" not in there
    await table.restart()
    undone = await cellar.tap(there, "Undo")
    assert "Ada" in undone and "Ben" not in undone
    assert "Undone" in latest(table, table.gm) and "Ada" not in latest(table, table.gm)
    assert "taken back" in main and "Ada" not in main and "taken back" in there and "Ben" not in there


async def test_a_call_and_a_request_for_a_hand_go_to_those_who_are_asked(table, cellar):
    assert (await table.gm("call", skill="Vision", who="Ada")).private
    call = latest(table, cellar)
    assert "Waiting on" in await cellar("board") and "Waiting on" not in await table.gm("board")
    assert not (await table.ada.at(cellar.channel).tap(call, "Roll")).private
    assert (await table.ben.at(cellar.channel)("assist", skill="Hearing")).private
    asked = latest(table, table.gm)
    await table.refused(table.ada.tap(asked, "Lend a Hand"), "Ada is not with Ben")
    assert "Hearing" in await table.cleo.tap(asked, "Lend a Hand")


@pytest.mark.parametrize("blind", [False, True])
async def test_a_call_to_two_groups_shows_each_its_own_answers(table, cellar, blind):
    main = await table.gm("call", skill="Vision", difficulty="10", who="Ada, Ben", blind=blind)
    there = latest(table, cellar)
    await on_screen(table, "Nudge")
    assert (
        f"<@{table.ada.id}>" in latest(table, cellar).text and f"<@{table.ada.id}>" not in latest(table, table.gm).text
    )
    await table.ada.at(cellar.channel).tap(there, "Roll")
    await table.restart()
    await table.ben.tap(main, "Roll")
    if blind:
        await on_screen(table, "Reveal")
    assert "Ada" in there and "of 1 succeed" in there and "Ben" in main and "of 1 succeed" in main
    assert (
        "Ben" not in there and "Ada" not in main and "of 2" not in all_said(table, cellar) + all_said(table, table.gm)
    )


async def test_a_secret_roll_is_announced_and_revealed_to_the_rollers_group(table, cellar):
    secret = await table.ada("rc", skill="Vision", secret=True)
    assert "rolls in secret" in latest(table, cellar)
    await table.ada.tap(secret, "Reveal")
    assert "Revealed" in latest(table, cellar) and "Revealed" not in all_said(table, table.gm)


@pytest.mark.parametrize("thing", ["entity", "counter", "note"])
async def test_what_is_revealed_to_one_group_and_its_undo_are_theirs_alone(table, cellar, thing):
    if thing == "entity":
        await table.gm("entity add", name="Ghoul")
        await cellar("entity reveal", who="Ghoul")
    elif thing == "counter":
        await table.gm("counter add", name="Ghoul", size=4)
        await cellar("counter change", counter="Ghoul", hidden=False)
    else:
        await table.gm("note add", title="Ghoul", text="It limps.")
        await table.gm("note reveal", note="Ghoul", to="Ada")
    assert "Ghoul" in latest(table, cellar) and "Ghoul" in await table.ada("history")
    assert ("Ghoul" in await cellar("board")) == (thing != "note") and "Ghoul" in await recap(table.ada)
    await table.gm("board")
    assert "Ghoul" not in (await table.ben("history")).plain + await recap(table.ben) + all_said(table, table.gm)
    await table.gm("undo")
    assert "Undone" in latest(table, cellar) and "Undone" not in all_said(table, table.gm)


async def test_what_one_group_did_stays_theirs_after_the_party_is_together_again(table, cellar):
    await table.gm("entity add", name="Ghoul")
    await cellar("entity reveal", who="Ghoul")
    hurt = await cellar("threat", points=3, reason="the lair")
    removed = await cellar("entity remove", who="Ghoul")
    await table.ben("rc", skill="Hearing", reason="the stairs")
    await cellar("split")
    adas, bens, public = await table.ada("history"), await table.ben("history"), await recap(table.gm, public=True)
    assert "Ghoul" in removed and "Ghoul" in adas and "the lair" in adas and "the stairs" not in adas
    assert "the stairs" in bens and not any(word in bens.plain + public for word in ("Ghoul", "the lair"))
    await cellar.tap(hurt, "Undo")
    assert "taken back" in hurt


async def test_the_other_groups_play_leaves_no_gap_in_a_players_history(table, cellar):
    before = await table.ben("history")
    for _ in range(25):
        await cellar("threat", points=1)
    after = await table.ben("history")
    assert (after.plain, after.buttons) == (before.plain, before.buttons)


async def test_the_fight_is_not_shown_to_those_apart_from_it(table, cellar, fight):
    told, board = latest(table, table.gm), await table.gm("board")
    assert "Ghoul" in fight and "End my go" in fight.buttons
    assert "Escalation" in told and "Me" in told.buttons and "End my go" not in told.buttons
    assert not any(word in told or word in board for word in ("Ghoul", "unseen", "is up", "Order of play"))
    assert "Ghoul" in await cellar("board")


async def test_next_on_another_channels_board_moves_the_fight_on_where_it_is(table, cellar, fight):
    board = await table.gm("board")
    assert (await table.gm.tap(board, "Next")).private
    assert "Ghoul is up" in latest(table, cellar) and "Overseer" in latest(table, cellar).buttons
    await table.gm.tap(board, "Next")
    assert "Ada is up" in latest(table, cellar) and "End my go" in latest(table, cellar).buttons
    assert latest(table, table.gm).message.id == board.message.id


async def test_a_power_falls_on_those_at_the_fight(table, cellar, fight):
    assert (await table.gm("call", skill="Dirge (Ghoul)")).private
    [call] = (await table.game()).calls()
    assert call.beings == ((await table.being("Ada")).id,)
    assert "Ghoul: Dirge" in latest(table, cellar) and "Will Power" not in all_said(table, table.gm)
    assert "Ghoul" not in await table.gm("call", skill="Dirge (Ghoul)", who="Ada, Ben")
    assert "Will Power" in all_said(table, table.gm) and "Ghoul" not in all_said(table, table.gm)


async def test_an_entity_acts_where_it_was_met(table, cellar):
    await table.gm("entity add", name="Ghoul", weapon="Claws: medium melee")
    await cellar("entity reveal", who="Ghoul")
    assert (await table.gm("attack", who="Ghoul")).private
    assert "Ghoul" in latest(table, cellar) and "Ada" in latest(table, cellar)


async def test_the_fear_check_of_the_threatened_is_for_those_at_the_fight(table, cellar, fight):
    await table.gm("condition add", condition="Threatened", who="Ada, Ben")
    await table.gm("next", skip=1)
    await on_screen(table, "Call their Fear Check", cellar)
    [call] = (await table.game()).calls()
    assert call.beings == ((await table.being("Ada")).id,) and "Fear Check" not in latest(table, table.gm)


async def test_each_group_hears_of_each_turn_with_its_buttons_and_of_a_fall_among_its_own(table, cellar):
    await table.gm("fear set", points=100, who="Ada")
    await table.gm("vitality set", points=1, who="Ada")
    first = await table.gm("next")
    there = latest(table, cellar)
    assert "Turn 1 ends" in first and "Turn 1 ends" in there and not first.also
    assert there.buttons == first.buttons and {"Me", "Case", "Overseer"} <= set(there.buttons)
    await cellar("next")
    assert "Turn 2 ends" in latest(table, table.gm)
    hour = await table.gm("next", skip=4)
    assert "Threat" in hour and "Ada" not in hour
    assert "Unconscious" in latest(table, cellar) and "Ben" not in latest(table, cellar)


async def test_an_undo_in_one_group_tells_the_others_of_the_turns_that_went_with_it(table, cellar):
    burning = await cellar("condition add", condition="Burning", who="Ada", amount=1)
    await table.gm("next")
    asked = await cellar.tap(burning, "Undo")
    await cellar.tap(asked, asked.buttons[0])
    told, there = latest(table, table.gm), latest(table, cellar)
    assert "Undone: Turn 1 ends" in told and "Me" in told.buttons and "Burning" not in all_said(table, table.gm)
    await cellar.tap(there, "Redo")
    assert "taken back" in told and not told.buttons and "Redone: Turn 1 ends" in latest(table, table.gm)


async def test_the_notice_of_another_groups_undo_tells_no_more_once_the_split_has_ended(table, cellar):
    burning = await table.gm("condition add", condition="Burning", who="Ben", amount=1)
    await table.gm("next")
    asked = await table.gm.tap(burning, "Undo")
    await table.gm.tap(asked, asked.buttons[0])
    assert "Undone: Turn 1 ends" in latest(table, cellar)
    await table.gm("split")
    await table.gm("campaign new-investigation", name="Later")
    assert "Burning" not in all_said(table, cellar)


async def test_a_round_reaches_those_apart_from_the_fight_when_it_hurts_them(table, cellar, fight):
    await table.gm("condition add", condition="Burning", who="Ben", amount=5)
    await cellar("next", skip=1)
    assert "95/100" in latest(table, table.gm) and "is up" not in latest(table, table.gm)
    assert "Ben" not in latest(table, cellar)


async def test_where_the_bot_may_not_post_the_user_is_told_and_the_next_command_there_shows_it(table):
    there = await private_channel(table)
    await there("split", who="Ada")
    told = await table.gm("vitality damage", points=7, who="Ada")
    assert all(each.private for each in (told, *told.also)) and "could not post" in told.also[-1]
    assert not [each for each in (await there("note add", text="A secret.")).also if not each.private]
    [shown] = [each for each in (await there("board")).also if not each.private]
    assert "93/100" in shown and not [each for each in (await there("board")).also if not each.private]
    await there.tap(shown, "Undo")
    assert "taken back" in shown


async def test_where_the_rest_play_may_not_be_known_until_they_do(table):
    await table.gm("split", who="Ada")
    told = await table.gm("vitality damage", points=7, who="Ben")
    assert "don't know where the rest" in told.also[-1] and "93/100" not in all_said(table, table.gm)
    hall = table.gm.at(await table.thread("hall"))
    await hall("board")
    assert "93/100" in all_said(table, hall)
    await table.gm("vitality damage", points=1, who="Ben")
    assert "92/100" in latest(table, hall)


async def test_a_reveal_that_could_not_be_posted_is_not_shown_once_it_is_undone(table):
    there = await private_channel(table)
    await there("split", who="Ada")
    await table.gm("note add", title="Letter", text="The vicar did it.")
    await table.gm("note reveal", note="Letter", to="Ada")
    await table.gm("undo")
    start = len(table.env.http_requests)
    await there("board")
    sent = str([request.json for request in table.env.http_requests[start:]])
    assert "Undone" in sent and "vicar" not in sent


async def test_a_player_can_be_forgotten_while_apart(table, cellar):
    await table.gm("vitality damage", points=7, who="Ada, Ben")
    question = await table.ada("forget")
    await table.ada.tap(question, question.buttons[0])
    assert "93/100" in await table.ben("history") and "Ada" not in await table.gm("history")
    assert not (await table.gm("next")).also


async def test_a_reveal_away_from_the_fight_brings_no_entity_into_it(table, cellar):
    await table.gm("entity add", name="Ghoul")
    await table.gm("entity reveal", who="Ghoul")
    await cellar("phase", phase="Escalation")
    await cellar("split", who="Ada, Ben")
    await table.gm("entity edit", who="Ghoul", description="It grins.")
    before, told = (await table.game()).scene.order, all_said(table, cellar)
    assert "It grins." in await table.gm("entity reveal", who="Ghoul")
    assert (await table.game()).scene.order == before and all_said(table, cellar) == told


async def test_undoing_a_split_does_not_tell_the_rest_what_was_shown_in_it(table, cellar):
    [split] = await table.gm.suggested("undo", "action", "splits")
    await table.gm("note add", title="Bloodstain", text="Still wet.")
    await cellar("note reveal", note="Bloodstain")
    question = await table.gm("undo", action=split)
    assert "Bloodstain" in question
    await table.gm.tap(question, question.buttons[0])
    assert "Undone: ~~The party splits" in latest(table, table.gm) and "Bloodstain" not in all_said(table, table.gm)


async def test_an_undone_reveal_leaves_a_channel_that_another_group_has_taken(table, cellar):
    attic = table.gm.at(await table.thread("attic"))
    await table.gm("note add", title="Bloodstain", text="Still wet.")
    await attic("note reveal", note="Bloodstain")
    assert "Still wet." in all_said(table, attic)
    [reveal] = await table.gm.suggested("undo", "action", "Bloodstain")
    await attic("split", who="Ada")
    await table.gm("undo", action=reveal)
    said = all_said(table, attic)
    assert "(taken back)" in said and "Still wet." not in said and "Bloodstain" not in said


async def test_groups_who_were_shown_a_thing_under_two_titles_each_keep_their_own(table, cellar):
    case = "# The Mill\n> Dusk.\n## Person: {}\n> He smells of salt."
    await table.gm.tap(await table.gm("case load", file=("mill.md", case.format("The vicar").encode())), "Add")
    await cellar("note reveal", note="The vicar")
    await table.gm.tap(await table.gm("case load", file=("mill.md", case.format("A stranger").encode())), "Update")
    await table.gm("note reveal", note="A stranger")
    ada, ben = await table.ada("note list"), await table.ben("note list")
    assert "The vicar" in ada and "stranger" not in ada
    assert "A stranger" in ben and "vicar" not in ben
    await cellar("note reveal", note="A stranger")
    assert "A stranger" in await table.dev("note list")


async def test_the_dice_statistics_do_not_tell_what_another_group_rolled(table, cellar):
    await table.ada.at(cellar.channel)("rc", skill="Vision")
    assert "rolled" not in await table.ben("history")
    await cellar("split")
    await table.ben("rc", skill="Vision")
    history = await table.ben("history")
    assert "Ben: 1 rolled" in history and "Ada:" not in history


async def test_those_who_join_a_fight_are_offered_the_entity_that_they_have_not_met(table, cellar, fight):
    ended = await cellar("split")
    [hint] = [each for each in ended.also if each.private and not each.is_screen]
    assert "Ben and Cleo have not been shown Ghoul" in hint and "Ghoul" not in all_said(table, table.gm)
    await cellar.tap(hint, "Show the table")
    assert "Ghoul" in await table.ben("case show")


async def test_an_entity_that_the_newcomers_know_is_not_offered(table, cellar, fight):
    await table.gm("entity reveal", who="Ghoul")
    assert not [each for each in (await cellar("split")).also if each.private]
