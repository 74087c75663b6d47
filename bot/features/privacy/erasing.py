"""Erases a user permanently, from one server's campaigns or from all."""

import asyncio
import itertools
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from bot.campaigns.cache import Campaign, Campaigns
from bot.campaigns.recent import RecentEntries
from bot.dispatch.controls import tapped
from bot.dispatch.heavy_work import heavy_slot
from bot.dispatch.pipeline import Needs
from bot.dispatch.visit import Visit
from bot.errors import Damaged
from bot.features.privacy.views import FORGET, FORGET_EVERYWHERE, forget_warning, forgotten
from bot.messages.replies import Reply
from bot.storage import erasure, pictures, records
from engine.action.play import Play
from engine.action.visibility import Viewer
from engine.dice import Dice
from engine.model.things import pictures_in
from engine.rules.forgetting import Erasure, Holdings, belongs_to, forget_user, holdings, leave_the_fight


class Forgotten(NamedTuple):
    """The campaigns that a user was erased from, and the damaged ones that still hold their data."""

    erased: list[int]
    damaged: list[int]


async def forget(campaigns: Campaigns, user: int, guild: int | None, dice: Dice, ids: Iterator[int]) -> Forgotten:
    """Erases a user from one `guild`, or from all if it is None. `ids` gives ids for the actions that end their go."""
    database, done = campaigns.database, Forgotten([], [])
    for id in await erasure.campaigns_holding(database, guild, user):
        try:
            await _forget_in(await campaigns.get(id), user, dice, next(ids))
        except Damaged:
            done.damaged.append(id)
        else:
            done.erased.append(id)
    await erasure.erase_drafts(database, guild, user)
    return done


async def _beings_of(campaign: Campaign, user: int) -> set[int]:
    everyone = [*campaign.game.beings.values(), *(await records.departed(campaign.database, campaign.id)).values()]
    return {being.id for being in everyone if belongs_to(being, user)}


async def _forget_in(campaign: Campaign, user: int, dice: Dice, id: int) -> None:
    """Erases a user from one campaign. Their records are deleted last, so that an interrupted run can be repeated."""
    database = campaign.database
    # The history may be long, so erase it while play continues. Only entries added meanwhile need the lock.
    earlier = await _beings_of(campaign, user)
    try:
        reached = await erasure.scrub_history(database, campaign.id, Erasure(campaign.game, user, earlier))
    finally:
        campaign.recent = RecentEntries()
    async with campaign.lock:
        try:
            leaving = Play(campaign.game, Viewer(user), dice, id)
            leave_the_fight(leaving, user)
            if leaving.events:
                await campaign.commit(leaving.entry(), leaving.game, erasing=True)
            beings = await _beings_of(campaign, user)
            after = reached if beings <= earlier else 0
            await erasure.scrub_history(database, campaign.id, Erasure(campaign.game, user, beings), after)
            play = Play(campaign.game, Viewer(user), dice, 0)
            await asyncio.to_thread(forget_user, play, user)
            changed, _ = await asyncio.to_thread(lambda: records.apply(campaign.id, play.changes(), play.game))
            changed += pictures.keep_only(campaign.id, pictures_in(play.game.records()))
            await database.write(*changed, *erasure.forget(campaign.id, user, beings))
        finally:
            await campaign.load()


async def ask_to_forget(visit: Visit) -> Reply:
    """Asks the user to confirm /forget, and lists what they have in the campaigns that it would affect."""
    campaigns, user, guild = visit.services.campaigns, visit.member.id, visit.member.guild or None
    total = Holdings(Counter(), Counter())
    async with heavy_slot(visit):
        for id in await erasure.campaigns_holding(campaigns.database, guild, user):
            with suppress(Damaged):  # Damaged campaigns are reported after the erasure.
                held = await asyncio.to_thread(holdings, (await campaigns.get(id)).game, user)
                total = Holdings(total.going + held.going, total.staying + held.staying)
    return forget_warning(total, everywhere=guild is None)


async def _forget(visit: Visit, guild: int | None) -> Reply:
    services = visit.services
    async with heavy_slot(visit):
        erased, damaged = await forget(
            services.campaigns, visit.member.id, guild, services.dice, itertools.count(visit.id)
        )
        for id in erased:
            services.live.schedule(await services.campaigns.get(id))
        at_once = await services.database.empty_log()
    return forgotten(everywhere=guild is None, damaged=len(damaged), at_once=at_once)


@tapped(FORGET, Needs.LISTING)
async def on_confirmed(visit: Visit) -> Reply:
    return await _forget(visit, visit.member.guild)


@tapped(FORGET_EVERYWHERE, Needs.LISTING)
async def on_confirmed_everywhere(visit: Visit) -> Reply:
    return await _forget(visit, None)
