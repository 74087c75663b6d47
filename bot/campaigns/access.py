"""Who is asking, from where, and what they may do."""

from collections.abc import Iterable, Sequence
from typing import Any

import discord
from propcache.api import cached_property

from bot.errors import NoServer
from bot.listings import Listing, Location, Scope
from engine.errors import Refusal

_UNKNOWN_CATEGORY = (
    "Discord has not yet told me which category this thread is in. Try again in a minute, or outside the thread."
)


class Member:
    """A user in one channel.

    `guild` is 0 in a direct message, or on a server where only the user has installed the app.
    """

    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        only_theirs = interaction.is_user_integration() and not interaction.is_guild_integration()
        self.id, self.guild = interaction.user.id, 0 if only_theirs else interaction.guild_id or 0
        # The id that their use of the bot is counted against.
        self.account = self.guild or self.id

    @property
    def now(self) -> int:
        """The time of the interaction by Discord's clock, because this machine's may be wrong."""
        return int(self._interaction.created_at.timestamp())

    @cached_property
    def names(self) -> dict[int, str]:
        """Their display name, and that of each user who was picked in a command's options."""
        data: Any = self._interaction.data
        options = self._interaction.namespace if data.get("resolved") else ()
        picked = [value for _, value in options if isinstance(value, discord.User | discord.Member)]
        return {user.id: user.display_name for user in (*picked, self._interaction.user)}

    @property
    def locations(self) -> list[Location]:
        """The channel, any parent channel, the category and the server that they are in, narrowest first."""
        channel = self._interaction.channel
        locations = [Location("channel", self._interaction.channel_id or 0)]
        if type(channel) is discord.Thread:
            locations.append(Location("channel", channel.parent_id))
            channel = channel.parent
        if category := getattr(channel, "category_id", None):
            locations.append(Location("category", category))
        return [*locations, Location("server", self.guild)]

    def campaign_among(self, listings: Sequence[Listing]) -> Listing | None:
        """The campaign that applies in this channel, if any."""
        if len(listings) == 1 and listings[0].location.scope == "server":  # as on most servers
            return listings[0] if listings[0].deleted_at is None else None
        found = narrowest(listings, self.locations)
        if found is None or found.location.scope == "server":
            self.require_known_place(listings)
        return found

    def require_known_place(self, listings: Iterable[Listing]) -> None:
        """Refuses if the thread's category matters and is unknown, because Discord has not sent its parent yet."""
        if self._parent_is_unknown and any(
            each.location.scope == "category" and each.deleted_at is None for each in listings
        ):
            raise Refusal(_UNKNOWN_CATEGORY)

    @property
    def _parent_is_unknown(self) -> bool:
        channel = self._interaction.channel
        return channel is None or (type(channel) is discord.Thread and channel.parent is None)

    def location(self, scope: Scope) -> Location:
        if not self.guild:
            raise NoServer
        if location := next((location for location in self.locations if location.scope == scope), None):
            return location
        if self._parent_is_unknown:
            raise Refusal(_UNKNOWN_CATEGORY)
        raise Refusal("This channel is in no category. Choose the channel or the server as the scope.")

    def oversees(self, listing: Listing) -> bool:
        return oversees(self._interaction.user, listing)

    def may_manage(self, listing: Listing) -> bool:
        """The Manage Server permission is enough for this, but shows no secrets, as an admin may be a player."""
        return self.oversees(listing) or self._interaction.permissions.manage_guild


def oversees(user: discord.User | discord.Member, listing: Listing) -> bool:
    # Discord sends all of a member's role ids, but discord.py's public `roles` has only cached ones.
    roles = user._roles if isinstance(user, discord.Member) else ()
    return user.id in listing.overseers or any(role in roles for role in listing.overseer_roles)


def narrowest(listings: Iterable[Listing], locations: Iterable[Location]) -> Listing | None:
    """The campaign at the first of these locations that has one."""
    live = {listing.location: listing for listing in listings if listing.deleted_at is None}
    return next((live[location] for location in locations if location in live), None)
