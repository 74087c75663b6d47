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

# Strict, as an id that has been through a float has lost its last digits.
Id = Annotated[int, Field(ge=0, lt=2**63, strict=True)]
Count = Annotated[int, Field(ge=0, lt=2**40)]
# A stored name that no field has is an error, so a renamed field can't quietly take its default.
STORED = ConfigDict(extra="forbid", populate_by_name=True, serialize_by_alias=True, defer_build=True)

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
    """Something that is stored, and never changes: `replace` makes a changed copy."""

    model_config = ConfigDict(frozen=True, **STORED)

    def __eq__(self, other: object) -> bool:
        """By the fields alone, which is several times faster than pydantic's own."""
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash(tuple(vars(self).values()))

    def replace(self, **changes: object) -> Self:
        if not changes.keys() <= vars(self).keys():
            raise TypeError(f"{type(self).__name__} has no field {', '.join(changes.keys() - vars(self).keys())}")
        twin = self.__copy__()
        vars(twin).update(changes)
        return twin


class Record(Value):
    """The unit that is stored, changed and undone. Declare one as `class Clue(Record, tag="clue", seen=...)`.

    Players get only the fields named in `shows`; a kind that is seen by all and names none shows them all.
    Kinds that share a `shelf` share their ids. One that is not `exported` means nothing on another server.
    """

    tag: ClassVar[str]
    shelf: ClassVar[str]
    seen: ClassVar[Seen] = Seen.BY_OVERSEERS
    shows: ClassVar[frozenset[str]] = frozenset()
    exported: ClassVar[bool] = True

    def __init_subclass__(
        cls, *, tag: str = "", shelf: str = "", seen: Seen = Seen.BY_OVERSEERS, shows: str = "", exported: bool = True
    ) -> None:
        cls.seen, cls.shows, cls.exported = seen, frozenset(shows.split()), exported
        if shelf or not hasattr(cls, "shelf"):
            cls.shelf = shelf or tag
        if tag:
            cls.tag = tag
            _register(RECORDS, tag, cls)

    @property
    def slot(self) -> int | str:
        """Where it stands on its shelf: its `id`, or 0 for a kind that a game has one of."""
        id: int = vars(self).get("id", 0)
        return id

    @property
    def key(self) -> str:
        return f"{self.shelf}:{self.slot}"

    @property
    def sort_key(self) -> Any:
        return self.slot


class Event:
    """Something that happened in an action. It holds values; its words are found by its type."""

    __slots__ = ()
    tag: ClassVar[str]
    seen: ClassVar[Seen] = Seen.BY_OVERSEERS

    @property
    def beings(self) -> tuple[int, ...]:
        """Those that it names, in fields marked `BeingId`."""
        return tuple(beings_in(self))

    @property
    def about(self) -> str | None:
        """The key of the record, other than a being, whose secrecy it shares."""
        return None


class Draft:
    """What a user has entered so far, kept behind a button."""

    __slots__ = ()
    tag: ClassVar[str]


@dataclass_transform(frozen_default=True)
def stored(kind: type[T]) -> type[T]:
    """A frozen dataclass that is stored inside something else."""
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
