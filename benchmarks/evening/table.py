"""An Overseer and four players in one channel, who use only the controls that they can see there."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Iterable, Iterator
from typing import NamedTuple, TypeVar

from benchmarks.discord_objects import EPHEMERAL, Json, channel_id, user, words
from benchmarks.discord_server import Reply
from benchmarks.loopback import Loopback
from benchmarks.steps import GM
from benchmarks.timing import is_refusal

T = TypeVar("T")

PLAYERS = (1, 2, 3, 4)
_MARKS = "●◐○–└─✓ "
_FORM = 9
# With no scrolling, a private message is in reach until this many others have come after it.
_OUT_OF_VIEW = 2


class Control(NamedTuple):
    """A button, or one `value` of a menu."""

    message: Json
    label: str
    value: str = ""


def controls_on(message: Json) -> Iterator[Control]:
    """Buttons come first, as they lie lowest."""
    for row in reversed(message["components"]):
        for part in row["components"]:
            if "label" in part:
                yield Control(message, part["label"].lstrip(_MARKS))
            for option in part.get("options", ()):
                yield Control(message, option["label"].lstrip(_MARKS).partition(" · ")[0], option["value"])


def find(label: str, messages: Iterable[Json]) -> Control | None:
    return next((each for message in messages for each in controls_on(message) if each.label == label), None)


def is_private(message: Json) -> bool:
    return bool(message["flags"] & EPHEMERAL)


def pinged(message: Json) -> list[int]:
    return [player for player in PLAYERS if f"<@{user(player)['id']}>" in message["content"]]


class Table:
    """`pace` is awaited after each tap. If the Overseer `scrolls`, they go back to their private messages for free."""

    def __init__(self, wire: Loopback, server: int, pace: Callable[[], Awaitable[object]], *, scrolls: bool) -> None:
        self.wire, self.at, self._pace, self._scrolls = wire, (server, 0), pace, scrolls
        self._channel = wire.messages.by_channel[channel_id(server)]
        self._players_own: set[str] = set()
        self.taps: list[tuple[int, str]] = []  # who tapped, and what

    def public(self) -> Iterator[Json]:
        """Newest first."""
        return (each for each in reversed(self._channel.values()) if not is_private(each))

    def overseers_own(self) -> Iterator[Json]:
        """The Overseer's private messages that are in reach, newest first."""
        seen = (each for each in reversed(self._channel.values()) if each["id"] not in self._players_own)
        for after, message in enumerate(seen):
            if after == _OUT_OF_VIEW and not self._scrolls:
                return
            if is_private(message):
                yield message

    def stands(self, message: Json) -> bool:
        return message["id"] in self._channel

    async def until(self, found: Callable[[], T | None]) -> T:
        """Waits for something that the bot sends after its first reply."""
        for _ in range(1_500):
            if result := found():
                return result
            await asyncio.sleep(0.02)
        latest = [(words(each), [c.label for c in controls_on(each)]) for each in [*self._channel.values()][-3:]]
        raise LookupError(f"stuck after {self.taps[-4:]}, at {latest}")

    async def _send(self, by: int, label: str, interaction: Json) -> Reply:
        self.taps.append((by, label))
        reply = await self.wire.deliver(interaction, seconds=60)
        if is_refusal(reply):
            raise RuntimeError(f"{self.taps[-4:]} was refused: {reply.text[:300]}")
        if by != GM and reply.ephemeral and reply.message:
            self._players_own.add(reply.message["id"])
        await self._pace()
        return reply

    async def type(self, by: int, command: str) -> Reply:
        return await self._send(
            by, f"/{command}", self.wire.interaction(2, by, self.at, self.wire.command(command, {}))
        )

    async def use(self, by: int, control: Control) -> Reply:
        shown = Reply(data=control.message, message=control.message, where=self.at)
        if control.value:
            return await self._send(by, control.label, self.wire.choice(by, shown, control.value))
        return await self._send(by, control.label, self.wire.tap(by, shown, control.label))

    async def tap(self, by: int, label: str, reply: Reply) -> Reply:
        """On a reply's message, as it is now."""
        return await self.use(by, await self.until(lambda: find(label, [self.now(reply)])))

    async def submit(self, form: Reply, **changes: str) -> Reply:
        assert form.kind == _FORM
        return await self._send(GM, "(the form)", self.wire.submission(GM, form, **changes))

    def now(self, reply: Reply) -> Json:
        assert reply.message
        return self._channel[reply.message["id"]]

    def marked(self, mark: str, call: Reply) -> list[str]:
        """The names that have this mark on a call's card."""
        return re.findall(rf"{mark} \*\*(.+?)\*\*", words(self.now(call)))
