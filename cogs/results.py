"""/undo, and the buttons on a result: Undo, Redo, Reroll, Reveal and Details."""

from collections.abc import Awaitable, Callable
from typing import Annotated

from discord.ext.commands import Cog

from bot.dispatch.commands import Option, slash
from bot.dispatch.controls import tapped
from bot.dispatch.pipeline import Needs
from bot.dispatch.visit import Visit
from bot.features.history.undoing import undo_or_ask
from bot.features.history.views import plain_line
from bot.live.cards import seen_entry
from bot.messages.replies import MAX_CHOICES, Choice, Reply, picked_id
from bot.results import views as results
from bot.results.replies import announced
from engine.action.entry import Entry
from engine.action.play import Play
from engine.action.undo import NOT_THEIRS, may_take_back
from engine.action.visibility import TABLE
from engine.errors import Refusal
from engine.rules.rerolls import reroll
from engine.rules.secret_rolls import reveal_roll
from engine.search import Search, vocabulary


async def _changes(visit: Visit, typed: str) -> list[Choice]:
    player = None if visit.viewer.overseer else visit.member.id
    entries = await visit.services.journal.latest_changes(visit.campaign_id, MAX_CHOICES, player=player)
    seen, search = map((await visit.sight_of(entries)).entry, entries), Search(typed)
    choices = (Choice(plain_line(each), f"#{each.entry.id}") for each in seen if each.events)
    return [choice for choice in choices if not typed or search.matches(vocabulary(choice.label))]


async def _picked(visit: Visit, action: str | None) -> Entry:
    if action is None:
        if latest := await visit.campaign.latest_change(visit.viewer):
            return latest
        if visit.viewer.overseer:
            raise Refusal("There is nothing to undo: no change to the game still stands.")
        raise Refusal("You have no change to your sheet to undo. Only an Overseer can take back anything else.")
    id = picked_id(action)
    if id is None and len(found := await _changes(visit, action)) == 1:
        id = picked_id(found[0].value)
    if id is None:
        raise Refusal("Pick the action from the suggestions, or leave it out to undo the latest.")
    return await _entry(visit, id)


async def _entry(visit: Visit, id: int) -> Entry:
    """A player gets one answer for all that is not theirs, whether or not it exists."""
    if visit.viewer.overseer:
        return await visit.campaign.entry(id)
    entry = await visit.services.journal.entry(visit.campaign_id, id)
    if entry is None or not may_take_back(visit.viewer, entry):
        raise Refusal(NOT_THEIRS)
    return entry


async def _undo(visit: Visit, find: Callable[[], Awaitable[Entry]], together_with: int = 0) -> Reply:
    return await undo_or_ask(visit, find, together_with, once_done=visit.replace_used_prompt)


class Results(Cog):
    @slash()
    async def undo(
        self,
        visit: Visit,
        action: Annotated[str, Option("Which change; the latest by default", suggest=_changes)] | None = None,
    ) -> Reply:
        """Take back a change: any for an Overseer, and for a player one to their own sheet"""
        return await _undo(visit, lambda: _picked(visit, action))

    @tapped(results.UNDO)
    async def undo_or_redo(self, visit: Visit, entry: int) -> Reply:
        return await _undo(visit, lambda: _entry(visit, entry))

    @tapped(results.UNDO_TOGETHER)
    async def undo_together(self, visit: Visit, entry: int, last: int) -> Reply:
        return await _undo(visit, lambda: _entry(visit, entry), last)

    @tapped(results.REROLL)
    async def reroll(self, visit: Visit, entry: int, being: int) -> Reply:
        async def again(play: Play) -> None:
            rolled = await visit.campaign.entry(entry)
            replaced = await visit.campaign.entry(rolled.undone[0]) if rolled.undone else None
            reroll(play, await visit.campaign.aftermath(rolled), being, replaced)

        return visit.replace_used_prompt(await visit.play(again))

    @tapped(results.REVEAL)
    async def reveal(self, visit: Visit, entry: int) -> Reply:
        async def reveal(play: Play) -> None:
            reveal_roll(play, await visit.campaign.entry(entry))

        await visit.act(reveal)
        rolled = await visit.campaign.entry(entry)
        return visit.replace_used_prompt(results.revealed(rolled, await visit.sight_of([rolled], TABLE)))

    @tapped(results.POST, Needs.OVERSEER)
    async def post(self, visit: Visit, entry: int) -> Reply:
        """The reply to a tap shows nothing of the command behind it."""
        seen = await seen_entry(visit.campaign, entry, TABLE)
        if not seen.events or not visit.services.claim(entry):
            raise Refusal("The table has already been shown that.")
        return visit.replace_used_prompt(announced(seen))

    @tapped(results.REPOST, Needs.NOTHING)
    async def repost(self, visit: Visit) -> Reply:
        """With no campaign there is no journal, so the private message is the only record of the roll."""
        message = visit.interaction.message
        if message is None or not visit.services.claim(message.id):
            raise Refusal("That roll has already been revealed.")
        body = "\n".join(embed.description or "" for embed in message.embeds)
        return visit.replace_used_prompt(results.reposted(message.content, body))

    @tapped(results.DETAILS)
    async def details(self, visit: Visit, entry: int) -> Reply:
        seen = await seen_entry(visit.campaign, entry, visit.viewer)
        if not (
            visit.viewer.overseer or (seen.events and seen.entry.author == visit.member.id and seen.entry.audience)
        ):
            raise Refusal("Only an Overseer can open that, or a player their own secret roll.")
        return results.details(seen)
