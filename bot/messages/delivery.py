"""Answers one interaction in time and exactly once, even if Discord fails.

A first response, a channel message with a nonce and an edit are all safe to repeat, so they are retried. A follow-up is
not safe to repeat. If it may have arrived, it is not retried and the user is told.
"""

import asyncio
import logging
from collections.abc import Awaitable
from contextlib import suppress
from enum import Enum, auto

import discord

from bot.errors import StorageError
from bot.messages import forms, parts
from bot.messages.fitting import fitted
from bot.messages.outbox import Outbox
from bot.messages.permissions import to_edit
from bot.messages.replies import Form, Reply, Sent, in_order
from bot.messages.requests import FAILURES, Sender, code_of, describe, is_transient, may_have_arrived, seconds_for

log = logging.getLogger(__name__)

_ALREADY_ANSWERED, _TOO_LARGE = 40060, 40005
# The first response is due in 3 seconds, so this leaves time for two tries.
_FIRST_TRY_SECONDS = 1.5
_LARGE_BYTES = 32 << 10
_NOTICE_ROUNDS = 2

_IN_THE_CHANNEL = Reply("Done. The result is in the channel.")
_TOO_SLOW_FOR_A_FORM = Reply("That took too long for Discord to open the form. Try again.")
_MAYBE_LOST = "Discord may have lost this reply. Any change is saved, so don't make it again."
_NOT_POSTED = "I could not post this in the channel. Check that I may send messages here."
_NO_FILES = "Discord would not take the file that goes with this."


class Placeholder(Enum):
    """The kind of message that a deferral is waiting to fill in."""

    PRIVATE = auto()
    PUBLIC = auto()
    TAPPED_MESSAGE = auto()


class Delivery:
    """The answer to one interaction. Work that is still unanswered after `patience` seconds is deferred."""

    def __init__(self, interaction: discord.Interaction, outbox: Outbox, patience: float) -> None:
        self._interaction, self._outbox, self._requests = interaction, outbox, outbox.requests
        # `interaction.response` would make a cycle, which keeps the whole interaction until the collector runs.
        self._response = discord.InteractionResponse(interaction)
        self._timer = asyncio.get_running_loop().call_later(patience, self._defer_slow_reply)
        self._deferring: asyncio.Task[None] | None = None
        self._placeholder: Placeholder | None = None
        self._campaign, self._commands = 0, outbox.commands
        self._maybe_lost: list[Reply] = []
        self._old_copies: set[int] = set()  # old copies of a message that stays last

    def _defer_slow_reply(self) -> None:
        # Never a public placeholder, because the reply may be a secret or an error.
        placeholder = Placeholder.TAPPED_MESSAGE if self._interaction.message else Placeholder.PRIVATE
        self._deferring = asyncio.create_task(self._defer(placeholder))

    async def _defer(self, placeholder: Placeholder) -> None:
        self._placeholder = placeholder
        private, thinking = placeholder is Placeholder.PRIVATE, placeholder is not Placeholder.TAPPED_MESSAGE
        await self._acknowledge(lambda: self._response.defer(ephemeral=private, thinking=thinking))

    async def _acknowledge(self, response: Sender[object]) -> None:
        try:
            await self._requests.retried(response, _FIRST_TRY_SECONDS)
        except FAILURES as error:
            if code_of(error) != _ALREADY_ANSWERED:
                log.warning("Discord did not take a deferral or a form (%s).", describe(error))

    async def cancel(self) -> None:
        self._timer.cancel()
        if self._deferring:
            await self._deferring

    async def send(self, answer: Reply | Form, campaign: int) -> None:
        """Sends a reply with its follow-ups, or opens a form. If sending fails, the action is not rolled back."""
        await self.cancel()
        self._campaign = campaign
        if isinstance(answer, Form):
            if not self._placeholder:
                modal = forms.modal(answer, campaign)
                await self._acknowledge(lambda: self._response.send_modal(modal))
                return
            answer = _TOO_SLOW_FOR_A_FORM
        if answer.also or answer.stays_last:
            answer = await self._with_last_at_end(answer)
        if answer.unprompted and not answer.private:
            answer = Reply("Done.", also=[answer, *answer.also])
        await self._report(answer, await self._send_first(fitted(answer)))
        for extra in answer.also:
            await self._send_extra(extra)
        if self._maybe_lost:
            await self._warn_of_lost_replies()

    async def _with_last_at_end(self, answer: Reply) -> Reply:
        """Moves any `stays_last` message to the end of the answer, so that the result is the first response."""
        messages = answer.flattened()
        if (last := next((each for each in messages if each.stays_last), None)) is None:
            return answer
        others, interaction = [each for each in messages if each is not last], self._interaction
        if tapped := self._replaced_by(last):
            old = Sent(interaction.channel_id or 0, tapped.id, private=True)
            if not others and self._outbox.ends.is_last(old.channel, interaction.user.id, old.message):
                return last
            self._old_copies.add(old.message)
            if not self._outbox.has_token(old):
                # After a tap is deferred as an update, its token can delete the tapped message at any age.
                if not self._placeholder:
                    await self._defer(Placeholder.TAPPED_MESSAGE)
                self._outbox.remember(old, interaction.token)
        return in_order([*others, last.replace(update=False)])

    async def _delete_old_copies(self, sent: Sent) -> None:
        kept_before = self._outbox.ends.keep(sent, self._interaction.user.id)
        for message in sorted({*self._old_copies, *filter(None, [kept_before])}):
            await self._outbox.delete(sent._replace(message=message))

    async def _warn_of_lost_replies(self) -> None:
        """Tells the user that a reply may have been lost, by follow-up or else by direct message.

        It is retried freely, because showing this notice twice is better than never.
        """
        notice = Reply(_MAYBE_LOST, "\n".join(reply.text for reply in self._maybe_lost))
        direct = notice.replace(text=f"About what you did in <#{self._interaction.channel_id}>: {notice.text}")
        for _ in range(_NOTICE_ROUNDS):
            with suppress(*FAILURES):
                await self._requests.retried(lambda: self._request_follow_up(notice))
                return
            if await self._outbox.message_user(self._interaction.user.id, direct):
                return
        log.warning("A user could not be told that a reply may have been lost.")

    async def _report(self, reply: Reply, sent: Sent | None) -> None:
        """Runs the reply's `sent` callback, and deletes older copies of a message that stays last."""
        if reply.sent:
            # The error is already logged, and the rest of the answer must still be sent.
            with suppress(StorageError):
                await reply.sent(sent)
        if reply.stays_last and sent:
            await self._delete_old_copies(sent)

    def _note_sent(self, reply: Reply, message: int) -> Sent:
        sent = Sent(self._interaction.channel_id or 0, message, reply.private)
        self._outbox.ends.note(sent, self._interaction.user.id)
        # Keep the token only if needed. Most public results are never edited, or can be edited through the channel.
        # A later action may soon be added to the result of a tap.
        is_edited_soon = reply.private or reply.live or self._interaction.message
        if reply.stays_last or (reply.sent and (is_edited_soon or to_edit(self._interaction))):
            self._outbox.remember(sent, self._interaction.token)
        return sent

    def _replaced_by(self, reply: Reply) -> discord.Message | None:
        """The tapped message, if this reply should replace it."""
        tapped = self._interaction.message
        # A private reply must never replace a public message.
        if reply.update and tapped and tapped.flags.ephemeral == reply.private:
            return tapped
        return None

    def _place_for(self, reply: Reply) -> Placeholder:
        if self._replaced_by(reply):
            return Placeholder.TAPPED_MESSAGE
        return Placeholder.PRIVATE if reply.private else Placeholder.PUBLIC

    async def _send_first(self, reply: Reply) -> Sent | None:
        if not self._placeholder:
            if reply.size < _LARGE_BYTES:
                return await self._respond(reply)
            # Defer, as an upload counts towards the 3 seconds. Filling in a placeholder pings nobody, so pings go in a
            # follow-up.
            place = self._place_for(reply)
            await self._defer(Placeholder.PRIVATE if reply.pings and place is Placeholder.PUBLIC else place)
        if self._placeholder is self._place_for(reply):
            return await self._fill_in(reply)
        if self._placeholder is Placeholder.PRIVATE:
            # Fill in the private placeholder first, or the follow-up would replace it.
            try:
                await self._edit_response(_IN_THE_CHANNEL)
            except FAILURES as error:
                return await self._post_instead(reply, error)
        return await self._follow_up(reply)

    def _for_sending(self, reply: Reply) -> parts.Arguments:
        return parts.for_sending(reply, self._campaign, self._commands)

    def _for_editing(self, reply: Reply) -> parts.Arguments:
        arguments = parts.for_editing(reply, self._campaign, self._commands)
        if reply.keeps_first_file and (tapped := self._replaced_by(reply)):
            arguments["attachments"][:0] = tapped.attachments[:1]
        return arguments

    async def _respond(self, reply: Reply) -> Sent | None:
        replaced = self._replaced_by(reply)

        def request() -> Awaitable[discord.InteractionCallbackResponse[discord.Client] | None]:
            if replaced:
                return parts.send_with(self._response.edit_message, self._for_editing(reply))
            return parts.send_with(self._response.send_message, self._for_sending(reply), ephemeral=reply.private)

        try:
            taken = await self._requests.retried(request, _FIRST_TRY_SECONDS)
        except FAILURES as error:
            return await self._recover(reply, error)
        message = replaced.id if replaced else taken and taken.message_id
        return self._note_sent(reply, message) if message else None

    async def _recover(self, reply: Reply, error: Exception) -> Sent | None:
        """After a failed first response, asks Discord whether an earlier try arrived. If none did, posts the reply."""
        taken = code_of(error) == _ALREADY_ANSWERED
        if taken and not reply.sent:
            return None
        try:
            original = await self._requests.retried(self._interaction.original_response)
        except FAILURES as asking:
            if taken:
                return None
            if not is_transient(asking):
                return await self._post_instead(reply, error)
            self._note_maybe_lost(reply, error)
            return None
        return self._note_sent(reply, original.id)

    async def _edit_response(self, reply: Reply) -> int:
        message = await self._requests.retried(
            lambda: parts.send_with(self._interaction.edit_original_response, self._for_editing(reply)),
            seconds_for(reply.size),
        )
        return message.id

    async def _fill_in(self, reply: Reply) -> Sent | None:
        try:
            return self._note_sent(reply, await self._edit_response(reply))
        except FAILURES as error:
            if reply.files and (is_transient(error) or code_of(error) == _TOO_LARGE):
                log.warning("Discord did not take a file (%s).", describe(error))
                footer = f"{reply.footer}\n{_NO_FILES}".strip()
                if reply.body:
                    return await self._fill_in(reply.replace(files=(), footer=footer))
                return await self._fill_in(reply.replace(files=(), body=_NO_FILES))
            if not is_transient(error):
                return await self._post_instead(reply, error)
            self._note_maybe_lost(reply, error)
            return None

    async def _request_follow_up(self, reply: Reply) -> discord.WebhookMessage:
        send = self._interaction.followup.send
        return await parts.send_with(send, self._for_sending(reply), ephemeral=reply.private, wait=True)

    async def _follow_up(self, reply: Reply) -> Sent | None:
        try:
            message = await self._requests.retried(
                lambda: self._request_follow_up(reply), seconds_for(reply.size), repeatable=False
            )
        except FAILURES as error:
            if not may_have_arrived(error):
                return await self._post_instead(reply, error)
            self._note_maybe_lost(reply, error)
            return None
        return self._note_sent(reply, message.id)

    async def _send_extra(self, reply: Reply) -> None:
        if reply.private or not reply.unprompted:
            await self._report(reply, await self._follow_up(reply))
            return
        sent = await self._post(reply)
        await self._report(reply, sent)
        if sent is None:
            await self._send_extra((reply.otherwise or Reply(_NOT_POSTED, reply.text)).replace(private=True))

    async def _post(self, reply: Reply) -> Sent | None:
        channel = self._interaction.channel_id if reply.channel is None else reply.channel
        return await self._outbox.post(channel, reply, self._campaign) if channel else None

    async def _post_instead(self, reply: Reply, error: Exception) -> Sent | None:
        """Posts a reply that certainly was not shown as a channel message, so that nobody repeats the change."""
        log.warning("Discord did not take a reply (%s). Any change that it reported is saved.", describe(error))
        sent = None if reply.private or self._replaced_by(reply) else await self._post(reply)
        if sent is None:
            self._maybe_lost.append(reply)
        return sent

    def _note_maybe_lost(self, reply: Reply, error: Exception) -> None:
        log.warning("Discord may have lost a reply (%s). Any change that it reported is saved.", describe(error))
        self._maybe_lost.append(reply)
