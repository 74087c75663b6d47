"""/help and /forget."""

from discord.ext.commands import Cog

from bot.dispatch.commands import slash
from bot.dispatch.pipeline import Needs
from bot.dispatch.visit import Visit
from bot.features.help import views as help
from bot.features.help.views import with_help_footer
from bot.features.privacy import erasing
from bot.features.turns.waiting import links
from bot.messages.replies import Reply


class Help(Cog):
    @slash(Needs.NOTHING)
    @with_help_footer
    async def help(self, visit: Visit) -> Reply:
        """See what to do next"""
        if not visit.campaign_id:
            return help.without_campaign()
        game, user = visit.game, visit.member.id
        if visit.viewer.overseer:
            return help.for_overseer(
                visit.listing.name, visit.sight, links(visit.campaign), has_party=bool(game.party())
            )
        return help.for_player(
            visit.listing.name, visit.sight, links(visit.campaign), game.current(user), benched=game.has_waiting(user)
        )


class Forget(Cog):
    @slash(Needs.LISTING)
    async def forget(self, visit: Visit) -> Reply:
        """Erase yourself from this server's campaigns, or in a direct message from all; it asks first"""
        visit.leave()
        return await erasing.ask(visit)
