from functools import partial

import pytest

from engine.errors import Refusal
from engine.model import events as ev
from engine.model.challenges import Challenge
from engine.model.passages import Passage
from engine.rules import calls, clock, initiative, investigations, notes
from engine.rules.reveals import show_thing
from engine.rules.split import split_party
from tests.engine.table import ADA, OVERSEER, Table, every

IN_THREAD = OVERSEER._replace(channel=77)


def ending(table, title="Morning", by=OVERSEER):
    write = partial(notes.write_note, kind="ending", title=title, text="Dawn.\n\nToast.")
    return table.do(write, notes.Writer("Olive", 0), "overseer", by=by).id


def test_an_ending_closes_all_that_waits_and_undo_opens_it_again():
    table = Table()
    table.ghoul()
    table.enter("Resolution")
    table.do(calls.open_call, calls.CallRequest(Challenge(trait="Analysis", rc=15)))
    morning = ending(table)
    before = table.game
    shown = table.do(show_thing, morning)
    scene = table.game.scene
    assert (scene.ending, scene.in_rounds, scene.acting, scene.order) == (morning, False, None, ())
    assert (table.game.calls(), len(every(ev.InvestigationEnded, shown))) == ([], 1)
    for action in [
        (clock.advance,),
        (clock.end_go,),
        (clock.change_phase, "Investigation"),
        (initiative.roll_initiative,),
    ]:
        with pytest.raises(Refusal, match="This Investigation is over"):
            table.do(*action)
    table.undo(shown)
    assert table.game == before


def test_the_next_investigation_is_open_and_an_old_ending_counts_for_nobody():
    table = Table()
    table.do(show_thing, ending(table))
    table.do(investigations.begin_investigation, "Another")
    table.do(show_thing, ending(table, "Night"), "Ada")
    assert table.game.scene.ending is None


def test_a_split_party_is_done_when_each_part_has_an_ending():
    table = Table()
    morning, night = ending(table), ending(table, "Night")
    table.do(split_party, "Ben", by=IN_THREAD)
    table.do(show_thing, night, by=IN_THREAD)
    table.do(clock.advance)
    table.do(show_thing, morning)
    assert table.game.scene.ending == morning


def test_one_that_is_read_out_closes_with_its_last_part():
    table = Table()
    morning = ending(table)
    table.do(show_thing, morning, part=Passage(text="Dawn.").digest)
    assert table.game.scene.ending is None
    table.do(show_thing, morning, part=Passage(text="Toast.").digest)
    assert table.game.scene.ending == morning


def test_only_an_overseer_closes_it():
    table = Table()
    table.do(show_thing, ending(table, "My idea", by=ADA), by=ADA)
    morning = ending(table)
    table.do(show_thing, morning, "Ada")
    table.do(show_thing, morning, by=ADA)
    assert table.game.scene.ending is None
    table.do(show_thing, morning)
    assert table.game.scene.ending == morning
