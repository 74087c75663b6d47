"""The numbers and tables in the rulebook's text, drawn from the engine and a campaign's house rules."""

from collections.abc import Iterable
from functools import lru_cache

from bot.wording.text import bullets, counted, escape
from engine import constants
from engine.constants import Track
from engine.model.game import Game
from engine.model.house_rules import DEFAULT_RULES, RULES, HouseRules
from engine.parsing.tables import table_lines
from engine.rules.combat import damage

_RULING, _CAMPAIGNS_RULE = "**Ruling:**", "**This campaign's rule:**"
_HOURLY = {
    "flat": "A point also comes each hour, which is every sixth Turn",
    "rising": "Each hour (six Turns) also brings a point more than the last",
    "off": "None comes by the hour",
}
_BONUS_DIE = {
    "climb": "The d4 added to a 20 has Fortune of its own, up the ladder with no limit",
    "repeat": "After a 20, each 4 on the added d4 adds one more d4",
}
_MISFORTUNE = {
    "replace": "The second roll replaces the 1, and can earn Fortune",
    "confirm": "The 1 stays as your result, whatever the second roll shows",
}


def _spans(names: Iterable[str], starts: Iterable[int], top: int) -> list[str]:
    """Each name with its range, such as "Fine: 0–24"."""
    lows = list(starts)
    highs = [low - 1 for low in lows[1:]] + [top]
    return [
        f"{n}: {low}–{high}" if high > low else f"{n}: {low}" for n, low, high in zip(names, lows, highs, strict=True)
    ]


def effect_table(game: Game, kind: Track) -> str:
    source = "This campaign's own table:" if game.own_table(kind) else "**Ruling:** this starter table is our own."
    return "\n".join(
        [source, "", *(f"- `{numbers}` {escape(text)}" for numbers, text in table_lines(game.table(kind).rows))]
    )


def _marks(rules: HouseRules) -> dict[str, object]:
    """The labels that mark each house rule as ours or the campaign's.

    `mark` starts a paragraph; `by` follows a number.
    """
    changed = {rule for rule in RULES if getattr(rules, rule) != getattr(DEFAULT_RULES, rule)}
    mark = {rule: _CAMPAIGNS_RULE if rule in changed else _RULING for rule in RULES}
    by = {rule: "(this campaign's rule)" if rule in changed else "(our ruling)" for rule in RULES}
    is_the_games = rules.aid_difficulties[-1] == DEFAULT_RULES.aid_difficulties[-1]
    return {
        "mark": mark,
        "by": by,
        "stabilise_by": "" if is_the_games else f" {by['aid_difficulties']}",
        "house_rules": bullets(
            f"`{rule}` is **{rules.shown(rule)}** {by[rule]}. It takes {takes}." for rule, takes in RULES.items()
        ),
    }


def _short_forms(rules: HouseRules) -> dict[str, object]:
    """One-line versions of the tables, for topics' summaries."""
    classes, states = constants.WEAPON_CLASSES.items(), constants.VITALITY_STATES
    plain = "total − Resistance"
    deals = dict.fromkeys(constants.WEAPON_CLASSES, plain)
    formula = f"the attack's {plain}"
    if rules.damage == "full":
        deals = {name: f"({plain}) × {kind.multiplier} + {kind.base}" for name, kind in classes}
        scales = ", ".join(f"× {kind.multiplier} + {kind.base} for {name}" for name, kind in classes)
        formula = f"(the attack's {plain}) {scales} complexity"
    return {
        "deals": deals,
        "damage_formula": formula,
        "hourly": _HOURLY[rules.hourly_threat],
        "bonus_die_line": _BONUS_DIE[rules.bonus_die],
        "misfortune_line": _MISFORTUNE[rules.misfortune],
        "skills_line": ". ".join(f"{ability}: {', '.join(skills)}" for ability, skills in constants.SKILLS.items()),
        "weapon_names": ". ".join(
            f"{name.capitalize()}: {', '.join(dict.fromkeys([*kind.melee, *kind.ranged]))}" for name, kind in classes
        ),
        "house_rule_names": ", ".join(f"`{rule}`" for rule in RULES),
        "difficulties_line": ", ".join(f"{name} {rc}" for name, rc in constants.DIFFICULTIES.items()),
        "usual_line": ", ".join(f"{constants.usual_rc(die)} on a d{die}" for die in constants.LADDER),
        "vitality_line": ", ".join(
            f"{state} at {low - 1}" for low, state in zip(states.values(), list(states)[1:], strict=False)
        ),
        "aid_line": ", ".join(f"{state} {rc}" for state, rc in zip(states, rules.aid_difficulties, strict=True)),
        "fear_line": ", ".join(
            f"{state} at {low}" for state, low in zip(constants.FEAR_STATES[1:], rules.fear_states, strict=True)
        ),
        "attack_line": ", ".join(f"{name} {kind.rc}" for name, kind in classes),
        "weapons_line": ", ".join(
            f"{name} complexity ({kind.melee[0]}, {kind.ranged[0]}) is RC {kind.rc}" for name, kind in classes
        ),
    }


@lru_cache(maxsize=256)
def figures(rules: HouseRules) -> dict[str, object]:
    """The values for the placeholders in the rulebook's text, under these house rules."""
    classes, vitality = constants.WEAPON_CLASSES.items(), dict(reversed(constants.VITALITY_STATES.items()))
    best, worst = constants.threshold_bonus(1), constants.threshold_bonus(constants.MAX_BELIEF)
    return {rule: rules.shown(rule) for rule in RULES} | {
        **_marks(rules),
        **_short_forms(rules),
        "ladder": ", ".join(f"d{die}" for die in constants.LADDER),
        "skills": bullets(f"**{ability}:** {', '.join(skills)}" for ability, skills in constants.SKILLS.items()),
        "max_rank": constants.MAX_RANK,
        "favoured_bonus": constants.FAVOURED_BONUS,
        "best_threshold_bonus": best,
        "worst_threshold_bonus": worst,
        "best_threshold": rules.threshold_base + best,
        "worst_threshold": rules.threshold_base + worst,
        "difficulties": bullets(f"{name}: RC {rc}" for name, rc in constants.DIFFICULTIES.items()),
        "max_rc": constants.MAX_RC,
        "usual": bullets(f"d{die}: up to RC {constants.usual_rc(die)}" for die in constants.LADDER),
        "max_vitality": constants.MAX_VITALITY,
        "vitality_states": bullets(reversed(_spans(vitality, vitality.values(), constants.MAX_VITALITY))),
        "fatal_marks": rules.fatal_marks,
        "lethalities": bullets(f"{name}: {counted(n, 'Death Mark')}" for name, n in constants.DEATH_MARKS.items()),
        "aid_difficulties": bullets(
            f"{state}: RC {rc}" for state, rc in zip(constants.VITALITY_STATES, rules.aid_difficulties, strict=True)
        ),
        "aid_healing": "the check's total" if rules.aid_healing == "total" else rules.aid_healing,
        "stabilise_rc": rules.aid_difficulties[-1],
        "max_fear": constants.MAX_FEAR,
        "fear_states": bullets(_spans(constants.FEAR_STATES, (0, *rules.fear_states), constants.MAX_FEAR)),
        "max_threat": constants.MAX_THREAT,
        "turns_per_hour": constants.TURNS_PER_HOUR,
        "turn_minutes": constants.TURN_SECONDS // 60,
        "round_seconds": constants.ROUND_SECONDS,
        "attack_rcs": bullets(f"{name.capitalize()}: RC {kind.rc}" for name, kind in classes),
        "least_damage": constants.LEAST_DAMAGE,
        "damage_scales": bullets(f"{name.capitalize()}: × {k.multiplier}, base {k.base}" for name, k in classes),
        "example_damage": damage(14, 6, "medium", rules.damage),
        "weapons": "\n\n".join(
            f"**{name.capitalize()}:** RC {k.rc}, × {k.multiplier}, base {k.base}\n"
            + bullets([f"Melee: {', '.join(k.melee)}", f"Ranged: {', '.join(k.ranged)}"])
            for name, k in classes
        ),
        "conditions": ", ".join(constants.CONDITIONS) + ".",
    }
