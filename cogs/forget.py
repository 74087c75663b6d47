"""/forget."""

from discord.ext.commands import Cog

from bot.commands import slash
from bot.controls import tapped
from bot.forgetting import forget_user
from bot.pipeline import Needs
from bot.presenters import campaign
from bot.replies import Reply
from bot.visit import Visit


class Forget(Cog):
    @slash(Needs.NOTHING)
    async def forget(self, visit: Visit) -> Reply:
        """Erase your Investigators, notes and part in this server's history; it asks first"""
        visit.leave()
        return campaign.forget_warning()

    @tapped(campaign.FORGET, Needs.NOTHING)
    async def confirmed(self, visit: Visit) -> Reply:
        await forget_user(visit.services, visit.member.guild, visit.member.id)
        return campaign.forgotten()
