"""/attack and /aid."""

from typing import Annotated

from discord.ext.commands import Cog

from bot.dispatch import suggestions as suggest
from bot.dispatch.commands import Option, slash
from bot.dispatch.options import Bonus, Helper, Rank, Reason, Roller, Shift
from bot.dispatch.pipeline import Needs
from bot.dispatch.visit import Visit
from bot.messages.replies import Reply
from bot.results.replies import act_and_reply
from engine.action.exposure import Exposure
from engine.parsing.checks import parse_attack_die
from engine.rules.assists import AidRequest
from engine.rules.combat import AttackRequest

Weapon = Annotated[
    str,
    Option(
        "A weapon, or a kind such as medium ranged; the sheet's first by default",
        suggest=suggest.weapons,
        exposure=Exposure.NAMES,
    ),
]
Target = Annotated[
    str, Option("Who is attacked; with no sheets, the defender's die", suggest=suggest.targets, exposure=Exposure.NAMES)
]
Die = Annotated[str, Option("With no sheet, the attacker's die and Rank, such as d8+2", suggest=suggest.dice)]
Patient = Annotated[str, Option("Who is treated; a menu asks if several could be", suggest=suggest.patients)]


class Combat(Cog):
    @slash(Needs.NOTHING)
    async def attack(
        self,
        visit: Visit,
        weapon: Weapon | None = None,
        target: Target | None = None,
        who: Roller | None = None,
        bonus: Bonus = 0,
        shift: Shift = 0,
        die: Die | None = None,
        rank: Rank | None = None,
        reason: Reason | None = None,
    ) -> Reply:
        """Roll to hit, roll Resistance, and deal the damage"""
        own = parse_attack_die(die, bonus=bonus, shift=shift, rank=rank)
        request = AttackRequest(weapon, target, who, own.bonus, own.shift, own.die, own.rank, reason or "")
        return await act_and_reply(visit, request.perform)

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
        return await act_and_reply(visit, AidRequest(patient, who, helper, bonus, shift).perform)
