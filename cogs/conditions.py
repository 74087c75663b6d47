"""/condition."""

from collections.abc import Iterable
from typing import Annotated

from discord.ext.commands import GroupCog

from bot.dispatch import suggestions as suggest
from bot.dispatch.commands import Option, slash
from bot.dispatch.options import Anyone, Beings, list_of_beings
from bot.dispatch.pipeline import Needs
from bot.dispatch.visit import Visit
from bot.features.sheets.views import condition_list
from bot.messages.replies import Choice, Reply
from engine.action.who import several
from engine.constants import CONDITION_NAMES, MAX_VITALITY
from engine.parsing.durations import parse_duration
from engine.rules.conditions import ConditionRequest, add_condition, remove_condition

Holders = Annotated[str, list_of_beings("Names with commas between, or party", suggest.holds_condition)]


def _durations(visit: Visit, typed: str) -> Iterable[Choice]:
    number = typed.strip() or "1"
    if not number.isdecimal():
        return suggest.same([typed])
    units = ("round", "turn", "hour") if visit.game.scene.in_rounds else ("turn", "hour", "round")
    return suggest.same(f"{number} {unit}{'' if number == '1' else 's'}" for unit in units)


class Condition(GroupCog, group_name="condition", group_description="Bleeding, Tired, Cursed and the other Conditions"):
    @slash(Needs.OVERSEER)
    async def add(
        self,
        visit: Visit,
        condition: Annotated[str, Option("Which Condition", suggest=suggest.among(CONDITION_NAMES))],
        who: Beings,
        duration: Annotated[str, Option("Like 3 rounds, 2 turns or 1 hour; no end by default", suggest=_durations)]
        | None = None,
        amount: Annotated[int, Option("Vitality lost each time to Bleeding, Burning or Freezing", 0, MAX_VITALITY)]
        | None = None,
        note: Annotated[str, Option("Shown with it, to the whole table")] | None = None,
    ) -> Reply:
        """apply a Condition"""
        lasting = parse_duration(duration) if duration else None
        request = ConditionRequest(CONDITION_NAMES.find(condition), who, lasting, amount, note)
        return await visit.play(lambda play: add_condition(play, request))

    @slash(Needs.OVERSEER)
    async def remove(
        self,
        visit: Visit,
        condition: Annotated[str, Option("Which Condition", suggest=suggest.held_conditions)],
        who: Holders,
    ) -> Reply:
        """end a Condition"""
        return await visit.play(lambda play: remove_condition(play, condition, who))

    @slash()
    async def list(self, visit: Visit, who: Anyone | None = None) -> Reply:
        """See who has which Conditions, and for how long"""
        sight = visit.sight
        beings = several(visit.game, visit.viewer, who) if who else sight.beings()
        return condition_list([sight.sheet(being) for being in beings], sight)
