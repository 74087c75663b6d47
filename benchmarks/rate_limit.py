"""Discord's limit on a bot's new messages in one channel, with the headers that it sends."""

import math
import time

_TOKENS_WINDOW = 2 / 5  # of a channel's


class ChannelLimit:
    """Each channel takes `most` messages in a window of `seconds`, which starts at the first of them.

    A `strict` one also counts edits and deletions, and holds each interaction's token to a webhook's shorter window.
    """

    def __init__(self, most: int = 5, seconds: float = 5.0, *, strict: bool = False) -> None:
        self.most, self.seconds, self._strict = most, seconds, strict
        self.refused = 0
        self.busiest = 0  # the most requests in one window. At `most`, discord.py waits before it sends another.
        self._windows: dict[str, tuple[float, int]] = {}

    def bucket(self, method: str, path: list[str]) -> str | None:
        """The channel or the token that a request counts against, if any."""
        if path[:3:2] == ["channels", "messages"] and (method == "POST" or self._strict):
            return path[1]
        return f"token {path[2]}" if self._strict and path[0] == "webhooks" else None

    def count(self, channel: str) -> tuple[float, dict[str, str]]:
        """Counts one message. Returns how long it must wait, or 0 if it is taken; and the answer's headers."""
        now = time.time()
        ends, used = self._windows.get(channel, (0.0, 0))
        if now >= ends:
            ends, used = now + self.seconds * (_TOKENS_WINDOW if channel.startswith("token") else 1), 0
        self._windows[channel] = ends, used + 1
        self.busiest = max(self.busiest, used + 1)
        wait = math.ceil((ends - now) * 1000) / 1000
        headers = {
            "X-RateLimit-Limit": str(self.most),
            "X-RateLimit-Remaining": str(max(self.most - used - 1, 0)),
            "X-RateLimit-Reset": f"{ends:.3f}",
            "X-RateLimit-Reset-After": str(wait),
            "X-RateLimit-Bucket": "messages",
        }
        if used < self.most:
            return 0, headers
        self.refused += 1
        return wait, headers | {"Via": "1.1 loopback", "Retry-After": str(math.ceil(wait)), "X-RateLimit-Scope": "user"}
