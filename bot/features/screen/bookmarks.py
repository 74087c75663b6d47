"""Where each Overseer is on their screen. It is kept in memory only."""

from collections.abc import Hashable
from dataclasses import dataclass, field

from bot.campaigns.cache import Campaign
from bot.features.screen.pages import Page
from engine.action.visibility import Viewer


@dataclass
class Bookmark:
    """`page` is None until they open the screen. `news` is what was due when they last saw the home page."""

    page: Page | None = None
    thing: int = 0  # the last thing that they opened
    news: set[Hashable] = field(default_factory=set)


class _Bookmarks(dict[Viewer, Bookmark]):
    """The bookmarks by viewer. An Overseer has one for each channel."""


def bookmark_of(campaign: Campaign, viewer: Viewer) -> Bookmark:
    return campaign.extra(_Bookmarks).setdefault(viewer, Bookmark())
