"""The buttons that move play on, and Attack and Aid on a go."""

from bot.dispatch.controls import tapped
from bot.dispatch.pipeline import Needs
from bot.dispatch.visit import Visit
from bot.features.turns.buttons import AID, ATTACK, BEGIN, NEXT, has_acted_this_go
from bot.messages.replies import Reply
from bot.results.replies import act_and_reply
from engine.action.play import Play
from engine.action.requests import Request
from engine.errors import Refusal
from engine.rules.assists import AidRequest
from engine.rules.clock import change_phase, end_go
from engine.rules.combat import AttackRequest
from engine.rules.moves import whose_go


@tapped(NEXT)
async def on_next_go(visit: Visit) -> Reply:
    return await act_and_reply(visit, end_go)


@tapped(BEGIN, Needs.OVERSEER)
async def on_begin(visit: Visit) -> Reply:
    return await act_and_reply(visit, lambda play: change_phase(play, "Investigation"))


async def _on_their_go(visit: Visit, being: int, request: Request) -> Reply:
    async def on_go(play: Play) -> None:
        up = whose_go(play.game, play.actor, being)
        if await has_acted_this_go(visit.campaign):
            raise Refusal(f"{up.name} has already acted on this go. To do more, use /attack or /aid.")
        request.perform(play)

    return await act_and_reply(visit, on_go)


@tapped(ATTACK)
async def on_attack(visit: Visit, being: int) -> Reply:
    return await _on_their_go(visit, being, AttackRequest(attacker=being, any_weapon=True))


@tapped(AID)
async def on_aid(visit: Visit, being: int) -> Reply:
    return await _on_their_go(visit, being, AidRequest(medic=being))
