"""/help and /rules."""

from typing import Annotated

from discord.ext.commands import Cog

from bot.dispatch import suggestions as suggest
from bot.dispatch.commands import Option, slash
from bot.dispatch.options import Public
from bot.dispatch.pipeline import Needs
from bot.dispatch.visit import Visit
from bot.features.help.views import guide
from bot.features.rules import search
from bot.features.rules.answers import answer
from bot.messages.replies import Reply

Question = Annotated[
    str,
    Option(
        "A name, or a question such as: what happens at 0 hp",
        suggest=lambda _, typed: suggest.plain_choices(topic.title for topic in search.suggestions(typed)),
    ),
]


class Help(Cog):
    @slash(Needs.NOTHING)
    async def help(self, visit: Visit) -> Reply:
        """See what to do next"""
        return guide(visit)

    @slash(Needs.NOTHING)
    async def rules(self, visit: Visit, topic: Question, public: Public = False) -> Reply:
        """Look up a rule, by its name or in your own words"""
        return answer(topic, visit.game, visit.viewer.user, public=public)
