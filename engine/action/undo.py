"""Undo and redo. An undo reverts one action's changes and keeps later ones. A redo is the undo of an undo."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from engine.action.changes import put_back
from engine.action.dependence import dependants, redo_is_blocked
from engine.action.entry import UNDO_AND_REDO, ActionKind, Entry
from engine.action.integrity import check_counts, check_game
from engine.action.play import Play
from engine.action.recount import is_count_up, recount, require_unique_counter_names
from engine.action.tracks import settle_first_entries, without_first_entries
from engine.action.visibility import Viewer, in_audience
from engine.errors import Conflict, Refusal
from engine.model.audience import Audience
from engine.model.beings import Being, Entity, Investigator
from engine.model.events import InvestigationBegun, Restored, TimePassed

_ANOTHER_FIRST = "That depends on something else that has been undone or redone since. Put that back first."
NOT_THEIRS = "Only an Overseer can take that back. Players can undo their own changes to their sheets."
_ASK_TO_UNDO_A_ROLL = "Your latest action was a roll, and only an Overseer can strike one out. Ask them to use /undo."


class Timeline(NamedTuple):
    """An entry and the actions after it, oldest first. An action that was redone is in its original position.

    `later` has the actions that stand, and the rolls that their rerolls replaced. It has no undo or redo.

    If `entry` is an undo or a redo, `later` also has the older actions that were restored since. `undone` then has the
    actions that are still undone by it, or by a later undo.
    """

    entry: Entry
    later: Sequence[Entry] = ()
    undone: Sequence[Entry] = ()

    @property
    def standing(self) -> list[Entry]:
        return [entry for entry in self.later if entry.stands]


class DependedOn(Refusal):
    """The entry can be taken back only together with these later ones."""

    def __init__(self, entry: Entry, later: Sequence[Entry]) -> None:
        super().__init__("Later actions depended on that one.")
        self.entry, self.later = entry, later


def may_take_back(viewer: Viewer, entry: Entry) -> bool:
    """Whether the viewer may undo this entry. A player may undo only their own sheet changes, writing and undos."""
    if entry.edits_a_note:
        return False
    if viewer.overseer:
        return in_audience(viewer, entry.audience, entry.author)
    # Leaving play can end a Round, and a player may not undo the rolls that this caused.
    own = entry.author == viewer.user and entry.kind in (ActionKind.SHEET, ActionKind.NOTE, *UNDO_AND_REDO)
    return own and not (entry.as_overseer or entry.every(TimePassed))


def latest_action(viewer: Viewer, recent: Iterable[Entry]) -> Entry:
    """The action that a plain /undo means: the latest one, skipping those that the user has already undone.

    `recent` is newest first. It holds a player's own entries or, for an Overseer, all that stand.
    """
    own_undos = set[int]()
    for latest in recent:
        if latest.kind is ActionKind.UNDO:
            own_undos.update(latest.undone)
        elif latest.kind is not ActionKind.REDO and (latest.stands or latest.id not in own_undos):
            break
    else:
        raise Refusal("There is nothing to undo." if viewer.overseer else f"You have nothing to undo. {NOT_THEIRS}")
    earlier = "To undo something earlier, pick it in the action option."
    if latest.edits_a_note:
        raise Refusal(f"Your latest action was on a note. Change that with the note's own buttons. {earlier}")
    if not latest.stands:
        raise Refusal(f"Your latest action has already been taken back. {earlier}")
    if not may_take_back(viewer, latest):
        rolled = latest.kind in (ActionKind.ROLL, ActionKind.REROLL, ActionKind.ANSWER)
        raise Refusal(_ASK_TO_UNDO_A_ROLL if rolled else "Only an Overseer can take back your latest action. Ask them.")
    return latest


def _require_undoable(play: Play, entry: Entry) -> None:
    if not may_take_back(play.actor, entry):
        raise Refusal(NOT_THEIRS)
    if not entry.stands:
        raise Refusal(f"That has already been {'redone' if entry.kind is ActionKind.UNDO else 'taken back'}.")
    if entry.erased:
        raise Refusal("That involved someone who has since used /forget, so it can't be taken back.")
    if not play.game.is_present(entry.investigation):
        raise Refusal("That belongs to an earlier Investigation, and can't be changed from this one.")


def reverse(play: Play, going: Sequence[Entry], kept: Sequence[Entry]) -> None:
    """Reverts the changes of the `going` entries, newest first. The later actions in `kept` are not changed."""
    start = play.game.copy()
    for entry in reversed(going):
        if entry is not going[-1] if entry.is_undo_or_redo else entry.every(InvestigationBegun):
            # First remove the states that later actions entered, because this entry will restore its own.
            settle_first_entries(play, going, kept)
        for change in entry.changes:
            record = play.game.get(change.key)
            if record is None and is_count_up(entry, change):
                continue
            if (record is None) != bool(change.dropped):
                raise Conflict("Something that it changed has come or gone since.", change.key)
            if record is None:
                assert change.dropped
                play.put(change.dropped)
            elif change.made:
                play.drop(record)
            else:
                play.put(put_back(record, change if entry.is_undo_or_redo else without_first_entries(change)))
    check_counts(play.game, start)
    settle_first_entries(play, going, kept)
    check_game(play.game)
    recount(play, going, kept)
    require_unique_counter_names(play, start)


def _refusal_for(entry: Entry, conflict: Conflict) -> Refusal:
    """The refusal for an undo that hit a conflict. A conflict that names no record already includes advice."""
    verb = "redone" if entry.kind is ActionKind.UNDO else "taken back"
    return Refusal(f"That can't be {verb} now. {conflict}{' Put it right by hand.' if conflict.keys else ''}")


def _plan(play: Play, timeline: Timeline) -> tuple[list[Entry], list[Entry]]:
    """The entries to undo, and the later ones to keep.

    It tries the undo on a copy of the game. After each conflict, it adds the action that caused it and tries again.
    """
    standing, in_the_way = timeline.standing, set[int]()
    if not standing:
        return [timeline.entry], []
    while True:
        going = _with_replaced(dependants(play.game, timeline.entry, standing, in_the_way), timeline.later)
        gone = {entry.id for entry in going}
        kept = [entry for entry in standing if entry.id not in gone]
        try:
            reverse(Play(play.game, play.actor, play.dice, play.id), [timeline.entry, *going], kept)
        except Conflict as conflict:
            touching = (each.id for each in reversed(kept) if any(c.key in conflict.keys for c in each.changes))
            if (culprit := conflict.action or next(touching, None)) is None:
                raise _refusal_for(timeline.entry, conflict) from None
            in_the_way.add(culprit)
        else:
            return [timeline.entry, *going], kept


def _with_replaced(entries: Sequence[Entry], later: Sequence[Entry]) -> list[Entry]:
    """The entries, each after the rolls that it replaced. Undoing only a reroll would bring back the old roll."""
    by_id, found = {entry.id: entry for entry in later}, list[Entry]()
    for entry in entries:
        found += [*_with_replaced([by_id[id] for id in entry.undone if id in by_id], later), entry]
    return found


def _may_undo_dependant(viewer: Viewer, entry: Entry, made: set[str]) -> bool:
    """Whether a dependent entry may be undone. An edit of a note may be, if the undo removes that note anyway."""
    if viewer.overseer and entry.edits_a_note and all(change.key in made for change in entry.changes):
        return in_audience(viewer, entry.audience, entry.author)
    return may_take_back(viewer, entry)


def take_back(play: Play, timeline: Timeline, together_with: int = 0) -> None:
    """Undoes or redoes one entry.

    If later actions depend on it, raises `DependedOn`, unless `together_with` is the id of the last of them.
    """
    entry = timeline.entry
    _require_undoable(play, entry)
    if any(later.id in (*entry.undone, *entry.restored) for later in timeline.standing):
        raise Refusal("That has been undone and redone since. Use the latest message about it.")
    if entry.is_undo_or_redo and redo_is_blocked(play.game, entry, timeline.undone, timeline.standing):
        raise Refusal(_ANOTHER_FIRST)
    going, kept = _plan(play, timeline)
    # An older action that was redone since can't go too, because its redo may have made different changes.
    if entry.is_undo_or_redo and any(each.id < entry.id for each in going[1:]):
        raise Refusal(_ANOTHER_FIRST)
    if others := [each for each in going[1:] if each.stands]:
        if any(each.erased for each in others):
            raise Refusal("Later play depended on that, and involved someone who has since used /forget.")
        made = {change.key for each in going for change in each.changes if change.made}
        if not all(_may_undo_dependant(play.actor, each, made) for each in others):
            advice = "Put it right by hand." if play.actor.overseer else "Ask an Overseer, or change it back by hand."
            raise Refusal(f"Something since has depended on that. {advice}")
        if together_with != others[-1].id:
            raise DependedOn(entry, others)
    before = play.game.copy()
    try:
        reverse(play, going, kept)
    except Conflict as conflict:
        raise _refusal_for(entry, conflict) from None
    _describe(play, going)
    for being in play.game.beings.values():
        was = before.beings.get(being.id, being)
        if was is not being and (now := _restored_event(being)) and now != _restored_event(was):
            play.emit(now)


def _describe(play: Play, going: Sequence[Entry]) -> None:
    """Marks the play as an undo or a redo of these entries, and copies the events that describe it."""
    ids = {entry.id for entry in going}
    play.kind = ActionKind.REDO if going[0].kind is ActionKind.UNDO else ActionKind.UNDO
    standing = [entry for entry in going if entry.stands]
    play.undone = tuple(id for entry in standing for id in (entry.id, *entry.restored))
    play.restored = tuple(id for entry in going for id in entry.undone if id not in ids)
    play.revealed = tuple(each for entry in going for each in entry.revealed)
    play.repeats += going
    # If the table saw any of these actions, the undo is public.
    played = (entry for entry in standing if entry.kind is not ActionKind.NOTE)
    described = next((entry for entry in played if entry.audience == Audience.TABLE), going[0])
    if described.kind is ActionKind.NOTE or described.audience == Audience.AUTHOR:
        play.audience = Audience.AUTHOR
    elif described.audience != Audience.TABLE:
        play.keep_secret()
    play.events += [event for event in described.events if not isinstance(event, Restored)]


def _restored_event(being: Being) -> Restored | None:
    if isinstance(being, Entity) and not being.known_to_any:
        return None
    fear = being.fear if isinstance(being, Investigator) else None
    return Restored(being.id, being.vitality, being.state, fear)
