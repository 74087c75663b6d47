"""What features add to the message of an action's result."""

from collections.abc import Sequence
from typing import ClassVar

from bot.campaigns.cache import Campaign
from bot.messages.replies import Reply
from engine.action.masking import SeenEntry
from engine.action.requests import Request

ADDITIONS: list["Addition"] = []


class Addition:
    """One feature's additions to every result. Subclass it anywhere in a feature, and override what applies."""

    order: ClassVar[int] = 50  # a lower number puts its buttons further left

    def __init_subclass__(cls) -> None:
        ADDITIONS.append(cls())
        ADDITIONS.sort(key=lambda each: (each.order, type(each).__name__))

    async def check_request(self, request: Request, campaign: Campaign) -> None:
        """Refuses a request that has waited for a choice, if something in the journal now forbids it."""

    def add_buttons(self, reply: Reply, seen: SeenEntry) -> None:
        """Adds buttons to a result that has not been undone. If they expire as play moves on, also set `reply.live`."""

    async def add_buttons_later(self, reply: Reply, seen: SeenEntry, campaign: Campaign) -> None:
        """Like `add_buttons`, for when the message is redrawn and later actions may have ended an offer."""
        self.add_buttons(reply, seen)

    def announce(self, reply: Reply, seen: SeenEntry) -> None:
        """Changes a public result as it is first posted, to ping someone or add a hint."""

    def follow_ups(self, seen: SeenEntry) -> Sequence[Reply]:
        """Public messages that follow the result."""
        return ()

    def for_overseer(self, seen: SeenEntry) -> Sequence[Reply]:
        """Private messages for an Overseer who took the action."""
        return ()
