"""The screen's answer to a tap: itself, drawn again with the outcome, and then whatever the command would post."""

from collections.abc import Awaitable, Callable, Sequence

from bot.dispatch.visit import Visit
from bot.errors import AlreadyDone
from bot.features.screen.drawing import draw_screen, untrack_old_screens
from bot.features.screen.steps import HOME, Step
from bot.messages.replies import Reply
from bot.results.views import UNDO, ResultCard
from bot.wording.text import escape
from engine.errors import Refusal

# It gives the messages that follow the screen's own.
Deed = Callable[[], Awaitable[Sequence[Reply]]]


async def turn_to(visit: Visit, page: Step = HOME, notice: str = "", stamp: int = 0) -> Reply:
    untrack_old_screens(visit.campaign, visit.viewer)
    reply = await draw_screen(visit.campaign, visit.viewer, page, stamp or visit.id, notice, idle=False)
    return reply.replace(update=True)


async def carry_out(visit: Visit, deed: Deed, then: Step = HOME) -> Reply:
    """A refusal is shown on the screen too, since a menu that is not redrawn ignores the same pick again."""
    untrack_old_screens(visit.campaign, visit.viewer)
    try:
        return await followed_by(visit, await deed(), then)
    except AlreadyDone:
        return await turn_to(visit, then, "That was tapped twice, and counted once.")
    except Refusal as refusal:
        return await turn_to(visit, then, f"Nothing was done. {escape(str(refusal))}")


def _adds_nothing(reply: Reply) -> bool:
    """The screen has the line of a private result, and Undo."""
    is_result = isinstance(reply.card, ResultCard)
    return reply.private and is_result and [button.address.name for button in reply.buttons] == [UNDO.name]


async def followed_by(visit: Visit, results: Sequence[Reply], then: Step = HOME) -> Reply:
    replies = (each for result in results for each in result.unfolded())
    also = [reply.replace(update=False) for reply in replies if not _adds_nothing(reply)]
    return (await turn_to(visit, then)).replace(also=also)
