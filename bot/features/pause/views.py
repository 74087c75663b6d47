"""An anonymous request to stop, and what its asker is told."""

from collections.abc import Sequence

from bot.listings import Listing
from bot.messages.replies import Reply
from bot.wording.text import bold, mentions
from engine.errors import listed

# It has no embed, so that it needs no more than Send Messages.
_REQUEST = "**Pause, please.** Someone asks the table to stop, or to steer away from this. Nobody need say who or why."
_ANONYMOUS = "Nothing shows or stores that it was you."


def request(overseers: Sequence[int] = (), roles: Sequence[int] = ()) -> Reply:
    """The public request, which is the same whoever asks."""
    text = " ".join([_REQUEST, *mentions(overseers, roles)])
    return Reply(text, private=False, pings=overseers, role_pings=roles)


def to_overseer(listing: Listing) -> Reply:
    """The direct message to an Overseer. It names no channel, because that could reveal who asked."""
    return Reply(f"{_REQUEST}\nThis is from {bold(listing.name)}. I could not tell all of the table, so please do.")


def _channels(ids: Sequence[int]) -> str:
    return listed([f"<#{id}>" for id in ids])


def outcome(posted: Sequence[int], failed: Sequence[int], *, messaged: bool) -> Reply:
    """What the asker is told. `messaged` means that an Overseer got a direct message."""
    if not (posted or messaged):
        return Reply(
            "I could not reach the table or an Overseer, so nobody has been asked, and nobody knows that you tried. "
            "Try /pause where you play, or message an Overseer."
        )
    parts = [
        posted and f"The table has been asked to pause, in {_channels(posted)}.",
        failed and f"I could not post in {_channels(failed)}.",
        messaged and "An Overseer has been asked by direct message to pause the table.",
        _ANONYMOUS,
    ]
    return Reply(" ".join(part for part in parts if isinstance(part, str)))


def outside_any_campaign(*, posted: bool) -> Reply:
    if not posted:
        return outcome((), (), messaged=False)
    return Reply(
        "This channel has been asked to pause. No Overseer was pinged, as no campaign is played here "
        f"and I found none of yours on this server. {_ANONYMOUS}"
    )
