import pytest

from engine.action.visibility import Sight
from engine.model.events import GoBegan, GoMissed, SpotlightPassed
from engine.parsing.edits import parse_edit
from engine.rules.clock import advance, change_phase
from engine.rules.conditions import add_condition
from engine.rules.entities import add_entity, hide_entity, remove_entity, reveal_entity
from engine.rules.initiative import roll_initiative
from engine.rules.investigators import change_seat, create_investigator
from engine.rules.spotlight import Share, pass_spotlight
from engine.rules.vitality import change_vitality
from tests.engine.table import ADA, BEN, SHEETS, Table, condition, the


def fight(*dice):
    table = Table()
    table.do(change_phase, "Escalation", dice=dice)
    return table


def goes(table, count):
    return [table.game.beings[the(GoBegan, table.do(advance)).being].name for _ in range(count)]


@pytest.mark.parametrize("dice, order", [((20, 6), "Ada Ben"), ((1, 2), "Ben Ada"), ((5, 5), "Ada Ben")])
def test_highest_first_on_a_flat_roll_and_ties_to_the_larger_die(dice, order):
    assert fight(*dice).order() == order.split()


@pytest.mark.parametrize("ability, dice", [(None, [20, 6]), ("Senses", [20, 4]), ("Psychic", [12, 6])])
def test_the_die_is_the_larger_unless_one_is_named(ability, dice):
    table = fight(5, 1)
    table.do(roll_initiative, None, ability, dice=[3, 2])
    assert [place.die for place in table.game.scene.order] == dice


@pytest.mark.parametrize("lot, order", [(1, "Ghoul Ada Ben"), (2, "Ada Ghoul Ben")])
def test_a_full_tie_is_by_lot(lot, order):
    table = fight(5, 1)
    table.do(roll_initiative, None, "Psychic", dice=[5, 1])
    table.ghoul(dice=[5, lot])
    assert table.order() == order.split()


def test_the_order_is_kept_into_resolution_and_no_further():
    table = fight(1, 6)
    table.do(change_phase, "Resolution", dice=[])
    assert table.order() == ["Ben", "Ada"]
    table.enter("Investigation")
    assert table.order() == []


def test_those_who_cannot_act_are_passed_over():
    table = fight(9, 6)
    table.ghoul(dice=[1])
    table.do(add_condition, condition("Unconscious", "Ben"))
    assert goes(table, 3) == ["Ghoul", "Ada", "Ghoul"]


def test_revealing_joins_the_order_and_hiding_or_benching_leaves_it():
    table = fight(9, 6)
    table.ghoul(hidden=True, dice=[])
    table.do(reveal_entity, "Ghoul", dice=[12])
    assert goes(table, 4) == ["Ghoul", "Ben", "Ghoul", "Ada"]
    table.do(hide_entity, "Ghoul")
    table.do(change_seat, "Ada", "benched")
    assert table.order() == [table.up()] == goes(table, 1) == ["Ben"]


def test_the_spotlight_goes_to_whoever_has_waited_longest():
    table = Table()
    shares = {table["Ada"].id: Share(last=9), table["Ben"].id: Share(last=4, checks=20)}
    assert the(SpotlightPassed, table.do(pass_spotlight, None, shares)).being == table["Ben"].id


@pytest.mark.parametrize("leave", [hide_entity, remove_entity])
def test_the_go_passes_on_when_whoever_is_up_leaves(leave):
    table = fight(9, 6)
    table.ghoul(dice=[8])
    assert goes(table, 1) == ["Ghoul"]
    table.do(leave, "Ghoul")
    assert (table.up(), [each.name for each in Sight(table.game, ADA).beings()]) == ("Ben", ["Ada", "Ben"])


def test_whoever_is_up_stays_up_when_another_leaves():
    table = fight(9, 6)
    table.do(change_seat, "Ben", "benched")
    assert (table.up(), table.game.scene.round) == ("Ada", 1)


def test_the_benched_the_hidden_and_the_defeated_roll_no_initiative_until_they_are_back():
    table = Table()
    table.ghoul()
    table.do(add_entity, parse_edit(name="Rat"))
    table.do(change_vitality, "set", 0, "Ghoul")
    table.do(change_seat, "Ben", "benched")
    table.do(change_phase, "Escalation", dice=[9])
    table.do(change_vitality, "heal", 5, "Ghoul", dice=[8])
    table.do(change_seat, "Ben", "playing", dice=[6])
    table.do(create_investigator, SHEETS[BEN], 103, dice=[2])
    assert table.order() == ["Ada", "Ghoul", "Ben", "Ben 2"]


def test_a_hidden_entity_that_was_rolled_in_keeps_its_place():
    table = fight(9, 6)
    table.ghoul(hidden=True)
    table.do(roll_initiative, "Ghoul", dice=[1])
    table.do(roll_initiative, dice=[9, 6, 12])
    table.do(reveal_entity, "Ghoul", dice=[])
    assert table.order() == ["Ghoul", "Ada", "Ben"]


def test_a_hidden_entity_that_is_healed_from_defeat_stays_out_of_the_order():
    table = Table("Escalation")
    table.ghoul(hidden=True)
    table.do(change_vitality, "set", 0, "Ghoul")
    table.do(change_vitality, "heal", 5, "Ghoul")
    assert "Ghoul" not in table.order()


@pytest.mark.parametrize("name", ["Ada", "Ben", "Ghoul"])
def test_a_go_that_the_unconscious_miss_is_told_once_a_round(name):
    table = Table()
    table.ghoul()
    table.do(change_phase, "Escalation", dice=[6, 5, 1])
    table.do(advance, 1)
    table.do(add_condition, condition("Unconscious", name))
    table.do(advance, 1)
    missed = [event.being for _ in range(4) for event in table.do(advance).every(GoMissed)]
    assert missed == [table[name].id] * 2
