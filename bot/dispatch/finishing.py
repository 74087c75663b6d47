"""The last steps before a reply is sent: features' hooks, choosing its channels, tracking it, and its pictures."""

from collections.abc import Awaitable, Callable

from bot.campaigns.cache import Campaign, Version
from bot.dispatch.placing import hold, is_elsewhere, placed, take_held
from bot.dispatch.visit import Visit
from bot.live.moments import with_moments
from bot.messages.replies import Reply, Sent
from bot.wording.text import with_names
from engine.action.visibility import everyone_at

# The last argument says whether the reply is a refusal.
ReplyHook = Callable[[Visit, Reply, bool], Reply | Awaitable[Reply]]
_HOOKS: list[ReplyHook] = []


def before_sending(hook: ReplyHook) -> ReplyHook:
    """Registers a hook that can change every reply in a campaign."""
    _HOOKS.append(hook)
    return hook


async def finished(visit: Visit, reply: Reply, *, refused: bool = False) -> Reply:
    """Runs the hooks on a reply, then adds its controls' moments, its channels, users' names and its pictures."""
    names = visit.member.names
    if (campaign := visit.loaded_campaign) is None or visit.drawn_from is None:
        return with_names(with_moments(reply, visit.game), names)
    # Other users' names are stored only when they take an action.
    if not refused and (visit.viewer.overseer or campaign.game.current(visit.member.id)):
        campaign.remember_names(names)
    if reply.update and reply.private and visit.is_private_tap:
        campaign.posts.pop(visit.tapped, None)
    reply = await _completed(visit, campaign, reply)
    for hook in _HOOKS:
        changed = hook(visit, reply, refused)
        reply = changed if isinstance(changed, Reply) else await changed
    game, version = visit.drawn_from
    reply = _tracked(visit, campaign, with_moments(placed(visit, reply), campaign.game if refused else game), version)
    if not refused and (held := await take_held(visit)):
        reply = reply.replace(also=[*reply.also, *(_tracked(visit, campaign, *each) for each in held)])
    reply = with_names(reply, campaign.names | names)
    if not _has_stored_pictures(reply):
        return reply
    sending = visit.services.heavy_work.sending_pictures(visit.member.account)
    await sending.acquire()
    visit.cleanup.callback(sending.release)
    return await campaign.album.with_pictures(reply)


async def _completed(visit: Visit, campaign: Campaign, reply: Reply) -> Reply:
    if reply.also:
        reply = reply.replace(also=[await _completed(visit, campaign, each) for each in reply.also])
    viewer = visit.viewer if reply.private else everyone_at(reply.channel or visit.viewer.channel)
    return await reply.card.complete(reply, campaign, viewer) if reply.card else reply


def _has_stored_pictures(reply: Reply) -> bool:
    return bool(reply.pictures or reply.thumbnail) or any(map(_has_stored_pictures, reply.also))


def _tracked(visit: Visit, campaign: Campaign, reply: Reply, drawn: Version) -> Reply:
    """Sets each message's `sent` callback, which registers its card with the redrawer or holds it if posting failed."""
    live, card, elsewhere = visit.services.live, reply.card, is_elsewhere(visit, reply)

    async def sent(where: Sent | None) -> None:
        if elsewhere and not where:
            hold(visit, reply, drawn)
        if card is None:
            return
        if where:
            await live.register(campaign, where, reply, visit.viewer, drawn.commits + 1)
        elif reply.update and visit.interaction.message:
            live.schedule(campaign, stored=[card.subject])
        # The game may have changed while this was being sent, and replies can reach Discord in any order.
        now = campaign.version
        if now.history != drawn.history or (reply.update and now != drawn):
            live.schedule(campaign, stored=[card.subject])
        elif reply.live and now != drawn:
            live.schedule(campaign)

    if not (card or elsewhere or reply.also):
        return reply
    also = [_tracked(visit, campaign, each, drawn) for each in reply.also]
    return reply.replace(sent=sent if card or elsewhere else reply.sent, also=also)
