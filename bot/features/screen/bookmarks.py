"""Where each Overseer is on their screen. After a restart they are on its first page."""

from collections.abc import Hashable
from dataclasses import dataclass, field

from bot.campaigns.cache import Campaign
from bot.features.screen.pages import Page
from engine.action.visibility import Viewer


@dataclass
class Bookmark:
    """`page` is None until they have opened the screen. `news` is what was due when they last saw it."""

    page: Page | None = None
    thing: int = 0  # the last that they opened
    news: set[Hashable] = field(default_factory=set)


class _Bookmarks(dict[Viewer, Bookmark]):
    """An Overseer has a screen in each channel."""


def bookmark_of(campaign: Campaign, viewer: Viewer) -> Bookmark:
    return campaign.extra(_Bookmarks).setdefault(viewer, Bookmark())
