"""The engine's tests can be trusted only while their journal answers as the database's does."""

import random
from contextlib import suppress

from bot.storage.journal import Journal
from engine.errors import Refusal
from tests.engine.action.replays import draw_move, make, table_for_replays


def ids(entries):
    return [(entry.id, entry.stands) for entry in entries]


async def test_both_journals_give_the_same_aftermath(database):
    stored, table, dice = Journal(database), table_for_replays("Escalation"), random.Random(1)
    await stored.open()
    statements = [each for entry in table.entries for each in stored.statements(1, entry, table.game)]
    while len(table.entries) < 120:
        entry = None
        if dice.random() < 0.4:
            entry = make(table, draw_move(table, dice.getrandbits(32), taste=0))
        elif len(table.entries) > 14:
            with suppress(Refusal):
                entry = table.undo(dice.choice(table.entries[-10:]), together=True)
        statements += stored.statements(1, entry, table.game) if entry else []
    await database.write(*statements)
    came_back = 0
    for timeline in map(table.timeline, table.entries):
        entry = await stored.entry(1, timeline.entry.id)
        assert entry.stands == timeline.entry.stands
        assert ids(await stored.later(1, entry.id, 999)) == ids(timeline.later)
        assert ids(await stored.undone(1, entry, 999)) == ids(timeline.undone)
        came_back += any(each.id < entry.id for each in timeline.later)
    assert came_back
