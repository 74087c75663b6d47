"""Which words and phrases lead to which topics."""

import re
from collections import defaultdict
from functools import cache
from math import log
from typing import NamedTuple

from bot.features.rules.terms import COMMON, Phrase, padded_words, stems, telling_words
from bot.features.rules.topics import TOPICS, Detail, Topic
from engine.names import words

# The share of a word's weight that a topic earns, by where the word is: its name, a phrase, its summary or its text.
_NAME, _ASK, _IN_BRIEF, _IN_TEXT = 1.25, 1.0, 0.4, 0.25
# The extra weight of a word that is in few topics.
_RARITY = 0.5
# The weight of a word that is only in a cue.
_CUE_WEIGHT = 1.5
_FIGURE = re.compile(r"\{.*?\}")


class Lead(NamedTuple):
    """A phrase that leads to a topic. `keys` are its stems without the common ones."""

    topic: Topic
    phrase: Phrase
    keys: Phrase
    worth: float
    wording: str


class DetailCue(NamedTuple):
    """The stems that a question must have, in any order, to get a detail; and any exact `wording` required."""

    stems: frozenset[str]
    wording: str
    detail: Detail


def _wording(text: str) -> str:
    """The exact wording to require if a phrase reduces to one stem, as "my fear" does. Otherwise empty."""
    return padded_words(text) if len(stems(text)) == 1 < len(words(text)) else ""


class Index:
    """The search index: leads by stem, the topics that mention each stem, each stem's weight, and each topic's cues."""

    def __init__(self) -> None:
        self.leads: dict[str, list[Lead]] = defaultdict(list)
        self.mentions: dict[str, dict[Topic, float]] = defaultdict(dict)
        self.cues: dict[Topic, list[DetailCue]] = {}
        for topic in TOPICS.values():
            self._add(topic)
        self.weights = {stem: 1 + log(len(TOPICS) / len(topics)) * _RARITY for stem, topics in self.mentions.items()}
        cued = {stem for cues in self.cues.values() for cue in cues for stem in cue.stems}
        self.weights |= dict.fromkeys(cued - COMMON - self.weights.keys(), _CUE_WEIGHT)
        self.spellings: dict[str, list[str]] = defaultdict(list)
        asked = " ".join(text for topic in TOPICS.values() for text in (topic.title, *topic.asks))
        for word in dict.fromkeys(telling_words(asked)):
            self.spellings[word[0]].append(word)

    def _add(self, topic: Topic) -> None:
        title = set(stems(topic.title))
        for text in dict.fromkeys([topic.title, *topic.asks]):
            if phrase := stems(text):
                worth = _NAME if title.issuperset(phrase) else _ASK
                keys = tuple(sorted(set(phrase) - COMMON))
                self.leads[max(keys or phrase, key=len)].append(Lead(topic, phrase, keys, worth, _wording(text)))
        self.cues[topic] = [
            DetailCue(frozenset(stems(cue)), padded_words(cue) if cue.startswith('"') else _wording(cue), detail)
            for detail in topic.details
            for cue in detail.cues
            if stems(cue) or cue.startswith('"')
        ]
        brief = " ".join([topic.title, topic.summary, *topic.asks])
        for text, worth in ((topic.template, _IN_TEXT), (brief, _IN_BRIEF)):
            for stem in set(stems(_FIGURE.sub(" ", text))) - COMMON:
                self.mentions[stem][topic] = worth


@cache
def index() -> Index:
    """The index, built on first use because stemming the whole rulebook is slow."""
    return Index()
