"""The screen's page that makes a call."""

from collections.abc import Sequence
from typing import Annotated

from bot.messages.addresses import Valid
from bot.messages.fitting import CHOICE, clip
from bot.messages.replies import MAX_CHOICES, Choice, Control, Field, Form, Menu, Reply
from bot.wording.text import escape, quote, rc_named, some
from engine import limits
from engine.action.visibility import Sight
from engine.constants import ABILITIES, SKILLS
from engine.model.beings import Investigator
from engine.model.challenges import RC, Stakes
from engine.model.fields import Items, Remark
from engine.model.kinds import Draft, Id, draft
from engine.parsing.stakes import MAX_CHARACTERS, stakes_text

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


def call_page(plan: CallPlan, saved: int, party: Sequence[Investigator], sight: Sight) -> Reply:
    """The page that sets up a call. `saved` is the id of the plan's draft, or 0 if nothing has been set yet."""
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
    )


def terms_form(plan: CallPlan, saved: int, sight: Sight) -> Form:
    names = ", ".join(sight.name(being) for being in plan.asked)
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
