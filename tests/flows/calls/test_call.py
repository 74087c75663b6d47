"""/call and the buttons on its message."""

from copy import deepcopy

from tests.flows.support.due import due, on_screen


def freeze(table, shown):
    """Gives a function that puts the present buttons back, as on a phone that has not caught up."""
    stored = table.env.backend.get_message(shown.message.channel_id, shown.message.id)
    buttons = deepcopy(stored.components)
    return lambda: setattr(stored, "components", buttons)


async def test_one_message_fills_in_and_pings_once(table):
    call = await table.gm("call", skill="Vision", difficulty="Easy", reason="a shape in the fog")
    assert not call.private and table.last_pinged() == [table.ada.id, table.ben.id, table.cleo.id]
    posted = len(table.channel.history())
    table.roll(9, 4, 10, 11)
    await table.ada.tap(call, "Roll")
    assert "11 vs RC 10" in call and "Ben and Cleo" in call.line and table.last_pinged() == []
    await table.refused(table.ada.tap(call, "Roll"), "already")
    await table.restart()
    await table.ben.tap(call, "Roll")
    await table.cleo.tap(call, "Roll")
    assert "2 of 3" in call.line and "4 vs RC 10" in call and "fog" in call and "Roll" not in call.buttons
    assert len(table.channel.history()) == posted


async def test_the_overseer_rolls_the_rest(table):
    call = await table.gm("call", skill="Hearing", difficulty="10", who="Ada, Ben")
    lag = freeze(table, call)
    await table.refused(table.cleo.tap(call, "Roll"), "asked")
    await table.refused(table.gm.tap(call, "Roll"), "Roll the rest")
    assert call.buttons == ["Roll", "Overseer", "Undo"]
    table.roll(3, 8)
    await table.ada.tap(call, "Roll")
    await table.restart()
    await on_screen(table, "Roll the rest")
    assert "1 of 2" in call.line and "3 vs RC 10" in call and "Scraping By" in call and "Cleo" not in call
    lag()
    await table.refused(table.ben.tap(call, "Roll"), "already")


async def test_bad_calls_and_wrong_users_are_refused(table):
    await table.refused(table.ada("call", skill="Vision"), "Overseer")
    await table.refused(table.gm("call", skill="Visoin"), "Vision")
    await table.refused(table.gm("call", skill="Vision", difficulty="0"), "99")
    await table.refused(table.gm("call", skill="Vision", who="Ada, Zed"), "Zed")
    await table.refused(table.gm("call", skill="Fear", difficulty="10"), "difficulty")


async def test_a_fear_call_uses_each_ones_fear_and_belief(table):
    await table.gm("fear set", points=20, who="party")
    call = await table.gm("call", skill="Fear")
    table.roll(16, 16, 16)
    for player in (table.cleo, table.ben, table.ada):
        await player.tap(call, "Roll")
    assert "2 of 3" in call.line and all(f"{total} vs Fear 20" in call for total in (25, 21, 18))
    assert [len(each.effects) for each in (await table.game()).party()] == [1, 0, 0]


async def test_the_favoured_reroll_works_in_a_call(table):
    call = await table.gm("call", skill="Analysis", difficulty="15")
    table.roll(2, 3, 14)
    await table.ada.tap(call, "Roll")
    await table.ben.tap(call, "Roll")
    await table.restart()
    await table.refused(table.ben.tap(call, "Reroll"), "favoured")
    await table.refused(table.cleo.tap(call, "Reroll"), "own")
    lag = freeze(table, call)
    await table.ada.tap(call, "Reroll")
    assert "19 vs RC 15" in call and "7 vs RC 15" not in call and "1 of 2" in call.line
    lag()
    await table.refused(table.ada.tap(call, "Reroll"), "reroll")


async def test_a_calls_reroll_ends_at_the_next_check(table):
    call = await table.gm("call", skill="Analysis", difficulty="15")
    await table.ada.tap(call, "Roll")
    lag = freeze(table, call)
    await table.ada("rc", skill="Vision")
    assert "Reroll" not in call.buttons
    lag()
    await table.refused(table.ada.tap(call, "Reroll"), "no longer")


async def test_only_overseers_see_blind_results_until_revealed(table):
    call = await table.gm("call", skill="Analysis", difficulty="15", who="Ada", blind=True)
    table.roll(12)
    await table.ada.tap(call, "Roll")
    assert "17" not in call and "succeed" not in call and "Reroll" not in call.buttons
    assert "17 vs" not in await table.ada("history")
    await table.restart()
    results = await on_screen(table, "Results")
    assert results.private and "17 vs RC 15" in results
    revealed = await table.gm.tap(results, "Reveal")
    assert not revealed.private and revealed.text == revealed.line and str(call.message.id) in revealed.line
    assert "1 of 1 succeed" in revealed and "17 vs RC 15" in call
    await table.gm("undo")
    assert "taken back" in revealed and "succeed" not in revealed and "17" not in call


async def test_a_new_investigation_closes_open_calls(table):
    call = await table.gm("call", skill="Vision")
    lag = freeze(table, call)
    await table.gm("campaign new-investigation", name="Low Tide")
    assert "closed" in call and "Roll" not in call.buttons
    lag()
    await table.refused(table.ada.tap(call, "Roll"), "moved on")


async def test_an_undone_answer_can_be_rolled_again(table):
    call = await table.gm("call", skill="Vision", difficulty="10")
    table.roll(3, 9)
    await table.ada.tap(call, "Roll")
    await table.gm("undo")
    assert "5 vs RC 10" not in call
    await table.ada.tap(call, "Roll")
    assert "11 vs RC 10" in call


async def test_roll_the_rest_leaves_out_one_who_was_benched_since(table):
    call = await table.gm("call", skill="Vision", difficulty="10", who="Ada, Ben")
    await table.gm("investigator bench", who="Ben")
    table.roll(9)
    await on_screen(table, "Roll the rest")
    assert "1 of 1" in call.line


async def test_a_call_does_not_wait_for_one_who_has_left(table):
    call = await table.gm("call", skill="Vision", difficulty="10", who="Ada, Ben")
    await table.ada.tap(call, "Roll")
    await table.ben("investigator retire")
    assert "waiting" not in call.line and await due(table) == []


async def test_a_revealed_blind_call_reaches_the_players_history(table):
    call = await table.gm("call", skill="Vision", difficulty="10", blind=True)
    await table.ada.tap(call, "Roll")
    assert "on Vision" not in await table.ben("history")
    await table.gm.tap(await on_screen(table, "Results"), "Reveal")
    assert "on Vision" in await table.ben("history")


async def test_a_check_typed_during_a_call_answers_it(table):
    call = await table.gm("call", skill="Vision", difficulty="10")
    table.roll(9)
    rolled = await table.ada("rc", skill="Vision")
    assert "Ada succeeds on Vision: 11 vs RC 10" in rolled and rolled.text == rolled.line
    assert f"/{call.message.id})" in rolled.line and rolled.buttons == ["Undo"]
    assert "Ada succeeds: 11 vs RC 10" in call
    await table.refused(table.ada.tap(call, "Roll"), "already rolled")


async def test_one_who_cannot_roll_is_settled_as_the_call_is_made(table):
    await table.gm("condition add", condition="Deafened", who="Ben")
    call = await table.gm("call", skill="Hearing", difficulty="15", who="Ada, Ben")
    await table.gm("condition remove", condition="Deafened", who="Ben")
    assert call.line.endswith("waiting for Ada")
    await table.refused(table.ben.tap(call, "Roll"), "passed over")


async def test_business_as_usual_is_settled_at_once_unless_the_call_is_blind(table):
    call = await table.gm("call", skill="Driving", difficulty="6", who="Ben, Cleo")
    assert "Ben succeeds: Business as Usual" in call and table.last_pinged() == [table.cleo.id]
    blind = await table.gm("call", skill="Brawling", difficulty="6", who="Ben, Cleo", blind=True)
    assert "waiting for Ben and Cleo" in blind.line


async def test_lend_a_hand_answers_a_call_for_both(table):
    call = await table.gm("call", skill="Analysis", difficulty="15")
    asked = await table.ada("assist", skill="Analysis")
    table.roll(2, 3, 14)
    rolled = await table.ben.tap(asked, "Lend a Hand")
    assert rolled.text == rolled.line and "0 of 2 succeed · waiting for Cleo" in call.line
    await table.ada.tap(call, "Reroll")
    assert "2 of 2 succeed" in call.line


async def test_lend_a_hand_in_a_blind_call_tells_nobody_the_result(table):
    call = await table.gm("call", skill="Vision", difficulty="15", blind=True)
    rolled = await table.ben.tap(await table.ada("assist", skill="Vision"), "Lend a Hand")
    assert rolled.private and "have rolled for the blind call" in rolled and not rolled.also
    assert call.line.endswith("waiting for Cleo") and "vs RC" not in call


async def test_a_double_tap_on_call_for_it_makes_one_call(table):
    card = await table.gm("note add", title="Mud", kind="clue", check="Vision 12; 2 Fear")
    await table.gm.tap(card, "Call for it")
    await table.refused(table.gm.tap(card, "Call for it"), "still waiting")
    await on_screen(table, "Roll the rest")
    assert "waiting for Ada, Ben and Cleo" in (await table.gm.tap(card, "Call for it")).public


async def test_a_call_rolls_after_a_restart_and_a_week(table):
    call = await table.gm("call", skill="Vision", difficulty="10")
    await table.restart()
    await table.env.advance_time(7 * 86_400)
    table.roll(9)
    await table.ada.tap(call, "Roll")
    assert "11 vs RC 10" in call


async def test_roll_the_rest_posts_a_line_only_if_the_call_is_buried(table):
    call = await table.gm("call", skill="Vision", who="Ben")
    await table.gm.tap(call.screen, "Roll the rest")
    assert table.public_messages()[0].message.id == call.message.id
    call = await table.gm("call", skill="Smell", who="Ben")
    await table.ada("roll", dice="d6")
    line = await table.gm.tap(call.screen, "Roll the rest")
    assert not line.private and "Ben" in line and f"/{call.message.id})" in line and "waiting" not in call
    await table.gm.tap(line, "Undo")
    assert line.line.startswith("~~") and "waiting for Ben" in call


async def test_a_closed_call_keeps_its_results(table):
    done = await table.gm("call", skill="Vision", difficulty="30", who="Ben")
    half = await table.gm("call", skill="Smell", difficulty="30", who="Ben, Cleo")
    table.roll(2, 2)
    await table.ben.tap(done, "Roll")
    await table.ben.tap(half, "Roll")
    text = done.text
    for name in ("Next", "The one after"):
        await table.gm("campaign new-investigation", name=name)
        assert done.text == text and half.line.endswith("0 of 1 succeed · closed") and "Ben fails" in half
        assert "Roll" not in half.buttons and "Cleo" not in half
        await table.restart()
