"""Taking an action back, for /undo, a result's button and the Overseer's screen."""

from collections.abc import Awaitable, Callable

from bot.dispatch.visit import Visit
from bot.messages.replies import Reply
from bot.results import views as results
from engine.action.entry import Entry
from engine.action.play import Play
from engine.action.undo import DependedOn, take_back


async def undo_or_ask(
    visit: Visit,
    find: Callable[[], Awaitable[Entry]],
    together_with: int = 0,
    *,
    once_done: Callable[[Reply], Reply] = lambda result: result,
) -> Reply:
    """`find` runs under the lock. If later actions must go too, nothing is done, and the reply asks about them."""

    async def undo(play: Play) -> None:
        take_back(play, await visit.campaign.aftermath(await find()), together_with)

    try:
        return once_done(await visit.play(undo))
    except DependedOn as found:
        sight = await visit.sight_of([found.entry, *found.later])
        return results.depended_on(sight.entry(found.entry), [sight.entry(each) for each in found.later])
