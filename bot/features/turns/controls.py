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
from engine.rules.clock import advance_from, begin_from, require_moment
from engine.rules.combat import AttackRequest
from engine.rules.moves import whose_go


@tapped(NEXT)
async def on_next_go(visit: Visit, moment: int) -> Reply:
    return await act_and_reply(visit, lambda play: advance_from(play, moment))


@tapped(BEGIN, Needs.OVERSEER)
async def on_begin(visit: Visit, moment: int) -> Reply:
    return await act_and_reply(visit, lambda play: begin_from(play, moment))


async def _on_their_go(visit: Visit, turn: int, being: int, request: Request) -> Reply:
    """`turn` is the action that gave them the go."""

    async def once(play: Play) -> None:
        up = whose_go(play.game, play.actor, being)
        require_moment(play.game, (await visit.campaign.entry(turn)).moment)
        if await has_acted_this_go(visit.campaign):
            raise Refusal(f"{up.name} has already acted on this go. To do more, use /attack or /aid.")
        request.perform(play)

    return await act_and_reply(visit, once)


@tapped(ATTACK)
async def on_attack(visit: Visit, turn: int, being: int) -> Reply:
    return await _on_their_go(visit, turn, being, AttackRequest(attacker=being, any_weapon=True))


@tapped(AID)
async def on_aid(visit: Visit, turn: int, being: int) -> Reply:
    return await _on_their_go(visit, turn, being, AidRequest(medic=being))
