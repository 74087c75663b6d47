"""The messages that the loopback Discord holds, and Discord's rules for making and changing them."""

import time
from collections import defaultdict
from dataclasses import dataclass, field

from benchmarks.discord_objects import Json, message

_NEW, _THINKING, _DEFERRED_UPDATE, _UPDATE = 4, 5, 6, 7
_EDITABLE = ("content", "embeds", "components")


class Refused(Exception):
    """Its arguments are a status, and Discord's code for the error."""


@dataclass
class _Exchange:
    """One interaction, as its token finds it."""

    channel: int
    tapped: Json | None
    began: float = field(default_factory=time.monotonic)
    answered: bool = False
    thinking: bool = False
    original: str = ""
    made: list[str] = field(default_factory=list)


class Messages:
    """`standing` has each message by its id. With a `deadline`, a first response that is later than that is refused."""

    def __init__(self) -> None:
        self.standing: dict[str, Json] = {}
        self.by_channel: defaultdict[int, dict[str, Json]] = defaultdict(dict)  # the same, oldest first
        self.deadline: float | None = None
        self._exchanges: dict[str, _Exchange] = {}
        self._nonces: dict[str, Json] = {}

    def begin(self, interaction: Json) -> None:
        exchange = _Exchange(int(interaction["channel_id"]), interaction.get("message"))
        self._exchanges.setdefault(interaction["token"], exchange)

    def answering(self, interaction: Json) -> list[Json]:
        """The messages that were made with its token."""
        return [self.standing[id] for id in self._exchanges[interaction["token"]].made if id in self.standing]

    def respond(self, token: str, kind: int, data: Json) -> Json | None:
        exchange = self._exchanges[token]
        if exchange.answered:
            raise Refused(400, 40060)
        if self.deadline and time.monotonic() > exchange.began + self.deadline:
            raise Refused(404, 10062)
        exchange.answered = True
        if kind in (_NEW, _THINKING):
            exchange.original = self.follow_up(token, data)["id"]
            exchange.thinking = kind == _THINKING
        elif kind in (_DEFERRED_UPDATE, _UPDATE) and exchange.tapped:
            exchange.original = exchange.tapped["id"]
            self.standing.setdefault(exchange.original, dict(exchange.tapped))
            self.change("PATCH", exchange.original, data)
        return self.standing.get(exchange.original)

    def follow_up(self, token: str, data: Json) -> Json:
        exchange = self._answered(token)
        if exchange.thinking:
            return self.change_by_token("PATCH", token, "@original", data)
        made = self.post(exchange.channel, data | {"enforce_nonce": False})
        exchange.made.append(made["id"])
        return made

    def post(self, channel: int, data: Json) -> Json:
        if data.get("enforce_nonce") and data["nonce"] in self._nonces:
            return self._nonces[data["nonce"]]
        made = message(data, channel)
        self.standing[made["id"]] = self.by_channel[channel][made["id"]] = made
        if "nonce" in data:
            self._nonces[data["nonce"]] = made
        return made

    def change_by_token(self, method: str, token: str, id: str, data: Json) -> Json:
        exchange = self._answered(token)
        if id not in ("@original", exchange.original, *exchange.made):
            raise Refused(404, 10008)
        if method == "PATCH":
            exchange.thinking = False
        return self.change(method, exchange.original if id == "@original" else id, data)

    def change(self, method: str, id: str, data: Json) -> Json:
        """Gets, edits or deletes."""
        if id not in self.standing:
            raise Refused(404, 10008)
        if method == "DELETE":
            self.by_channel[int(self.standing[id]["channel_id"])].pop(id, None)
            return self.standing.pop(id)
        self.standing[id].update({key: data[key] for key in _EDITABLE if key in data})
        return self.standing[id]

    def _answered(self, token: str) -> _Exchange:
        if not self._exchanges[token].answered:
            raise Refused(404, 10015)
        return self._exchanges[token]
