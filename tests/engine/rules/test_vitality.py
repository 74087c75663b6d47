import pytest

from engine.dice import parse_dice
from engine.errors import Refusal
from engine.model import events as ev
from engine.model.events import DicedWithDeath, EffectGained, FateChanged, VitalityChanged
from engine.parsing.checks import parse_check
from engine.parsing.edits import parse_edit
from engine.parsing.tables import read_table
from engine.rules.assists import AidRequest, first_aid
from engine.rules.checks import reality_check
from engine.rules.clock import advance
from engine.rules.conditions import add_condition
from engine.rules.house_rules import replace_table
from engine.rules.initiative import roll_initiative
from engine.rules.investigators import edit_investigator
from engine.rules.vitality import change_vitality
from tests.engine.table import ADA, Table, condition, every, the

LIVES, FAILS = 2, 1


@pytest.mark.parametrize(
    "left, state, effects",
    [
        (100, "Fine", 0),
        (76, "Fine", 0),
        (75, "Bruised", 1),
        (51, "Bruised", 1),
        (50, "Weak", 2),
        (26, "Weak", 2),
        (25, "Hurt", 3),
        (1, "Hurt", 3),
        (0, "Broken", 4),
    ],
)
def test_each_state_crossed_gives_an_effect(left, state, effects):
    table = Table()
    assert the(VitalityChanged, table.do(change_vitality, "set", left, "Ada")).state == state
    assert len(table["Ada"].effects) == effects


def test_a_state_gives_its_effect_only_the_first_time():
    table = Table()
    table.do(change_vitality, "damage", 30, "Ada")
    table.do(change_vitality, "heal", 99, "Ada")
    assert table["Ada"].vitality == 100
    assert [e.state for e in every(EffectGained, table.do(change_vitality, "damage", 60, "Ada"))] == ["Weak"]


def test_a_held_effect_is_not_drawn_while_others_remain_nor_listed_twice():
    table = Table()
    table.do(replace_table, "vitality", read_table("1-3 Limp\n4 Numb").rows)
    blow = table.do(change_vitality, "damage", 80, "Ada", dice=[3, 1, 4])
    assert [event.text for event in every(EffectGained, blow)] == ["Limp", "Numb", "Numb"]
    assert [effect.text for effect in table["Ada"].effects] == ["Limp", "Numb"]


def test_at_0_they_are_unconscious_and_bleeding_until_healed():
    table = Table()
    table.do(change_vitality, "damage", 500, "Ada")
    assert (table["Ada"].vitality, table.held("Ada")) == (0, {"Unconscious", "Bleeding"})
    table.do(change_vitality, "heal", 1, "Ada")
    assert table.held("Ada") == set()


def dying(**rules):
    """Ada fell in the Round that has just ended, which she did not have to roll for."""
    table = Table("Escalation", **rules)
    table.do(change_vitality, "set", 0, "Ada")
    table.do(advance, 1, dice=[])
    return table


@pytest.mark.parametrize("rules, fatal", [({"lethality": "easy"}, 5), ({}, 3), ({"lethality": "hard"}, 1)])
def test_lethality_sets_how_many_death_marks_kill(rules, fatal):
    table = dying(**rules)
    for marks in range(fatal):
        table.do(advance, 1, dice=[LIVES])
        assert (table["Ada"].death_marks, table["Ada"].dead) == (marks, False)
        table.do(advance, 1, dice=[FAILS])
    assert table["Ada"].dead


def test_nobody_dices_with_death_in_turns():
    table = dying()
    table.enter("Investigation")
    assert not every(DicedWithDeath, table.do(advance, 3))


def test_death_marks_outlast_healing():
    table = dying()
    table.do(advance, 1, dice=[FAILS])
    table.do(change_vitality, "heal", 50, "Ada")
    assert table["Ada"].death_marks == 1


def test_only_setting_their_vitality_brings_back_the_dead():
    table = dying(lethality="hard")
    table.do(advance, 1, dice=[FAILS])
    for action in [(change_vitality, "heal", 5, "Ada"), (reality_check, parse_check("Vision", None, "Ada"))]:
        with pytest.raises(Refusal, match="Ada is dead"):
            table.do(*action)
    table.do(change_vitality, "set", 5, "Ada")
    assert table["Ada"].can_act


def test_an_entity_at_0_is_defeated_and_nothing_more():
    table = Table("Escalation")
    table.ghoul()
    table.do(add_condition, condition("Burning", "Ghoul", amount=100))
    assert the(FateChanged, table.do(advance, 3, dice=[])).fate == "defeated"
    assert table.held("Ghoul") == {"Burning"}


def test_the_revived_lose_their_death_marks_and_are_back_in_the_order():
    table = dying(lethality="hard")
    assert the(FateChanged, table.do(advance, 1, dice=[FAILS])).fate == "died"
    table.do(roll_initiative)
    assert table.order() == ["Ben"]
    table.do(change_vitality, "set", 5, "Ada")
    assert (table["Ada"].death_marks, sorted(table.order())) == (0, ["Ada", "Ben"])


def test_the_table_is_told_each_turn_of_their_fate():
    table = Table("Escalation")
    stabilise = (first_aid, AidRequest("Ada", "Ben", bonus=20))
    steps = [("set", 0), stabilise, ("damage", 1), stabilise, ("set", 0), ("heal", 1), ("damage", 1)]
    entries = [table.do(*step) if step is stabilise else table.do(change_vitality, *step, "Ada") for step in steps]
    fates = [event.fate for entry in entries for event in every(FateChanged, entry)]
    assert fates == ["fell", "stabilised", "destabilised", "stabilised", "woke", "fell"]
    assert table["Ada"].dying


def test_only_a_failure_kills_however_many_marks_they_have():
    table = dying()
    table.do(edit_investigator, "Ada", parse_edit(death_marks=5))
    table.do(advance, 1, dice=[LIVES])
    assert not table["Ada"].dead
    table.do(advance, 1, dice=[FAILS])
    assert (table["Ada"].dead, table["Ada"].death_marks) == (True, 5)


def test_no_damage_leaves_the_stable_stable():
    table = Table()
    table.do(change_vitality, "set", 0, "Ada")
    table.game.put(table["Ada"].replace(stabilised=True))
    table.do(change_vitality, "damage", parse_dice("d4-4"), "Ada")
    table.do(change_vitality, "set", 0, "Ada")
    assert table["Ada"].stabilised and table["Ada"].death_marks == 0


def stabilised():
    table = Table("Escalation")
    table.do(change_vitality, "set", 0, "Ben")
    table.do(first_aid, AidRequest(bonus=20), by=ADA, dice=[2])
    return table


def test_only_damage_ends_being_stabilised_and_nobody_falls_or_wakes_twice():
    table = stabilised()
    assert not every(ev.FateChanged, table.do(change_vitality, "set", 0, "Ben"))
    assert [event.fate for event in every(ev.FateChanged, table.do(change_vitality, "damage", 1, "Ben"))] == [
        "destabilised"
    ]


def test_a_defeated_entity_takes_no_damage_and_is_defeated_once():
    table = Table()
    table.ghoul()
    table.do(change_vitality, "damage", 100, "Ghoul")
    with pytest.raises(Refusal, match="defeated"):
        table.do(change_vitality, "damage", 1, "Ghoul")
    assert not every(ev.FateChanged, table.do(change_vitality, "set", 0, "Ghoul"))
