"""What is due: the things that wait for an Overseer. Any feature can add its own with `@due`."""

from collections.abc import AsyncIterator, Callable, Hashable, Sequence
from typing import NamedTuple

from bot.campaigns.cache import Campaign, Version
from bot.messages.replies import Button, Menu
from engine.action.visibility import Sight, Viewer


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


class _Found(dict[Source, tuple[Version, Viewer, list[Due]]]):
    """What each source last gave, and when and to whom."""


def until_the_next_action(source: Source) -> Source:
    """Caches a source that depends only on the game and its journal. One screen asks for what is due several times."""

    async def cached(campaign: Campaign, sight: Sight) -> AsyncIterator[Due]:
        found, version, viewer = campaign.extra(_Found), campaign.version, sight.viewer
        if (last := found.get(source)) is None or last[:2] != (version, viewer):
            # `sight` may be of a game from before this version.
            items = [each async for each in source(campaign, Sight(campaign.game, viewer))]
            last = found[source] = version, viewer, items
        for each in last[2]:
            yield each

    return cached


async def all_due(campaign: Campaign, sight: Sight) -> list[Due]:
    return [each for _, source in _SOURCES async for each in source(campaign, sight)]
