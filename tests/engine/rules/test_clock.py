import pytest

from engine.errors import Refusal
from engine.model import events as ev
from engine.rules.clock import advance, end_go
from engine.rules.conditions import add_condition
from engine.rules.vitality import change_vitality
from tests.engine.table import ADA, BEN, Table, condition, the


def kinds(entry):
    return [type(event) for event in entry.events]


def test_the_prologue_has_no_clock():
    with pytest.raises(Refusal, match="no clock"):
        Table("Prologue").do(advance)


def test_a_turn_ends_with_loss_then_threat_then_conditions_running_out():
    table = Table()
    table.do(advance, 5)
    table.do(add_condition, condition("Bleeding", "Ada", "1"))
    table.do(add_condition, condition("Unconscious", "Ben", "1"))
    expected = [ev.TimePassed, ev.VitalityChanged, ev.ThreatApplied, ev.FearChanged, *[ev.ConditionEnded] * 2]
    assert kinds(table.do(advance)) == expected
    assert table.game.scene.clock == 3600


def test_a_round_ends_with_loss_then_death_then_conditions_running_out():
    table = Table()
    table.do(change_vitality, "set", 0, "Ada")
    table.do(add_condition, condition("Burning", "Ben", "1 round"))
    table.enter("Escalation")
    expected = [ev.TimePassed, ev.VitalityChanged, ev.DicedWithDeath, ev.ConditionEnded, ev.GoMissed, ev.GoBegan]
    assert kinds(table.do(advance)) == expected
    assert (table.game.scene.clock, table.game.scene.round) == (10, 2)


def test_a_skip_stops_when_an_investigators_state_worsens():
    table = Table()
    table.do(add_condition, condition("Bleeding", "Ada", amount=10))
    entry = table.do(advance, 20)
    assert (the(ev.TimePassed, entry).count, the(ev.TimePassed, entry).stopped_by) == (3, "state")
    assert (the(ev.VitalityChanged, entry).amount, table["Ada"].vitality) == (30, 70)


def test_a_skip_stops_at_a_death_mark():
    table = Table("Escalation")
    table.do(change_vitality, "set", 0, "Ada")
    passed = the(ev.TimePassed, table.do(advance, 20, dice=[2, 1]))
    assert (passed.count, passed.stopped_by) == (3, "mark")


def test_end_my_go_is_for_that_player():
    table = Table("Escalation")
    first, second = (ADA, BEN) if table.order()[0] == "Ada" else (BEN, ADA)
    with pytest.raises(Refusal, match="whose go it is"):
        table.do(end_go, by=second)
    table.do(end_go, by=first)


def test_an_overseer_may_end_any_go_or_turn_and_a_player_no_turn():
    table = Table()
    with pytest.raises(Refusal, match="Only an Overseer"):
        table.do(end_go, by=ADA)
    assert the(ev.TimePassed, table.do(end_go)).turns_to_threat == 5
    assert the(ev.TimePassed, Table(hourly_threat="off").do(advance)).turns_to_threat is None


def test_resolution_takes_up_the_round_where_escalation_left_it():
    table = Table("Escalation")
    assert the(ev.TimePassed, table.do(advance, 2)).number == 2
    up, entry = table.up(), table.enter("Resolution")
    assert kinds(entry) == [ev.PhaseChanged, ev.GoBegan]
    assert (table.game.scene.phase, table.game.scene.round, table.up()) == ("Resolution", 3, up)


@pytest.mark.parametrize("holder, skip", [("Ghoul", 5), ("Ada", 3)])
def test_a_skip_is_not_stopped_by_an_entitys_wounds_nor_by_its_own_last_turn(holder, skip):
    table = Table()
    table.ghoul()
    table.do(add_condition, condition("Bleeding", holder, amount=10))
    passed = the(ev.TimePassed, table.do(advance, skip))
    assert (passed.count, passed.stopped_by) == (skip, None)
