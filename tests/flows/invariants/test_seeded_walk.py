"""A random evening through the real command tree, with five rules held after every step.

VEIL_WALK=50 plays fifty evenings, and VEIL_WALK_SEED=7 that one alone. With `-s`, each prints what it reached.
"""

import os
from collections import Counter

import pytest

from engine.action.entry import ActionKind
from engine.model import events as ev
from engine.model.calls import Call
from engine.model.counters import CounterChanged
from tests.flows.invariants.seeded_walk.deeds import is_split
from tests.flows.invariants.seeded_walk.keeping import Keeping
from tests.flows.invariants.seeded_walk.moves import Moves
from tests.flows.invariants.seeded_walk.placing import check_place
from tests.flows.invariants.seeded_walk.players import Players
from tests.flows.invariants.seeded_walk.reading import Reading
from tests.flows.invariants.seeded_walk.timing import Timing, is_late
from tests.flows.invariants.seeded_walk.undoing import Undoing
from tests.flows.support.moments import steady_table

MOVES, EXTRA_TRIES = 200, 30
ONE_SEED = os.environ.get("VEIL_WALK_SEED")
SEEDS = [int(ONE_SEED)] if ONE_SEED else range(int(os.environ.get("VEIL_WALK", "1")))

# The rules say nothing of an evening in which these never happen. Each has the move that leads to it.
TO_REACH = {
    "attacks": (Moves.fight, lambda deed: not deed.undo and any(event.attack for event in deed.events(ev.CheckRolled))),
    "actions in a split": (Moves.split, lambda deed: deed.entries and is_split(deed.before)),
    "reveals": (Moves.reveal, lambda deed: not deed.undo and deed.events(ev.ThingShown)),
    "counter changes": (Moves.count, lambda deed: not deed.undo and deed.events(CounterChanged)),
    "stakes": (Moves.call, lambda deed: any(isinstance(now, Call) and now.settled for _, now in deed.changed)),
    "loads that begin": (Moves.begin_a_case, lambda deed: deed.file and deed.events(ev.InvestigationBegun)),
    "other loads": (
        Moves.update_the_case,
        lambda deed: deed.file and deed.entries and not deed.events(ev.InvestigationBegun),
    ),
    "undos": (Moves.undo, lambda deed: deed.undo and deed.undo.kind is ActionKind.UNDO),
    "redos": (Moves.undo, lambda deed: deed.undo and deed.undo.kind is ActionKind.REDO),
    "undos with dependants": (
        Moves.undo_an_earlier_action,
        lambda deed: deed.undo and len(deed.undo.undone) > 1 + len(deed.undo.restored),
    ),
    "combined messages": (
        Moves.combine_results,
        lambda deed: deed.entries and not deed.undo and any(each.is_combined for each in deed.messages),
    ),
    "undos of a part": (
        Moves.combine_results,
        lambda deed: deed.undo and deed.control and "Undo which?" in str(deed.control.message),
    ),
    "erasures": (Moves.forget_a_player, lambda deed: deed.is_erasure),
    "late taps": (Moves.tap_too_late, is_late),
}


def reached(deeds):
    return Counter({name: sum(bool(is_one(deed)) for deed in deeds) for name, (_, is_one) in TO_REACH.items()})


@pytest.mark.parametrize("seed", SEEDS)
async def test_five_rules_hold_after_every_step(tmp_path, seed):
    deeds = []
    async with steady_table(tmp_path) as table:
        undoing = Undoing()
        reading = Reading({table.ada.id, table.ben.id, table.cleo.id}, undoing.undone)
        rules = [undoing.check, Timing(undoing.undone).check, check_place, Keeping().check, reading.check]

        def check(deed):
            deeds.append(deed)
            for rule in rules:
                rule(deed)

        try:
            moves = Moves(Players(table, seed, check))
            await moves.play(MOVES)
            # By chance an evening may lack a situation, so it plays on with the moves that lead to that one.
            for _ in range(EXTRA_TRIES):
                for situation in [name for name, count in reached(deeds).items() if not count]:
                    await moves.move_on()
                    await TO_REACH[situation][0](moves)
        except AssertionError:
            print(*(deed for deed in deeds[:-1] if deed.entries or deed.changed), *deeds[-1:], sep="\n")
            raise
    counts, used = reached(deeds), sorted({deed.name for deed in deeds if not deed.refused})
    print(f"\nReached in {len(deeds)} steps: {dict(counts)}\nUsed: {used}")
    assert all(counts.values()), counts
