"""Drawing each kind of posted message again, from the campaign as it stands now."""

from collections.abc import Awaitable, Callable, Iterable

from bot.campaigns.cache import Campaign
from bot.messages.replies import Card, Reply
from engine.action.entry import Entry
from engine.action.undo import Aftermath
from engine.action.visibility import SeenEntry, Viewer, in_audience

Drawing = Callable[[Campaign, Card, Viewer], Awaitable[Reply | None]]
DRAWINGS: dict[str, Drawing] = {}


def draws(name: str) -> Callable[[Drawing], Drawing]:
    """Declares how a `Card` of this name is drawn. None leaves the message as it is."""
    return lambda drawing: DRAWINGS.setdefault(name, drawing)


async def seen_entry(campaign: Campaign, id: int, viewer: Viewer) -> SeenEntry:
    entry = await campaign.entry(id)
    return (await campaign.sight_of([entry], viewer)).entry(entry)


def visible_aftermath(entry: Entry, later: Iterable[Entry], viewer: Viewer) -> Aftermath:
    """A button that went at a secret action would give it away."""
    return Aftermath(entry, [each for each in later if in_audience(viewer, each.audience, each.author)])


async def seen_since(campaign: Campaign, entry: Entry, viewer: Viewer) -> Aftermath:
    return visible_aftermath(entry, (await campaign.aftermath(entry)).later, viewer)
