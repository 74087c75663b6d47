"""/vitality and /condition."""

from collections.abc import Iterable
from typing import Annotated

from discord.ext.commands import GroupCog

from bot.dispatch import suggestions as suggest
from bot.dispatch.commands import Option, slash
from bot.dispatch.options import Anyone, Beings, list_of_beings
from bot.dispatch.pipeline import Needs
from bot.dispatch.visit import Visit
from bot.features.rolls.suggestions import among
from bot.features.sheets.status import condition_list
from bot.messages.replies import Choice, Reply
from bot.results.replies import act_and_reply
from engine.action.exposure import Exposure
from engine.action.who import several
from engine.constants import CONDITION_NAMES, MAX_VITALITY
from engine.parsing.durations import parse_duration
from engine.parsing.stakes import parse_points
from engine.rules.conditions import ConditionRequest, add_condition, remove_condition
from engine.rules.vitality import change_vitality

VitalityPoints = Annotated[str, Option("How many points: a number, or dice such as 2d6")]


class Vitality(GroupCog, group_name="vitality", group_description="Changes to Vitality"):
    @slash(Needs.OVERSEER)
    async def damage(self, visit: Visit, points: VitalityPoints, who: Beings) -> Reply:
        """deal damage, with no Resistance"""
        return await act_and_reply(visit, lambda play: change_vitality(play, "damage", parse_points(points), who))

    @slash(Needs.OVERSEER)
    async def heal(self, visit: Visit, points: VitalityPoints, who: Anyone) -> Reply:
        """restore Vitality"""
        return await act_and_reply(visit, lambda play: change_vitality(play, "heal", parse_points(points), who))

    @slash(Needs.OVERSEER)
    async def set(
        self, visit: Visit, points: Annotated[int, Option("The new Vitality", 0, MAX_VITALITY)], who: Anyone
    ) -> Reply:
        """set Vitality to a number; this also brings back the dead"""
        return await act_and_reply(visit, lambda play: change_vitality(play, "set", points, who))


Holders = Annotated[str, list_of_beings("Names with commas between, or party", suggest.holds_condition)]


def _durations(visit: Visit, typed: str) -> Iterable[Choice]:
    number = typed.strip() or "1"
    if not number.isdecimal():
        return suggest.plain_choices([typed])
    units = ("round", "turn", "hour") if visit.game.scene.in_rounds else ("turn", "hour", "round")
    return suggest.plain_choices(f"{number} {unit}{'' if number == '1' else 's'}" for unit in units)


class Condition(GroupCog, group_name="condition", group_description="Bleeding, Tired, Cursed and the other Conditions"):
    @slash(Needs.OVERSEER)
    async def add(
        self,
        visit: Visit,
        condition: Annotated[str, Option("Which Condition", suggest=among(CONDITION_NAMES), exposure=Exposure.NAMES)],
        who: Beings,
        duration: Annotated[
            str,
            Option("Like 3 rounds, 2 turns or 1 hour; no end by default", suggest=_durations, exposure=Exposure.NAMES),
        ]
        | None = None,
        amount: Annotated[
            int,
            Option(
                "Vitality lost each time to Bleeding, Burning or Freezing", 0, MAX_VITALITY, exposure=Exposure.NAMES
            ),
        ]
        | None = None,
        note: Annotated[str, Option("Shown with it, to the whole table", exposure=Exposure.NAMES)] | None = None,
    ) -> Reply:
        """apply a Condition"""
        lasting = parse_duration(duration) if duration else None
        request = ConditionRequest(CONDITION_NAMES.find(condition), who, lasting, amount, note)
        return await act_and_reply(visit, lambda play: add_condition(play, request))

    @slash(Needs.OVERSEER)
    async def remove(
        self,
        visit: Visit,
        condition: Annotated[str, Option("Which Condition", suggest=suggest.held_conditions, exposure=Exposure.NAMES)],
        who: Holders,
    ) -> Reply:
        """end a Condition"""
        return await act_and_reply(visit, lambda play: remove_condition(play, condition, who))

    @slash()
    async def list(self, visit: Visit, who: Anyone | None = None) -> Reply:
        """See who has which Conditions, and for how long"""
        sight = visit.sight
        beings = several(visit.game, visit.viewer, who) if who else sight.beings()
        return condition_list([sight.sheet(being) for being in beings], sight)
