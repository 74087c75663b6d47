"""Undoing a change to a counter keeps later Turns, and counts their ticks again."""

import pytest

from engine.action.undo import DependedOn
from engine.errors import Refusal
from engine.model.counters import Counter
from engine.rules.clock import advance
from engine.rules.conditions import add_condition
from engine.rules.counters import add_counter, change_counter, remove_counter
from engine.rules.sheets import NumberEdit
from tests.engine.table import Table, condition


def with_tide(size=6, **fields):
    table = Table()
    table.do(add_counter, "Tide", size, **{"every": "turn", **fields})
    return table


def counts(table):
    return [counter.count for counter in table.game.all(Counter).values()]


def moved(table, by):
    return table.do(change_counter, "Tide", NumberEdit(by, relative=True))


@pytest.mark.parametrize("hidden", [True, False])
@pytest.mark.parametrize("turns, before, after", [(2, 5, 2), (3, 6, 3), (5, 6, 5), (7, 6, 6)])
def test_a_mistaken_move_goes_alone(hidden, turns, before, after):
    table = with_tide(hidden=hidden)
    slip = moved(table, 3)
    for _ in range(turns):
        table.do(advance)
    undo = table.undo(slip)
    assert (counts(table), table.game.scene.turns) == ([after], turns)
    table.undo(undo)
    assert counts(table) == [before]


def test_a_move_that_stopped_at_the_end_is_made_in_full():
    table = with_tide()
    slip = moved(table, 3)
    later = moved(table, 5)
    table.undo(slip)
    assert counts(table) == [5]
    table.undo(later)
    assert counts(table) == [0]


def test_a_count_that_was_set_since_goes_with_it():
    table = with_tide()
    slip, later = moved(table, 3), table.do(change_counter, "Tide", NumberEdit(1))
    with pytest.raises(DependedOn) as offer:
        table.undo(slip)
    assert offer.value.later == [later]


def test_a_removed_counter_comes_back_with_its_ticks_and_loses_them_with_their_turns():
    table = with_tide()
    removal = table.do(remove_counter, "Tide")
    _, second = table.do(advance), table.do(advance)
    table.undo(removal)
    assert counts(table) == [2]
    table.undo(second)
    assert counts(table) == [1]


def test_an_hourly_counter_comes_back_with_the_hours_that_ended():
    table = with_tide(every="hour")
    table.do(advance, 5)
    removal = table.do(remove_counter, "Tide")
    table.do(advance, 8)
    table.undo(removal)
    assert counts(table) == [2]


def test_a_counter_made_by_mistake_goes_without_the_turns_since():
    table = with_tide()
    made, turn = table.entries[-1], table.do(advance)
    table.undo(made)
    assert (counts(table), table.game.scene.turns) == ([], 1)
    table.undo(turn)
    assert table.game.scene.turns == 0


def test_a_removed_counter_does_not_come_back_beside_another_of_its_name():
    table = with_tide()
    removal = table.do(remove_counter, "Tide")
    table.do(add_counter, "tide", 4)
    with pytest.raises(Refusal, match=r"another counter called tide\. Rename or remove that one first\.$"):
        table.undo(removal)
    table.do(change_counter, "tide", name="Flood")
    table.undo(removal)
    assert [counter.name for counter in table.game.all(Counter).values()] == ["Tide", "Flood"]


def test_a_counter_that_came_back_loses_its_tick_when_a_redone_turn_is_undone_again():
    table = with_tide()
    removal = table.do(remove_counter, "Tide")
    wound = table.do(add_condition, condition("Bleeding", "Ada"))
    table.do(advance)
    redo = table.undo(table.undo(wound, together=True))
    table.undo(removal)
    assert counts(table) == [1]
    table.undo(redo)
    assert (counts(table), table.game.scene.turns) == ([0], 0)


def test_a_turn_is_not_redone_without_the_tick_of_a_counter_that_came_back_and_was_stopped():
    table = with_tide()
    removal = table.do(remove_counter, "Tide")
    undo = table.undo(table.do(advance))
    table.undo(removal)
    table.do(change_counter, "Tide", every=None)
    with pytest.raises(Refusal, match="Put that back first"):
        table.undo(undo)
