"""/pause and /forget."""

from discord.ext.commands import Cog

from bot.dispatch.commands import slash
from bot.dispatch.pipeline import Needs
from bot.dispatch.visit import Visit
from bot.features.pause.asking import ask_to_pause
from bot.features.privacy.erasing import ask_to_forget
from bot.messages.replies import Reply


class Safety(Cog):
    @slash(Needs.LISTING)
    async def pause(self, visit: Visit) -> Reply:
        """Ask the table to stop or steer away; nobody is told who asked"""
        return await ask_to_pause(visit)

    @slash(Needs.LISTING)
    async def forget(self, visit: Visit) -> Reply:
        """Erase yourself from this server's campaigns, or in a direct message from all; it asks first"""
        visit.leave()
        return await ask_to_forget(visit)
