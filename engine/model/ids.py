"""Marks for the ids that an event holds. Secrecy, history and undo find an event's beings by them."""

import dataclasses
from collections.abc import Callable
from enum import Enum, auto
from functools import cache
from typing import Annotated, Any, ParamSpec, TypeVar, cast, get_args, get_type_hints

P = ParamSpec("P")
T = TypeVar("T")


class IdOf(Enum):
    """What an id names."""

    BEING = auto()
    OTHER = auto()


BeingId = Annotated[int, IdOf.BEING]
OtherId = Annotated[int, IdOf.OTHER]


def per_kind(find: Callable[P, T]) -> Callable[P, T]:
    """Caches a function of a class. It is `functools.cache`, for which mypy wrongly says that a class has no hash."""
    return cast("Callable[P, T]", cache(find))


@per_kind
def annotations(kind: type) -> dict[str, Any]:
    """The annotation of each field of a dataclass, with its marks. Empty for any other type."""
    if dataclasses.is_dataclass(kind):
        hints = get_type_hints(kind, include_extras=True)
        return {field.name: hints[field.name] for field in dataclasses.fields(kind)}
    return {}


def _holds(annotation: Any, marks: tuple[object, ...]) -> bool:
    inner = annotations(annotation).values() if isinstance(annotation, type) else get_args(annotation)
    return any(annotation is mark for mark in marks) or any(_holds(each, marks) for each in inner)


@per_kind
def fields_holding(kind: type, *marks: object) -> tuple[str, ...]:
    """The fields of a kind that have one of these marks, at any depth."""
    return tuple(name for name, annotation in annotations(kind).items() if _holds(annotation, marks))


def beings_in(value: object) -> tuple[int, ...]:
    """The ids in a value's fields that are marked `BeingId`, however deep, in the order of the fields."""
    found: tuple[int, ...] = ()
    for name in fields_holding(type(value), IdOf.BEING):
        held = getattr(value, name)
        for part in held if type(held) is tuple else (held,):
            if part is not None:
                found += (part,) if type(part) is int else beings_in(part)
    return found
