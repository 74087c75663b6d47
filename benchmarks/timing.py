"""Running a scenario under load and alone."""

import asyncio
import statistics
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from time import perf_counter
from typing import TypeVar

from benchmarks.discord_objects import walk
from benchmarks.discord_server import Reply
from benchmarks.loopback import Loopback
from benchmarks.scenarios import GM, Scenario, Seat, Step, run

T = TypeVar("T")

IN_FLIGHT = 64
FLOOR = [str(Path(__file__).with_name("floor.py"))]
VEIL = ["veil", "run"]


@asynccontextmanager
async def running(target: list[str], folder: Path, servers: int) -> AsyncIterator[Loopback]:
    async with Loopback(servers, record=False) as wire:
        await wire.launch(target, folder)
        await asyncio.sleep(2.5)  # discord.py waits two seconds for late servers
        yield wire


async def together(work: Callable[[T], Awaitable[object]], items: Iterable[T]) -> None:
    waiting = iter(items)

    async def worker() -> None:
        for item in waiting:
            await work(item)

    await asyncio.gather(*(worker() for _ in range(IN_FLIGHT)))


def _is_refusal(reply: Reply) -> bool:
    """A refusal is one private line; anything else that is private has an embed, a file or a control."""
    labels = {part.get("label") for part in walk(reply.data.get("components"))} - {"Fix it", "Start a campaign"}
    bare = not (reply.data.get("embeds") or reply.files or reply.kind == 7 or labels - {None})
    return reply.ephemeral and bare and not any(words in reply.text for words in ("Nobody has a", "is imported"))


async def take(seat: Seat, steps: Sequence[Step], *, may_be_refused: bool = False) -> None:
    for step in steps:
        reply = await seat.wire.deliver(step(seat), seconds=300)
        if _is_refusal(reply) and not may_be_refused:
            raise RuntimeError(f"refused: {reply.text[:200]}")
        seat.replies.append(reply)


async def lead_up(seat: Seat, scenario: Scenario) -> None:
    await take(seat, scenario.steps[:-1], may_be_refused=scenario.refused_on_the_way)


async def put_back(seat: Seat, scenario: Scenario) -> None:
    await take(seat, [*scenario.after, *[run(GM, "undo")] * scenario.undo])


async def wave(wire: Loopback, scenario: Scenario, servers: Sequence[int]) -> float:
    """Commands a second, with the timed step run once on each server."""
    seats = [Seat(wire, server) for server in servers]
    await together(lambda seat: lead_up(seat, scenario), seats)
    started = perf_counter()
    await together(lambda seat: take(seat, scenario.steps[-1:]), seats)
    await wire.quiet()
    seconds = wire.last_request - started
    await together(lambda seat: put_back(seat, scenario), seats)
    await asyncio.sleep(2 if scenario.redraws else 0)  # or those edits would count against the next wave
    return len(seats) / seconds


async def alone(wire: Loopback, scenario: Scenario, server: int, times: int) -> tuple[float, int]:
    """The median milliseconds, and the most requests to Discord before a result showed."""
    timed = []
    for _ in range(times):
        seat = Seat(wire, server)
        await lead_up(seat, scenario)
        await asyncio.sleep(0.002)  # for the bot to finish with the last reply
        await take(seat, scenario.steps[-1:])
        timed.append(seat.replies[-1])
        await put_back(seat, scenario)
    return statistics.median(reply.seconds for reply in timed) * 1000, max(reply.requests for reply in timed)


async def steady(wire: Loopback, servers: int, count: int) -> float:
    """The rate of /rc with no pause, going round the servers and the players."""

    async def check(n: int) -> None:
        await take(Seat(wire, n % servers), [run(1 + n // servers % 4, "rc", skill="Analysis", difficulty="15")])

    started = perf_counter()
    await together(check, range(count))
    return count / (perf_counter() - started)


async def disturbance(wire: Loopback, scenario: Scenario, server: int) -> tuple[float, float]:
    """The seconds that a scenario takes, and the milliseconds of the slowest /rc on server 0 meanwhile."""
    seat, bystander = Seat(wire, server), Seat(wire, 0)
    await lead_up(seat, scenario)
    heavy = asyncio.create_task(take(seat, scenario.steps[-1:]))
    while not heavy.done() or not bystander.replies:
        await take(bystander, [run(1, "rc", skill="Analysis", difficulty="15")])
        await asyncio.sleep(0.005)
    await heavy
    seconds = seat.replies[-1].seconds
    await put_back(seat, scenario)
    return seconds, max(reply.seconds for reply in bystander.replies) * 1000
