"""The screen's controls that change an Investigator, an Entity or the party, using the commands' actions."""

from bot.dispatch.controls import submitted, tapped
from bot.dispatch.pipeline import Needs
from bot.dispatch.visit import Visit
from bot.features.screen import beings
from bot.features.screen.beings import CONDITION_NAMES, Adjustment
from bot.features.screen.pages import PARTY
from bot.features.sheets.views import draw_sheet
from bot.messages.replies import Choice, Field, Form, Reply
from bot.results.replies import act_and_reply
from engine import limits
from engine.action import who
from engine.action.play import Play
from engine.constants import CONDITIONS, ROUND_SECONDS, TURN_SECONDS
from engine.dice import Term
from engine.durations import Duration
from engine.errors import Refusal, quoted
from engine.model.beings import Entity
from engine.parsing.durations import parse_duration
from engine.parsing.stakes import parse_points
from engine.rules.checks import grant_shift
from engine.rules.conditions import ConditionRequest, add_condition, remove_condition
from engine.rules.entities import hide_entity
from engine.rules.fear import apply_threat, change_fear
from engine.rules.initiative import roll_initiative
from engine.rules.vitality import change_vitality


def _named(being: int) -> who.Several:
    return "party" if being == PARTY else [being]


def _whole_number(typed: str, what: str) -> int:
    if not typed.strip().isdecimal():
        raise Refusal(f"I can't read {quoted(typed)} as {what}. Give a whole number.")
    return int(typed)


async def _change(visit: Visit, being: int, change: Adjustment, points: str) -> Reply:
    """Changes Fear, Vitality or Threat by `points`, which is text as a user would type it."""

    def apply(play: Play) -> None:
        if change in (Adjustment.FEAR, Adjustment.EASE):
            change_fear(play, "add" if change is Adjustment.FEAR else "ease", parse_points(points), _named(being))
        elif change in (Adjustment.DAMAGE, Adjustment.HEAL):
            change_vitality(
                play, "damage" if change is Adjustment.DAMAGE else "heal", parse_points(points), _named(being)
            )
        else:
            apply_threat(play, _whole_number(points, "Threat"), _named(being))

    return await act_and_reply(visit, apply)


@tapped(beings.POINTS, Needs.OVERSEER)
async def on_points(visit: Visit, being: int, change: int, count: int, sides: int) -> Reply:
    return await _change(visit, being, Adjustment(change), beings.amount_text(count, sides))


@tapped(beings.AMOUNT, Needs.OVERSEER)
async def on_amount_form(visit: Visit, being: int) -> Form:
    changes = (
        [Adjustment.DAMAGE, Adjustment.HEAL] if isinstance(visit.game.beings.get(being), Entity) else list(Adjustment)
    )
    choices = [Choice(change.label, change.name) for change in changes]
    fields = [
        Field("change", "What", choices[0].value, required=True, choices=choices, radio=True),
        Field("points", "How much", hint="A number, or dice such as 2d10", required=True, most=limits.REASON),
    ]
    return Form(beings.AMOUNT.at(being), beings.called(visit.game, visit.viewer, being), fields)


@submitted(beings.AMOUNT, Needs.OVERSEER)
async def on_amount(visit: Visit, being: int) -> Reply:
    return await _change(visit, being, Adjustment[visit.fields["change"]], visit.fields["points"])


@tapped(beings.AFFLICT, Needs.OVERSEER)
async def on_afflict(visit: Visit, being: int, condition: int, seconds: int) -> Reply:
    unit = ROUND_SECONDS if seconds % TURN_SECONDS else TURN_SECONDS
    duration = Duration((Term(1, seconds // unit),), unit) if seconds else None
    request = ConditionRequest(CONDITION_NAMES[condition], _named(being), duration)
    return await act_and_reply(visit, lambda play: add_condition(play, request))


@tapped(beings.CONDITION, Needs.OVERSEER)
async def on_condition_form(_visit: Visit, being: int, condition: int) -> Form:
    fields = [
        Field("duration", "How long", hint="Like 4 rounds or 1d4 turns; empty for no end", most=limits.REASON),
        Field("note", "Note", hint="Shown with it, to the whole table", most=limits.REASON),
    ]
    if CONDITIONS[CONDITION_NAMES[condition]].drains:
        fields.append(Field("amount", "Vitality lost each time", hint="Empty for the house rule's", most=3))
    return Form(beings.CONDITION.at(being, condition), CONDITION_NAMES[condition], fields)


@submitted(beings.CONDITION, Needs.OVERSEER)
async def on_condition(visit: Visit, being: int, condition: int) -> Reply:
    duration, loss, note = (visit.fields.get(name, "").strip() for name in ("duration", "amount", "note"))
    lasting = parse_duration(duration) if duration else None
    amount = _whole_number(loss, "the Vitality lost") if loss else None
    request = ConditionRequest(CONDITION_NAMES[condition], _named(being), lasting, amount, note or None)
    return await act_and_reply(visit, lambda play: add_condition(play, request))


@tapped(beings.RELIEVE, Needs.OVERSEER)
async def on_relieve(visit: Visit, being: int, condition: int) -> Reply:
    return await act_and_reply(visit, lambda play: remove_condition(play, CONDITION_NAMES[condition], _named(being)))


@tapped(beings.SHIFT, Needs.OVERSEER)
async def on_shift(visit: Visit, being: int, is_upgrade: int) -> Reply:
    return await act_and_reply(visit, lambda play: grant_shift(play, 1 if is_upgrade else -1, _named(being)))


@tapped(beings.HIDE, Needs.OVERSEER)
async def on_hide(visit: Visit, entity: int) -> Reply:
    return await act_and_reply(visit, lambda play: hide_entity(play, entity))


@tapped(beings.JOIN_ORDER, Needs.OVERSEER)
async def on_join_order(visit: Visit, entity: int) -> Reply:
    return await act_and_reply(visit, lambda play: roll_initiative(play, [entity]))


@tapped(beings.SHEET, Needs.OVERSEER)
async def on_sheet(visit: Visit, being: int) -> Reply:
    return draw_sheet(visit.campaign, visit.viewer, being)
