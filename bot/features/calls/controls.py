"""The buttons, menus and forms of a call."""

from functools import partial

from bot.dispatch.actions import Done, act
from bot.dispatch.controls import submitted, tapped
from bot.dispatch.pipeline import Needs
from bot.dispatch.placing import channel_for, viewers_of
from bot.dispatch.visit import Visit
from bot.features.calls import views as calls
from bot.features.calls.cards import (
    CallCard,
    draw_call,
    draw_opened,
    draw_results,
    draw_revealed,
    link_to,
    sight_at,
    to_each_group,
)
from bot.features.sheets.entities import USE_POWER, entity_card
from bot.features.turns.buttons import THREATENED
from bot.messages.replies import Form, Reply
from bot.results.replies import act_and_reply, replace_used_prompt, result_of
from engine.action.play import Play
from engine.action.visibility import TABLE, Sight, Viewer, together
from engine.action.who import entity as find_entity
from engine.errors import Refusal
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


async def _redrawn(visit: Visit, id: int, done: Done) -> Reply:
    """The reply to an answer: it redraws the call's message or, for a tap in private, gives its tally."""
    campaign, call = visit.campaign, find_call(done.game, id)
    card = await draw_call(campaign, call, await sight_at(campaign, call, visit.viewer.channel))
    return Reply(card.text) if visit.is_private_tap else card


@tapped(USE_POWER, Needs.OVERSEER)
async def on_power(visit: Visit, entity: int) -> Reply:
    """Uses the picked power. The card is redrawn, because otherwise its menu would ignore a repeated pick."""
    done = await act(visit, lambda play: use_power(play, entity, visit.picked[0]))
    card = entity_card(find_entity(done.game, visit.viewer, entity), Sight(done.game, visit.viewer))
    return card.replace(update=True, also=(await draw_opened(visit, done)).flattened())


@tapped(calls.NUDGE, Needs.OVERSEER)
async def on_nudge(visit: Visit, call: int) -> Reply:
    found = find_call(visit.game, call)
    if not (waiting := Sight(visit.game, TABLE).call(found).waiting):
        raise Refusal("That call is not waiting for anyone.")
    minute = visit.member.now // _MINUTE
    if not visit.services.claim(hash((call, minute, waiting))):
        raise Refusal("They have just been nudged. Give them a minute, or use Roll the rest.")
    visit.places = sorted(set(map(visit.game.place_of, waiting)))
    groups: dict[int | None, Viewer] = {
        channel_for(visit, at): together(each.id for each in visit.game.party_at(at)) for at in visit.places
    }

    async def nudge(sight: Sight, channel: int) -> Reply:
        url = await link_to(visit.campaign, call, channel)
        reply = calls.nudge(found, url) if url else await draw_call(visit.campaign, found, sight)
        return calls.pinging(reply, sight.call(found).waiting, sight)

    return await to_each_group(visit, visit.game, groups, nudge)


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
    return await draw_opened(visit, done)


@tapped(calls.ROLL)
async def on_roll(visit: Visit, call: int) -> Reply:
    return await _redrawn(visit, call, await act(visit, lambda play: answer_call(play, call)))


@tapped(calls.ROLL_REST, Needs.OVERSEER)
async def on_roll_rest(visit: Visit, call: int) -> Reply:
    """If the call's message is no longer the last, a line with the results links to it."""
    done = await act(visit, lambda play: roll_the_rest(play, call))
    last = visit.campaign.posts.get(visit.services.outbox.ends.last_public(visit.viewer.channel, visit.tapped))
    if find_call(done.game, call).unseen or (last and CallCard(call) in last.card.parts):
        return await _redrawn(visit, call, done)
    return result_of(visit, done)


@tapped(calls.REROLL)
async def on_reroll(visit: Visit, call: int) -> Reply:
    async def again(play: Play) -> None:
        answer = answer_to_reroll(play.game, play.actor, call)
        rolled = await visit.campaign.entry(answer.action)
        reroll_answer(play, call, answer, await visit.campaign.timeline(rolled))

    return await _redrawn(visit, call, await act(visit, again))


@tapped(calls.RESULTS, Needs.OVERSEER)
async def on_results(visit: Visit, call: int) -> Reply:
    return draw_results(visit.game, visit.viewer, find_call(visit.game, call))


@tapped(calls.REVEAL, Needs.OVERSEER)
async def on_reveal(visit: Visit, call: int) -> Reply:
    done = await act(visit, lambda play: reveal_call(play, call))
    draw = partial(draw_revealed, visit.campaign, find_call(done.game, call))
    return replace_used_prompt(visit, await to_each_group(visit, done.game, viewers_of(visit, done.entry), draw))
