"""/vitality."""

from typing import Annotated

from discord.ext.commands import GroupCog

from bot.dispatch.commands import Option, slash
from bot.dispatch.options import Anyone, Beings
from bot.dispatch.pipeline import Needs
from bot.dispatch.visit import Visit
from bot.messages.replies import Reply
from engine.constants import MAX_VITALITY
from engine.parsing.stakes import parse_points
from engine.rules.vitality import change_vitality

Points = Annotated[str, Option("How many points: a number, or dice such as 2d6")]


class Vitality(GroupCog, group_name="vitality", group_description="Changes to Vitality"):
    @slash(Needs.OVERSEER)
    async def damage(self, visit: Visit, points: Points, who: Beings) -> Reply:
        """deal damage, with no Resistance"""
        return await visit.play(lambda play: change_vitality(play, "damage", parse_points(points), who))

    @slash(Needs.OVERSEER)
    async def heal(self, visit: Visit, points: Points, who: Anyone) -> Reply:
        """restore Vitality"""
        return await visit.play(lambda play: change_vitality(play, "heal", parse_points(points), who))

    @slash(Needs.OVERSEER)
    async def set(
        self, visit: Visit, points: Annotated[int, Option("The new Vitality", 0, MAX_VITALITY)], who: Anyone
    ) -> Reply:
        """set Vitality to a number; this also brings back the dead"""
        return await visit.play(lambda play: change_vitality(play, "set", points, who))
