"""Autocomplete. Each function takes the text typed so far, and offers only what its user may see."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any

from bot.dispatch.commands import Suggest
from bot.dispatch.visit import Visit
from bot.messages.replies import Choice
from engine.action import who
from engine.constants import CONDITION_NAMES, CONDITION_SPELLINGS, DIFFICULTIES, LADDER, WEAPON_CLASSES
from engine.errors import Refusal
from engine.model.beings import Being, Entity, Investigator
from engine.names import DETAIL, fold, names_of, split_list
from engine.parsing.checks import DIFFICULTY_NAMES
from engine.rules import aid
from engine.rules.casebook import investigation_names
from engine.rules.weapons import weapon_names

Wanted = Callable[[Visit, Being], object]

_DICE = [f"d{die}" for die in LADDER]


def plain_choices(names: Iterable[str]) -> Iterator[Choice]:
    """Choices whose labels are their values."""
    return (Choice(name, name) for name in names)


def given(visit: Visit, option: str) -> Any:
    """The value of another option of the command that is being typed, or None."""
    value = getattr(visit.interaction.namespace, option)
    return value.partition(DETAIL)[0] if isinstance(value, str) else value


def chosen_roller(visit: Visit) -> Being | None:
    with suppress(Refusal):
        return who.controlled(visit.game, visit.viewer, given(visit, "who") or None)
    return None


def dice(_: Visit, typed: str) -> Iterator[Choice]:
    return plain_choices(
        die for die in _DICE if die.startswith(typed.strip().lower()) or die[1:].startswith(typed.strip())
    )


def difficulties(_: Visit, typed: str) -> Iterable[Choice]:
    if (number := typed.strip()).isdecimal():
        return plain_choices([number])
    return (Choice(f"{name}{DETAIL}RC {DIFFICULTIES[name]}", name) for name in DIFFICULTY_NAMES.suggest(typed))


def beings(wanted: Wanted) -> Suggest:
    return lambda visit, typed: plain_choices(_named(visit, typed, wanted))


def _named(visit: Visit, typed: str, wanted: Wanted) -> list[str]:
    return who.being_names([being for being in visit.sight.beings() if wanted(visit, being)]).suggest(typed)


def being_lists(wanted: Wanted) -> Suggest:
    """Completes the last name in a list."""

    def suggest(visit: Visit, typed: str) -> Iterator[Choice]:
        before, _, last = typed.rpartition(",")
        earlier = split_list(before)
        taken = set(map(fold, earlier))
        party = ["party"] if "party".startswith(fold(last)) and "party" not in taken else []
        rest = (name for name in _named(visit, last, wanted) if fold(name) not in taken)
        return plain_choices(", ".join([*earlier, name]) for name in [*party, *rest])

    return suggest


def is_anyone(_: Visit, being: Being) -> bool:
    return True


def is_present(_: Visit, being: Being) -> bool:
    return not being.out


def is_controlled(visit: Visit, being: Being) -> bool:
    return who.controls(visit.viewer, being) and not being.out


def is_living(_: Visit, being: Being) -> bool:
    return isinstance(being, Investigator) and not being.out


def is_own_investigator(visit: Visit, being: Being) -> bool:
    return isinstance(being, Investigator) and who.controls(visit.viewer, being)


def is_entity(_: Visit, being: Being) -> bool:
    return isinstance(being, Entity)


def patients(visit: Visit, typed: str) -> Iterator[Choice]:
    return plain_choices(who.being_names([*aid.patients(visit.game, visit.viewer)]).suggest(typed))


def targets(visit: Visit, typed: str) -> Iterable[Choice]:
    names = _named(
        visit, typed, lambda visit, being: not being.out and (visit.viewer.overseer or is_entity(visit, being))
    )
    return [*plain_choices(names), *(dice(visit, typed) if typed or not names else ())]


def weapons(visit: Visit, typed: str) -> Iterator[Choice]:
    roller = chosen_roller(visit)
    names = weapon_names(roller.weapons if roller else ())
    for name in names.suggest(typed):
        weapon = names.things[name]
        yield Choice(f"{name}{DETAIL}{weapon.reach}, RC {WEAPON_CLASSES[weapon.complexity].rc}", name)


def held_conditions(visit: Visit, typed: str) -> Iterator[Choice]:
    names = given(visit, "who")
    holders = who.several(visit.game, visit.viewer, names) if names else visit.sight.beings()
    held = {condition.name for being in holders for condition in being.conditions}
    return plain_choices(names_of("Condition", sorted(held), CONDITION_SPELLINGS).suggest(typed))


def holds_condition(visit: Visit, being: Being) -> bool:
    condition = CONDITION_NAMES.exact(given(visit, "condition") or "")
    return bool(being.held(condition) if condition else being.conditions)


def investigations(visit: Visit, typed: str) -> Iterator[Choice]:
    return plain_choices(investigation_names(visit.game).suggest(typed))
