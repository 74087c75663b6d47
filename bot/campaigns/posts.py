"""A message that has been sent, and may need to be redrawn."""

import zlib
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import orjson

from bot.messages.replies import CARDS, Card, Live, Reply, Sent
from bot.storage.posts import StoredPost
from engine.action.visibility import Viewer, everyone_at


def fingerprint(reply: Reply, live: Live) -> int:
    """A checksum of the part that is redrawn.

    Unchanged messages are not edited, as an edit could reveal a secret action.
    """
    # Only the first posting has pings, and removing them is not worth an edit.
    text = reply.text.partition(" <@")[0] if reply.pings else reply.text
    pictures = filter(None, (reply.thumbnail, *reply.pictures))
    parts = reply.buttons if live is Live.BUTTONS else (text, reply.body, reply.buttons, reply.menus, *pictures)
    return zlib.crc32(orjson.dumps(parts, default=tuple))


def investigation_subject(investigation: int) -> int:
    """The subject of a card that any undo in this Investigation may outdate. The first one's id, 0, can't be one."""
    return investigation or 1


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
        return any(changed_in.get(id, -1) >= self.as_of for id in self.card.values if id)

    def row(self) -> StoredPost:
        where, card = self.where, self.card
        values = orjson.dumps(card.values).decode()
        return StoredPost(where.channel, where.message, card.name, values, card.subject, self.live, self.drawn)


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
