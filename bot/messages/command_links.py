"""Turns the commands named in a reply into tappable links. `as_typed` protects users' text from this."""

import re
from collections.abc import Mapping

from bot.messages.fitting import SHIELDED, fits, unshielded

# Each command's id, by its whole name, such as "case load".
CommandIds = Mapping[str, int]

# A slash that could begin a command's name.
_SLASH = re.compile(r"(?<![^\s(`])/(?=[a-z])")
_SLASHED_WORD = re.compile(r"/\D")  # a quick test that skips slashes before digits, such as 40/100
_NAMED = re.compile(r"(?<!\\)`/(?P<code>[a-z][^`\n]*)`|(?<![^\s(])/(?P<bare>[a-z][\w-]*(?: [a-z][\w-]*)?)(?![\w/-])")


def as_typed(text: str) -> str:
    """Marks a user's text so that no command in it becomes a link. The marks are removed when it is sent."""
    return _SLASH.sub(SHIELDED, text) if "/" in text else text


def _linked(text: str, ids: CommandIds) -> str:
    def link(match: re.Match[str]) -> str:
        words = (match["code"] or match["bare"]).split(" ")
        for size in (2, 1):
            if (name := " ".join(words[:size])) in ids:
                rest = " ".join(words[size:])
                return f"</{name}:{ids[name]}> {f'`{rest}`' if rest and match['code'] else rest}".rstrip()
        return match[0]

    return _NAMED.sub(link, text)


def with_links(text: str, most: int, ids: CommandIds) -> str:
    """The text with its commands as links, or without links if they would make it longer than `most`."""
    if not _SLASHED_WORD.search(text):
        return text
    linked = unshielded(_linked(text, ids))
    return linked if fits(linked, most) else unshielded(text)
