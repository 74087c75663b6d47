"""Requests to Discord other than answering an interaction: posting, editing, deleting and downloading."""

import logging
import secrets
from collections.abc import Awaitable, Callable
from enum import Enum, auto

import discord
from cachetools import TTLCache

from bot.messages import parts
from bot.messages.channel_ends import ChannelEnds
from bot.messages.replies import Reply, Sent
from bot.messages.requests import FAILURES, Requests, Sender, code_of, describe, is_transient, seconds_for
from engine import limits
from engine.errors import Refusal

log = logging.getLogger(__name__)

# A token lasts 15 minutes from its interaction. We count from its message, which is a little later.
_TOKEN_SECONDS = 15 * 60 - 15
_MAX_TOKENS = 20_000
_DOWNLINK_TO_UPLINK = 4
_UNKNOWN_CHANNEL, _UNKNOWN_MESSAGE = 10003, 10008
_NO_ACCESS, _NO_PERMISSION = 50001, 50013


class Edited(Enum):
    """The outcome of an edit or a deletion. Only BUSY is worth retrying."""

    DONE = auto()
    GONE = auto()
    FORBIDDEN = auto()
    BUSY = auto()
    UNREACHABLE = auto()


class Outbox:
    """Posts, edits and deletes messages. There is one for the life of the bot."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._tokens: TTLCache[int, str] = TTLCache(_MAX_TOKENS, _TOKEN_SECONDS)
        self.requests = Requests()
        self.ends = ChannelEnds()
        self.commands: dict[str, int] = {}  # each command's id, once they are registered

    def remember(self, sent: Sent, token: str) -> None:
        """Keeps an interaction's token, which can edit its message without access to the channel."""
        self._tokens[sent.message] = token

    def has_token(self, sent: Sent) -> bool:
        return sent.message in self._tokens

    async def post(self, channel: int, reply: Reply, campaign: int) -> Sent | None:
        """Posts a plain channel message. The caller must call `reply.sent` and send `reply.also`."""
        if reply.private:
            raise ValueError("A private reply can't be posted in a channel.")
        # For a repeated nonce, Discord returns the message that it already made, so retries are safe.
        target, nonce = self._client.get_partial_messageable(channel), secrets.randbits(63)
        try:
            message = await self.requests.retried(
                lambda: parts.send_with(target.send, parts.for_sending(reply, campaign, self.commands), nonce=nonce),
                seconds_for(reply.size),
            )
        except FAILURES as error:
            log.warning("A message could not be posted in its channel (%s).", describe(error))
            return None
        sent = Sent(channel, message.id, private=False)
        self.ends.note(sent)
        return sent

    async def message_user(self, user: int, reply: Reply) -> bool:
        """Sends a direct message. False if it did not arrive, as when the user accepts none."""
        try:
            channel = await self.requests.retried(lambda: self._client.create_dm(discord.Object(user)))
        except FAILURES as error:
            log.warning("A direct message could not be sent (%s).", describe(error))
            return False
        return await self.post(channel.id, reply.replace(private=False), 0) is not None

    async def edit(self, sent: Sent, reply: Reply, campaign: int, *, buttons_only: bool = False) -> Edited:
        """Edits a message, with no retry, so that the next attempt can show newer state."""

        def changes() -> parts.Arguments:
            return parts.for_editing(
                reply, campaign, self.commands, buttons_only=buttons_only, keep_body=reply.keep_body
            )

        return await self._change(
            sent,
            lambda request: self.requests.once(request, seconds_for(reply.size)),
            lambda webhook: parts.send_with(webhook.edit_message, changes(), message_id=sent.message),
            lambda message: parts.send_with(message.edit, changes()),
        )

    async def delete(self, sent: Sent) -> Edited:
        deleted = await self._change(
            sent,
            self.requests.retried,
            lambda webhook: webhook.delete_message(sent.message),
            lambda message: message.delete(),
        )
        if deleted is Edited.DONE:
            self._tokens.pop(sent.message, None)
        return deleted

    async def download(self, file: discord.Attachment) -> bytes:
        if file.size > limits.UPLOAD_BYTES:
            raise Refusal(f"An upload can be at most {limits.UPLOAD_BYTES >> 20} MiB, and that file is larger.")
        try:
            return await self.requests.retried(file.read, seconds_for(file.size // _DOWNLINK_TO_UPLINK))
        except FAILURES:
            raise Refusal("Discord would not hand over that file. Upload it again.") from None

    async def _change(
        self,
        sent: Sent,
        run: Callable[[Sender[object]], Awaitable[object]],
        by_token: Callable[[discord.Webhook], Awaitable[object]],
        by_channel: Callable[[discord.PartialMessage], Awaitable[object]],
    ) -> Edited:
        """Edits or deletes a message with its token if that is known, and otherwise through the channel."""
        if token := self._tokens.get(sent.message):
            webhook = discord.Webhook.partial(self._client.application_id or 0, token, client=self._client)
            outcome = await self._outcome(run(lambda: by_token(webhook)))
            if outcome in (Edited.DONE, Edited.BUSY):
                return outcome
            if self._tokens.get(sent.message) == token:
                self._tokens.pop(sent.message, None)
            if sent.private and outcome is Edited.GONE:
                return outcome
        if sent.private:
            return Edited.UNREACHABLE
        message = self._client.get_partial_messageable(sent.channel).get_partial_message(sent.message)
        return await self._outcome(run(lambda: by_channel(message)))

    async def _outcome(self, change: Awaitable[object]) -> Edited:
        try:
            await change
        except FAILURES as error:
            log.info("A message could not be changed (%s).", describe(error))
            if code_of(error) in (_UNKNOWN_CHANNEL, _UNKNOWN_MESSAGE):
                return Edited.GONE
            if code_of(error) in (_NO_ACCESS, _NO_PERMISSION):
                return Edited.FORBIDDEN
            if is_transient(error) and not self.requests.ended:
                return Edited.BUSY
            return Edited.UNREACHABLE
        return Edited.DONE
