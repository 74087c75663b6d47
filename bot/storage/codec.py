"""Records, events, changes and drafts as JSON, each under the tag that it declares.

This is a stored format: later releases must be able to read it. Values that are at their defaults are left out.
"""

import importlib
import pkgutil
import zlib
from collections.abc import Sequence
from typing import Any, Literal, TypeVar, cast

import orjson
from pydantic import TypeAdapter
from pydantic.fields import FieldInfo

from engine import model, rules
from engine.action.changes import Change, Delta
from engine.model.ids import annotations, per_kind
from engine.model.kinds import EVENTS, RECORDS, Event, Record, adapter

T = TypeVar("T")

# Each kind registers itself when it is imported, and all must be known before anything is loaded.
for _package in (model, rules):
    for _module in pkgutil.walk_packages(_package.__path__, f"{_package.__name__}."):
        importlib.import_module(_module.name)


def encode(value: object) -> bytes:
    return adapter(type(value)).serializer.to_json(value, exclude_defaults=True, by_alias=True, warnings="error")


def dump(value: object) -> str:
    return encode(value).decode()


def load(kind: type[T], text: str | bytes) -> T:
    return cast("T", adapter(kind).validate_json(text))


def read(kind: type[T], data: object) -> T:
    """Like `load`, for JSON that is already parsed."""
    return cast("T", adapter(kind).validator.validate_python(data))


def whole(value: object) -> Any:
    """A value as JSON's dicts and lists, with its defaults too."""
    return adapter(type(value)).dump_python(value, mode="json", by_alias=True)


def checksum(*texts: str) -> int:
    """Detects damage that would still load, such as a changed digit."""
    return zlib.crc32("".join(texts).encode())


def dump_record(record: Record, change: Change | None = None) -> str:
    """A record as JSON, checked to be loadable. If its `change` only moved numbers, only those are checked."""
    body = dump(record)
    if change and change.is_numeric:
        for delta in change.deltas:
            _field_adapter(change.kind, delta.field).validator.validate_python(delta.after)
    elif load(type(record), body) != record:
        raise ValueError(f"A {record.tag} record would not load as it is.")
    return body


def load_record(tag: str, body: str, stored_checksum: int) -> Record:
    if checksum(body) != stored_checksum:
        raise ValueError(f"A {tag} record has changed on disk.")
    return load(RECORDS[tag], body)


def dump_events(events: Sequence[Event]) -> str:
    return (b"[%b]" % b",".join([b'["%b",%b]' % (event.tag.encode(), encode(event)) for event in events])).decode()


def load_events(text: str) -> list[Event]:
    return [read(EVENTS[tag], body) for tag, body in orjson.loads(text)]


@per_kind
def _stored_names(kind: type[Record]) -> dict[str, str]:
    return {name: FieldInfo.from_annotation(held).alias or name for name, held in annotations(kind).items()}


@per_kind
def _field_adapter(kind: type[Record], field: str) -> TypeAdapter[Any]:
    return adapter(annotations(kind)[field])


def _converted(kind: type[Record], delta: Delta, convert: Literal["load", "dump"]) -> Delta:
    """Loads or dumps both sides. A single item is wrapped in a list or a dict, to fit its field's type."""
    if isinstance(delta.before, int) and isinstance(delta.after, int):
        return delta
    field, at = _field_adapter(kind, delta.field), delta.at

    def side(value: Any) -> Any:
        if value is None or isinstance(value, int):
            return value
        held = value if at is None else (value,) if isinstance(at, int) else {at: value}
        if convert == "load":
            done = field.validate_python(held)
        else:
            done = field.dump_python(held, mode="json", exclude_defaults=True, by_alias=True, warnings="error")
        return done if at is None else done[0 if isinstance(at, int) else at]

    return delta._replace(before=side(delta.before), after=side(delta.after))


def _dumped(change: Change) -> object:
    """True for a record that was made, the record for one that was dropped, or else its deltas."""
    if not change.deltas:
        return orjson.Fragment(encode(change.dropped)) if change.dropped else True
    names = _stored_names(change.kind)
    return [(names[delta.field], *_converted(change.kind, delta, "dump")[1:]) for delta in change.deltas]


def dump_changes(changes: Sequence[Change]) -> str:
    return orjson.dumps([(change.kind.tag, change.key, _dumped(change)) for change in changes]).decode()


def _change(tag: str, key: str, body: Any) -> Change:
    kind = RECORDS[tag]
    if not isinstance(body, list):
        return Change(kind, key, made=True) if body is True else Change(kind, key, dropped=read(kind, body))
    fields = {stored: name for name, stored in _stored_names(kind).items()}
    return Change(kind, key, tuple(_converted(kind, Delta(fields[name], *rest), "load") for name, *rest in body))


def load_changes(text: str) -> list[Change]:
    return [_change(*change) for change in orjson.loads(text)]
