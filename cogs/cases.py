"""/case."""

import asyncio
from typing import Annotated

import discord
from discord.ext.commands import GroupCog

from bot.dispatch import suggestions as suggest
from bot.dispatch.commands import Option, slash
from bot.dispatch.heavy_work import heavy_slot
from bot.dispatch.pipeline import Needs
from bot.dispatch.visit import Visit
from bot.features.casebook.browsing import show_case, suggest_things
from bot.features.cases import loading as case_loading
from bot.features.cases import removal
from bot.features.cases import views as cases
from bot.files.case_files import write_case_files
from bot.messages.replies import Reply
from engine.errors import Refusal
from engine.model.things import pictures_in
from engine.rules.casebook import find_investigation
from engine.rules.cases.gathering import gather_case

Which = Annotated[str, Option("Which one; the present one by default", suggest=suggest.investigations)]


class Case(GroupCog, group_name="case", group_description="Load a mystery from a file, and look through it"):
    @slash(Needs.NOTHING)
    async def load(
        self,
        visit: Visit,
        file: Annotated[discord.Attachment, Option("Markdown, or a zip with its pictures; leave it out for the sample")]
        | None = None,
    ) -> Reply:
        """Load a mystery from a file, or the sample; for Overseers, or anyone if there is no campaign"""
        return await case_loading.preview(visit, file)

    @slash()
    async def show(
        self,
        visit: Visit,
        name: Annotated[str, Option("A place, a person, a clue or another thing", suggest=suggest_things)]
        | None = None,
    ) -> Reply:
        """See what you have found; or, for an Overseer, the whole case"""
        return await show_case(visit, name)

    @slash(Needs.OVERSEER)
    async def export(
        self,
        visit: Visit,
        investigation: Which | None = None,
    ) -> Reply:
        """get the case as a file, as prepared and with none of the play"""
        game = visit.game
        id = find_investigation(game, investigation).id
        async with heavy_slot(visit):
            case = await asyncio.to_thread(gather_case, game, id)
            if case is None:
                raise Refusal("Nothing is prepared for that Investigation. /case load brings in a case.")
            pictures = await visit.campaign.album.load(pictures_in(item.thing for item in (case.opening, *case.items)))
            parts = await asyncio.to_thread(write_case_files, case, pictures.values())
        return cases.exported(case, parts)

    @slash(Needs.OVERSEER)
    async def remove(
        self, visit: Visit, investigation: Annotated[str, Option("Which past one", suggest=suggest.investigations)]
    ) -> Reply:
        """delete a past case's preparation and pictures, to make room; it asks first"""
        return await removal.ask(visit, investigation)
