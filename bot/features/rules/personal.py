"""The asker's own numbers, for a question that is about them."""

from bot.features.rules.topics import Topic
from bot.wording.text import counted, escape
from engine.constants import ABILITIES, ABILITY_OF, ATTACK_SKILLS, CONDITIONS, usual_rc, vitality_state
from engine.model.beings import Investigator
from engine.model.house_rules import HouseRules
from engine.names import words
from engine.rules.weapons import LISTED

_FIRST_PERSON = frozenset(["i", "im", "ive", "me", "my", "mine", "myself"])


def is_about_asker(question: str) -> bool:
    return not _FIRST_PERSON.isdisjoint(words(question))


def _roll(who: Investigator, trait: str) -> str:
    bonus = who.bonus_for(trait)
    return f"d{who.die_for(trait)} + {bonus}" if bonus else f"d{who.die_for(trait)}"


def _private_numbers(title: str, who: Investigator) -> str:
    """The asker's numbers that only they may see, because a secret roll can change them."""
    match title:
        case "Reroll":
            return f"favours **{who.favoured}**, and {'has used' if who.rerolled else 'still has'} the reroll"
        case "Upgrade and Downgrade" if who.shift:
            return f"has {'an Upgrade' if who.shift > 0 else 'a Downgrade'} waiting"
    return ""


def _numbers(title: str, who: Investigator, rules: HouseRules) -> str:
    """The asker's numbers for a topic, limited to what the whole table can see."""
    vitality = f"Vitality {who.vitality} ({vitality_state(who.vitality)})"
    fear = f"Fear {who.fear} ({rules.fear_state(who.fear)})"
    match title:
        case "Fear Threshold":
            verb = "has lost control, being" if who.lost_control(rules) else "loses control"
            return f"{verb} above **{who.threshold(rules)}** Fear, and has {who.fear} now"
        case "Fear Check":
            return f"rolls **d100 + {who.belief}**, and must beat {who.fear}"
        case "Belief":
            return f"has Belief **{who.belief}**, and a Threshold of {who.threshold(rules)}"
        case "Fear" | "Psychic Damage":
            return f"has **{fear}**"
        case "Vitality":
            return f"has **{vitality}**"
        case "Sheets":
            return f"has {vitality}, {fear} and Belief {who.belief}"
        case "Dicing with Death" | "Lethality":
            return f"has {vitality} and **{counted(who.death_marks, 'Death Mark')}**"
        case "Favoured Ability" | "Reroll":
            return f"favours **{who.favoured}** (d{who.dice[who.favoured]})"
        case "Initiative":
            return f"rolls a **d{max(who.dice['Senses'], who.dice['Psychic'])}**"
        case "Natural Resistance":
            return f"rolls a **d{who.dice['Physical']}**, and has armour {who.armour}"
        case "Attacks":
            return f"rolls **{_roll(who, 'Brawling')}** in melee and **{_roll(who, 'Accuracy')}** at range"
        case "Stabilising":
            return f"rolls **{_roll(who, 'First Aid')}**"
        case "Business as Usual":
            return "needs no roll up to RC " + ", ".join(f"{usual_rc(die)} in {of}" for of, die in who.dice.items())
        case _ if title in ABILITY_OF or title in ABILITIES:
            return f"rolls **{_roll(who, title)}**"
        case _ if title in LISTED:
            return f"rolls **{_roll(who, ATTACK_SKILLS[LISTED[title].reach])}**"
        case _ if title in CONDITIONS and who.held(title):
            return f"is {title} now"
    return ""


def own_numbers(topic: Topic, who: Investigator | None, rules: HouseRules, *, public: bool) -> str:
    """A sentence with the asker's own numbers for a topic. Empty if the topic uses none."""
    if who is None:
        return ""
    numbers = ("" if public else _private_numbers(topic.title, who)) or _numbers(topic.title, who, rules)
    return f"{escape(who.name)} {numbers}." if numbers else ""
