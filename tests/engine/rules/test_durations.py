"""How long Conditions last, and what they drain."""

import pytest

from engine.errors import Refusal
from engine.model import events as ev
from engine.model.scene import PastInvestigation
from engine.rules.clock import advance, change_phase
from engine.rules.conditions import add_condition, remove_condition, time_left
from engine.rules.investigations import begin_investigation
from engine.rules.vitality import change_vitality
from tests.engine.table import Table, condition, every


def test_an_entity_at_0_is_not_kept_unconscious_and_an_investigator_is_for_good():
    table = Table()
    table.ghoul()
    table.do(change_vitality, "set", 0, "Ben")
    table.do(remove_condition, "Unconscious", "Ben")
    table.do(add_condition, condition("Unconscious", "Ben, Ghoul", "1 turn"))
    table.do(change_vitality, "set", 0, "Ghoul")
    table.do(advance)
    assert table["Ben"].held("Unconscious").ends is None and not table.held("Ghoul")


@pytest.mark.parametrize(
    "duration, lost", [("70 rounds", [120, 20, 0]), ("2 turns", [2, 2, 0]), ("5 minutes", [2, 0, 0])]
)
def test_what_a_duration_drains_turn_by_turn(duration, lost):
    table = Table()
    table.do(add_condition, condition("Burning", "Ada", duration))
    seen = []
    for _ in lost:
        table.do(change_vitality, "set", 100, "Ada")
        seen.append(sum(event.amount for event in every(ev.VitalityChanged, table.do(advance))))
    assert seen == lost


def fight():
    """Ada is up, and Ben is still to go."""
    table = Table()
    table.do(change_phase, "Escalation", dice=[9, 3])
    return table


def test_a_condition_given_after_the_holders_go_spares_this_round():
    table = fight()
    table.do(add_condition, condition("Burning", "party", "1 turn"))
    scene = table.game.scene
    assert [time_left(table[name].conditions[0], table[name].id, scene) for name in ("Ada", "Ben")] == [600, 600]
    table.do(advance, 1)
    assert (table["Ada"].vitality, table["Ben"].vitality) == (100, 98)


def test_a_longer_duration_keeps_the_drain_of_the_round_in_progress():
    table = fight()
    table.do(add_condition, condition("Burning", "Ben", "1 round"))
    table.do(advance)
    table.do(add_condition, condition("Burning", "Ben", "2 rounds"))
    table.do(advance, 5)
    assert table["Ben"].vitality == 100 - 3 * 2


def test_a_round_that_is_cut_short_counts_against_what_does_not_drain():
    table = fight()
    table.do(add_condition, condition("Tired", "Ben", "1 round"))
    table.do(add_condition, condition("Freezing", "Ben", "10 seconds"))
    table.do(add_condition, condition("Burning", "Ben", "1 round"))
    table.enter("Investigation")
    assert table.held("Ben") == {"Burning"}


def test_a_duration_needs_a_unit_only_in_the_prologue_and_is_limited_in_that_unit():
    Table("Prologue").do(add_condition, condition("Tired", "Ada", "2 turns"))
    with pytest.raises(Refusal, match="at most"):
        Table().do(add_condition, condition("Tired", "Ada", "7000"))


def test_a_condition_is_removed_from_an_entity_that_holds_it_and_only_then():
    table = Table()
    table.ghoul()
    table.do(add_condition, condition("Tired", "Ada"))
    with pytest.raises(Refusal, match="Ghoul is not Tired"):
        table.do(remove_condition, "Tired", "Ada, Ghoul")
    table.do(add_condition, condition("Tired", "Ghoul"))
    table.do(remove_condition, "Tired", "Ada, Ghoul")
    assert not table.held("Ada") | table.held("Ghoul")


def test_a_lasting_condition_keeps_what_is_left_of_it_and_the_last_investigation_is_kept():
    table = Table()
    table.do(advance, 2)
    table.do(add_condition, condition("Cursed", "Ada", "1 turn"))
    begun = table.do(begin_investigation, "The Well")
    [cursed], [past] = table["Ada"].conditions, table.game.all(PastInvestigation).values()
    assert (cursed.starts, cursed.ends, past.clock, table.game.scene.investigation) == (0, 600, 1200, begun.id)
