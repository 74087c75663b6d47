import pytest

from engine.action.requests import NeedsChoice, NeedsHelper
from engine.errors import Refusal
from engine.model.events import CheckRolled, DicedWithDeath, DiceRolled
from engine.rules.assists import AidRequest, ask_for_a_hand, first_aid, lend_a_hand
from engine.rules.clock import advance
from engine.rules.conditions import add_condition
from engine.rules.investigations import begin_investigation
from engine.rules.vitality import change_vitality
from tests.engine.table import ADA, BEN, Table, condition, every, the


def ben_at(vitality, phase="Investigation", **rules):
    table = Table(phase, **rules)
    table.do(change_vitality, "set", vitality, "Ben")
    return table


@pytest.mark.parametrize("vitality, rc", [(99, 5), (75, 8), (50, 10), (25, 12), (0, 15)])
def test_first_aid_is_harder_in_worse_states(vitality, rc):
    assert the(CheckRolled, ben_at(vitality).do(first_aid, AidRequest(), by=ADA)).check.rc == rc


@pytest.mark.parametrize(
    "rules, dice, healed",
    [
        ({}, [7], 10),
        ({}, [6], 0),
        ({"aid_healing": "2d6"}, [7, 1, 2], 3),
        ({"aid_difficulties": (1, 2, 3, 4, 5)}, [2], 5),
    ],
)
def test_what_first_aid_restores(rules, dice, healed):
    table = ben_at(30, **rules)
    table.do(first_aid, AidRequest(), by=ADA, dice=dice)
    assert table["Ben"].vitality == 30 + healed


def test_it_may_be_retried_until_it_works_once_in_each_state():
    table = ben_at(30)
    table.do(first_aid, AidRequest(), by=ADA, dice=[2])
    table.do(first_aid, AidRequest(), by=ADA, dice=[7])
    with pytest.raises(Refusal, match="already helped Ben while Weak"):
        table.do(first_aid, AidRequest("Ben"), by=BEN)
    table.do(change_vitality, "set", 60, "Ben")
    table.do(first_aid, AidRequest(), by=BEN, dice=[9])
    assert table["Ben"].vitality == 70


@pytest.mark.parametrize(
    "vitality, phase, medic, reason",
    [
        (100, "Investigation", ADA, "unhurt"),
        (50, "Prologue", ADA, "Prologue"),
        (50, "Escalation", ADA, "only Stabilises"),
        (0, "Investigation", BEN, "Unconscious"),
    ],
)
def test_where_it_can_do_nothing_it_says_why(vitality, phase, medic, reason):
    with pytest.raises(Refusal, match=reason):
        ben_at(vitality, phase).do(first_aid, AidRequest("Ben"), by=medic)


@pytest.mark.parametrize("phase", ["Escalation", "Resolution"])
@pytest.mark.parametrize("harm", [(change_vitality, "damage", 1, "Ben"), (add_condition, condition("Burning", "Ben"))])
def test_stabilising_holds_off_death_until_the_next_damage(phase, harm):
    table = ben_at(0, phase)
    table.do(first_aid, AidRequest(bonus=4), by=ADA, dice=[7])
    assert not table["Ben"].stabilised
    table.do(first_aid, AidRequest(bonus=5), by=ADA, dice=[7])
    assert (table["Ben"].vitality, table.held("Ben")) == (0, {"Unconscious"})
    assert not every(DicedWithDeath, table.do(advance, 3))
    table.do(*harm)
    assert every(DicedWithDeath, table.do(advance, 1))
    assert "Bleeding" in table.held("Ben")


def test_a_shift_that_is_asked_for_is_the_medics_and_not_the_helpers():
    check = the(CheckRolled, ben_at(30).do(first_aid, AidRequest("Ben", "Ada", "Ben", shift=1))).check
    assert [(hand.die, hand.shift) for hand in check.hands] == [(10, 1), (12, 0)]


def test_healing_dice_that_come_to_less_than_nothing_do_no_harm():
    table = ben_at(30, aid_healing="d4-3")
    entry = table.do(first_aid, AidRequest(), by=ADA, dice=[7, 1])
    assert (the(DiceRolled, entry).thrown.total, table["Ben"].vitality) == (-2, 30)


def test_it_asks_which_patient_and_asks_an_overseer_which_medic():
    table = ben_at(30)
    with pytest.raises(NeedsChoice, match="Who gives") as asked:
        table.do(first_aid, AidRequest())
    assert asked.value.choices == ["Ada", "Ben"]
    table.do(change_vitality, "damage", 1, "Ada")
    with pytest.raises(NeedsChoice, match="Who is the patient"):
        table.do(first_aid, AidRequest(), by=ADA)


def test_a_player_waits_for_their_helper_by_when_it_may_be_too_late():
    table = ben_at(30)
    with pytest.raises(NeedsHelper) as asked:
        table.do(first_aid, AidRequest(helper="Ben"), by=ADA)
    table.do(change_vitality, "set", 100, "Ben")
    with pytest.raises(Refusal, match="unhurt"):
        table.do(lend_a_hand, asked.value.request, by=BEN)


def test_in_rounds_someone_at_1_is_not_for_stabilising():
    with pytest.raises(Refusal, match="only Stabilises"):
        ben_at(1, "Escalation").do(first_aid, AidRequest("Ben"), by=ADA)


def test_an_overseer_who_names_no_helper_waits_and_cannot_lend_a_hand_without_an_investigator():
    table = Table()
    with pytest.raises(NeedsHelper) as asked:
        table.do(ask_for_a_hand, "Vision", 15, "Ada")
    with pytest.raises(Refusal, match="waits for a player"):
        table.do(lend_a_hand, asked.value.request)
    table.do(begin_investigation, "Next")
    with pytest.raises(Refusal, match="earlier Investigation"):
        table.do(lend_a_hand, asked.value.request, by=BEN)
