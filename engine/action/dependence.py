"""Which later actions depend on an earlier one. Undo, redo and the offer of a reroll all use these rules.

A later action depends on an earlier one if it changed the same value, or if its result would have been different
without the earlier one. Choices are never made again: "party" keeps the members it had, and a skip keeps its length.
Dice are never rolled again, so no result depends on the Ranks, house rules or tables that it used.
"""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from engine.action.changes import Change, Delta
from engine.action.entry import Entry
from engine.action.recount import is_count_up, recount_blocks_redo
from engine.action.tracks import TrackShifts, tracks_block_redo
from engine.constants import CONDITIONS, check_tags
from engine.model import events as ev
from engine.model.beings import Being, Condition, Investigator, being_key
from engine.model.fields import Mark, itemised, marked
from engine.model.game import Game
from engine.model.scene import Group, Scene

# These fields, with 0 Vitality and Unconscious, decide whether a being is in play and able to act.
_STATUS_FIELDS = ("seat", "dead", "hidden", "shown_to", "stabilised", "player")


class Later(NamedTuple):
    """A later action, with the scene before and after it, and the game as it is now."""

    entry: Entry
    before: Scene
    after: Scene
    game: Game

    def had(self, *kinds: type) -> bool:
        return any(isinstance(event, kinds) for event in self.entry.events)

    def gave_aid(self) -> bool:
        return any(event.aid for event in self.entry.every(ev.CheckRolled))

    def regrouped(self) -> bool:
        """Whether it split or rejoined the party."""
        return any(change.kind is Group for change in self.entry.changes)

    def ended_a_group(self) -> bool:
        """Whether it brought a group back, as naming everyone who is in play does."""
        return any(isinstance(change.dropped, Group) for change in self.entry.changes)

    def regrouped_in_rounds(self) -> bool:
        """Whether it could have rolled someone into the order, by bringing them to the fight."""
        return self.after.in_rounds and self.regrouped()

    def took_a_check_of(self, entries: Sequence[Entry]) -> bool:
        """Whether this action used a roll from one of `entries` as the answer to a call."""
        return any(event.roll == entry.id for event in self.entry.every(ev.CheckTaken) for entry in entries)

    def involved(self, key: str) -> bool:
        """Whether this action names the being and changed the game. A roll that changed nothing does not count."""
        return self.entry.undoable and key in map(being_key, self.entry.named())

    def skipped_go(self, key: str) -> bool:
        """Whether this action skipped the being's go, or left nobody with the go."""
        before, after = self.before, self.after
        order = [being_key(slot.being) for slot in after.order]
        if key not in order or (before.moment, before.acting) == (after.moment, after.acting):
            return False
        if after.acting is None or (after.round > before.round > 0 and key not in map(being_key, before.had_go)):
            return True
        return key in order[: order.index(being_key(after.acting))] and key not in map(being_key, after.had_go)

    def called_on(self, key: str, tags: Collection[str]) -> bool:
        """Whether this action called the being to a check with any of these tags. A call that is gone may have."""
        events = (event for event in self.entry.every(ev.CallOpened) if set(tags) & set(check_tags(event.trait)))
        calls = (self.game.call(event.call) for event in events)
        return any(call is None or key in map(being_key, call.beings) for call in calls)


def dependants(game: Game, entry: Entry, later: Sequence[Entry], known: Collection[int] = ()) -> list[Entry]:
    """The actions in `later` that must be undone together with `entry`, oldest first.

    Those whose ids are in `known` are always included.
    """
    if not later:
        return []
    going, tracks = [entry], TrackShifts(game, later)
    tracks.take_back(entry)
    for each in reversed(list(_rewound(game, later))):
        outcome_changed = tracks.changes_outcome(each.entry)
        changes = (change for earlier in going for change in earlier.changes)
        must_go = outcome_changed or each.entry.id in known or each.took_a_check_of(going)
        if must_go or any(_depends(each, change) for change in changes):
            going.append(each.entry)
            tracks.take_back(each.entry)
    return going[1:]


def redo_is_blocked(game: Game, undo: Entry, undone: Sequence[Entry], later: Sequence[Entry]) -> bool:
    """Whether an action that this redo would restore depends on an older one that has since been undone or redone."""
    own = [each for each in undone if each.id in undo.undone]
    others = [each for each in undone if each.id not in undo.undone] + [each for each in later if each.id < undo.id]
    tracks, scene = TrackShifts(game, later), game.scene
    for each in others:
        tracks.bring_back(each)
    for each in own:
        before = scene.replace(**{delta.field: delta.before for delta in _scene_deltas(each)})
        scene = scene.replace(**{delta.field: delta.after for delta in _scene_deltas(each)})
        changes = [change for earlier in others if earlier.id < each.id for change in earlier.changes]
        then = Later(each, before, scene, game)
        if tracks.changes_outcome(each) or then.took_a_check_of(others) or any(_depends(then, c) for c in changes):
            return True
        if any(added and _would_have_had_effect(then, added) for c in changes for _, added in _conditions(c)):
            return True
    return tracks_block_redo(game, undo, others) or recount_blocks_redo(game, undo, own, others, later)


def _scene_deltas(entry: Entry) -> list[Delta]:
    return [delta for change in entry.changes if change.kind is Scene for delta in change.deltas]


def _rewound(game: Game, entries: Sequence[Entry]) -> Iterator[Later]:
    """Each entry with the scene before and after it, newest first."""
    scene = game.scene
    for entry in reversed(entries):
        after, scene = scene, scene.replace(**{delta.field: delta.before for delta in _scene_deltas(entry)})
        yield Later(entry, scene, after, game)


def _depends(later: Later, change: Change) -> bool:
    others = (other for other in later.entry.changes if other.key == change.key and not is_count_up(later.entry, other))
    if any(_changed_the_same(change, other) for other in others):
        return True
    if _depends_on_reveal(later, change):
        return True
    if change.kind is Scene:
        if any(delta.after < delta.before for delta in change.of("investigation")):
            # It went back to an earlier Investigation. Reversing that would have to reset all play since.
            return later.entry.undoable
        return _depends_on_clock(later, change) or _depends_on_phase(later, change) or _depends_on_order(later, change)
    if change.kind is Group:
        return _depends_on_groups(later)
    if not issubclass(change.kind, Being):
        return False
    if later.had(ev.InvestigationBegun):
        return True
    if change.made:
        return later.involved(change.key)
    if isinstance(change.dropped, Being):
        draining = any(_would_have_had_effect(later, held) for held in change.dropped.conditions)
        return draining or _depends_on_who_was_in_play(later, change)
    return (
        _depends_on_status(later, change)
        or _depends_on_shift(later, change)
        or any(_depends_on_condition(later, change.key, *pair) for pair in _conditions(change))
    )


def _changed_the_same(change: Change, other: Change) -> bool:
    """Whether two changes to one record touch the same part of it. Amounts don't count, because they add up."""
    if not (change.deltas and other.deltas):
        return True
    if change.kind is Scene and not _only_adds_combatants(change):
        return True
    amounts = marked(change.kind, Mark.AMOUNT)
    return any(
        None in (change.part(delta), other.part(second)) or change.part(delta) == other.part(second)
        for delta in change.deltas
        if delta.field not in amounts
        for second in other.of(delta.field)
        if not _edits_added_item(change, delta, second)
    )


def _edits_added_item(change: Change, delta: Delta, second: Delta) -> bool:
    items = itemised(change.kind).get(delta.field)
    return bool(items and items.editable) and delta.before is None and None not in (second.before, second.after)


def _depends_on_reveal(later: Later, change: Change) -> bool:
    """Whether the later action took, or showed more of, a thing that this change first revealed."""
    told, public = {delta.after for delta in change.of("shown_to")}, change.of("visibility", "hidden")
    moves = (event for event in later.entry.every(ev.EvidenceMoved) if event.record == change.key)
    if any(change.made or public or event.to in told - {None} for event in moves):
        return True
    own = next((other for other in later.entry.changes if other.key == change.key), None)
    if own is None or not (told or public):
        return False
    # A reveal to a few players makes a thing public only if the other players already had it.
    return any(
        bool(public or (event.to and (own.of("visibility", "hidden") or not told.isdisjoint(event.to))))
        for event in later.entry.every(ev.ThingShown)
        if event.record == change.key
    )


# The scene


def _only_adds_combatants(change: Change) -> bool:
    """Whether the change only adds to the order of play. That does not change whose go it is."""
    return all(delta.field == "order" and set(delta.before) < set(delta.after) for delta in change.deltas)


def _depends_on_order(later: Later, change: Change) -> bool:
    """Whether a being that the change added to the order later had a go, or would have been added later."""
    placed = {slot.being for delta in change.of("order") for slot in delta.after if slot not in delta.before}
    used_the_order = later.had(ev.GoBegan, ev.InitiativeRolled, ev.EntityRevealed) or later.regrouped()
    return used_the_order and not placed.isdisjoint(later.entry.named())


def _depends_on_clock(later: Later, change: Change) -> bool:
    """Whether the later action set a timer (a duration, or Dicing with Death) from the clock that this change moved."""
    timed = any(event.seconds for event in later.entry.every(ev.ConditionAdded))
    fell = any(event.fate in ("fell", "revived") for event in later.entry.every(ev.FateChanged))
    return bool((timed and change.of("phase", "clock", "had_go")) or (fell and change.of("phase", "clock")))


def _depends_on_phase(later: Later, change: Change) -> bool:
    """Whether the later action's result came from the Phase that this change set.

    The Phase decides what First Aid does, and whether a being rolls initiative on joining play or a group.
    """
    if not change.of("phase", "ending"):
        return False
    beings = [other for other in later.entry.changes if issubclass(other.kind, Being)]
    arrived = later.had(ev.EntityRevealed) or any(other.made and other.kind is Investigator for other in beings)
    return arrived or later.regrouped() or any(map(_changed_status, beings)) or later.gave_aid()


def _depends_on_groups(later: Later) -> bool:
    """Whether the later action's result depended on how the party was split."""
    shown = later.had(ev.EntityRevealed) or any(change.of("shown_to") for change in later.entry.changes)
    arrived = later.after.in_rounds and any(
        _changed_status(c) or c.made for c in later.entry.changes if c.kind is Investigator
    )
    of_the_group = later.had(ev.InitiativeRolled, ev.GoBegan, ev.ThreatApplied, ev.CallOpened)
    return shown or arrived or of_the_group or later.regrouped_in_rounds() or later.gave_aid()


# Beings


def _changed_status(change: Change) -> bool:
    return bool(change.of(*_STATUS_FIELDS)) or any(0 in (delta.before, delta.after) for delta in change.of("vitality"))


def _depends_on_status(later: Later, change: Change) -> bool:
    if change.of("death_marks") and later.had(ev.DicedWithDeath):
        return True
    if not _changed_status(change):
        return False
    return later.involved(change.key) or later.skipped_go(change.key) or _depends_on_who_was_in_play(later, change)


def _depends_on_who_was_in_play(later: Later, change: Change) -> bool:
    """Whether the later action applied to everyone in play. Such an action does not name those who were absent."""
    of_the_party = later.had(ev.ThreatApplied, ev.TimePassed, ev.CallOpened) or later.regrouped_in_rounds()
    return later.had(ev.InitiativeRolled) or (change.kind is Investigator and (of_the_party or later.ended_a_group()))


def _depends_on_shift(later: Later, change: Change) -> bool:
    granted = {being for event in later.entry.every(ev.ShiftGranted) for being in event.beings}
    rolled = {being for event in later.entry.every(ev.CheckRolled) for being in event.check.rollers}
    return bool(change.of("shift")) and change.key in map(being_key, granted | rolled)


def _conditions(change: Change) -> Iterator[tuple[Condition | None, Condition | None]]:
    """Each Condition that the change touched, before and after."""
    for delta in change.of("conditions"):
        if delta.at is None:
            yield from ((held, None) for held in delta.before)
            yield from ((None, held) for held in delta.after)
        else:
            yield delta.before, delta.after


def _depends_on_condition(later: Later, key: str, before: Condition | None, after: Condition | None) -> bool:
    held = after or before
    assert held
    events = [event for event in later.entry.events if key in map(being_key, event.beings)]
    if any(_is_about(event, held.name) for event in events) or (before and _would_have_had_effect(later, before)):
        return True
    had_a_go = any(isinstance(event, ev.GoBegan) for event in events)
    if held.name == "Unconscious" and (had_a_go or later.skipped_go(key) or later.had(ev.ThreatApplied)):
        return True
    refuses = CONDITIONS[held.name].refuses
    rolled = not after and bool(refuses) and key in map(being_key, later.entry.checkers())
    return rolled or later.called_on(key, refuses)


def _is_about(event: object, condition: str) -> bool:
    """Whether the event renews this Condition, is damage from it, or is a change of fate that may start or end it."""
    if isinstance(event, ev.ConditionAdded):
        return event.condition == condition
    if isinstance(event, ev.FateChanged):
        return condition == "Unconscious" or CONDITIONS[condition].drains
    return isinstance(event, ev.VitalityChanged) and condition in event.causes


def _would_have_had_effect(later: Later, held: Condition) -> bool:
    """Whether this Condition, had it not been removed, would have done damage or expired in the later action."""
    ran_out = held.ends is not None and held.ends <= later.after.clock
    return later.after.clock > later.before.clock and (CONDITIONS[held.name].drains or ran_out)
