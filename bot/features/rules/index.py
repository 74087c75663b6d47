"""The search index: how text becomes search terms, and which terms and phrases lead to which topics."""

import re
from collections import defaultdict
from functools import cache
from math import log
from typing import NamedTuple

from bot.features.rules.topics import TOPICS, Detail, Topic
from engine.constants import ABILITY_OF, CONDITIONS
from engine.names import words
from engine.search import stem_of

Phrase = tuple[str, ...]

# These words are dropped, so phrases match across them.
_FILLER = frozenset(
    words(
        """a an the my our your their his her its i we you u they he she it is are am was were be been do does did
        of s t m im ive ll re ve this that these those some any there really just actually please pls plz ok so hey
        um lol guys here thats theres hes shes"""
    )
)
# These count only as part of a phrase.
_COMMON = """what when where why how who which can could would should will if in on at to for from with by as and or
    but not no than then about into up out get got have has had happen work mean rule use need like thing something
    someone one much many also still again don doesn didn isn game player character go goes make take give explain
    tell want wanna gonna now him them us try let allowed able way anything while being put off down over back all
    after before long more other only too very kind exist know think say said keep right good new whether though bit
    lot even ever yet already instead because cos each every might must supposed 2 3 10 99 vs me"""
_SAME = {
    other: word
    for word, others in {
        "0": "zero",
        "1s": "ones",
        "2": "two",
        "3": "three",
        "burn": "burnt",
        "buy": "bought",
        "freeze": "froze unfrozen unfreeze thaw",
        "run": "ran",
        "through": "thru",
        "until": "til till",
        "take": "took taken",
        "armour": "armor",
        "cannot": "cant",
        "character": "char chars toon pc pcs",
        "combat": "battle fight fights",
        "damage": "dmg",
        "die": "died",
        "didn": "didnt",
        "doesn": "doesnt",
        "don": "dont",
        "entity": "monster monsters enemy enemies creature creatures baddie mob mobs",
        "everyone": "everybody everyones",
        "favoured": "favored favourite favorite fav fave",
        "friend": "pal ally allies teammate teammates buddy mate",
        "hasn": "hasnt",
        "how": "hows",
        "in": "during mid",
        "isn": "isnt",
        "minimum": "min",
        "overseer": "gm dm",
        "resurrect": "rez rezz res",
        "rc": "dc",
        "swap": "trade exchange",
        "someone": "somebody",
        "vulnerability": "weakness weaknesses",
        "vitality": "hp health hitpoints vit",
        "what": "whats wat wht",
        "who": "whos",
        "with": "w",
    }.items()
    for other in others.split()
}
# Categories, so that a phrase about any weapon also matches a question about a knife.
_KINDS = {
    "weapon": "knife bat machete axe crossbow sword whip pistol rifle bow chainsaw gun shotgun revolver crowbar",
    "condition": " ".join(CONDITIONS),
    "skill": " ".join(skill for skill in ABILITY_OF if " " not in skill),
    "entity": "ghost demon spirit ghoul zombie cultist boss npc vampire werewolf wraith beast",
    "item": """rope torch flashlight key gear stuff equipment medkit bandage lantern lamp camera book diary phone radio
        ammo map letter lighter crucifix candle battery locket amulet""",
}
# The numbers that mean something in the rules. Any other is just a roll or an RC.
_MEANINGFUL_NUMBERS = frozenset(["0", "1", "2", "3", "10", "20", "100"])
# After these words, "die" is the noun.
_BEFORE_A_DIE = frozenset(
    words(
        """a the my your their his her its which what same next bonus extra bigger smaller better second first single
        another max on ability physical mental technical social psychic senses initiative penalty increase reduce"""
    )
)

# The share of a word's weight that a topic gets, by where the word is: its name, a phrase, its summary or its text.
_IN_NAME, _IN_PHRASE, _IN_SUMMARY, _IN_TEXT = 1.25, 1.0, 0.4, 0.25
# The extra weight of a word that is in few topics.
_RARITY = 0.5
# The weight of a word that is only in a trigger.
_TRIGGER_WEIGHT = 1.5
_FIGURE = re.compile(r"\{.*?\}")


def stem(word: str) -> str:
    if word.isdigit() and word not in _MEANINGFUL_NUMBERS:
        return "99"
    # The stemmer knows -ize, but not -ise.
    spelt = _SAME.get(word, word).replace("lis", "liz").replace("mis", "miz").replace("lys", "lyz")
    return stem_of(spelt)


def meaningful_words(text: str) -> list[str]:
    found = words(text.lower().replace("’", "'").replace("can't", "cannot"))
    return [
        "dice" if word == "die" and before in _BEFORE_A_DIE else word
        for before, word in zip(["", *found], found, strict=False)
        if word not in _FILLER
    ]


def padded_words(text: str) -> str:
    """The text's words with a space on each side, so that a substring test matches only whole words."""
    return f" {' '.join(words(text))} "


def stems(text: str) -> Phrase:
    return tuple(map(stem, meaningful_words(text)))


COMMON = frozenset(stems(_COMMON))
# These words only make the text a question, so no topic has to cover them.
QUESTION_WORDS = frozenset(
    stems("what when how can if happen work mean rule explain tell about have get for to in on with me")
)
KIND_OF = {member: stem(kind) for kind, members in _KINDS.items() for member in stems(members)}


class Lead(NamedTuple):
    """A phrase that leads to a topic. `keys` are its stems without the common ones."""

    topic: Topic
    phrase: Phrase
    keys: Phrase
    share: float
    wording: str


class DetailTrigger(NamedTuple):
    """The stems that a question must have, in any order, to get a detail; and any exact `wording` required."""

    stems: Phrase
    wording: str
    detail: Detail


def _wording(text: str) -> str:
    """The exact wording to require if a phrase reduces to one stem, as "my fear" does. Otherwise empty."""
    return padded_words(text) if len(stems(text)) == 1 < len(words(text)) else ""


class Index:
    """Leads by stem, the topics that mention each stem, each stem's weight, and each topic's triggers."""

    def __init__(self) -> None:
        self.leads: dict[str, list[Lead]] = defaultdict(list)
        self.mentions: dict[str, dict[Topic, float]] = defaultdict(dict)
        self.triggers: dict[Topic, list[DetailTrigger]] = {}
        self.titles = {topic: padded_words(topic.title) for topic in TOPICS.values()}
        for topic in TOPICS.values():
            self._add(topic)
        self.weights = {stem: 1 + log(len(TOPICS) / len(topics)) * _RARITY for stem, topics in self.mentions.items()}
        triggered = {stem for triggers in self.triggers.values() for trigger in triggers for stem in trigger.stems}
        self.weights |= dict.fromkeys(triggered - COMMON - self.weights.keys(), _TRIGGER_WEIGHT)
        self.spellings: dict[str, list[str]] = defaultdict(list)
        asked = (text for topic in TOPICS.values() for text in (topic.title, *topic.asks))
        for word in dict.fromkeys(word for text in asked for word in meaningful_words(text)):
            self.spellings[word[0]].append(word)

    def _add(self, topic: Topic) -> None:
        title = set(stems(topic.title))
        for text in dict.fromkeys([topic.title, *topic.asks]):
            if phrase := stems(text):
                share = _IN_NAME if title.issuperset(phrase) else _IN_PHRASE
                keys = tuple(sorted(set(phrase) - COMMON))
                lead = Lead(topic, phrase, phrase if keys == phrase else keys, share, _wording(text))
                self.leads[max(keys or phrase, key=len)].append(lead)
        self.triggers[topic] = [
            DetailTrigger(
                stems(trigger), padded_words(trigger) if trigger.startswith('"') else _wording(trigger), detail
            )
            for detail in topic.details
            for trigger in detail.triggers
            if stems(trigger) or trigger.startswith('"')
        ]
        brief = " ".join([topic.title, topic.summary, *topic.asks])
        for text, share in ((topic.template, _IN_TEXT), (brief, _IN_SUMMARY)):
            for stem in set(stems(_FIGURE.sub(" ", text))) - COMMON:
                self.mentions[stem][topic] = share


@cache
def index() -> Index:
    """The index, built on first use because stemming the whole rulebook is slow."""
    return Index()
