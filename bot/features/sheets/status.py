"""How a being is doing, in the few lines that sheets, the board and lists share."""

from collections.abc import Sequence

from bot.messages.replies import Reply
from bot.wording.halves import secrecy
from bot.wording.text import bold, duration, escape, fear_gauge, mention, paragraphs, vitality_gauge
from engine.action.visibility import SeenEntity, Sight
from engine.constants import MAX_VITALITY
from engine.model.beings import Condition, Entity, Investigator
from engine.names import DETAIL
from engine.rules.conditions import ongoing_loss, time_left

SeenBeing = Investigator | Entity | SeenEntity
_SHIFTS = {1: "Upgrade waiting", -1: "Downgrade waiting"}


def _time_left(condition: Condition, holder: int, sight: Sight) -> str:
    if (left := time_left(condition, holder, sight.scene)) is None:
        return ""
    return f"{duration(left, by_round=condition.by_round)} left" if left > 0 else "about to end"


def _condition_tag(condition: Condition, holder: int, sight: Sight) -> str:
    return f"{condition.name} ({left})" if (left := _time_left(condition, holder, sight)) else condition.name


def _held(being: SeenBeing) -> tuple[Condition, ...]:
    """The being's Conditions. None are shown for the dead."""
    return () if isinstance(being, Investigator) and being.dead else being.conditions


def condition_lines(being: SeenBeing, sight: Sight) -> list[str]:
    lines = []
    for held in _held(being):
        loss = ongoing_loss(held, sight.rules)
        parts = [held.name, f"−{loss} Vitality each time" if loss else "", _time_left(held, being.id, sight)]
        lines.append(f"- {DETAIL.join(filter(None, parts))}{f': *{escape(held.note)}*' if held.note else ''}")
    return lines


def state_flags(being: Investigator, sight: Sight) -> list[str]:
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
    """A being's name and state, in a few lines."""
    tags = [_condition_tag(held, being.id, sight) for held in being.conditions]
    if isinstance(being, Investigator):
        if being.dead:
            return [f"{bold(being.name)} · dead"]
        tags = state_flags(being, sight) + tags
        return [bold(being.name), *gauges(being, sight), *([DETAIL.join(tags)] if tags else [])]
    if isinstance(being, Entity):
        tags = [f"Vitality {being.vitality}/{MAX_VITALITY}", *filter(None, [secrecy(being)]), *tags]
    state = being.state
    return [DETAIL.join([bold(being.name), "defeated" if state == "Broken" else state, *tags])]


def player_of(being: Investigator) -> str:
    return "" if being.seat == "ready" else mention(being.player)


def investigator_list(investigators: Sequence[Investigator]) -> Reply:
    if not investigators:
        return Reply("No Investigators yet. Make one with /investigator create.")
    groups: dict[str, list[str]] = {"In play": [], "Benched": [], "Retired": [], "Dead": [], "A ready-made": []}
    for each in investigators:
        group = "In play" if each.in_play else (each.out or "benched").capitalize()
        groups[group].append(DETAIL.join(filter(None, [bold(each.name), escape(each.occupation), player_of(each)])))
    return Reply(
        "**Investigators**", paragraphs(*([f"__{group}__", *lines] for group, lines in groups.items() if lines))
    )


def condition_list(beings: Sequence[SeenBeing], sight: Sight) -> Reply:
    held = [[bold(being.name), *condition_lines(being, sight)] for being in beings if _held(being)]
    if held:
        return Reply("**Conditions**", paragraphs(*held))
    return Reply(f"{bold(beings[0].name)} has no Conditions." if len(beings) == 1 else "Nobody has a Condition.")
