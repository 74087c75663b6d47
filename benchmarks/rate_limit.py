"""Discord's limit on a bot's new messages in one channel, with the headers that it sends."""

import math
import time


class ChannelLimit:
    """Each channel takes `most` messages in a window of `seconds`, which starts at the first of them."""

    def __init__(self, most: int = 5, seconds: float = 5.0) -> None:
        self.most, self.seconds = most, seconds
        self.refused = 0
        self._windows: dict[str, tuple[float, int]] = {}

    def count(self, channel: str) -> tuple[float, dict[str, str]]:
        """Counts one message. Returns how long it must wait, or 0 if it is taken; and the answer's headers."""
        now = time.time()
        ends, used = self._windows.get(channel, (0.0, 0))
        if now >= ends:
            ends, used = now + self.seconds, 0
        self._windows[channel] = ends, used + 1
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
