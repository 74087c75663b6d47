import pytest

from engine.action.visibility import Viewer
from engine.errors import Refusal
from engine.model import events as ev
from engine.model.events import EffectGained, FearChanged, FearChecked, ThreatApplied, ThresholdCrossed, VitalityChanged
from engine.rules.clock import advance
from engine.rules.conditions import add_condition
from engine.rules.fear import apply_threat, change_fear, fear_check
from engine.rules.investigators import change_seat
from engine.rules.reveals import reveal_roll
from tests.engine.table import ADA, OVERSEER, Table, condition, every, the


@pytest.mark.parametrize(
    "fear, state, effects",
    [
        (0, "Fine", 0),
        (24, "Fine", 0),
        (25, "Spooked", 1),
        (49, "Spooked", 1),
        (50, "Shaken", 2),
        (74, "Shaken", 2),
        (75, "Panicked", 3),
        (99, "Panicked", 3),
        (100, "Terrified", 4),
    ],
)
def test_each_fear_state_gives_an_effect_once_and_no_condition(fear, state, effects):
    table = Table()
    for points in (fear, 0, fear):
        entry = table.do(change_fear, "set", points, "Ada")
    assert the(FearChanged, entry).state == state
    assert (len(table["Ada"].effects), table.held("Ada")) == (effects, set())


def test_a_campaign_can_move_the_fear_states():
    assert the(FearChanged, Table(fear_states=(5, 10, 15, 20)).do(change_fear, "add", 10, "Ada")).state == "Shaken"


def test_fear_past_100_is_psychic_damage():
    table = Table()
    table.do(change_fear, "set", 97, "Ada")
    assert the(VitalityChanged, table.do(apply_threat, 10)).causes == ("Psychic Damage",)
    assert (table["Ada"].fear, table["Ada"].vitality) == (100, 93)


@pytest.mark.parametrize(
    "name, rules, threshold", [("Ada", {}, 91), ("Ben", {}, 77), ("Ben", {"threshold_base": 8}, 10)]
)
def test_believers_lose_control_sooner(name, rules, threshold):
    table = Table(**rules)
    assert not every(ThresholdCrossed, table.do(change_fear, "set", threshold, name))
    assert the(ThresholdCrossed, table.do(change_fear, "add", 1, name)).lost_control
    assert not the(ThresholdCrossed, table.do(change_fear, "ease", 1, name)).lost_control


@pytest.mark.parametrize("dice, effects", [([18], 0), ([17, 1], 1), ([100], 0), ([1, 1], 1)])
def test_a_fear_check_must_beat_current_fear_and_adds_none(dice, effects):
    table = Table()
    table.do(change_fear, "set", 20, "Ada")
    table.do(fear_check, by=ADA, dice=dice)
    assert (table["Ada"].fear, len(table["Ada"].effects)) == (20, effects)


def test_a_fear_check_needs_no_sheet_and_then_changes_none():
    entry = Table().do(fear_check, current=50, modifier=5, by=Viewer(7), dice=[45, 1])
    assert not the(FearChecked, entry).check.succeeded
    assert every(EffectGained, entry)
    assert not entry.changes


@pytest.mark.parametrize(
    "rule, names, dice, fears",
    [("1", "party", [], (3, 3)), ("2", "Ben", [], (0, 6)), ("d4", "party", [1, 4, 2], (7, 7))],
)
def test_threat_becomes_fear(rule, names, dice, fears):
    table = Table(fear_per_threat=rule)
    table.do(apply_threat, 3, names, dice=dice)
    assert (table["Ada"].fear, table["Ben"].fear, table.game.threat.total) == (*fears, 3)


def test_threat_mounts_but_spares_the_unconscious_and_the_benched():
    table = Table()
    table.do(add_condition, condition("Unconscious", "Ada"))
    table.do(apply_threat, 3)
    table.do(change_seat, "Ben", "benched")
    table.do(apply_threat, 4)
    assert (table["Ada"].fear, table["Ben"].fear, table.game.threat.total) == (0, 3, 7)


@pytest.mark.parametrize("points", [0, 11])
def test_threat_comes_1_to_10_at_a_time(points):
    with pytest.raises(Refusal, match="1 to 10"):
        Table().do(apply_threat, points)


@pytest.mark.parametrize(
    "pace, turns, total",
    [("flat", 5, 0), ("flat", 6, 1), ("flat", 18, 3), ("rising", 18, 6), ("rising", 72, 75), ("off", 18, 0)],
)
def test_hourly_threat(pace, turns, total):
    table = Table(hourly_threat=pace)
    table.do(advance, turns)
    assert table.game.threat.total == table["Ada"].fear == total


def test_the_hour_ignores_rounds_and_carries_on_after_them():
    table = Table()
    table.do(advance, 5)
    table.enter("Escalation")
    table.do(advance, 144)
    table.enter("Investigation")
    assert table.game.threat.total == 0
    table.do(advance)
    assert table.game.threat.total == 1


def test_threat_dice_that_come_to_less_than_nothing_ease_no_fear():
    table = Table(fear_per_threat="d4-3")
    table.do(change_fear, "set", 10, "Ada")
    assert the(ThreatApplied, table.do(apply_threat, 2, dice=[1, 4])).rolled == (0, 1)
    assert table["Ada"].fear == 11


@pytest.mark.parametrize("points, left", [(4, 6), (11, 0)])
def test_fear_eases_no_further_than_0(points, left):
    table = Table()
    table.do(change_fear, "set", 10, "Ada")
    table.do(change_fear, "ease", points, "Ada")
    assert table["Ada"].fear == left


@pytest.mark.parametrize(
    "by, given, modifier, no_belief",
    [
        (ADA, {}, 3, False),
        (ADA, {"modifier": 7}, 7, False),
        (ADA, {"current": 40}, 3, False),
        (ADA, {"current": 0, "modifier": 7}, 7, False),
        (OVERSEER, {"current": 40, "name": "Ben"}, 10, False),
        (OVERSEER, {"current": 40}, 0, True),
    ],
)
def test_a_fear_check_adds_belief_unless_it_is_given_a_modifier(by, given, modifier, no_belief):
    check = the(FearChecked, Table().do(fear_check, by=by, dice=[100], **given)).check
    assert (check.modifier, check.no_belief) == (modifier, no_belief)


def test_a_skip_tells_its_hours_of_threat_and_fear_once():
    entry = Table().do(advance, 18)
    threat = the(ThreatApplied, entry)
    assert (threat.points, threat.fear, threat.hourly) == (3, 3, True)
    assert [(each.before, each.now) for each in every(FearChanged, entry)] == [(0, 3), (0, 3)]


def test_revealing_one_secret_roll_keeps_the_effect_of_another_secret():
    table = Table()
    table.do(change_fear, "set", 20, "Ada")
    _, revealed, _ = (table.do(fear_check, by=ADA, secret=secret, dice=[1, 1]) for secret in (False, True, True))
    table.do(reveal_roll, revealed, by=ADA)
    assert [bool(effect.secret) for effect in table["Ada"].effects] == [False, False, True]


@pytest.mark.parametrize("options", [{"modifier": 100}, {"current": 101}, {"current": -1}])
def test_a_fear_checks_numbers_stay_in_range(options):
    with pytest.raises(Refusal, match="must be from"):
        Table().do(fear_check, by=ADA, **options)


def test_a_fear_check_with_a_given_fear_takes_the_named_beings_belief_and_changes_no_sheet():
    table = Table()
    entry = table.do(fear_check, "Ben", 50, dice=[40, 1])
    checked = the(ev.FearChecked, entry)
    assert (checked.being, checked.check.total, entry.changes) == (table["Ben"].id, 50, ())


def test_threat_on_someone_named_is_felt_though_the_rest_are_unconscious_and_is_not_hourly():
    table = Table()
    table.do(add_condition, condition("Unconscious", "party"))
    applied = the(ev.ThreatApplied, table.do(apply_threat, 2, "Ada"))
    assert (table["Ada"].fear, applied.hourly, applied.rolled) == (2, False, ())
