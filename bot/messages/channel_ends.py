"""What is last in each channel, so that a private message can be kept there."""

from cachetools import LRUCache

from bot.messages.replies import Sent

_MAX_REMEMBERED = 20_000
_EVERYONE = 0


class ChannelEnds:
    """Only the bot's own messages count. One that is not remembered, as after a restart, counts as buried."""

    def __init__(self) -> None:
        # Both are by channel and reader. Ids rise with time.
        self._newest: LRUCache[tuple[int, int], int] = LRUCache(_MAX_REMEMBERED)
        self._kept: LRUCache[tuple[int, int], int] = LRUCache(_MAX_REMEMBERED)

    def note(self, sent: Sent, user: int = _EVERYONE) -> None:
        key = sent.channel, user if sent.private else _EVERYONE
        self._newest[key] = max(sent.message, self._newest.get(key, 0))

    def is_last(self, channel: int, user: int, message: int) -> bool:
        """Whether it is the user's kept message, with nothing after it that they can see."""
        newest = max(self._newest.get((channel, reader), 0) for reader in (user, _EVERYONE))
        return self._kept.get((channel, user)) == message >= newest

    def keep(self, sent: Sent, user: int) -> int | None:
        """Returns the copy to delete. Two replies may arrive in either order, and the lower one in the channel wins."""
        key = sent.channel, user
        before = self._kept.get(key, sent.message)
        self._kept[key] = max(before, sent.message)
        return None if before == sent.message else min(before, sent.message)
