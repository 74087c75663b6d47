"""The one path that every game action takes: lock, run, commit."""

import asyncio
import inspect
from collections.abc import Callable, Collection
from contextlib import nullcontext
from typing import Any, NamedTuple

from bot.dispatch.heavy_work import heavy_slot
from bot.dispatch.visit import Visit
from bot.errors import AlreadyDone
from bot.files.pictures import Picture
from engine.action.entry import Entry
from engine.action.masking import SeenEntry
from engine.action.play import Play
from engine.model.game import Game
from engine.rules.notes import Writer

# An action that needs to read the journal first is a coroutine.
Action = Callable[[Play], object]
# An action with more events than this is finished and worded in a thread.
MANY_EVENTS = 50


class Done(NamedTuple):
    """A committed action, the game after it, whatever the action returned, and what the table sees of it."""

    entry: Entry
    game: Game
    outcome: Any
    public: SeenEntry | None


def _finish(play: Play, outcome: object) -> Done:
    return Done(play.entry(), play.game, outcome, play.public)


async def _run(visit: Visit, action: Action, *, heavy: bool) -> Done:
    if visit.interaction.custom_id:
        assert visit.deadline, "a control that changes the game must say how long it is valid"
        visit.deadline.require(visit.game)
    play = Play(visit.game, visit.viewer, visit.services.dice, visit.id)
    if heavy:
        return await asyncio.to_thread(lambda: _finish(play, action(play)))
    pending = action(play)
    outcome = await pending if inspect.iscoroutine(pending) else pending
    if len(play.events) + sum([len(entry.changes) for entry in play.repeats]) > MANY_EVENTS:
        return await asyncio.to_thread(_finish, play, outcome)
    return _finish(play, outcome)


async def act(
    visit: Visit, action: Action, *, once: int = 0, heavy: bool = False, pictures: Collection[Picture] = ()
) -> Done:
    """Runs one engine action under the campaign's lock, and commits it.

    Each tap works only once. If several controls lead to one action, pass their draft's id as `once`. A `heavy` action
    waits in the queue and runs in a thread. `pictures` are stored if a record refers to them afterwards.
    """
    once = once or visit.once
    if (campaign := visit.loaded_campaign) is None:
        done = await _run(visit, action, heavy=heavy)
        if once and not visit.services.claim(once):
            raise AlreadyDone
        return done
    async with heavy_slot(visit) if heavy else nullcontext(), campaign.lock:
        done = await _run(visit, action, heavy=heavy)
        await campaign.commit(done.entry, done.game, pictures, once=once)
        visit.drawn_from = done.game, campaign.version
        visit.places = [group.place for group in done.entry.groups]
    campaign.remember_names(visit.member.names)
    if visit.is_public_tap:
        visit.cleanup.enter_context(visit.services.live.answering(campaign, visit.tapped))
    visit.services.live.follow(campaign, done.entry, once if once != visit.once else 0)
    return done


def writer(visit: Visit) -> Writer:
    return Writer(visit.interaction.user.display_name, visit.member.now)
