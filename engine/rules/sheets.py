"""What Investigators and Entities share: joining the campaign, and edits to their sheets."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import field
from typing import Any, Generic, NamedTuple, TypeVar

from engine import limits
from engine.action.changes import Change, change_between
from engine.action.play import Play
from engine.constants import ABILITY_OF, MAX_RANK
from engine.errors import Refusal
from engine.model.beings import Being, Effect, Investigator, Weapon
from engine.model.challenges import Power
from engine.model.events import FieldEdit, SheetEdited, SheetMade
from engine.model.fields import itemised
from engine.model.kinds import defaults, immutable
from engine.model.things import Thing
from engine.names import Names, fold, unused_name

T = TypeVar("T")


class NumberEdit(NamedTuple):
    """A new Rank or count; or, if `relative`, how far it moves."""

    number: int
    relative: bool = False


@immutable
class ListEdit(Generic[T]):
    """Items to add, and the names of those to drop. If `whole`, the added items replace the whole list."""

    add: tuple[T, ...] = ()
    drop: tuple[str, ...] = ()
    whole: bool = False

    def applied(self, items: Sequence[T], name: Callable[[T], Any], *, repeats: bool = False) -> tuple[T, ...]:
        """The items after this edit.

        A new item replaces one with the same name; with `repeats`, further copies are added.
        """
        kept = [] if self.whole else list(items)
        for text in self.drop:
            kept.remove(Names("entry on the sheet", {name(held): held for held in kept}, hint="See /sheet.").find(text))
        placed = set[int]()
        for new in self.add:
            same = (at for at, held in enumerate(kept) if fold(name(held)) == fold(name(new)))
            at = next((at for at in same if not (repeats and at in placed)), len(kept))
            placed.add(at)
            kept[at : at + 1] = [new]
        return tuple(kept)


@immutable
class SheetEdit:
    """Changes to a sheet. `values` has the fields to replace, and `lists` has the edits to list fields."""

    values: Mapping[str, object] = field(default_factory=dict)
    lists: Mapping[str, ListEdit[Any]] = field(default_factory=dict)
    dice: Mapping[str, int] = field(default_factory=dict)
    ranks: Mapping[str, NumberEdit] = field(default_factory=dict)


def claim_name(play: Play, wanted: str, being: int) -> str:
    """A name that is unique among the beings that the actor can see. A hidden Entity with that name is renamed."""
    name = unused_name(wanted, (other.name for other in play.sight.beings() if other.id != being))
    for other in play.game.entities():
        if other.id != being and fold(other.name) == fold(name):
            renamed = unused_name(other.name, (each.name for each in play.game.beings.values()))
            play.update(other.id, name=renamed)
            play.emit(SheetEdited(other.id, (FieldEdit("name", before=other.name, after=renamed),)))
    return name


def add_being(play: Play, being: Being) -> None:
    """Adds a being to the game under a unique name. Refuses at the limit."""
    if len(play.game.beings) >= limits.BEINGS:
        raise Refusal(
            f"A campaign holds at most {limits.BEINGS} beings. An Overseer can make room with /entity remove."
        )
    play.emit(SheetMade(being.id))
    play.put(being.replace(name=claim_name(play, being.name, being.id)))


def ranks_after(ranks: Mapping[str, int], edits: Mapping[str, NumberEdit]) -> dict[str, int]:
    """The Ranks after these edits, in the sheet's order, without those that are 0."""
    merged = dict(ranks)
    for skill, (number, relative) in edits.items():
        rank = ranks.get(skill, 0) + number if relative else number
        merged[skill] = limits.within(f"The Rank in {skill}", rank, 0, MAX_RANK)
    return {skill: merged[skill] for skill in ABILITY_OF if merged.get(skill)}


def edited(being: Being, edit: SheetEdit) -> Being:
    changes = {**edit.values, "dice": being.dice | dict(edit.dice), "ranks": ranks_after(being.ranks, edit.ranks)}
    for name, amendment in edit.lists.items():
        held, items = getattr(being, name), itemised(type(being))[name]
        # An Effect that is kept keeps its kind and its secrecy.
        same = {effect.text: effect for effect in held} if name == "effects" else {}
        amended = amendment.applied(held, items.identify, repeats=name == "gear")
        now = tuple(same.get(items.identify(item), item) for item in amended)
        if len(now) > len(held):
            limits.at_most(items.things, now, items.most)
        changes[name] = now
    if isinstance(being, Investigator) and changes.get("rerolled", being.rerolled) != being.rerolled:
        changes["reroll_secret"] = None
    return being.replace(**changes)


def apply_edit(play: Play, being: Being, edit: SheetEdit) -> bool:
    """Applies an edit to a being, and returns whether anything changed."""
    after, at = edited(being, edit), len(play.events)
    if after.name != being.name and claim_name(play, after.name, being.id) != after.name:
        raise Refusal(f"Someone here is already called {after.name}. Choose another name.")
    if change := change_between(being, after):
        play.put(after)
        play.events.insert(at, SheetEdited(being.id, tuple(_field_edits(change))))
    return bool(change)


def _field_edits(change: Change) -> Iterator[FieldEdit]:
    """The edits to list in the event. Secret fields and secret Effects are left out."""
    for name, before, after, at in change.deltas:
        if name in ("text", "pictures"):
            yield FieldEdit(name)
        elif isinstance(at, str):
            yield FieldEdit(name, at, before or 0, after or 0)
        elif name in itemised(change.kind) and name not in defaults(Thing):
            old, new = (side if at is None else [side] for side in (before, after))
            gone, come = list((Counter(old) - Counter(new)).elements()), list((Counter(new) - Counter(old)).elements())
            yield from (FieldEdit(name, after=value) for item in come if (value := _listed(item)))
            yield from (FieldEdit(name, before=value) for item in gone if (value := _listed(item)))
            if not (gone or come):
                yield FieldEdit(name)
        elif name not in (*defaults(Thing), "reroll_secret"):
            yield FieldEdit(name, before=before, after=after)


def _listed(item: object) -> str | Weapon | None:
    if isinstance(item, Effect):
        return None if item.secret else item.text
    if isinstance(item, Power):
        return item.name
    return item if isinstance(item, str | Weapon) else None
