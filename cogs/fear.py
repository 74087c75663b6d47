"""/threat and /fear."""

from typing import Annotated

from discord.ext.commands import Cog, GroupCog

from bot.dispatch.commands import Option, slash
from bot.dispatch.options import Investigators, Party, Reason, Roller, Secret
from bot.dispatch.pipeline import Needs
from bot.dispatch.visit import Visit
from bot.messages.replies import Reply
from bot.results.replies import act_and_reply
from engine import limits
from engine.constants import MAX_FEAR, MAX_THREAT
from engine.parsing.stakes import parse_points
from engine.rules.fear import apply_threat, change_fear, fear_check

FearPoints = Annotated[str, Option("How much Fear: a number, or dice such as 2d10")]


class Threat(Cog):
    @slash(Needs.OVERSEER)
    async def threat(
        self,
        visit: Visit,
        points: Annotated[int, Option(f"How much Threat, from 1 to {MAX_THREAT}", 1, MAX_THREAT)],
        who: Party | None = None,
        reason: Reason | None = None,
    ) -> Reply:
        """apply Threat, which turns into Fear"""
        return await act_and_reply(visit, lambda play: apply_threat(play, points, who), reason=reason)


class Fear(GroupCog, group_name="fear", group_description="Fear Checks, and changes to Fear"):
    @slash(Needs.NOTHING)
    async def check(
        self,
        visit: Visit,
        who: Roller | None = None,
        current: Annotated[int, Option("With no sheet, the Fear to beat", 0, MAX_FEAR)] | None = None,
        modifier: Annotated[int, Option("Added to the d100; Belief by default", -limits.BONUS, limits.BONUS)]
        | None = None,
        secret: Secret = False,
    ) -> Reply:
        """Make a Fear Check: d100 plus Belief, over your Fear"""
        return await act_and_reply(visit, lambda play: fear_check(play, who, current, modifier), secret=secret)

    @slash(Needs.OVERSEER)
    async def add(self, visit: Visit, points: FearPoints, who: Investigators) -> Reply:
        """add Fear; what goes past 100 is Psychic Damage"""
        return await act_and_reply(visit, lambda play: change_fear(play, "add", parse_points(points), who))

    @slash(Needs.OVERSEER)
    async def ease(self, visit: Visit, points: FearPoints, who: Investigators) -> Reply:
        """take Fear away"""
        return await act_and_reply(visit, lambda play: change_fear(play, "ease", parse_points(points), who))

    @slash(Needs.OVERSEER)
    async def set(
        self, visit: Visit, points: Annotated[int, Option("The new Fear", 0, MAX_FEAR)], who: Investigators
    ) -> Reply:
        """set Fear to a number"""
        return await act_and_reply(visit, lambda play: change_fear(play, "set", points, who))
