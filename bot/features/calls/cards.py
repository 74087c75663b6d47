"""Draws a call's messages from its current state."""

from collections.abc import Awaitable, Callable, Mapping

from bot.campaigns.cache import Campaign
from bot.campaigns.posts import Post, from_rows
from bot.dispatch.actions import Done
from bot.dispatch.placing import to_channel, viewers_of
from bot.dispatch.visit import Visit
from bot.features.calls import views as calls
from bot.features.turns.waiting import message_url
from bot.messages.replies import Button, Card, Reply, Sent, Style, in_order
from bot.results import views as results
from bot.storage import posts as stored_posts
from engine.action.entry import Entry
from engine.action.visibility import TABLE, Sight, Viewer, everyone_at
from engine.model.calls import Call
from engine.model.events import CallOpened
from engine.model.game import Game
from engine.rules.calls import find_call
from engine.rules.rerolls import answers_on_offer, checked_since
from engine.rules.stakes import next_steps


async def sight_at(campaign: Campaign, call: Call, channel: int) -> Sight:
    """What a channel may see of a call. One that was made to several groups shows each only its own part."""
    entry = await campaign.find_entry(call.id)
    if entry and len(entry.groups) > 1:
        return Sight(campaign.game, everyone_at(channel)).entry(entry).sight
    return Sight(campaign.game, TABLE)


async def draw_call(campaign: Campaign, call: Call, sight: Sight) -> Reply:
    seen, rerolls = sight.call(call), False
    for answer in answers_on_offer(campaign.game, call):
        rolled = answer.being in seen.answers and await campaign.find_entry(answer.action)
        if rolled and not checked_since(await campaign.seen_since(rolled, TABLE), answer.being):
            rerolls = True
            break
    return calls.call_card(seen, sight, rerolls=rerolls).replace(card=CallCard(call.id))


async def to_each_group(
    visit: Visit, game: Game, viewers: Mapping[int | None, Viewer], draw: Callable[[Sight, int], Awaitable[Reply]]
) -> Reply:
    """A message for each group's channel. `draw` gets what that group may see, and the channel."""
    replies = []
    for channel, viewer in viewers.items():
        reply = await draw(Sight(game, viewer), channel or visit.viewer.channel)
        replies += to_channel(reply.flattened(), channel)
    return in_order(replies)


async def draw_opened(visit: Visit, done: Done) -> Reply:
    """The message for the call that an action has just opened, with pings for those who are asked."""
    [opened] = done.entry.every(CallOpened)
    call = find_call(done.game, opened.call)

    async def draw(sight: Sight, _channel: int) -> Reply:
        reply = await draw_call(visit.campaign, call, sight)
        return calls.pinging(reply, calls.beings_to_ping(sight.call(call)), sight)

    return await to_each_group(visit, done.game, viewers_of(visit, done.entry), draw)


async def _closed(campaign: Campaign, opening: Entry) -> Call | None:
    """A call that has left the game, as it was then. None if the journal no longer has it."""
    key = f"{Call.collection}:{opening.id}"

    def dropped_by(*entries: Entry | None) -> Call | None:
        dropped = (change.dropped for entry in entries if entry for change in entry.changes if change.key == key)
        return next((each for each in dropped if isinstance(each, Call)), None)

    lately = dropped_by(*reversed(campaign.recent.after(opening)))
    return lately or dropped_by(await campaign.journal.last_change_to(campaign.id, key, opening.id))


def draw_results(game: Game, viewer: Viewer, call: Call) -> Reply:
    sight = Sight(game, viewer)
    buttons = [
        *next_step_buttons(game, viewer, call),
        *([calls.REVEAL.button("Reveal", call.id)] if call.unseen else []),
    ]
    return calls.blind_results(sight.call(call), sight, buttons).replace(card=BlindResultsCard(call.id))


async def link_to(campaign: Campaign, call: int, channel: int) -> str | None:
    """The URL of a call's message, preferring one in this channel.

    None if there is none that can be kept up to date.
    """

    def among(posts: Mapping[int, Post]) -> list[Sent]:
        cards = (post.where for post in posts.values() if CallCard(call) in post.card.parts)
        return [where for where in cards if not campaign.permissions.was_refused(where.channel)]

    found = among(campaign.posts) or among(from_rows(await stored_posts.about(campaign.database, campaign.id, [call])))
    where = max(found, key=lambda where: (where.channel == channel, where.message), default=None)
    return message_url(campaign, where) if where else None


async def draw_revealed(campaign: Campaign, call: Call, sight: Sight, channel: int) -> Reply:
    url = await link_to(campaign, call.id, channel)
    reply = calls.reveal_line(sight.call(call), sight, url) if url else calls.revealed(sight.call(call), sight)
    return reply.replace(card=RevealedCallCard(call.id))


def made_unprompted(call: Call, public: Reply) -> Reply:
    """A private confirmation of a call, followed by the call as a plain message that hides the command's options."""
    offer = Reply(
        "I may not post in this channel by myself, so the table has not seen that call yet.",
        buttons=[calls.NUDGE.button("Show the table", call.id, style=Style.MAIN)],
    )
    also = public.replace(unprompted=True, otherwise=offer).flattened()
    return calls.made(call).replace(card=CallMadeCard(call.id), also=also)


class CallCard(Card, name="call"):
    """A call's public message."""

    call: int
    is_link_target = True
    follows = (Call,)

    async def draw(self, campaign: Campaign, viewer: Viewer) -> Reply:
        if call := campaign.game.call(self.call):
            return await self.draw_open(campaign, viewer, call)
        entry = await campaign.find_entry(self.call)
        if entry and not entry.stands:
            return results.bare_result(Sight(campaign.game, TABLE).entry(entry))
        # Only the call's own message keeps its results. The other cards lead to it.
        if entry and type(self) is CallCard and (call := await _closed(campaign, entry)):
            return calls.closed(call, await sight_at(campaign, call, viewer.channel))
        return calls.CLOSED

    async def draw_open(self, campaign: Campaign, viewer: Viewer, call: Call) -> Reply:
        return await draw_call(campaign, call, await sight_at(campaign, call, viewer.channel))


class BlindResultsCard(CallCard, name="call-results"):
    """A blind call's results, for an Overseer."""

    is_link_target = False

    async def draw_open(self, campaign: Campaign, viewer: Viewer, call: Call) -> Reply:
        return draw_results(campaign.game, viewer, call)


class RevealedCallCard(CallCard, name="call-revealed"):
    """The notice that a blind call's results are public."""

    is_link_target = False

    async def draw_open(self, campaign: Campaign, viewer: Viewer, call: Call) -> Reply:
        return await draw_revealed(campaign, call, await sight_at(campaign, call, viewer.channel), viewer.channel)


class CallMadeCard(CallCard, name="call-made"):
    """The Overseer's confirmation of a call whose command's options held a secret."""

    is_link_target = False

    async def draw_open(self, campaign: Campaign, viewer: Viewer, call: Call) -> Reply:
        return calls.made(Sight(campaign.game, viewer).record(call) or call)


def next_step_buttons(game: Game, viewer: Viewer, call: Call) -> list[Button]:
    offered, buttons = next_steps(game, viewer, call), []
    if offered.stakes and call.judged:
        buttons.append(calls.APPLY_AT_ONCE.button("Apply", call.id, style=Style.MAIN))
    if offered.stakes:
        buttons.append(calls.APPLY.button("Change" if call.judged else "Apply…", call.id))
    if offered.clue:
        buttons.append(calls.SHOW_CLUE.button(f"Show those who {'passed' if call.judged else 'rolled'}", call.id))
    return buttons
