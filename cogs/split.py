"""/split."""

from typing import Annotated

from discord.ext.commands import Cog

from bot.dispatch import suggestions as suggest
from bot.dispatch.commands import slash
from bot.dispatch.options import list_of_beings
from bot.dispatch.pipeline import Needs
from bot.dispatch.visit import Visit
from bot.messages.replies import Reply
from engine.rules.split import split_party

Here = Annotated[
    str, list_of_beings("Who is here, with commas between; leave it out to end the split", suggest.is_living)
]


class Split(Cog):
    @slash(Needs.OVERSEER)
    async def split(self, visit: Visit, who: Here | None = None) -> Reply:
        """say who is in this thread or channel, apart from the rest of the party"""
        return await visit.play(lambda play: split_party(play, who))
