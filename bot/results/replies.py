"""Taking an action and answering with its result: who sees it, who is pinged, and what goes with it in private."""

import asyncio
from collections.abc import Collection

from bot.dispatch.actions import MANY_EVENTS, Action, Done, act
from bot.dispatch.drafts import save_draft
from bot.dispatch.visit import Visit
from bot.files.pictures import Picture
from bot.messages.fitting import fitted
from bot.messages.replies import Reply, Style
from bot.results import prompts
from bot.results import views as results
from bot.results.additions import ADDITIONS
from bot.results.exposure import exposure
from bot.wording.text import bold
from engine.action.entry import ActionKind, Entry
from engine.action.play import Play
from engine.action.requests import Unfinished
from engine.action.visibility import TABLE, SeenEntry, Sight
from engine.model import events as ev
from engine.model.audience import Audience


async def act_and_reply(
    visit: Visit,
    action: Action,
    *,
    reason: str | None = None,
    secret: bool = False,
    once: int = 0,
    heavy: bool = False,
    pictures: Collection[Picture] = (),
) -> Reply:
    """Takes an action, and gives its result as its audience may see it. If it lacks a choice, the reply asks."""

    def with_options(play: Play) -> object:
        play.reason = reason or ""
        if secret:
            play.keep_secret()
        return action(play)

    try:
        done = await act(visit, with_options, once=once, heavy=heavy, pictures=pictures)
    except Unfinished as unfinished:
        # Both halves of a double tap get the same draft, so only one of their prompts can be used.
        draft = await save_draft(visit, unfinished.request, once or visit.once)
        if pictures:
            async with visit.campaign.lock:
                await visit.campaign.store(await visit.campaign.album.holding(visit.game, pictures, draft))
        return prompts.ask(unfinished, draft, visit.game, visit.viewer, after_a_prompt=bool(once))
    if len(done.entry.events) > MANY_EVENTS:
        return await asyncio.to_thread(lambda: fitted(result_of(visit, done)))
    return result_of(visit, done)


def result_of(visit: Visit, done: Done) -> Reply:
    table, own = Sight(done.game, TABLE), Sight(done.game, visit.viewer)
    if visit.loaded_campaign is None:
        return results.without_campaign(own.entry(done.entry))
    return _for_its_audience(done.entry, table, own, visit.typed)


def replace_used_prompt(visit: Visit, reply: Reply) -> Reply:
    """For a tap that uses up a private message. If that can't be edited later, it must show the outcome now."""
    tapped, campaign = visit.interaction.message, visit.loaded_campaign
    if tapped is None or not tapped.flags.ephemeral or reply.update:
        return reply
    post = campaign and campaign.posts.get(tapped.id)
    if post and visit.services.outbox.can_edit(post.where):
        return reply
    if reply.private:
        return reply.replace(update=True)
    return Reply(reply.text, update=True, also=reply.unfolded())


def _for_its_audience(entry: Entry, table: Sight, own: Sight, typed: Collection[str]) -> Reply:
    """`own` is the sight of whoever acted, and `typed` the options that they gave."""
    if entry.audience != Audience.TABLE:
        return _in_secret(own.entry(entry), table, typed)
    seen = table.entry(entry)
    reply = announced(seen)
    reply.also = [] if entry.takes_back else follow_ups(seen)
    if not own.viewer.overseer:
        return reply
    whole = own.entry(entry)
    if not entry.takes_back:
        reply.also = [*(each for addition in ADDITIONS for each in addition.for_overseer(whole)), *reply.also]
    if table.is_given_away(entry.events, exposure(typed)):
        return unprompted(reply, results.details(whole), entry.id)
    if len(seen.events) < len(whole.events) and not seen.every(ev.UnseenBlow):
        # A button would tell the table that something was left out.
        reply.also = [results.details(whole), *reply.also]
    return reply


def follow_ups(seen: SeenEntry) -> list[Reply]:
    return [reply for addition in ADDITIONS for reply in addition.follow_ups(seen)]


def announced(seen: SeenEntry) -> Reply:
    """A public result as it is first posted."""
    reply = results.result(seen)
    for addition in ADDITIONS:
        addition.announce(reply, seen)
    return reply


def unprompted(public: Reply, private: Reply, entry: int) -> Reply:
    """Discord lets anyone read a command's options above its reply, so the table gets a plain message."""
    offer = Reply(
        "I may not post in this channel by myself, so the table has not seen that yet.",
        buttons=[results.POST.button("Show the table", entry, style=Style.MAIN)],
    )
    return private.replace(also=public.replace(unprompted=True, otherwise=offer).unfolded())


def _in_secret(seen: SeenEntry, table: Sight, typed: Collection[str]) -> Reply:
    if seen.entry.kind is ActionKind.ANSWER and not seen.events:
        [roller] = seen.entry.checkers()
        return Reply(f"{bold(table.name(roller))} has rolled for the blind call. Only Overseers see the result.")
    reply = results.result(seen)
    if seen.entry.kind in (ActionKind.ROLL, ActionKind.REROLL) and not seen.sight.viewer.overseer:
        # Their reason is as secret as the roll, and a follow-up may show the command that it follows.
        reply.also = [results.stub(seen.entry, table).replace(unprompted="reason" in typed)]
    return reply
