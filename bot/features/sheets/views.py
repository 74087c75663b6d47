"""A being's sheet, with its buttons and roll menus."""

from collections.abc import Sequence

from bot.campaigns.cache import Campaign
from bot.features.counters.views import counter_line, counters_of, step_buttons
from bot.features.gifts.views import GIVE
from bot.features.sheets.status import SeenBeing, condition_lines, gauges, state_flags, status
from bot.features.turns.waiting import links, waiting_on
from bot.messages.addresses import Valid
from bot.messages.replies import MAX_CHOICES, Button, Card, Choice, Control, Live, Menu, Reply
from bot.wording.text import bold, escape, mention, spaced
from engine.action import who
from engine.action.visibility import SeenEntity, Sight, Viewer
from engine.constants import ABILITIES, DIFFICULTIES, SKILLS
from engine.model.beings import Being, Entity, Investigator, Sheet, Stats
from engine.model.notes import Note
from engine.names import DETAIL
from engine.parsing.challenges import challenge_text
from engine.rules.gifts import evidence_carried, evidence_name, items_of
from engine.rules.moves import can_aid, can_check
from engine.rules.weapons import weapon_line

PICK_SKILL = Control("sheet-skill", Valid.ALWAYS)
PICK_DIFFICULTY = Control("sheet-rc")
EDIT = Control("sheet-edit")
AID = Control("sheet-aid", Valid.ALWAYS)
TELL = Control("tell", Valid.ALWAYS)
COUNTERS = Control("sheet-counters")
PICK_COUNTER = Control("sheet-counter")
STEP_COUNTER = Control("sheet-step", Valid.ALWAYS)
CHECK_SKILL = Control("check-skill", Valid.THIS_GO)
CHECK_DIFFICULTY = Control("check-rc", Valid.THIS_GO)

_COUNTERS_IN_A_ROW = 2


def _star(stats: Stats, trait: str) -> str:
    return " ★" if stats.favours(trait) else ""


def ability_lines(stats: Stats) -> list[str]:
    """A line for each Ability, with its die and Ranks. The favoured +1 is shown as a star, not added."""
    lines = []
    for ability, skills in SKILLS.items():
        ranks = ", ".join(f"{skill} {stats.ranks[skill]}" for skill in skills if stats.ranks.get(skill))
        lines.append(f"**{ability} d{stats.dice[ability]}**{_star(stats, ability)}{f' · {ranks}' if ranks else ''}")
    return lines


def _kit_lines(stats: Stats, evidence: Sequence[Note] = ()) -> list[str]:
    weapons = ", ".join(escape(weapon_line(weapon)) for weapon in stats.weapons)
    gear = ", ".join(map(escape, [*stats.gear, *map(evidence_name, evidence)])) if isinstance(stats, Sheet) else ""
    kit = (("Armour", stats.armour), ("Weapons", weapons), ("Gear", gear))
    return [f"**{label}** {value}" for label, value in kit if value]


def _section(title: str, lines: Sequence[str]) -> list[str]:
    return [f"**{title}**", *lines] if lines else []


def _power_lines(entity: Entity) -> list[str]:
    lines = [f"- {bold(power.name)}: {escape(challenge_text(power.challenge))}" for power in entity.powers]
    return _section("Powers", lines)


def trait_choice(stats: Stats, trait: str) -> Choice:
    bonus = stats.bonus_for(trait)
    return Choice(f"{trait}{DETAIL}d{stats.die_for(trait)}{f' + {bonus}' if bonus else ''}{_star(stats, trait)}", trait)


def roll_menus(being: Being, rc: int, difficulty: Control, skill: Control) -> list[Menu]:
    """The difficulty menu and two Skill menus, because thirty Skills don't fit in one."""
    difficulties = [Choice(f"{name}{DETAIL}RC {number}", str(number)) for name, number in DIFFICULTIES.items()]
    menus = [
        Menu(
            difficulty.at(being.id),
            f"Against RC {rc}" if rc else "Set a difficulty first (optional)",
            [Choice("No difficulty", "0"), *difficulties],
        )
    ]
    for half, abilities in enumerate((ABILITIES[:3], ABILITIES[3:])):
        choices = [trait_choice(being, trait) for ability in abilities for trait in (ability, *SKILLS[ability])]
        menus.append(Menu(skill.at(being.id, rc, half), f"Roll {', '.join(abilities)}", choices))
    return menus


def _about(being: SeenBeing) -> list[str]:
    return [escape(line) for line in being.text.splitlines() if line.strip()]


def _portrait(being: SeenBeing) -> str:
    return next(iter(being.pictures), "")


def _investigator(being: Investigator, sight: Sight) -> Reply:
    seat = being.out or ("benched" if being.seat == "benched" else "")
    about = [escape(being.occupation), "" if being.seat == "ready" else f"played by {mention(being.player)}", seat]
    reroll = "used" if being.rerolled else "ready"
    belief = f"Belief {being.belief} · Threshold {being.threshold(sight.rules)} · ★ reroll {reroll}"
    flags = [*state_flags(being, sight), *([f"First Aid had: {', '.join(being.treated)}"] if being.treated else [])]
    effects = [f"- *{escape(effect.text)}*{' (secret)' if effect.secret else ''}" for effect in being.effects]
    body = spaced(
        [*gauges(being, sight), belief, *([DETAIL.join(flags)] if flags else [])],
        ability_lines(being),
        _kit_lines(being, evidence_carried(sight, being.id)),
        [counter_line(counter) for counter in counters_of(being.id, sight)],
        _section("Conditions", condition_lines(being, sight)),
        _section("Effects", effects),
        _section("Scars", [f"- {escape(scar)}" for scar in being.scars]),
        _section("About", _about(being)),
    )
    title = DETAIL.join([bold(being.name), *filter(None, about)])
    return Reply(title, body, footer="★ Skills count one Rank higher.", thumbnail=_portrait(being))


def sheet(being: SeenBeing, sight: Sight) -> Reply:
    if isinstance(being, Investigator):
        return _investigator(being, sight)
    stats = [ability_lines(being), _kit_lines(being), _power_lines(being)] if isinstance(being, Entity) else []
    conditions = _section("Conditions", condition_lines(being, sight))
    return Reply(status(being, sight)[0], spaced(*stats, conditions, _about(being)), thumbnail=_portrait(being))


def _own_buttons(being: Investigator, sight: Sight) -> list[Button]:
    aid = [AID.button("Aid", being.id)] if can_aid(sight, being) else []
    give = [GIVE.button("Give…", being.id)] if items_of(sight, being).things else []
    tell = [] if sight.viewer.overseer else [TELL.button("Tell the Overseer")]
    buttons, counters = [*aid, EDIT.button("Edit", being.id), *give, *tell], counters_of(being.id, sight)
    if len(counters) > _COUNTERS_IN_A_ROW:
        return [*buttons, COUNTERS.button("Counters", being.id)]
    return [
        *buttons,
        *(step for each in counters for step in step_buttons(each, STEP_COUNTER, named=len(counters) > 1, row=1)),
    ]


def counter_menus(being: Being, sight: Sight) -> Reply:
    """Menus for choosing one of a being's counters, used when there are too many for buttons."""
    choices = [Choice(counter.name, str(counter.id)) for counter in counters_of(being.id, sight)]
    menus = [
        Menu(PICK_COUNTER.at(start), "Choose one", choices[start : start + MAX_CHOICES])
        for start in range(0, len(choices), MAX_CHOICES)
    ]
    return Reply(f"Which of {bold(being.name)}'s counters?" if menus else "That sheet has no counters.", menus=menus)


def check_menus(being: Being, rc: int = 0) -> Reply:
    """The roll menus without the sheet."""
    menus = roll_menus(being, rc, CHECK_DIFFICULTY, CHECK_SKILL)
    return Reply(f"Pick what {bold(being.name)} checks, and it is rolled.", menus=menus)


def after_roll(sheet: Reply, rolled: Reply) -> Reply:
    """The redrawn sheet with the outcome as its text, followed by the result.

    Without a redraw, a menu ignores a repeated pick.
    """
    return sheet.replace(text=rolled.text, update=True, also=rolled.flattened())


def draw_sheet(campaign: Campaign, viewer: Viewer, name: who.Who, rc: int = 0) -> Reply:
    """A private sheet that is redrawn as the game changes. It has controls if the viewer controls the being."""
    being, sight = who.find(campaign.game, viewer, name), Sight(campaign.game, viewer)
    seen = sight.sheet(being)
    reply = sheet(seen, sight).replace(card=SheetCard(being.id, rc), live=Live.WHOLE)
    if isinstance(seen, SeenEntity) or not who.controls(viewer, being):
        return reply
    reply.menus = roll_menus(seen, rc, PICK_DIFFICULTY, PICK_SKILL) if can_check(seen) else []
    if isinstance(seen, Investigator):
        reply.body = spaced(waiting_on(sight, links(campaign), seen.id), [reply.body])
        reply.buttons = _own_buttons(seen, sight)
    return reply


class SheetCard(Card, name="sheet"):
    """A private sheet, and the RC that its menus roll against."""

    being: int
    rc: int
    has_links = True

    async def draw(self, campaign: Campaign, viewer: Viewer) -> Reply:
        return draw_sheet(campaign, viewer, self.being, self.rc)
