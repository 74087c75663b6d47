from functools import partial

import pytest

from engine.action.exposure import Exposure, input_reveals_secret
from engine.action.visibility import TABLE, Sight
from engine.errors import Refusal
from engine.model import events as ev
from engine.model.audience import Audience
from engine.rules import clock, counters, fear, investigations
from engine.rules.beats import beats_in, due_beats, finish_beat
from engine.rules.sheets import NumberEdit
from tests.engine.table import ADA, OVERSEER, Table, the

KNOCKS = "She knocks.\n\n- **At 2:** Tess calls.\n- At 4: The lights\n  fail.\n\nThe door opens."


def with_knocks(**fields):
    table = Table()
    return table, table.do(partial(counters.add_counter, secret=KNOCKS), "Knocks", 6, every="turn", **fields).id


def due(table, viewer=OVERSEER):
    return [each.beat.at for each in due_beats(Sight(table.game, viewer))]


@pytest.mark.parametrize(
    ("text", "beats"),
    [
        ("At 4: Dark.\nAt 2: A call.", {2: "At 2: A call.", 4: "At 4: Dark."}),
        ("1. **At 2.** A call.\n2. Not a beat.", {2: "1. **At 2.** A call."}),
        ("- At 2: One.\n\n  More.\n  - And more.\n\nOther.", {2: "- At 2: One.\n\n  More.\n  - And more."}),
        ("At 2: One.\n\nat 2: Two.", {2: "At 2: One.\n\nat 2: Two."}),
        ("At 4:30 the bell rings.\nAt 4 she wakes.\nAt 2.5 metres.\nLook at 3: no.", {}),
    ],
)
def test_a_beat_is_a_paragraph_that_begins_with_its_number(text, beats):
    assert {beat.at: beat.text for beat in beats_in(text)} == beats


def test_a_beat_is_due_from_its_count_until_it_is_dealt_with():
    table, knocks = with_knocks()
    table.do(clock.advance)
    assert due(table) == []
    table.do(clock.advance)
    table.do(clock.advance)
    assert (due(table), due(table, ADA)) == ([2], [])
    done = table.do(finish_beat, knocks, 2)
    assert (due(table), done.audience) == ([], Audience.OVERSEERS)
    with pytest.raises(Refusal, match="no longer due"):
        table.do(finish_beat, knocks, 2)
    table.do(fear.apply_threat, 1)
    table.do(clock.advance)
    table.undo(done)
    assert due(table) == [2, 4]


def test_a_move_by_hand_brings_all_that_it_passes_and_to_be_full_is_the_last():
    table, knocks = with_knocks()
    moved = table.do(counters.change_counter, knocks, NumberEdit(6))
    assert due(table) == [2, 4, 6]
    assert due_beats(Sight(table.game, OVERSEER))[-1].beat.text == "She knocks.\n\nThe door opens."
    table.undo(moved)
    assert due(table) == []


@pytest.mark.parametrize("by_undo", [True, False])
def test_a_beat_that_comes_again_is_due_again(by_undo):
    table, knocks = with_knocks()
    moved = table.do(counters.change_counter, knocks, NumberEdit(2))
    table.do(finish_beat, knocks, 2)
    table.undo(moved) if by_undo else table.do(counters.change_counter, knocks, NumberEdit(0))
    table.do(counters.change_counter, knocks, NumberEdit(3))
    assert due(table) == [2]


def test_what_a_counter_begins_past_is_not_due_nor_is_a_reloaded_pistol_or_an_old_case():
    table, _ = with_knocks(count=3)
    table.do(counters.add_counter, "Bullets", 6, by=ADA)
    table.do(counters.change_counter, "Bullets", NumberEdit(6), by=ADA)
    assert due(table) == []
    table.do(clock.advance)
    assert due(table) == [4]
    table.do(investigations.begin_investigation, "Another")
    assert due(table) == []


@pytest.mark.parametrize("hidden", [True, False])
def test_a_skip_stops_at_a_beat_and_the_table_sees_a_shorter_skip(hidden):
    table, knocks = with_knocks()
    if not hidden:
        table.do(counters.change_counter, knocks, hidden=False)
    asked_for_two = table.copy().do(clock.advance, 2)
    skipped = table.do(clock.advance, 5)
    sight = Sight(table.game, TABLE)
    assert (the(ev.TimePassed, skipped).count, due(table)) == (2, [2])
    assert sight.entry(skipped).events == sight.entry(asked_for_two).events
    assert input_reveals_secret(sight, skipped.events, Exposure.HARMLESS)
    table.undo(skipped)
    assert due(table) == []
