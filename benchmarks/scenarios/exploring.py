"""Finds a scenario for each control that no written one uses, by following what replies offer."""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import cycle

from benchmarks import timing
from benchmarks.discord_objects import control_name
from benchmarks.discord_server import Reply
from benchmarks.loopback import Loopback
from benchmarks.steps import AS_MADE, FOLLOW_UP, GM, Scenario, Step, offered, submit, use

FAILURES = (LookupError, RuntimeError, TimeoutError)
# Wherever else these are offered, they are not followed. They queue as heavy work, leave something that an undo does
# not take back, need room in the large campaign, or are not offered every time.
_WRITTEN_ONLY = {"screen-recap", "jot form", "tell form", "new-create", "case-add", "details", "threatened"}
_FORM = 9
_USERS = (GM, 1)
_TYPED = "2"  # in any box that must be filled in


def _next_steps(reply: Reply, by: int) -> Iterator[tuple[str, Step]]:
    """Each way on from a reply: its name, and the step. A private reply is for one user only."""
    if reply.kind == _FORM:
        boxes = (label["component"] for label in reply.data["components"])
        empty = [box for box in boxes if box.get("required", True) and not box.get("value")]
        typed = {box["custom_id"]: box["options"][0]["value"] if "options" in box else _TYPED for box in empty}
        yield f"{control_name(reply.data['custom_id'])} form", submit(by, **typed)
        return
    for name in offered(reply):
        for user in (by,) if reply.ephemeral else _USERS:
            yield name, use(user, name)


@dataclass
class Explorer:
    """`known` names the ways in that have a scenario. `broken` has the written ones that no longer fit the bot."""

    known: set[str] = field(default_factory=_WRITTEN_ONLY.copy)
    broken: list[str] = field(default_factory=list)

    async def explore(
        self, wire: Loopback, written: Sequence[Scenario], servers: Sequence[int]
    ) -> list[tuple[Scenario, float]]:
        """The written scenarios that work, and those that they lead to. Each has the seconds that one use took."""
        found, waiting, server = list[tuple[Scenario, float]](), deque[tuple[Scenario, list[Reply]]](), cycle(servers)

        async def add(scenario: Scenario) -> None:
            # Twice, since it must be possible to take it back and do it again.
            first, *_ = await timing.replies_to(wire, scenario, at := next(server))
            replies = await timing.replies_to(wire, scenario, at)
            found.append((scenario, min(first.seconds, replies[0].seconds)))
            if not scenario.after:
                waiting.append((scenario, replies))

        wire.reached.clear()
        for scenario in written:
            try:
                await add(scenario)
            except FAILURES as error:
                self.broken.append(f"{scenario.name} could not be run: {error!r}")
        self.known |= wire.reached
        while waiting:
            before, replies = waiting.popleft()
            for follow_ups, reply in enumerate(replies):
                for name, step in _next_steps(reply, replies[0].user):
                    if name not in self.known:
                        steps = [*before.steps, *[FOLLOW_UP] * follow_ups, step]
                        with suppress(*FAILURES):  # Another user, or another reply, may get through.
                            await add(replace(before, name=name, steps=steps, undo=AS_MADE))
                            self.known.add(name)
        return found
