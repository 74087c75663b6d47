"""Taking an action back. An undo reverses its own changes and keeps later ones; taking back an undo is a redo."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.action.changes import put_back
from engine.action.dependence import dependants, redo_is_blocked
from engine.action.entry import TAKING_BACK, ActionKind, Entry
from engine.action.integrity import check_counts, check_game
from engine.action.play import Play
from engine.action.recount import is_count_up, recount, require_own_names
from engine.action.tracks import settle_first_entries, without_first_entries
from engine.action.visibility import Viewer, in_audience
from engine.errors import Conflict, Refusal
from engine.model.audience import Audience
from engine.model.beings import Being, Entity, Investigator
from engine.model.events import InvestigationBegun, Restored, TimePassed

NOT_THEIRS = "Only an Overseer can take that back. Players can undo their own changes to their sheets."
_ASK_TO_STRIKE = "Your latest action was a roll, and only an Overseer can strike one out. Ask them to use /undo."


class Aftermath(NamedTuple):
    """An entry, and the actions after it, oldest first. One that is redone is back in its old place.

    `later` has those that stand, and the rolls that their rerolls replaced; it has no undo or redo.
    For an undo or a redo it also has the older actions that have come back since, and `undone` has those
    that it or a later one took back, and that are still gone.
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
    """A player may take back their own changes to their sheet, their own writing, and their own undo."""
    if entry.edits_a_note:
        return False
    if viewer.overseer:
        return in_audience(viewer, entry.audience, entry.author)
    # Leaving play can end a Round, and what the dice did then is not theirs to take back.
    own = entry.author == viewer.user and entry.kind in (ActionKind.SHEET, ActionKind.NOTE, *TAKING_BACK)
    return own and not (entry.as_overseer or entry.every(TimePassed))


def latest_action(viewer: Viewer, recent: Sequence[Entry]) -> Entry:
    """What /undo means by itself. `recent` is newest first: a player's own entries, or all that stand for an Overseer.

    It goes past what the asker has taken back, so that it can be repeated. It never goes past anything else.
    """
    own_undos = {id for entry in recent if entry.kind is ActionKind.UNDO for id in entry.undone}
    latest = next((e for e in recent if not e.takes_back and (e.stands or e.id not in own_undos)), None)
    if latest is None:
        raise Refusal("There is nothing to undo." if viewer.overseer else f"You have nothing to undo. {NOT_THEIRS}")
    earlier = "To undo something earlier, pick it in the action option."
    if latest.edits_a_note:
        raise Refusal(f"Your latest action was on a note. Change that with the note's own buttons. {earlier}")
    if not latest.stands:
        raise Refusal(f"Your latest action has already been taken back. {earlier}")
    if not may_take_back(viewer, latest):
        rolled = latest.kind in (ActionKind.ROLL, ActionKind.REROLL, ActionKind.ANSWER)
        raise Refusal(_ASK_TO_STRIKE if rolled else "Only an Overseer can take back your latest action. Ask them.")
    return latest


def require_undoable(play: Play, entry: Entry) -> None:
    if not may_take_back(play.actor, entry):
        raise Refusal(NOT_THEIRS)
    if not entry.stands:
        raise Refusal(f"That has already been {'redone' if entry.kind is ActionKind.UNDO else 'taken back'}.")
    if entry.erased:
        raise Refusal("That involved someone who has since used /forget, so it can't be taken back.")
    if not play.game.is_present(entry.investigation):
        raise Refusal("That belongs to an earlier Investigation, and can't be changed from this one.")


def reverse(play: Play, going: Sequence[Entry], kept: Sequence[Entry]) -> None:
    """Puts back what these entries changed, the newest first. The later actions that are `kept` stay as they are."""
    start = play.game.copy()
    for entry in reversed(going):
        if entry is not going[-1] if entry.takes_back else entry.every(InvestigationBegun):
            # The first entries of the later actions make way for those that this one will put back.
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
                play.put(put_back(record, change if entry.takes_back else without_first_entries(change)))
    check_counts(play.game, start)
    settle_first_entries(play, going, kept)
    check_game(play.game)
    recount(play, going, kept)
    require_own_names(play, start)


def _impossible(entry: Entry, conflict: Conflict) -> Refusal:
    """One that names no record has its own advice."""
    verb = "redone" if entry.kind is ActionKind.UNDO else "taken back"
    return Refusal(f"That can't be {verb} now. {conflict}{' Put it right by hand.' if conflict.keys else ''}")


def _plan(play: Play, aftermath: Aftermath) -> tuple[list[Entry], list[Entry]]:
    """The entries that must go, and the later ones that stay. Where a trial fails, what was in its way goes too."""
    standing, in_the_way = aftermath.standing, set[int]()
    if not standing:
        return [aftermath.entry], []
    while True:
        going = _with_replaced(dependants(play.game, aftermath.entry, standing, in_the_way), aftermath.later)
        gone = {entry.id for entry in going}
        kept = [entry for entry in standing if entry.id not in gone]
        try:
            reverse(Play(play.game, play.actor, play.dice, play.id), [aftermath.entry, *going], kept)
        except Conflict as conflict:
            touching = (each.id for each in reversed(kept) if any(c.key in conflict.keys for c in each.changes))
            if (culprit := conflict.action or next(touching, None)) is None:
                raise _impossible(aftermath.entry, conflict) from None
            in_the_way.add(culprit)
        else:
            return [aftermath.entry, *going], kept


def _with_replaced(entries: Sequence[Entry], later: Sequence[Entry]) -> list[Entry]:
    """Taking back a reroll alone would bring back the roll that it replaced, which depended on the same things."""
    by_id, found = {entry.id: entry for entry in later}, list[Entry]()
    for entry in entries:
        found += [*_with_replaced([by_id[id] for id in entry.undone if id in by_id], later), entry]
    return found


def take_back(play: Play, aftermath: Aftermath, together_with: int = 0) -> None:
    """Undoes or redoes one entry. `together_with` is the last of its dependants, once the user has agreed to them."""
    entry = aftermath.entry
    require_undoable(play, entry)
    if any(later.id in (*entry.undone, *entry.restored) for later in aftermath.standing):
        raise Refusal("That has been undone and redone since. Use the latest message about it.")
    if entry.takes_back and redo_is_blocked(play.game, entry, aftermath.undone, aftermath.standing):
        raise Refusal("That depends on something else that has been undone or redone since. Put that back first.")
    going, kept = _plan(play, aftermath)
    if others := [each for each in going[1:] if each.stands]:
        if any(each.erased for each in others):
            raise Refusal("Later play depended on that, and involved someone who has since used /forget.")
        if not all(may_take_back(play.actor, each) for each in others):
            advice = "Put it right by hand." if play.actor.overseer else "Ask an Overseer, or change it back by hand."
            raise Refusal(f"Something since has depended on that. {advice}")
        if together_with != others[-1].id:
            raise DependedOn(entry, others)
    before = play.game.copy()
    try:
        reverse(play, going, kept)
    except Conflict as conflict:
        raise _impossible(entry, conflict) from None
    _record(play, going)
    for being in play.game.beings.values():
        was = before.beings.get(being.id, being)
        if was is not being and (now := _where(being)) and now != _where(was):
            play.emit(now)


def _record(play: Play, going: Sequence[Entry]) -> None:
    ids = {entry.id for entry in going}
    play.kind = ActionKind.REDO if going[0].kind is ActionKind.UNDO else ActionKind.UNDO
    standing = [entry for entry in going if entry.stands]
    play.undone = tuple(id for entry in standing for id in (entry.id, *entry.restored))
    play.restored = tuple(id for entry in going for id in entry.undone if id not in ids)
    play.revealed = tuple(each for entry in going for each in entry.revealed)
    play.repeats += going
    # If the table saw any of it, the table is told.
    played = (entry for entry in standing if entry.kind is not ActionKind.NOTE)
    told = next((entry for entry in played if entry.audience == Audience.TABLE), going[0])
    if told.kind is ActionKind.NOTE or told.audience == Audience.AUTHOR:
        play.audience = Audience.AUTHOR
    elif told.audience != Audience.TABLE:
        play.keep_secret()
    play.events += [event for event in told.events if not isinstance(event, Restored)]


def _where(being: Being) -> Restored | None:
    if isinstance(being, Entity) and not being.known_to_any:
        return None
    fear = being.fear if isinstance(being, Investigator) else None
    return Restored(being.id, being.vitality, being.state, fear)
