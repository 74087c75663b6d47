"""The commands that run the table: /phase, /next, /initiative, /spotlight, /board, /split and /screen."""

from typing import Annotated, Literal

from discord.ext.commands import Cog

from bot.dispatch import suggestions as suggest
from bot.dispatch.commands import Option, slash
from bot.dispatch.heavy_work import is_long_skip
from bot.dispatch.options import list_of_beings, one_being
from bot.dispatch.pipeline import Needs
from bot.dispatch.visit import Visit
from bot.features.board.views import draw_board
from bot.features.history.views import spotlight_shares
from bot.features.screen.home import HomePage
from bot.features.split.splitting import split_here
from bot.messages.replies import Reply
from bot.results.replies import act_and_reply
from engine import limits
from engine.action.exposure import Exposure
from engine.action.play import Play
from engine.constants import Phase
from engine.rules.clock import advance, change_phase
from engine.rules.initiative import roll_initiative
from engine.rules.spotlight import Share, pass_spotlight

Newcomers = Annotated[
    str, list_of_beings("Who is rolled into the order; everyone again by default", suggest.is_present)
]
Chosen = Annotated[str, one_being("Who gets it; by default whoever has waited longest", suggest.is_living)]
Here = Annotated[
    str, list_of_beings("Who is here, with commas between; leave it out to end the split", suggest.is_living)
]


class Turns(Cog):
    @slash(Needs.OVERSEER)
    async def phase(
        self, visit: Visit, phase: Annotated[Phase, Option("The Phase to move to", exposure=Exposure.HARMLESS)]
    ) -> Reply:
        """change Phase; entering Rounds rolls initiative"""
        return await act_and_reply(visit, lambda play: change_phase(play, phase))

    @slash(Needs.OVERSEER)
    async def next(
        self,
        visit: Visit,
        skip: Annotated[int, Option("Pass this many whole Turns or Rounds", 1, limits.SKIP, exposure=Exposure.HARMLESS)]
        | None = None,
    ) -> Reply:
        """end the Turn, or pass the go to the next in the order"""
        heavy = is_long_skip(visit.game, skip or 0)
        return await act_and_reply(visit, lambda play: advance(play, skip), heavy=heavy)

    @slash(Needs.OVERSEER)
    async def initiative(
        self,
        visit: Visit,
        who: Newcomers | None = None,
        ability: Annotated[
            Literal["Senses", "Psychic"], Option("Which die; the larger by default", exposure=Exposure.HARMLESS)
        ]
        | None = None,
    ) -> Reply:
        """roll the order of play again, or roll someone into it"""
        return await act_and_reply(visit, lambda play: roll_initiative(play, who, ability))

    @slash(Needs.OVERSEER)
    async def spotlight(self, visit: Visit, who: Chosen | None = None) -> Reply:
        """pass the Spotlight, and see who has had how much"""
        shares: dict[int, Share] = {}

        async def pass_it(play: Play) -> None:
            shares.update(
                await visit.services.journal.shares(visit.campaign_id, [each.id for each in play.game.party()])
            )
            pass_spotlight(play, who, shares)

        reply = await act_and_reply(visit, pass_it)
        return reply.replace(also=[*reply.also, spotlight_shares(shares, visit.sight)])

    @slash()
    async def board(self, visit: Visit) -> Reply:
        """Post the live board: the clock, the order of play and the party"""
        return draw_board(visit.campaign, visit.viewer.channel)

    @slash(Needs.OVERSEER)
    async def split(self, visit: Visit, who: Here | None = None) -> Reply:
        """say who is in this thread or channel, apart from the rest of the party"""
        return await split_here(visit, who)

    @slash(Needs.OVERSEER)
    async def screen(self, visit: Visit) -> Reply:
        """open your private screen, and run the game by taps"""
        return await HomePage().draw(visit.campaign, visit.viewer)
