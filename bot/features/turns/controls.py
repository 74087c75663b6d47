"""The buttons that move play on, and Attack and Aid on a go."""

from discord.utils import snowflake_time

from bot.campaigns.cache import Campaign
from bot.dispatch.controls import tapped
from bot.dispatch.pipeline import Needs
from bot.dispatch.visit import Visit
from bot.features.turns.buttons import AID, ATTACK, ATTACK_WITH, BEGIN, NEXT, weapon_key
from bot.features.turns.goes import has_acted_this_go
from bot.messages.replies import Reply
from bot.results.hooks import Addition
from bot.results.replies import act_and_reply
from engine.action.play import Play
from engine.action.requests import Request
from engine.errors import Refusal
from engine.rules.assists import AidRequest
from engine.rules.clock import change_phase, end_go
from engine.rules.combat import AttackRequest
from engine.rules.moves import Move, whose_go
from engine.rules.weapons import BARE_HANDS


async def _refuse_a_double_tap(visit: Visit) -> None:
    """After Next, the new screen has its Next in the same spot. A tap that comes at once is taken as an accident."""
    moment = visit.game.scene.moment
    seconds = (snowflake_time(visit.id) - snowflake_time(moment)).total_seconds()
    if visit.is_private_tap and 0 <= seconds < 2 * visit.services.pause:
        latest = await visit.campaign.latest_change(visit.viewer)
        if latest and (latest.id, latest.author) == (moment, visit.member.id):
            raise Refusal("You have only just moved play on, so nothing was done. To go further, tap Next again.")


@tapped(NEXT)
async def on_next_go(visit: Visit) -> Reply:
    await _refuse_a_double_tap(visit)
    return await act_and_reply(visit, end_go)


@tapped(BEGIN, Needs.OVERSEER)
async def on_begin(visit: Visit) -> Reply:
    return await act_and_reply(visit, lambda play: change_phase(play, "Investigation"))


async def _require_first_move(campaign: Campaign) -> None:
    if await has_acted_this_go(campaign) and (up := campaign.game.scene.acting):
        name = campaign.game.beings[up].name
        raise Refusal(f"{name} has already acted on this go. Tap End my go, or to do more use /attack or /aid.")


class OneMoveAGo(Addition):
    """Allows one attack or First Aid per go, even if several menus were opened."""

    async def check_request(self, request: Request, campaign: Campaign) -> None:
        if isinstance(request, Move) and request.ends_go:
            await _require_first_move(campaign)


async def _on_their_go(visit: Visit, being: int, move: Move) -> Reply:
    async def on_go(play: Play) -> None:
        whose_go(play.game, play.actor, being)
        await _require_first_move(visit.campaign)
        move.perform(play)

    return await act_and_reply(visit, on_go)


@tapped(ATTACK)
async def on_attack(visit: Visit, being: int) -> Reply:
    return await _on_their_go(visit, being, AttackRequest(attacker=being, any_weapon=True, ends_go=True))


@tapped(ATTACK_WITH)
async def on_attack_with(visit: Visit, being: int, key: int) -> Reply:
    up = whose_go(visit.game, visit.viewer, being)
    weapon = next((each for each in up.weapons or [BARE_HANDS] if weapon_key(each) == key), None)
    if weapon is None:
        raise Refusal(f"{up.name}'s weapons have changed since that button was posted. Use /attack.")
    return await _on_their_go(visit, being, AttackRequest(weapon.name, attacker=being, ends_go=True))


@tapped(AID)
async def on_aid(visit: Visit, being: int) -> Reply:
    return await _on_their_go(visit, being, AidRequest(medic=being, ends_go=True))
