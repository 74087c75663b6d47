"""Declaring a kind of record, event or draft: the tag that it is stored under, and who may see it.

Loading, export, erasure, undo and secrecy all follow from these declarations and from the marks in `fields`.
"""

from collections.abc import Callable
from dataclasses import MISSING, dataclass, field, fields
from enum import Enum, auto
from typing import Annotated, Any, ClassVar, Self, TypeVar, dataclass_transform

from pydantic import ConfigDict, Field, TypeAdapter

from engine.model.ids import beings_in, per_kind

T = TypeVar("T")

# Strict, because an id that was converted to a float has lost its last digits.
Id = Annotated[int, Field(ge=0, lt=2**63, strict=True)]
Count = Annotated[int, Field(ge=0, lt=2**40)]
# An unknown stored field is an error, so that a renamed field can't silently take its default.
STORED = ConfigDict(extra="forbid", populate_by_name=True, serialize_by_alias=True)

RECORDS: dict[str, type["Record"]] = {}
EVENTS: dict[str, type["Event"]] = {}
DRAFTS: dict[str, type["Draft"]] = {}


class Seen(Enum):
    """Who may see a kind of thing. `engine.action.visibility` applies it."""

    BY_OVERSEERS = auto()
    BY_ALL = auto()
    ONCE_REVEALED = auto()  # a record that is not `hidden`; an event whose subjects the viewer may all see
    BY_ITS_AUDIENCE = auto()  # a record with an `audience`, an `author`, and the beings that it was `shown_to`
    OF_INVESTIGATORS = auto()  # an event, unless it is about an Entity


def _register(kinds: dict[str, Any], tag: str, kind: type) -> None:
    if kinds.setdefault(tag, kind) is not kind:
        raise TypeError(f"{kind.__name__} and {kinds[tag].__name__} are both stored as {tag}")


@dataclass_transform(frozen_default=True, kw_only_default=True, field_specifiers=(field,))
class Value:
    """An immutable stored value. Each subclass is a dataclass, which pydantic checks when it is saved or loaded.

    It is not a pydantic model, as those take three times the memory, and their fields are slower to read.
    """

    __pydantic_config__ = STORED

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True, kw_only=True)(cls)

    def replace(self, **changes: object) -> Self:
        """A changed copy. It is several times faster than `dataclasses.replace`."""
        held = self.__dict__ | changes
        if len(held) > len(self.__dict__):
            raise TypeError(f"{type(self).__name__} has no field {', '.join(changes.keys() - vars(self).keys())}")
        twin = object.__new__(type(self))
        object.__setattr__(twin, "__dict__", held)
        return twin


@per_kind
def defaults(kind: Any) -> dict[str, Any]:
    """The default of each field of a kind of value, or None if it has none."""

    def default(each: Any) -> object:
        if each.default_factory is not MISSING:
            return each.default_factory()
        return None if each.default is MISSING else each.default

    return {each.name: default(each) for each in fields(kind)}


@per_kind
def adapter(kind: Any) -> TypeAdapter[Any]:
    """Pydantic's checker and encoder for a type."""
    return TypeAdapter(kind)


class Record(Value):
    """The unit that is stored, changed and undone. Declare one as `class Clue(Record, tag="clue", seen=...)`.

    Players get only the fields named in `shows`, or all fields if it is empty and the kind is seen by all. Kinds with
    the same `collection` share their ids. A kind that has no meaning on another server is not `exported`.
    """

    tag: ClassVar[str]
    collection: ClassVar[str]
    seen: ClassVar[Seen] = Seen.BY_OVERSEERS
    shows: ClassVar[frozenset[str]] = frozenset()
    exported: ClassVar[bool] = True

    def __init_subclass__(
        cls,
        *,
        tag: str = "",
        collection: str = "",
        seen: Seen = Seen.BY_OVERSEERS,
        shows: str = "",
        exported: bool = True,
    ) -> None:
        super().__init_subclass__()
        cls.seen, cls.shows, cls.exported = seen, frozenset(shows.split()), exported
        if collection or not hasattr(cls, "collection"):
            cls.collection = collection or tag
        if tag:
            cls.tag = tag
            _register(RECORDS, tag, cls)

    @property
    def slot(self) -> int | str:
        """Its key within its collection: its `id`, or 0 if a game has only one of its kind."""
        id: int = getattr(self, "id", 0)
        return id

    @property
    def key(self) -> str:
        return f"{self.collection}:{self.slot}"

    @property
    def sort_key(self) -> Any:
        return self.slot


class Event:
    """Something that happened in an action. It holds only values, and its wording is looked up by its type."""

    __slots__ = ("_beings",)
    tag: ClassVar[str]
    seen: ClassVar[Seen] = Seen.BY_OVERSEERS

    @property
    def beings(self) -> tuple[int, ...]:
        """The ids in its fields that are marked `BeingId`. Cached, since secrecy, history and wording all ask."""
        if (found := getattr(self, "_beings", None)) is None:
            found = self._beings = beings_in(self)
        return found

    @property
    def about(self) -> str | None:
        """The key of the record that it is about, unless that is a being. The event is as secret as that record."""
        return None


class Draft:
    """What a user has entered so far, kept behind a button."""

    __slots__ = ()
    tag: ClassVar[str]


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def immutable(kind: type[T]) -> type[T]:
    """Declares a dataclass that mypy keeps frozen. One that Python keeps frozen takes four times as long to make."""
    return dataclass(slots=True, unsafe_hash=True)(kind)


@dataclass_transform(frozen_default=True)
def stored(kind: type[T]) -> type[T]:
    """Declares an immutable dataclass that is stored inside something else."""
    kind.__pydantic_config__ = STORED  # type: ignore[attr-defined]
    return immutable(kind)


def _tagged(kinds: dict[str, Any], tag: str, **declared: object) -> Callable[[type[T]], type[T]]:
    def declare(plain: type[T]) -> type[T]:
        kind = stored(plain)
        for name, value in {"tag": tag, **declared}.items():
            setattr(kind, name, value)
        _register(kinds, tag, kind)
        return kind

    return declare


@dataclass_transform(frozen_default=True)
def event(tag: str, seen: Seen = Seen.BY_OVERSEERS) -> Callable[[type[T]], type[T]]:
    return _tagged(EVENTS, tag, seen=seen)


@dataclass_transform(frozen_default=True)
def draft(tag: str) -> Callable[[type[T]], type[T]]:
    return _tagged(DRAFTS, tag)


def id_in(key: str) -> int:
    """The id in a record's key."""
    return int(key.partition(":")[2])
