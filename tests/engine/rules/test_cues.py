from functools import partial

import pytest

from engine import limits
from engine.action.visibility import TABLE, Sight
from engine.errors import Refusal
from engine.model.cues import Tick
from engine.parsing.challenges import parse_challenge_text
from engine.parsing.cues import cues_in, use_cue
from engine.rules import calls, clock, fear, notes, split
from engine.rules.cues import used_cues
from tests.engine.table import ADA, OVERSEER, Table

SECRET = "Threat 3.\n\nInspiring 9; 5 Fear.\n\n2d10 Fear, 10 damage, Panicked 1 round."
THREAT, CHECK, COST = (cue.key for cue in cues_in(SECRET))


@pytest.fixture
def table():
    table = Table()
    table.note = table.do(
        partial(notes.write_note, secret=SECRET), notes.Writer("Olive", 0), "overseer", title="Cellar"
    ).id
    return table


def used(table, viewer=OVERSEER):
    return used_cues(Sight(table.game, viewer), table.note)


@pytest.mark.parametrize(
    ("key", "command"),
    [
        (THREAT, (fear.apply_threat, 3)),
        (CHECK, (calls.open_call, calls.CallRequest(parse_challenge_text("Inspiring 9; 5 Fear")))),
    ],
)
def test_a_cue_is_its_commands_own_action(table, key, command):
    typed = table.copy()
    by_command, by_cue = typed.do(*command), table.do(use_cue, table.note, key)
    assert (by_cue.kind, by_cue.events) == (by_command.kind, by_command.events)
    assert [record for record in table.game.records() if not isinstance(record, Tick)] == list(typed.game.records())
    assert (used(table), used(table, ADA), used(table, TABLE)) == ({key}, set(), set())


def test_a_cost_falls_on_those_named(table):
    table.do(use_cue, table.note, COST, [table["Ada"].id], dice=[3, 4])
    assert (table["Ada"].fear, table["Ada"].vitality, table.held("Ada")) == (7, 90, {"Panicked"})
    assert (table["Ben"].fear, table["Ben"].vitality) == (0, 100)


def test_the_party_is_those_who_are_here(table):
    upstairs = OVERSEER._replace(channel=7)
    table.do(split.split_party, "Ben", by=upstairs)
    table.do(use_cue, table.note, THREAT, by=upstairs)
    assert (table["Ada"].fear, table["Ben"].fear) == (0, 3)


def test_each_use_is_undone_alone(table):
    first, second = table.do(use_cue, table.note, THREAT), table.do(use_cue, table.note, THREAT)
    table.do(use_cue, table.note, CHECK)
    table.do(notes.edit_note, table.note, title="The cellar")
    table.do(clock.advance)
    table.undo(first)
    assert (table["Ada"].fear, used(table)) == (3, {THREAT, CHECK})
    undone = table.undo(second)
    assert (table["Ada"].fear, used(table)) == (0, {CHECK})
    table.undo(undone)
    assert (table["Ada"].fear, used(table)) == (3, {THREAT, CHECK})


def test_a_tap_on_a_cue_that_has_been_edited_does_nothing(table):
    table.do(partial(notes.edit_note, secret=SECRET.replace("Threat 3", "Threat 9")), table.note)
    with pytest.raises(Refusal, match="has changed"):
        table.do(use_cue, table.note, THREAT)


def test_the_oldest_tick_makes_room(table, monkeypatch):
    monkeypatch.setattr(limits, "TICKS", 2)
    for key in (THREAT, CHECK, COST):
        table.do(use_cue, table.note, key)
    assert used(table) == {CHECK, COST}
