"""/rc, /odds, /roll and /shift."""

from collections.abc import Iterable
from typing import Annotated

from discord.ext.commands import Cog

from bot.dispatch import suggestions as suggest
from bot.dispatch.commands import Option, slash
from bot.dispatch.options import SHIFTS, Bonus, Difficulty, Investigators, Rank, Reason, Roller, Secret, Shift, Skill
from bot.dispatch.pipeline import Needs
from bot.dispatch.visit import Visit
from bot.features.rolls.odds import odds
from bot.messages.replies import Choice, Reply
from engine.parsing.checks import parse_check
from engine.parsing.free_rolls import NAMED_ROLLS, parse_free_roll
from engine.rules.checks import grant_shift, reality_check
from engine.rules.forecasts import forecast
from engine.rules.free_rolls import roll_freely
from engine.rules.named_tables import table_names


def _rolls(visit: Visit, typed: str) -> Iterable[Choice]:
    """What was typed comes first, so that a tap never turns 2d6 into something else."""
    tables = table_names(visit.sight).beginning_with(typed, str.startswith)
    if any(character.isdigit() or character == "%" for character in typed):
        return suggest.same(dict.fromkeys([typed, *tables]))
    return [
        *suggest.same(["d100"] if not typed else []),
        *suggest.dice(visit, typed),
        *suggest.same(NAMED_ROLLS.beginning_with(typed) if tables else NAMED_ROLLS.suggest(typed)),
        *suggest.same(tables),
    ]


class Checks(Cog):
    @slash(Needs.NOTHING)
    async def rc(
        self,
        visit: Visit,
        skill: Skill,
        difficulty: Difficulty | None = None,
        bonus: Bonus = 0,
        shift: Shift = 0,
        rank: Rank | None = None,
        who: Roller | None = None,
        secret: Secret = False,
        reason: Reason | None = None,
    ) -> Reply:
        """Make a Reality Check"""
        request = parse_check(skill, difficulty, who, bonus=bonus, shift=shift, rank=rank)
        return await visit.play(lambda play: reality_check(play, request), reason=reason, secret=secret)

    @slash(Needs.NOTHING)
    async def odds(
        self,
        visit: Visit,
        skill: Skill,
        difficulty: Difficulty | None = None,
        bonus: Bonus = 0,
        shift: Shift = 0,
        who: Roller | None = None,
        rank: Rank | None = None,
    ) -> Reply:
        """See the exact chances of a check, in private"""
        request = parse_check(skill, difficulty, who, bonus=bonus, shift=shift, rank=rank)
        return odds(forecast(visit.game, visit.viewer, request), visit.sight)

    @slash(Needs.NOTHING)
    async def roll(
        self,
        visit: Visit,
        dice: Annotated[
            str, Option("Like d100 or 2d6+3; or death, fear effect, vitality effect, or a table's name", suggest=_rolls)
        ],
        secret: Secret = False,
        reason: Reason | None = None,
    ) -> Reply:
        """Roll plain dice, which change no sheet"""
        what, typed_reason = parse_free_roll(dice, table_names(visit.sight))
        reason = ": ".join(filter(None, [typed_reason, reason]))
        return await visit.play(lambda play: roll_freely(play, what), reason=reason, secret=secret)

    @slash(Needs.OVERSEER)
    async def shift(
        self,
        visit: Visit,
        direction: Annotated[int, Option("Which way the die moves", choices=SHIFTS)],
        who: Investigators,
    ) -> Reply:
        """grant an Upgrade or a Downgrade for the next check"""
        return await visit.play(lambda play: grant_shift(play, direction, who))
