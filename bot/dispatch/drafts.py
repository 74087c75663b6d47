"""Saving what a user has entered so far, so that a button can continue with it after a restart."""

from typing import TypeVar

from bot.dispatch.visit import Visit
from bot.storage import drafts
from engine.errors import Refusal
from engine.model.kinds import Draft

D = TypeVar("D", bound=Draft)


async def save_draft(visit: Visit, draft: Draft, id: int = 0) -> int:
    """Saves a draft and returns its id, which by default is the visit's."""
    member, services = visit.member, visit.services
    statements = drafts.put(id or visit.id, member.guild, member.id, member.now, draft)
    if member.guild:
        await services.allowance.require(member.guild, statements, playing=True)
    await services.database.write(*statements)
    return id or visit.id


async def load_draft(visit: Visit, kind: type[D], id: int, *, by_anyone: bool = False) -> D:
    draft, author = await drafts.load(visit.services.database, id, visit.member.guild) or (None, 0)
    if not isinstance(draft, kind) or not (by_anyone or author == visit.member.id):
        raise Refusal("That has expired, or is someone else's. Run the command again.")
    return draft
