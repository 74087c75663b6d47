"""Marks that say what a stored field holds, and the functions that use them to check input and erase users.

A mark's limit applies only to input. Loading ignores it, so lowering a limit never makes stored data unreadable.
"""

import dataclasses
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import lru_cache, partial
from typing import Annotated, Any, TypeVar, cast, get_args

from engine import limits
from engine.errors import Refusal
from engine.model.ids import annotations, fields_holding, per_kind
from engine.model.kinds import Id, Value
from engine.names import clean_being_name, clean_name

T = TypeVar("T")


@dataclass(frozen=True)
class Words:
    """Marks text that a user typed. `clean` tidies or refuses it.

    /forget keeps `shared` text, which belongs to the game. It always removes a `remark` from the history.
    """

    clean: Callable[[str], str] = str
    shared: bool = False
    remark: bool = False


@dataclass(frozen=True)
class Items:
    """Marks a list that is changed and undone item by item. Items are identified by their field `by`, or by value.

    If `editable`, an undo can remove an added item even after it has been edited.
    """

    things: str
    most: int
    by: str = ""
    editable: bool = False

    def identify(self, item: Any) -> object:
        return getattr(item, self.by) if self.by else item


class Mark(StrEnum):
    """The marks that take no settings. They are strings, which hash faster as keys of the caches below."""

    KEYWORD = auto()  # one of the game's or the bot's own words
    AMOUNT = auto()  # undo moves it back by as much as the action moved it
    OWNER = auto()  # a user; erasing them deletes the record
    AUTHOR = auto()  # a user; erasing them blanks the record's text
    MENTION = auto()  # a user; erasing them sets this field to None


@lru_cache(maxsize=1024)
def clean_effect(text: str) -> str:
    if effect := limits.one_line("An Effect", text, limits.EFFECT):
        return effect
    raise Refusal("An Effect is empty. Give it some text.")


def clean_text(text: str) -> str:
    return limits.printable("The text", text.replace("\r\n", "\n"), limits.THING_TEXT)


clean_remark = partial(limits.one_line, "A note or a reason", most=limits.REASON)
clean_occupation = partial(limits.one_line, "An occupation", most=limits.NAME)
clean_title = partial(limits.one_line, "A title", most=limits.TITLE)

Keyword = Annotated[str, Mark.KEYWORD]
Name = Annotated[str, Words(clean_name)]
BeingName = Annotated[str, Words(clean_being_name)]
Title = Annotated[str, Words(clean_title)]
Remark = Annotated[str, Words(clean_remark, remark=True)]
Text = Annotated[str, Words(clean_text)]
EffectText = Annotated[str, Words(clean_effect, shared=True)]
Owner = Annotated[Id, Mark.OWNER]
Author = Annotated[Id, Mark.AUTHOR]
Mention = Annotated[Id | None, Mark.MENTION]


def _marks_in(annotation: Any) -> Iterator[object]:
    for part in get_args(annotation):
        if isinstance(part, Words | Items | Mark):
            yield part
        else:
            yield from _marks_in(part)


@per_kind
def marks(kind: type) -> dict[str, tuple[object, ...]]:
    return {name: tuple(_marks_in(annotation)) for name, annotation in annotations(kind).items()}


@per_kind
def marked(kind: type, mark: Mark) -> tuple[str, ...]:
    return tuple(name for name, held in marks(kind).items() if mark in held)


@per_kind
def itemised(kind: type) -> dict[str, Items]:
    """The `Items` mark of each list field of a kind."""
    return {name: mark for name, held in marks(kind).items() for mark in held if isinstance(mark, Items)}


def _rewritten(value: Any, rewrite: Callable[[object, Any], Any], whole: Callable[[Any], Any] | None = None) -> Any:
    """A copy with `rewrite` applied to each marked field at any depth, and `whole` applied to each nested value."""
    if type(value) is tuple:
        return tuple(_rewritten(item, rewrite, whole) for item in value)
    kind = type(value)
    changes: dict[str, Any] = {}
    for name, held in marks(kind).items():
        now = before = getattr(value, name)
        for mark in reversed(held):
            now = rewrite(mark, now)
        if (now := _rewritten(now, rewrite, whole)) != before:
            changes[name] = now
    if changes:
        value = value.replace(**changes) if isinstance(value, Value) else dataclasses.replace(value, **changes)
    return whole(value) if whole else value


def without_words(value: T, *, only_remarks: bool = False) -> T:
    """A copy with the text that users typed blanked, at any depth."""

    def blank(mark: object, held: Any) -> Any:
        if not isinstance(mark, Words) or mark.shared or (only_remarks and not mark.remark):
            return held
        return type(held)() if isinstance(held, str | tuple) else None

    return cast("T", _rewritten(value, blank))


def without_user(value: T, user: int) -> T:
    """A copy without the text that this user wrote, and without any mention of them."""

    def without_authorship(part: Any) -> Any:
        kind = type(part)
        signed = [name for name in marked(kind, Mark.AUTHOR) if getattr(part, name) == user]
        return without_words(part).replace(**dict.fromkeys(signed, 0)) if signed else part

    return cast(
        "T",
        _rewritten(
            value, lambda mark, held: None if (mark, held) == (Mark.MENTION, user) else held, without_authorship
        ),
    )


def users_in(value: object) -> set[int]:
    """The users who own, wrote or are mentioned in a value, at any depth."""
    if isinstance(value, tuple):
        return set[int]().union(*map(users_in, value))
    users = set[int]()
    for name in fields_holding(type(value), Mark.OWNER, Mark.AUTHOR, Mark.MENTION):
        held = getattr(value, name)
        users |= {held} if type(held) is int else users_in(held)
    return users - {0}


def within_limits(value: T) -> T:
    """An imported value with its text cleaned. Refuses it if it breaks a limit on input."""

    def check(mark: object, held: Any) -> Any:
        if isinstance(mark, Words):
            return tuple(map(mark.clean, held)) if isinstance(held, tuple) else mark.clean(held)
        if isinstance(mark, Items):
            limits.at_most(mark.things, held, mark.most)
        return held

    return cast("T", _rewritten(value, check))
