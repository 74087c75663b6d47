"""Finding words in notes: by their beginnings, or as another form of the same word."""

import re
from functools import lru_cache

from propcache.api import cached_property
from Stemmer import Stemmer  # type: ignore[import-not-found]

from engine.names import words

_MAX_TERMS = 12
_WORD = re.compile(r"\S+")


@lru_cache(maxsize=4096)
def stem_of(word: str) -> str:
    # A stemmer holds state, so threads can't share one.
    stem: str = Stemmer("english").stemWord(word[:40])
    return stem


def vocabulary(text: str) -> str:
    """A text's distinct words, with a space on both sides of each. This is the form that `Search` matches."""
    return f" {' '.join(dict.fromkeys(words(text)))} "


class _Term:
    """One word that is looked for. A number matches whole, unless it is still being typed."""

    def __init__(self, word: str, *, unfinished: bool) -> None:
        self.word, self._stem = word, stem_of(word)
        self._beginning = f" {word} " if word.isdigit() and not unfinished else f" {word}"
        # Study and studies have the stem studi.
        self.root = f" {self._stem.removesuffix('i') or self._stem}"
        self._relatives = re.compile(f"{re.escape(self.root)}[^ ]{{0,7}}(?= )")

    def is_in(self, vocabulary: str) -> bool:
        if self._beginning in vocabulary:
            return True
        related = self.root in vocabulary and self.word.isalpha()
        return related and any(stem_of(word[1:]) == self._stem for word in self._relatives.findall(vocabulary)[:20])


class Search:
    """A search query. A text matches if it has all of the query's words."""

    def __init__(self, text: str, *, unfinished: bool = False) -> None:
        typed = list(dict.fromkeys(words(re.sub(r"['’]s\b", "", text))))[:_MAX_TERMS]
        self._terms = [_Term(word, unfinished=unfinished) for word in typed]
        self._unsearchable = bool(text.strip()) and not typed

    def matches(self, vocabulary: str) -> bool:
        return not self._unsearchable and all(term.is_in(vocabulary) for term in self._terms)

    def matches_whole(self, vocabulary: str) -> bool:
        return all(f" {term.word} " in vocabulary for term in self._terms)

    def first_in(self, text: str) -> int | None:
        """The index in `text` of the first word that matches, or None."""
        checked = 0
        while self._terms and (candidate := self._candidates.search(text, checked)):
            start = candidate.start()
            while start > checked and not text[start - 1].isspace():
                start -= 1
            if (word := _WORD.search(text, start)) is None:
                break
            if any(term.is_in(vocabulary(word[0])) for term in self._terms):
                return word.start()
            checked = word.end()
        return None

    @cached_property
    def _candidates(self) -> re.Pattern[str]:
        """A quick first filter. A word can match only if it holds a term, a term's root, or a non-ASCII letter."""
        letters = {re.escape(part.strip()) for term in self._terms for part in (term.word, term.root)}
        return re.compile("|".join([*sorted(letters), r"[^\x00-\x7f]"]), re.IGNORECASE)
