"""What is due: the things that wait for an Overseer. Any feature can add its own with `@due`."""

from collections.abc import AsyncIterator, Callable, Hashable, Sequence
from typing import NamedTuple

from bot.campaigns.cache import Campaign
from bot.features.recap.story import LastRecap
from bot.messages.replies import Button, Menu
from engine.action.visibility import Sight


class Due(NamedTuple):
    """Something that waits for an Overseer: one short `line`, and a row of `buttons` or a menu to deal with it.

    The home page lists them all, and every other page shows the first that has no `text`. When one appears with a new
    `news` value, the screen goes to the home page. The cards of the `things` that it names have its buttons too.
    """

    line: str
    buttons: Sequence[Button] = ()
    menus: Sequence[Menu] = ()
    text: str = ""
    news: Hashable = None
    things: Sequence[int] = ()


Source = Callable[[Campaign, Sight], AsyncIterator[Due]]
_SOURCES: list[tuple[int, Source]] = []


def due(order: int) -> Callable[[Source], Source]:
    """Registers an async generator of `Due` items for an Overseer. Those with a lower `order` are listed first."""

    def register(source: Source) -> Source:
        _SOURCES.append((order, source))
        _SOURCES.sort(key=lambda each: each[0])
        return source

    return register


class _Found(dict[Hashable, list[Due]]):
    """What was last found to be due, by everything that it depends on."""


async def all_due(campaign: Campaign, sight: Sight) -> list[Due]:
    """Cached, since one drawing of the screen asks several times."""
    found = campaign.extra(_Found)
    key = campaign.version, sight.viewer, campaign.latest_visit, campaign.extra(LastRecap).told
    if (every := found.get(key)) is None:
        now = Sight(campaign.game, sight.viewer)  # `sight` may be of a game from before this version.
        every = [each for _, source in _SOURCES async for each in source(campaign, now)]
        found.clear()
        found[key] = every
    return every
