"""An anonymous request to stop, and what its asker is told."""

from bot.listings import Listing
from bot.messages.replies import Reply
from bot.wording.text import mention

POSTED = Reply("The table has been asked to pause. Nothing shows or stores that it was you.")
NOT_POSTED = Reply(
    "I could not post in this channel, so nobody has been asked, and nobody knows that you tried. "
    "Try /pause in another channel, or message an Overseer."
)
# It has no embed, so that it needs no more than Send Messages.
_REQUEST = "**Pause, please.** Someone asks the table to stop, or to steer away from this. Nobody need say who or why."


def request(listing: Listing | None) -> Reply:
    """It is the same whoever asks. The role that has the server's id is @everyone, which is never pinged."""
    users = listing.overseers if listing else ()
    roles = [role for role in listing.overseer_roles if role != listing.guild] if listing else []
    text = " ".join([_REQUEST, *map(mention, users), *(f"<@&{role}>" for role in roles)])
    return Reply(text, private=False, pings=users, role_pings=roles)
