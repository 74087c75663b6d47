"""Every command, autocomplete, button, menu and form, beside the floor and against its targets."""

import shutil
import statistics
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from benchmarks import scenarios, timing
from benchmarks.discord_objects import Json
from benchmarks.loopback import Loopback
from benchmarks.scenarios.campaigns import HEAVY
from benchmarks.scenarios.exploring import FAILURES, Explorer
from benchmarks.scenarios.playing import CHECK
from benchmarks.seeding import LARGE, SMALL
from benchmarks.steps import RC, Scenario
from benchmarks.timing import heading, row
from bot.dispatch.controls import ROUTES
from bot.features import load_features

SERVERS = 48
ON_LARGE = SERVERS
_TO_EXPLORE = range(SERVERS + 1, 2 * SERVERS)
SIZES = [*[SMALL] * SERVERS, LARGE, *[SMALL] * len(_TO_EXPLORE)]  # by server
_AS_SEEDED = "seeded.sqlite3"
_MAX_GROWTH = 2
_MORE_FOR_RC, _LEAST_FLOOR_WAVES = 10, 9
_TIMES_ALONE = 3
# A reply that is within this of another's length is no longer than it.
_SAME_LENGTH = 1.25
_COLUMNS = ("Way in", "Share of the floor's rate", "Requests", "Alone, ms", "Large ÷ small", "On a slow line, ms")


@dataclass
class Figures:
    """One way in's. `longer` says that its reply on the large campaign is."""

    scenario: Scenario
    share: float
    requests: float
    alone: float
    growth: float
    longer: bool
    slow_line: float

    @property
    def shortfalls(self) -> list[str]:
        met = {
            "rate": self.share >= self.scenario.target,
            "growth": self.longer or self.growth <= _MAX_GROWTH,
            "round trips": self.slow_line < 2 * timing.LATENCY,
        }
        return [name for name, is_met in met.items() if self.scenario.target and not is_met]

    def show(self) -> None:
        short = f" (short: {', '.join(self.shortfalls)})" if self.shortfalls else ""
        name = self.scenario.name + (short if self.scenario.target else " (no target)")
        growth = f"{self.growth:.1f}{' (longer)' if self.longer else ''}"
        row(
            name,
            f"{self.share:.2f}",
            f"{self.requests:.0f}",
            f"{self.alone:.1f}",
            growth,
            f"{self.slow_line * 1000:.0f}",
        )


class Bench:
    """The floor has a wave after each of Veil's, so that both meet the same noise."""

    def __init__(self, floor: Loopback, waves: int) -> None:
        self._floor, self._waves = floor, waves
        self._floor_rates: list[float] = []

    async def measure(self, veil: Loopback, scenario: Scenario, slow_line: float) -> Figures:
        waves = []
        for _ in range(self._waves * (_MORE_FOR_RC if scenario.target == RC else 1)):
            waves.append(await timing.wave(veil, scenario, range(SERVERS)))
            self._floor_rates.append((await timing.wave(self._floor, CHECK, range(SERVERS)))[0])
        rate, requests = map(statistics.median, zip(*waves, strict=True))
        (small, length), (large, large_length) = await timing.alone(veil, scenario, (0, ON_LARGE), _TIMES_ALONE)
        floor = statistics.median(self._floor_rates[-max(len(waves), _LEAST_FLOOR_WAVES) :])
        share, longer = rate / floor, large_length > length * _SAME_LENGTH
        return Figures(scenario, share, requests, small, large / small, longer, slow_line)


def unreached(commands: list[Json], reached: set[str]) -> list[str]:
    load_features()
    controls = {f"{name} form" if is_form else name for name, is_form in ROUTES}
    return sorted((scenarios.command_names(commands) | controls) - reached)


def _summarise(figures: list[Figures]) -> None:
    held = [each for each in figures if each.scenario.target]
    short = [each for each in held if each.shortfalls]
    print(f"\n{len(held) - len(short)} of {len(held)} ways in that have targets meet them all.")
    if held:
        median, slowest = statistics.median(each.share for each in held), min(held, key=lambda each: each.share)
        print(f"The median share is {median:.2f}. The slowest is {slowest.scenario.name}, at {slowest.share:.2f}.")
    if short:
        heading(*_COLUMNS)
    for each in sorted(short, key=lambda each: each.share):
        each.show()


def _chosen(found: list[tuple[Scenario, float]], words: str) -> list[Scenario]:
    return [each for each, _ in found if any(word in each.name for word in words.split(","))]


@dataclass
class Run:
    """What has been measured so far. A scenario that no longer fits the bot is reported, and the rest go on."""

    words: str
    explorer: Explorer = field(default_factory=Explorer)
    figures: list[Figures] = field(default_factory=list)

    @contextmanager
    def trying(self, scenario: Scenario) -> Iterator[None]:
        try:
            yield
        except FAILURES as error:
            self.explorer.broken.append(f"{scenario.name} could not be measured: {error!r}")

    async def heavy_work(self, veil: Loopback) -> None:
        heading("Heavy work", "Small, s", "Large, s", "Slowest /rc elsewhere, ms")
        for scenario in _chosen(await self.explorer.explore(veil, HEAVY, range(2, SERVERS)), self.words):
            with self.trying(scenario):
                sizes = [await timing.disturbance(veil, scenario, server) for server in (1, ON_LARGE)]
                times, delays = zip(*sizes, strict=True)
                row(scenario.name, *(f"{seconds:.2f}" for seconds in times), f"{max(delays):.0f}")

    async def group(self, veil: Loopback, bench: Bench, written: list[Scenario]) -> None:
        """It explores on servers of their own, where a step that fails may leave something behind."""
        chosen = _chosen(await self.explorer.explore(veil, written, _TO_EXPLORE), self.words)
        await timing.steady(veil, SERVERS + 1, 2 * SERVERS, CHECK.steps)  # which loads them, and opens connections
        for scenario, slow_line in zip(chosen, await timing.on_a_slow_line(veil, chosen, SERVERS), strict=True):
            with self.trying(scenario):
                self.figures.append(await bench.measure(veil, scenario, slow_line))
                self.figures[-1].show()


def _reset(folder: Path) -> None:
    for left in folder.glob(f"{timing.DATABASE}-*"):
        left.unlink()
    shutil.copy(folder / _AS_SEEDED, folder / timing.DATABASE)


async def every_way_in(folder: Path, words: str, waves: int) -> list[str]:
    """With no `words`, all of them. It gives a line for each that it missed, and leaves the campaigns as they were."""
    run = Run(words)
    shutil.copy(folder / timing.DATABASE, folder / _AS_SEEDED)
    async with timing.running(timing.VEIL, folder, len(SIZES)) as veil:
        await timing.backed_up(folder)
    heading(*_COLUMNS)
    async with timing.running(timing.FLOOR, folder, SERVERS) as floor:
        bench = Bench(floor, waves)
        await timing.steady(floor, SERVERS, 500, CHECK.steps)
        for group in scenarios.groups(veil.commands):
            _reset(folder)
            async with timing.running(timing.VEIL_WITH_PROMPT_EDITS, folder, len(SIZES)) as veil:
                await run.group(veil, bench, group)
    _summarise(run.figures)
    _reset(folder)
    async with timing.running(timing.VEIL, folder, len(SIZES)) as veil:
        await run.heavy_work(veil)
    _reset(folder)
    missed = unreached(veil.commands, run.explorer.known)
    return [*run.explorer.broken, *(f"No scenario reaches {name}." for name in missed)]
