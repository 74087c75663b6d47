"""Merging three versions of a thing: as it was loaded, as it is in play, and as the file now has it."""

import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from pydantic_core import to_json

from engine.model.cases import Item, prepared_fields
from engine.model.fields import itemised
from engine.rules.cases.members import CaseMember

# Stands for a loaded value that was not kept. It equals nothing, so any difference counts as a change on both sides.
_UNKNOWN: Any = object()
_TEXTS = ("text", "secret")


class FieldChange(NamedTuple):
    """A field before and after an update. `replaced` is any edit made in play that the update overwrote."""

    field: str
    before: Any
    after: Any
    replaced: Any = None


def digest(value: object) -> int:
    return zlib.crc32(to_json(value))


def _loaded_fields(member: CaseMember, file: Mapping[str, Any]) -> dict[str, Any]:
    """The member's fields as they were loaded, as far as they are known."""
    filing, original = member.filing, member.original
    if filing and filing.digests:
        versions = (*prepared_fields(member.thing).items(), *file.items())
        return {name: value for name, value in versions if digest(value) == filing.digests.get(name)}
    if filing and original and original.filing and original.filing.revision == filing.revision:
        return prepared_fields(original.thing)
    return {}


def _merge_value(loaded: Any, played: Any, file: Any) -> tuple[Any, Any]:
    """The merged value, and the value from play if the file overwrote it."""
    if file in (loaded, played):
        return played, None
    return file, None if played == loaded else played


def _merge_entries(
    loaded: Any, played: Mapping[Any, Any], file: Mapping[Any, Any]
) -> tuple[dict[Any, Any], dict[Any, Any]]:
    """Merges three dicts into the result and the overwritten entries.

    Keys are in the file's order, then those added in play. A key removed in play stays removed.
    """
    known = {} if loaded is _UNKNOWN else loaded
    merged, replaced = {}, {}
    for key in {**file, **played}:
        if key in played or key not in known:
            merged[key], replaced[key] = _merge_value(known.get(key), played.get(key), file.get(key))
    return _present(merged), _present(replaced)


def _present(entries: Mapping[Any, Any]) -> dict[Any, Any]:
    return {key: value for key, value in entries.items() if value is not None}


def _by_identity(items: Iterable[Any], identify: Callable[[Any], object]) -> dict[object, Any]:
    """The items keyed by identity and occurrence number, so that duplicates are kept."""
    seen, entries = Counter[object](), dict[object, Any]()
    for item in items:
        seen[name := identify(item)] += 1
        entries[name, seen[name]] = item
    return entries


def _own_lines(played: str, *others: Any) -> str:
    """The lines of `played` that are in none of the other versions."""
    known = {line.strip() for other in others if other is not _UNKNOWN for line in other.splitlines()}
    return "\n".join(line for line in played.splitlines() if line.strip() and line.strip() not in known)


def _merge_field(kind: type, name: str, loaded: Any, played: Any, file: Any) -> tuple[Any, Any]:
    value, replaced = _merge_value(loaded, played, file)
    if replaced is None:
        return value, None
    if name in _TEXTS:
        return file, _own_lines(played, loaded, file)
    if items := itemised(kind).get(name):
        lists = (each if each is _UNKNOWN else _by_identity(each, items.identify) for each in (loaded, played, file))
        merged, lost = _merge_entries(*lists)
        return tuple(merged.values()), tuple(lost.values())
    return _merge_entries(loaded, played, file) if isinstance(file, dict) else (value, replaced)


def file_fields(item: Item, member: CaseMember) -> dict[str, Any]:
    """The item's fields from the file. If the file came without its pictures, the loaded pictures are kept."""
    fields, had = prepared_fields(item.thing), member.as_loaded.thing
    if item.lacks_pictures:
        given = {*item.thing.pictures, *item.thing.secret_pictures}
        for name in ("pictures", "secret_pictures"):
            kept = (picture for picture in getattr(had, name) if picture in fields[name] or picture not in given)
            fields[name] = tuple(dict.fromkeys((*kept, *fields[name])))
    return fields


def merge(member: CaseMember, file: Mapping[str, Any]) -> Iterator[FieldChange]:
    """The changes that the file makes to a member. If play changed the same value or item, the file wins."""
    loaded, kind = _loaded_fields(member, file), type(member.thing)
    for name, played in prepared_fields(member.thing).items():
        value, replaced = _merge_field(kind, name, loaded.get(name, _UNKNOWN), played, file[name])
        if name == "pictures" and file[name] != loaded.get(name):
            value = tuple(each for each in value if each in file[name] or each not in file["secret_pictures"])
        if value != played:
            yield FieldChange(name, played, value, replaced or None)
