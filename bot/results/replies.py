"""Takes an action and builds its reply: who sees it, who is pinged, and what is added in private."""

import asyncio
from collections import Counter
from collections.abc import Collection

from bot.dispatch.actions import MANY_EVENTS, Action, Done, act
from bot.dispatch.drafts import save_draft
from bot.dispatch.placing import channel_for, is_elsewhere, to_channel, viewers_of
from bot.dispatch.visit import Visit
from bot.files.pictures import Picture
from bot.messages.fitting import fitted
from bot.messages.replies import Reply, Style
from bot.results import prompts
from bot.results import views as results
from bot.results.hooks import ADDITIONS
from bot.wording.text import bold
from engine.action.entry import ActionKind
from engine.action.exposure import input_reveals_secret
from engine.action.masking import SeenEntry
from engine.action.play import Play
from engine.action.requests import Unfinished
from engine.action.visibility import TABLE, Sight, together
from engine.errors import listed
from engine.model import events as ev
from engine.model.audience import Audience
from engine.rules.assists import HandRequest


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
    """Takes an action, and returns its result as its audience may see it.

    If a choice is missing, the reply asks for it.
    """

    def with_options(play: Play) -> object:
        play.reason = reason or ""
        if secret:
            play.keep_secret()
        return action(play)

    try:
        done = await act(visit, with_options, once=once, heavy=heavy, pictures=pictures)
    except Unfinished as unfinished:
        # Both taps of a double tap get the same draft, so only one of their prompts can be used.
        draft = await save_draft(visit, unfinished.request, once or visit.once)
        if pictures:
            async with visit.campaign.lock:
                await visit.campaign.store(await visit.campaign.album.holding(visit.game, pictures, draft))
        if isinstance(request := unfinished.request, HandRequest) and visit.game.is_split:
            visit.places = [visit.game.place_of(request.lead)]
        return prompts.ask(unfinished, draft, visit.game, visit.viewer, after_a_prompt=bool(once))
    if len(done.entry.events) > MANY_EVENTS:
        return await asyncio.to_thread(lambda: fitted(result_of(visit, done)))
    return result_of(visit, done)


def replace_used_prompt(visit: Visit, reply: Reply) -> Reply:
    """Makes the reply replace the tapped private message, if that message can't be edited later."""
    if not visit.is_private_tap or reply.update:
        return reply
    post = visit.loaded_campaign and visit.loaded_campaign.posts.get(visit.tapped)
    if post and visit.services.outbox.has_token(post.where):
        return reply
    if reply.private:
        return reply.replace(update=True)
    return Reply(reply.text, update=True, also=reply.flattened())


def _audiences(visit: Visit, done: Done) -> dict[int | None, SeenEntry]:
    """The entry as each channel may see it. Channels that see nothing of it are left out."""
    if done.public and not done.entry.witnesses:
        return {None: done.public} if done.public.events else {}
    viewers = viewers_of(visit, done.entry)
    seen = {channel: Sight(done.game, viewer).entry(done.entry) for channel, viewer in viewers.items()}
    return {channel: each for channel, each in seen.items() if each.events}


def _public(seen: SeenEntry) -> list[Reply]:
    return [announced(seen), *([] if seen.entry.is_undo_or_redo else follow_ups(seen))]


def _to_other_groups(visit: Visit, done: Done, told: Collection[int | None]) -> list[Reply]:
    """Messages for other groups whose actions were undone along with this one, such as Turns, which everyone shares."""
    game, replies = done.game, []
    for place in game.places() if done.entry.affected and done.entry.groups else ():
        seen = Sight(game, together(member.id for member in game.party_at(place))).entry(done.entry)
        if (channel := channel_for(visit, place)) not in told and (reply := results.dependants_notice(seen)):
            replies.append(reply.replace(channel=channel))
    return replies


def _has_unshown_events(seen: Collection[SeenEntry], whole: SeenEntry) -> bool:
    """Whether some event of the whole entry is shown to none of the audiences."""
    if any(len(each.events) == len(whole.events) for each in seen):
        return False
    told = Counter[object]()
    for each in seen:
        told |= Counter((type(event), event.beings) for event in each.events)
    return told.total() < len(whole.events) and not any(each.every(ev.UnseenBlow) for each in seen)


def result_of(visit: Visit, done: Done) -> Reply:
    """The reply for a committed action, with a message for each audience."""
    entry, own = done.entry, Sight(done.game, visit.viewer)
    if visit.loaded_campaign is None:
        reply = results.bare_result(own.entry(entry))
        return reply.replace(buttons=[results.REPOST.button("Reveal")]) if reply.private else reply
    if entry.audience != Audience.TABLE:
        return _in_secret(own.entry(entry), Sight(done.game, TABLE), visit.typed)
    if not (audiences := _audiences(visit, done)):
        return results.details(own.entry(entry))  # It is about a thing that only some of those here know of.
    reply, *others = [reply for channel, seen in audiences.items() for reply in to_channel(_public(seen), channel)]
    reply.also = [*others, *_to_other_groups(visit, done, audiences)]
    if not own.viewer.overseer:
        return reply
    whole = own.entry(entry)
    if not entry.is_undo_or_redo:
        reply.also = [*(each for addition in ADDITIONS for each in addition.for_overseer(whole)), *reply.also]
    here = None if is_elsewhere(visit, reply) else Sight(done.game, audiences[reply.channel].sight.viewer)
    if here and input_reveals_secret(here, entry.events, visit.exposure):
        return unprompted(reply, results.details(whole), entry.id)
    if _has_unshown_events(audiences.values(), whole):
        # A button would tell the table that something was left out.
        reply.also = [results.details(whole), *reply.also]
    return reply


def follow_ups(seen: SeenEntry) -> list[Reply]:
    return [reply for addition in ADDITIONS for reply in addition.follow_ups(seen)]


def announced(seen: SeenEntry) -> Reply:
    """A public result as it is first posted, with features' pings and hints."""
    reply = results.result(seen)
    for addition in ADDITIONS:
        addition.announce(reply, seen)
    return reply


def unprompted(public: Reply, private: Reply, entry: int) -> Reply:
    """A private reply, followed by the public one as a plain message, so that nobody can read the command's options."""
    offer = Reply(
        "I may not post in this channel by myself, so the table has not seen that yet.",
        buttons=[results.POST.button("Show the table", entry, style=Style.MAIN)],
    )
    return private.replace(also=public.replace(unprompted=True, otherwise=offer).flattened())


def _in_secret(seen: SeenEntry, table: Sight, typed: Collection[str]) -> Reply:
    if seen.entry.kind is ActionKind.ANSWER and not seen.events:
        names = [bold(table.name(roller)) for roller in sorted(seen.entry.checkers())]
        have = "have" if len(names) > 1 else "has"
        return Reply(f"{listed(names)} {have} rolled for the blind call. Only Overseers see the result.")
    reply = results.result(seen)
    if seen.entry.kind is ActionKind.ROLL and not seen.sight.viewer.overseer:
        # The reason is as secret as the roll, and a follow-up may show the command's options.
        reply.also = [results.stub(seen.entry, table).replace(unprompted="reason" in typed)]
    return reply
