"""Random evenings through the real command tree, with five rules held after every step.

VEIL_WALK=50 walks fifty times as far. VEIL_WALK_SEED=7 walks that evening alone. With `-s` it prints what it reached.
"""

import os
from collections import Counter

import pytest

from engine.action.entry import ActionKind
from engine.model import events as ev
from tests.flows.invariants.seeded_walk.deeds import is_split
from tests.flows.invariants.seeded_walk.keeping import Keeping
from tests.flows.invariants.seeded_walk.moves import Moves
from tests.flows.invariants.seeded_walk.placing import check_place
from tests.flows.invariants.seeded_walk.players import Players
from tests.flows.invariants.seeded_walk.reading import Reading
from tests.flows.invariants.seeded_walk.timing import Timing, is_late
from tests.flows.invariants.seeded_walk.undoing import Undoing
from tests.flows.support.moments import steady_table

EVENINGS, MOVES = 2, 110
ONE_SEED = os.environ.get("VEIL_WALK_SEED")
SEEDS = [int(ONE_SEED)] if ONE_SEED else range(EVENINGS * int(os.environ.get("VEIL_WALK", "1")))


@pytest.mark.parametrize("seed", SEEDS)
async def test_five_rules_hold_after_every_step(tmp_path, seed):
    deeds, used = [], Counter()
    async with steady_table(tmp_path) as table:
        undoing = Undoing()
        reading = Reading({table.ada.id, table.ben.id, table.cleo.id}, undoing.undone)
        rules = [undoing.check, Timing(undoing.undone).check, check_place, Keeping().check, reading.check]

        def check(deed):
            deeds.append(deed)
            for rule in rules:
                rule(deed)

        try:
            await Moves(Players(table, seed, check, used)).play(MOVES)
        except AssertionError:
            print(*(deed for deed in deeds[:-1] if deed.entries or deed.changed), deeds[-1], sep="\n")
            raise
    print(len(deeds), sum(d.refused for d in deeds), len(+used))
