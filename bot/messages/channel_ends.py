"""Tracks the last message in each channel, so that a private message can be kept at the bottom."""

from lru import LRU

from bot.messages.replies import Sent

_MAX_REMEMBERED = 20_000
_EVERYONE = 0


class ChannelEnds:
    """The bot's own last messages. A message that is not remembered, as after a restart, is assumed not to be last."""

    def __init__(self) -> None:
        # Both map (channel, reader) to a message id. Ids rise with time.
        self._newest: LRU[tuple[int, int], int] = LRU(_MAX_REMEMBERED)
        self._kept: LRU[tuple[int, int], int] = LRU(_MAX_REMEMBERED)
        self.latest: LRU[int, int] = LRU(_MAX_REMEMBERED)  # each channel's last message, by anyone

    def note(self, sent: Sent, user: int = _EVERYONE) -> None:
        key = sent.channel, user if sent.private else _EVERYONE
        self._newest[key] = max(sent.message, self._newest.get(key, 0))

    def last_public(self, channel: int, tapped: int) -> int:
        """The id of the bot's last public message. 0 if it is unknown, or if someone has written since.

        Discord may count a private message as a channel's last, so the one that was `tapped` is ignored.
        """
        own, latest = self._newest.get((channel, _EVERYONE), 0), self.latest.get(channel, 0)
        return own if latest <= own or latest == tapped else 0

    def is_last(self, channel: int, user: int, message: int) -> bool:
        """Whether this is the user's kept message, and no message that they can see comes after it."""
        newest = max(self._newest.get((channel, reader), 0) for reader in (user, _EVERYONE))
        return self._kept.get((channel, user)) == message >= newest

    def keep(self, sent: Sent, user: int) -> int | None:
        """Records a new copy of the user's kept message, and returns the id of the older copy to delete, if any."""
        key = sent.channel, user
        before = self._kept.get(key, sent.message)
        self._kept[key] = max(before, sent.message)
        return None if before == sent.message else min(before, sent.message)
