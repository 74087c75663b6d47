"""Finding a topic by its name, a misspelling, or a question in a player's own words."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from math import log

from rapidfuzz import process
from rapidfuzz.distance import DamerauLevenshtein

from bot.rulebook.topics import TOPICS, WRITTEN, Topic
from engine.names import Names, words
from engine.tables import CONDITION_SPELLINGS, SPELLINGS

TOPIC_NAMES = Names("topic", TOPICS, SPELLINGS | CONDITION_SPELLINGS)
MOST_RELATED = 4

# What a match is worth in a topic's title, in the phrases that lead to it, and in its text.
_TITLE, _ASK, _TEXT = 3.2, 3.0, 0.35
_GOOD_MATCH = 4.0
# These say nothing of the subject, and phrases match across them.
_FILLER = frozenset(
    words(
        """a an the my our your their his her its me i we you they he she it is are am was were be been do does did
        of s t m this that these those some any there really just actually please"""
    )
)
# These count only as part of a phrase.
_COMMON = frozenset(
    words(
        """what when where why how who which can could would should will if in on at to for from with by as and or but
        not no so than then about into up out get gets got have has had happen happens work works mean means rule rules
        use used using need like thing something someone someones one much many also still again don doesn game player
        players character go goes going make take give explain tell"""
    )
)
_ENDING = re.compile(r"(?<=\w{3})(?:ing|ed|es|e|(?<!s)s)$|(?<=\w{4})ly$")
_SAME = {"zero": "0", "hitpoints": "hp", "armor": "armour", "cant": "can", "cannot": "can", "dont": "don", "ones": "1s"}

Phrase = tuple[str, ...]


def _stem(word: str) -> str:
    stem = _ENDING.sub("", _SAME.get(word, word)).replace("iz", "is")
    return stem[:-1] if len(stem) > 3 and stem[-1] == stem[-2] else stem


def _stems(text: str) -> Phrase:
    return tuple(_stem(word) for word in words(text) if word not in _FILLER)


_COMMON_STEMS = frozenset(map(_stem, _COMMON))


def _index() -> dict[Phrase, dict[Topic, float]]:
    """A phrase is worth more the longer it is, and the fewer topics it leads to."""
    found: dict[Phrase, dict[Topic, float]] = defaultdict(dict)
    for topic in TOPICS.values():
        prose = _stems(re.sub(r"\{\w+\}", " ", " ".join([topic.summary, topic.template, topic.title, *topic.asks])))
        phrases: list[tuple[Phrase, float]] = [((stem,), _TEXT) for stem in prose if stem not in _COMMON_STEMS]
        phrases += [(_stems(ask), _ASK) for ask in topic.asks] + [(_stems(topic.title), _TITLE)]
        for phrase, worth in phrases:
            found[phrase][topic] = max(worth * len(phrase), found[phrase].get(topic, 0))
    return {
        phrase: {topic: worth * log(1 + len(TOPICS) / len(topics)) ** 0.6 for topic, worth in topics.items()}
        for phrase, topics in found.items()
        if phrase
    }


_INDEX = _index()
_LONGEST = max(map(len, _INDEX))
_KNOWN = {stem for phrase in _INDEX for stem in phrase} | _COMMON_STEMS
_SPELT = sorted({word for topic in TOPICS.values() for text in (topic.title, *topic.asks) for word in words(text)})


@lru_cache(maxsize=4096)
def _corrected(word: str) -> str:
    """An unknown word is taken as the rulebook's word that is a slip or two away."""
    stem = _stem(word)
    if stem in _KNOWN or len(word) < 5:
        return stem
    near = [other for other in _SPELT if other[0] == word[0]]
    match = process.extractOne(word, near, scorer=DamerauLevenshtein.distance, score_cutoff=1 + (len(word) > 7))
    return _stem(match[0]) if match else stem


def ranked(question: str) -> list[Topic]:
    """The good matches, best first."""
    if topic := TOPIC_NAMES.exact(question):
        return [topic]
    stems = tuple(_corrected(word) for word in words(question) if word not in _FILLER)
    phrases = {stems[at : at + size] for size in range(1, _LONGEST + 1) for at in range(len(stems))}
    scores: dict[Topic, float] = defaultdict(float)
    for phrase in sorted(phrases & _INDEX.keys()):
        for topic, worth in _INDEX[phrase].items():
            scores[topic] += worth
    if good := [topic for topic, score in scores.items() if score >= _GOOD_MATCH]:
        return sorted(good, key=lambda topic: -scores[topic])
    begun = TOPIC_NAMES.beginning_with(question) if len(question.strip()) > 2 else []
    return [TOPICS[title] for title in begun]


def related(topic: Topic, also_found: Sequence[Topic] = ()) -> list[Topic]:
    near = dict.fromkeys([*also_found[:2], *(TOPICS[title] for title in topic.see)])
    return [other for other in near if other is not topic][: max(MOST_RELATED, len(topic.see))]


def suggestions(typed: str) -> list[Topic]:
    if not typed.strip():
        return WRITTEN
    return list(dict.fromkeys([*(TOPICS[title] for title in TOPIC_NAMES.beginning_with(typed)), *ranked(typed)]))


def starting_points() -> list[Topic]:
    return [WRITTEN[0], *related(WRITTEN[0])]
