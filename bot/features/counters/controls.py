"""A counter's buttons."""

from bot.dispatch.actions import Action
from bot.dispatch.controls import tapped
from bot.dispatch.pipeline import Needs
from bot.dispatch.visit import Visit
from bot.features.counters import views
from bot.features.counters.views import draw_counter
from bot.messages.replies import Reply
from bot.results.replies import act_and_reply
from engine.rules import counters


async def _tapped(visit: Visit, id: int, action: Action) -> Reply:
    """Performs the action, redraws the counter's card, and posts the result if it is public."""
    result = await act_and_reply(visit, action)
    return draw_counter(visit.sight, id).replace(update=True, also=[] if result.private else result.flattened())


@tapped(views.STEP)
async def on_step(visit: Visit, counter: int, step: int) -> Reply:
    return await _tapped(visit, counter, lambda play: counters.change_counter(play, counter, views.edit_for_step(step)))


@tapped(views.HIDE_COUNTER, Needs.OVERSEER)
async def on_hide(visit: Visit, counter: int) -> Reply:
    return await _tapped(visit, counter, lambda play: counters.change_counter(play, counter, hidden=True))
