"""Finds a topic by its name, a misspelling or a question in a player's own words, and says how sure the match is."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple, get_args

from rapidfuzz import process
from rapidfuzz.distance import DamerauLevenshtein

from bot.features.rules.index import (
    COMMON,
    KIND_OF,
    QUESTION_WORDS,
    Lead,
    Phrase,
    index,
    meaningful_words,
    padded_words,
    stem,
)
from bot.features.rules.topics import TOPICS, WRITTEN, Detail, Topic
from engine.constants import CONDITION_SPELLINGS, SPELLINGS, Phase
from engine.names import Names, split_list

# For each topic, the share of each stem's weight that it scores.
Shares = dict[Topic, dict[str, float]]

TOPIC_NAMES = Names("topic", TOPICS, SPELLINGS | CONDITION_SPELLINGS)
_MAX_RELATED = 4
_MAX_LIKELY = 4
_MAX_WORDS, _CONSIDERED = 60, 12

# A word scores more in a phrase, and less if it is out of order, corrected, or matched by its category.
_IN_ORDER, _SCATTERED, _CORRECTED, _BY_KIND = 1.3, 0.99, 0.75, 0.85
# A phrase of only common words, such as "on my go", means more than the sum of their weights.
_ALL_COMMON = 2.2
_COMMON_WEIGHT, _UNKNOWN_WEIGHT = 0.35, 2.5
# These topics' words appear in questions about everything, so a narrower topic wins if the scores are close.
_BROAD_TOPICS = frozenset(
    split_list("Reality Checks, Difficulty, Attacks, Damage, Fear, Vitality, Entities, Skills, Turns and Rounds")
)
_BROAD = 0.85
# A likely topic needs this score, this much more for each unknown word, and this share of the best score.
_LEAST_SCORE, _PER_UNKNOWN, _LEAST_SHARE = 0.7, 0.25, 0.2
# The share that a topic gets for the words of a trigger, if another word has led to it.
_TRIGGERED = 0.9
# A word "leads to" a topic if the topic gets at least this share of it.
_LED = 0.9
# A weapon, Skill or Condition is often named in a question about something else.
_EXAMPLE = 0.9
# A topic whose title was typed wins a close call, unless it is a Phase, which is often named only to say when.
_NAMED = 1.2
_PHASES = get_args(Phase)
# A question with an unknown word has no rule if no word leads to a topic and the best covers less than this share.
_LEAST_COVER = 0.25
# The confidence needed for a sure answer, and the weights of its parts. tests/rulebook/ablation.py measures them.
_SURE, _FIRM_BONUS, _WORD_COST, _CLOSENESS_COST = 2.2, 2.0, 0.4, 1.5
# The second topic is also answered if it has this share of the best score, or covers another word.
_CLOSE = 0.6
# A total and an RC that are the same number.
_TIE = re.compile(r"\b(\d\d?)\b\D+\b\1\b")


class TopicMatch(NamedTuple):
    """A topic to answer with, and the detail of it that was asked about."""

    topic: Topic
    detail: Detail | None = None


class Found(NamedTuple):
    """The likely topics, best first, and the one or two to answer with. If there are no `answers`, no rule fits."""

    topics: list[Topic]
    answers: Sequence[TopicMatch] = ()
    sure: bool = False


@lru_cache(maxsize=4096)
def _stem_and_weight(word: str) -> tuple[str, float]:
    """A word's stem and weight. An unknown word is corrected to a rulebook word that is one or two typos away."""
    root, weights = stem(word), index().weights
    if root in COMMON:
        return root, _COMMON_WEIGHT
    if root in weights:
        return root, weights[root]
    if len(word) > 3:
        near, typos = index().spellings.get(word[0], []), 2 if len(word) > 7 else 1
        match = process.extractOne(word, near, scorer=DamerauLevenshtein.distance, score_cutoff=typos)
        # A short word that is one letter from another is usually a different word, not a typo.
        if match and (len(word) > 5 or len(match[0]) > len(word) or sorted(word) == sorted(match[0])):
            root = stem(match[0])
            return root, weights.get(root, _COMMON_WEIGHT) * _CORRECTED
    return root, _UNKNOWN_WEIGHT


def _match(lead: Lead, roots: Phrase) -> tuple[Iterable[str], float]:
    """The stems of a question that a lead matches, and the score for each."""
    size = len(lead.phrase)
    if size == 1:
        return lead.phrase, lead.share
    if any(roots[at : at + size] == lead.phrase for at in range(len(roots))):
        return lead.phrase, lead.share * (_IN_ORDER if lead.keys else _ALL_COMMON)
    if not lead.keys:
        return (), 0
    whole = lead.keys if len(lead.keys) > 1 else lead.phrase
    return whole if all(each in roots for each in whole) else (), lead.share * _SCATTERED


def _leads(roots: Phrase, wording: str) -> Iterator[tuple[Topic, str, float]]:
    """Each (topic, stem, score) from the leads. It also tries words as their category, such as knife as weapon."""
    for reading in dict.fromkeys([roots, tuple(KIND_OF.get(root, root) for root in roots)]):
        as_asked = dict(zip(reading, roots, strict=True))
        is_literal, asked = reading == roots, set(reading)
        for lead in (lead for root in as_asked for lead in index().leads.get(root, ())):
            if asked.issuperset(lead.keys) and lead.wording in wording and (is_literal or len(lead.phrase) > 1):
                covered, share = _match(lead, reading)
                for root in covered:
                    yield lead.topic, as_asked[root], share if is_literal else share * _BY_KIND


def _shares(roots: Phrase, wording: str) -> Shares:
    """The share of each word's weight that each topic gets. Only a word's best match counts."""
    by_topic: Shares = defaultdict(dict)
    for root in roots:
        for topic, share in index().mentions.get(root, {}).items():
            by_topic[topic][root] = share
    for topic, root, share in _leads(roots, wording):
        by_topic[topic][root] = max(share, by_topic[topic].get(root, 0))
    return by_topic


def _best_trigger(topic: Topic, weights: Mapping[str, float], wording: str) -> tuple[set[str], Detail | None]:
    """The stems and the detail of the topic's triggers that best match the question."""
    as_asked = {KIND_OF[root]: root for root in weights if root in KIND_OF} | {root: root for root in weights}
    asked = set(as_asked)
    held: dict[str, tuple[set[str], Detail]] = {}
    for trigger in index().triggers[topic]:
        if asked.issuperset(trigger.stems) and trigger.wording in wording:
            roots, _ = held.setdefault(trigger.detail.template, (set(), trigger.detail))
            roots.update(as_asked[root] for root in trigger.stems)
    return max(held.values(), key=lambda each: sum(weights[root] for root in each[0]), default=(set(), None))


def _varied(gains: dict[Topic, dict[str, float]]) -> list[Topic]:
    """The best topics, reordered so that the first few cover as many words of the question as possible."""
    waiting = list(gains)[:_CONSIDERED]
    chosen: list[Topic] = []
    covered: dict[str, float] = {}

    def added_score(topic: Topic) -> float:
        return sum(gain + max(gain - covered.get(root, 0), 0) for root, gain in gains[topic].items())

    while waiting and len(chosen) < _MAX_LIKELY:
        best = max(waiting, key=added_score)
        waiting.remove(best)
        chosen.append(best)
        covered |= {root: gain for root, gain in gains[best].items() if gain > covered.get(root, 0)}
    return [*chosen, *waiting]


def _cover(shares: Mapping[str, float], weights: Mapping[str, float]) -> float:
    """The share of a question that a topic covers. A word that it only mentions counts half."""
    asked = {root: weight for root, weight in weights.items() if root not in QUESTION_WORDS}
    covered = sum(asked[root] * (1 if shares[root] >= _LED else 0.5) for root in asked.keys() & shares.keys())
    return covered / sum(asked.values()) if asked else 0


def _confidence(score: float, shares: Mapping[str, float], weights: Mapping[str, float], closeness: float) -> float:
    """How likely the best topic is to be right. A long question matches by chance, so it needs a higher score.

    A word is firm evidence only if it leads to the topic alone, or in a phrase in the right order.
    """
    asked = {root: weight for root, weight in weights.items() if root not in QUESTION_WORDS}
    firm = sum(weight for root, weight in asked.items() if shares.get(root, 0) >= 1) / (sum(asked.values()) or 1)
    return score + _FIRM_BONUS * firm - _WORD_COST * len(asked) - _CLOSENESS_COST * closeness


def unknown_words(question: str) -> list[str]:
    """The question's words that are not in the rulebook, even as a misspelling."""
    roots = {word: _stem_and_weight(word)[0] for word in meaningful_words(question)[:_MAX_WORDS]}
    return [word for word, root in roots.items() if root not in COMMON and root not in index().weights]


def _named(topic: Topic) -> Found:
    return Found([topic], [TopicMatch(topic)], sure=True)


def _add_triggers(by_topic: Shares, weights: Mapping[str, float], wording: str) -> dict[Topic, Detail | None]:
    """Finds the best detail of each topic that a word leads to. A strong match also scores for the trigger's words."""
    details: dict[Topic, Detail | None] = {}
    for topic, shares in by_topic.items():
        if led_by := {root for root, share in shares.items() if share >= _LED}:
            triggered, details[topic] = _best_trigger(topic, weights, wording)
            if any(shares[root] >= 1 for root in led_by - triggered - COMMON):
                shares.update({root: max(_TRIGGERED, shares.get(root, 0)) for root in triggered})
    return details


def _example_first(likely: list[Topic], details: Mapping[Topic, Detail | None]) -> list[Topic]:
    """Moves a specific topic before its general one: a question about a rifle's damage is answered by Rifle."""
    if not details.get(likely[0]):
        for topic in likely:
            if topic in details and likely[0].title in topic.example_of:
                return list(dict.fromkeys([topic, *likely]))
    return likely


def _covers_another_word(second: Mapping[str, float], first: Mapping[str, float]) -> bool:
    """Whether a word leads to the second topic and not to the first."""
    return any(share >= 1 and first.get(root, 0) < _LED for root, share in second.items() if root not in COMMON)


def _emphasis(topic: Topic, wording: str) -> float:
    if topic.title in _BROAD_TOPICS:
        return _BROAD
    if topic.example_of:
        return _EXAMPLE
    return _NAMED if index().titles[topic] in wording and topic.title not in _PHASES else 1


def look_up(question: str) -> Found:
    """The topics that best answer a question, and how sure that is."""
    if topic := TOPIC_NAMES.exact(question):
        return _named(topic)
    if (tie := _TIE.search(question)) and int(tie[1]) > 2:
        question += " equals"
    read, wording = [_stem_and_weight(word) for word in meaningful_words(question)[:_MAX_WORDS]], padded_words(question)
    weights = dict(read)
    by_topic = _shares(tuple(root for root, _ in read), wording)
    details = _add_triggers(by_topic, weights, wording)
    emphasis = {topic: _emphasis(topic, wording) for topic in by_topic}
    gains = {
        topic: {root: weights[root] * share * emphasis[topic] for root, share in shares.items()}
        for topic, shares in by_topic.items()
    }
    scores = {topic: sum(gain.values()) for topic, gain in gains.items()}
    top = max(scores.values(), default=0)
    unknown = len(unknown_words(question))
    least = max(_LEAST_SCORE + unknown * _PER_UNKNOWN, top * _LEAST_SHARE)
    likely = _varied(
        {topic: gains[topic] for topic in sorted(scores, key=lambda t: -scores[t]) if scores[topic] >= least}
    )
    if not likely:
        begun = [TOPICS[title] for title in TOPIC_NAMES.beginning_with(question)] if len(question.strip()) > 2 else []
        if len(begun) == 1:
            return _named(begun[0])
        return Found(begun, [TopicMatch(topic) for topic in begun[:2]], sure=not begun and unknown > 0)
    if unknown and not details.keys() & likely and _cover(by_topic[likely[0]], weights) < _LEAST_COVER:
        return Found(likely, sure=True)
    best, ordered = likely[0], _example_first(likely, details)
    runners_up = [topic for topic in ordered[1:] if topic.title not in ordered[0].example_of or details.get(topic)]
    closeness = min(scores[runners_up[0]] / top, 1) if runners_up else 0
    sure = best in details and _confidence(top, by_topic[best], weights, closeness) >= _SURE
    answered = ordered[:1]
    if runners_up and (
        not sure or closeness >= _CLOSE or _covers_another_word(by_topic[runners_up[0]], by_topic[ordered[0]])
    ):
        answered.append(runners_up[0])
    return Found(ordered, [TopicMatch(topic, details.get(topic)) for topic in answered], sure)


def ranked(question: str) -> list[Topic]:
    return look_up(question).topics


def related(topic: Topic, also_found: Sequence[Topic] = ()) -> list[Topic]:
    near = dict.fromkeys([*also_found[:2], *(TOPICS[title] for title in topic.see)])
    return [other for other in near if other is not topic][:_MAX_RELATED]


def suggestions(typed: str) -> list[Topic]:
    if not typed.strip():
        return WRITTEN
    return list(dict.fromkeys([*(TOPICS[title] for title in TOPIC_NAMES.beginning_with(typed)), *ranked(typed)]))
