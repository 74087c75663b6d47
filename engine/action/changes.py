"""What an action changed in a record, field by field and item by item, and how to revert it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from engine.errors import Conflict
from engine.model.fields import Mark, itemised, marked
from engine.model.ids import per_kind
from engine.model.kinds import Record, immutable


class Delta(NamedTuple):
    """A field's value before and after.

    If `at` is set, the values are of the item at that index or key, and None means that there was no item.
    """

    field: str
    before: Any
    after: Any
    at: int | str | None = None


@immutable
class Change:
    """What one action did to one record: it `made` it, `dropped` it, or changed its fields (`deltas`)."""

    kind: type[Record]
    key: str
    deltas: tuple[Delta, ...] = ()
    made: bool = False
    dropped: Record | None = None

    @property
    def is_numeric(self) -> bool:
        """Whether it changed only whole numbers, as most actions do."""
        for _, _, after, at in self.deltas:
            if type(after) is not int or at is not None:
                return False
        return bool(self.deltas)

    def of(self, *fields: str) -> list[Delta]:
        """The deltas of these fields."""
        return [delta for delta in self.deltas if delta.field in fields]

    def part(self, delta: Delta) -> object:
        """The identity of the item that the delta changed, or None if it changed the whole field."""
        if not isinstance(delta.at, int):
            return delta.at
        return itemised(self.kind)[delta.field].identify(delta.before if delta.after is None else delta.after)


def item_deltas(field: str, before: Sequence[Any], after: Sequence[Any], identify: Callable[[Any], Any]) -> list[Delta]:
    """A delta for each item that was added, changed or removed.

    If the list was reordered or has duplicates, there is one delta for the whole list.
    """
    old, new = ({identify(item): item for item in items} for items in (before, after))
    repeats = len(old) < len(before) or len(new) < len(after)
    if repeats or [name for name in old if name in new] != [name for name in new if name in old]:
        return [Delta(field, before, after)]
    changed = [Delta(field, item, new.get(name), at) for at, (name, item) in enumerate(old.items())]
    added = [Delta(field, None, item, at) for at, (name, item) in enumerate(new.items()) if name not in old]
    return [delta for delta in changed if delta.before is not delta.after and delta.before != delta.after] + added


def field_deltas(
    before: Mapping[str, Any], after: Mapping[str, Any], identities: Mapping[str, Callable[[Any], Any]]
) -> Iterator[Delta]:
    for field in [field for field, new in after.items() if new is not before[field]]:
        if (old := before[field]) == (new := after[field]):
            continue
        if field in identities:
            yield from item_deltas(field, old, new, identities[field])
        elif isinstance(new, dict):
            yield from (Delta(field, old.get(at), new.get(at), at) for at in old | new if old.get(at) != new.get(at))
        else:
            yield Delta(field, old, new)


@per_kind
def _identities(kind: type[Record]) -> dict[str, Callable[[Any], Any]]:
    return {field: items.identify for field, items in itemised(kind).items()}


def change_between(before: Record | None, after: Record | None) -> Change | None:
    if before and after:
        deltas = tuple(field_deltas(vars(before), vars(after), _identities(type(after))))
        return Change(type(after), after.key, deltas) if deltas else None
    if after:
        return Change(type(after), after.key, made=True)
    return Change(type(before), before.key, dropped=before) if before else None


def _reverted_items(change: Change, items: Sequence[Any], deltas: Sequence[Delta]) -> tuple[Any, ...] | None:
    """The list with these deltas reverted, or None if one of their items has changed since."""
    mark = itemised(change.kind)[deltas[0].field]
    held, now = {mark.identify(item): item for item in items}, list(items)
    if mark.editable:
        # An added item is removed even if it was edited later. An edit to an item that is gone is skipped.
        present = [(delta, held.get(change.part(delta))) for delta in deltas]
        deltas = [
            delta._replace(after=item) if delta.before is None else delta
            for delta, item in present
            if item is not None or delta.after is None
        ]
    if any(held.get(change.part(delta)) != delta.after for delta in deltas):
        return None
    for delta in deltas:
        if delta.after is not None:
            at = now.index(delta.after)
            now[at : at + 1] = [] if delta.before is None else [delta.before]
    for delta in deltas:
        if delta.after is None and isinstance(delta.at, int):
            now.insert(delta.at, delta.before)
    return tuple(now)


def put_back(record: Record, change: Change) -> Record:
    """The record with this change reverted. Later changes to its other fields and items are kept."""
    changed_since = Conflict("Something that it changed has changed again since.", change.key)
    fields: dict[str, Any] = {}
    for field in dict.fromkeys(delta.field for delta in change.deltas):
        now, deltas = getattr(record, field), change.of(field)
        first = deltas[0]
        if field in marked(change.kind, Mark.AMOUNT):
            fields[field] = now - (first.after - first.before)
        elif first.at is None:
            if now != first.after:
                raise changed_since
            fields[field] = first.before
        elif isinstance(now, dict):
            if any(now.get(delta.at) != delta.after for delta in deltas):
                raise changed_since
            merged = now | {delta.at: delta.before for delta in deltas}
            fields[field] = {at: value for at, value in merged.items() if value is not None}
        elif (items := _reverted_items(change, now, deltas)) is not None:
            fields[field] = items
        else:
            raise changed_since
    return record.replace(**fields)
