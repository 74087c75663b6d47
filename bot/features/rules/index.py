"""Which words and phrases lead to which topics."""

import re
from collections import defaultdict
from functools import cache
from math import log
from typing import NamedTuple

from bot.features.rules.terms import COMMON, Phrase, spaced, stems, telling_words
from bot.features.rules.topics import TOPICS, Topic
from engine.names import words

# How much of a word's weight a topic earns: by its name, a phrase that leads to it, or a word that it only mentions.
_NAME, _ASK, _IN_BRIEF, _IN_TEXT = 1.25, 1.0, 0.4, 0.25
_FIGURE = re.compile(r"\{.*?\}")


class Lead(NamedTuple):
    """A phrase that leads to a topic. `keys` are those of its words that say something.

    One that comes down to a single stem, as "my fear" does, counts only in its own `wording`.
    """

    topic: Topic
    phrase: Phrase
    keys: Phrase
    worth: float
    wording: str


class Index:
    """The leads, each under one of its stems; the topics that mention each stem; and how much each stem says."""

    def __init__(self) -> None:
        self.leads: dict[str, list[Lead]] = defaultdict(list)
        self.mentions: dict[str, dict[Topic, float]] = defaultdict(dict)
        for topic in TOPICS.values():
            self._add(topic)
        self.weights = {stem: 1 + log(len(TOPICS) / len(topics)) / 2 for stem, topics in self.mentions.items()}
        self.spellings: dict[str, list[str]] = defaultdict(list)
        asked = " ".join(text for topic in TOPICS.values() for text in (topic.title, *topic.asks))
        for word in dict.fromkeys(telling_words(asked)):
            self.spellings[word[0]].append(word)

    def _add(self, topic: Topic) -> None:
        for text, worth in (dict.fromkeys(topic.asks, _ASK) | {topic.title: _NAME}).items():
            if phrase := stems(text):
                keys = tuple(sorted(set(phrase) - COMMON))
                wording = spaced(text) if len(phrase) == 1 < len(words(text)) else ""
                self.leads[max(keys or phrase, key=len)].append(Lead(topic, phrase, keys, worth, wording))
        brief = " ".join([topic.title, topic.summary, *topic.asks])
        for text, worth in ((topic.template, _IN_TEXT), (brief, _IN_BRIEF)):
            for stem in set(stems(_FIGURE.sub(" ", text))) - COMMON:
                self.mentions[stem][topic] = worth


@cache
def index() -> Index:
    """Built when it is first asked for, since stemming the whole rulebook would slow every import."""
    return Index()
