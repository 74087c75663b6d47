"""Finding a topic by its name, a misspelling, or a question in a player's own words, and knowing when to doubt it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import DamerauLevenshtein

from bot.features.rules.index import Lead, index
from bot.features.rules.terms import COMMON, FRAME, KIND_OF, Phrase, spaced, stem, telling_words
from bot.features.rules.topics import TOPICS, WRITTEN, Topic
from engine.constants import CONDITION_SPELLINGS, SPELLINGS
from engine.names import Names, split_list

TOPIC_NAMES = Names("topic", TOPICS, SPELLINGS | CONDITION_SPELLINGS)
MAX_RELATED = 4
MAX_LIKELY = 4
_MAX_WORDS, _CONSIDERED = 60, 12

# Words count for more in a phrase, and for less out of its order, corrected, or read as their kind.
_IN_ORDER, _SCATTERED, _CORRECTED, _BY_KIND = 1.45, 0.99, 0.75, 0.85
_COMMON_WEIGHT, _UNKNOWN_WEIGHT = 0.6, 2.5
# Their words turn up in questions about everything else, so a narrower topic wins a close call.
_BROAD = dict.fromkeys(
    split_list("Reality Checks, Difficulty, Attacks, Damage, Fear, Vitality, Entities, Skills, Turns and Rounds"), 0.85
)
# A likely topic has this score, more for each word that the rulebook lacks, and this share of the best one's.
_LEAST_SCORE, _PER_UNKNOWN, _LEAST_SHARE = 0.7, 0.25, 0.2
# To be sure takes this score, this lead over the next topic, and this share of the question accounted for.
_SURE_SCORE, _SURE_LEAD, _SURE_COVER = 2.0, 1.7, 0.65
# A total and an RC that are the same number.
_TIE = re.compile(r"\b(\d\d?)\b\D+\b\1\b")


class Found(NamedTuple):
    """The likely topics, best first. `sure`: the first is the one. `faint`: they only mention its words."""

    topics: list[Topic]
    sure: bool = False
    faint: bool = False


@lru_cache(maxsize=4096)
def _read(word: str) -> tuple[str, float]:
    """A word's stem and weight. An unknown one is taken as the rulebook's word that is a slip or two away."""
    root, weights = stem(word), index().weights
    if root in COMMON:
        return root, _COMMON_WEIGHT
    if root in weights:
        return root, weights[root]
    if len(word) > 3:
        near, slips = index().spellings.get(word[0], []), 2 if len(word) > 7 else 1
        match = process.extractOne(word, near, scorer=DamerauLevenshtein.distance, score_cutoff=slips)
        # A short word that is one letter from another is more often a word of its own than a slip.
        if match and (len(word) > 5 or len(match[0]) > len(word) or sorted(word) == sorted(match[0])):
            root = stem(match[0])
            return root, weights.get(root, _COMMON_WEIGHT) * _CORRECTED
    return root, _UNKNOWN_WEIGHT


def _fit(lead: Lead, roots: Phrase) -> tuple[Iterable[str], float]:
    """The words of a question that a lead accounts for, and how well."""
    size = len(lead.phrase)
    if size == 1:
        return lead.phrase, lead.worth
    if any(roots[at : at + size] == lead.phrase for at in range(len(roots))):
        return lead.phrase, lead.worth * _IN_ORDER
    if not lead.keys:
        return (), 0
    whole = lead.keys if len(lead.keys) > 1 else lead.phrase
    return whole if all(each in roots for each in whole) else (), lead.worth * _SCATTERED


def _leads(roots: Phrase, wording: str) -> Iterator[tuple[Topic, str, float]]:
    """What the leads earn, from the question as asked and with a knife read as a weapon or a ghost as an Entity."""
    for reading in dict.fromkeys([roots, tuple(KIND_OF.get(root, root) for root in roots)]):
        as_asked = dict(zip(reading, roots, strict=True))
        is_literal, asked = reading == roots, set(reading)
        for lead in (lead for root in as_asked for lead in index().leads.get(root, ())):
            if asked.issuperset(lead.keys) and lead.wording in wording and (is_literal or len(lead.phrase) > 1):
                covered, worth = _fit(lead, reading)
                for root in covered:
                    yield lead.topic, as_asked[root], worth if is_literal else worth * _BY_KIND


def _earnings(roots: Phrase, wording: str) -> dict[Topic, dict[str, float]]:
    """The share of each word's weight that each topic earns. It earns from a word once."""
    earned: dict[Topic, dict[str, float]] = defaultdict(dict)
    for root in roots:
        for topic, worth in index().mentions.get(root, {}).items():
            earned[topic][root] = worth
    for topic, root, worth in _leads(roots, wording):
        earned[topic][root] = max(worth, earned[topic].get(root, 0))
    return earned


def _varied(gains: dict[Topic, dict[str, float]]) -> list[Topic]:
    """The best topics, reordered so that each word of the question has one that speaks to it."""
    waiting = list(gains)[:_CONSIDERED]
    chosen: list[Topic] = []
    met: dict[str, float] = {}

    def promise(topic: Topic) -> float:
        return sum(gain + max(gain - met.get(root, 0), 0) for root, gain in gains[topic].items())

    while waiting and len(chosen) < MAX_LIKELY:
        best = max(waiting, key=promise)
        waiting.remove(best)
        chosen.append(best)
        met |= {root: gain for root, gain in gains[best].items() if gain > met.get(root, 0)}
    return [*chosen, *waiting]


def _cover(shares: Mapping[str, float], weights: Mapping[str, float]) -> float:
    """How much of a question a topic accounts for. A word that it only mentions, or has out of order, counts half."""
    asked = {root: weight for root, weight in weights.items() if root not in FRAME}
    covered = sum(asked[root] * (1 if shares[root] >= 1 else 0.5) for root in asked.keys() & shares.keys())
    return covered / sum(asked.values()) if asked else 0


def _is_contested(best: Mapping[str, float], others: Iterable[Mapping[str, float]]) -> bool:
    """Whether a word leads to another topic more strongly than to the best one."""
    return any(
        worth >= 1 and worth > best.get(root, 0)
        for shares in others
        for root, worth in shares.items()
        if root not in COMMON
    )


def look_up(question: str) -> Found:
    if topic := TOPIC_NAMES.exact(question):
        return Found([topic], sure=True)
    if (tie := _TIE.search(question)) and int(tie[1]) > 2:
        question += " equals"
    read = [_read(word) for word in telling_words(question)[:_MAX_WORDS]]
    weights = dict(read)
    earned = _earnings(tuple(root for root, _ in read), spaced(question))
    gains = {
        topic: {root: weights[root] * worth * _BROAD.get(topic.title, 1) for root, worth in shares.items()}
        for topic, shares in earned.items()
    }
    scores = {topic: sum(gain.values()) for topic, gain in gains.items()}
    top = max(scores.values(), default=0)
    unknown = sum(root not in COMMON and root not in index().weights for root in weights)
    least = max(_LEAST_SCORE + unknown * _PER_UNKNOWN, top * _LEAST_SHARE)
    likely = _varied(
        {topic: gains[topic] for topic in sorted(scores, key=lambda t: -scores[t]) if scores[topic] >= least}
    )
    if not likely:
        begun = TOPIC_NAMES.beginning_with(question) if len(question.strip()) > 2 else []
        return Found([TOPICS[title] for title in begun], sure=len(begun) == 1)
    best, *others = likely
    is_clear = top >= _SURE_SCORE and all(top >= _SURE_LEAD * scores[other] for other in others)
    is_contested = _is_contested(earned[best], (earned[other] for other in others))
    cover = _cover(earned[best], weights)
    is_faint = unknown > 0 and all(worth < 1 for topic in likely for worth in earned[topic].values())
    return Found(likely, sure=is_clear and not is_contested and cover >= _SURE_COVER, faint=is_faint)


def ranked(question: str) -> list[Topic]:
    return look_up(question).topics


def related(topic: Topic, also_found: Sequence[Topic] = ()) -> list[Topic]:
    near = dict.fromkeys([*also_found[:2], *(TOPICS[title] for title in topic.see)])
    return [other for other in near if other is not topic][: max(MAX_RELATED, len(topic.see))]


def suggestions(typed: str) -> list[Topic]:
    if not typed.strip():
        return WRITTEN
    return list(dict.fromkeys([*(TOPICS[title] for title in TOPIC_NAMES.beginning_with(typed)), *ranked(typed)]))


def starting_points() -> list[Topic]:
    return [WRITTEN[0], *related(WRITTEN[0])]
