"""Adds the result of an Overseer's tap to the public message just before it, so that the channel has fewer.

An edit notifies nobody. So whatever pings someone, gives a hint, moves play on or reveals an Entity has a message of
its own, and a message is added to only while it is new and nobody has written after it.
"""

from datetime import timedelta

from discord.utils import snowflake_time

from bot.campaigns.cache import Campaign
from bot.campaigns.posts import Post
from bot.dispatch.placing import channel_for, is_elsewhere
from bot.dispatch.visit import Visit
from bot.features.calls.cards import CallCard
from bot.features.combined_messages.cards import MAX_PARTS, CombinedCard
from bot.live.moments import with_moments
from bot.messages.replies import Card, Reply
from bot.results.hooks import ADDITIONS
from bot.results.views import ResultCard
from engine.action.entry import ActionKind, Entry
from engine.action.masking import SeenEntry
from engine.action.visibility import everyone_at
from engine.model.events import EntityRevealed

_NEW_FOR = timedelta(minutes=3)
_MAX_CHARACTERS = 1_500  # about two screens of a phone


class _Open(dict[int, Card]):
    """For each channel, the first card of the latest message that may be added to."""


def _first_of(card: Card) -> Card:
    """A message's first card. A Turn's counts as a plain result's, which it becomes when the Turn is over."""
    return ResultCard(*card.values) if isinstance(card, ResultCard) else card.parts[0]


def _is_plain(seen: SeenEntry) -> bool:
    """Whether a result has no ping or hint, which a redraw would lose."""
    blank = Reply("")
    for addition in ADDITIONS:
        addition.announce(blank, seen)
    announces_a_go = seen.entry.moved_play_on and seen.sight.scene.acting is not None
    return blank == Reply("") and not (announces_a_go or seen.entry.is_undo_or_redo)


def _can_head_a_reveal(campaign: Campaign, first: Card) -> bool:
    """Under a call, a reveal would read as the clue that it earned. Under a Threat's numbers, players would miss it."""
    if isinstance(first, CallCard):
        return False
    entry = campaign.recent.find(first.subject)
    return entry is not None and entry.kind is not ActionKind.CHANGE


def _open_message(visit: Visit, entry: Entry) -> Post | None:
    """The message that this action's result may be added to, if any."""
    campaign, channel = visit.campaign, visit.viewer.channel
    post = campaign.posts.get(visit.services.outbox.ends.last_public(channel, visit.tapped))
    if post is None or entry.moved_play_on or entry.every(EntityRevealed) or len(post.card.parts) == MAX_PARTS:
        return None
    first = _first_of(post.card)
    if entry.kind is ActionKind.REVEAL and not _can_head_a_reveal(campaign, first):
        return None
    is_new = snowflake_time(visit.id) - snowflake_time(post.where.message) < _NEW_FOR
    return post if is_new and first == campaign.extra(_Open).get(channel) else None


async def _add(visit: Visit, post: Post, entry: int) -> bool:
    campaign = visit.campaign
    game, version = campaign.game, campaign.version
    whole = await CombinedCard.after(post.card, entry).draw(campaign, post.viewer)
    # A live message, such as a call that waits for rolls, stays on its own.
    if whole is None or whole.live or len(whole.text) + len(whole.body) > _MAX_CHARACTERS:
        return False
    return await visit.services.live.replace(campaign, post, with_moments(whole, game), version)


async def added_to_the_last_message(visit: Visit, reply: Reply) -> bool:
    """Adds a tap's only public reply to the last message if it can. If not, the caller must send it."""
    campaign, channel, card = visit.campaign, visit.viewer.channel, reply.card
    goes_elsewhere = is_elsewhere(visit, reply) or any(channel_for(visit, place) != channel for place in visit.places)
    if goes_elsewhere or reply.pictures or reply.files or not (isinstance(card, ResultCard) or type(card) is CallCard):
        return False
    if isinstance(card, ResultCard):
        seen = await campaign.seen_entry(card.entry, everyone_at(channel))
        if not _is_plain(seen):
            return False
        post = _open_message(visit, seen.entry)
        if post and await _add(visit, post, card.entry):
            return True
    campaign.extra(_Open)[channel] = _first_of(card)
    return False
