"""/case remove: a preview of what would be deleted, and then the removal."""

import asyncio

from bot.dispatch.actions import act
from bot.dispatch.controls import tapped
from bot.dispatch.heavy_work import heavy_slot
from bot.dispatch.pipeline import Needs
from bot.dispatch.visit import Visit
from bot.features.cases.views import confirmation, counts_of
from bot.messages.addresses import Valid
from bot.messages.replies import Control, Reply, Style
from bot.wording.text import bold, counted
from engine.action.play import Play
from engine.errors import listed
from engine.rules.casebook import find_investigation
from engine.rules.cases.removing import Removed, remove_case

REMOVE_CASE = Control("case-remove", Valid.THIS_INVESTIGATION)


def _what_goes(removed: Removed) -> str:
    parts = counts_of(removed.things, removed.pictures)
    if removed.jots:
        parts.append(counted(removed.jots, "jot"))
    if removed.cut:
        parts.append(f"what players were not shown of {counted(len(removed.cut), 'thing')} that they found")
    return listed(parts) or "nothing that can be read"


async def ask(visit: Visit, name: str) -> Reply:
    id = find_investigation(visit.game, name).id
    async with heavy_slot(visit):
        trial = Play(visit.game, visit.viewer, visit.services.dice, visit.id)
        removed = await asyncio.to_thread(remove_case, trial, id)
    return Reply(
        f"Remove the preparation of {bold(removed.title)}?",
        f"**Goes:** {_what_goes(removed)}.\n"
        "**Stays:** all that players were shown, the notes that were written by command, and the history.\n\n"
        "To keep a copy, run /case export first.",
        footer="Nothing has changed yet.",
        buttons=[REMOVE_CASE.button("Remove it", id, style=Style.DANGER)],
    )


@tapped(REMOVE_CASE, Needs.OVERSEER)
async def on_remove(visit: Visit, investigation: int) -> Reply:
    done = await act(visit, lambda play: remove_case(play, investigation), heavy=True)
    return confirmation(done.entry, f"Gone: {_what_goes(done.outcome)}.").replace(update=True)
