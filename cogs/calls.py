"""/call."""

from collections.abc import Iterable
from typing import Annotated

from discord.ext.commands import Cog

from bot.dispatch import suggestions as suggest
from bot.dispatch.actions import act
from bot.dispatch.commands import Option, slash
from bot.dispatch.options import Difficulty, Party, Reason
from bot.dispatch.pipeline import Needs
from bot.dispatch.visit import Visit
from bot.features.calls.cards import draw_opened, made_unprompted
from bot.features.rolls.suggestions import by_name_or_sense
from bot.messages.replies import MAX_CHOICES, Choice, Reply
from engine.constants import CALL_NAMES
from engine.model.events import CallOpened
from engine.names import DETAIL
from engine.parsing.challenges import amended, check_text, named_power
from engine.parsing.checks import parse_challenge
from engine.parsing.stakes import MAX_CHARACTERS
from engine.rules.calls import CallRequest, find_call, open_call, power_call, power_names

_LEAST_TRAITS = 15


def _skills_and_powers(visit: Visit, typed: str) -> Iterable[Choice]:
    """Suggests Skills and the Entities' powers. Discord can't show them all, so some Skills are dropped for powers."""
    powers = power_names(visit.sight)
    found = [
        Choice(f"{name}{DETAIL}{check_text(powers.things[name][1].challenge)}", name)
        for name in powers.beginning_with(typed)
    ]
    if found and not CALL_NAMES.beginning_with(typed):
        return found
    skills = list(suggest.plain_choices(by_name_or_sense(CALL_NAMES, typed)))
    room = max(MAX_CHOICES - len(found), _LEAST_TRAITS)
    return [*skills[:room], *found]


class Call(Cog):
    @slash(Needs.OVERSEER)
    async def call(
        self,
        visit: Visit,
        skill: Annotated[
            str, Option("A Skill, an Ability, Fear for a Fear Check, or an Entity's power", suggest=_skills_and_powers)
        ],
        difficulty: Difficulty | None = None,
        who: Party | None = None,
        blind: Annotated[bool, Option("Only Overseers see the results")] = False,
        reason: Reason | None = None,
        stakes: Annotated[
            str, Option("What failing costs, kept secret: 2d10 Fear, 5 damage, Panicked 1 round", most=MAX_CHARACTERS)
        ]
        | None = None,
    ) -> Reply:
        """ask the party for a check, and tally it in one message"""
        power = named_power(visit.sight, skill)
        request = power_call(*power) if power else CallRequest(parse_challenge(skill))
        challenge = amended(request.challenge, difficulty, stakes)
        request = CallRequest(challenge, who or "party", blind, reason or "", power=power)
        done = await act(visit, lambda play: open_call(play, request))
        public = await draw_opened(visit, done)
        if power or stakes:
            return made_unprompted(find_call(done.game, done.entry.every(CallOpened)[0].call), public)
        return public
