"""Sheets, and the short status of a being that the board and lists share."""

from collections.abc import Sequence

from bot.campaigns.cache import Campaign
from bot.features.counters.views import counter_line, step_buttons
from bot.features.sheets import views as sheets
from bot.features.turns.buttons import latest_strike
from bot.features.turns.waiting import Links, links, waiting_on
from bot.live.cards import draws
from bot.messages.replies import MAX_CHOICES, Button, Card, Choice, Control, Live, Menu, Reply
from bot.wording.text import bold, duration, escape, fear_gauge, mention, paragraphs, spaced, vitality_gauge
from engine.action import who
from engine.action.visibility import SeenEntity, Sight, Viewer
from engine.constants import ABILITIES, DIFFICULTIES, MAX_VITALITY, SKILLS
from engine.model.beings import Being, Condition, Entity, Investigator, Sheet, Stats
from engine.model.counters import Counter
from engine.names import DETAIL
from engine.parsing.challenges import challenge_text
from engine.rules.conditions import ongoing_loss, time_left
from engine.rules.moves import can_aid, can_check
from engine.rules.weapons import weapon_line

PICK_SKILL = Control("sheet-skill")
PICK_DIFFICULTY = Control("sheet-rc")
EDIT = Control("sheet-edit")
AID = Control("sheet-aid")
COUNTERS = Control("sheet-counters")
PICK_COUNTER = Control("sheet-counter")
CHECK_SKILL = Control("check-skill")
CHECK_DIFFICULTY = Control("check-rc")

SeenBeing = Investigator | Entity | SeenEntity
_COUNTERS_IN_A_ROW = 2
_SHIFTS = {1: "Upgrade waiting", -1: "Downgrade waiting"}


def _time_left(condition: Condition, holder: int, sight: Sight) -> str:
    if (left := time_left(condition, holder, sight.scene)) is None:
        return ""
    return f"{duration(left, by_round=condition.by_round)} left" if left > 0 else "about to end"


def _condition_tag(condition: Condition, holder: int, sight: Sight) -> str:
    return f"{condition.name} ({left})" if (left := _time_left(condition, holder, sight)) else condition.name


def _held(being: SeenBeing) -> tuple[Condition, ...]:
    """The dead are past their Conditions."""
    return () if isinstance(being, Investigator) and being.dead else being.conditions


def condition_lines(being: SeenBeing, sight: Sight) -> list[str]:
    lines = []
    for held in _held(being):
        loss = ongoing_loss(held, sight.rules)
        parts = [held.name, f"−{loss} Vitality each time" if loss else "", _time_left(held, being.id, sight)]
        lines.append(f"- {DETAIL.join(filter(None, parts))}{f': *{escape(held.note)}*' if held.note else ''}")
    return lines


def _flags(being: Investigator, sight: Sight) -> list[str]:
    marks = f"Death Marks {being.death_marks}/{sight.rules.fatal_marks}"
    flags = [
        (being.lost_control(sight.rules), "**Fight or Flight**"),
        (being.dying, "**Dying**"),
        (being.stabilised, "Stable"),
        (being.death_marks or being.vitality == 0, marks),
        (being.shift, _SHIFTS.get(being.shift, "")),
    ]
    return [flag for shown, flag in flags if shown]


def gauges(being: Investigator, sight: Sight) -> list[str]:
    return [
        f"{vitality_gauge(being.vitality)} {being.state}",
        f"{fear_gauge(being.fear)} {sight.rules.fear_state(being.fear)}",
    ]


def status(being: SeenBeing, sight: Sight) -> list[str]:
    """A name and how its bearer is doing."""
    tags = [_condition_tag(held, being.id, sight) for held in being.conditions]
    if isinstance(being, Investigator):
        if being.dead:
            return [f"{bold(being.name)} · dead"]
        tags = _flags(being, sight) + tags
        return [bold(being.name), *gauges(being, sight), *([DETAIL.join(tags)] if tags else [])]
    if isinstance(being, Entity):
        tags = [f"Vitality {being.vitality}/{MAX_VITALITY}", *(["hidden"] if being.hidden else []), *tags]
    state = being.state
    return [DETAIL.join([bold(being.name), "defeated" if state == "Broken" else state, *tags])]


def _star(stats: Stats, trait: str) -> str:
    return " ★" if stats.favours(trait) else ""


def ability_lines(stats: Stats) -> list[str]:
    """Ranks as the sheet stores them; the star stands for the favoured +1."""
    lines = []
    for ability, skills in SKILLS.items():
        ranks = ", ".join(f"{skill} {stats.ranks[skill]}" for skill in skills if stats.ranks.get(skill))
        lines.append(f"**{ability} d{stats.dice[ability]}**{_star(stats, ability)}{f' · {ranks}' if ranks else ''}")
    return lines


def _kit_lines(stats: Stats) -> list[str]:
    weapons = ", ".join(escape(weapon_line(weapon)) for weapon in stats.weapons)
    gear = ", ".join(map(escape, stats.gear)) if isinstance(stats, Sheet) else ""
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
    """Two menus, as thirty Skills do not fit in one."""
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


def counters_of(being: int | None, sight: Sight) -> list[Counter]:
    """With no being, the Overseer's for this Investigation."""
    counters = list(sight.records(Counter, lambda counter: counter.being == being))
    if being is not None:
        return counters
    return [each for each in counters if not each.is_left_over(sight.scene.investigation)]


def _about(being: SeenBeing) -> list[str]:
    return [escape(line) for line in being.text.splitlines() if line.strip()]


def _portrait(being: SeenBeing) -> str:
    return next(iter(being.pictures), "")


def _investigator(being: Investigator, sight: Sight) -> Reply:
    seat = being.out or ("benched" if being.seat == "benched" else "")
    about = [escape(being.occupation), "" if being.seat == "ready" else f"played by {mention(being.player)}", seat]
    reroll = "used" if being.rerolled else "ready"
    belief = f"Belief {being.belief} · Threshold {being.threshold(sight.rules)} · ★ reroll {reroll}"
    flags = [*_flags(being, sight), *([f"First Aid had: {', '.join(being.treated)}"] if being.treated else [])]
    effects = [f"- *{escape(effect.text)}*{' (secret)' if effect.secret else ''}" for effect in being.effects]
    body = spaced(
        [*gauges(being, sight), belief, *([DETAIL.join(flags)] if flags else [])],
        ability_lines(being),
        _kit_lines(being),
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


def private_sheet(being: SeenBeing, sight: Sight, rc: int = 0) -> Reply:
    """One that follows the game."""
    return sheet(being, sight).replace(card=Card("sheet", rc, being.id, Live.WHOLE))


def own_sheet(being: Investigator | Entity, sight: Sight, links: Links, rc: int = 0, struck: int = 0) -> Reply:
    """For someone who may roll for them. `struck` is the id of their latest attack or First Aid."""
    reply = private_sheet(being, sight, rc)
    reply.menus = roll_menus(being, rc, PICK_DIFFICULTY, PICK_SKILL) if can_check(being) else []
    if isinstance(being, Investigator):
        reply.body = spaced(waiting_on(sight, links, being.id), [reply.body])
        reply.buttons = _own_buttons(being, sight, struck)
    return reply


def _own_buttons(being: Investigator, sight: Sight, struck: int) -> list[Button]:
    aid = [AID.button("Aid", being.id, struck)] if can_aid(sight, being) else []
    buttons, counters = [*aid, EDIT.button("Edit", being.id)], counters_of(being.id, sight)
    if len(counters) > _COUNTERS_IN_A_ROW:
        return [*buttons, COUNTERS.button("Counters", being.id)]
    return [*buttons, *(step for each in counters for step in step_buttons(each, named=len(counters) > 1, row=1))]


def counter_menus(being: Being, sight: Sight) -> Reply:
    """For more counters than a sheet has room to give buttons to."""
    choices = [Choice(counter.name, str(counter.id)) for counter in counters_of(being.id, sight)]
    menus = [
        Menu(PICK_COUNTER.at(start), "Choose one", choices[start : start + MAX_CHOICES])
        for start in range(0, len(choices), MAX_CHOICES)
    ]
    return Reply(f"Which of {bold(being.name)}'s counters?" if menus else "That sheet has no counters.", menus=menus)


def check_menus(being: Being, rc: int = 0) -> Reply:
    """The sheet's menus alone."""
    menus = roll_menus(being, rc, CHECK_DIFFICULTY, CHECK_SKILL)
    return Reply(f"Pick what {bold(being.name)} checks, and it is rolled.", menus=menus)


def after_roll(sheet: Reply, rolled: Reply) -> Reply:
    """A menu that is not redrawn ignores the same pick again, so the sheet shows the outcome before the table."""
    return sheet.replace(text=rolled.text, update=True, also=rolled.unfolded())


def after_check(rolled: Reply) -> Reply:
    """The menus are used up. They keep no outcome, which a reroll or an undo could make untrue."""
    return Reply("Rolled.", update=True, also=rolled.unfolded())


def _player(being: Investigator) -> str:
    return "" if being.seat == "ready" else mention(being.player)


def investigator_list(investigators: Sequence[Investigator]) -> Reply:
    if not investigators:
        return Reply("No Investigators yet. Make one with /investigator create.")
    groups: dict[str, list[str]] = {"In play": [], "Benched": [], "Retired": [], "Dead": [], "A ready-made": []}
    for each in investigators:
        group = "In play" if each.in_play else (each.out or "benched").capitalize()
        groups[group].append(DETAIL.join(filter(None, [bold(each.name), escape(each.occupation), _player(each)])))
    return Reply(
        "**Investigators**", paragraphs(*([f"__{group}__", *lines] for group, lines in groups.items() if lines))
    )


def condition_list(beings: Sequence[SeenBeing], sight: Sight) -> Reply:
    held = [[bold(being.name), *condition_lines(being, sight)] for being in beings if _held(being)]
    if held:
        return Reply("**Conditions**", paragraphs(*held))
    return Reply(f"{bold(beings[0].name)} has no Conditions." if len(beings) == 1 else "Nobody has a Condition.")


def introduction(being: Investigator) -> list[str]:
    """What the table is told of a new Investigator."""
    about = DETAIL.join(filter(None, [escape(being.occupation), f"Belief {being.belief}", _player(being)]))
    return [about, "", *ability_lines(being)]


async def draw_sheet(campaign: Campaign, viewer: Viewer, name: who.Who, rc: int = 0) -> Reply:
    being, sight = who.find(campaign.game, viewer, name), Sight(campaign.game, viewer)
    seen = sight.sheet(being)
    if isinstance(seen, SeenEntity) or not who.controls(viewer, being):
        return sheets.private_sheet(seen, sight)
    aids = isinstance(seen, Investigator) and can_aid(sight, seen)
    return sheets.own_sheet(seen, sight, links(campaign), rc, await latest_strike(campaign, being.id) if aids else 0)


@draws("sheet")
async def _sheet(campaign: Campaign, card: Card, viewer: Viewer) -> Reply:
    return await draw_sheet(campaign, viewer, card.subject, card.shows)
