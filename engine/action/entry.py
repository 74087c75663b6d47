"""A finished action, as the journal keeps it."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import field, replace
from enum import IntEnum
from typing import NamedTuple, TypeVar

from engine.action.changes import Change
from engine.model import events as ev
from engine.model.audience import Audience
from engine.model.beings import Being
from engine.model.kinds import Event, immutable
from engine.model.notes import Note
from engine.model.scene import Scene

E = TypeVar("E", bound=Event)


class ActionKind(IntEnum):
    """What sort of action an entry is. The numbers are stored."""

    ROLL = 1  # a check, an attack, First Aid or plain dice
    REROLL = 2
    CHANGE = 3  # an Overseer's direct change, which can be undone even if no value changed
    TIME = 4
    CALL = 5
    ANSWER = 6
    SHEET = 7  # a change to a sheet, which its player may undo
    PREPARATION = 8
    REVEAL = 9
    SPOTLIGHT = 10
    NOTE = 11  # writing, which is not play: /history leaves it out
    UNDO = 12
    REDO = 13


UNDO_AND_REDO = (ActionKind.UNDO, ActionKind.REDO)
# These kinds may not use the storage that a full campaign reserves for play.
WRITING = (ActionKind.SHEET, ActionKind.PREPARATION, ActionKind.NOTE)


class Part(IntEnum):
    """How a being took part in an entry. If several apply, the highest counts."""

    NAMED = 0
    SECRET_CHECK = 1
    PUBLIC_CHECK = 2
    SPOTLIGHT = 3


class Tally(NamedTuple):
    """The running sum of one player's public rolls of one die."""

    player: int
    sides: int
    rolls: int
    total: int


class ReplacedAnswer(NamedTuple):
    """The answer to a call that a reroll replaced: its entry, and whose it was."""

    entry: int
    being: int


EVERYWHERE = -1


class Witnesses(NamedTuple):
    """The Investigators in one place of a split party, and the indexes of the entry's events that they saw.

    If `place` is EVERYWHERE, the events are those that everyone may know of.
    """

    place: int
    beings: Sequence[int]
    events: Sequence[int]

    @property
    def saw_nothing(self) -> bool:
        """Whether it only says that `place` was another group's at the time."""
        return not (self.beings or self.events)


@immutable
class Entry:
    """One action: what happened, what it changed, and what it did to earlier entries."""

    id: int
    kind: ActionKind
    author: int
    audience: Audience
    investigation: int
    clock: int
    moment: int  # the scene's `moment` after the action
    reason: str
    events: Sequence[Event]
    changes: Sequence[Change] = ()
    # The key and name of each thing in it that the table could see at the time, and that may be hidden later.
    seen: Mapping[str, str] = field(default_factory=dict)
    users: Sequence[int] = ()  # the users, other than the author, whose words or records it holds
    undone: Sequence[int] = ()
    restored: Sequence[int] = ()
    # The entries that it made public, each with its former audience. An undo makes them secret again.
    revealed: Sequence[tuple[int, Audience]] = ()
    replaces: ReplacedAnswer | None = None
    stands: bool = True
    rerolled_since: Sequence[int] = ()  # the beings whose answers in it have been replaced by a reroll
    rerolled_as: int = 0  # the id of the reroll that replaced it
    # The `undone` and `restored` entries themselves, oldest first. They are loaded for display, not stored.
    affected: Sequence["Entry"] = field(default=(), compare=False)
    as_overseer: bool = False  # its author was an Overseer, and can't undo it after losing that role
    erased: bool = False  # /forget has removed its changes
    witnesses: Sequence[Witnesses] = ()  # empty if the party was together

    @property
    def groups(self) -> list[Witnesses]:
        """The groups of a split party that saw the action."""
        return [group for group in self.witnesses if group.place != EVERYWHERE and not group.saw_nothing]

    @property
    def is_undo_or_redo(self) -> bool:
        """Whether it is an undo or a redo. Its events then describe an earlier action, and did not happen again."""
        return self.kind in UNDO_AND_REDO

    @property
    def undoable(self) -> bool:
        """Whether it changed the game, and so gets an Undo button. /undo can also cancel a plain roll."""
        return self.kind is ActionKind.CHANGE or (
            bool(self.changes) and not self.is_undo_or_redo and self.kind is not ActionKind.NOTE
        )

    @property
    def edits_a_note(self) -> bool:
        """Whether it changes, deletes or restores a note.

        That can't be undone, because replaced pictures are not kept.
        """
        changed = self.every(ev.ThingChanged) if self.kind is ActionKind.NOTE else ()
        return any(event.how != "made" and event.record.startswith(Note.collection) for event in changed)

    @property
    def moved_play_on(self) -> bool:
        """Whether it changed the Phase, the time, or whose go it is."""
        if self.erased:
            # Its changes are gone, so use its events. An undo's events describe the action that it undid.
            moves = (ev.PhaseChanged, ev.TimePassed, ev.GoBegan)
            return self.moment == self.id or any(isinstance(event, moves) for event in self.events)
        return self._changed_scene("phase", "moment", "acting")

    @property
    def changed_investigation(self) -> bool:
        return self._changed_scene("investigation")

    def _changed_scene(self, *fields: str) -> bool:
        for change in self.changes:
            if change.kind is Scene:
                return bool(change.of(*fields))
        return False

    def rechecked(self, standing: Collection[int]) -> "Entry":
        """This undo or redo, marked as not standing if any action that it undid or restored has been reversed since."""
        holds = all(id in standing for id in self.restored) and not any(id in standing for id in self.undone)
        return self if holds else replace(self, stands=False)

    def with_affected(self, entries: Iterable["Entry"]) -> "Entry":
        """A copy whose `affected` are filled in from `entries`."""
        ids = {*self.undone, *self.restored}
        found = {entry.id: entry for entry in entries if entry.id in ids and not entry.is_undo_or_redo}
        return replace(self, affected=[replace(found[id], changes=(), affected=()) for id in sorted(found)])

    def every(self, kind: type[E]) -> list[E]:
        return [event for event in self.events if isinstance(event, kind)]

    def named(self) -> set[int]:
        """The ids of the beings that its events name."""
        return {being for event in self.events for being in event.beings}

    def departed(self) -> dict[int, Being]:
        """The beings that it removed from the game, by id."""
        return {being.id: being for change in self.changes if isinstance(being := change.dropped, Being)}

    def corrected(self) -> set[int]:
        """The ids of the reveals whose passages this action corrected."""
        deltas = [delta for change in self.changes for delta in change.of("shown")]
        return {delta.after.id for delta in deltas if delta.at is not None and delta.before and delta.after} - {0}

    def checkers(self) -> set[int]:
        """The beings who made a check in it."""
        rollers = set[int]()
        for event in () if self.is_undo_or_redo else self.events:
            if isinstance(event, ev.CheckRolled):
                rollers.update(event.check.rollers)
            elif isinstance(event, ev.FearChecked):
                rollers.update(event.beings)
        return rollers

    def parts(self) -> dict[int, Part]:
        """How each being took part in it."""
        checked = Part.PUBLIC_CHECK if self.audience == Audience.TABLE else Part.SECRET_CHECK
        named = Part.SPOTLIGHT if self.kind is ActionKind.SPOTLIGHT else Part.NAMED
        return dict.fromkeys(self.named(), named) | dict.fromkeys(self.checkers(), checked)

    def faces(self) -> Iterator[tuple[int | None, int, int]]:
        """Each die newly rolled for a check or by /roll: the being it was for, its sides and its number."""
        if self.is_undo_or_redo:
            return
        checks, rerollers = self.every(ev.CheckRolled), {event.being for event in self.every(ev.Rerolled)}
        for hand in (hand for event in checks for hand in event.check.hands):
            if hand.roll and (not rerollers or hand.being in rerollers):
                yield from ((hand.being, sides, face) for sides, face, _ in hand.roll.faces)
        yield from ((event.being, 100, event.check.roll) for event in self.every(ev.FearChecked))
        if self.kind is ActionKind.ROLL and not checks:
            yield from ((None, *die) for event in self.every(ev.DiceRolled) for die in event.thrown.dice())
