"""Explains which permissions the bot lacks in a channel, what stops working, and how to fix it."""

from collections.abc import Sequence

import discord

from bot.campaigns.cache import Campaign
from bot.dispatch.finishing import before_sending
from bot.dispatch.visit import Visit
from bot.features.board.views import BoardCard, draw_board
from bot.messages import permissions
from bot.messages.permissions import Lack
from bot.messages.replies import Reply
from bot.wording.text import mention
from engine.errors import listed


def _how_to_fix(lacks: Sequence[Lack], channel: int, bot: int) -> str:
    steps = []
    if names := [lack.value for lack in lacks if lack is not Lack.MEMBERSHIP]:
        steps.append(f"Add me under Edit Channel → Permissions, with {listed(names)}.")
    if Lack.MEMBERSHIP in lacks:
        steps.append(f"Mention {mention(bot)} in <#{channel}> to let me into that private thread.")
    return " ".join(steps) or "Check that I have View Channel and Embed Links there."


def _cannot_edit_board(lacks: Sequence[Lack], channel: int, bot: int) -> Reply:
    return Reply(
        f"The board in <#{channel}> can't keep itself current. {_how_to_fix(lacks, channel, bot)}",
        "Play goes on. Until then the board follows for 15 minutes after each /board, or tap on one of its buttons.",
    )


def lacking_here(visit: Visit) -> list[str]:
    """Lines that explain any missing permissions in this channel. A player is told only how /pause is affected."""
    here = visit.interaction
    to_edit, to_post = permissions.to_edit(here), permissions.to_post(here)
    if not (visit.campaign_id and here.client.user and (to_edit or to_post)):
        return []
    cannot_post = {*to_edit, *to_post} - {Lack.EMBED, Lack.ATTACH}
    pause = ["/pause can't tell the table here, so it sends the Overseers a direct message."] if cannot_post else []
    if not visit.viewer.overseer:
        return pause
    costs = ["the board and older buttons fall behind"] if to_edit else []
    costs.append("some results wait for you to tap before the table sees them")
    fix = _how_to_fix([*to_edit, *to_post], visit.viewer.channel, here.client.user.id)
    return ["**I lack access here**", f"So {listed(costs)}. {fix}", *pause]


def _redrawn_by_the_tap(reply: Reply, campaign: Campaign, interaction: discord.Interaction) -> Reply:
    """If the tapped board can't be edited through its channel, redraws it as the reply and sends the result after.

    That also gives the bot a token that can edit the board for 15 more minutes.
    """
    post = campaign.posts.get(interaction.message.id) if interaction.message else None
    if post is None or not isinstance(post.card, BoardCard) or reply.update:
        return reply
    channel = post.where.channel
    if not (campaign.permissions.lacks(channel) or campaign.permissions.was_refused(channel)):
        return reply
    return draw_board(campaign, channel).replace(update=True, also=reply.flattened())


def _with_advice(reply: Reply, campaign: Campaign, interaction: discord.Interaction, *, overseer: bool) -> Reply:
    """Adds a warning about a board that can't be edited, for whoever posts it or else for the next Overseer."""
    known, channel = campaign.permissions, None
    posted = next((each.card for each in (reply, *reply.also) if isinstance(each.card, BoardCard)), None)
    if posted and not reply.update:
        known.note(interaction)
        channel = posted.channel if known.lacks(posted.channel) else None
    if overseer and (channel := channel or known.channel_to_warn_of()):
        known.warned(channel)
    if channel is None:
        return reply
    assert interaction.client.user
    return reply.replace(
        also=[*reply.also, _cannot_edit_board(known.lacks(channel), channel, interaction.client.user.id)]
    )


@before_sending
def keep_the_board_current(visit: Visit, reply: Reply, refused: bool) -> Reply:
    """Runs on refusals too, because a tap on an outdated board is refused but must still redraw the board."""
    reply = _redrawn_by_the_tap(reply, visit.campaign, visit.interaction)
    return reply if refused else _with_advice(reply, visit.campaign, visit.interaction, overseer=visit.viewer.overseer)
