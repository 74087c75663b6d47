"""What a user does in a scenario, one interaction at a time."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from benchmarks.discord_objects import Json, channel_id, control_name, message, user, walk
from benchmarks.discord_server import Reply
from benchmarks.loopback import Loopback
from bot.messages.replies import Control

GM = 0
_BUTTON, _MENU = 2, 3
# The share of the floor's rate that each kind must reach, for each message that it sends. Files and set-up have none.
RC, PLAY, OTHER = 0.45, 0.20, 0.0


@dataclass
class Seat:
    """One server during a scenario, with what the bot has shown there."""

    wire: Loopback
    server: int
    replies: list[Reply] = field(default_factory=list)

    def at(self, channel: int = 0) -> tuple[int, int]:
        return self.server, channel


Step = Callable[[Seat], Json]
# In place of a step: the next ones act on the first follow-up to the latest reply.
FOLLOW_UP = None
# In place of a count of changes to undo, where the dice decide how many there were.
AS_MADE = -1


@dataclass(frozen=True)
class Scenario:
    """The last of `steps` is timed. Then `after` and `undo` put the campaign back as it was."""

    name: str
    target: float
    steps: list[Step | None]
    undo: int = 0
    after: list[Step] = field(default_factory=list)
    bare: bool = False  # one of its replies is a private line and no more, which is otherwise taken for a refusal


def run(by: int, name: str, /, channel: int = 0, **options: Any) -> Step:
    """An option may be a function of the seat, for a value from an earlier reply."""

    def step(seat: Seat) -> Json:
        given = {key: value(seat) if callable(value) else value for key, value in options.items()}
        return seat.wire.interaction(2, by, seat.at(channel), seat.wire.command(name, given))

    return step


def command(target: float, by: int, name: str, undo: int = 0, /, **options: Any) -> Scenario:
    return Scenario(f"/{name}", target, [run(by, name, **options)], undo)


def type_in(by: int, name: str, option: str, typed: str, **others: Any) -> Step:
    return lambda seat: seat.wire.interaction(
        4, by, seat.at(), seat.wire.command(name, others | {option: typed}, option)
    )


def tap(by: int, label: str, back: int = 1) -> Step:
    return lambda seat: seat.wire.tap(by, seat.replies[-back], label)


def pick(by: int, *names: str) -> Step:
    """Each name is an entry's value, or else a part of its label."""

    def step(seat: Seat) -> Json:
        reply = seat.replies[-1]
        entries = [entry for part in walk(reply.data["components"]) for entry in part.get("options", ())]
        found = [
            [entry for entry in entries if entry["value"] == name] or [e for e in entries if name in e["label"]]
            for name in names
        ]
        if not all(found):
            raise LookupError(f"no {names} in a menu on: {reply.text[:200]}")
        return seat.wire.choice(by, reply, *(each[0]["value"] for each in found))

    return step


def offered(reply: Reply) -> dict[str, Json]:
    """The first button or menu entry of each control on a reply, by the control's name."""
    found: dict[str, Json] = {}
    for part in walk(reply.data.get("components")):
        for each in part.get("options") or [part] if part.get("type") in (_BUTTON, _MENU) else ():
            found.setdefault(control_name(part["custom_id"], each.get("value", "")), each)
    return found


def use(by: int, control: str) -> Step:
    """Taps or picks a control on the latest reply, whatever its label."""

    def step(seat: Seat) -> Json:
        reply = seat.replies[-1]
        part = offered(reply)[control]
        return seat.wire.choice(by, reply, part["value"]) if "value" in part else seat.wire.press(by, reply, part)

    return step


def submit(by: int, **changes: Any) -> Step:
    return lambda seat: seat.wire.submission(by, seat.replies[-1], **changes)


def press(by: int, control: Control, *values: int | Callable[[Seat], Any], picked: bool = False) -> Step:
    """A control that only a mishap or an earlier release would have posted. If `picked`, it is a menu of one value."""

    def step(seat: Seat) -> Json:
        given = [value(seat) if callable(value) else value for value in values]
        data: Json = {"custom_id": control.at(*given).custom_id(0), "component_type": 2}
        if picked:
            data = {"custom_id": control.at().custom_id(0), "component_type": 3, "values": given}
        return seat.wire.interaction(3, by, seat.at(), data) | {"message": message({}, channel_id(*seat.at()))}

    return step


def right_click(by: int, name: str, text: str) -> Step:
    def step(seat: Seat) -> Json:
        target = message({"content": text}, channel_id(*seat.at())) | {"author": user(1)}
        data = seat.wire.named(name) | {"target_id": target["id"], "resolved": {"messages": {target["id"]: target}}}
        return seat.wire.interaction(2, by, seat.at(), data)

    return step


def suggested(seat: Seat) -> str:
    return str(seat.replies[-1].data["choices"][0]["value"])


def exported(seat: Seat) -> tuple[str, bytes]:
    return next(next(iter(reply.files.items())) for reply in seat.replies if reply.files)


def latest_action(seat: Seat) -> int:
    return seat.replies[-1].interaction
