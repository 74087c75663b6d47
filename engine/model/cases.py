"""A case as it was prepared, with no state of play: its things, and the `Original` that a game keeps of each."""

from dataclasses import field
from typing import Any, Self

from engine.model.beings import Entity, Investigator, Sheet, Stats
from engine.model.counters import Counter
from engine.model.fields import Title
from engine.model.kinds import Id, Record, defaults, immutable
from engine.model.notes import Note
from engine.model.tables import NamedTable
from engine.model.things import Thing
from engine.names import fold

Piece = Entity | Investigator | Counter | NamedTable
Preparable = Note | Piece

HALVES = ("text", "pictures", "secret", "secret_pictures", "order")
# The fields of each kind that a case sets. The other fields change only in play.
_PREPARED: dict[type[Preparable], tuple[str, ...]] = {
    Note: ("kind", "title", "check"),
    Entity: (*defaults(Stats), "prepared_vitality", "powers"),
    Investigator: tuple(defaults(Sheet)),
    Counter: ("name", "size", "start", "every"),
    NamedTable: ("name", "rows"),
}
_UNPLAYED: dict[type[Preparable], dict[str, Any]] = {
    Note: {"author": 0, "author_name": "", "visibility": "overseer", "investigation": 0, "clock": 0, "written_at": 0},
    Investigator: {"player": 0, "seat": "ready"},
}
_NOUNS: dict[type[Preparable], str] = {
    Entity: "Entity",
    Investigator: "ready-made",
    Counter: "counter",
    NamedTable: "table",
}


def prepared_fields(thing: Preparable) -> dict[str, Any]:
    return {name: getattr(thing, name) for name in (*_PREPARED[type(thing)], *HALVES)}


def unplayed(record: type[Preparable], /, **fields: Any) -> Preparable:
    """A new record with these prepared fields, id 0 and no state of play."""
    return record(id=0, **_UNPLAYED.get(record, {}), **fields)


@immutable
class Item:
    """One thing in a case. `within` is the index of its parent item, and `holder` names a counter's Investigator.

    An item from a file also has its `line`, and `lacks_pictures` if it refers to pictures that were not supplied.
    """

    thing: Preparable
    within: int | None = None
    holder: str = ""
    line: int = field(default=0, compare=False)
    lacks_pictures: bool = field(default=False, compare=False)

    @property
    def title(self) -> str:
        return self.thing.title if isinstance(self.thing, Note) else self.thing.name

    @property
    def noun(self) -> str:
        return self.thing.kind if isinstance(self.thing, Note) else _NOUNS[type(self.thing)]

    @property
    def identity(self) -> str:
        """The key that matches this item to its new version in an edited file."""
        return f"{self.noun}:{fold(self.title)}:{fold(self.holder)}"


@immutable
class Case:
    """A whole case. The opening is a note with the case's title."""

    opening: Item
    items: tuple[Item, ...] = ()

    @property
    def title(self) -> str:
        return self.opening.title


class Original(Thing, Record, tag="original"):
    """A thing as its case file gave it. Updates compare with it, and exports use it if the thing has left the game.

    It has the thing's id, and holds its texts, pictures and filing. `holder` names a counter's Investigator.
    """

    id: Id
    bare: Preparable
    holder: Title = ""

    @classmethod
    def of(cls, thing: Preparable, holder: str = "") -> Self:
        """The original of a thing: its prepared fields, without any changes from play."""
        halves = {name: getattr(thing, name) for name in defaults(Thing)}
        bare = unplayed(type(thing), **prepared_fields(thing)).replace(id=thing.id, **vars(Thing()))
        return cls(id=thing.id, bare=bare, holder=holder, **halves)

    @property
    def thing(self) -> Preparable:
        return self.bare.replace(**{name: getattr(self, name) for name in defaults(Thing)})
