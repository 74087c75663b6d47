"""What is due: the things that wait for an Overseer. Any feature can add its own with `@due`."""

from collections.abc import AsyncIterator, Callable, Hashable, Sequence
from typing import NamedTuple

from bot.campaigns.cache import Campaign
from bot.messages.replies import Button, Menu
from engine.action.visibility import Sight


class Due(NamedTuple):
    """One short `line`, and the controls that deal with it: a row of `buttons`, or a menu.

    The first page lists them all, and every other page shows the first that has no `text`.
    When one with a new `news` comes, the screen turns to its first page.
    """

    line: str
    buttons: Sequence[Button] = ()
    menus: Sequence[Menu] = ()
    text: str = ""
    news: Hashable = None


Source = Callable[[Campaign, Sight], AsyncIterator[Due]]
_SOURCES: list[tuple[int, Source]] = []


def due(order: int) -> Callable[[Source], Source]:
    """Declares an async generator of what is due for an Overseer's sight. The lower its `order`, the sooner."""

    def register(source: Source) -> Source:
        _SOURCES.append((order, source))
        _SOURCES.sort(key=lambda each: each[0])
        return source

    return register


async def all_due(campaign: Campaign, sight: Sight) -> list[Due]:
    return [each for _, source in _SOURCES async for each in source(campaign, sight)]
