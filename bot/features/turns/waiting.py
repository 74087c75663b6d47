"""The "Waiting on" line: whose go it is, and who has a call to answer."""

from collections.abc import Mapping
from itertools import groupby
from typing import NamedTuple

from bot.campaigns.cache import Campaign
from bot.features.turns.buttons import TurnCard
from bot.messages.replies import Sent
from bot.wording.text import counted, escape, some
from engine.action.visibility import Sight
from engine.constants import FEAR
from engine.errors import listed

_MAX_SHOWN = 4


class MessageLinks(NamedTuple):
    """The URLs of the current go's message and of each call's, if they are known."""

    go: str
    calls: Mapping[int, str]


def _linked(words: str, url: str | None) -> str:
    return f"[{words}]({url})" if url else words


def waiting_on(sight: Sight, links: MessageLinks, only: int | None = None) -> list[str]:
    """The "Waiting on" line, as a list of one or none. With `only`, just what waits for that being."""
    owed = [([sight.scene.acting], _linked("take their go", links.go))] if sight.scene.acting is not None else []
    for seen in reversed(sight.calls()):
        phrase = "make a Fear Check" if seen.call.trait == FEAR else f"roll {seen.call.trait}"
        owed.append((list(seen.waiting), _linked(phrase, links.calls.get(seen.call.id))))
    owed = [
        (beings if only is None else [only], phrase) for beings, phrase in owed if beings and only in (None, *beings)
    ]
    parts = [
        f"{some([escape(sight.name(being)) for being in beings])} to {listed([phrase for _, phrase in run])}"
        for beings, run in groupby(owed[:_MAX_SHOWN], lambda each: each[0])
    ]
    if older := len(owed[_MAX_SHOWN:]):
        parts.append(counted(older, "older call"))
    return [f"**Waiting on** {'; '.join(parts)}"] if parts else []


def message_url(campaign: Campaign, where: Sent) -> str:
    return f"https://discord.com/channels/{campaign.guild}/{where.channel}/{where.message}"


def links(campaign: Campaign) -> MessageLinks:
    """The URLs of the newest messages for the current go and for each call."""
    go, calls = "", {}
    for _, post in sorted(campaign.posts.items()):
        card = post.card.parts[0]
        if post.where.private or not card.is_link_target:
            continue
        url = message_url(campaign, post.where)
        if isinstance(card, TurnCard):
            go = url if campaign.game.place_at(post.where.channel) == campaign.game.fight_place else go
        else:
            calls[card.subject] = url
    return MessageLinks(go, calls)
