"""/forget, and what is stored about a user."""

import itertools

from discord.ext.commands import Cog

from bot.dispatch.commands import slash
from bot.dispatch.controls import tapped
from bot.dispatch.pipeline import Needs
from bot.dispatch.visit import Visit
from bot.features.privacy import views as privacy
from bot.features.privacy.erasing import forget
from bot.messages.replies import Reply


async def _forget(visit: Visit, guild: int | None) -> Reply:
    services = visit.services
    async with visit.heavy():
        erased, damaged = await forget(
            services.campaigns, visit.member.id, guild, services.dice, itertools.count(visit.id)
        )
        for id in erased:
            services.live.touch(await services.campaigns.get(id))
        at_once = await services.database.empty_log()
    return privacy.forgotten(everywhere=guild is None, damaged=len(damaged), at_once=at_once)


class Forget(Cog):
    @slash(Needs.LISTING)
    async def forget(self, visit: Visit) -> Reply:
        """Erase yourself from this server's campaigns, or in a direct message from all; it asks first"""
        visit.leave()
        return privacy.forget_warning(everywhere=not visit.member.guild)

    @tapped(privacy.FORGET, Needs.LISTING)
    async def confirmed(self, visit: Visit) -> Reply:
        return await _forget(visit, visit.member.guild)

    @tapped(privacy.FORGET_EVERYWHERE, Needs.LISTING)
    async def confirmed_everywhere(self, visit: Visit) -> Reply:
        return await _forget(visit, None)

    @tapped(privacy.PRIVACY, Needs.LISTING)
    async def stored(self, visit: Visit) -> Reply:
        app = visit.interaction.client.application
        return privacy.privacy(visit.services.contact, app.privacy_policy_url if app else None)
