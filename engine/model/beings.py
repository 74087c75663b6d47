"""Investigators and Entities, and what their sheets hold."""

import math
from collections.abc import Collection
from dataclasses import field
from functools import lru_cache
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from engine import limits
from engine.constants import (
    ABILITIES,
    ABILITY_NAMES,
    ABILITY_OF,
    CONDITIONS,
    FAVOURED_BONUS,
    MAX_BELIEF,
    MAX_DEATH_MARKS,
    MAX_FEAR,
    MAX_RANK,
    MAX_VITALITY,
    SKILL_NAMES,
    Complexity,
    Reach,
    Track,
    threshold_bonus,
    vitality_state,
)
from engine.dice import on_ladder
from engine.model.challenges import ConditionName, Power
from engine.model.fields import (
    Author,
    BeingName,
    EffectText,
    Items,
    Keyword,
    Mark,
    Mention,
    Name,
    Owner,
    Remark,
    Text,
    Words,
    clean_effect,
    clean_occupation,
)
from engine.model.house_rules import HouseRules
from engine.model.kinds import Count, Id, Record, Seen, Value, defaults
from engine.model.showings import Showable
from engine.model.things import Thing

Ability = Annotated[Keyword, AfterValidator(lru_cache(ABILITY_NAMES.find))]
Skill = Annotated[Keyword, AfterValidator(lru_cache(SKILL_NAMES.find))]
Die = Annotated[int, AfterValidator(lru_cache(on_ladder))]
Seat = Literal["playing", "benched", "retired", "ready"]


def _every_die(dice: dict[str, int]) -> dict[str, int]:
    if len(dice) < len(ABILITIES):
        raise ValueError("Each of the six Abilities needs a die.")
    return dice


class Weapon(Value):
    """Something to attack with. Its name is empty if /forget has erased it."""

    name: Name
    complexity: Complexity
    reach: Reach


class Condition(Value):
    """A Condition that a being holds. It drains from `starts` and runs out at `ends`, on the game clock."""

    name: ConditionName
    note: Remark = ""
    author: Author = 0  # who wrote the note
    amount: Annotated[int, Field(ge=0, le=MAX_VITALITY)] | None = None
    starts: Count = 0
    ends: Count | None = None
    by_round: bool = False  # its duration was given in Rounds, so it drains once per Round in any Phase


class Secret(Value):
    """Marks an Effect, or a spent reroll, that would give away a secret roll or a blind call."""

    source: Id
    knower: Mention  # the user who knows it, besides the Overseers


class Effect(Value):
    """A line from an Effect Table. If it came from first entering a state, `state` names that state."""

    kind: Track
    text: EffectText
    secret: Secret | None = None
    state: Keyword = ""


class Stats(Value):
    """The numbers and weapons that every being has."""

    name: BeingName
    dice: Annotated[dict[Ability, Die], AfterValidator(_every_die)]
    ranks: dict[Skill, Annotated[int, Field(ge=0, le=MAX_RANK)]] = field(default_factory=dict)
    armour: Count = 0
    weapons: Annotated[tuple[Weapon, ...], Items("weapons on a sheet", limits.WEAPONS, by="name")] = ()

    def die_for(self, trait: str) -> int:
        return self.dice[ABILITY_OF.get(trait, trait)]

    def favours(self, trait: str) -> bool:
        return False

    def favoured_bonus(self, trait: str) -> int:
        return FAVOURED_BONUS if trait in ABILITY_OF and self.favours(trait) else 0

    def bonus_for(self, trait: str) -> int:
        return self.ranks.get(trait, 0) + self.favoured_bonus(trait)


class Sheet(Stats):
    """An Investigator's sheet as it is exported, without wounds. `text` describes the character."""

    favoured: Ability
    belief: Annotated[int, Field(ge=1, le=MAX_BELIEF)]
    occupation: Annotated[str, Words(clean_occupation)] = ""
    gear: Annotated[tuple[Name, ...], Items("items of gear", limits.GEAR)] = ()
    scars: Annotated[tuple[Annotated[str, Words(clean_effect)], ...], Items("scars", limits.SCARS)] = ()
    text: Text = ""

    def favours(self, trait: str) -> bool:
        return ABILITY_OF.get(trait, trait) == self.favoured

    def threshold(self, rules: HouseRules) -> int:
        return rules.threshold_base + threshold_bonus(self.belief)


class Being(Stats, Thing, Record, collection="being"):
    """An Investigator or an Entity."""

    id: Id
    vitality: Annotated[int, Field(ge=0, le=MAX_VITALITY), Mark.AMOUNT] = MAX_VITALITY
    conditions: Annotated[tuple[Condition, ...], Items("Conditions", len(CONDITIONS), by="name")] = ()

    @property
    def out(self) -> str | None:
        """Why this being can't act at all, such as "dead". None if nothing stops it."""
        return None

    @property
    def can_act(self) -> bool:
        return not self.out and not self.held("Unconscious")

    def state_at(self, vitality: int) -> str:
        return vitality_state(vitality)

    @property
    def state(self) -> str:
        return self.state_at(self.vitality)

    def held(self, name: str) -> Condition | None:
        """The being's Condition with this name, if it has it."""
        for condition in self.conditions:
            if condition.name == name:
                return condition
        return None

    def forbidden_by(self, doing: Collection[str]) -> str | None:
        """The name of a held Condition that forbids an action with these `ConditionRule` tags, or None."""
        names = (held.name for held in self.conditions)
        return next((name for name in names if any(tag in doing for tag in CONDITIONS[name].refuses)), None)

    def conditions_without(self, *names: str) -> tuple[Condition, ...]:
        return tuple(held for held in self.conditions if held.name not in names)


class Entity(Being, Showable, tag="entity", seen=Seen.ONCE_REVEALED, shows="id name conditions text pictures"):
    """What the Investigators hunt."""

    hidden: bool = True  # hidden from the table; those in `shown_to` still know of it
    prepared_vitality: Annotated[int, Field(ge=1, le=MAX_VITALITY)] = MAX_VITALITY  # its Vitality before any damage
    powers: Annotated[tuple[Power, ...], Items("powers", limits.POWERS, by="name")] = ()

    @property
    def out(self) -> str | None:
        return "defeated" if self.vitality == 0 else None

    def state_at(self, vitality: int) -> str:
        """The state for this share of its prepared Vitality, so that an unhurt Entity is Fine (our ruling)."""
        return vitality_state(math.ceil(vitality * MAX_VITALITY / self.prepared_vitality))


class Investigator(
    Sheet,
    Being,
    tag="investigator",
    seen=Seen.BY_ALL,
    shows="""id name dice ranks armour weapons favoured belief occupation gear scars text pictures player seat dead
    vitality conditions fear effects vitality_entered fear_entered treated death_marks stabilised dices_from shift
    rerolled""",
):
    """A player's character. A ready-made has the seat "ready", and no player."""

    player: Owner
    seat: Seat = "playing"
    dead: bool = False
    fear: Annotated[int, Field(ge=0, le=MAX_FEAR), Mark.AMOUNT] = 0
    effects: Annotated[tuple[Effect, ...], Items("Effects on a sheet", limits.EFFECTS, by="text")] = ()
    # The Effects removed when this Investigation began. Any of them may be kept as a scar.
    cleared: Annotated[tuple[Effect, ...], Items("cleared Effects", limits.EFFECTS, by="text")] = ()
    # Each state that they have entered in this Investigation, with the action that first took them there.
    vitality_entered: dict[Keyword, Id] = field(default_factory=dict)
    fear_entered: dict[Keyword, Id] = field(default_factory=dict)
    treated: Annotated[tuple[Keyword, ...], Items("states in which First Aid has worked", 5)] = ()
    death_marks: Annotated[int, Field(ge=0, le=MAX_DEATH_MARKS)] = 0
    stabilised: bool = False
    dices_from: Count = 0  # the game clock at the first Round in which they Dice with Death
    shift: Annotated[int, Field(ge=-1, le=1)] = 0
    rerolled: bool = False
    reroll_secret: Secret | None = None  # set if the reroll was spent on a secret roll that has not been revealed

    @property
    def out(self) -> str | None:
        if self.dead:
            return "dead"
        return {"retired": "retired", "ready": "a ready-made"}.get(self.seat)

    @property
    def in_play(self) -> bool:
        return self.seat == "playing" and not self.dead

    @property
    def dying(self) -> bool:
        return self.vitality == 0 and not self.stabilised and not self.dead

    @property
    def waiting(self) -> bool:
        """Benched or retired, and able to return."""
        return self.seat in ("benched", "retired") and not self.dead

    def lost_control(self, rules: HouseRules) -> bool:
        """Whether they are in Fight or Flight."""
        return self.fear > self.threshold(rules)

    def entered(self, track: Track) -> dict[str, int]:
        return self.fear_entered if track == "fear" else self.vitality_entered

    def sheet(self) -> Sheet:
        return Sheet(**{name: getattr(self, name) for name in defaults(Sheet)})


def being_key(being: int) -> str:
    return f"{Being.collection}:{being}"
