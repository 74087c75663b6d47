"""The commands that roll: /rc, /odds, /roll and /assist; and /shift, which changes the next roll."""

from collections.abc import Iterable
from typing import Annotated

from discord.ext.commands import Cog

from bot.dispatch import suggestions as suggest
from bot.dispatch.commands import Option, slash
from bot.dispatch.options import SHIFTS, Bonus, Difficulty, Helper, Investigators, Rank, Reason, Roller, Secret, Shift
from bot.dispatch.pipeline import Needs
from bot.dispatch.visit import Visit
from bot.features.rolls.odds import fear_odds, odds
from bot.features.rolls.suggestions import Skill, likely_traits, traits
from bot.messages.replies import Choice, Reply
from bot.results.replies import act_and_reply
from engine.parsing.checks import parse_check, parse_difficulty, parse_fear_question, parse_trait
from engine.parsing.free_rolls import NAMED_ROLLS, parse_free_roll
from engine.rules.assists import ask_for_a_hand
from engine.rules.checks import grant_shift, reality_check
from engine.rules.free_rolls import roll_freely
from engine.rules.named_tables import table_names
from engine.rules.odds import fear_forecast, forecast


def _rolls(visit: Visit, typed: str) -> Iterable[Choice]:
    """Suggests dice, named rolls and tables.

    Typed dice come first, so that a tap never changes 2d6 to something else.
    """
    tables = table_names(visit.sight).beginning_with(typed, str.startswith)
    if any(character.isdigit() or character == "%" for character in typed):
        return suggest.plain_choices(dict.fromkeys([typed, *tables]))
    return [
        *suggest.plain_choices(["d100"] if not typed else []),
        *suggest.dice(visit, typed),
        *suggest.plain_choices(NAMED_ROLLS.beginning_with(typed) if tables else NAMED_ROLLS.suggest(typed)),
        *suggest.plain_choices(tables),
    ]


class Rolls(Cog):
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
        request = parse_check(skill, difficulty, who, bonus=bonus, shift=shift, rank=rank, likely=likely_traits)
        return await act_and_reply(visit, lambda play: reality_check(play, request), reason=reason, secret=secret)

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
        if question := parse_fear_question(skill, difficulty, who, bonus):
            return fear_odds(fear_forecast(visit.game, visit.viewer, question))
        request = parse_check(skill, difficulty, who, bonus=bonus, shift=shift, rank=rank, likely=likely_traits)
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
        return await act_and_reply(visit, lambda play: roll_freely(play, what), reason=reason, secret=secret)

    @slash(Needs.OVERSEER)
    async def shift(
        self,
        visit: Visit,
        direction: Annotated[int, Option("Which way the die moves", choices=SHIFTS)],
        who: Investigators,
    ) -> Reply:
        """grant an Upgrade or a Downgrade for the next check"""
        return await act_and_reply(visit, lambda play: grant_shift(play, direction, who))

    @slash()
    async def assist(
        self,
        visit: Visit,
        skill: Annotated[str, Option("A Skill or an Ability", suggest=traits)],
        difficulty: Difficulty | None = None,
        who: Roller | None = None,
        helper: Helper | None = None,
    ) -> Reply:
        """Make a check while a second Investigator Lends a Hand"""
        trait, rc = parse_trait(skill, likely=likely_traits), parse_difficulty(difficulty)
        return await act_and_reply(visit, lambda play: ask_for_a_hand(play, trait, rc, who, helper))
