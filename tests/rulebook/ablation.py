"""Marks /rules with half of its phrases hidden: python -m tests.rulebook.ablation

The rulebook was written with the questions in sight, so they seldom show how the search fails. Without its phrases they
act like new questions, and show whether it knows when to doubt.
"""

import random
from contextlib import contextmanager

from bot.features.rules import search
from bot.features.rules.index import index
from bot.features.rules.topics import TOPICS
from tests.rulebook.marking import BATCHES, marks, summary


def _use(asks):
    for topic, phrases in asks.items():
        topic.asks[:] = phrases
    index.cache_clear()
    search._stem_and_weight.cache_clear()


@contextmanager
def phrases_hidden(seed):
    """Half of the phrases, and a tenth of the single words."""
    chance, asks = random.Random(seed).random, {topic: [*topic.asks] for topic in TOPICS.values()}
    _use({topic: [ask for ask in each if chance() > (0.5 if " " in ask else 0.1)] for topic, each in asks.items()})
    try:
        yield
    finally:
        _use(asks)


def marks_with_phrases_hidden(seed):
    with phrases_hidden(seed):
        return [mark for batch in BATCHES for mark in marks(batch)]


if __name__ == "__main__":
    print(summary([mark for seed in (1, 2, 3) for mark in marks_with_phrases_hidden(seed)]))
