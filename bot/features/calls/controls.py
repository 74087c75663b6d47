"""The buttons, menus and forms of a call."""

from bot.dispatch.actions import Action, act
from bot.dispatch.controls import submitted, tapped
from bot.dispatch.pipeline import Needs
from bot.dispatch.placing import channel_for, to_channel, viewers_of
from bot.dispatch.visit import Visit
from bot.features.calls import views as calls
from bot.features.calls.cards import draw_call, draw_opened, draw_results, draw_revealed, link_to
from bot.features.sheets.entities import USE_POWER, entity_card
from bot.features.turns.buttons import THREATENED
from bot.messages.replies import Form, Reply
from bot.results.replies import act_and_reply, replace_used_prompt
from engine.action.play import Play
from engine.action.visibility import TABLE, Sight, together
from engine.action.who import entity as find_entity
from engine.errors import Refusal
from engine.model.calls import Call
from engine.parsing.stakes import parse_stakes
from engine.rules.calls import (
    answer_call,
    call_the_threatened,
    find_call,
    reveal_call,
    roll_the_rest,
    use_power,
)
from engine.rules.rerolls import answer_to_reroll, reroll_answer
from engine.rules.stakes import apply_stakes, dismiss_call, failed, show_clue, unsettled_call

_MINUTE = 60


async def _answered(visit: Visit, id: int, action: Action) -> Reply:
    """Performs an answer to a call. The reply redraws the call's message or, for a tap in private, gives its tally."""
    card = await draw_call(visit.campaign, find_call((await act(visit, action)).game, id), visit.viewer.channel)
    tapped = visit.interaction.message
    return Reply(card.text) if tapped and tapped.flags.ephemeral else card


@tapped(USE_POWER, Needs.OVERSEER)
async def on_power(visit: Visit, entity: int) -> Reply:
    """Uses the picked power. The card is redrawn, because otherwise its menu would ignore a repeated pick."""
    done = await act(visit, lambda play: use_power(play, entity, visit.picked[0]))
    card = entity_card(find_entity(done.game, visit.viewer, entity), Sight(done.game, visit.viewer))
    return card.replace(update=True, also=draw_opened(visit, done).flattened())


@tapped(calls.NUDGE, Needs.OVERSEER)
async def on_nudge(visit: Visit, call: int) -> Reply:
    found = find_call(visit.game, call)
    if not (waiting := Sight(visit.game, TABLE).call(found).waiting):
        raise Refusal("That call is not waiting for anyone.")
    minute = visit.member.now // _MINUTE
    if not visit.services.claim(hash((call, minute, waiting))):
        raise Refusal("They have just been nudged. Give them a minute, or use Roll the rest.")
    visit.places = sorted(set(map(visit.game.place_of, waiting)))
    first, *others = [each for place in visit.places for each in await _nudge(visit, found, place)]
    return first.replace(also=others)


async def _nudge(visit: Visit, call: Call, place: int) -> list[Reply]:
    """Pings those at one place who are still to roll."""
    channel, group = channel_for(visit, place), visit.game.party_at(place)
    sight = Sight(visit.game, together(member.id for member in group))
    seen, url = sight.call(call), await link_to(visit.campaign, call.id, channel)
    if url:
        return to_channel(calls.nudge(seen, sight, url), channel)
    return to_channel(calls.pinging(await draw_call(visit.campaign, call, channel), seen.waiting, sight), channel)


@tapped(calls.APPLY_AT_ONCE, Needs.OVERSEER)
async def on_apply_at_once(visit: Visit, call: int) -> Reply:
    return await act_and_reply(visit, lambda play: apply_stakes(play, call))


@tapped(calls.DISMISS, Needs.OVERSEER)
async def on_dismiss(visit: Visit, call: int) -> Reply:
    return Reply((await act_and_reply(visit, lambda play: dismiss_call(play, call))).text)


@tapped(calls.APPLY, Needs.OVERSEER)
async def on_stakes_form(visit: Visit, call: int) -> Form:
    game, found = visit.game, unsettled_call(visit.game, visit.viewer, call)
    failures = failed(game, found)
    others = [being for being in found.beings if being not in failures and not game.beings[being].out]
    if not (failures or others):
        raise Refusal("Nobody who was asked is still in play.")
    return calls.stakes_form(found, failures, others, visit.sight)


@submitted(calls.APPLY, Needs.OVERSEER)
async def on_apply(visit: Visit, call: int) -> Reply:
    stakes, picked = parse_stakes(visit.fields["stakes"]), visit.picks.get("who")
    beings = None if picked is None else list(map(int, picked))
    return await act_and_reply(visit, lambda play: apply_stakes(play, call, stakes, beings))


@tapped(calls.SHOW_CLUE, Needs.OVERSEER)
async def on_show_those_who_passed(visit: Visit, call: int) -> Reply:
    return await act_and_reply(visit, lambda play: show_clue(play, call))


@tapped(THREATENED, Needs.OVERSEER)
async def on_call_threatened(visit: Visit) -> Reply:
    done = await act(visit, call_the_threatened)
    return draw_opened(visit, done)


@tapped(calls.ROLL)
async def on_roll(visit: Visit, call: int) -> Reply:
    return await _answered(visit, call, lambda play: answer_call(play, call))


@tapped(calls.ROLL_REST, Needs.OVERSEER)
async def on_roll_rest(visit: Visit, call: int) -> Reply:
    return await _answered(visit, call, lambda play: roll_the_rest(play, call))


@tapped(calls.REROLL)
async def on_reroll(visit: Visit, call: int) -> Reply:
    async def again(play: Play) -> None:
        answer = answer_to_reroll(play.game, play.actor, call)
        rolled = await visit.campaign.entry(answer.action)
        reroll_answer(play, call, answer, await visit.campaign.timeline(rolled))

    return await _answered(visit, call, again)


@tapped(calls.RESULTS, Needs.OVERSEER)
async def on_results(visit: Visit, call: int) -> Reply:
    return draw_results(visit.game, visit.viewer, find_call(visit.game, call))


@tapped(calls.REVEAL, Needs.OVERSEER)
async def on_reveal(visit: Visit, call: int) -> Reply:
    done = await act(visit, lambda play: reveal_call(play, call))
    found, here = find_call(done.game, call), visit.viewer.channel
    first, *others = [
        (await draw_revealed(visit.campaign, found, channel or here)).replace(channel=channel)
        for channel in viewers_of(visit, done.entry)
    ]
    return replace_used_prompt(visit, first.replace(also=others))
