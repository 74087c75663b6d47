"""/history and /recap."""

from typing import Annotated

from discord.ext.commands import Cog

from bot.dispatch import suggestions as suggest
from bot.dispatch.commands import Option, slash
from bot.dispatch.controls import tapped
from bot.dispatch.options import Public
from bot.dispatch.visit import Visit
from bot.features.history import views as history
from bot.features.recap.story import recap_of
from bot.messages.replies import Reply
from engine.action.who import find

Subject = Annotated[
    str, Option("Only what involves this Investigator or Entity", suggest=suggest.beings(suggest.is_anyone))
]


Which = Annotated[str, Option("Which Investigation; the present one by default", suggest=suggest.investigations)]


class Lookup(Cog):
    @slash(name="history")
    async def look_back(self, visit: Visit, who: Subject | None = None) -> Reply:
        """See past rolls and changes, and the dice against what is expected"""
        return await self.history_page(visit, find(visit.game, visit.viewer, who).id if who else 0, 0)

    @tapped(history.PAGE)
    async def history_page(self, visit: Visit, being: int, page: int) -> Reply:
        journal, size = visit.services.journal, history.PAGE_SIZE
        subject = find(visit.game, visit.viewer, being).id if being else None
        entries = await journal.page(visit.campaign_id, visit.viewer, subject, page * size, size + 1)
        tallies = [] if page else await journal.tallies(visit.campaign_id)
        return history.history(entries, tallies, await visit.sight_of(entries), being, page)

    @slash()
    async def recap(self, visit: Visit, investigation: Which | None = None, public: Public = False) -> Reply:
        """Get an Investigation's story as a file, with a chart of Fear and Vitality"""
        return await recap_of(visit, investigation, public=public)
