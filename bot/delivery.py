"""Answering one interaction in time, whatever Discord does."""

import asyncio
import logging
from contextlib import suppress

import aiohttp
import discord

from bot import payloads
from bot.replies import Form, Reply

log = logging.getLogger(__name__)

SEND_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)
ALREADY_ANSWERED = 40060


def describe(error: Exception) -> str:
    """Without its message, which may hold a token in a URL."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return type(error).__name__


class Delivery:
    """Work that is still unanswered after `patience` seconds is deferred.

    A deferral is always private, as the work may yet end in a secret or an error.
    """

    def __init__(self, interaction: discord.Interaction, patience: float) -> None:
        self._interaction = interaction
        self._timer = asyncio.get_running_loop().call_later(patience, self._defer)
        self._deferring: asyncio.Task[object] | None = None

    def _defer(self) -> None:
        # With no message behind it, as for a command or its form, there must be a placeholder to fill in.
        response, thinking = self._interaction.response, self._interaction.message is None
        self._deferring = asyncio.create_task(response.defer(ephemeral=True, thinking=thinking))

    async def cancel(self) -> None:
        self._timer.cancel()
        if self._deferring:
            with suppress(*SEND_ERRORS):
                await self._deferring

    async def send(self, answer: Reply | Form, campaign: int) -> None:
        """A reply that fails rolls nothing back."""
        await self.cancel()
        if isinstance(answer, Form) and self._deferring:
            answer = Reply("That took too long for Discord to open the form. Try again.")
        message = None
        try:
            if isinstance(answer, Form):
                await self._interaction.response.send_modal(payloads.modal(answer, campaign))
                return
            message = await self._respond(answer, campaign)
        except SEND_ERRORS as error:
            log.warning("Discord did not take a reply (%s). Any change that it reported is saved.", describe(error))
            if isinstance(answer, Form):
                return
            if getattr(error, "code", None) != ALREADY_ANSWERED:
                message = await self._post_instead(answer, campaign)
            elif answer.sent:
                # Discord took an earlier try, though it said that it had failed.
                with suppress(*SEND_ERRORS):
                    message = (await self._interaction.original_response()).id
        if answer.sent:
            await answer.sent(message)
        for extra in answer.also:
            try:
                await self._follow_up(extra, campaign)
            except SEND_ERRORS as error:
                log.warning("Discord did not take a follow-up (%s).", describe(error))
                await self._post_instead(extra, campaign)

    async def _respond(self, reply: Reply, campaign: int) -> int | None:
        interaction, tapped = self._interaction, self._interaction.message
        # A private reply must never take a public message's place.
        replaced = tapped if reply.update and tapped and tapped.flags.ephemeral == reply.private else None
        if not self._deferring:
            if replaced:
                await interaction.response.edit_message(**payloads.message(reply, campaign, editing=True))
                return replaced.id
            parts = payloads.message(reply, campaign)
            return (await interaction.response.send_message(**parts, ephemeral=reply.private)).message_id
        if replaced or (reply.private and not tapped):
            return (await interaction.edit_original_response(**payloads.message(reply, campaign, editing=True))).id
        if not tapped:
            # Until the private placeholder is filled in, a follow-up would land in it.
            await interaction.edit_original_response(content="Done. The result is in the channel.")
        return await self._follow_up(reply, campaign)

    async def _follow_up(self, reply: Reply, campaign: int) -> int:
        parts = payloads.message(reply, campaign)
        message: discord.WebhookMessage = await self._interaction.followup.send(
            **parts, ephemeral=reply.private, wait=True
        )
        return message.id

    async def _post_instead(self, reply: Reply, campaign: int) -> int | None:
        """The table must learn of a change that is saved, or someone will make it twice."""
        if reply.private or reply.update or self._interaction.channel_id is None:
            return None
        channel = self._interaction.client.get_partial_messageable(self._interaction.channel_id)
        try:
            return (await channel.send(**payloads.message(reply, campaign))).id
        except SEND_ERRORS as error:
            log.warning("Nor could it be posted in the channel (%s). It is in /history.", describe(error))
            return None
