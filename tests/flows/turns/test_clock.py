"""/phase, /next, End my go, /initiative and /spotlight."""

from tests.flows.support.due import due, on_screen


async def escalate(table):
    """The order is Ben, Ada, Cleo."""
    table.roll(6, 9, 2)
    return await table.gm("phase", phase="Escalation")


async def order(table):
    game = await table.game()
    return [game.beings[place.being].name for place in game.scene.order]


async def test_bad_timing_and_wrong_users_are_refused(table):
    await table.refused(table.gm("next"), "/phase")
    await table.refused(table.gm("phase", phase="Prologue"), "already")
    await table.refused(table.gm("initiative"), "Rounds")
    await escalate(table)
    await table.refused(table.ben("phase", phase="Resolution"), "Overseer")
    for command in ("next", "initiative", "spotlight"):
        await table.refused(table.ben(command), "Overseer")
    for command in ("initiative", "spotlight"):
        await table.refused(table.gm(command, who="Cloe"), "Cleo")


async def test_every_sixth_turn_brings_threat_even_across_a_fight(table):
    await table.gm("phase", phase="Investigation")
    assert "Fear" not in await table.gm("next", skip=5)
    await escalate(table)
    assert "Fear" not in await table.gm("next", skip=12)
    await table.gm("phase", phase="Investigation")
    await table.restart()
    hour = await table.gm("next")
    assert not hour.private and "1 Threat" in hour.line and (await table.being("Ada")).fear == 1


async def test_the_hours_threat_is_two_lines_unless_a_state_changes(table):
    await table.gm("phase", phase="Investigation")
    await table.gm("next", skip=5)
    assert (await table.gm("next")).plain.split("\n") == [
        "Turn 6 ends · The clock brings 1 Threat: 1 Fear each · 1 Threat so far",
        "Game time 1 h · Threat in 6 Turns",
    ]
    await table.gm("fear set", points=24, who="Ada")
    hour = await table.gm("next", skip=6)
    assert "Ada is" in hour and "Fear 25/100" in hour and "Ben" not in hour


async def test_skipped_hours_say_their_threat_in_the_line(table):
    await table.gm("campaign set", rule="hourly_threat", value="rising")
    await table.gm("phase", phase="Investigation")
    passed = await table.gm("next", skip=18)
    assert "3 h" in passed and "6 Fear each" in passed
    assert "Threat" in passed.line


async def test_a_skip_stops_when_a_state_worsens(table):
    await table.gm("phase", phase="Investigation")
    await table.gm("condition add", condition="Freezing", who="Ada", amount=10)
    passed = await table.gm("next", skip=144)
    assert "3 of 144" in passed and "Vitality 70/100" in passed and "Bruised" in passed


async def test_the_next_button_ends_one_turn(table):
    begun = await table.gm("phase", phase="Investigation")
    board = await table.gm("board")
    await table.restart()
    await table.refused(table.ada.tap(board, "Next"), "Overseer")
    await table.gm.tap(board, "Next")
    await table.refused(table.gm.tap(board.as_posted, "Next"), "moved on")
    assert "20 min" in await on_screen(table, "Next")
    assert begun.buttons == ["Me", "Case", "Overseer", "Undo"]


async def test_initiative_is_flat_and_ties_go_to_the_larger_die(table):
    await table.gm("entity add", name="Ghoul", dice="d8", hidden=False)
    await table.gm("entity add", name="Wraith")
    table.roll(10, 10, 10, 8)
    begun = await table.gm("phase", phase="Escalation")
    assert table.last_pinged() == [table.cleo.id] and "Ghoul" in begun and "d8" not in begun
    assert "Wraith" not in begun and "unseen" not in begun
    await table.gm("phase", phase="Resolution")
    assert await order(table) == ["Cleo", "Ada", "Ben", "Ghoul"]


async def test_end_my_go_is_for_that_player_and_that_go(table):
    bens = await escalate(table)
    await table.restart()
    await table.refused(table.ada.tap(bens, "End my go"), "whose go")
    adas = await table.ben.tap(bens, "End my go")
    assert not adas.private and "Ada" in adas.line and table.last_pinged() == [table.ada.id]
    await table.refused(table.ben.tap(bens.as_posted, "End my go"), "moved on")
    cleos = await table.gm.tap(adas, "End my go")
    again = await table.cleo.tap(cleos, "End my go")
    assert "Round 2" in again.line and table.last_pinged() == [table.ben.id]
    await table.refused(table.ben.tap(bens.as_posted, "End my go"), "moved on")
    await table.gm("phase", phase="Investigation")
    await table.refused(table.ben.tap(again.as_posted, "End my go"), "moved on")


async def test_those_who_cannot_act_are_passed_over(table):
    await escalate(table)
    await table.gm("condition add", condition="Unconscious", who="Ada")
    assert "Cleo" in (await table.gm("next")).line
    await table.gm("investigator bench", who="Ben")
    assert await order(table) == ["Ada", "Cleo"]


async def test_initiative_is_rolled_again_or_someone_is_rolled_in(table):
    await table.gm("entity add", name="Wraith")
    await escalate(table)
    table.roll(3, 1, 17)
    assert "d4" in await table.gm("initiative", ability="Psychic")
    table.roll(11)
    joined = (await table.gm("initiative", who="Wraith")).public
    assert "Something unseen" in joined and "Wraith" not in joined
    assert await order(table) == ["Cleo", "Wraith", "Ada", "Ben"]
    assert "Cleo" in (await table.gm("next")).line
    assert "Something unseen" in (await table.gm("next")).line and table.last_pinged() == []
    assert "Ada" in (await table.gm("entity hide", who="Wraith")).public.line
    assert "Round 2" in (await table.gm("next")).line, "Ben had his go before the order changed"


async def test_the_threatened_are_called_to_a_fear_check_as_a_round_ends(table):
    await escalate(table)
    await table.gm("condition add", condition="Threatened", who="Cleo")
    assert await due(table) == []
    await table.gm("next", skip=1)
    assert "Cleo is up (Threatened)" in [await table.gm("next") for _ in range(2)][-1]
    await table.restart()
    call = await on_screen(table, "Call their Fear Check")
    assert "Fear Check" in call.line and table.last_pinged() == [table.cleo.id]
    assert await due(table) == ["Roll the rest", "Nudge"]


async def test_the_spotlight_goes_to_whoever_has_waited_longest(table):
    await table.cleo("rc", skill="Focus")
    await table.ada("rc", skill="Vision")
    await table.ben("rc", skill="Hearing", secret=True)
    passed = await table.gm("spotlight")
    [shares] = passed.also
    assert not passed.private and "Ben" in passed.line and shares.private and "Ada: 1 check" in shares
    await table.restart()
    assert "Cleo" in (await table.gm("spotlight")).line
    assert "Ben" in (await table.gm("spotlight", who="Ben")).line
    assert "Ada" in (await table.gm("spotlight")).line


async def test_a_go_that_is_skipped_says_why(table):
    table.roll(6, 9, 2)
    await table.gm("phase", phase="Escalation")
    await table.gm("condition add", condition="Unconscious", who="Ada")
    assert "Ada is Unconscious and misses a go · Round 1: Cleo is up" in await table.gm("next")
