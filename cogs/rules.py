"""/rules."""

from typing import Annotated

from discord.ext.commands import Cog

from bot.dispatch import suggestions as suggest
from bot.dispatch.commands import Option, slash
from bot.dispatch.options import Public
from bot.dispatch.pipeline import Needs
from bot.dispatch.visit import Visit
from bot.features.rules import flows, search
from bot.messages.replies import Reply

Question = Annotated[
    str,
    Option(
        "A name, or a question such as: what happens at 0 hp",
        suggest=lambda _, typed: suggest.plain_choices(topic.title for topic in search.suggestions(typed)),
    ),
]


class Rules(Cog):
    @slash(Needs.NOTHING, name="rules")
    async def look_up(self, visit: Visit, topic: Question, public: Public = False) -> Reply:
        """Look up a rule, by its name or in your own words"""
        return flows.answer(topic, visit.game, visit.viewer.user, public=public)
