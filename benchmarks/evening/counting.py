"""What evenings cost in taps, messages and requests."""

import asyncio
import statistics
import tempfile
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from benchmarks import timing
from benchmarks.discord_objects import words
from benchmarks.evening.overseers import OnRelease2, OnThisRelease
from benchmarks.evening.script import Evening
from benchmarks.evening.table import Table
from benchmarks.loopback import Loopback
from benchmarks.rate_limit import ChannelLimit
from benchmarks.steps import GM

_SETTLED = 0.05  # Each tap waits until the bot has been quiet for this long.
# A busy table taps every second. It is played this many times faster, and so are the bot's pause and Discord's limit.
_SPEED = 10
_TAP_SECONDS, _PAUSE, _WINDOW = 1, 1.5, 5


class Counts(NamedTuple):
    """The means for one evening."""

    goes: float
    taps: float
    players_taps: float
    messages: float
    lines: float
    requests: float


def _counts(evenings: Sequence[Evening], requests: Counter[str]) -> Counts:
    tables = [evening.table for evening in evenings]
    taps = Counter(by == GM for table in tables for by, _ in table.taps)
    public = [message for table in tables for message in table.public()]
    lines = sum(bool(line.strip("\u200b ")) for message in public for line in words(message).splitlines())
    totals = taps[True], taps[False], len(public), lines, requests.total()
    return Counts(statistics.mean(each.goes for each in evenings), *(total / len(tables) for total in totals))


async def count(goes: Sequence[int], *, scrolls: bool, release_2: Path | None = None) -> tuple[Counts, list[int]]:
    """Plays an evening for each of `goes`, which is the most in its fight. Also returns how many each fight had."""
    overseer = OnRelease2 if release_2 else OnThisRelease
    with tempfile.TemporaryDirectory() as folder:
        async with Loopback(len(goes)) as wire:
            await wire.launch(timing.VEIL_WITH_PROMPT_EDITS, Path(folder), source=release_2)
            tables = [Table(wire, n, lambda: wire.quiet(_SETTLED), scrolls=scrolls) for n in range(len(goes))]
            evenings, before = [Evening(overseer(table)) for table in tables], wire.routes.copy()
            # The tables have one Overseer, who may have only a few loads or recaps waiting.
            for evening in evenings:
                await evening.begin()
            await asyncio.gather(*(evening.run(most) for evening, most in zip(evenings, goes, strict=True)))
            for evening in evenings:
                await evening.overseer.recap()
            await wire.quiet(0.3)
            return _counts(evenings, wire.routes - before), [evening.goes for evening in evenings]


async def busy_table(wire: Loopback, folder: Path, speed: float = _SPEED) -> tuple[Evening, ChannelLimit]:
    """Starts the bot behind Discord's rate limits, and gives an evening to play there."""
    await wire.launch(timing.paced(_PAUSE / speed), folder)
    wire.channel_limit = limit = ChannelLimit(seconds=_WINDOW / speed, strict=True)
    return Evening(OnThisRelease(Table(wire, 0, lambda: asyncio.sleep(_TAP_SECONDS / speed), scrolls=False))), limit
