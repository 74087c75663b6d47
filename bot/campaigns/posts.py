"""A message that has been sent, and may need to be redrawn."""

import zlib
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import orjson

from bot.messages.replies import CARDS, Card, Live, Reply, Sent
from bot.storage.posts import StoredPost
from engine.action.visibility import Viewer, everyone_at

_HALF = 31
_BUTTONS_HALF = (1 << _HALF) - 1


def _checksum(parts: object) -> int:
    return zlib.crc32(orjson.dumps(parts, default=tuple)) & _BUTTONS_HALF


def fingerprint(reply: Reply, before: int | None = None) -> int:
    """A checksum of a message. For an edit of the buttons alone, pass the checksum from `before` it.

    Unchanged messages are not edited, as an edit could reveal a secret action.
    """
    if before is not None:
        return before & ~_BUTTONS_HALF | _checksum(reply.buttons)
    # Only the first posting has pings, and removing them is not worth an edit.
    text = reply.text.partition(" <@")[0] if reply.pings else reply.text
    content = _checksum((text, reply.body, reply.menus, reply.thumbnail, reply.pictures))
    return content << _HALF | _checksum(reply.buttons)


def investigation_subject(investigation: int) -> int:
    """The subject of a card that any undo in this Investigation may outdate. It is negative, unlike any id."""
    return -1 - investigation


class Post(NamedTuple):
    """Where a message is, what it shows, and to whom. `drawn` is the fingerprint of what it last showed."""

    where: Sent
    card: Card
    live: Live
    viewer: Viewer
    drawn: int
    as_of: int = 0  # the first commit that it does not show yet, counted from when the campaign was loaded

    def is_behind(self, changed_in: Mapping[int, int]) -> bool:
        """Whether anything on its card has changed since it was drawn. `changed_in` maps each id to its last commit."""
        changed = changed_in.keys() & (self.card.subject, *self.card.values)
        return bool(changed) and any(changed_in[id] >= self.as_of for id in changed if id)

    def rows(self) -> list[StoredPost]:
        where, card = self.where, self.card
        values = orjson.dumps(card.values).decode()
        return [
            StoredPost(where.channel, where.message, card.name, values, part.subject, self.live, self.drawn)
            for part in card.parts
        ]


def from_rows(rows: Iterable[StoredPost]) -> dict[int, Post]:
    """The posts by message id. Those whose kind of card no longer exists are left out."""
    return {
        row.message: Post(
            Sent(row.channel, row.message, private=False),
            CARDS[row.card](*orjson.loads(row.fields)),
            Live(row.live),
            everyone_at(row.channel),
            row.drawn,
        )
        for row in rows
        if row.card in CARDS
    }
