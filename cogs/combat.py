"""/attack."""

from typing import Annotated

from discord.ext.commands import Cog

from bot.dispatch import suggestions as suggest
from bot.dispatch.commands import Option, slash
from bot.dispatch.options import Bonus, Rank, Reason, Roller, Shift
from bot.dispatch.pipeline import Needs
from bot.dispatch.visit import Visit
from bot.messages.replies import Reply
from engine.parsing.checks import parse_die
from engine.rules.combat import AttackRequest

Weapon = Annotated[
    str, Option("A weapon, or a kind such as medium ranged; the sheet's first by default", suggest=suggest.weapons)
]
Target = Annotated[str, Option("Who is attacked; with no sheets, the defender's die", suggest=suggest.targets)]
Die = Annotated[str, Option("With no sheet, the attacker's die, such as d8", suggest=suggest.dice)]


class Attack(Cog):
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
        own_die = parse_die(die) if die else None
        return await visit.play(AttackRequest(weapon, target, who, bonus, shift, own_die, rank, reason or "").perform)
