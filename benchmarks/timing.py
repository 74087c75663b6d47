"""Running a scenario under load, alone, and on a slow line."""

import asyncio
import statistics
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import Path
from time import perf_counter
from typing import TypeVar

from benchmarks.discord_objects import walk
from benchmarks.discord_server import Reply
from benchmarks.loopback import Loopback
from benchmarks.mishaps import AS_USUAL, Mishap
from benchmarks.steps import AS_MADE, FOLLOW_UP, GM, Scenario, Seat, Step, run, tap, type_in

T = TypeVar("T")

IN_FLIGHT = 64
LATENCY = 0.15
FLOOR = [str(Path(__file__).with_name("floor.py"))]
VEIL = ["veil", "run"]
DATABASE = "veil.sqlite3"
_DEFERRED = "The result is in the channel"  # as a public result is, if it took seconds


def paced(pause: float) -> list[str]:
    """Veil, with this many seconds before its later edits."""
    return [str(Path(__file__).with_name("paced.py")), str(pause)]


# A real table is slower than the bot's later edits, so none is saved by waiting. Here they come at once.
VEIL_WITH_PROMPT_EDITS = paced(0.005)


def heading(*columns: str) -> None:
    print(f"\n| {' | '.join(columns)} |\n|{'---|' * len(columns)}", flush=True)


def row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


@asynccontextmanager
async def running(target: list[str], folder: Path, servers: int, source: Path | None = None) -> AsyncIterator[Loopback]:
    async with Loopback(servers, record=False) as wire:
        await wire.launch(target, folder, source=source)
        yield wire


async def backed_up(folder: Path) -> None:
    """A bot makes the day's backup soon after it first starts, which would slow whatever was timed meanwhile."""
    async with asyncio.timeout(120):
        while not list(folder.glob("veil-backups/daily-*.sqlite3")):  # noqa: ASYNC110, ASYNC240 (the bot makes it)
            await asyncio.sleep(0.1)


async def together(work: Callable[[T], Awaitable[object]], items: Iterable[T]) -> None:
    waiting = iter(items)

    async def worker() -> None:
        for item in waiting:
            await work(item)

    for failure in await asyncio.gather(*(worker() for _ in range(IN_FLIGHT)), return_exceptions=True):
        if failure:
            raise failure


def is_refusal(reply: Reply) -> bool:
    """A refusal is one private line, or says so on the screen. All else that is private has more to it."""
    text = reply.data.get("content") or ""
    if "Nothing was done" in text or "tapped twice" in text:
        return True
    if text.startswith("Undone:"):  # which is private, if the table never knew of it
        return False
    if not reply.ephemeral or reply.data.get("embeds") or reply.files or reply.kind == 7:
        return False
    controls = {part.get("label", "") for part in walk(reply.data.get("components")) if "custom_id" in part}
    return not controls - {"Fix it", "Start a campaign"} and "Nobody has a" not in text


async def _follow_up(reply: Reply) -> Reply:
    async with asyncio.timeout(10):
        while not reply.also:  # noqa: ASYNC110 (few steps wait for one)
            await asyncio.sleep(0.005)
    return reply.also[0]


async def take(seat: Seat, steps: Sequence[Step | None], *, bare: bool = False) -> None:
    for step in steps:
        if step is FOLLOW_UP:
            reply = await _follow_up(seat.replies[-1])
        else:
            reply = await seat.wire.deliver(step(seat), seconds=300)
        if _DEFERRED in (reply.data.get("content") or ""):
            first, reply = reply, await _follow_up(reply)
            reply.seconds, reply.interaction = first.seconds, first.interaction
        if not bare and is_refusal(reply):
            raise RuntimeError(f"refused: {reply.text[:200]}")
        seat.replies.append(reply)


async def _lead_up(seat: Seat, scenario: Scenario) -> None:
    await take(seat, scenario.steps[:-1], bare=scenario.bare)


async def _use(seat: Seat, scenario: Scenario) -> Reply:
    await take(seat, scenario.steps[-1:], bare=scenario.bare)
    return seat.replies[-1]


async def _put_back(seat: Seat, scenario: Scenario) -> None:
    undos = [run(GM, "undo")] * scenario.undo
    if scenario.undo == AS_MADE:
        made = {f"#{reply.interaction}" for reply in seat.replies}
        await take(seat, [type_in(GM, "undo", "action", "")])
        latest = (choice["value"] for choice in seat.replies[-1].data["choices"])
        undos = [run(GM, "undo", action=action) for action in latest if action in made]
    await take(seat, scenario.after)
    for undo in undos:
        await take(seat, [undo])
        # A roll that changed nothing may have depended on it.
        if "Nothing has changed yet" in seat.replies[-1].data["content"]:
            await take(seat, [tap(GM, "Undo it")])


async def wave(wire: Loopback, scenario: Scenario, servers: Sequence[int]) -> tuple[float, float]:
    """The requests a second, and the requests to a use, with the timed step run once on each server."""
    seats = [Seat(wire, server) for server in servers]
    await together(lambda seat: _lead_up(seat, scenario), seats)
    await wire.quiet()
    started, before = perf_counter(), wire.routes.total()
    await together(lambda seat: _use(seat, scenario), seats)
    await wire.quiet()
    seconds, requests = wire.last_request - started, wire.routes.total() - before
    await together(lambda seat: _put_back(seat, scenario), seats)
    await wire.quiet()
    return requests / seconds, requests / len(seats)


async def replies_to(wire: Loopback, scenario: Scenario, server: int) -> list[Reply]:
    """Its last reply, and any first follow-up. What it did is taken back even if it fails."""
    seat = Seat(wire, server)
    try:
        await take(seat, scenario.steps, bare=scenario.bare)
    except (LookupError, RuntimeError):
        await _put_back(seat, replace(scenario, undo=AS_MADE, after=[]))
        raise
    reply = seat.replies[-1]
    await _put_back(seat, scenario)
    await wire.quiet(0.01)
    return [reply, *reply.also[:1]]


async def once(wire: Loopback, scenario: Scenario, server: int) -> Reply:
    seat = Seat(wire, server)
    await _lead_up(seat, scenario)
    await asyncio.sleep(0.001)  # for the bot to finish with the last reply
    reply = await _use(seat, scenario)
    await _put_back(seat, scenario)
    return reply


def _length(reply: Reply) -> int:
    return len(reply.text) + sum(map(len, reply.files.values())) + sum(map(_length, reply.also))


async def alone(wire: Loopback, scenario: Scenario, servers: Sequence[int], times: int) -> list[tuple[float, float]]:
    """On each server, by turns: the median milliseconds, and the median length of what was sent."""
    turns = [[await once(wire, scenario, server) for server in servers] for _ in range(times)]
    return [
        (statistics.median(reply.seconds for reply in replies) * 1000, statistics.median(map(_length, replies)))
        for replies in zip(*turns, strict=True)
    ]


async def on_a_slow_line(wire: Loopback, scenarios: Sequence[Scenario], servers: int) -> list[float]:
    """The seconds until each shows its result, with `LATENCY` added to every request. They go round the servers."""

    async def late(*_: object) -> Mishap:
        return Mishap(True, AS_USUAL, LATENCY)

    free = [asyncio.Lock() for _ in range(servers)]

    async def timed(number: int, scenario: Scenario) -> float:
        await asyncio.sleep(number * 0.01)  # so that they don't queue for the processor
        async with free[number % servers]:
            return (await once(wire, scenario, number % servers)).seconds

    wire.interfere = late
    seconds = await asyncio.gather(*(timed(*each) for each in enumerate(scenarios)))
    wire.interfere = None
    return seconds


async def request_rate(wire: Loopback, work: Awaitable[object], edits_within: float = 0.02) -> float:
    """Requests a second. Those that lag behind the work are counted too, and so is the bot's time for them."""
    started, before = perf_counter(), wire.routes.total()
    await work
    ended, used = perf_counter(), wire.processor_seconds()
    await wire.quiet(edits_within)
    return (wire.routes.total() - before) / (ended - started + wire.processor_seconds() - used)


async def steady(wire: Loopback, servers: int, count: int, steps: Sequence[Step | None]) -> float:
    """Commands a second with no pause, going round the servers and then the steps."""
    started = perf_counter()
    await together(lambda n: take(Seat(wire, n % servers), [steps[n // servers % len(steps)]]), range(count))
    return count / (perf_counter() - started)


async def disturbance(wire: Loopback, scenario: Scenario, server: int) -> tuple[float, float]:
    """The seconds that a scenario takes, and the milliseconds of the slowest /rc on server 0 meanwhile."""
    seat, bystander = Seat(wire, server), Seat(wire, 0)
    await _lead_up(seat, scenario)
    heavy = asyncio.create_task(_use(seat, scenario))
    while not heavy.done() or not bystander.replies:
        await take(bystander, [run(1, "rc", skill="Vision", difficulty="15")])
        await asyncio.sleep(0.005)
    seconds = (await heavy).seconds
    await _put_back(seat, scenario)
    return seconds, max(reply.seconds for reply in bystander.replies) * 1000
