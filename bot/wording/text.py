"""Small formatting functions that all replies use."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache

from bot.messages.command_links import as_typed
from bot.messages.fitting import clip, unshielded
from bot.messages.replies import Card, Reply
from engine.constants import DIFFICULTY_OF, MAX_FEAR, MAX_VITALITY, ROUND_SECONDS, TURN_SECONDS
from engine.errors import listed
from engine.search import Search

_MARKUP = re.compile(r"[\\*_~|`\[\]<]")
_LINE_MARKUP = re.compile(r"[#>-]|\d+\.(?= )")
# Discord turns these into links or mentions even when escaped, so a zero-width space is put in them.
_SELF_LINKING = re.compile(r"@(?=everyone|here)|:(?=//)|\.(?<=discord\.)|\.(?<=discordapp\.)", re.IGNORECASE)
_MENTION = re.compile(r"(?<!\\)<@([0-9]{1,20})>")
_BAR = 8
_LEAD_IN = 30


def escape(text: str) -> str:
    """Escapes a user's text so that it shows as typed, on one line."""
    text = _MARKUP.sub(lambda mark: f"\\{mark[0]}", " ".join(text.split()))
    if start := _LINE_MARKUP.match(text):
        text = f"{start[0][:-1]}\\{text[start.end() - 1 :]}"
    return as_typed(_SELF_LINKING.sub(lambda mark: f"{mark[0]}\u200b", text))


def escape_message(message: str) -> str:
    """Escapes one of our plain messages. Its commands become links, except inside the user's quoted text."""
    before, quote_mark, rest = escape(message).partition("“")
    theirs, end_mark, after = rest.rpartition("”")
    return f"{unshielded(before)}{quote_mark}{theirs}{end_mark}{unshielded(after)}"


def unformatted(text: str) -> str:
    """The text without Markdown marks or escapes."""
    return re.sub(r"\\(.)|[*~`\u200b\u2060]", lambda match: match[1] or "", text)


def excerpt(text: str, most: int, search: Search | None = None) -> str:
    """A one-line excerpt of `most` characters. It starts just before the search match, if that would be cut off."""
    match = (search and search.first_in(text)) or 0
    start = text.find(" ", match - _LEAD_IN, match) + 1 or match if match > most - _LEAD_IN else 0
    return clip(("…" if start else "") + " ".join(text[start : start + 2 * most].split()), most)


@lru_cache(maxsize=4096)
def bold(name: str) -> str:
    return f"**{escape(name)}**"


def mention(user: int) -> str:
    return f"<@{user}>" if user else "Someone forgotten"


def mentions(users: Iterable[int], roles: Iterable[int]) -> list[str]:
    return [*map(mention, users), *(f"<@&{role}>" for role in roles)]


def taken_back(text: str, card: Card) -> Reply:
    """What a public message becomes when its action is undone. It keeps its card, so that a redo restores it."""
    return Reply(f"~~{text}~~ (taken back)", private=False, card=card)


def quote(reason: str) -> list[str]:
    return [f"*“{escape(reason)}”*"] if reason else []


def bullets(lines: Iterable[str]) -> str:
    return "\n".join(f"- {line}" for line in lines)


def paragraphs(*parts: Sequence[str]) -> str:
    return "\n\n".join("\n".join(part) for part in parts if part)


def spaced(*parts: Sequence[str]) -> str:
    """Like `paragraphs`, but with a zero-width space in each gap so that no client removes it.

    A list gets a plain gap.
    """
    text = ""
    for part in filter(None, parts):
        if text:
            text += "\n\n" if text.rpartition("\n")[2].startswith("- ") else "\n\u200b\n"
        text += "\n".join(part)
    return text


def counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'' if number == 1 else 's'}"


def some(items: Sequence[str], most: int = 4) -> str:
    """The items as "A, B and C". If there are more than `most`, the rest become "2 others"."""
    return listed(items if len(items) <= most else [*items[: most - 1], f"{len(items) - most + 1} others"])


def signed(number: int) -> str:
    return f"{'−' if number < 0 else '+'} {abs(number)}"


def percent(chance: float) -> str:
    """A chance as a percentage. It is never rounded to 0% or 100% unless that is exact."""
    if 0 < chance < 0.001:
        return "under 0.1%"
    if 0.999 < chance < 1:
        return "over 99.9%"
    return f"{chance:.1%}" if 0 < chance < 0.1 or 0.99 < chance < 1 else f"{chance:.0%}"


def rc_named(rc: int) -> str:
    return f"RC {rc} ({DIFFICULTY_OF[rc]})" if rc in DIFFICULTY_OF else f"RC {rc}"


def against(rc: int | None) -> str:
    """ ", RC 10 (Easy)", or "" if there is no RC."""
    return f", {rc_named(rc)}" if rc else ""


def _gauge(label: str, value: int, top: int) -> str:
    filled = 0 if value == 0 else _BAR if value == top else min(max(round(value * _BAR / top), 1), _BAR - 1)
    return f"{'■' * filled}{'□' * (_BAR - filled)} {label} {value}/{top}"


def vitality_gauge(vitality: int) -> str:
    return _gauge("Vitality", vitality, MAX_VITALITY)


def fear_gauge(fear: int) -> str:
    return _gauge("Fear", fear, MAX_FEAR)


@lru_cache(maxsize=1024)
def game_time(seconds: int, *, exact: bool = False) -> str:
    """Game time as "1 h 20 min". With `exact`, it includes seconds."""
    hours, minutes, rest = seconds // 3600, seconds // 60 % 60, seconds % 60 if exact else 0
    return " ".join(f"{n} {unit}" for n, unit in ((hours, "h"), (minutes, "min"), (rest, "s")) if n) or "0 min"


def duration(seconds: int, *, by_round: bool = False) -> str:
    """A Condition's remaining time, in Rounds or Turns, or as game time from an hour up."""
    if by_round or seconds < TURN_SECONDS:
        return counted(max(-(-seconds // ROUND_SECONDS), 1), "Round")
    return counted(-(-(seconds - ROUND_SECONDS) // TURN_SECONDS), "Turn") if seconds < 3600 else game_time(seconds)


def named(text: str, names: Mapping[int, str], pings: Collection[int] = ()) -> str:
    """The text with each mention replaced by a name, unless the user is in `pings` or their name is unknown."""

    def name(match: re.Match[str]) -> str:
        user = int(match[1])
        return escape(names[user]) if user in names and user not in pings else match[0]

    return _MENTION.sub(name, text)


def with_names(reply: Reply, names: Mapping[int, str]) -> Reply:
    """Keeps only the mentions that ping. A client that has not seen a user shows their mention as a number."""
    if not (reply.also or reply.otherwise or "<@" in reply.text or "<@" in reply.body):
        return reply
    return reply.replace(
        text=named(reply.text, names, reply.pings),
        body=named(reply.body, names),
        also=[with_names(each, names) for each in reply.also],
        otherwise=reply.otherwise and with_names(reply.otherwise, names),
    )
