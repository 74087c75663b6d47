"""Measures the targets for speed, but for the slowest way in, which takes a full run: python -m benchmarks.targets."""

import argparse
import asyncio
import gc
import statistics
import tempfile
from collections.abc import Awaitable
from pathlib import Path

from benchmarks import fairness, timing
from benchmarks.evening.counting import count
from benchmarks.evening.overseers import OnThisRelease
from benchmarks.evening.script import MAX_GOES, Evening
from benchmarks.evening.table import Table
from benchmarks.loopback import Loopback
from benchmarks.process import MIXED, checks
from benchmarks.seeding import SMALL, seed
from benchmarks.steps import GM, RC, Step, run
from benchmarks.timing import heading, row

SERVERS, TABLES = 200, 24
_COMMAND, _EVENING, _MEMORY = 0.30, 0.36, 2.2
_BURST, _BURSTS = 4 * SERVERS, 3
_LATER_EDITS = 1.6  # seconds

_RC = checks("Vision")
_HEAL = [run(GM, "vitality set", points=100, who="Ghoul")]
_COMMANDS: dict[str, list[Step]] = {
    "/fear": [run(GM, f"fear {verb}", points="2", who="Agent 1") for verb in ("add", "ease")],
    "/attack": [run(player, "attack", weapon="Knife", target="Ghoul") for player in range(1, 5)],
    "/threat": [run(GM, "threat", points=1)],
    "/condition": [run(GM, f"condition {verb}", condition="Tired", who="Agent 1") for verb in ("add", "remove")],
    "/note": [run(1, "note add", text="The lamp is out")],
}


def _at_least(what: str, must: float, measured: float) -> None:
    row(what, f"{must:.2f}", f"{measured:.2f}", "yes" if measured >= must else "no")


def _at_most(what: str, must: float, measured: float) -> None:
    row(
        what,
        f"{must:g}",
        f"{measured:.3g}" if measured < 100 else f"{measured:.0f}",
        "yes" if measured <= must else "no",
    )


async def _share(floor: Loopback, rate: Awaitable[float]) -> float:
    """The floor runs just before and just after, so that both meet the same noise."""
    before = await timing.steady(floor, SERVERS, _BURST, _RC)
    return await rate / statistics.mean([before, await timing.steady(floor, SERVERS, _BURST, _RC)])


async def _commands_and_memory(floor: Loopback, folder: Path) -> None:
    async def share_of(steps: list[Step]) -> float:
        shares = []
        for _ in range(_BURSTS):
            await timing.steady(veil, SERVERS, SERVERS, _HEAL)
            work = timing.steady(veil, SERVERS, _BURST, steps)
            shares.append(await _share(floor, timing.request_rate(veil, work, _LATER_EDITS)))
        return statistics.median(shares)

    async with timing.running(timing.VEIL, folder, SERVERS) as veil:
        await timing.backed_up(folder)
        await timing.steady(veil, SERVERS, _BURST, _RC)
        _at_least("`/rc`, with its commit on disk", RC, await share_of(_RC))
        for name, steps in _COMMANDS.items():
            _at_least(f"`{name}`", _COMMAND, await share_of(steps))
        await timing.steady(veil, SERVERS, SERVERS * len(MIXED), MIXED)
        ours, floors = veil.resident_mib(), floor.resident_mib()
        label = f"Memory over the floor's, with {SERVERS} small campaigns: {ours:.0f} and {floors:.0f} MiB"
        _at_most(label, _MEMORY, ours / floors)


async def _evenings(floor: Loopback, folder: Path) -> None:
    """From the first reveal to the ending. The load and the recap are heavy work, which queues."""

    async def play(evening: Evening) -> None:
        await evening.investigate()
        await evening.fight()
        await evening.end()

    async with Loopback(TABLES) as veil:
        await veil.launch(timing.VEIL_WITH_PROMPT_EDITS, folder)
        tables = [Table(veil, server, lambda: asyncio.sleep(0), scrolls=False) for server in range(TABLES)]
        evenings = [Evening(OnThisRelease(table)) for table in tables]
        for evening in evenings:
            await evening.begin()
        share = await _share(floor, timing.request_rate(veil, timing.together(play, evenings)))
        _at_least(f"The scripted evening, on {TABLES} servers at once", _EVENING, share)


async def _requests(release_2: Path) -> None:
    new, goes = await count([MAX_GOES] * 2, scrolls=False)
    old, _ = await count(goes, scrolls=False, release_2=release_2)
    label = f"Requests for that evening over 2.0.0's: {new.requests:.0f} and {old.requests:.0f}"
    _at_most(label, 1, new.requests / old.requests)


async def _waits(folder: Path) -> None:
    waits = {}
    for name, prepare in fairness.ROWS.items():
        met = await fairness.measure(prepare, Path(tempfile.mkdtemp(dir=folder)))
        waits[name] = max(met.rc, met.history)
    worst = max(waits, key=waits.__getitem__)
    _at_most(f"Another server's wait under the worst heavy work ({worst}), ms", fairness.MAX_MS, waits[worst])


async def _measure(parts: list[str], folder: Path, release_2: Path | None) -> None:
    seeded = folder / "seeded"
    await seed(seeded / timing.DATABASE, [SMALL] * SERVERS)
    gc.freeze()  # or the collector's pauses here would count against the bot
    heading("What", "Must", "Measured", "Met")
    async with timing.running(timing.FLOOR, folder, SERVERS) as floor:
        await timing.steady(floor, SERVERS, _BURST, _RC)
        if "commands" in parts:
            await _commands_and_memory(floor, seeded)
        if "evening" in parts:
            await _evenings(floor, Path(tempfile.mkdtemp(dir=folder)))
    if "waits" in parts:
        await _waits(folder)
    if release_2:
        await _requests(release_2)


def main() -> None:
    every = ["commands", "evening", "waits"]
    parser = argparse.ArgumentParser(prog="python -m benchmarks.targets", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=every, default=every)
    parser.add_argument("--beside", type=Path, metavar="FOLDER", help="a checkout of 2.0.0, to compare requests with")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(_measure(given.only, Path(folder), given.beside and given.beside.resolve()))


if __name__ == "__main__":
    main()
