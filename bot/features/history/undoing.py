"""Undoing an action, for /undo, a result's button and the Overseer's screen."""

from collections.abc import Awaitable, Callable, Sequence

from bot.campaigns.cache import Campaign
from bot.dispatch.controls import tapped
from bot.dispatch.visit import Visit
from bot.messages.addresses import Valid
from bot.messages.replies import Control, Reply, Style
from bot.results import views as results
from bot.results.replies import act_and_reply, replace_used_prompt
from bot.results.views import ResultCard
from bot.wording import narration
from bot.wording.text import counted, paragraphs
from engine.action.entry import ActionKind, Entry
from engine.action.masking import SeenEntry
from engine.action.play import Play
from engine.action.undo import NOT_THEIRS, DependedOn, may_take_back, take_back
from engine.action.visibility import Viewer
from engine.errors import Refusal

UNDO_TOGETHER = Control("undo-all", Valid.ALWAYS)


async def undo_action(visit: Visit, find: Callable[[], Awaitable[Entry]], together_with: int = 0) -> Reply:
    """Undoes the entry that `find` returns, which runs under the campaign's lock.

    If later actions must be undone too, nothing is changed and the reply asks for confirmation.
    """

    async def undo(play: Play) -> None:
        take_back(play, await visit.campaign.timeline(await find()), together_with)

    try:
        return replace_used_prompt(visit, await act_and_reply(visit, undo))
    except DependedOn as found:
        sight = await visit.campaign.sight_of([found.entry, *found.later], visit.viewer)
        return depended_on(sight.entry(found.entry), [sight.entry(each) for each in found.later])


async def entry_to_undo(visit: Visit, id: int) -> Entry:
    """Loads an entry to undo. A player gets the same refusal for a missing entry as for one that is not theirs."""
    if visit.viewer.overseer:
        return await visit.campaign.entry(id)
    entry = await visit.services.journal.entry(visit.campaign_id, id)
    if entry is None or not may_take_back(visit.viewer, entry):
        raise Refusal(NOT_THEIRS)
    return entry


@tapped(results.UNDO)
async def on_undo_or_redo(visit: Visit, entry: int) -> Reply:
    found = await visit.campaign.find_entry(entry)
    if found and not visit.game.is_present(found.investigation):
        # A new Investigation removes Undo only from recent messages, so redraw this older one now.
        visit.services.live.schedule(visit.campaign, stored=[ResultCard.of(found).subject])
    return await undo_action(visit, lambda: entry_to_undo(visit, entry))


@tapped(UNDO_TOGETHER)
async def on_undo_together(visit: Visit, entry: int, last: int) -> Reply:
    return await undo_action(visit, lambda: entry_to_undo(visit, entry), last)


def depended_on(entry: SeenEntry, later: Sequence[SeenEntry]) -> Reply:
    """The question that asks whether to undo the `later` actions together with `entry`."""
    lines = narration.listing([narration.headline(each) for each in later if each.events])
    verb, way_back = ("Redo", "Undo") if entry.entry.kind is ActionKind.UNDO else ("Undo", "Redo")
    label = f"{verb} it, and take {'that' if len(later) == 1 else 'those'} back"
    return Reply(
        f"Nothing has changed yet. {counted(len(later), 'later action')} depended on: {narration.headline(entry)}",
        paragraphs(lines, [f"They go together, as one step that {way_back} restores."]),
        buttons=[UNDO_TOGETHER.button(label, entry.entry.id, later[-1].entry.id, style=Style.MAIN)],
        card=UndoQuestionCard.of(entry.entry),
    )


class UndoQuestionCard(ResultCard, name="question"):
    """The question of whether later actions should be undone too."""

    async def draw(self, campaign: Campaign, viewer: Viewer) -> Reply | None:
        seen = await campaign.seen_entry(self.entry, viewer)
        return None if seen.entry.stands else results.bare_result(seen)
