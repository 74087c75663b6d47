"""One command, tap or form: who sent it, what it holds, and which campaign it is for."""

from collections.abc import Collection, Sequence
from contextlib import ExitStack
from typing import Any

import discord

from bot.campaigns.access import Member
from bot.campaigns.cache import Campaign, Version
from bot.dispatch.services import Services
from bot.errors import NoCampaign
from bot.listings import Listing
from bot.live.moments import Deadline
from bot.messages import forms
from bot.storage.readers import reading_for
from engine.action.exposure import Exposure
from engine.action.visibility import Sight, Viewer
from engine.errors import Refusal
from engine.model.game import Game

_NO_GAME = Game()


class Visit:
    """One interaction from Discord."""

    def __init__(self, services: Services, interaction: discord.Interaction) -> None:
        self.services, self.interaction, self.id = services, interaction, interaction.id
        self.member = Member(interaction)
        self.viewer = Viewer(self.member.id, channel=interaction.channel_id or 0)
        self._listing: Listing | None = None
        self.loaded_campaign: Campaign | None = None
        self.typed: Collection[str] = ()  # the names of the options that were filled in
        self.exposure = Exposure.NONE
        # While the party is split, the places where this reply's public messages belong.
        self.places: Sequence[int] = ()
        # For a control that changes the game: when it stops being valid, and the key that makes it work once.
        self.deadline: Deadline | None = None
        self.once = 0
        # The game that the reply is drawn from, and the campaign's version then.
        self.drawn_from: tuple[Game, Version] | None = None
        self.cleanup = ExitStack()  # closed after the reply is sent
        self.in_heavy_queue = self.in_heavy_work = False
        data: Any = interaction.data
        self.picked: Sequence[str] = data.get("values", ())
        self.as_submitted = forms.submitted(interaction)
        self.fields, self.picks, self.uploads = self.as_submitted
        message = interaction.message
        self.tapped = message.id if message else self.id  # the message whose control was used
        self.is_private_tap = message is not None and message.flags.ephemeral
        self.is_public_tap = message is not None and not self.is_private_tap

    async def enter(self, campaign: int = 0, *, load: bool = True) -> None:
        """Finds and loads the given campaign, or else the one that applies in this channel."""
        reading_for.set(self.member.account)
        listings = await self.services.directory.listings(self.member.guild) if self.member.guild else []
        if campaign:
            self._listing = next((each for each in listings if each.id == campaign and each.deleted_at is None), None)
            if self._listing is None:
                raise Refusal("That belongs to a campaign that is no longer on this server.")
        else:
            self._listing = self.member.campaign_among(listings)
        if self._listing:
            self.viewer = Viewer(self.member.id, self.member.oversees(self._listing), self.viewer.channel)
        if self._listing and load:
            loaded = self.loaded_campaign = await self.services.campaigns.get(self._listing.id)
            self.drawn_from, loaded.latest_visit = (loaded.game, loaded.version), self.id
            if not self.viewer.overseer:
                loaded.untrack_overseer_views(self.member.id)
            gained_access = bool(loaded.posts) and loaded.permissions.note(self.interaction)
            # The bot may have stopped between a commit and its edits.
            if loaded.needs_redraw or gained_access:
                loaded.needs_redraw = False
                self.services.live.schedule(loaded)

    def leave(self) -> None:
        """Detaches the visit from its campaign. The reply's buttons then use the campaign of their channel."""
        self._listing = self.loaded_campaign = None

    @property
    def campaign_id(self) -> int:
        """The campaign's id, or 0 if there is none."""
        return self._listing.id if self._listing else 0

    @property
    def listing(self) -> Listing:
        if self._listing is None:
            raise NoCampaign
        return self._listing

    @property
    def campaign(self) -> Campaign:
        if self.loaded_campaign is None:
            raise NoCampaign
        return self.loaded_campaign

    @property
    def game(self) -> Game:
        """The campaign's game or, with no campaign, an empty game with the default rules."""
        return self.loaded_campaign.game if self.loaded_campaign else _NO_GAME

    @property
    def sight(self) -> Sight:
        return Sight(self.game, self.viewer)
