"""Loading a case, as one action that tells the table nothing but the opening."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from engine.action.entry import ActionKind
from engine.action.play import Play, action
from engine.errors import Refusal, quoted
from engine.model.beings import Being, Entity, Investigator
from engine.model.cases import HALVES, Case, Item, prepared_fields
from engine.model.counters import Counter
from engine.model.fields import Title
from engine.model.filing import Filing
from engine.model.kinds import Event, Record, event
from engine.model.notes import Note, Visibility
from engine.model.originals import Original, Piece
from engine.model.scene import PastInvestigation, Scene
from engine.model.showings import Showable
from engine.model.tables import NamedTable
from engine.model.things import Thing
from engine.names import fold
from engine.rules.cases import matching
from engine.rules.cases.gathering import gather_case, holder_of, pieces
from engine.rules.counters import Move, add_counter, change_counter
from engine.rules.investigations import begin_investigation
from engine.rules.named_tables import put_table
from engine.rules.notes import Writer, write_note
from engine.rules.sheets import admit, claim_name


@event("case_added")
class CaseAdded(Event):
    """A case file is put into the present Investigation."""

    title: Title


@dataclass
class Outcome:
    """What a load did, for its Overseer. All but `opening`, which is a note's id, are lists of titles."""

    opening: int = 0
    made: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    left: list[str] = field(default_factory=list)  # in the game, and not in the file
    played: list[str] = field(default_factory=list)  # ready-mades that a player has
    put_away: list[str] = field(default_factory=list)
    remarks: list[tuple[int, str]] = field(default_factory=list)  # each with its line


@action(ActionKind.PREPARATION)
def begin_case(play: Play, case: Case, writer: Writer) -> Outcome:
    """A new Investigation, in which all of the case is fresh, even if it has been played here before."""
    game, loading = play.game, _Loading(play, writer)
    last = game.scene.investigation
    untouched = game.scene == Scene() and not game.beings and not game.all(Note) and not pieces(game)
    begin_investigation(play, case.title)
    if untouched:
        play.drop(game.all(PastInvestigation)[last])
    told = list(play.events)
    loading.put_away([piece for piece in pieces(game) if _leaves_with_its_case(play, piece)], last)
    loading.clear_the_way(case.items, last)
    loading.outcome.opening = loading.open_with(case.opening, "table")
    loading.place(case, {}, first=1)
    play.events[:] = told
    return loading.outcome


@action(ActionKind.PREPARATION)
def add_case(play: Play, case: Case, writer: Writer) -> Outcome:
    """Into the present Investigation. What is there already is updated, and keeps what play has done to it."""
    loading, present = _Loading(play, writer), play.game.scene.investigation
    title, here = case.title, gather_case(play.game, present)
    matched = matching.match(case, here)
    same = matching.is_the_same_case(case, here, matched)
    if same:
        loading.open_with(case.opening, "overseer", here.opening)
    else:
        case = _as_an_annex(case)
        matched = matching.match(case, here)
        if 0 not in matched:
            # Another case's kitchen must not take the place of one that the table can read.
            matched = {at: item for at, item in matched.items() if not _is_known(item)}
    updating = {item.source.key for item in matched.values() if item.source}
    rest = [item for item in here.items if item.source and item.source.key not in updating]
    loading.clear_the_way([item for at, item in enumerate(case.items) if at not in matched], present)
    loading.place(case, matched, first=1 if same else len(rest) + 1)
    loading.leave(rest, first=len(case.items) + 1 if same else 1)
    play.events[:] = [CaseAdded(title)]
    play.keep_secret()
    return loading.outcome


def _as_an_annex(case: Case) -> Case:
    """Beside another case, its opening is a note like any other."""
    moved = (item if item.within is None else replace(item, within=item.within + 1) for item in case.items)
    return Case(case.opening, (case.opening, *moved))


def _is_known(item: Item) -> bool:
    return isinstance(item.source, Showable) and item.source.known_to_any


def _leaves_with_its_case(play: Play, piece: Piece) -> bool:
    """A player's Investigator keeps their counters, as they do their gear."""
    if isinstance(piece, Counter) and piece.being is not None:
        return play.game.investigator(piece.being).seat == "ready" and _is_loaded(play.game.beings[piece.being])
    return _is_loaded(piece)


def _is_loaded(thing: Thing) -> bool:
    return thing.filing is not None and thing.filing.loaded


class _Loading:
    """The steps that beginning a case and adding one share. Each thing is made by the rule behind its command."""

    def __init__(self, play: Play, writer: Writer) -> None:
        self._play, self._game, self._writer = play, play.game, writer
        self.outcome = Outcome()
        self._holders: dict[str, int] = {}

    def put_away(self, leaving: Iterable[Piece], investigation: int) -> None:
        """They stay in the export of their own Investigation, or else of this one."""
        by_key = {piece.key: piece for piece in leaving}
        for counter in self._game.all(Counter).values():
            if counter.being is not None and self._game.beings[counter.being].key in by_key:
                by_key[counter.key] = counter
        for piece, holder in [(piece, holder_of(self._game, piece)) for piece in by_key.values()]:
            filed = piece.replace(filing=piece.filing or Filing.last_in(investigation))
            self._play.put(Original.of(filed, holder))
            self._play.drop(piece)
            self.outcome.put_away.append(piece.name)

    def clear_the_way(self, items: Iterable[Item], investigation: int) -> None:
        """What has a new thing's name gives way to it, unless the table is facing it."""
        wanted = {item.identity for item in items}
        spare = (piece for piece in pieces(self._game) if not isinstance(piece, Entity) or not piece.known_to_any)
        twins = (piece for piece in spare if Item(piece, holder=holder_of(self._game, piece)).identity in wanted)
        self.put_away([twin for twin in twins if not self._game.scene.in_order(twin.id)], investigation)

    def open_with(self, opening: Item, visibility: Visibility, old: Item | None = None) -> int:
        filing = self._filing(opening, 0).replace(opening=True)
        if old and isinstance(old.source, Note):
            self._update(opening, old, filing)
            return old.source.id
        self.outcome.made.append(opening.title)
        return write_note(self._play, self._writer, visibility, filing=filing, **prepared_fields(opening.thing))

    def place(self, case: Case, matched: dict[int, Item], first: int) -> None:
        """Counters go last, as their Investigators may stand below them in the file."""
        placed: dict[int, Any] = {}
        for at, item in sorted(enumerate(case.items), key=lambda pair: isinstance(pair[1].thing, Counter)):
            filing = self._filing(item, first + at)
            try:
                placed[at] = self._update(item, matched[at], filing) if at in matched else self._make(item, filing)
            except Refusal as refusal:
                raise Refusal(f"Nothing was loaded. At line {item.line:,}, {quoted(item.title)}: {refusal}") from None
            if isinstance(item.thing, Investigator) and placed[at].id in self._game.beings:
                self._holders[fold(item.title)] = placed[at].id
        for at, item in enumerate(case.items):
            if item.within is not None:
                container = placed[item.within]
                key = container.bare.key if isinstance(container, Original) else container.key
                self._refile(placed[at].key, within=key)

    def leave(self, items: Iterable[Item], first: int) -> None:
        for position, item in enumerate(items, first):
            self.outcome.left.append(item.title)
            if item.source and (filing := matching.filing_of(item)) and filing.loaded:
                self._refile(item.source.key, position=position)

    def _filing(self, item: Item, position: int) -> Filing:
        return Filing(investigation=self._game.scene.investigation, position=position, digests=matching.digests(item))

    def _refile(self, key: str, **changes: object) -> None:
        record = self._game.get(key)
        if isinstance(record, Thing) and record.filing:
            self._play.put(record.replace(filing=record.filing.replace(**changes)))

    def _played(self, name: str) -> Investigator | None:
        theirs = (each for each in self._game.investigators() if each.seat != "ready" and not each.dead)
        return next((each for each in theirs if fold(each.name) == fold(name)), None)

    def _make(self, item: Item, filing: Filing) -> Record:
        play, game, thing = self._play, self._game, item.thing
        if isinstance(thing, Investigator) and self._played(thing.name):
            self.outcome.played.append(item.title)
            play.put(original := Original.of(thing.replace(id=play.new_id(), filing=filing)))
            return original
        self.outcome.made.append(item.title)
        halves = {name: getattr(thing, name) for name in HALVES} | {"filing": filing}
        if isinstance(thing, Note):
            id = write_note(play, self._writer, "overseer", filing=filing, **prepared_fields(thing))
            return game.all(Note)[id]
        if isinstance(thing, NamedTable):
            id = put_table(play, thing.name, thing.rows, **halves)
            return game.all(NamedTable)[id]
        if isinstance(thing, Counter):
            id = add_counter(play, thing.name, thing.size, self._holder(item), thing.start, every=thing.every, **halves)
            return game.all(Counter)[id]
        being = thing.replace(id=play.new_id(), filing=filing)
        admit(play, being.replace(vitality=being.prepared_vitality) if isinstance(being, Entity) else being)
        if (name := game.beings[being.id].name) != thing.name:
            self.outcome.remarks.append((item.line, f"Someone here is called {thing.name}, so this one is {name}."))
        return game.beings[being.id]

    def _holder(self, item: Item) -> int | None:
        if not item.holder:
            return None
        holder = self._game.beings.get(self._holders.get(fold(item.holder), 0))
        if holder is None or holder.out in ("dead", "retired"):
            present = (each for each in self._game.investigators() if each.out not in ("dead", "retired"))
            holder = next((each for each in present if fold(each.name) == fold(item.holder)), None)
        if holder is None:
            remark = f"No Investigator here is called {quoted(item.holder)}, so this counter is yours, and hidden."
            self.outcome.remarks.append((item.line, remark))
        return holder.id if holder else None

    def _update(self, item: Item, old: Item, filing: Filing) -> Record:
        assert old.source
        play, edits = self._play, matching.edits(item, old)
        record = self._game.get(old.source.key)
        if isinstance(record, Original):
            self.outcome.played.append(item.title)
            play.put(Original.of(record.piece.replace(filing=filing, **edits), record.holder))
            return record
        if edits:
            self.outcome.updated.append(item.title)
        match record:
            case Note():
                play.put(record.replace(filing=filing, **edits))
            case Counter():
                self._update_counter(record, filing, edits)
            case Being():
                self._update_being(record.replace(filing=filing), edits)
            case NamedTable():
                play.put(record.replace(filing=filing, **edits))
        return old.source

    def _update_counter(self, counter: Counter, filing: Filing, edits: dict[str, Any]) -> None:
        halves = {name: edits.pop(name) for name in ("name", *HALVES) if name in edits}
        if edits:
            restarted = Move(edits["start"]) if "start" in edits and counter.count == counter.start else None
            change_counter(self._play, counter.id, restarted, **edits)
        self._play.put(self._game.all(Counter)[counter.id].replace(filing=filing, **halves))

    def _update_being(self, being: Being, edits: dict[str, Any]) -> None:
        """An Entity keeps its wounds. A file neither defeats one nor brings one back."""
        after = being.replace(**edits)
        if "name" in edits:
            after = after.replace(name=claim_name(self._play, after.name, being.id))
        if isinstance(being, Entity) and "prepared_vitality" in edits and being.vitality:
            wounds = max(being.prepared_vitality - being.vitality, 0)
            after = after.replace(vitality=max(edits["prepared_vitality"] - wounds, 1))
        self._play.put(after)
