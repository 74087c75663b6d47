"""Due items about calls: those that wait for an Overseer, and a Fear Check for the Threatened."""

from collections.abc import AsyncIterator

from bot.campaigns.cache import Campaign
from bot.features.calls import views as calls
from bot.features.calls.cards import next_step_buttons
from bot.features.screen.due import Due, due
from bot.features.turns.buttons import THREATENED
from bot.messages.replies import Style
from bot.wording.text import escape, some
from engine.action.entry import Entry
from engine.action.visibility import Sight
from engine.constants import FEAR
from engine.model.calls import Call
from engine.model.events import StillThreatened
from engine.model.game import Game
from engine.parsing.stakes import stakes_text
from engine.rules.clock import threatened
from engine.rules.stakes import failed, next_steps


def _due(game: Game, sight: Sight, call: Call) -> Due | None:
    if call.is_finished and not (call.unseen or any(next_steps(game, sight.viewer, call))):
        return None
    seen = sight.call(call)
    line = calls.call_line(seen, sight)
    results = [calls.RESULTS.button("Results", call.id)] if call.unseen and seen.answers else []
    if seen.waiting:
        roll = calls.ROLL_REST.button("Roll the rest", call.id, style=Style.MAIN)
        return Due(line, [roll, calls.NUDGE.button("Nudge", call.id), *results])
    buttons = [*next_step_buttons(game, sight.viewer, call), *results]
    if call.dismissed or not buttons:
        return None
    if call.stakes and next_steps(game, sight.viewer, call).stakes:
        whom = f" for {some([escape(sight.name(being)) for being in failed(game, call)])}" if call.judged else ""
        line += f" · {escape(stakes_text(call.stakes))}{whom}"
    elif results:
        buttons.append(calls.REVEAL.button("Reveal", call.id))
    return Due(line, [*buttons, calls.DISMISS.button("Dismiss", call.id)])


async def _reminder(campaign: Campaign) -> Entry | None:
    """The action that began this Round, if it found anyone still Threatened."""
    game = campaign.game
    found = await campaign.journal.latest_with(campaign.id, StillThreatened, game.scene.clock)
    return next((entry for entry in found if game.is_present(entry.investigation)), None)


async def _fear_check(campaign: Campaign) -> Due | None:
    """A reminder to call a Fear Check for those who began this Round Threatened. None once it has been called."""
    game = campaign.game
    beings = threatened(game) if game.scene.in_rounds else []
    if not beings or (entry := await _reminder(campaign)) is None:
        return None
    called = {being for call in game.calls() if call.trait == FEAR and call.id > entry.id for being in call.beings}
    reminded = {event.being for event in entry.every(StillThreatened)}
    if not any(each.id in reminded - called for each in beings):
        return None
    names = some([escape(each.name) for each in beings])
    return Due(f"Still Threatened: {names}", [THREATENED.button("Call their Fear Check", style=Style.MAIN)])


@due(20)
async def calls_due(campaign: Campaign, sight: Sight) -> AsyncIterator[Due]:
    """Everything about calls that waits for an Overseer, newest first. The first button of each is the usual choice."""
    found = [_due(campaign.game, sight, call) for call in reversed(campaign.game.calls())]
    for each in filter(None, [await _fear_check(campaign), *found]):
        yield each
