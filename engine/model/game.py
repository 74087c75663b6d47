"""A campaign's game: all of its records, grouped by kind."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeVar, cast

from engine.constants import Track
from engine.model.beings import Being, Entity, Investigator
from engine.model.calls import Call
from engine.model.counters import Counter
from engine.model.house_rules import DEFAULT_RULES, HouseRules
from engine.model.kinds import Record
from engine.model.scene import Group, PastInvestigation, Scene, Threat
from engine.model.tables import STARTER_TABLES, EffectTable, Row

R = TypeVar("R", bound=Record)
RecordMap = dict[Any, Any]

REST = 0  # the place of the rest of the party, who are in no group
_NOTHING: RecordMap = {}
_FROM_THE_START = (Scene(), Threat(), DEFAULT_RULES)
_STARTERS = {
    kind: EffectTable(kind=kind, rows=tuple(Row(text=text) for text in rows)) for kind, rows in STARTER_TABLES.items()
}


def _in_order(records: Iterable[Record]) -> RecordMap:
    return {record.slot: record for record in sorted(records, key=lambda record: record.sort_key)}


class Game:
    """A campaign's records. Only a `Play` changes them, on a copy that shares each collection until it writes to it."""

    def __init__(self, records: Iterable[Record] = ()) -> None:
        collections: dict[str, RecordMap] = {}
        for record in (*_FROM_THE_START, *records):
            collections.setdefault(record.collection, {})[record.slot] = record
        self._collections = {name: _in_order(collection.values()) for name, collection in collections.items()}
        self._own = set[str]()
        self._indexes: dict[object, tuple[RecordMap, RecordMap]] = {}  # shared with its copies

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and list(self.records()) == list(other.records())

    def copy(self) -> "Game":
        twin = Game.__new__(Game)
        twin._collections, twin._own, self._own = self._collections.copy(), set(), set()
        twin._indexes = self._indexes
        return twin

    def _writable(self, name: str) -> RecordMap:
        if name not in self._own:
            self._own.add(name)
            self._collections[name] = self._collections.get(name, _NOTHING).copy()
        return self._collections[name]

    def put(self, record: Record) -> None:
        collection, slot = self._writable(record.collection), record.slot
        last = None if slot in collection else next(reversed(collection.values()), None)
        collection[slot] = record
        if last and record.sort_key < last.sort_key:
            self._collections[record.collection] = _in_order(collection.values())

    def drop(self, record: Record) -> None:
        del self._writable(record.collection)[record.slot]

    def records(self) -> Iterator[Record]:
        for name in sorted(self._collections):
            yield from self._collections[name].values()

    def all(self, kind: type[R]) -> Mapping[Any, R]:
        """All records of a kind, by id, oldest first."""
        return self._collections.get(kind.collection, _NOTHING)

    def index(self, kind: type[R], by: Callable[[R], Hashable]) -> Mapping[Hashable, Sequence[R]]:
        """A kind's records by the value of `by`, without those for which it is false. It is kept until one changes."""
        records = self._collections.get(kind.collection, _NOTHING)
        indexed, index = self._indexes.get((kind, by), (None, _NOTHING))
        if indexed is not records:
            index = {}
            for record in records.values():
                if value := by(record):
                    index.setdefault(value, []).append(record)
            self._own.discard(kind.collection)  # so that the next change is made to a copy
            self._indexes[kind, by] = records, index
        return index

    def get(self, key: str) -> Record | None:
        collection, _, slot = key.partition(":")
        return self._collections.get(collection, _NOTHING).get(int(slot) if slot.isdigit() else slot)

    def version_of(self, record: Record) -> Record | None:
        """The record that has the same key in this game."""
        return self._collections.get(record.collection, _NOTHING).get(record.slot)

    def has_id(self, id: int) -> bool:
        return any(id in collection for collection in self._collections.values())

    @property
    def beings(self) -> Mapping[int, Being]:
        return self._collections.get(Being.collection, _NOTHING)

    @property
    def scene(self) -> Scene:
        return self.all(Scene)[0]

    @property
    def threat(self) -> Threat:
        return self.all(Threat)[0]

    @property
    def rules(self) -> HouseRules:
        return self.all(HouseRules)[0]

    def own_table(self, kind: Track) -> EffectTable | None:
        return self.all(EffectTable).get(kind)

    def table(self, kind: Track) -> EffectTable:
        return self.own_table(kind) or _STARTERS[kind]

    def investigator(self, being: int) -> Investigator:
        return cast("Investigator", self.beings[being])

    def investigators(self) -> list[Investigator]:
        return [being for being in self.beings.values() if isinstance(being, Investigator)]

    def entities(self) -> list[Entity]:
        return [being for being in self.beings.values() if isinstance(being, Entity)]

    def party(self) -> list[Investigator]:
        """All Investigators who are in play, wherever they are."""
        return [being for being in self.beings.values() if type(being) is Investigator and being.in_play]

    # A place is where some of the party are: a group's channel, or REST for those who are in no group.

    def place_at(self, channel: int) -> int:
        return channel if channel in self.all(Group) else REST

    def place_of(self, investigator: int) -> int:
        return next((group.id for group in self.all(Group).values() if investigator in group.beings), REST)

    def places(self) -> list[int]:
        """The places that have someone in play."""
        return sorted({self.place_of(member.id) for member in self.party()})

    @property
    def has_groups(self) -> bool:
        return bool(self.all(Group))

    @property
    def is_split(self) -> bool:
        return self.has_groups and self.places() not in ([], [REST])

    @property
    def fight_place(self) -> int:
        return self.place_at(self.scene.fight_channel)

    def channel_of(self, place: int) -> int:
        """The channel of a place. 0 if the place is REST and its channel is unknown."""
        groups = self.all(Group)
        return place or next((at for group in groups.values() if (at := group.rest_channel) and at not in groups), 0)

    def party_at(self, channel: int) -> list[Investigator]:
        """The group that plays in this channel or, if there is none, the Investigators who are in no group."""
        if not self.has_groups:
            return self.party()
        place = self.place_at(channel)
        return [member for member in self.party() if self.place_of(member.id) == place]

    def party_with(self, being: int) -> list[Investigator]:
        """This Investigator and the others in the same place."""
        return self.party_at(self.place_of(being))

    def is_fighting(self, being: int) -> bool:
        """Whether play is in Rounds and this Investigator is at the fight."""
        scene = self.scene
        if not scene.in_rounds or scene.in_order(being):
            return scene.in_rounds
        return any(member.id == being for member in self.party_at(scene.fight_channel))

    def current(self, player: int | None) -> Investigator | None:
        """The player's Investigator in play, if any."""
        for being in self.beings.values():
            if type(being) is Investigator and being.player == player and being.seat == "playing":
                return being
        return None

    def has_waiting(self, player: int | None) -> bool:
        """Whether the player has a benched or retired Investigator who could return."""
        return any(each.player == player and each.waiting for each in self.investigators())

    def is_running(self, counter: Counter) -> bool:
        """Whether the clock moves this counter."""
        in_play = counter.being is None or self.investigator(counter.being).in_play
        return in_play and counter.runs_in(self.scene.investigation)

    def call(self, call: int) -> Call | None:
        return self.all(Call).get(call)

    def calls(self) -> list[Call]:
        return list(self.all(Call).values())

    def span_of(self, investigation: int) -> range:
        """The range of ids that count as this Investigation: its own, and those of later ones that were undone."""
        later = [id for id in (*self.all(PastInvestigation), self.scene.investigation) if id > investigation]
        return range(investigation, min(later, default=2**63 - 1))

    def is_present(self, investigation: int) -> bool:
        return investigation >= self.scene.investigation
