"""Every topic: those written in the Markdown files here, and one for each Ability, Skill, weapon and Condition.

A written topic is:

    # Title
    > Its summary, which answers by itself.
    asks: words and phrases that lead here
    see: related topics
    ? trigger, another trigger | A detail, which opens the reply when the question holds all the words of one trigger.
      A trigger in double quotes must be there word for word.

    Its full text. Without one, its details are its text.

A detail and the summary should together fit in 300 characters. All three may use the names in `figures`.
"""

import re
import tomllib
import zlib
from collections import ChainMap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from importlib.resources import files
from typing import NamedTuple

from bot.features.rules.figures import effect_table, figures
from engine import constants
from engine.errors import listed
from engine.model.beings import Weapon
from engine.model.game import Game
from engine.names import split_list
from engine.rules.weapons import BARE_HANDS, LISTED

_GLOSSES = tomllib.loads((files("bot.features.rules") / "glosses.toml").read_text(encoding="utf-8"))
_SECTION = re.compile(r"^# (.+)\n> (.+)\nasks: (.+)\nsee: (.+)\n((?:\? .+\n)*)((?:(?!# ).*\n)*)", re.MULTILINE)
_DETAIL = re.compile(r"^\? (.+?) \| (.+)$", re.MULTILINE)
_ROLLS = {"check": "every check", "attack": "attacks", "attacked": "attacks against them", "aid": "giving First Aid"}
_ROLLS |= {ability: f"{ability} checks" for ability in constants.ABILITIES}
_OUR_READING = "**Ruling:** the screen gives only its name, so that description is our own."


class TopicKind(Enum):
    """Whether a topic is a rule of the game, something that it has no rule for, or a tool of Veil's."""

    RULE = auto()
    GAP = auto()
    TOOL = auto()


class Detail(NamedTuple):
    """The answer to one narrow question about a topic."""

    triggers: list[str]
    template: str

    def text(self, game: Game) -> str:
        return self.template.format_map(figures(game.rules))


@dataclass(frozen=True, eq=False)
class Topic:
    """One entry of the rulebook. If a question names it, it is preferred to the topics that it is an `example_of`."""

    title: str
    summary: str
    asks: list[str]
    see: list[str]
    template: str
    kind: TopicKind = TopicKind.RULE
    details: Sequence[Detail] = ()
    example_of: Sequence[str] = ()

    @property
    def id(self) -> int:
        """A checksum of the title, so that old buttons still work after topics are added."""
        return zlib.crc32(self.title.encode())

    def answer(self, game: Game, detail: Detail | None = None) -> str:
        summary = self.summary.format_map(figures(game.rules))
        if detail is None:
            return summary
        return f"{detail.text(game)} {summary[0].upper()}{summary[1:]}"

    def text(self, game: Game) -> str:
        own: dict[str, object] = {"contents": _CONTENTS}
        for kind in constants.TRACKS:
            if f"{{{kind}_table}}" in self.template:
                own[f"{kind}_table"] = effect_table(game, kind)
        return self.template.format_map(ChainMap(own, figures(game.rules)))


def _details(source: str) -> list[Detail]:
    return [Detail(split_list(triggers), text) for triggers, text in _DETAIL.findall(source)]


def _written(file: str, kind: TopicKind) -> Iterator[Topic]:
    source = (files("bot.features.rules") / file).read_text(encoding="utf-8")
    for title, summary, asks, see, lines, template in _SECTION.findall(source):
        details = _details(lines)
        text = template.strip() or "\n\n".join(detail.template for detail in details)
        yield Topic(title, summary, split_list(asks), split_list(see), text, kind, details)


def _traits() -> Iterator[Topic]:
    for ability, (sense, asks) in _GLOSSES["abilities"].items():
        text = f"Its die is rolled for those Skills, or alone.\n\n{_OUR_READING}"
        yield Topic(
            ability,
            f"the Ability of {sense} (our reading): {listed(constants.SKILLS[ability])}.",
            split_list(asks),
            list(constants.SKILLS[ability]),
            text,
            details=_details(_GLOSSES["details"]["ability"]),
            example_of=["Skills", "Abilities"],
        )
    details = _details(_GLOSSES["details"]["skill"])
    general = ["Skills", "Abilities", "Reality Checks"]
    for skill, (sense, asks) in _GLOSSES["skills"].items():
        ability = constants.ABILITY_OF[skill]
        summary = f"the Skill for {sense} (our reading). Roll your {ability} die and add your Rank."
        text = f"Use `/rc skill:{skill}`. The Overseer sets the RC.\n\n{_OUR_READING}"
        see = [ability, "Reality Checks"]
        yield Topic(skill, summary, split_list(asks), see, text, details=details, example_of=general)


def _weapon(name: str, weapon: Weapon, *reaches: constants.Reach) -> Topic:
    kind = constants.WEAPON_CLASSES[weapon.complexity]
    skills = " or ".join(f"{constants.ATTACK_SKILLS[reach]} ({reach})" for reach in reaches)
    text = (
        f"Its multiplier is {kind.multiplier}, and its base {kind.base}. "
        "The game has no rule for its range, ammunition or price; the Overseer decides.\n\n"
        "{mark[damage]} `damage` is **{damage}**. With full, a hit deals (total − Resistance) × "
        f"{kind.multiplier} + {kind.base}; with simple, total − Resistance. It is at least {{least_damage}}."
    )
    grade = f"{weapon.complexity} complexity"
    if weapon == BARE_HANDS:
        grade += " (our ruling)"
        text += "\n\n**Ruling:** bare hands count as Low melee."
    summary = (
        f"{grade}: attack with {skills} against RC {kind.rc}. "
        f"A hit deals {{deals[{weapon.complexity}]}} {{by[damage]}}, and at least {{least_damage}}."
    )
    asks, see = split_list(_GLOSSES["weapons"].get(name, "")), ["Attacks", "Damage", "Weapons"]
    return Topic(name, summary, asks, see, text, details=_details(_GLOSSES["details"]["weapon"]), example_of=see)


def _weapons() -> Iterator[Topic]:
    kinds: dict[str, list[Weapon]] = {}
    for name, weapon in LISTED.items():
        kinds.setdefault(name.partition(" (")[0], []).append(weapon)
    return (_weapon(name, both[0], *(weapon.reach for weapon in both)) for name, both in kinds.items())


def handling(name: str) -> list[str]:
    """What the bot does about a Condition, apart from any ongoing loss."""
    rule = constants.CONDITIONS[name]
    reminds, refuses = (listed([_ROLLS.get(tag, tag) for tag in tags]) for tags in (rule.reminds, rule.refuses))
    does = [
        (reminds, f"names it on {reminds}, so that the Overseer can shift the die"),
        (refuses, f"refuses {refuses}, unless an Overseer rolls"),
        (name == "Threatened", "names it as each Round ends, with a button that calls a Fear Check"),
        (rule.lasting, "keeps it into the next Investigation"),
    ]
    return [what for applies, what in does if applies]


def _condition(name: str) -> Topic:
    sense, asks = _GLOSSES["conditions"][name]
    summary = [f"{sense}."]
    text: list[str] = []
    see = ["Conditions", "Durations"]
    if constants.CONDITIONS[name].drains:
        summary.append("It costs {ongoing_damage} Vitality {by[ongoing_damage]} as each Round or Turn ends.")
        text.append("{mark[ongoing_damage]} that is `ongoing_damage`, used unless an amount was given with it.")
        see.append("Ongoing loss")
    if does := handling(name):
        summary.append(f"The bot {' and '.join(does)} (our ruling).")
    elif not constants.CONDITIONS[name].drains:
        summary.append("The bot only shows it, and the Overseer says what it does (our ruling).")
    details = _details(_GLOSSES["details"].get(name, "") + _GLOSSES["details"]["condition"])
    text += [detail.template for detail in details]
    text.append("**Ruling:** the bot shows it on the sheet and the board, with any note.")
    answer, full = " ".join(summary), "\n\n".join(text)
    return Topic(name, answer, split_list(asks), see, full, details=details, example_of=see)


WRITTEN = list(_written("topics.md", TopicKind.RULE))
GAPS = list(_written("gaps.md", TopicKind.GAP))
TOOLS = list(_written("tools.md", TopicKind.TOOL))
CONDITION_TOPICS = [_condition(name) for name in constants.CONDITIONS]
TOPICS = {topic.title: topic for topic in (*WRITTEN, *_traits(), *_weapons(), *CONDITION_TOPICS, *GAPS, *TOOLS)}
BY_ID = {topic.id: topic for topic in TOPICS.values()}
_CONTENTS = "\n\n".join(
    f"**{heading}:** {' · '.join(topic.title for topic in topics)}"
    for heading, topics in (("The rules", WRITTEN[1:]), ("No such rule", GAPS), ("Veil's tools", TOOLS))
)
