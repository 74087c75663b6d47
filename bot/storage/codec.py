"""Records and events as JSON. This is a stored format: what a release wrote, later ones must read."""

from collections.abc import Sequence
from functools import cache
from typing import Annotated, Any, TypeVar, cast

import orjson
from pydantic import Field, TypeAdapter

from engine import events
from engine.beings import Entity, Investigator
from engine.events import Event
from engine.house_rules import HouseRules
from engine.records import Change, Record
from engine.state import Answer, Call, EffectTable, Scene, Threat

T = TypeVar("T")

AnyBeing = Annotated[Investigator | Entity, Field(discriminator="kind")]
_RECORDS: dict[str, Any] = {
    "being": AnyBeing,
    "scene": Scene,
    "threat": Threat,
    "rules": HouseRules,
    "table": EffectTable,
    "call": Call,
    "answer": Answer,
}


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def encode(value: object) -> bytes:
    return orjson.dumps(value, default=vars)


def dump(value: object) -> str:
    return encode(value).decode()


def load(kind: type[T], text: str) -> T:
    return cast("T", _adapter(cast("Any", kind)).validate_json(text))


@cache
def _record_adapter(kind: str) -> TypeAdapter[Record]:
    return TypeAdapter(_RECORDS[kind])


def _record(key: str, body: object) -> Record:
    return _record_adapter(key.partition(":")[0]).validate_python(body)


def load_record(key: str, text: str) -> Record:
    return _record(key, orjson.loads(text))


def dump_events(happened: Sequence[Event]) -> str:
    return dump([(type(event).__name__, event) for event in happened])


def load_events(text: str) -> list[Event]:
    return [_adapter(getattr(events, name)).validate_python(body) for name, body in orjson.loads(text)]


def dump_changes(changes: Sequence[Change]) -> str:
    return dump([(change.key, change.before, change.after) for change in changes])


def load_changes(text: str) -> list[Change]:
    return [Change(key, old and _record(key, old), new and _record(key, new)) for key, old, new in orjson.loads(text)]
