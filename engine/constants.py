"""The game's fixed facts and numbers."""

from typing import Literal, NamedTuple

from engine.names import names_of

SKILLS: dict[str, tuple[str, ...]] = {
    "Physical": ("Athletic", "Brawling", "Finesse", "Parkour", "Speed"),
    "Mental": ("Analysis", "First Aid", "Knowledge", "Languages", "Will Power"),
    "Technical": ("Computers", "Driving", "Engineering", "Equipment Use", "Modding"),
    "Social": ("Deceptive", "Diplomatic", "Inspiring", "Intimidating", "Personality"),
    "Psychic": ("Attuned", "Channeling", "Focus", "Occultism", "Power"),
    "Senses": ("Accuracy", "Hearing", "Presence", "Smell", "Vision"),
}
ABILITIES = tuple(SKILLS)
ABILITY_OF = {skill: ability for ability, skills in SKILLS.items() for skill in skills}
SPELLINGS = {
    "Athletics": "Athletic",
    "Brawl": "Brawling",
    "Analyse": "Analysis",
    "Analyze": "Analysis",
    "Channelling": "Channeling",
    "Deception": "Deceptive",
    "Diplomacy": "Diplomatic",
    "Drive": "Driving",
    "Inspiration": "Inspiring",
    "Inspire": "Inspiring",
    "Intimidate": "Intimidating",
    "Intimidation": "Intimidating",
    "Attunement": "Attuned",
}
ABILITY_NAMES = names_of("Ability", ABILITIES, hint=f"The Abilities are {', '.join(ABILITIES)}.")
SKILL_NAMES = names_of("Skill", ABILITY_OF, SPELLINGS, "See them all with /rules topic:Skills.")
# A trait is what a check is made on: a Skill or a bare Ability.
TRAIT_NAMES = names_of(
    "Skill or Ability", [*ABILITY_OF, *ABILITIES], SPELLINGS, "/rules can say which fits: ask it for stealth, say."
)
FEAR = "Fear"
CALL_NAMES = names_of("Skill or Ability", [FEAR, *TRAIT_NAMES.things], SPELLINGS | {"Fear Check": FEAR})

LADDER = (4, 6, 8, 10, 12, 20)
ENTITY_DIE = 12
MAX_RANK = 20
FAVOURED_BONUS = 1
MAX_BELIEF = 10

DIFFICULTIES = {"Very Easy": 5, "Easy": 10, "Medium": 15, "Hard": 20, "Very Hard": 25, "Impossible": 30}
EASIEST_RC, HARDEST_RC = min(DIFFICULTIES.values()), max(DIFFICULTIES.values())
DIFFICULTY_OF = {rc: name for name, rc in DIFFICULTIES.items()}
MAX_RC = 99

MAX_VITALITY = 100
# Each state, with the lowest Vitality that is in it.
VITALITY_STATES = {"Fine": 76, "Bruised": 51, "Weak": 26, "Hurt": 1, "Broken": 0}
DEATH_MARKS = {"easy": 5, "normal": 3, "hard": 1}
MAX_DEATH_MARKS = max(DEATH_MARKS.values())

MAX_FEAR = 100
FEAR_STATES = ("Fine", "Spooked", "Shaken", "Panicked", "Terrified")
MAX_THREAT = 10

Phase = Literal["Prologue", "Investigation", "Escalation", "Resolution"]
ROUND_SECONDS = 10
TURN_SECONDS = 600
TURNS_PER_HOUR = 6

Track = Literal["fear", "vitality"]
TRACKS: tuple[Track, ...] = ("fear", "vitality")
Complexity = Literal["low", "medium", "high"]
Reach = Literal["melee", "ranged"]


class WeaponClass(NamedTuple):
    """The numbers of one complexity of weapon, and the weapons that the game lists for it."""

    rc: int
    base: int
    multiplier: int
    melee: tuple[str, ...]
    ranged: tuple[str, ...]


WEAPON_CLASSES: dict[Complexity, WeaponClass] = {
    "low": WeaponClass(5, 2, 1, ("Knife", "Bat", "Machete", "Axe"), ("Crossbow", "Rock", "Slingshot")),
    "medium": WeaponClass(10, 5, 2, ("Sword", "Whip", "Nunchaku"), ("Pistol", "Rifle", "Bow")),
    "high": WeaponClass(15, 10, 4, ("Chainsaw", "Advanced Tech (melee)"), ("Machine Gun", "Advanced Tech (ranged)")),
}
ATTACK_SKILLS: dict[Reach, str] = {"melee": "Brawling", "ranged": "Accuracy"}
LEAST_DAMAGE = 2


class ConditionRule(NamedTuple):
    """What a Condition does: the checks on which it shows a reminder, and those that it forbids.

    `reminds` and `refuses` hold Skills, Abilities, and the tags "check" (any check), "attack", "attacked" and "aid".
    """

    reminds: tuple[str, ...] = ()
    refuses: tuple[str, ...] = ()
    drains: bool = False
    lasting: bool = False  # it continues into the next Investigation


CONDITIONS = {
    "Angered": ConditionRule(reminds=("Social",)),
    "Bleeding": ConditionRule(drains=True),
    "Blinded": ConditionRule(reminds=("Vision", "Accuracy")),
    "Burning": ConditionRule(drains=True),
    "Cursed": ConditionRule(lasting=True),
    "Deafened": ConditionRule(refuses=("Hearing",)),
    "Disorientated": ConditionRule(),
    "Displaced": ConditionRule(),
    "Distracted": ConditionRule(reminds=("Mental", "Technical", "Focus")),
    "Freezing": ConditionRule(reminds=("Physical",), drains=True),
    "Hindered": ConditionRule(reminds=("Physical",)),
    "Incorporeal": ConditionRule(reminds=("attack", "attacked")),
    "Infected": ConditionRule(lasting=True),
    "Overwhelmed": ConditionRule(reminds=("check",)),
    "Panicked": ConditionRule(reminds=("check",)),
    "Paralysed": ConditionRule(refuses=("Physical", "attack", "aid")),
    "Restrained": ConditionRule(reminds=("Physical", "attack")),
    "Threatened": ConditionRule(),
    "Tired": ConditionRule(reminds=("check",)),
    "Unconscious": ConditionRule(refuses=("check",)),
    "Wounded": ConditionRule(reminds=("check",)),
}
CONDITION_SPELLINGS = {"Paralyzed": "Paralysed", "Disoriented": "Disorientated", "Angry": "Angered"}
CONDITION_NAMES = names_of("Condition", CONDITIONS, CONDITION_SPELLINGS)


def vitality_state(vitality: int) -> str:
    return next(state for state, least in VITALITY_STATES.items() if vitality >= least)


def hardest_met(total: int) -> str | None:
    """The name of the hardest difficulty that this total meets, if any."""
    return next((name for name, rc in reversed(DIFFICULTIES.items()) if total >= rc), None)


def threshold_bonus(belief: int) -> int:
    return 22 - 2 * belief


def usual_rc(die: int) -> int:
    """The highest RC that is Business as Usual for a die."""
    return die // 2


def shifted(die: int, steps: int) -> int:
    """The die that is `steps` up or down the ladder, stopping at its ends."""
    return LADDER[min(max(LADDER.index(die) + steps, 0), len(LADDER) - 1)]


def check_tags(trait: str) -> tuple[str, ...]:
    """The tags that a `ConditionRule` can use to match a check on this trait."""
    return "check", trait, ABILITY_OF.get(trait, trait)
