"""A SimCord server with the bot on it, which can be opened again later with the same ids."""

import hashlib
import io
import json
import shutil
import sqlite3
import time
import zipfile
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Iterator
from contextlib import asynccontextmanager, closing
from pathlib import Path
from typing import Any, NamedTuple
from unittest.mock import patch

import simcord
from discord import InteractionType
from simcord import ResponseMessage
from simcord.actors import _dispatch_actor_interaction
from simcord.backend.models import Message
from simcord.backend.serializers import message_payload

from bot.client import Veil

Json = dict[str, Any]

PRIVATE = 64
MESSAGE_PARTS = ("content", "timestamp", "embeds", "components", "flags")
_TEXT_KEYS = ("content", "title", "description", "text", "label", "value", "placeholder")
_DAY = 86_400


class FixedDice:
    """A die always shows the same face, so a result does not depend on the order in which a release rolls."""

    def roll(self, sides: int) -> int:
        return max(1, sides * 3 // 4)


def parts_of(value: Any) -> Iterator[Json]:
    """Every object within a JSON value."""
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    for each in value if isinstance(value, list) else ():
        yield from parts_of(each)


def _text_of(value: Any) -> str:
    return "\n".join(part[key] for part in parts_of(value) for key in _TEXT_KEYS if isinstance(part.get(key), str))


def picture_phrase(digest: str) -> str:
    """Stands for a picture in an answer's text, so that who sees it is compared too."""
    return f"picture {digest[:12]}"


def _text_of_file(name: str, data: bytes) -> str:
    if name.endswith(".zip"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return "\n".join(_text_of_file(each, archive.read(each)) for each in archive.namelist())
    return data.decode() if name.endswith((".md", ".txt")) else picture_phrase(hashlib.sha256(data).hexdigest())


def controls_on(message: Json) -> Iterator[Json]:
    """Each button, and the first choice of each menu, as a transcript has them."""
    for part in parts_of(message["components"]):
        if "custom_id" in part:
            data = {"custom_id": part["custom_id"], "component_type": part["type"]}
            if "options" in part:
                data["values"] = [each["value"] for each in part["options"][: part["min_values"] or 1]]
            yield {"label": part.get("label") or part["options"][0]["label"], "data": data, "message": message}


class Answer(NamedTuple):
    """What one interaction made the bot send. Its text includes that of its files."""

    messages: list[Json]
    form: Json | None
    files: dict[str, bytes]
    by_channel: dict[int, str]  # the public text
    private: str

    @property
    def public(self) -> str:
        return "".join(self.by_channel.values())

    @property
    def controls(self) -> list[Json]:
        return [control for message in self.messages for control in controls_on(message)]


def _new_bot(path: Path) -> Veil:
    return Veil(path, dice=FixedDice(), pause=0, patience=600, shard_count=1)


class Server:
    """`transcript` gives the ids of the guild, its channels and its users. An id of None is made afresh."""

    def __init__(self, env: simcord.Env, path: Path, folder: Path, transcript: Json) -> None:
        self.env, self.path, self.folder, self.transcript = env, path, folder, transcript
        # SimCord numbers the bot's commands first, so a release with more commands has used the guild's id.
        env.backend._reserved_ids.discard(transcript["guild"])
        self.guild = guild = env.create_guild("Marrow Point", id=transcript["guild"])
        self.channels = {
            name: self._with_id(guild.create_text_channel, name, id) for name, id in transcript["channels"].items()
        }
        self.members = {
            name: guild.add_member(self._with_id(env.create_user, name, id)) for name, id in transcript["users"].items()
        }
        self.first_new_id = env.backend.snowflake()

    @property
    def bot(self) -> Veil:
        return self.env.bot

    def _with_id(self, make: Any, name: str, id: int | None) -> Any:
        id = id or self.env.backend.snowflake()
        with patch.object(self.env.backend, "snowflake", lambda: id):
            return make(name)

    def sql(self, query: str) -> list[Any]:
        with closing(sqlite3.connect(self.path)) as connection:
            return connection.execute(query).fetchall()

    def payload(self, message: Message) -> Json:
        return json.loads(json.dumps(message_payload(self.env.backend, message)))

    def post(self, message: Json) -> Message:
        backend, id, channel = self.env.backend, int(message["id"]), int(message["channel_id"])
        posted = Message(id, channel, backend.bot_user.id, **{key: message[key] for key in MESSAGE_PARTS})
        backend.messages.setdefault(channel, {})[id] = posted
        return posted

    def reset_messages(self) -> None:
        for messages in self.env.backend.messages.values():
            messages.clear()
        for message in self.transcript["live_messages"]:
            self.post(message)

    async def rewind(self) -> None:
        """Back to how the release left it."""
        await self.bot.services.database.close()
        _copy_database(self.folder, self.path)
        self.reset_messages()
        await self.env.restart_bot(_new_bot(self.path))

    async def _answer(self, interaction: Awaitable[Any]) -> Answer:
        backend = self.env.backend
        before = backend.snowflake()
        result = await interaction
        assert result.acknowledged, "no interaction goes unanswered"
        replies = {message.id for message in (result.response, *result.followups) if message}
        every = (message for channel in backend.messages.values() for message in channel.values())
        messages, files, texts = [], {}, defaultdict(str, {None: _text_of(result.modal)})
        for message in [each for each in every if each.id > before or each.id in replies]:
            attached = {file.filename: await file.read() for file in ResponseMessage(self.env, message).attachments}
            messages.append(self.payload(message))
            files |= attached
            said = [_text_of(messages[-1]), *(_text_of_file(*file) for file in attached.items())]
            texts[None if message.is_ephemeral else message.channel_id] += "\n".join(["", *said])
        private = texts.pop(None)
        return Answer(messages, result.modal, files, dict(texts), private)

    async def run(self, user: str, command: str, /, channel: str = "table", **options: Any) -> Answer:
        return await self._answer(self.members[user].slash(self.channels[channel], command, **options))

    async def use(self, user: str, control: Json, channel: str = "table") -> Answer:
        """Sends a tap, a pick or a form as Discord would, even from a message that has since changed."""
        data, message, source = control["data"], control["message"], {}
        if isinstance(message, str):
            message = next(each for each in self.transcript["live_messages"] if each["id"] == message)
        if message:
            stored = self.env.backend.messages.get(int(message["channel_id"]), {}).get(int(message["id"]))
            payload = self.payload(stored or self.post(message)) | message
            source = {"extra": {"message": payload}, "source_message_id": int(message["id"])}
        kind = InteractionType.modal_submit if "components" in data else InteractionType.component
        actor, place = self.members[user], self.channels[channel]
        return await self._answer(_dispatch_actor_interaction(actor, kind.value, place, data, **source))


def _copy_database(folder: Path, path: Path) -> None:
    shutil.copy(folder / "veil.sqlite3", path)
    with closing(sqlite3.connect(path)) as copy, copy:
        # Drafts and deleted campaigns expire by the real date.
        copy.execute("UPDATE drafts SET saved_at = ?", [int(time.time())])
        copy.execute("UPDATE campaigns SET deleted_at = ? WHERE deleted_at IS NOT NULL", [int(time.time())])


@asynccontextmanager
async def open_server(path: Path, folder: Path, transcript: Json, *, days_later: int = 0) -> AsyncIterator[Server]:
    async with simcord.run(_new_bot(path), settle_timeout=60) as env:
        # By default SimCord looks every 50 ms for whether the bot is done.
        env._validate_idle = lambda _: 0.001
        try:
            env.backend.advance_clock(days_later * _DAY)
            server = Server(env, path, folder, transcript)
            await env.settle()
            yield server
        finally:
            await env.bot.services.database.close()


@asynccontextmanager
async def reopen(folder: Path, scratch: Path) -> AsyncIterator[Server]:
    """The server of a folder of fixtures, a day later, on a copy of its database."""
    transcript, path = json.loads((folder / "transcript.json").read_text(encoding="utf-8")), scratch / "copy.sqlite3"
    _copy_database(folder, path)
    async with open_server(path, folder, transcript, days_later=1) as server:
        server.reset_messages()
        yield server
