import pytest

from engine import limits
from engine.action.visibility import Sight
from engine.errors import Refusal
from engine.model.audience import Audience
from engine.parsing.challenges import parse_challenge_text
from engine.parsing.checks import parse_challenge, parse_check
from engine.rules.calls import (
    CallRequest,
    answer_call,
    call_the_threatened,
    open_call,
    power_names,
    reveal_call,
    roll_the_rest,
    use_power,
)
from engine.rules.checks import reality_check
from engine.rules.clock import advance
from engine.rules.conditions import add_condition
from engine.rules.fear import change_fear
from engine.rules.rerolls import answer_to_reroll, reroll_answer
from engine.rules.stakes import next_steps
from engine.rules.vitality import change_vitality
from tests.engine.table import ADA, BEN, OVERSEER, Table, condition


def seen(table, call, viewer=ADA):
    return Sight(table.game, viewer).call(table.game.call(call))


def reroll_in(table, call, by, dice=None):
    answer = answer_to_reroll(table.game, by, call)
    return table.do(reroll_answer, call, answer, table.journal.timeline(answer.action), by=by, dice=dice)


def test_each_rolls_once_and_the_overseer_rolls_the_rest():
    table = Table()
    call = table.do(open_call, CallRequest(parse_challenge("Analysis", "easy"))).id
    table.do(answer_call, call, by=ADA, dice=[4])
    assert seen(table, call).waiting == (table["Ben"].id,)
    with pytest.raises(Refusal, match="already rolled"):
        table.do(answer_call, call, by=ADA)
    table.do(roll_the_rest, call, dice=[9])
    assert [answer.result.total for answer in seen(table, call).answers.values()] == [5, 10]


def test_the_favoured_reroll_works_in_a_call():
    table = Table()
    call = table.do(open_call, CallRequest(parse_challenge("Analysis", "easy"))).id
    table.do(roll_the_rest, call, dice=[4, 9])
    reroll_in(table, call, BEN, dice=[2])
    assert [answer.result.total for answer in seen(table, call).answers.values()] == [5, 3]
    assert table["Ben"].rerolled


def test_a_blind_call_hides_results_and_effects_until_it_is_revealed():
    table = Table()
    table.do(change_fear, "set", 20, "Ada")
    call = table.do(open_call, CallRequest(parse_challenge("Fear"), blind=True)).id
    assert table.do(answer_call, call, by=ADA, dice=[1, 1]).audience == Audience.OVERSEERS
    ada = table["Ada"].id
    assert seen(table, call).answers == {ada: None}
    assert seen(table, call, OVERSEER).answers[ada].effect
    assert not Sight(table.game, ADA).sheet(table["Ada"]).effects
    with pytest.raises(Refusal, match="Blind"):
        answer_to_reroll(table.game, ADA, call)
    table.do(reveal_call, call)
    assert Sight(table.game, BEN).sheet(table["Ada"]).effects[0].text == seen(table, call).answers[ada].effect


def test_the_threatened_alone_are_called_to_their_fear_check():
    table = Table()
    table.do(add_condition, condition("Threatened", "Ben"))
    call = table.do(call_the_threatened).id
    assert (table.game.call(call).trait, seen(table, call).waiting) == ("Fear", (table["Ben"].id,))
    with pytest.raises(Refusal, match="No Investigator of yours"):
        table.do(answer_call, call, by=ADA)


def test_a_finished_call_makes_room_before_an_open_one():
    table = Table()
    calls = [table.do(open_call, CallRequest(parse_challenge("Vision"))).id for _ in range(limits.CALLS)]
    table.do(roll_the_rest, calls[3])
    table.do(open_call, CallRequest(parse_challenge("Vision")))
    assert [call for call in calls if not table.game.call(call)] == [calls[3]]


def test_the_unconscious_are_not_called_as_threatened():
    table = Table()
    table.do(add_condition, condition("Threatened", "party"))
    table.do(add_condition, condition("Unconscious", "Ada"))
    call = table.do(call_the_threatened).id
    assert table.game.call(call).beings == (table["Ben"].id,)


def test_an_open_calls_results_are_public_and_a_blind_one_is_revealed_once():
    table = Table()
    plain, blind = (
        table.do(open_call, CallRequest(parse_challenge("Vision"), blind=each)).id for each in (False, True)
    )
    assert table.do(answer_call, plain, by=ADA).audience == Audience.TABLE
    table.do(reveal_call, blind)
    assert table.do(answer_call, blind, by=ADA).audience == Audience.TABLE
    for call in (plain, blind):
        with pytest.raises(Refusal, match="already see"):
            table.do(reveal_call, call)


@pytest.mark.parametrize("since", [(advance,), (reality_check, parse_check("Vision", None, "Ben"))])
def test_a_calls_reroll_ends_with_the_turn_or_at_their_next_check(since):
    table = Table()
    call = table.do(open_call, CallRequest(parse_challenge("Analysis", "easy"))).id
    table.do(roll_the_rest, call)
    table.do(*since)
    with pytest.raises(Refusal, match="no longer"):
        reroll_in(table, call, BEN)


def test_an_overseer_may_reroll_the_only_answer_on_offer():
    table = Table()
    call = table.do(open_call, CallRequest(parse_challenge("Analysis", "easy"))).id
    table.do(answer_call, call, by=ADA)
    assert answer_to_reroll(table.game, OVERSEER, call).being == table["Ada"].id
    with pytest.raises(Refusal, match="own result"):
        answer_to_reroll(table.game, BEN, call)
    table.do(answer_call, call, by=BEN)
    with pytest.raises(Refusal, match="own result"):
        answer_to_reroll(table.game, OVERSEER, call)


@pytest.mark.parametrize(
    "skill, rc, answers", [("Vision", "15", 1), ("Vision", None, 1), ("Vision", "12", 0), ("Hearing", "15", 0)]
)
def test_a_check_answers_a_call_only_on_its_skill_and_at_no_other_difficulty(skill, rc, answers):
    table = Table()
    called = table.do(open_call, CallRequest(parse_challenge("Vision", "15")))
    table.do(reality_check, parse_check(skill, rc), by=ADA)
    assert len(table.game.call(called.id).answers) == answers


def test_a_secret_check_answers_a_blind_call():
    table = Table()
    called = table.do(open_call, CallRequest(parse_challenge("Vision", "15"), blind=True))
    table.do(reality_check, parse_check("Vision"), by=ADA, secret=True)
    assert len(table.game.call(called.id).answers) == 1


def test_a_clues_call_is_refused_only_while_the_very_same_one_waits():
    table = Table()
    table.do(open_call, CallRequest(parse_challenge("Vision", "15"), clue=1))
    table.do(open_call, CallRequest(parse_challenge("Vision", "15"), clue=2))
    with pytest.raises(Refusal, match="still waiting"):
        table.do(open_call, CallRequest(parse_challenge("Vision", "15"), clue=1))


def test_a_defeated_entity_has_no_powers():
    table = Table()
    table.ghoul(powers="Dirge: Will Power 11")
    table.do(change_vitality, "set", 0, "Ghoul")
    assert not power_names(Sight(table.game, OVERSEER)).things
    with pytest.raises(Refusal, match="defeated"):
        table.do(use_power, "Ghoul", "Dirge")


def test_a_player_rerolls_their_own_answer_and_never_a_fear_check():
    table = Table()
    called = table.do(open_call, CallRequest(parse_challenge("Analysis", "15")))
    table.do(roll_the_rest, called.id)
    assert answer_to_reroll(table.game, BEN, called.id).being == table["Ben"].id
    feared = table.do(open_call, CallRequest(parse_challenge("Fear", None)))
    rolled = table.do(roll_the_rest, feared.id)
    with pytest.raises(Refusal, match="Fear Check can't"):
        table.do(reroll_answer, feared.id, answer_to_reroll(table.game, BEN, feared.id), table.timeline(rolled), by=BEN)


@pytest.mark.parametrize("deafened_first", [True, False])
def test_a_finished_call_stays_finished_when_the_condition_ends(deafened_first):
    table = Table()
    call = table.do(open_call, CallRequest(parse_challenge_text("Hearing 25; 3 Fear"))).id
    steps = [
        lambda: table.do(add_condition, condition("Deafened", "Ben", "1 turn")),
        lambda: table.do(answer_call, call, by=ADA),
    ]
    for step in steps if deafened_first else reversed(steps):
        step()
    table.do(advance)
    assert not table.held("Ben") and not Sight(table.game, BEN).call(table.game.call(call)).waiting
    assert next_steps(table.game, OVERSEER, table.game.call(call)).stakes
    with pytest.raises(Refusal, match="passed over"):
        table.do(answer_call, call, by=BEN)


def test_one_who_can_hear_again_before_the_call_finishes_still_rolls():
    table = Table()
    call = table.do(open_call, CallRequest(parse_challenge("Hearing", "25"))).id
    table.do(add_condition, condition("Deafened", "Ben", "1 turn"))
    table.do(advance)
    table.do(answer_call, call, by=ADA)
    assert Sight(table.game, BEN).call(table.game.call(call)).waiting == (table["Ben"].id,)


def test_a_call_for_the_party_leaves_out_the_unconscious():
    table = Table()
    table.do(add_condition, condition("Unconscious", "Ada"))
    table.do(open_call, CallRequest(parse_challenge("Vision")))
    [call] = table.game.calls()
    assert (call.beings, call.author) == ((table["Ben"].id,), OVERSEER.user)
