"""Going back over an action: undo, redo, the favoured reroll, and revealing a secret roll."""

from dataclasses import replace

from engine import who
from engine.aid import aid_rc, treat
from engine.beings import Being, Investigator
from engine.calls import find_call
from engine.checks import roll_check, take_up
from engine.combat import strike
from engine.effects import reveal_effects
from engine.errors import Conflict, Refusal
from engine.events import CheckRolled, Event, Rerolled, Restored, SecretRevealed, TakenBack
from engine.integrity import check_game
from engine.journal import Entry
from engine.play import Play
from engine.rolls import Check
from engine.state import Answer, Game
from engine.tables import vitality_state
from engine.visibility import Audience, Viewer, may_see

_OFFER_ENDED = "That reroll is no longer on offer: it ends at their next check, or once what it affected has changed."


def revert(play: Play, entry: Entry) -> None:
    """Puts back each record as it was before the entry, provided that nothing has changed it since."""
    if moved := [change.key for change in entry.changes if play.game.get(change.key) != change.after]:
        raise Conflict("Something that it changed has changed again since.", *moved)
    for change in entry.changes:
        if change.before is not None:
            play.put(change.before)
        elif change.after is not None:
            play.drop(change.after)
    if entry.changes:
        check_game(play.game)


def take_back(play: Play, entry: Entry) -> None:
    """Undoes an action. Taking back an undo is a redo."""
    redo = entry.marker is not None
    if not entry.stands:
        raise Refusal("That has already been redone." if redo else "That has already been taken back.")
    if not entry.changes:
        raise Refusal("That can't be taken back: it changed nothing, or involved someone who has used /forget.")
    revert(play, entry)
    play.fallen, play.risen = (entry.id, *entry.risen), tuple(entry.fallen)
    play.audience = Audience.TABLE if entry.audience == Audience.TABLE else Audience.OVERSEERS
    play.emit(TakenBack(redo))
    play.events += [event.without_words() for event in entry.events if not isinstance(event, TakenBack | Restored)]
    for change in entry.changes:
        if isinstance(change.before, Being) and isinstance(change.after, Being):
            restored = _where(change.before)
            if restored != _where(change.after):
                play.emit(restored)


def _where(being: Being) -> Event:
    fear = being.fear if isinstance(being, Investigator) else None
    return Restored(being.id, being.vitality, vitality_state(being.vitality), fear)


def _roll_again(play: Play, check: Check, roller: int, *doing: str) -> Check:
    """Only the roller's die; a helper's stands."""
    being = who.living(who.controlled(play.game, play.actor, roller))
    if being.rerolled:
        raise Refusal(f"{being.name} has used the favoured reroll in this Investigation.")
    if roller not in check.rerollers:
        raise Refusal("The reroll is for a check that was rolled on the favoured Ability's die.")
    hands = [
        replace(take_up(play, hand, check.trait, *doing), roll=None, may_reroll=False)
        if hand.being == roller
        else take_up(play, hand, check.trait, *doing)
        for hand in check.hands
    ]
    play.update(roller, rerolled=True)
    play.emit(Rerolled(roller))
    return roll_check(play, check.trait, hands, check.bonus, check.rc)


def reroll(play: Play, entry: Entry, roller: int, *, checked_since: bool, replaced: Entry | None = None) -> None:
    """Takes back a check's consequences and plays it again with the same die, shift, RC and target.

    Where two lent a hand and the other has rerolled first, `entry` is their reroll and `replaced` the first roll.
    """
    first = next(event for event in entry.events if isinstance(event, CheckRolled))
    who.controlled(play.game, play.actor, roller)
    game = play.game
    aimed_at = first.attack.target if first.attack else None
    scene_moved = entry.investigation != game.scene.investigation or (
        first.aid and first.aid.stabilising != game.scene.in_rounds
    )
    lost = any(being not in game.beings for being in first.beings)
    hidden = not may_see(play.actor, entry.audience, entry.author)
    if checked_since or hidden or not entry.stands or scene_moved or lost or not _in_view(play, aimed_at):
        raise Refusal(_OFFER_ENDED)
    try:
        revert(play, entry)
        if replaced:
            revert(play, replaced)
            play.update(entry.events[0].beings[0], rerolled=True)
    except Conflict:
        raise Refusal(_OFFER_ENDED) from None
    # A failed First Aid changed no record, but its RC was for the state that the patient was in then.
    if first.aid and aid_rc(play.game, play.game.investigator(first.aid.patient)) != first.check.rc:
        raise Refusal(_OFFER_ENDED)
    play.fallen, play.risen = (entry.id,), ()
    play.audience = entry.audience
    if first.attack:
        strike(play, _roll_again(play, first.check, roller, "attack"), first.attack)
    elif first.aid:
        treat(play, _roll_again(play, first.check, roller, "aid"), first.aid)
    else:
        play.emit(CheckRolled(_roll_again(play, first.check, roller)))


def _in_view(play: Play, being: int | None) -> bool:
    return being is None or any(seen.id == being for seen in play.sight.beings())


def answer_to_reroll(game: Game, viewer: Viewer, call_id: int) -> Answer:
    """The user's own answer to a call; for an Overseer with none, the only one that can be rerolled."""
    call = find_call(game, call_id)
    if call.blind:
        raise Refusal("Blind results can't be rerolled.")
    answers = [answer for being in call.beings if (answer := game.answer(call.id, being))]
    own = [answer for answer in answers if game.investigator(answer.being).player == viewer.user]
    offered = [a for a in own or answers if isinstance(a.result, Check) and a.result.rerollers]
    if own or (viewer.overseer and len(offered) == 1):
        return (offered or own)[0]
    raise Refusal("The reroll is for a player's own result, once they have rolled.")


def reroll_answer(play: Play, answer: Answer, *, checked_since: bool) -> None:
    """A check in a call has no consequences to take back, and may share its entry with others."""
    if not isinstance(answer.result, Check):
        raise Refusal("A Fear Check can't be rerolled.")
    if checked_since:
        raise Refusal(_OFFER_ENDED)
    spent = replace(answer.result, hands=tuple(replace(hand, spent_shift=False) for hand in answer.result.hands))
    check = _roll_again(play, spent, answer.being)
    play.emit(CheckRolled(check))
    play.put(answer.but(result=check, action=play.id, rerolled=True))


def reveal_roll(play: Play, entry: Entry) -> None:
    if not may_see(play.actor, entry.audience, entry.author):
        raise Refusal("Only whoever rolled it, or an Overseer, can reveal a secret roll.")
    if entry.audience == Audience.TABLE:
        raise Refusal("That roll has already been revealed.")
    if not entry.stands:
        raise Refusal("That roll was taken back, so there is nothing to reveal.")
    reveal_effects(play, entry.id)
    play.revealed = entry.id
    play.emit(SecretRevealed(blind_call=False))
