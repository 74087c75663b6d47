"""The buttons, menus and forms of the Overseer's screen."""

from collections.abc import Sequence

from bot.dispatch.controls import submitted, tapped
from bot.dispatch.pipeline import Needs
from bot.dispatch.visit import Visit
from bot.features.screen import beings, deeds
from bot.features.screen.answers import carry_out, followed_by, turn_to
from bot.features.screen.drawing import name_of
from bot.features.screen.steps import HOME, PICK, TAP, Step, Verb, keyed
from bot.features.sheets.views import draw_sheet
from bot.features.turns.buttons import SCREEN
from bot.messages.replies import Form, Reply
from bot.results.replies import act_and_reply
from engine.constants import CONDITIONS
from engine.model.beings import Entity
from engine.parsing.durations import parse_duration
from engine.rules.conditions import ConditionRequest, add_condition


async def _take(visit: Visit, steps: Sequence[Step]) -> Reply:
    if steps[0].verb.is_page:
        return await turn_to(visit, steps[0])
    # A count is often moved by more than one.
    counting = steps[0].verb in (Verb.COUNT_UP, Verb.COUNT_DOWN)
    then = Step(Verb.COUNTER, steps[0].subject) if counting else HOME
    return await carry_out(visit, lambda: deeds.do(visit, steps), then)


@tapped(SCREEN, Needs.OVERSEER)
async def on_open(visit: Visit) -> Reply:
    return (await turn_to(visit)).replace(update=False)


@tapped(TAP, Needs.OVERSEER)
async def on_tap(visit: Visit, verb: int, subject: int, detail: int, extra: int, _stamp: int) -> Reply:
    return await _take(visit, [Step.of(verb, subject, detail, extra)])


@tapped(PICK, Needs.OVERSEER)
async def on_pick(visit: Visit, _row: int, _stamp: int) -> Reply:
    return await _take(visit, [Step.read(value) for value in visit.picked])


@tapped(beings.SHEET, Needs.OVERSEER)
async def on_sheet(visit: Visit, being: int) -> Reply:
    return draw_sheet(visit.campaign, visit.viewer, being)


@tapped(beings.AMOUNT, Needs.OVERSEER)
async def on_ask_amount(visit: Visit, being: int) -> Form:
    entity = isinstance(visit.game.beings.get(being), Entity)
    return beings.amount_form(being, name_of(visit.game, visit.viewer, being), entity=entity)


@submitted(beings.AMOUNT, Needs.OVERSEER)
async def on_change(visit: Visit, being: int) -> Reply:
    verb, points = Verb[visit.fields["change"]], visit.fields["points"]
    return await followed_by(visit, [await act_and_reply(visit, lambda play: deeds.change(play, verb, points, being))])


@tapped(beings.CONDITION, Needs.OVERSEER)
async def on_ask_condition(_visit: Visit, being: int, condition: int) -> Form:
    return beings.condition_form(being, keyed(CONDITIONS, condition))


@submitted(beings.CONDITION, Needs.OVERSEER)
async def on_afflict(visit: Visit, being: int, condition: int) -> Reply:
    duration, loss, note = (visit.fields.get(name, "").strip() for name in ("duration", "amount", "note"))
    lasting = parse_duration(duration) if duration else None
    amount = deeds.whole_number(loss, "the Vitality lost") if loss else None
    request = ConditionRequest(keyed(CONDITIONS, condition), deeds.named(being), lasting, amount, note or None)
    return await followed_by(visit, [await act_and_reply(visit, lambda play: add_condition(play, request))])
