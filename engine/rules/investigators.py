"""Making Investigators, and who is in play. A ready-made (our tool) belongs to nobody until a player takes it."""

from dataclasses import replace
from typing import Literal, cast

from engine.action import who
from engine.action.entry import ActionKind
from engine.action.play import Play, action
from engine.action.visibility import Sight, Viewer
from engine.errors import Refusal, listed
from engine.model.beings import Investigator, Seat, Sheet
from engine.model.cases import Original
from engine.model.events import BeingEvent, SeatChanged
from engine.model.game import Game
from engine.model.kinds import Seen, event
from engine.model.things import Filing
from engine.rules.cases.members import member_of
from engine.rules.clock import resume_play
from engine.rules.counters import counters_of
from engine.rules.fear import emit_threshold_crossing
from engine.rules.initiative import join_if_missing, leave_order
from engine.rules.sheets import SheetEdit, add_being, apply_edit

_OVERSEERS_FIELDS = {"effects", "death_marks", "rerolled", "player"}


@event("ready_made_taken", Seen.OF_INVESTIGATORS)
class ReadyMadeTaken(BeingEvent):
    """A player takes a ready-made, who comes into play."""


def player_for(viewer: Viewer, player: int | None) -> int:
    if player not in (None, viewer.user) and not viewer.overseer:
        raise Refusal("Only an Overseer can make an Investigator for another player. Leave player out.")
    return player or viewer.user or 0


@action(ActionKind.SHEET)
def create_investigator(play: Play, sheet: Sheet, player: int | None = None) -> None:
    being = Investigator(id=play.new_id(), player=player_for(play.actor, player), **vars(sheet))
    previous = play.game.current(being.player)
    add_being(play, being)
    _bench(play, previous)
    join_if_missing(play, being.id)
    resume_play(play)


@action(ActionKind.SHEET)
def edit_investigator(play: Play, name: who.Who, edit: SheetEdit) -> None:
    before = editable(play.game, play.actor, name)
    if not play.actor.overseer and _OVERSEERS_FIELDS & {*edit.values, *edit.lists}:
        raise Refusal("Only an Overseer can correct Effects, Death Marks or the reroll, or hand a sheet over.")
    if before.seat == "ready" and "player" in edit.values:
        others = dict(edit.values)
        take_ready_made(play, before.id, cast("int", others.pop("player")))
        apply_edit(play, play.game.beings[before.id], replace(edit, values=others))
        return
    if not apply_edit(play, before, edit):
        raise Refusal(f"That is what {before.name}'s sheet already says.")
    after = play.game.investigator(before.id)
    emit_threshold_crossing(play, before, after)
    if after.player != before.player and after.seat == "playing":
        seated = (each for each in play.game.investigators() if each.seat == "playing" and each.id != after.id)
        _bench(play, next((each for each in seated if each.player == after.player), None))
        resume_play(play)


@action(ActionKind.SHEET)
def take_ready_made(play: Play, id: int, player: int | None = None) -> None:
    ready = who.investigator(who.find(play.game, play.actor, id))
    if ready.seat != "ready":
        mine = ready.player == play.actor.user
        raise Refusal(f"{ready.name} is yours already." if mine else f"{ready.name} has been taken. Pick another.")
    _keep_original(play, ready)
    play.emit(ReadyMadeTaken(id))
    _seat(play, id, player_for(play.actor, player))


def editable(game: Game, viewer: Viewer, name: who.Who) -> Investigator:
    """The Investigator whose sheet the viewer may edit: the one named, or else their own."""
    if name is None and (current := game.current(viewer.user)):
        return current
    return who.investigator(who.controlled(game, viewer, name))


@action(ActionKind.SHEET)
def change_seat(play: Play, name: who.Who, seat: Literal["playing", "benched", "retired"]) -> None:
    """Brings an Investigator into play, or benches or retires them. A player has only one in play at a time."""
    player = play.actor.user if name is None else who.mentioned(name)
    waiting = seat == "playing" and player is not None
    being = (
        _only_one_waiting(play, player, any_player=name is None) if waiting else editable(play.game, play.actor, name)
    )
    if being.seat == seat:
        raise Refusal(f"{being.name} is already {'in play' if seat == 'playing' else seat}.")
    if being.seat == "ready" and seat == "retired":
        for counter in counters_of(play.game, being.id):
            play.drop(counter)
        play.drop(being)
        play.emit(SeatChanged(being.id, "removed"))
        return
    if being.seat == "ready" or (seat == "playing" and not being.waiting):
        who.present(being)
    if seat == "playing":
        play.emit(SeatChanged(being.id, "playing"))
        _seat(play, being.id, being.player)
        return
    _unseat(play, being, seat)
    play.emit(SeatChanged(being.id, seat))
    resume_play(play)


def _seat(play: Play, being: int, player: int) -> None:
    """Brings an Investigator into play, in place of any that the player had there."""
    previous = play.game.current(player)
    play.update(being, seat="playing", player=player)
    _bench(play, previous)
    join_if_missing(play, being)
    resume_play(play)


def _only_one_waiting(play: Play, player: int | None, *, any_player: bool) -> Investigator:
    """The one Investigator to bring back: the player's benched one, or else their retired one.

    With `any_player`, an Overseer may also mean another player's benched one.
    """
    away = [each for each in play.game.investigators() if each.waiting]
    benched = [each for each in away if each.seat == "benched"]
    waiting = (
        [each for each in benched if each.player == player]
        or (benched if any_player and play.actor.overseer else [])
        or [each for each in away if each.player == player]
    )
    if not waiting:
        raise Refusal("There is nobody on the bench to bring back. See /investigator list.")
    who.require_control(play.actor, waiting[0])
    if len(waiting) > 1:
        raise Refusal(f"Say which with who: {listed([each.name for each in waiting[:8]], 'or')}.")
    return waiting[0]


def _bench(play: Play, being: Investigator | None) -> None:
    """Benches an Investigator to make room for another. A dead one is benched with no event."""
    if being:
        _unseat(play, being, "benched")
        if not being.dead:
            play.emit(SeatChanged(being.id, "benched"))


def _unseat(play: Play, being: Investigator, seat: Seat) -> None:
    if being.dying and being.seat == "playing" and not play.actor.overseer:
        raise Refusal(f"{being.name} is dying, and only an Overseer can take them out of play. A friend's /aid helps.")
    play.update(being.id, seat=seat)
    leave_order(play, being.id)


def on_offer(sight: Sight) -> list[Investigator]:
    """The ready-mades that can be taken, those of the newest case first."""
    ready = (being for being in sight.beings() if isinstance(being, Investigator) and being.seat == "ready")
    newest_first = sorted(ready, key=lambda being: -being.filing.investigation if being.filing else 0)
    return [sight.investigator(being) for being in newest_first]


def require_maker(*, overseer: bool, player: int | None) -> None:
    if not overseer:
        raise Refusal("Only an Overseer can make a ready-made. Leave ready out to make your own Investigator.")
    if player is not None:
        raise Refusal("A ready-made belongs to nobody. Give player or ready, not both.")


@action(ActionKind.PREPARATION)
def make_ready_made(play: Play, sheet: Sheet) -> None:
    require_maker(overseer=play.actor.overseer, player=None)
    add_being(play, Investigator(id=play.new_id(), player=0, seat="ready", **vars(sheet)))


def _keep_original(play: Play, ready: Investigator) -> None:
    """Saves the case's own copy of a ready-made that a player is taking."""
    filing = Filing.last_in(play.game.scene.investigation)
    play.put(Original.of(member_of(play.game, ready).as_prepared.replace(filing=ready.filing or filing)))
    for counter in counters_of(play.game, ready.id):
        if counter.filing is None:
            play.put(counter.replace(filing=filing))
