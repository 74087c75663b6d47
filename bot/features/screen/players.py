"""Due items about the players: their passed notes, and Previously when play resumes after a break."""

from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from itertools import pairwise

from discord.utils import snowflake_time

from bot.campaigns.cache import Campaign, Version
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
from bot.storage import activity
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


@dataclass
class _Times:
    """The ids of the latest actions, which give their times, cached for one `version` of the campaign."""

    actions: list[int] = field(default_factory=list)
    version: Version | None = None


@due(5)
async def previously_after_a_break(campaign: Campaign, sight: Sight) -> AsyncIterator[Due]:
    times = campaign.extra(_Times)
    if times.version != (version := campaign.version):
        times.actions = await activity.latest_actions(campaign.database, campaign.id, _ACTIONS_AFTER_A_BREAK)
        times.version = version
    ids = {campaign.latest_visit, *times.actions}
    since = max(min(ids), sight.scene.investigation, campaign.extra(LastRecap).told)
    ids = {id for id in ids if id > since} | {since}
    gaps = (snowflake_time(later) - snowflake_time(earlier) for earlier, later in pairwise(sorted(ids)))
    is_under_way = sight.scene.phase != "Prologue" and sight.scene.ending is None and bool(times.actions)
    if is_under_way and any(gap.total_seconds() >= _BREAK_SECONDS for gap in gaps):
        offer = [RECAP.button("Previously", 1, style=Style.MAIN), NOT_NOW.button("Not now")]
        yield Due("a recap for the table, after the break", offer)


@tapped(NOT_NOW, Needs.OVERSEER)
async def on_not_now(visit: Visit) -> Reply:
    visit.campaign.extra(LastRecap).told = visit.id
    return await HomePage().draw(visit.campaign, visit.viewer)
