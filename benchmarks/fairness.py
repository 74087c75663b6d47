"""How much the worst that one server can do delays another's /rc and /history, and how much memory it takes.

Each row runs on a fresh process, while the other server sends those two commands by turns.
"""

import argparse
import asyncio
import gc
import sys
import tempfile
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from time import perf_counter
from typing import Any, NamedTuple

import psutil

from benchmarks import heavy_files as files
from benchmarks.discord_server import Reply
from benchmarks.loopback import Loopback
from engine import limits

MAX_MS, MAX_MIB = 100, 400
HEAVY, OTHER = (0, 0), (1, 0)
GM = 0

Work = Callable[[], Awaitable[object]]
Row = Callable[["Heavy"], Awaitable[Work]]
ROWS: dict[str, Row] = {}


def row(prepare: Row) -> Row:
    """A row makes its files and its campaign, and returns the work to watch. Its docstring is its label."""
    return ROWS.setdefault(prepare.__name__, prepare)


@dataclass
class Heavy:
    """The server that does its worst."""

    wire: Loopback

    async def attempt(self, by: int, name: str, /, **options: Any) -> Reply:
        return await self.wire.deliver(self.wire.interaction(2, by, HEAVY, self.wire.command(name, options)), 300)

    async def run(self, by: int, name: str, expected: str, /, **options: Any) -> Reply:
        return _saying(expected, await self.attempt(by, name, **options))

    async def tap(self, by: int, reply: Reply, label: str, expected: str) -> Reply:
        return _saying(expected, await self.wire.deliver(self.wire.tap(by, reply, label), 300))

    async def load(self, file: files.Upload) -> None:
        await self.run(GM, "campaign import", "is imported", file=file)

    async def begin(self, case: files.Upload) -> None:
        await self.tap(GM, await self.run(GM, "case load", "ready to load", file=case), "Begin", "has begun")

    async def at_once(self, count: int, name: str, expected: str, /, **options: Any) -> None:
        """From as many users. Those past the queue are refused."""
        for reply in await asyncio.gather(*(self.attempt(by, name, **options) for by in range(count))):
            if "big requests" not in reply.text:
                _saying(expected, reply)


def _saying(expected: str, reply: Reply) -> Reply:
    """Work that was refused for some other reason would look cheap."""
    if expected not in reply.text:
        raise RuntimeError(f"expected {expected!r}, and got: {reply.text[:300]}")
    return reply


@row
async def idle(_: Heavy) -> Work:
    """Nothing"""
    return lambda: asyncio.sleep(2)


@row
async def effects(heavy: Heavy) -> Work:
    """100 Investigators with 230 Effects each; `/fear add 1 party` 90 times; `/forget`"""
    file = files.campaign(investigator=files.investigators(100, effects=files.effects(230)))

    async def work() -> None:
        await heavy.load(file)
        for _ in range(90):
            await heavy.run(GM, "fear add", "Fear", points=1, who="party")
        await heavy.tap(1, await heavy.run(1, "forget", "Erase"), "Erase me", "Done")

    return work


@row
async def searches(heavy: Heavy) -> Work:
    """1,900 notes of words like `ledger01234`; five searches at once for "ledger" 12 times over, and for no word"""
    await heavy.load(files.campaign(note=files.ledgers(1_900)))

    async def work() -> None:
        await heavy.at_once(5, "note search", "ledger", query="ledger " * 12)
        await heavy.at_once(5, "note search", "ledger", query=" ".join(f"ledger{n}" for n in range(11)) + " ledgerless")

    return work


@row
async def conditions(heavy: Heavy) -> Work:
    """An import with 140,000 copies of one Condition; `/next skip:144` with 200 beings Bleeding"""
    copies = files.campaign(investigator=files.investigators(1, conditions=[{"name": "Bleeding"}] * 140_000))
    bleeding = files.investigators(limits.BEINGS, conditions=[{"name": "Bleeding", "amount": 1}])

    async def work() -> None:
        await heavy.run(GM, "campaign import", "The limit is", file=copies)
        await heavy.load(files.campaign(investigator=bleeding))
        await heavy.run(GM, "phase", "Investigation", phase="Investigation")
        await heavy.run(GM, "next", "Turn", skip=limits.SKIP)
        await heavy.run(GM, "history", "Turn")
        await heavy.run(GM, "undo", "Undone")

    return work


@row
async def crowds(heavy: Heavy) -> Work:
    """20 imports at once that are refused; 30 note exports; 20 recaps"""
    file = files.campaign(note=files.ledgers(1_900))
    await heavy.load(file)

    async def work() -> None:
        await heavy.at_once(20, "campaign import", "already has", file=file, scope="server")
        await heavy.at_once(20, "investigator import", "/campaign import", file=file)
        await heavy.at_once(30, "note export", "notes")
        await heavy.at_once(20, "recap", "Previously")

    return work


@row
async def churn(heavy: Heavy) -> Work:
    """Import 8 MiB and delete it, five times; `/forget` by the author of it all; erase them"""
    file = files.campaign(note=files.ledgers(1_900))

    async def work() -> None:
        for _ in range(5):
            await heavy.load(file)
            await heavy.run(GM, "campaign export", "secrets included")
            await heavy.run(GM, "campaign delete", "is deleted")
        await heavy.tap(GM, await heavy.run(GM, "campaign erase", "Erase", campaign="Heavy"), "Erase it", "Done")
        await heavy.tap(GM, await heavy.run(GM, "forget", "Erase"), "Erase me", "Done")

    return work


@row
async def pictures(heavy: Heavy) -> Work:
    """Three pictures of 50 megapixels at once"""
    picture = files.largest_picture()
    await heavy.load(files.campaign(note=files.ledgers(1_900)))
    return lambda: heavy.at_once(3, "note add", "Plan", title="Plan", picture=picture, visibility="private")


@row
async def long_case(heavy: Heavy) -> Work:
    """Load, export and undo a case of 2 MiB and 990 things"""
    case = files.longest_case()
    await heavy.run(GM, "campaign start", "begins", name="Heavy")

    async def work() -> None:
        await heavy.begin(case)
        await heavy.run(GM, "case export", "The Long Case")
        await heavy.run(GM, "undo", "Undone")

    return work


@row
async def gallery(heavy: Heavy) -> Work:
    """Load a case with nearly 50 MiB of pictures; show nine of them 20 times at once; export it; erase it"""
    case = files.illustrated_case(27)
    await heavy.run(GM, "campaign start", "begins", name="Heavy")

    async def work() -> None:
        await heavy.begin(case)
        await asyncio.gather(*(heavy.run(GM, "case show", "Hall", name="Hall") for _ in range(20)))
        await heavy.run(GM, "case export", "The Gallery")
        await heavy.run(GM, "campaign delete", "is deleted")
        await heavy.tap(GM, await heavy.run(GM, "campaign erase", "Erase"), "Erase it", "Done")

    return work


@row
async def vault(heavy: Heavy) -> Work:
    """Preview, read through and load a vault of 900 notes that link to one another"""
    case = files.vault(900)
    await heavy.run(GM, "campaign start", "begins", name="Heavy")

    async def work() -> None:
        preview = await heavy.run(GM, "case load", "ready to load", file=case)
        await heavy.tap(GM, preview, "Read it through", "Nothing is loaded")
        await heavy.tap(GM, preview, "Begin", "has begun")

    return work


@row
async def rehearsal(heavy: Heavy) -> Work:
    """Rehearse a case of 150 Entities and 600 checks"""
    await heavy.run(GM, "campaign start", "begins", name="Heavy")
    preview = await heavy.run(GM, "case load", "ready to load", file=files.fights(150, 600))
    return lambda: heavy.tap(GM, preview, "Rehearse", "Rehears")


@dataclass
class Watch:
    """What the other server met, and the most memory that the bot and its children held."""

    wire: Loopback
    waits: dict[str, list[float]] = field(default_factory=lambda: {"rc": [], "history": []})
    peak: float = 0
    over: bool = False

    async def play(self) -> None:
        while not self.over:
            for name, options in (("rc", {"skill": "d8"}), ("history", {})):
                reply = _saying("d8", await self.wire.slash(GM, name, OTHER, **options))
                self.waits[name].append(reply.seconds * 1000)
                await asyncio.sleep(0.005)

    async def weigh(self) -> None:
        assert self.wire.process
        bot = psutil.Process(self.wire.process.pid)
        while not self.over:
            with suppress(psutil.NoSuchProcess):
                self.peak = max(self.peak, sum(each.memory_info().rss for each in [bot, *bot.children()]) / 2**20)
            await asyncio.sleep(0.02)


class Met(NamedTuple):
    """What the other server met. The times are its worst, in milliseconds."""

    rc: float
    history: float
    peak_mib: float
    seconds: float


async def measure(prepare: Row, folder: Path) -> Met:
    async with Loopback(2, record=False) as wire:
        await wire.launch(["veil", "run"], folder)
        await wire.slash(GM, "campaign start", OTHER, name="Bystanders")
        await wire.slash(GM, "rc", OTHER, skill="d8")
        while not list(folder.glob("veil-backups/daily-*.sqlite3")):  # noqa: ASYNC110, ASYNC240 (another process makes it)
            await asyncio.sleep(0.1)
        work, watch = await prepare(Heavy(wire)), Watch(wire)
        gc.freeze()  # or the collector's pauses here would count as the bot's
        started = perf_counter()
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(watch.play())
            tasks.create_task(watch.weigh())
            await work()
            await asyncio.sleep(0.2)
            watch.over = True
    return Met(max(watch.waits["rc"]), max(watch.waits["history"]), watch.peak, perf_counter() - started)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.fairness", description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"some of: {', '.join(ROWS)}")
    chosen = parser.parse_args().rows or list(ROWS)
    if unknown := set(chosen) - set(ROWS):
        parser.error(f"no such row: {', '.join(unknown)}")
    print("| One server does | Worst `/rc`, ms | Worst `/history`, ms | Peak MiB | Seconds |\n|---|---|---|---|---|")
    fair = []
    for name in chosen:
        with tempfile.TemporaryDirectory() as folder:
            met = asyncio.run(measure(ROWS[name], Path(folder)))
        print(f"| {ROWS[name].__doc__} | {' | '.join(f'{figure:.0f}' for figure in met)} |", flush=True)
        fair.append(max(met.rc, met.history) <= MAX_MS and met.peak_mib < MAX_MIB)
    sys.exit(0 if all(fair) else 1)


if __name__ == "__main__":
    main()
