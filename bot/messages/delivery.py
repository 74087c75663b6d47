"""Answering one interaction: in time, and once, whatever Discord does.

Discord takes one first response to an interaction and one channel message to a nonce, and an edit can be repeated, so
all of those are tried again. A follow-up has no such guard: one that may have arrived is not, and the user is told.
"""

import asyncio
import logging
from contextlib import suppress
from enum import Enum, auto

import discord

from bot.errors import StorageError
from bot.messages import forms, parts
from bot.messages.access import to_edit
from bot.messages.fitting import fitted
from bot.messages.outbox import Outbox
from bot.messages.replies import Form, Reply, Sent
from bot.messages.requests import FAILURES, Sender, code_of, describe, is_transient, may_have_arrived, seconds_for

log = logging.getLogger(__name__)

_ALREADY_ANSWERED, _TOO_LARGE = 40060, 40005
# The first response is due in 3 seconds, which this leaves room to try twice in.
_FIRST_TRY_SECONDS = 1.5
_LARGE_BYTES = 32 << 10
_NOTICE_ROUNDS = 2

_IN_THE_CHANNEL = Reply("Done. The result is in the channel.")
_TOO_SLOW_FOR_A_FORM = Reply("That took too long for Discord to open the form. Try again.")
_IN_DOUBT = "Discord may have lost this reply. Any change is saved, so don't make it again."
_NOT_POSTED = "I could not post this in the channel. Check that I may send messages here."
_NO_FILES = "Discord would not take the file that goes with this."


class Placeholder(Enum):
    """What a deferral left to be filled in."""

    PRIVATE = auto()
    PUBLIC = auto()
    TAPPED_MESSAGE = auto()


class Delivery:
    """The answer to one interaction. Work that is still unanswered after `patience` seconds is deferred."""

    def __init__(self, interaction: discord.Interaction, outbox: Outbox, patience: float) -> None:
        self._interaction, self._outbox, self._requests = interaction, outbox, outbox.requests
        self._timer = asyncio.get_running_loop().call_later(patience, self._defer_slow_reply)
        self._deferring: asyncio.Task[None] | None = None
        self._placeholder: Placeholder | None = None
        self._campaign, self._commands = 0, outbox.commands
        self._in_doubt: list[Reply] = []
        self._old_copies: set[int] = set()  # of a message that stays last

    def _defer_slow_reply(self) -> None:
        # Never a public placeholder, as the work may yet end in a secret or an error.
        placeholder = Placeholder.TAPPED_MESSAGE if self._interaction.message else Placeholder.PRIVATE
        self._deferring = asyncio.create_task(self._defer(placeholder))

    async def _defer(self, placeholder: Placeholder) -> None:
        self._placeholder = placeholder
        private, thinking = placeholder is Placeholder.PRIVATE, placeholder is not Placeholder.TAPPED_MESSAGE
        await self._acknowledge(lambda: self._interaction.response.defer(ephemeral=private, thinking=thinking))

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
        """A reply that fails rolls nothing back."""
        await self.cancel()
        self._campaign = campaign
        if isinstance(answer, Form):
            if not self._placeholder:
                modal = forms.modal(answer, campaign)
                await self._acknowledge(lambda: self._interaction.response.send_modal(modal))
                return
            answer = _TOO_SLOW_FOR_A_FORM
        answer = await self._in_order(answer)
        if answer.unprompted and not answer.private:
            answer = Reply("Done.", also=[answer, *answer.also])
        await self._report(answer, await self._send_first(fitted(answer)))
        for extra in answer.also:
            await self._send_extra(extra)
        if self._in_doubt:
            await self._tell_of_doubt()

    async def _in_order(self, answer: Reply) -> Reply:
        """Moves a message that stays last to the end, so that a result is still the first response."""
        messages = answer.unfolded()
        if (last := next((each for each in messages if each.stays_last), None)) is None:
            return answer
        others, interaction = [each for each in messages if each is not last], self._interaction
        if tapped := self._replaced_by(last):
            old = Sent(interaction.channel_id or 0, tapped.id, private=True)
            if not others and self._outbox.ends.is_last(old.channel, interaction.user.id, old.message):
                return last
            self._old_copies.add(old.message)
            if not self._outbox.has_token(old):
                # Once a tap is taken as an update, its own token can delete the message at any age.
                if not self._placeholder:
                    await self._defer(Placeholder.TAPPED_MESSAGE)
                self._outbox.remember(old, interaction.token)
        first, *rest = *others, last.replace(update=False)
        return first.replace(also=rest)

    async def _delete_old_copies(self, sent: Sent) -> None:
        kept_before = self._outbox.ends.keep(sent, self._interaction.user.id)
        for message in sorted({*self._old_copies, *filter(None, [kept_before])}):
            await self._outbox.delete(sent._replace(message=message))

    async def _tell_of_doubt(self) -> None:
        """Unlike a result, this notice is better shown twice than never.

        No follow-up can be sent unless Discord took a first response, so a direct message is the second way.
        """
        notice = Reply(_IN_DOUBT, "\n".join(reply.text for reply in self._in_doubt))
        direct = notice.replace(text=f"About what you did in <#{self._interaction.channel_id}>: {notice.text}")
        for _ in range(_NOTICE_ROUNDS):
            with suppress(*FAILURES):
                await self._requests.retried(lambda: self._request_follow_up(notice))
                return
            if await self._outbox.message_user(self._interaction.user.id, direct):
                return
        log.warning("A user could not be told that a reply may have been lost.")

    async def _report(self, reply: Reply, sent: Sent | None) -> None:
        if reply.sent:
            # The database has told the host, and the rest of the answer must still go out.
            with suppress(StorageError):
                await reply.sent(sent)
        if reply.stays_last and sent:
            await self._delete_old_copies(sent)

    def _arrived(self, reply: Reply, message: int) -> Sent:
        sent = Sent(self._interaction.channel_id or 0, message, reply.private)
        self._outbox.ends.note(sent, self._interaction.user.id)
        # Most public results are never edited, and the rest can be edited through the channel.
        if reply.stays_last or (reply.sent and (reply.private or reply.live or to_edit(self._interaction))):
            self._outbox.remember(sent, self._interaction.token)
        return sent

    def _replaced_by(self, reply: Reply) -> discord.Message | None:
        tapped = self._interaction.message
        # A private reply must never take a public message's place.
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
            # The upload would count towards the 3 seconds. Filling in a placeholder pings nobody, so pings follow one.
            place = self._place_for(reply)
            await self._defer(Placeholder.PRIVATE if reply.pings and place is Placeholder.PUBLIC else place)
        if self._placeholder is self._place_for(reply):
            return await self._fill_in(reply)
        if self._placeholder is Placeholder.PRIVATE:
            # Until the private placeholder is filled in, a follow-up would land in it.
            try:
                await self._edit_response(_IN_THE_CHANNEL)
            except FAILURES as error:
                return await self._post_instead(reply, error)
        return await self._follow_up(reply)

    def _for_editing(self, reply: Reply) -> parts.Arguments:
        arguments = parts.for_editing(reply, self._campaign, self._commands)
        if reply.keeps_first_file and (tapped := self._replaced_by(reply)):
            arguments["attachments"][:0] = tapped.attachments[:1]
        return arguments

    async def _respond(self, reply: Reply) -> Sent | None:
        response, replaced = self._interaction.response, self._replaced_by(reply)

        async def request() -> int | None:
            if replaced:
                await response.edit_message(**self._for_editing(reply))
                return replaced.id
            taken = await response.send_message(
                ephemeral=reply.private, **parts.for_sending(reply, self._campaign, self._commands)
            )
            return taken.message_id

        try:
            message = await self._requests.retried(request, _FIRST_TRY_SECONDS)
        except FAILURES as error:
            return await self._recover(reply, error)
        return self._arrived(reply, message) if message else None

    async def _recover(self, reply: Reply, error: Exception) -> Sent | None:
        """Any try at the first response may have been taken, whatever the last one was told. Discord knows."""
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
            self._doubt(reply, error)
            return None
        return self._arrived(reply, original.id)

    async def _edit_response(self, reply: Reply) -> int:
        message = await self._requests.retried(
            lambda: self._interaction.edit_original_response(**self._for_editing(reply)),
            seconds_for(reply.size),
        )
        return message.id

    async def _fill_in(self, reply: Reply) -> Sent | None:
        try:
            return self._arrived(reply, await self._edit_response(reply))
        except FAILURES as error:
            if reply.files and (is_transient(error) or code_of(error) == _TOO_LARGE):
                log.warning("Discord did not take a file (%s).", describe(error))
                footer = f"{reply.footer}\n{_NO_FILES}".strip()
                if reply.body:
                    return await self._fill_in(reply.replace(files=(), footer=footer))
                return await self._fill_in(reply.replace(files=(), body=_NO_FILES))
            if not is_transient(error):
                return await self._post_instead(reply, error)
            self._doubt(reply, error)
            return None

    async def _request_follow_up(self, reply: Reply) -> discord.WebhookMessage:
        arguments = parts.for_sending(reply, self._campaign, self._commands)
        return await self._interaction.followup.send(ephemeral=reply.private, wait=True, **arguments)

    async def _follow_up(self, reply: Reply) -> Sent | None:
        try:
            message = await self._requests.retried(
                lambda: self._request_follow_up(reply), seconds_for(reply.size), repeatable=False
            )
        except FAILURES as error:
            if not may_have_arrived(error):
                return await self._post_instead(reply, error)
            self._doubt(reply, error)
            return None
        return self._arrived(reply, message.id)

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
        """For a reply that surely was not shown. The table must learn of a change, or someone will make it twice."""
        log.warning("Discord did not take a reply (%s). Any change that it reported is saved.", describe(error))
        sent = None if reply.private or self._replaced_by(reply) else await self._post(reply)
        if sent is None:
            self._in_doubt.append(reply)
        return sent

    def _doubt(self, reply: Reply, error: Exception) -> None:
        log.warning("Discord may have lost a reply (%s). Any change that it reported is saved.", describe(error))
        self._in_doubt.append(reply)
