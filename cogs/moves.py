"""Attack and Aid, as buttons on a player's go and on their sheet."""

from discord.ext.commands import Cog

from bot.dispatch.controls import tapped
from bot.dispatch.visit import Visit
from bot.features.sheets import views as sheets
from bot.features.turns.buttons import AID, ATTACK, latest_strike
from bot.messages.replies import Reply
from engine.action.play import Play
from engine.action.requests import Request
from engine.errors import Refusal
from engine.rules.assists import AidRequest
from engine.rules.clock import require_moment
from engine.rules.combat import AttackRequest
from engine.rules.moves import whose_go


async def _on_their_go(visit: Visit, turn: int, being: int, request: Request) -> Reply:
    """`turn` is the action that gave them the go."""

    async def once(play: Play) -> None:
        up = whose_go(play.game, play.actor, being)
        require_moment(play.game, (await visit.campaign.entry(turn)).moment)
        if await latest_strike(visit.campaign, being) > turn:
            raise Refusal(f"{up.name} has already acted on this go. To do more, use /attack or /aid.")
        request.perform(play)

    return await visit.play(once)


class Moves(Cog):
    @tapped(ATTACK)
    async def attack(self, visit: Visit, turn: int, being: int) -> Reply:
        return await _on_their_go(visit, turn, being, AttackRequest(attacker=being, any_weapon=True))

    @tapped(AID)
    async def aid(self, visit: Visit, turn: int, being: int) -> Reply:
        return await _on_their_go(visit, turn, being, AidRequest(medic=being))

    @tapped(sheets.AID)
    async def aid_from_the_sheet(self, visit: Visit, being: int, struck: int) -> Reply:
        async def once(play: Play) -> None:
            if await latest_strike(visit.campaign, being) > struck:
                raise Refusal("That has already been rolled. To try again, tap Me, then Aid.")
            AidRequest(medic=being).perform(play)

        return await visit.play(once)
