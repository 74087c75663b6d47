"""/history, /recap and /undo."""

from typing import Annotated

from discord.ext.commands import Cog

from bot.dispatch import suggestions as suggest
from bot.dispatch.commands import Option, slash
from bot.dispatch.options import Public
from bot.dispatch.visit import Visit
from bot.features.history.undoing import entry_to_undo, undo_action
from bot.features.history.views import on_history_page, plain_line
from bot.features.recap.story import recap_of
from bot.messages.addresses import picked_id
from bot.messages.replies import MAX_CHOICES, Choice, Reply
from engine.action.entry import ActionKind, Entry
from engine.action.undo import latest_action
from engine.action.who import find
from engine.errors import Refusal
from engine.search import Search, vocabulary

# Only recent plain rolls are suggested, so that they don't push out the changes.
_LATEST_OFFERED, _LOOKED_AT = 10, 40

Subject = Annotated[
    str, Option("Only what involves this Investigator or Entity", suggest=suggest.beings(suggest.is_anyone))
]


Which = Annotated[str, Option("Which Investigation; the present one by default", suggest=suggest.investigations)]


async def _suggest_actions(visit: Visit, typed: str) -> list[Choice]:
    journal, campaign = visit.services.journal, visit.campaign_id
    entries = await journal.latest_changes(
        campaign, MAX_CHOICES, player=None if visit.viewer.overseer else visit.member.id
    )
    if visit.viewer.overseer:
        latest = await journal.latest_actions(campaign, visit.viewer, _LATEST_OFFERED)
        played = [each for each in latest if not each.is_undo_or_redo and each.kind is not ActionKind.NOTE]
        entries = list({each.id: each for each in (*played, *entries)}.values())
    entries = [each for each in entries if visit.game.is_present(each.investigation)]
    seen, search = map((await visit.campaign.sight_of(entries, visit.viewer)).entry, entries), Search(typed)
    choices = (Choice(plain_line(each, visit.campaign.names), f"#{each.entry.id}") for each in seen if each.events)
    return [choice for choice in choices if not typed or search.matches(vocabulary(choice.label))]


async def _entry_named(visit: Visit, action: str | None) -> Entry:
    if action is None:
        recent = await visit.services.journal.latest_actions(visit.campaign_id, visit.viewer, _LOOKED_AT)
        return await visit.campaign.entry(latest_action(visit.viewer, recent).id)
    id = picked_id(action)
    if id is None and len(found := await _suggest_actions(visit, action)) == 1:
        id = picked_id(found[0].value)
    if id is None:
        raise Refusal("Pick the action from the suggestions, or leave it out to undo the latest.")
    return await entry_to_undo(visit, id)


class History(Cog):
    @slash()
    async def history(self, visit: Visit, who: Subject | None = None) -> Reply:
        """See past rolls and changes, and the dice against what is expected"""
        return await on_history_page(visit, find(visit.game, visit.viewer, who).id if who else 0, 0)

    @slash()
    async def recap(self, visit: Visit, investigation: Which | None = None, public: Public = False) -> Reply:
        """Catch up: where you are, whom you have met and what you have found"""
        return await recap_of(visit, investigation, public=public)

    @slash()
    async def undo(
        self,
        visit: Visit,
        action: Annotated[str, Option("Which action; the latest by default", suggest=_suggest_actions)] | None = None,
    ) -> Reply:
        """Take back your latest change to your sheet or, for an Overseer, anyone's latest action"""
        return await undo_action(visit, lambda: _entry_named(visit, action))
