"""Puts a file's things into a game. Begin, Add and Update share these steps."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from engine.action.play import Play
from engine.errors import Refusal, quoted
from engine.model.beings import Being, Entity, Investigator
from engine.model.cases import Case, Item, Original, Preparable, prepared_fields
from engine.model.counters import Counter
from engine.model.notes import Note, Visibility
from engine.model.tables import NamedTable
from engine.model.things import Filing
from engine.names import fold, unused_name
from engine.rules.cases.members import CaseMember, members
from engine.rules.cases.merging import FieldChange
from engine.rules.counters import add_counter, counters_of
from engine.rules.named_tables import put_table
from engine.rules.notes import Writer, write_note
from engine.rules.sheets import add_being


class Updated(NamedTuple):
    """A thing that an update changed, as it was `before` and is `after`."""

    before: Preparable
    after: Preparable
    changes: list[FieldChange]


@dataclass
class Outcome:
    """What a load did, to report to its Overseer. `opening` is a note's id, and the lists of strings hold titles."""

    opening: int = 0
    made: list[str] = field(default_factory=list)
    updated: list[Updated] = field(default_factory=list)
    left: list[str] = field(default_factory=list)  # in the game, and not in the file
    removed: list[str] = field(default_factory=list)  # in the file, and removed in play
    played: list[str] = field(default_factory=list)  # ready-mades that a player has
    put_away: list[str] = field(default_factory=list)
    renamed: list[tuple[str, str]] = field(default_factory=list)  # duplicates: the file's title, and the new one
    remarks: list[tuple[int, str]] = field(default_factory=list)  # each with its line number


class Placing:
    """Puts one file into the present Investigation. Each thing is made by the same rule that its command uses."""

    def __init__(self, play: Play, writer: Writer) -> None:
        self.play, self.game, self.writer = play, play.game, writer
        self.outcome = Outcome()
        self.members = members(self.game, self.game.scene.investigation)
        self._holders: dict[str, int] = {}
        self._taken: dict[str, list[str]] = {}

    def reserve_titles(self, others: Iterable[CaseMember]) -> None:
        """Reserves these members' titles, so that no new note gets the same one."""
        for each in others:
            if not each.is_removed:
                self._taken.setdefault(each.in_play.noun, []).append(each.in_play.title)

    def filing(self, position: int, *, opening: bool = False) -> Filing:
        investigation, file = self.game.scene.investigation, self.outcome.opening
        return Filing(investigation=investigation, position=position, opening=opening, file=file)

    def open_with(self, item: Item, position: int, visibility: Visibility = "overseer") -> None:
        """Makes the file's opening note. Only the first file's opening becomes the Investigation's opening."""
        # The note's filing holds its own id, which is not known until it is made.
        self.outcome.opening = self.play.id
        filing = self.filing(position, opening=not any(each.is_opening for each in self.members))
        self.outcome.opening = self.make(item, filing, visibility).id
        self.refile(f"{Note.collection}:{self.outcome.opening}", file=self.outcome.opening)

    def place(self, case: Case, first: int, updates: Mapping[int, Callable[[Filing], Preparable]] = {}) -> None:
        """Makes each item, or calls its function in `updates`.

        Counters go last, because their holders may come later in the file.
        """
        keys: dict[int, str] = {}
        for at, item in sorted(enumerate(case.items), key=lambda pair: isinstance(pair[1].thing, Counter)):
            filing = self.filing(first + at)
            try:
                thing = updates[at](filing) if at in updates else self.make(item, filing)
            except Refusal as refusal:
                raise Refusal(f"Nothing was loaded. At line {item.line:,}, {quoted(item.title)}: {refusal}") from None
            keys[at] = thing.key
            if isinstance(thing, Investigator):
                self._holders[fold(item.title)] = thing.id
        for at, item in enumerate(case.items):
            if item.within is not None:
                self.refile(keys[at], within=keys[item.within])

    def refile(self, key: str, **changes: object) -> None:
        """Changes the filing of a thing and of its original."""
        for record in (self.game.get(key), self.game.get(f"{Original.collection}:{key.partition(':')[2]}")):
            if isinstance(record, Preparable | Original) and record.filing:
                self.play.put(record.replace(filing=record.filing.replace(**changes)))

    def make(self, item: Item, filing: Filing, visibility: Visibility = "overseer") -> Preparable:
        if isinstance(item.thing, Investigator) and self._is_played(item.title):
            self.outcome.played.append(item.title)
            made: Preparable = item.thing.replace(id=self.play.new_id())
        else:
            self.outcome.made.append(item.title)
            made = self._create(item, filing, visibility)
            self.record_rename(item, made)
        self.play.put(Original.of(item.thing.replace(id=made.id, filing=filing), item.holder))
        return made

    def record_rename(self, item: Item, thing: Preparable) -> None:
        """Records it in the outcome if the thing had to be renamed."""
        if (title := Item(thing).title) != item.title:
            self.outcome.renamed.append((item.title, title))

    def free_name(self, thing: Preparable) -> str:
        """The thing's name, numbered if another thing already has it."""
        if isinstance(thing, Note):
            return unused_name(thing.title, self._taken.get(thing.kind, ()))
        others: Iterable[Being | Counter | NamedTable]
        if isinstance(thing, Counter):
            present = self.game.scene.investigation
            others = (each for each in counters_of(self.game, thing.being) if each.runs_in(present))
        elif isinstance(thing, NamedTable):
            others = self.game.all(NamedTable).values()
        else:
            others = self.game.beings.values()
        return unused_name(thing.name, (each.name for each in others if each.id != thing.id))

    def _create(self, item: Item, filing: Filing, visibility: Visibility) -> Preparable:
        play, game, thing = self.play, self.game, item.thing
        fields: dict[str, Any] = prepared_fields(thing) | {"filing": filing}
        if isinstance(thing, Note):
            id = write_note(play, self.writer, visibility, **fields | {"title": self.free_name(thing)})
            return game.all(Note)[id]
        if isinstance(thing, NamedTable):
            del fields["name"]
            id = put_table(play, self.free_name(thing), **fields)
            return game.all(NamedTable)[id]
        if isinstance(thing, Counter):
            holder = self._holder(item)
            fields["name"] = self.free_name(thing.replace(being=holder))
            id = add_counter(play, owner=holder, count=fields.pop("start"), **fields)
            return game.all(Counter)[id]
        being = thing.replace(id=play.new_id(), filing=filing, name=self.free_name(thing))
        add_being(play, being.replace(vitality=being.prepared_vitality) if isinstance(being, Entity) else being)
        return being

    def _is_played(self, name: str) -> bool:
        """Whether a player has a living Investigator with this name."""
        theirs = (each for each in self.game.investigators() if each.seat != "ready" and not each.dead)
        return any(fold(each.name) == fold(name) for each in theirs)

    def _holder(self, item: Item) -> int | None:
        if not item.holder:
            return None
        holder = self.game.beings.get(self._holders.get(fold(item.holder), 0))
        if holder is None or holder.out in ("dead", "retired"):
            present = (each for each in self.game.investigators() if each.out not in ("dead", "retired"))
            holder = next((each for each in present if fold(each.name) == fold(item.holder)), None)
        if holder is None:
            remark = f"No Investigator here is called {quoted(item.holder)}, so this counter is yours, and hidden."
            self.outcome.remarks.append((item.line, remark))
        return holder.id if holder else None
