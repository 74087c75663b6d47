"""Stopping the process under load. For a longer run and its figures: VEIL_KILLS=100 pytest -s -k killed"""

import asyncio
import itertools
import os
import random
import re
import shutil
import signal
import sqlite3
import sys
from contextlib import asynccontextmanager, closing, suppress

import pytest

from bot.storage import codec
from engine.action.changes import put_back
from engine.model.game import Game
from engine.model.things import pictures_in
from tests.files.test_case_files import png, zipped
from tests.process.host import Host, until
from tests.storage.disk import sql

KILLS = int(os.environ.get("VEIL_KILLS", "3"))
SERVERS = 6
CASE = """# Case {n}
> opening-{n}
## Place: Hall {n}
> hall-{n}
> ![](hall.png)
### Clue: Stain {n}
stain-{n}
![](stain.png)
## Person: Porter {n}
porter-{n}
"""
PARTS = ("opening", "hall", "stain", "porter")
# One user loads on several servers, and may ask again before the last reply has given up its place in the queue.
QUEUE_IS_FULL = "still working on your last few big requests"


def change(host, chance, at, last):
    if last and "Undo" in last.text.splitlines() and chance.random() < 0.2:
        return host.tap(0, last, "Undo")
    everyone = "Ada, Ben, Cleo"
    name, options = chance.choice(
        [
            ("vitality set", {"points": chance.randint(50, 100), "who": everyone}),
            ("vitality damage", {"points": str(chance.randint(1, 9)), "who": everyone}),
            ("fear set", {"points": chance.randint(0, 40), "who": everyone}),
            ("threat", {"points": chance.randint(1, 3)}),
            ("rc", {"skill": "Vision", "who": "Ada"}),
            ("note add", {"text": "The tide is wrong. " * chance.randint(1, 100), "visibility": "table"}),
        ]
    )
    return host.typed(0, name, at, **options)


def acknowledged(host):
    """Every change in the load has a public reply, and every refusal a private one."""
    responses = ((path.split("/")[1], body) for _, path, body in host.sent if path.startswith("interactions/"))
    return {int(id) for id, body in responses if body["type"] == 4 and not body["data"].get("flags", 0) & 64}


@asynccontextmanager
async def running(users):
    tasks = list(map(asyncio.create_task, users))
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        ends = await asyncio.gather(*tasks, return_exceptions=True)
        assert not [end for end in ends if isinstance(end, Exception)]


@asynccontextmanager
async def load(host, places, chance):
    """Two users on each server who never pause. The block begins after a random number of replies."""
    left, busy = chance.randint(20, 200), asyncio.Event()

    async def play(at, chance):
        nonlocal left
        last = None
        with suppress(ConnectionError):
            while True:
                last = await host.deliver(change(host, chance, at, last))
                if (left := left - 1) == 0:
                    busy.set()

    host.sent.clear()
    async with running(play(at, random.Random(chance.random())) for at in places * 2):
        await asyncio.wait_for(busy.wait(), 30)
        yield


class CaseLoads:
    """Overseers who load one new case after another. A load is known by its preview's id, which is its entry's key."""

    def __init__(self, host):
        self.host, self.tapped, self.in_flight, self.answered = host, {}, set(), set()
        self._numbers, self._labels = itertools.count(), itertools.cycle(("Begin", "Add"))

    async def keep_loading(self, at):
        with suppress(ConnectionError):
            while True:
                await self._load(at)

    async def _load(self, at):
        n = next(self._numbers)
        files = {"case.md": CASE.format(n=n), "hall.png": png(n), "stain.png": png(f"stain {n}")}
        command = self.host.typed(0, "case load", at, file=("case.zip", zipped(files)))
        preview = await self.host.deliver(command)
        if QUEUE_IS_FULL in preview.text:
            return
        self.tapped[id := int(command["id"])] = n
        self.in_flight.add(id)
        reply = await self.host.deliver(self.host.tap(0, preview, next(self._labels)))
        self.in_flight.remove(id)
        if QUEUE_IS_FULL not in reply.text:
            assert "has begun" in reply.text or "is in this Investigation" in reply.text, reply.text
            self.answered.add(id)

    def broken(self, path):
        """A load that stands has all of its things, and any other has none. No thing lacks its picture."""
        standing = {id for (id,) in sql(path, "SELECT once FROM journal WHERE stands IS NOT NULL")}
        expected = {f"{part}-{n}" for id, n in self.tapped.items() if id in standing for part in PARTS}
        rows = sql(path, "SELECT campaign, tag, body, checksum FROM records WHERE live AND tag = 'note'")
        notes = [(campaign, codec.load_record(*stored)) for campaign, *stored in rows]
        found = {part for _, note in notes for part in re.findall(r"\w+-\d+", f"{note.text} {note.secret}")}
        named = {(campaign, name) for campaign, note in notes for name in pictures_in([note])}
        assert len(named) == 2 * len(found) // len(PARTS)
        kept = sql(path, "SELECT campaign, name FROM pictures JOIN picture_uses USING (campaign, name) WHERE used")
        return (expected ^ found) | (named ^ set(kept))


def disagreements(path):
    """Each entry, newest first, must find the records as it left them; and before the first there were none."""
    rows = sql(path, "SELECT campaign, key, tag, body, checksum FROM records WHERE live")
    records = {(campaign, key): codec.load_record(*stored) for campaign, key, *stored in rows}
    found = set()
    for seq, campaign, changes in sql(path, "SELECT seq, campaign, changes FROM journal ORDER BY seq DESC"):
        for change in codec.load_changes(changes):
            record = records.pop((campaign, change.key), None)
            if (record is None) != bool(change.dropped) or not is_as_left(record, change):
                found.add((campaign, change.key, seq))
            elif not change.made:
                records[campaign, change.key] = change.dropped or put_back(record, change)
    found |= {place for place, record in records.items() if record != Game().get(record.key)}
    undone = "SELECT value FROM journal, json_each(links, '$.undone')"
    return found | {
        *sql(path, "SELECT seq FROM appearances UNION SELECT seq FROM traces EXCEPT SELECT seq FROM journal"),
        *sql(path, f"SELECT id FROM journal WHERE (stands IS NULL) != (id IN ({undone}))"),
    }


def is_as_left(record, change):
    """`put_back` checks the items of lists, and lets amounts move."""
    return all(getattr(record, delta.field) == delta.after for delta in change.deltas if delta.at is None)


def wreck(host):
    """A copy of the files as the kill left them, so that recovering the originals is left to the bot."""
    shutil.rmtree(folder := host.folder / "wreck", ignore_errors=True)
    folder.mkdir()
    for suffix in ("", "-wal"):
        shutil.copy(f"{host.path}{suffix}", folder)
    return folder / host.path.name


async def test_killed_under_load_it_keeps_every_acknowledged_change_whole(tmp_path):
    chance, promised, lost, halves = random.Random(1), set(), set(), set()
    async with Host(tmp_path, SERVERS) as host:
        await host.start()
        places = [await host.seat() for _ in range(SERVERS)]
        cases, cut_short = CaseLoads(host), []
        for _ in range(KILLS):
            async with running(map(cases.keep_loading, places[:2])), load(host, places, chance):
                await until(lambda: cases.answered and cases.in_flight)
                await asyncio.sleep(chance.uniform(0, 0.05))
                await host.kill()
            cut_short.append(cases.in_flight)
            cases.in_flight = set()
            path = wreck(host)
            await host.start()
            promised |= acknowledged(host) | cases.answered
            lost |= promised - host.saved() - host.saved_keys()
            halves |= disagreements(path) | cases.broken(path)
            assert sql(path, "PRAGMA integrity_check") == [("ok",)]
        print(f"\n{KILLS} kills, {len(promised)} acknowledged changes, {len(lost)} lost, {len(halves)} half applied")
        unanswered = set().union(*cut_short)
        print(f"{len(cases.answered)} were case loads. {sum(map(bool, cut_short))} kills met a Begin or an Add:")
        print(f"of those {len(unanswered)} loads, {len(unanswered & host.saved_keys())} were saved")
        assert promised and not lost and not halves
        assert promised & {
            id for (id,) in host.sql("SELECT json_extract(body, '$.id') FROM records WHERE tag = 'note'")
        }
        assert not (await host.slash(0, "vitality set", places[0], points=77, who="Ada")).ephemeral
        assert "ERROR" not in host.log


@pytest.mark.skipif(sys.platform == "win32", reason="Windows can't send these signals to one process")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGINT"])
async def test_a_signal_under_load_finishes_what_is_in_flight(tmp_path, name):
    async with Host(tmp_path, SERVERS) as host:
        await host.start()
        quiet, *places = [await host.seat() for _ in range(SERVERS)]
        before = host.saved()
        async with load(host, places, random.Random(name)):
            # While the database is locked, a command that has begun can't end.
            with closing(sqlite3.connect(host.path, isolation_level=None, check_same_thread=False)) as other:
                await asyncio.to_thread(other.execute, "BEGIN IMMEDIATE")
                await host.send(held := host.typed(0, "threat", quiet, points=1))
                await host.slash(1, "help", quiet)
                host.process.send_signal(getattr(signal, name))
                async with asyncio.timeout(20):
                    while "restarting" not in (await host.slash(1, "help", quiet)).text:
                        pass
            assert await asyncio.wait_for(host.process.wait(), 20) == 0
        assert int(held["id"]) in acknowledged(host)
        assert host.saved() - before == acknowledged(host)
        assert not disagreements(host.path)
        assert "Everything is saved." in host.log
        assert not [line for line in host.log.splitlines() if " ERROR " in line]
