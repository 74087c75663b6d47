"""Requests to Discord that end within seconds, and are repeated only if that is safe.

By default, discord.py waits five minutes for an answer, and repeats any request after a 5xx, even one that succeeded.
So each try has a timeout, and `Connector` turns a failure into an error that discord.py does not retry. Time spent
waiting for a rate limit does not count towards the timeout.
"""

import asyncio
import math
from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from dataclasses import dataclass
from time import monotonic
from typing import Any, NoReturn, TypeVar

import aiohttp
import discord
from aiohttp.connector import Connection

T = TypeVar("T")
# A function that makes a new request each time that it is called.
Sender = Callable[[], Awaitable[T]]

# A timeout is an OSError.
FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)
TRY_SECONDS = 5.0
_LONGEST_WAIT_SECONDS = 60.0  # for rate limits, in one try
_SLOWEST_BYTES_A_SECOND = 128 << 10
# For a moment after a first response, Discord may not yet recognise its token.
_UNKNOWN_WEBHOOK = 10015
_RESET_AFTER = "X-RateLimit-Reset-After"
_PAUSES = (0.05, 0.25, 0.5)
_LAST_SECONDS = 3.0
_UNWINDING_SECONDS = 1.0
_CHECK_EVERY = 0.05  # seconds


class ServerFault(aiohttp.ClientError):
    """Discord answered with a 5xx, so the request may or may not have succeeded."""


def describe(error: Exception) -> str:
    """An error for the log. Its message is left out, because it may hold a token in a URL."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    if isinstance(error, ServerFault):
        return f"HTTP {error}"
    return type(error).__name__


def code_of(error: Exception) -> int:
    """Discord's own number for the error, or 0."""
    return error.code if isinstance(error, discord.HTTPException) else 0


def is_transient(error: Exception) -> bool:
    """Whether another try may succeed."""
    return not isinstance(error, discord.HTTPException) or error.status == 429 or error.status >= 500


def may_have_arrived(error: Exception) -> bool:
    if isinstance(error, discord.HTTPException):
        return error.status >= 500
    return not isinstance(error, aiohttp.ClientConnectorError)


def seconds_for(size: int) -> float:
    """How long a try that carries this many bytes may take."""
    return TRY_SECONDS + size / _SLOWEST_BYTES_A_SECOND


@dataclass(eq=False, slots=True)
class _Try:
    """One try at a request. It gets `seconds` each time that it is sent, and must end by `latest`, including waits."""

    timeout: asyncio.Timeout
    seconds: float
    latest: float
    ends: float
    failure: Exception | None = None

    def end_at(self, when: float) -> None:
        self.ends = when
        if self.timeout.when() is not None and not self.timeout.expired():  # It has just been found late.
            self.timeout.reschedule(None)

    def restart(self, wait: float = 0) -> None:
        """Resets the timeout to `seconds` after a `wait`, unless the wait would end after `latest`."""
        if (start := monotonic() + wait) < self.latest:
            self.end_at(min(start + self.seconds, self.latest))

    def fail(self, error: Exception) -> NoReturn:
        self.failure = error
        # If it were cancelled while releasing its rate limit, discord.py would block later requests to that channel.
        self.end_at(monotonic() + _UNWINDING_SECONDS)
        # Not an OSError, which discord.py would retry on macOS and Windows.
        raise aiohttp.ClientError


_current: ContextVar[_Try] = ContextVar("try")


class _Response(aiohttp.ClientResponse):
    async def start(self, connection: Connection) -> aiohttp.ClientResponse:
        current = _current.get()
        try:
            await super().start(connection)
        except FAILURES as error:
            current.fail(error)
        if self.status >= 500:
            current.fail(ServerFault(self.status))
        headers = self.headers
        if "X-RateLimit-Global" in headers:
            # If this wait were cancelled, discord.py would block every later request for ever.
            current.end_at(monotonic() + float(headers.get("Retry-After", 0)) + TRY_SECONDS)
        elif reset := headers.get("Retry-After") or headers.get(_RESET_AFTER):
            # discord.py waits after a 429, and also after a successful request that used up the limit.
            current.restart(float(reset))
        return self


class Connector(aiohttp.TCPConnector):
    """The client's connector. It adjusts each try's timeout, and stops discord.py's own retries.

    aiohttp's tracing could do the same, but adds a twentieth to the cost of a command.
    """

    def __init__(self) -> None:
        super().__init__(limit=0)

    async def connect(self, req: aiohttp.ClientRequest, *arguments: Any, **named: Any) -> Connection:
        if (current := _current.get(None)) is None:
            return await super().connect(req, *arguments, **named)
        current.restart()
        req.response_class = _Response
        try:
            return await super().connect(req, *arguments, **named)
        except FAILURES as error:
            current.fail(error)


class Requests:
    """Runs requests with timeouts and retries. Each method raises one of `FAILURES` when it gives up."""

    def __init__(self) -> None:
        self._tries: set[_Try] = set()
        self._longest_try = self._last_moment = math.inf
        self._timer: asyncio.TimerHandle | None = None

    @property
    def ended(self) -> bool:
        return monotonic() >= self._last_moment

    def begin_shutdown(self) -> None:
        """Shortens all timeouts for shutdown. After the next failure, all tries end within a few seconds."""
        self._longest_try = TRY_SECONDS
        self._end_tries_by(monotonic() + TRY_SECONDS)

    def _end_tries_by(self, when: float) -> None:
        for each in self._tries:
            each.latest, each.ends = min(each.latest, when), min(each.ends, when)

    def _end_late_tries(self) -> None:
        """One timer serves all tries, because each one's end moves several times."""
        for each in self._tries:
            if each.ends <= monotonic() and not each.timeout.expired():
                each.timeout.reschedule(0)
        self._timer = asyncio.get_running_loop().call_later(_CHECK_EVERY, self._end_late_tries)

    async def once(self, request: Sender[T], seconds: float = TRY_SECONDS) -> T:
        if (now := monotonic()) >= self._last_moment:
            raise TimeoutError
        # Until `Connector` sees the request sent, it is waiting for a rate limit.
        latest = min(now + seconds + _LONGEST_WAIT_SECONDS, now + self._longest_try, self._last_moment)
        current = _Try(asyncio.Timeout(None), seconds, latest, latest)
        token = _current.set(current)
        self._tries.add(current)
        self._timer = self._timer or asyncio.get_running_loop().call_later(_CHECK_EVERY, self._end_late_tries)
        try:
            async with current.timeout:
                return await request()
        except FAILURES as error:
            failure = current.failure or error
        finally:
            self._tries.remove(current)
            _current.reset(token)
            if self._timer and not self._tries:
                self._timer.cancel()
                self._timer = None
        if is_transient(failure) and self._longest_try < math.inf:
            self._last_moment = min(self._last_moment, monotonic() + _LAST_SECONDS)
            self._end_tries_by(self._last_moment)
        raise failure

    async def retried(self, request: Sender[T], seconds: float = TRY_SECONDS, *, repeatable: bool = True) -> T:
        """Makes a request, with up to four tries. It gives up after two timeouts.

        A request that is not `repeatable` is retried only if it certainly did not arrive.
        """
        seconds_left = 2 * min(seconds, TRY_SECONDS)
        for pause in _PAUSES:
            try:
                return await self.once(request, seconds)
            except FAILURES as error:
                safe = repeatable or not may_have_arrived(error)
                retryable = is_transient(error) or code_of(error) == _UNKNOWN_WEBHOOK
                seconds_left -= seconds if isinstance(error, TimeoutError) else 0
                if not (safe and retryable) or seconds_left <= 0 or self.ended:
                    raise
            await asyncio.sleep(pause)
        return await self.once(request, seconds)
