"""Due items about the players: their passed notes, and Previously when play resumes after a break."""

from collections.abc import AsyncIterator
from itertools import pairwise

from discord.utils import snowflake_time

from bot.campaigns.cache import Campaign
from bot.dispatch.controls import tapped
from bot.dispatch.pipeline import Needs
from bot.dispatch.visit import Visit
from bot.features.notes.passing import reply_buttons, words_of
from bot.features.recap.story import LastRecap
from bot.features.screen.due import Due, due
from bot.features.screen.home import HomePage
from bot.features.screen.pages import open_button
from bot.features.screen.running import RECAP
from bot.features.screen.text import WIDTH
from bot.messages.replies import Control, Reply, Style
from bot.wording.text import escape
from engine.action.visibility import Sight
from engine.rules.passed_notes import due_notes

NOT_NOW = Control("screen-not-now")

_TEXT, _MAX_NOTES = 4 * WIDTH, 10
_BREAK_SECONDS = 12 * 3600
_ACTIONS_AFTER_A_BREAK = 3  # Previously is offered until there have been this many


@due(30)
async def passed_notes(_campaign: Campaign, sight: Sight) -> AsyncIterator[Due]:
    for note in due_notes(sight)[:_MAX_NOTES]:
        words = words_of(note, _TEXT)
        has_more = words != " ".join(note.text.split()) or note.title or note.secret or note.pictures
        buttons = [*reply_buttons(note, sight), *([open_button(note, "Read it all")] if has_more else [])]
        yield Due(f"a note from {escape(note.author_name)}", buttons, text=f"> {escape(words)}", news=note.id)


class _LatestActions(list[int]):
    """The ids of the latest actions when they were last read, newest first. Ids give their times."""


def _is_a_break(earlier: int, later: int) -> bool:
    return (snowflake_time(later) - snowflake_time(earlier)).total_seconds() >= _BREAK_SECONDS


@due(5)
async def previously_after_a_break(campaign: Campaign, sight: Sight) -> AsyncIterator[Due]:
    actions, now = campaign.extra(_LatestActions), campaign.latest_visit
    # If there was no break since the oldest of those that were read, there was none since any later action.
    if sight.scene.phase == "Prologue" or sight.scene.ending or (actions and not _is_a_break(actions[-1], now)):
        return
    actions[:] = await campaign.journal.latest_ids(campaign.id, _ACTIONS_AFTER_A_BREAK)
    since = max(min([now, *actions]), sight.scene.investigation, campaign.extra(LastRecap).told)
    ids = {id for id in (now, *actions) if id > since} | {since}
    if actions and any(_is_a_break(*pair) for pair in pairwise(sorted(ids))):
        offer = [RECAP.button("Previously", 1, style=Style.MAIN), NOT_NOW.button("Not now")]
        yield Due("a recap for the table, after the break", offer)


@tapped(NOT_NOW, Needs.OVERSEER)
async def on_not_now(visit: Visit) -> Reply:
    visit.campaign.extra(LastRecap).told = visit.id
    return await HomePage().draw(visit.campaign, visit.viewer)
