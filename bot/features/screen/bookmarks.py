"""Where each Overseer is on their screen. It is kept in memory only."""

from collections.abc import Hashable
from contextlib import suppress
from dataclasses import dataclass, field

from bot.campaigns.cache import Campaign
from bot.features.screen.pages import Page, open_choice
from bot.messages.replies import Choice
from engine.action.visibility import Sight, Viewer
from engine.errors import Refusal
from engine.rules.casebook import find_thing

_MAX_RECENT = 3


@dataclass
class Bookmark:
    """`page` is None until they open the screen. `news` is what was due when they last saw the home page."""

    page: Page | None = None
    things: list[int] = field(default_factory=list)  # those that they opened, latest first
    news: set[Hashable] = field(default_factory=set)

    def add(self, thing: int) -> None:
        """Records an opened thing. One extra is kept, as a card does not offer itself."""
        self.things = [thing, *(each for each in self.things if each != thing)][: _MAX_RECENT + 1]


class _Bookmarks(dict[Viewer, Bookmark]):
    """The bookmarks by viewer. An Overseer has one for each channel."""


def bookmark_of(campaign: Campaign, viewer: Viewer) -> Bookmark:
    return campaign.extra(_Bookmarks).setdefault(viewer, Bookmark())


def recent_choices(campaign: Campaign, sight: Sight, but: int = 0) -> list[Choice]:
    """Choices that go back to the things that this Overseer opened last, latest first."""
    choices = []
    for each in [each for each in bookmark_of(campaign, sight.viewer).things if each != but][:_MAX_RECENT]:
        with suppress(Refusal):  # It was removed since.
            choices.append(open_choice(find_thing(sight, each), sight, "Back to this card"))
    return choices
