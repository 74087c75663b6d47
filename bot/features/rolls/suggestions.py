"""Suggestions for Skills and other names in the rules."""

import re
from collections.abc import Iterable
from typing import Annotated, Any

from bot.dispatch.commands import Option, Suggest
from bot.dispatch.suggestions import chosen_roller, dice, plain_choices
from bot.dispatch.visit import Visit
from bot.features.rules.search import ranked
from bot.features.sheets.views import trait_choice
from bot.messages.replies import Choice
from engine.constants import (
    SKILLS,
    TRAIT_NAMES,
)
from engine.names import Names

_STARTS_A_DIE = re.compile(r"d[0-9]+", re.IGNORECASE)


def by_name_or_sense(names: Names[Any], typed: str) -> list[str]:
    """The names that match. If none does, it searches the rulebook, so that "stealth" finds a Skill."""
    if typed.strip() and not names.beginning_with(typed):
        return [topic.title for topic in ranked(typed) if topic.title in names.things] or names.nearest(typed)
    return names.suggest(typed)


def likely_traits(typed: str) -> list[str]:
    """The Skills to suggest in a refusal. An Ability is replaced by its Skills, because only Skills have Ranks."""
    found = by_name_or_sense(TRAIT_NAMES, typed)
    skills = [skill for ability in found[:2] for skill in SKILLS.get(ability, ())]
    return list(dict.fromkeys([*(name for name in found[:2] if name not in SKILLS), *skills, *found]))


def among(names: Names[Any]) -> Suggest:
    """An autocomplete function over these names."""
    return lambda _, typed: plain_choices(by_name_or_sense(names, typed))


def traits(visit: Visit, typed: str) -> Iterable[Choice]:
    """Suggests Skills and Abilities.

    With nothing typed, the roller's best come first, as Discord can't show them all.
    """
    roller = chosen_roller(visit)
    if _STARTS_A_DIE.fullmatch(typed.strip()):
        return dice(visit, typed)
    if any(character.isdigit() for character in typed):
        return plain_choices([typed])  # A tap must not turn Vision d8+2 into Vision.
    found = by_name_or_sense(TRAIT_NAMES, typed)
    if roller is None:
        return [*dice(visit, typed), *plain_choices(found)] if not visit.campaign_id else plain_choices(found)
    if not typed.strip():
        found.sort(key=lambda trait: (-roller.bonus_for(trait), -roller.die_for(trait)))
    return (trait_choice(roller, trait) for trait in found)


Skill = Annotated[str, Option("A Skill, an Ability, or with no sheet a die and Rank such as d8+2", suggest=traits)]
