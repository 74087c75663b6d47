"""The Overseer's call for a check from several Investigators."""

from collections.abc import Sequence
from dataclasses import replace

from engine import limits
from engine.action import who
from engine.action.entry import ActionKind, Entry
from engine.action.play import Play, action
from engine.action.visibility import Sight, Viewer
from engine.constants import FEAR
from engine.errors import Refusal
from engine.model.audience import Audience
from engine.model.beings import Being, Entity
from engine.model.calls import Answer, Call
from engine.model.challenges import Challenge, Power
from engine.model.events import CallOpened, CheckRolled, CheckTaken, SecretRevealed
from engine.model.fields import clean_remark
from engine.model.game import Game
from engine.model.kinds import immutable
from engine.model.notes import Note
from engine.model.results import Check
from engine.names import Names
from engine.rules.answers import begin_answer, record_answer, reward_those_who_passed
from engine.rules.checks import chance_of, hand_of, is_usual, make_check
from engine.rules.clock import threatened
from engine.rules.effects import reveal_effects
from engine.rules.fear import roll_fear_check
from engine.rules.notes import changeable_note


@immutable
class CallRequest:
    """Who is asked for which check.

    `clue` is the note that passing earns. `power` is the Entity and its power, if any.
    """

    challenge: Challenge
    asked: who.Several = "party"
    blind: bool = False
    reason: str = ""
    clue: int | None = None
    power: tuple[Entity, Power] | None = None


def _asks_the_same(one: Call, other: Call) -> bool:
    return all(getattr(one, part) == getattr(other, part) for part in ("clue", "trait", "rc", "stakes", "beings"))


def _power_label(game: Game, entity: Entity, power: Power, beings: Sequence[Being]) -> str:
    """The call's reason, as "Entity: power". Empty if anyone in the asked beings' groups does not know the Entity."""
    present = (member for being in beings for member in game.party_with(being.id))
    return f"{entity.public_title}: {power.name}" if all(entity.known_to([each.id]) for each in present) else ""


@action(ActionKind.CALL)
def open_call(play: Play, request: CallRequest, earlier: Entry | None = None) -> None:
    """Opens a call. If one Investigator is asked, `earlier` can be a check of theirs to use as the answer."""
    if request.power:
        play.move_to(request.power[0])
    beings, challenge = who.several(play.game, play.actor, request.asked, conscious=True), request.challenge
    calls = play.sight.calls()
    if len(calls) >= limits.CALLS:
        play.drop(find_call(play.game, next((seen for seen in calls if not seen.waiting), calls[0]).call.id))
    play.reason = clean_remark(
        request.reason or (_power_label(play.game, *request.power, beings) if request.power else "")
    )
    call = Call(
        id=play.new_id(),
        author=play.actor.user or 0,
        trait=challenge.trait,
        rc=challenge.rc,
        beings=tuple(who.playing(being).id for being in beings),
        reason=play.reason,
        blind=request.blind,
        stakes=challenge.stakes,
        clue=request.clue,
    )
    if call.clue is not None and any(seen.waiting and _asks_the_same(seen.call, call) for seen in calls):
        raise Refusal("That call is still waiting for rolls. Your screen has Nudge and Roll the rest for it.")
    play.put(call.replace(passed_over=tuple(play.sight.call(call).unable)))
    play.emit(CallOpened(call.id, call.trait, call.rc, call.blind))
    if earlier:
        _take_check(play, call, earlier)
    elif not call.blind and call.trait != FEAR:
        _settle_business_as_usual(play, call)


def _settle_business_as_usual(play: Play, call: Call) -> None:
    """Answers the call for those who pass as Business as Usual. Not for blind calls, where that would reveal a pass."""
    for being in play.sight.call(call).waiting:
        hands = [hand_of(play.game.beings[being], call.trait)]
        if is_usual(hands, call.rc):
            record_answer(play, call.id, being, make_check(play, call.trait, hands, call.rc))


def as_an_answer(game: Game, entry: Entry, being: int, challenge: Challenge) -> Check | None:
    """The entry's check, judged by this challenge. None unless the being rolled it publicly this Turn or Round."""
    is_public_roll = entry.kind in (ActionKind.ROLL, ActionKind.REROLL) and entry.audience == Audience.TABLE
    is_recent = game.is_present(entry.investigation) and entry.clock == game.scene.clock
    if not (entry.stands and is_public_roll and is_recent) or entry.replaces or entry.rerolled_since:
        return None
    for event in entry.every(CheckRolled):
        check = event.check
        matches = check.trait == challenge.trait and being in check.rollers
        if matches and check.total is not None and not (event.attack or event.aid):
            chance = challenge.rc and chance_of(check.hands, check.bonus, challenge.rc, game.rules)
            return replace(check, rc=challenge.rc, chance=chance)
    return None


def _take_check(play: Play, call: Call, earlier: Entry) -> None:
    [being] = call.beings
    if (check := as_an_answer(play.game, earlier, being, Challenge(trait=call.trait, rc=call.rc))) is None:
        raise Refusal("That roll can no longer be taken as their answer. Ask for a new one.")
    play.put(call.replace(answers=(Answer(being=being, action=earlier.id, result=check),)))
    play.emit(CheckTaken(being, earlier.id))
    reward_those_who_passed(play, call.id)


@action(ActionKind.CALL)
def call_for_clue(play: Play, note_id: int, asked: who.Several = "party", earlier: Entry | None = None) -> None:
    note = changeable_note(play.game, play.actor, note_id)
    if note.check is None:
        raise Refusal("That note no longer has a Check. Use /call.")
    open_call(play, CallRequest(note.check, asked, clue=note_id), earlier)


@action(ActionKind.CALL)
def call_the_threatened(play: Play) -> None:
    if not (beings := threatened(play.game)):
        raise Refusal("Nobody is Threatened now. For a Fear Check all the same, use /call skill:Fear.")
    open_call(play, CallRequest(Challenge(trait=FEAR), [being.id for being in beings], reason="Threatened"))


def power_names(sight: Sight) -> Names[tuple[Entity, Power]]:
    """The active Entities' powers, named like `Dirge (The Lodger)` because two Entities may have the same one."""
    standing = (each for each in sight.sheets() if isinstance(each, Entity) and not each.out)
    named: dict[str, tuple[Entity, Power]] = {}
    for entity in sorted(standing, key=lambda entity: entity.hidden):
        named |= {f"{power.name} ({entity.name})": (entity, power) for power in entity.powers}
    return Names("power", named)


def power_call(entity: Entity, power: Power, asked: who.Several = "party") -> CallRequest:
    """The request for the call that an Entity's power makes."""
    who.present(entity)
    return CallRequest(power.challenge, asked, power=(entity, power))


@action(ActionKind.CALL)
def use_power(play: Play, entity: str | int, name: str, asked: who.Several = "party") -> None:
    found = who.entity(play.game, play.actor, entity)
    powers = Names("power", {power.name: power for power in found.powers}, hint=f"See the sheet of {found.name}.")
    open_call(play, power_call(found, powers.find(name), asked))


def find_call(game: Game, call: int) -> Call:
    if found := game.call(call):
        return found
    raise Refusal("That call is closed. An Overseer can make a new one with /call.")


def clue_to_read(game: Game, viewer: Viewer, call_id: int) -> int:
    """The id of a call's clue. Refuses a player whose Investigator has neither earned it nor been shown it."""
    call = find_call(game, call_id)
    own = (answer for answer in call.answers if game.investigator(answer.being).player == viewer.user)
    earned = any(answer.rewarded or (answer.result.succeeded and not call.unseen) for answer in own)
    if call.clue is None or not (earned or viewer.overseer or _has_been_shown(game, viewer, call.clue)):
        raise Refusal("That is for those who passed. They can share it with the table.")
    return call.clue


def _has_been_shown(game: Game, viewer: Viewer, clue: int) -> bool:
    """Whether the viewer has all of a clue. One who has only a part must not learn that the call was for it."""
    note, own = game.all(Note).get(clue), game.current(viewer.user or 0)
    return note is not None and note.lacking(note.quoted(), [own.id] if own else []) is None


@action(ActionKind.ANSWER)
def answer_call(play: Play, call_id: int) -> None:
    call = find_call(play.game, call_id)
    mine = [being for being in call.beings if play.game.investigator(being).player == play.actor.user]
    if not mine:
        advice = " Roll the rest, on your screen, rolls for those who were." if play.actor.overseer else ""
        raise Refusal(f"No Investigator of yours was asked for this roll.{advice}")
    unanswered = [being for being in mine if not call.answer(being)]
    if not unanswered:
        raise Refusal("You have already rolled for this call.")
    if not (unanswered := [being for being in unanswered if being not in call.passed_over]):
        raise Refusal("You could not roll for that call, and were passed over. An Overseer can make a new one.")
    _answer(play, call, next((being for being in unanswered if play.game.investigator(being).in_play), unanswered[0]))


@action(ActionKind.ANSWER)
def roll_the_rest(play: Play, call_id: int) -> None:
    call = find_call(play.game, call_id)
    if not (waiting := play.sight.call(call).waiting):
        raise Refusal("Everyone who can roll for this call has done so.")
    for being in waiting:
        _answer(play, call, being)


def _answer(play: Play, call: Call, roller: int) -> None:
    being, secret = who.playing(play.game.beings[roller]), begin_answer(play, call)
    if call.trait == FEAR:
        record_answer(play, call.id, roller, *roll_fear_check(play, being, None, secret))
    else:
        record_answer(play, call.id, roller, make_check(play, call.trait, [hand_of(being, call.trait)], call.rc))


@action(ActionKind.REVEAL)
def reveal_call(play: Play, call_id: int) -> None:
    call = find_call(play.game, call_id)
    if not call.unseen:
        raise Refusal("The table can already see those results.")
    play.put(call.replace(revealed=True))
    reveal_effects(play, call.id)
    play.revealed = tuple((id, Audience.OVERSEERS) for id in sorted({answer.action for answer in call.answers}))
    play.emit(SecretRevealed(blind_call=True))
    reward_those_who_passed(play, call.id)
