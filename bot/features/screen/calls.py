"""The screen's page that makes a call, and its controls."""

from dataclasses import replace
from typing import Annotated

from bot.dispatch.actions import act
from bot.dispatch.controls import submitted, tapped
from bot.dispatch.drafts import load_draft, save_draft
from bot.dispatch.pipeline import Needs
from bot.dispatch.visit import Visit
from bot.features.calls.cards import draw_opened
from bot.features.screen.pages import PARTY
from bot.messages.addresses import Valid
from bot.messages.fitting import CHOICE, clip
from bot.messages.replies import MAX_CHOICES, Choice, Control, Field, Form, Menu, Reply
from bot.wording.text import escape, quote, rc_named, some
from engine import limits
from engine.action import who
from engine.constants import ABILITIES, FEAR, SKILLS
from engine.model.challenges import RC, Challenge, Stakes
from engine.model.fields import Items, Remark, clean_remark
from engine.model.kinds import Draft, Id, draft
from engine.parsing.checks import parse_difficulty
from engine.parsing.stakes import MAX_CHARACTERS, parse_stakes, stakes_text
from engine.rules.calls import CallRequest, open_call

CALL = Control("screen-call")
DIFFICULTY = Control("screen-call-rc")
WHO = Control("screen-call-who")
BLIND = Control("screen-call-blind")
TERMS = Control("screen-call-terms")
SKILL = Control("screen-call-skill", Valid.THIS_INVESTIGATION)
FEAR_CHECK = Control("screen-call-fear", Valid.THIS_INVESTIGATION)

_RCS = (*range(3, 21), 22, 25, 30)


@draft("call_plan")
class CallPlan(Draft):
    """A call's settings other than its Skill, which is picked last. If nobody is `asked`, it is for the party."""

    rc: RC | None = None
    asked: Annotated[tuple[Id, ...], Items("Investigators", limits.BEINGS)] = ()
    blind: bool = False
    stakes: Stakes | None = None
    reason: Remark = ""


def _skill_menus(saved: int) -> list[Menu]:
    """Two Skill menus, because thirty Skills don't fit in one."""
    menus = []
    for abilities in (ABILITIES[:3], ABILITIES[3:]):
        choices = [Choice(skill, skill, ability) for ability in abilities for skill in SKILLS[ability]]
        choices += [Choice(ability, ability, "The bare Ability") for ability in abilities]
        menus.append(Menu(SKILL.at(saved), f"{', '.join(abilities)}…", choices))
    return menus


def _page(visit: Visit, plan: CallPlan, saved: int) -> Reply:
    """The page that sets up a call. `saved` is the id of the plan's draft, or 0 if nothing has been set yet."""
    party, sight = visit.game.party_at(visit.viewer.channel), visit.sight
    asked = some([sight.name(being) for being in plan.asked], 3) if plan.asked else "the party"
    difficulty = rc_named(plan.rc) if plan.rc else "no difficulty"
    difficulties = [Choice("No difficulty", "0"), *(Choice(rc_named(rc), str(rc)) for rc in _RCS)]
    menus = [Menu(DIFFICULTY.at(saved), f"Difficulty: {rc_named(plan.rc) if plan.rc else 'none'}", difficulties)]
    if 1 < len(party) < MAX_CHOICES:
        members = [Choice("The party", "0"), *(Choice(member.name, str(member.id)) for member in party)]
        menus.append(Menu(WHO.at(saved), f"Who: {clip(asked, CHOICE)}", members, most=len(members)))
    kind = "A blind call" if plan.blind else "A call"
    stakes = [f"Stakes: {stakes_text(plan.stakes)}"] if plan.stakes else []
    return Reply(
        f"{kind} for **{escape(asked)}**, {difficulty}. Pick the Skill last: that sends it.",
        "\n".join([*quote(plan.reason), *stakes]),
        menus=[*menus, *_skill_menus(saved)],
        buttons=[
            FEAR_CHECK.button("Fear Check", saved),
            TERMS.button("Stakes and more", saved),
            BLIND.button("Make it open" if plan.blind else "Make it blind", saved),
        ],
        update=True,
    )


async def _plan(visit: Visit, saved: int) -> CallPlan:
    return await load_draft(visit, CallPlan, saved) if saved else CallPlan()


async def _changed(visit: Visit, plan: CallPlan) -> Reply:
    """Saves the plan as a new draft and redraws the page. An older page keeps its draft, so it sends what it shows."""
    return _page(visit, plan, await save_draft(visit, plan))


async def _send(visit: Visit, saved: int, trait: str) -> Reply:
    plan = await _plan(visit, saved)
    challenge = Challenge(trait=trait, rc=None if trait == FEAR else plan.rc, stakes=plan.stakes)
    request = CallRequest(challenge, plan.asked or "party", plan.blind, plan.reason)
    return await draw_opened(visit, await act(visit, lambda play: open_call(play, request)))


@tapped(CALL, Needs.OVERSEER)
async def on_begin(visit: Visit) -> Reply:
    return _page(visit, CallPlan(), 0)


@tapped(DIFFICULTY, Needs.OVERSEER)
async def on_difficulty(visit: Visit, saved: int) -> Reply:
    return await _changed(visit, replace(await _plan(visit, saved), rc=int(visit.picked[0]) or None))


@tapped(WHO, Needs.OVERSEER)
async def on_asked(visit: Visit, saved: int) -> Reply:
    picked = tuple(map(int, visit.picked))
    return await _changed(visit, replace(await _plan(visit, saved), asked=() if PARTY in picked else picked))


@tapped(BLIND, Needs.OVERSEER)
async def on_blind(visit: Visit, saved: int) -> Reply:
    plan = await _plan(visit, saved)
    return await _changed(visit, replace(plan, blind=not plan.blind))


@tapped(TERMS, Needs.OVERSEER)
async def on_ask_terms(visit: Visit, saved: int) -> Form:
    plan = await _plan(visit, saved)
    names = ", ".join(visit.sight.name(being) for being in plan.asked)
    stakes = stakes_text(plan.stakes) if plan.stakes else ""
    fields = [
        Field(
            "stakes", "What failure costs", stakes, "Like 2d10 Fear, 5 damage, Panicked 1 round", most=MAX_CHARACTERS
        ),
        Field("reason", "What it is for", plan.reason, "Shown to the table", most=limits.REASON),
        Field("difficulty", "Difficulty", str(plan.rc or ""), "Any RC, or a name such as Hard", most=limits.NAME),
        Field("who", "Who", names, "Names with commas between; empty for the party"),
    ]
    return Form(TERMS.at(saved), "The call", fields)


@submitted(TERMS, Needs.OVERSEER)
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


@tapped(SKILL, Needs.OVERSEER)
async def on_skill(visit: Visit, saved: int) -> Reply:
    return await _send(visit, saved, visit.picked[0])


@tapped(FEAR_CHECK, Needs.OVERSEER)
async def on_fear_check(visit: Visit, saved: int) -> Reply:
    return await _send(visit, saved, FEAR)
