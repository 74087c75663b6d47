"""Every command, autocomplete, button, menu and form, beside the floor and against its targets."""

import shutil
import statistics
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from benchmarks import scenarios, timing
from benchmarks.discord_objects import Json
from benchmarks.loopback import Loopback
from benchmarks.scenarios.campaigns import HEAVY
from benchmarks.scenarios.playing import CHECK
from benchmarks.steps import RC, Scenario
from benchmarks.timing import heading, row
from bot.dispatch.controls import ROUTES
from bot.features import load_features

SERVERS = 80
ON_LARGE = SERVERS
_AS_SEEDED = "seeded.sqlite3"
_MAX_GROWTH = 2
_MORE_FOR_RC, _LEAST_FLOOR_WAVES = 10, 9
_TIMES_ALONE = 5
# A reply that is within this of another's length is no longer than it.
_SAME_LENGTH = 1.25
_COLUMNS = ("Way in", "Share of the floor's rate", "Messages", "Alone, ms", "Large ÷ small", "On a slow line, ms")


@dataclass
class Figures:
    """One way in's. `longer` says that its reply on the large campaign is."""

    scenario: Scenario
    share: float
    messages: float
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
            f"{self.messages:.0f}",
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
        rate, messages = map(statistics.median, zip(*waves, strict=True))
        (small, length), (large, large_length) = await timing.alone(veil, scenario, (0, ON_LARGE), _TIMES_ALONE)
        floor = statistics.median(self._floor_rates[-max(len(waves), _LEAST_FLOOR_WAVES) :])
        share, longer = rate / floor, large_length > length * _SAME_LENGTH
        return Figures(scenario, share, messages, small, large / small, longer, slow_line)


def unreached(commands: list[Json], reached: set[str]) -> list[str]:
    load_features()
    controls = {f"{name} form" if is_form else name for name, is_form in ROUTES}
    return sorted((scenarios.command_names(commands) | controls) - reached)


def _summarise(figures: list[Figures]) -> None:
    held = [each for each in figures if each.scenario.target]
    short = [each for each in held if each.shortfalls]
    print(f"\n{len(held) - len(short)} of {len(held)} ways in that have targets meet them all.")
    if held:
        print(f"The median share is {statistics.median(each.share for each in held):.2f}.")
    if short:
        heading(*_COLUMNS)
    for each in sorted(short, key=lambda each: each.share):
        each.show()


@dataclass
class Run:
    """What has been measured so far. A scenario that no longer fits the bot is reported, and the rest go on."""

    figures: list[Figures] = field(default_factory=list)
    broken: list[str] = field(default_factory=list)

    @contextmanager
    def trying(self, scenario: Scenario) -> Iterator[None]:
        try:
            yield
        except (LookupError, RuntimeError, TimeoutError) as error:
            self.broken.append(scenario.name)
            print(f"{scenario.name} could not be run: {error!r}", file=sys.stderr)

    async def heavy_work(self, veil: Loopback, chosen: list[Scenario]) -> None:
        heading("Heavy work", "Small, s", "Large, s", "Slowest /rc elsewhere, ms")
        for scenario in chosen:
            with self.trying(scenario):
                sizes = [await timing.disturbance(veil, scenario, server) for server in (1, ON_LARGE)]
                times, delays = zip(*sizes, strict=True)
                row(scenario.name, *(f"{seconds:.2f}" for seconds in times), f"{max(delays):.0f}")

    async def group(self, veil: Loopback, bench: Bench, chosen: list[Scenario]) -> None:
        """First it loads each campaign, and tries each scenario on a server of its own."""
        for server in range(SERVERS + 1):
            await timing.once(veil, CHECK, server)
        await timing.steady(veil, SERVERS, SERVERS, CHECK.steps)  # which opens its connections
        for server, scenario in enumerate(chosen):
            with self.trying(scenario):
                await timing.once(veil, scenario, server % SERVERS)
        sound = [scenario for scenario in chosen if scenario.name not in self.broken]
        for scenario, slow_line in zip(sound, await timing.on_a_slow_line(veil, sound, SERVERS), strict=True):
            with self.trying(scenario):
                self.figures.append(await bench.measure(veil, scenario, slow_line))
                self.figures[-1].show()


def _reset(folder: Path) -> None:
    for left in folder.glob(f"{timing.DATABASE}-*"):
        left.unlink()
    shutil.copy(folder / _AS_SEEDED, folder / timing.DATABASE)


async def every_way_in(folder: Path, words: str, waves: int) -> list[str]:
    """With no `words`, all of them. It gives a line for each that it missed, and leaves the campaigns as they were."""

    def chosen(group: list[Scenario]) -> list[Scenario]:
        return [each for each in group if any(word in each.name for word in words.split(","))]

    run = Run()
    shutil.copy(folder / timing.DATABASE, folder / _AS_SEEDED)
    async with timing.running(timing.VEIL, folder, SERVERS + 1) as veil:
        await timing.backed_up(folder)
        if heavy := chosen(HEAVY):
            await run.heavy_work(veil, heavy)
    commands, reached = veil.commands, veil.reached
    heading(*_COLUMNS)
    async with timing.running(timing.FLOOR, folder, SERVERS) as floor:
        bench = Bench(floor, waves)
        await timing.steady(floor, SERVERS, 500, CHECK.steps)
        for group in filter(None, map(chosen, scenarios.groups(commands))):
            _reset(folder)
            async with timing.running(timing.VEIL_WITHOUT_EDITS, folder, SERVERS + 1) as veil:
                await run.group(veil, bench, group)
            reached |= veil.reached
    _summarise(run.figures)
    _reset(folder)
    missed = [] if words else unreached(commands, reached)
    return [*(f"{name} could not be run." for name in run.broken), *(f"No scenario reaches {name}." for name in missed)]
