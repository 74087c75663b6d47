"""/assist and /aid."""

from typing import Annotated

from discord.ext.commands import Cog

from bot.dispatch import suggestions as suggest
from bot.dispatch.commands import Option, slash
from bot.dispatch.options import Bonus, Difficulty, Helper, Roller, Shift
from bot.dispatch.visit import Visit
from bot.messages.replies import Reply
from engine.parsing.checks import parse_difficulty, parse_trait
from engine.rules.assists import AidRequest, ask_for_a_hand

Patient = Annotated[str, Option("Who is treated; a menu asks if several could be", suggest=suggest.patients)]


class Assist(Cog):
    @slash()
    async def assist(
        self,
        visit: Visit,
        skill: Annotated[str, Option("A Skill or an Ability", suggest=suggest.traits)],
        difficulty: Difficulty | None = None,
        who: Roller | None = None,
        helper: Helper | None = None,
    ) -> Reply:
        """Make a check while a second Investigator Lends a Hand"""
        trait, rc = parse_trait(skill), parse_difficulty(difficulty)
        return await visit.play(lambda play: ask_for_a_hand(play, trait, rc, who, helper))

    @slash()
    async def aid(
        self,
        visit: Visit,
        patient: Patient | None = None,
        who: Roller | None = None,
        helper: Helper | None = None,
        bonus: Bonus = 0,
        shift: Shift = 0,
    ) -> Reply:
        """Give First Aid, or Stabilise someone at 0"""
        return await visit.play(AidRequest(patient, who, helper, bonus, shift).perform)
