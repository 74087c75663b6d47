"""Making a call from the Overseer's screen."""

from dataclasses import replace

from bot.dispatch.actions import act
from bot.dispatch.controls import submitted, tapped
from bot.dispatch.drafts import load_draft, save_draft
from bot.dispatch.pipeline import Needs
from bot.dispatch.visit import Visit
from bot.features.calls.cards import draw_opened
from bot.features.screen import calls
from bot.features.screen.calls import CallPlan
from bot.features.screen.pages import PARTY
from bot.messages.replies import Form, Reply
from engine.action import who
from engine.constants import FEAR
from engine.model.challenges import Challenge
from engine.model.fields import clean_remark
from engine.parsing.checks import parse_difficulty
from engine.parsing.stakes import parse_stakes
from engine.rules.calls import CallRequest, open_call


async def _plan(visit: Visit, saved: int) -> CallPlan:
    return await load_draft(visit, CallPlan, saved) if saved else CallPlan()


def _page(visit: Visit, plan: CallPlan, saved: int) -> Reply:
    party = visit.game.party_at(visit.viewer.channel)
    return calls.call_page(plan, saved, party, visit.sight).replace(update=True)


async def _changed(visit: Visit, plan: CallPlan) -> Reply:
    """Saves the plan as a new draft and redraws the page. An older page keeps its draft, so it sends what it shows."""
    return _page(visit, plan, await save_draft(visit, plan))


async def _send(visit: Visit, saved: int, trait: str) -> Reply:
    plan = await _plan(visit, saved)
    challenge = Challenge(trait=trait, rc=None if trait == FEAR else plan.rc, stakes=plan.stakes)
    request = CallRequest(challenge, plan.asked or "party", plan.blind, plan.reason)
    done = await act(visit, lambda play: open_call(play, request))
    return await draw_opened(visit, done)


@tapped(calls.CALL, Needs.OVERSEER)
async def on_begin(visit: Visit) -> Reply:
    return _page(visit, CallPlan(), 0)


@tapped(calls.DIFFICULTY, Needs.OVERSEER)
async def on_difficulty(visit: Visit, saved: int) -> Reply:
    return await _changed(visit, replace(await _plan(visit, saved), rc=int(visit.picked[0]) or None))


@tapped(calls.WHO, Needs.OVERSEER)
async def on_asked(visit: Visit, saved: int) -> Reply:
    picked = tuple(map(int, visit.picked))
    return await _changed(visit, replace(await _plan(visit, saved), asked=() if PARTY in picked else picked))


@tapped(calls.BLIND, Needs.OVERSEER)
async def on_blind(visit: Visit, saved: int) -> Reply:
    plan = await _plan(visit, saved)
    return await _changed(visit, replace(plan, blind=not plan.blind))


@tapped(calls.TERMS, Needs.OVERSEER)
async def on_ask_terms(visit: Visit, saved: int) -> Form:
    return calls.terms_form(await _plan(visit, saved), saved, visit.sight)


@submitted(calls.TERMS, Needs.OVERSEER)
async def on_terms(visit: Visit, saved: int) -> Reply:
    typed = {name: value.strip() for name, value in visit.fields.items()}
    asked = who.several(visit.game, visit.viewer, typed["who"], conscious=True) if typed.get("who") else []
    plan = CallPlan(
        rc=parse_difficulty(typed.get("difficulty") or None),
        asked=tuple(who.playing(being).id for being in asked),
        blind=(await _plan(visit, saved)).blind,
        stakes=parse_stakes(typed["stakes"]) if typed.get("stakes") else None,
        reason=clean_remark(typed.get("reason", "")),
    )
    return await _changed(visit, plan)


@tapped(calls.SKILL, Needs.OVERSEER)
async def on_skill(visit: Visit, saved: int) -> Reply:
    return await _send(visit, saved, visit.picked[0])


@tapped(calls.FEAR_CHECK, Needs.OVERSEER)
async def on_fear_check(visit: Visit, saved: int) -> Reply:
    return await _send(visit, saved, FEAR)
