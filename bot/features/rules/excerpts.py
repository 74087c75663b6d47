"""Parts of a topic's text, to follow its one-line answer when the search is not sure."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from bot.features.rules.figures import CAMPAIGNS_RULE, RULING
from bot.features.rules.index import index
from bot.features.rules.terms import COMMON, stems
from bot.features.rules.topics import Topic
from engine.model.game import Game

_SENTENCE_END = re.compile(r"(?<=\.) (?=[A-Z`*])")
_stems_of_ours = lru_cache(maxsize=1024)(stems)


def prose(topic: Topic, game: Game) -> list[str]:
    """Its paragraphs without its lists, which the one-line answer sums up."""
    lines = topic.text(game).splitlines()
    return [line for line in lines if line.endswith(".") and not line.startswith("- ") and not line[0].isdigit()]


def _sentences(paragraphs: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each with its paragraph's mark, so that no ruling is quoted as the game's."""
    for line in paragraphs:
        mark = ""
        for sentence in _SENTENCE_END.split(line):
            mark = next((each for each in (RULING, CAMPAIGNS_RULE) if sentence.startswith(each)), mark)
            yield mark, sentence.removeprefix(mark).strip()


def excerpt(topic: Topic, question: str, game: Game) -> str:
    """The sentence that best speaks to what the one-line answer leaves out of the question, if any does."""
    unanswered = set(stems(question)) - COMMON - set(stems(topic.title)) - set(_stems_of_ours(topic.answer(game)))
    best, most = "", 0.0
    for mark, sentence in _sentences(prose(topic, game)):
        weight = sum(index().weights.get(stem, 0) for stem in unanswered.intersection(_stems_of_ours(sentence)))
        if weight > most:
            best, most = f"{mark} {sentence}".strip(), weight
    return best
