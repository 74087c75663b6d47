"""A Discord on 127.0.0.1: gateway and REST. It checks no permissions, and fails only where it is told to."""

from __future__ import annotations

import asyncio
import itertools
import json
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any, Self

from aiohttp import WSMsgType, web
from cachetools import FIFOCache

from benchmarks.discord_messages import Messages, Refused
from benchmarks.discord_objects import (
    APP,
    EPHEMERAL,
    Json,
    channel_id,
    control_name,
    guild,
    guild_id,
    message,
    snowflake,
    user,
    walk,
)
from benchmarks.mishaps import AS_USUAL, DROP, GLOBAL_LIMIT, RETRY_AFTER, SILENCE, Mishap
from benchmarks.rate_limit import ChannelLimit

# Sees each request's method, path and body first. It may wait, then give a mishap, or a status and a code to fail with.
Interference = Callable[[str, list[str], Any], Awaitable[Mishap | tuple[int, int] | None]]


def _way_in(interaction: Json) -> str:
    data = interaction["data"]
    if "custom_id" in data:
        return control_name(data["custom_id"], *data.get("values", ())[:1]) + " form" * (interaction["type"] == 5)
    below = [option["name"] for option in data.get("options", ()) if option["type"] == 1]
    return " ".join([data["name"], *below]) if interaction["type"] == 2 else ""


def _json(body: Any, status: int = 200, headers: dict[str, str] | None = None) -> web.Response:
    return web.Response(status=status, body=json.dumps(body).encode(), content_type="application/json", headers=headers)


def _error(status: int, code: int) -> web.Response:
    return _json({"code": code, "message": "Refused by the loopback Discord."}, status)


async def _spoil(request: web.Request, answer: int) -> web.Response:
    """A mishap's answer."""
    if answer in (429, GLOBAL_LIMIT):
        everywhere = answer == GLOBAL_LIMIT
        headers = {"Via": "1.1 loopback", "Retry-After": "1"} | ({"X-RateLimit-Global": "true"} if everywhere else {})
        return _json({"message": "Too fast.", "retry_after": RETRY_AFTER, "global": everywhere}, 429, headers)
    while answer == SILENCE and request.transport:  # noqa: ASYNC110 (aiohttp has no event for a client that has left)
        await asyncio.sleep(0.05)
    if answer == DROP and request.transport:
        request.transport.abort()
    return _error(max(answer, 500), 0)


@dataclass
class Reply:
    """The bot's answer to one interaction; a deferred answer is complete once it is filled in."""

    kind: int = 0
    data: Json = field(default_factory=dict)
    files: dict[str, bytes] = field(default_factory=dict)
    message: Json | None = None
    requests: int = 0
    seconds: float = 0.0
    where: tuple[int, int] = (0, 0)
    source: Json | None = None  # the message whose button was pressed
    interaction: int = 0
    user: int = 0  # the number of the user who sent it
    also: list[Reply] = field(default_factory=list)  # its follow-ups, as they arrive

    @property
    def ephemeral(self) -> bool:
        return bool((self.data.get("flags") or 0) & EPHEMERAL)

    @property
    def text(self) -> str:
        keys = ("content", "title", "description", "name", "value", "text", "label")
        return "\n".join(n[k] for n in walk(self.data) for k in keys if isinstance(n.get(k), str))


class DiscordServer:
    """Serve with `async with`. With `record`, it keeps each request in `sent`, and what users see in `messages`."""

    def __init__(self, guilds: int = 1, record: bool = True) -> None:
        self.guilds, self.record = guilds, record
        self.commands: list[Json] = []
        self.sent: list[tuple[str, str, Any]] = []
        self.routes: Counter[str] = Counter()
        self.messages = Messages()
        self.interfere: Interference | None = None
        self.channel_limit: ChannelLimit | None = None
        self.uplink: float | None = None  # the bytes a second that the bot can send
        self.reached: set[str] = set()  # the commands run, and the controls and forms used
        self.last_request = 0.0
        self._lately: FIFOCache[str, Reply] = FIFOCache(1_000)
        self._waiting: dict[str, tuple[Reply, asyncio.Future[None]]] = {}
        self._uploads: dict[str, bytes] = {}
        self._socket: web.WebSocketResponse | None = None
        self._sequence = itertools.count(1)
        self._connected = asyncio.Event()

    async def __aenter__(self) -> Self:
        app = web.Application(client_max_size=64 << 20)
        app.router.add_get("/", self._gateway)
        app.router.add_get("/files/{id}", self._download)
        app.router.add_route("*", "/api/v10/{path:.*}", self._rest)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.address = f"127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._runner.cleanup()

    async def deliver(self, interaction: Json, seconds: float = 15, times: int = 1) -> Reply:
        home = int(interaction.get("guild_id", 0))
        self.reached.add(_way_in(interaction))
        reply = Reply(where=((home >> 22) - 100_000_000_000, int(interaction["channel_id"]) - home - 1))
        reply.source, reply.interaction = interaction.get("message"), int(interaction["id"])
        reply.user = int(interaction.get("member", interaction)["user"]["id"]) - int(user(0)["id"])
        self._lately[interaction["token"]] = reply
        done = asyncio.get_running_loop().create_future()
        self._waiting[interaction["token"]] = reply, done
        started = time.perf_counter()
        try:
            for _ in range(times):
                await self._dispatch("INTERACTION_CREATE", interaction)
            await asyncio.wait_for(done, seconds)
        finally:
            self._waiting.pop(interaction["token"], None)
        reply.seconds = time.perf_counter() - started
        return reply

    async def quiet(self, seconds: float = 0.02) -> None:
        """Waits for follow-ups and edits to stop coming."""
        seen = None
        while seen != self.last_request:
            seen = self.last_request
            await asyncio.sleep(seconds)

    async def _dispatch(self, event: str, data: Json) -> None:
        assert self._socket is not None
        if self.record and event == "INTERACTION_CREATE":
            self.messages.begin(data)
        await self._socket.send_json({"op": 0, "t": event, "s": next(self._sequence), "d": data})

    async def _gateway(self, request: web.Request) -> web.WebSocketResponse:
        self._socket = socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41_250}})
        async for frame in socket:
            op = json.loads(frame.data)["op"] if frame.type is WSMsgType.TEXT else None
            if op == 1:
                await socket.send_json({"op": 11})
            elif op == 6:
                await self._dispatch("RESUMED", {})
            elif op == 2:
                await self._dispatch(
                    "READY",
                    {
                        "v": 10,
                        "user": user(APP),
                        "session_id": "loopback",
                        "shard": [0, 1],
                        "resume_gateway_url": f"ws://{self.address}/",
                        "application": {"id": str(APP), "flags": 0},
                        "guilds": [{"id": str(guild_id(i)), "unavailable": True} for i in range(self.guilds)],
                    },
                )
                for index in range(self.guilds):
                    await self._dispatch("GUILD_CREATE", guild(index))
                self._connected.set()
        return socket

    async def _download(self, request: web.Request) -> web.Response:
        id = request.match_info["id"]
        return await self._serve(request, ["files", id], None, lambda: web.Response(body=self._uploads[id]))

    async def _rest(self, request: web.Request) -> web.Response:
        parts = request.match_info["path"].split("/")
        body: Any = None
        files: dict[str, bytes] = {}
        if request.content_type in ("multipart/form-data", "application/x-www-form-urlencoded"):
            for key, part in (await request.post()).items():
                if isinstance(part, web.FileField):
                    files[part.filename] = part.file.read()
                elif key == "payload_json":
                    body = json.loads(part)
        elif request.can_read_body:
            body = await request.json()
        self.routes[f"{request.method} {parts[0]}"] += 1
        self.last_request = time.perf_counter()
        if self.record:
            self.sent.append((request.method, "/".join(parts), body))
        if self.uplink:
            await asyncio.sleep(sum(map(len, files.values())) / self.uplink)

        def take() -> web.Response:
            headers = None
            if self.channel_limit and (bucket := self.channel_limit.bucket(request.method, parts)):
                wait, headers = self.channel_limit.count(bucket)
                if wait:
                    return _json({"message": "Too fast.", "retry_after": wait, "global": False}, 429, headers)
            try:
                answer = self._answer(request.method, parts, body, files)
            except Refused as refusal:
                return _error(*refusal.args)
            return web.Response(status=204) if answer is None else _json(answer, headers=headers)

        return await self._serve(request, parts, body, take)

    async def _serve(
        self, request: web.Request, parts: list[str], body: Any, take: Callable[[], web.Response]
    ) -> web.Response:
        fault = await self.interfere(request.method, parts, body) if self.interfere else None
        if fault is None:
            return take()
        if not isinstance(fault, Mishap):
            return _error(*fault)
        await asyncio.sleep(fault.late)
        if fault.answer == AS_USUAL:
            return take()
        if fault.taken:
            take()
        return await _spoil(request, fault.answer)

    def _keep(self, method: str, parts: list[str], body: Any) -> Json | None:
        """Applies a request to the messages, and gives a copy of the one that it is about."""
        kept, data = None, body or {}
        match parts:
            case ["interactions", _, token, "callback"]:
                kept = self.messages.respond(token, data["type"], data.get("data") or {})
            case ["webhooks", _, token]:
                kept = self.messages.follow_up(token, data)
            case ["webhooks", _, token, "messages", id]:
                kept = self.messages.change_by_token(method, token, id, data)
            case ["channels", channel, "messages"]:
                kept = self.messages.post(int(channel), data)
            case ["channels", _, "messages", id]:
                kept = self.messages.change(method, id, data)
        return kept and dict(kept)

    def _answer(self, method: str, parts: list[str], body: Any, files: dict[str, bytes]) -> Any:
        kept = self._keep(method, parts, body) if self.record else None
        match parts:
            case ["interactions", ident, token, "callback"]:
                sent = self._receive(token, body["type"], body.get("data") or {}, files, kept)
                return {
                    "interaction": {"id": ident, "type": 2, "response_message_id": sent["id"]},
                    "resource": {"type": body["type"], "message": sent},
                }
            case ["webhooks", _, token, *_] if method in ("POST", "PATCH"):
                return self._receive(token, 0, body, files, kept, edit=method == "PATCH")
            case ["webhooks", *_] if method == "GET":
                return kept or message({}, channel_id(0))
            case ["channels", ident, "messages", *rest] if method in ("POST", "PATCH", "GET"):
                return kept or message(body or {}, int(ident)) | ({"id": rest[0]} if rest else {})
            case ["users", "@me", "channels"]:
                recipient = user(0) | {"id": str(body["recipient_id"])}
                return {"id": recipient["id"], "type": 1, "recipients": [recipient]}
            case ["users", "@me"]:
                return user(APP)
            case ["oauth2", "applications", "@me"] | ["applications", "@me"]:
                return {
                    "id": str(APP),
                    "name": "bot",
                    "description": "",
                    "icon": None,
                    "bot_public": False,
                    "bot_require_code_grant": False,
                    "owner": user(0),
                    "verify_key": "",
                    "flags": 0,
                }
            case ["gateway", *_]:
                return {
                    "url": f"ws://{self.address}/",
                    "shards": 1,
                    "session_start_limit": {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1},
                }
            case ["applications", _, *_, "commands"]:
                if method == "PUT" and body:
                    self.commands = [
                        {"description": ""} | c | {"id": str(snowflake()), "application_id": str(APP), "version": "1"}
                        for c in body
                    ]
                return self.commands
        return None

    def _receive(
        self, token: str, kind: int, data: Json, files: dict[str, bytes], kept: Json | None, edit: bool = False
    ) -> Json:
        if token not in self._waiting or self._waiting[token][1].done():
            first = self._lately.get(token)
            made = kept or message(data, channel_id(*first.where) if first else channel_id(0))
            if first and not (edit or kind):
                first.also.append(Reply(data=data, files=files, message=made, where=first.where))
            return made
        reply, done = self._waiting[token]
        reply.requests += 1
        reply.kind = kind or reply.kind
        source = reply.source if kind == 7 or (edit and reply.kind == 6) else None
        if source:
            data = {key: source[key] for key in ("content", "embeds", "components")} | data
            kept_ids = {str(each["id"]) for each in data.get("attachments", ())}
            files = {
                a["filename"]: self._uploads[a["id"]] for a in source["attachments"] if a["id"] in kept_ids
            } | files
        flags = (source or (reply.data if reply.kind == 5 and not kind else data)).get("flags") or 0
        reply.data, reply.files = data | {"flags": flags}, files
        reply.message = kept or message(reply.data, channel_id(*reply.where))
        if source:
            reply.message["id"] = source["id"]
        if kind not in (5, 6):
            done.set_result(None)
        return reply.message
