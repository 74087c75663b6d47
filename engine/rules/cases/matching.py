"""Finding a file's things among those that a game has, and what the file has changed in each since it was loaded."""

import zlib
from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from typing import Any

from pydantic_core import to_json

from engine.model.cases import Case, Item, prepared_fields
from engine.model.filing import Filing
from engine.model.things import Thing

_IDENTITY = "identity"


def _digest(value: object) -> int:
    return zlib.crc32(to_json(value))


def digests(item: Item) -> dict[str, int]:
    return {name: _digest(value) for name, value in (prepared_fields(item.thing) | {_IDENTITY: item.identity}).items()}


def filing_of(item: Item) -> Filing | None:
    return item.source.filing if isinstance(item.source, Thing) else None


def _as_loaded(item: Item) -> Mapping[str, int]:
    filing = filing_of(item)
    return filing.digests if filing else {}


def _first_identity(item: Item) -> int:
    """Whatever it has been renamed to by command."""
    return _as_loaded(item).get(_IDENTITY) or _digest(item.identity)


def _container(case: Case, item: Item) -> int:
    return 0 if item.within is None else _first_identity(case.items[item.within])


# The surest first. Things that share a title are told apart by their words and by where they lie.
_LIKENESSES: tuple[tuple[Callable[[Case, Item], Hashable], bool], ...] = (
    (lambda case, item: (item.identity, _container(case, item), item.thing.text), True),
    (lambda case, item: (item.identity, _container(case, item)), False),
    (lambda _, item: (item.identity, item.thing.text), False),
    (lambda _, item: item.identity, False),
    (lambda _, item: _first_identity(item), False),
)


def match(file: Case, game: Case) -> dict[int, Item]:
    """The game's item for each of the file's that has one, by its index. Where in doubt, a thing is new, and hidden."""
    pairs: dict[int, int] = {}
    for likeness, interchangeable in _LIKENESSES:
        alike: dict[Hashable, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
        for side, (case, paired) in enumerate(((file, set(pairs)), (game, set(pairs.values())))):
            for at, item in enumerate(case.items):
                if at not in paired:
                    alike[likeness(case, item)][side].append(at)
        for new, old in alike.values():
            if interchangeable or len(new) == len(old) == 1:
                pairs.update(zip(new, old, strict=False))
    return {new: game.items[old] for new, old in pairs.items()}


def is_the_same_case(file: Case, game: Case, matched: Mapping[int, Item]) -> bool:
    """By its title; or, if that is new, by most of its things."""
    title = _digest(file.opening.identity)
    if game.opening.source is None or title in (_digest(game.opening.identity), _first_identity(game.opening)):
        return True
    added_before = any(_first_identity(item) == title for item in game.items)
    return not added_before and 2 * len(matched) > max(len(file.items), len(game.items))


def edits(new: Item, old: Item) -> dict[str, Any]:
    """The fields that the file has changed. So what a command changed stays, unless the file changed it too."""
    loaded, held = _as_loaded(old), prepared_fields(old.thing)
    return {
        name: value
        for name, value in prepared_fields(new.thing).items()
        if value != held[name] and _digest(value) != loaded.get(name)
        if not (new.lacks_pictures and name.endswith("pictures") and held[name])
    }
