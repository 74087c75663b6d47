"""What the bot lacks in a channel, what that costs the table, and how to mend it."""

from collections.abc import Sequence

import discord

from bot.campaigns.cache import Campaign
from bot.features.board.views import draw_board
from bot.messages.access import Lack
from bot.messages.replies import Reply
from bot.wording.text import mention
from engine.errors import listed


def _remedy(lacks: Sequence[Lack], channel: int, bot: int) -> str:
    steps = []
    if names := [lack.value for lack in lacks if lack is not Lack.MEMBERSHIP]:
        steps.append(f"Add me under Edit Channel → Permissions, with {listed(names)}.")
    if Lack.MEMBERSHIP in lacks:
        steps.append(f"Mention {mention(bot)} in <#{channel}> to let me into that private thread.")
    return " ".join(steps) or "Check that I have View Channel and Embed Links there."


def board_out_of_reach(lacks: Sequence[Lack], channel: int, bot: int) -> Reply:
    return Reply(
        f"The board in <#{channel}> can't keep itself current. {_remedy(lacks, channel, bot)}",
        "Play goes on. Until then the board follows for 15 minutes after each /board, or tap on one of its buttons.",
    )


def lacking_here(to_edit: Sequence[Lack], to_post: Sequence[Lack], channel: int, bot: int) -> list[str]:
    """Lines for an Overseer's /help; none if all is well."""
    if not (to_edit or to_post):
        return []
    costs = ["the board and older buttons fall behind"] if to_edit else []
    costs.append("some results wait for you to tap before the table sees them")
    return ["**I lack access here**", f"So {listed(costs)}. {_remedy([*to_edit, *to_post], channel, bot)}"]


def away_from_servers(footer: str) -> Reply:
    """/help in a direct message, or on a server where only the user has the app."""
    dice = [
        "`/rc skill:d8 rank:2 difficulty:10`",
        "`/odds skill:d8 rank:2`",
        "`/fear check current:30 modifier:5`",
        "`/attack weapon:Pistol die:d10 rank:2 target:d8`",
        "`/roll 2d6+3`",
        "`/rules what happens at 0 hp`",
    ]
    return Reply(
        "The dice and the rules work here. For sheets and a campaign, add Veil to a server from its profile.",
        "\n".join(dice),
        footer=footer,
    )


def renewing_the_board(reply: Reply, campaign: Campaign, interaction: discord.Interaction) -> Reply:
    """A tap that is answered by redrawing the board can edit it for 15 minutes more. Its result then follows."""
    post = campaign.posts.get(interaction.message.id) if interaction.message else None
    if post is None or post.card.name != "board" or reply.update:
        return reply
    channel = post.where.channel
    if not (campaign.reach.lacks(channel) or campaign.reach.is_shut(channel)):
        return reply
    return draw_board(campaign, channel).replace(update=True, also=reply.unfolded())


def with_advice(reply: Reply, campaign: Campaign, interaction: discord.Interaction, *, overseer: bool) -> Reply:
    """Tells whoever posts a board that will fall behind; or else, once it has, the next Overseer."""
    reach, channel = campaign.reach, None
    posted = next((each.card for each in (reply, *reply.also) if each.card and each.card.name == "board"), None)
    if posted and not reply.update:
        reach.look(interaction)
        channel = posted.shows if reach.lacks(posted.shows) else None
    if overseer and (channel := channel or reach.untold()):
        reach.told(channel)
    if channel is None:
        return reply
    assert interaction.client.user
    return reply.replace(
        also=[*reply.also, board_out_of_reach(reach.lacks(channel), channel, interaction.client.user.id)]
    )
