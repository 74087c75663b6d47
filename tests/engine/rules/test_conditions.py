import pytest

from engine.constants import CONDITIONS, ROUND_SECONDS
from engine.errors import Refusal
from engine.model.events import CheckRolled, ConditionAdded, ConditionEnded, FearChecked, StillThreatened
from engine.parsing.checks import parse_check
from engine.rules.assists import AidRequest, first_aid
from engine.rules.checks import reality_check
from engine.rules.clock import advance, change_phase
from engine.rules.combat import AttackRequest, attack
from engine.rules.conditions import add_condition, remove_condition, time_left
from engine.rules.fear import fear_check
from engine.rules.vitality import change_vitality
from tests.engine.table import ADA, OVERSEER, Table, condition, every, the

SKILLS = ["Speed", "Analysis", "Driving", "Inspiring", "Focus", "Power", "Vision", "Hearing", "Smell"]
DEEDS = {skill: (reality_check, parse_check(skill, None, "Ada")) for skill in SKILLS} | {
    "stab": (attack, AttackRequest("Knife", "d8", "Ada")),
    "shoot": (attack, AttackRequest("Pistol", "d8", "Ada")),
    "aid": (first_aid, AidRequest("Ben", "Ada")),
    "fear": (fear_check, "Ada"),
}
ALL = " ".join(DEEDS)
# The deeds that each Condition is named on, those that it refuses, and what it drains.
BEHAVIOUR = {
    "Angered": ("Inspiring", "", 0),
    "Bleeding": ("", "", 2),
    "Blinded": ("Vision shoot", "", 0),
    "Burning": ("", "", 2),
    "Cursed": ("", "", 0),
    "Deafened": ("", "Hearing", 0),
    "Disorientated": ("", "", 0),
    "Displaced": ("", "", 0),
    "Distracted": ("Analysis Driving Focus aid", "", 0),
    "Freezing": ("Speed stab", "", 2),
    "Hindered": ("Speed stab", "", 0),
    "Incorporeal": ("stab shoot", "", 0),
    "Infected": ("", "", 0),
    "Overwhelmed": (ALL, "", 0),
    "Panicked": (ALL, "", 0),
    "Paralysed": ("", "Speed stab shoot aid", 0),
    "Restrained": ("Speed stab shoot", "", 0),
    "Threatened": ("", "", 0),
    "Tired": (ALL, "", 0),
    "Unconscious": ("", ALL, 0),
    "Wounded": (ALL, "", 0),
}


def outcomes(table, by):
    start, reminded, refused = table.game, set(), set()
    for deed, action in DEEDS.items():
        try:
            event = the(CheckRolled | FearChecked, table.do(*action, by=by))
        except Refusal:
            refused.add(deed)
        else:
            if (event.check if deed == "fear" else event.check.hands[0]).reminders:
                reminded.add(deed)
        table.game = start
    return reminded, refused


@pytest.mark.parametrize("name", sorted({*CONDITIONS, *BEHAVIOUR}))
def test_what_each_condition_does(name):
    reminds, refuses, drains = BEHAVIOUR[name]
    table = Table()
    table.do(change_vitality, "damage", 10, "Ben")
    table.do(add_condition, condition(name, "Ada"))
    assert outcomes(table, ADA) == (set(reminds.split()), set(refuses.split()))
    assert outcomes(table, OVERSEER) == ({*reminds.split(), *refuses.split()}, set())
    table.do(advance)
    assert table["Ada"].vitality == 100 - drains


def test_incorporeal_is_named_on_attacks_against_it():
    table = Table()
    table.ghoul()
    table.do(add_condition, condition("Incorporeal", "Ghoul"))
    assert the(CheckRolled, table.do(attack, AttackRequest("Knife"), by=ADA)).attack.reminders == ("Incorporeal",)


@pytest.mark.parametrize("phase, reminders", [("Escalation", 1), ("Investigation", 0)])
def test_threatened_reminds_as_each_round_ends(phase, reminders):
    table = Table(phase)
    table.do(add_condition, condition("Threatened", "Ada"))
    assert len(every(StillThreatened, table.do(advance, 1))) == reminders


def test_each_condition_drains_its_own_amount_or_the_house_rule():
    table = Table(ongoing_damage=3)
    table.do(add_condition, condition("Bleeding", "Ada"))
    table.do(add_condition, condition("Burning", "Ada", amount=7))
    table.do(advance)
    assert table["Ada"].vitality == 90


def test_applying_a_condition_again_changes_only_what_was_given():
    table = Table()
    table.do(add_condition, condition("Cursed", "Ada", "2", note="Cold hands"))
    table.do(add_condition, condition("Cursed", "Ada", note="No shadow"))
    table.do(advance)
    assert [(held.note, held.ends) for held in table["Ada"].conditions] == [("No shadow", 1200)]
    table.do(remove_condition, "cur", "party")
    assert not table.held("Ada")


@pytest.mark.parametrize(
    "given_in, duration, passed_in, steps",
    [
        ("Investigation", "2", "Investigation", 2),
        ("Escalation", "2", "Escalation", 3),
        ("Investigation", "1 turn", "Escalation", 60),
        ("Escalation", "3 rounds", "Investigation", 1),
        ("Escalation", "2 turns", "Investigation", 2),
    ],
)
def test_a_duration_is_on_the_game_clock_and_skips_the_round_in_progress(given_in, duration, passed_in, steps):
    table = Table(given_in)
    table.do(add_condition, condition("Tired", "Ada", duration))
    if passed_in != given_in:
        table.enter(passed_in)
    for _ in range(steps):
        assert table.held("Ada") == {"Tired"}
        table.do(advance, 1)
    assert not table.held("Ada")


def test_a_bare_number_is_no_duration_in_the_prologue():
    with pytest.raises(Refusal, match="Give a unit"):
        Table("Prologue").do(add_condition, condition("Tired", "Ada", "3"))


@pytest.mark.parametrize(
    "first, second, left", [(None, "1 round", None), ("3 rounds", "1 round", 30), ("1 round", "3 rounds", 30)]
)
def test_a_condition_that_is_given_again_is_never_shortened(first, second, left):
    table = Table("Escalation")
    table.do(add_condition, condition("Cursed", table.up(), first))
    told = the(ConditionAdded, table.do(add_condition, condition("Cursed", table.up(), second)))
    assert (told.seconds, told.renewed) == (left, True)


def test_someone_at_0_stays_unconscious_whatever_runs_out():
    table = Table()
    table.do(add_condition, condition("Unconscious", "Ada", "1"))
    table.do(add_condition, condition("Bleeding", "Ada", "1", note="A deep cut"))
    table.do(change_vitality, "set", 0, "Ada")
    table.do(remove_condition, "Unconscious", "Ada")
    table.do(add_condition, condition("Unconscious", "Ada", "1"))
    table.do(advance, 3)
    assert (table.held("Ada"), table["Ada"].held("Bleeding").note) == ({"Unconscious", "Bleeding"}, "A deep cut")


def test_a_round_that_is_cut_short_counts_against_all_but_what_drains_by_the_round():
    table = Table()
    for name in ("Tired", "Burning"):
        table.do(add_condition, condition(name, "Ada", "1 round"))
    table.enter("Escalation")
    ended = the(ConditionEnded, table.enter("Investigation"))
    assert (ended.condition, ended.ran_out, table["Ada"].vitality) == ("Tired", True, 100)
    table.do(advance)
    assert (table.held("Ada"), table["Ada"].vitality) == (set(), 98)


def test_a_part_of_a_name_removes_the_one_that_is_held():
    table = Table()
    table.do(add_condition, condition("Burning", "Ada"))
    assert not the(ConditionEnded, table.do(remove_condition, "b", "Ada")).ran_out
    with pytest.raises(Refusal, match="Ada is not Burning"):
        table.do(remove_condition, "burn", "Ada")


@pytest.mark.parametrize("holder", ["Ada", "Ben"], ids=["on their go", "before it"])
def test_the_rounds_that_burning_has_left_are_the_losses_to_come(holder):
    table = Table()
    table.do(change_phase, "Escalation", dice=[6, 2])
    table.do(add_condition, condition("Burning", holder, "2 rounds", amount=1))
    while held := table[holder].held("Burning"):
        to_come = table[holder].vitality - 98
        assert time_left(held, table[holder].id, table.game.scene) == to_come * ROUND_SECONDS
        table.do(advance)
    assert table[holder].vitality == 98
