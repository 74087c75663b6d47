"""Replaces mentions with names. A client that has not seen a user shows a number, so mentions are only for pings."""

import re
from collections.abc import Collection, Mapping

from bot.messages.replies import Reply
from bot.wording.text import escape

_MENTION = re.compile(r"(?<!\\)<@([0-9]{1,20})>")


def named(text: str, names: Mapping[int, str], pings: Collection[int] = ()) -> str:
    """The text with each mention replaced by a name, unless the user is in `pings` or their name is unknown."""

    def name(match: re.Match[str]) -> str:
        user = int(match[1])
        return escape(names[user]) if user in names and user not in pings else match[0]

    return _MENTION.sub(name, text)


def with_names(reply: Reply, names: Mapping[int, str]) -> Reply:
    if not (reply.also or reply.otherwise or "<@" in reply.text or "<@" in reply.body):
        return reply
    return reply.replace(
        text=named(reply.text, names, reply.pings),
        body=named(reply.body, names),
        also=[with_names(each, names) for each in reply.also],
        otherwise=reply.otherwise and with_names(reply.otherwise, names),
    )
