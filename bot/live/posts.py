"""A message that has been sent, and may have to be drawn again."""

import zlib
from collections.abc import Mapping
from typing import NamedTuple

import orjson

from bot.messages.replies import Card, Live, Reply, Sent
from bot.storage.posts import StoredPost
from engine.action.visibility import TABLE, Viewer


def fingerprint(reply: Reply, live: Live) -> int:
    """Of the part that follows the game. An edit that changed nothing would still show that something had happened."""
    # Only the first posting pings, and an edit is not worth making to take the names off.
    text = reply.text.partition(" <@")[0] if reply.pings else reply.text
    pictures = filter(None, (reply.thumbnail, *reply.pictures))
    parts = reply.buttons if live is Live.BUTTONS else (text, reply.body, reply.buttons, reply.menus, *pictures)
    return zlib.crc32(orjson.dumps(parts, default=tuple))


class Post(NamedTuple):
    """Where a message is, what it shows, and to whom. `drawn` is the fingerprint of what it last showed."""

    where: Sent
    card: Card
    viewer: Viewer
    drawn: int
    as_of: int = 0  # the first of the campaign's commits, since it was loaded, that it has not taken in

    @staticmethod
    def stored(row: StoredPost) -> "Post":
        card = Card(row.card, row.shows, row.subject, Live(row.live))
        return Post(Sent(row.channel, row.message, private=False), card, TABLE, row.drawn)

    def is_behind(self, changed_in: Mapping[int, int]) -> bool:
        """`changed_in` has the commit in which each subject last changed."""
        return any(id in changed_in and changed_in[id] >= self.as_of for id in (self.card.shows, self.card.subject))

    def row(self) -> StoredPost:
        return StoredPost(self.where.channel, self.where.message, *self.card, self.drawn)
