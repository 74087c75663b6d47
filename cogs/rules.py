"""/rules."""

from typing import Annotated

from discord.ext.commands import Cog

from bot.dispatch import suggestions as suggest
from bot.dispatch.commands import Option, slash
from bot.dispatch.controls import tapped
from bot.dispatch.options import Public
from bot.dispatch.pipeline import Needs
from bot.dispatch.visit import Visit
from bot.features.rules import search
from bot.features.rules import views as rules
from bot.features.rules.topics import BY_ID
from bot.messages.replies import Reply
from engine.errors import Refusal

Question = Annotated[
    str,
    Option(
        "A name, or a question such as: what happens at 0 hp",
        suggest=lambda _, typed: suggest.same(topic.title for topic in search.suggestions(typed)),
    ),
]


class Rules(Cog):
    @slash(Needs.NOTHING, name="rules")
    async def look_up(self, visit: Visit, topic: Question, public: Public = False) -> Reply:
        """Look up a rule, by its name or in your own words"""
        found = search.look_up(topic)
        if not found.topics:
            return rules.no_rule(topic, search.starting_points())
        return rules.answer(topic, found, visit.game).replace(private=not public)

    @tapped(rules.TOPIC, Needs.NOTHING)
    async def related_rule(self, visit: Visit, id: int) -> Reply:
        if (topic := BY_ID.get(id)) is None:
            raise Refusal("That topic has a new name. Look it up with /rules.")
        return rules.rule(topic, visit.game, search.related(topic))
