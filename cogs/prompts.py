"""Taking up an action that was waiting for a choice or for a helper."""

from dataclasses import replace
from typing import Any

from discord.ext.commands import Cog

from bot.dispatch.controls import tapped
from bot.dispatch.pipeline import Needs
from bot.dispatch.visit import Visit
from bot.messages.replies import Reply, parse_custom_id
from bot.results import prompts
from engine.action.requests import Request
from engine.errors import Refusal
from engine.rules.assists import HandRequest


class Prompts(Cog):
    @tapped(list(prompts.CHOICES.values()), Needs.NOTHING)
    async def choose(self, visit: Visit, draft: int) -> Reply:
        option = parse_custom_id(visit.interaction.custom_id or "")[0].name
        request: Any = await visit.draft(Request, draft)
        if not hasattr(request, option):
            raise Refusal("That has already been chosen.")
        chosen = replace(request, **{option: visit.picked[0]})
        return visit.replace_used_prompt(await visit.play(chosen.perform, once=draft))

    @tapped(prompts.LEND)
    async def lend(self, visit: Visit, draft: int) -> Reply:
        return await visit.play((await visit.draft(HandRequest, draft, anyones=True)).perform, once=draft)
