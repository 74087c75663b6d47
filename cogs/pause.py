"""/pause. Nothing here may show, store or log who asked."""

from discord.ext.commands import Cog

from bot.dispatch.commands import slash
from bot.dispatch.pipeline import Needs
from bot.dispatch.visit import Visit
from bot.features.pause import views as pause
from bot.messages.replies import Reply


class Pause(Cog):
    @slash(Needs.LISTING)
    async def pause(self, visit: Visit) -> Reply:
        """Ask the table to stop or steer away; nobody is told who asked"""
        # A reply names whoever used the command, so this goes through the channel or not at all.
        request = pause.request(visit.listing if visit.campaign_id else None)
        posted = await visit.services.outbox.post(visit.viewer.channel, request, visit.campaign_id)
        return pause.POSTED if posted else pause.NOT_POSTED
