"""Declaring a kind of record, event or draft: the tag that it is stored under, and who may see it.

Loading, export, erasure, undo and secrecy all follow from these declarations and from the marks in `fields`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Annotated, Any, ClassVar, Self, TypeVar, dataclass_transform

from pydantic import BaseModel, ConfigDict, Field

from engine.model.ids import beings_in

T = TypeVar("T")

# Strict, because an id that was converted to a float has lost its last digits.
Id = Annotated[int, Field(ge=0, lt=2**63, strict=True)]
Count = Annotated[int, Field(ge=0, lt=2**40)]
# An unknown stored field is an error, so that a renamed field can't silently take its default.
STORED = ConfigDict(extra="forbid", populate_by_name=True, serialize_by_alias=True, defer_build=True)

# Pydantic gives each model a set of the fields that were given. Nothing reads it, and it took a quarter of a campaign's
# memory, so all values share an empty one.
_NO_BOOKKEEPING = {"__pydantic_fields_set__": set[str](), "__pydantic_extra__": None, "__pydantic_private__": None}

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


class Value(BaseModel):
    """An immutable stored value. `replace` makes a changed copy."""

    model_config = ConfigDict(frozen=True, **STORED)

    def __eq__(self, other: object) -> bool:
        """Compares only the fields, which is several times faster than pydantic's comparison."""
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash(tuple(vars(self).values()))

    def replace(self, **changes: object) -> Self:
        if not changes.keys() <= vars(self).keys():
            raise TypeError(f"{type(self).__name__} has no field {', '.join(changes.keys() - vars(self).keys())}")
        twin = object.__new__(type(self))
        twin._hold(vars(self) | changes)
        return twin

    def model_post_init(self, _context: object, /) -> None:
        self._hold(vars(self))

    def _hold(self, fields: dict[str, Any]) -> None:
        self.__setstate__({"__dict__": fields, **_NO_BOOKKEEPING})


class Record(Value):
    """The unit that is stored, changed and undone. Declare one as `class Clue(Record, tag="clue", seen=...)`.

    Players get only the fields named in `shows`, or all fields if it is empty and the kind is seen by all. Kinds with
    the same `collection` share their ids. A kind that would mean nothing on another server is not `exported`.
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
        cls.seen, cls.shows, cls.exported = seen, frozenset(shows.split()), exported
        if collection or not hasattr(cls, "collection"):
            cls.collection = collection or tag
        if tag:
            cls.tag = tag
            _register(RECORDS, tag, cls)

    @property
    def slot(self) -> int | str:
        """Its key within its collection: its `id`, or 0 if a game has only one of its kind."""
        id: int = vars(self).get("id", 0)
        return id

    @property
    def key(self) -> str:
        return f"{self.collection}:{self.slot}"

    @property
    def sort_key(self) -> Any:
        return self.slot


class Event:
    """Something that happened in an action. It holds only values, and its wording is looked up by its type."""

    __slots__ = ()
    tag: ClassVar[str]
    seen: ClassVar[Seen] = Seen.BY_OVERSEERS

    @property
    def beings(self) -> tuple[int, ...]:
        """The ids in its fields that are marked `BeingId`."""
        return beings_in(self)

    @property
    def about(self) -> str | None:
        """The key of the record that it is about, unless that is a being. The event is as secret as that record."""
        return None


class Draft:
    """What a user has entered so far, kept behind a button."""

    __slots__ = ()
    tag: ClassVar[str]


@dataclass_transform(frozen_default=True)
def stored(kind: type[T]) -> type[T]:
    """Declares a frozen dataclass that is stored inside something else."""
    kind.__pydantic_config__ = STORED  # type: ignore[attr-defined]
    return dataclass(frozen=True, slots=True)(kind)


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
