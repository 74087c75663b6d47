"""Each deed on the screen, as the action that its command runs."""

from collections.abc import Sequence

from bot.dispatch.actions import Action, act
from bot.dispatch.heavy_work import is_long_skip
from bot.dispatch.visit import Visit
from bot.features.board.views import draw_board
from bot.features.calls.cards import draw_opened
from bot.features.history.undoing import undo_or_ask
from bot.features.recap.story import recap_of
from bot.features.screen.beings import amount_text
from bot.features.screen.home import PHASES
from bot.features.screen.moves import moves_of
from bot.features.screen.steps import OUTDATED, PARTY, Step, Verb, keyed
from bot.messages.replies import Reply
from bot.results.replies import act_and_reply
from engine.action import who
from engine.action.play import Play
from engine.constants import CONDITIONS, ROUND_SECONDS, TURN_SECONDS
from engine.dice import Term
from engine.durations import Duration
from engine.errors import Refusal, quoted
from engine.parsing.stakes import parse_points
from engine.rules import clock, entities
from engine.rules.calls import roll_the_rest, use_power
from engine.rules.checks import grant_shift
from engine.rules.combat import AttackRequest
from engine.rules.conditions import ConditionRequest, add_condition, remove_condition
from engine.rules.counters import Move, change_counter, reveal_counter
from engine.rules.fear import apply_threat, change_fear
from engine.rules.initiative import roll_initiative
from engine.rules.named_tables import roll_table
from engine.rules.spotlight import pass_spotlight
from engine.rules.vitality import change_vitality


def named(being: int) -> who.Several:
    return "party" if being == PARTY else [being]


def whole_number(typed: str, what: str) -> int:
    if not typed.strip().isdecimal():
        raise Refusal(f"I can't read {quoted(typed)} as {what}. Give a whole number.")
    return int(typed)


def change(play: Play, verb: Verb, points: str, being: int) -> None:
    """Fear, Vitality or Threat, by an amount as it would be typed."""
    match verb:
        case Verb.FEAR | Verb.EASE:
            change_fear(play, "add" if verb is Verb.FEAR else "ease", parse_points(points), named(being))
        case Verb.DAMAGE | Verb.HEAL:
            change_vitality(play, "damage" if verb is Verb.DAMAGE else "heal", parse_points(points), named(being))
        case _:
            apply_threat(play, whole_number(points, "Threat"), named(being))


def _duration(seconds: int) -> Duration | None:
    unit = ROUND_SECONDS if seconds % TURN_SECONDS else TURN_SECONDS
    return Duration((Term(1, seconds // unit),), unit) if seconds else None


def _move_time(play: Play, step: Step) -> None:
    if step.verb is Verb.SKIP:
        _require_moment(play, step)
        clock.advance(play, step.detail)
    elif step.verb is Verb.PHASE:
        clock.change_phase(play, keyed(PHASES, step.detail))
    else:
        _require_moment(play, step)
        if play.game.scene.phase == "Prologue":
            clock.change_phase(play, "Investigation")
        else:
            clock.advance(play)


def _require_moment(play: Play, step: Step) -> None:
    if step.subject != play.game.scene.moment:
        raise Refusal(OUTDATED)


def _attack(play: Play, step: Step) -> None:
    weapon = keyed(moves_of(who.entity(play.game, play.actor, step.subject)), step.detail)
    AttackRequest(weapon.name, step.extra, step.subject).perform(play)


def _do(play: Play, step: Step) -> None:
    verb, subject, detail, extra = step
    match verb:
        case Verb.NEXT | Verb.SKIP | Verb.PHASE:
            _move_time(play, step)
        case Verb.THREAT | Verb.FEAR | Verb.EASE | Verb.DAMAGE | Verb.HEAL:
            change(play, verb, amount_text(detail, extra), subject)
        case Verb.AFFLICT:
            add_condition(play, ConditionRequest(keyed(CONDITIONS, detail), named(subject), _duration(extra)))
        case Verb.RELIEVE:
            remove_condition(play, keyed(CONDITIONS, detail), named(subject))
        case Verb.UPGRADE | Verb.DOWNGRADE:
            grant_shift(play, 1 if verb is Verb.UPGRADE else -1, named(subject))
        case Verb.SPOTLIGHT:
            pass_spotlight(play, subject, {})
        case Verb.REVEAL:
            entities.reveal_entity(play, subject)
        case Verb.HIDE:
            entities.hide_entity(play, subject)
        case Verb.INITIATIVE:
            roll_initiative(play, [subject])
        case Verb.ATTACK:
            _attack(play, step)
        case Verb.COUNT_UP | Verb.COUNT_DOWN:
            change_counter(play, subject, Move(1 if verb is Verb.COUNT_UP else -1, relative=True))
        case Verb.REVEAL_COUNTER:
            reveal_counter(play, subject)
        case Verb.HIDE_COUNTER:
            change_counter(play, subject, hidden=True)
        case Verb.ROLL_TABLE:
            roll_table(play, subject)
        case _:
            raise Refusal(OUTDATED)


def _use_power(play: Play, steps: Sequence[Step]) -> None:
    entity = who.entity(play.game, play.actor, steps[0].subject)
    asked = "party" if steps[0].extra == PARTY else [step.extra for step in steps]
    use_power(play, entity.id, keyed(entity.powers, steps[0].detail).name, asked)


async def call(visit: Visit, action: Action) -> list[Reply]:
    """For an action that opens a call."""
    done = await act(visit, action)
    return [draw_opened(done.entry, done.game)]


async def do(visit: Visit, steps: Sequence[Step]) -> list[Reply]:
    """There are several steps only where a menu takes several picks. Gives what the deed's command would post."""
    step = steps[0]
    match step.verb:
        case Verb.UNDO:
            return [await undo_or_ask(visit, lambda: visit.campaign.entry(step.subject))]
        case Verb.POWER:
            return await call(visit, lambda play: _use_power(play, steps))
        case Verb.ROLL_REST:
            await act(visit, lambda play: roll_the_rest(play, step.subject))
            return []  # The call's own message fills in.
        case Verb.RECAP:
            return [await recap_of(visit, public=bool(step.detail))]
        case Verb.BOARD:
            return [draw_board(visit.campaign, visit.viewer.channel)]
    heavy = step.verb is Verb.SKIP and is_long_skip(visit.game, step.detail)
    return [await act_and_reply(visit, lambda play: _do(play, step), heavy=heavy)]
