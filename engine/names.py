"""Finding a thing by its name, as people type it."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Generic, TypeVar

from rapidfuzz import fuzz, process

from engine import limits
from engine.errors import Refusal, listed, quoted

T = TypeVar("T")

# Suggestions are written "name · detail", so no name may contain this.
DETAIL = " · "
_DETAILS = re.compile(" (?:· )+")

_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "ı": "i", "ʼ": "'"})
_ACCENTS = re.compile("[\u0300-\u036f\ufe0f]")
_LIST_SEPARATORS = re.compile("[,，、;\n]")
# One item of a list. It may hold a separator inside brackets or quotes, or in a number such as 1,200 or a leading 1,5.
_ITEM = re.compile(
    r"(?: ?[0-9]{1,3},(?=[0-9]))?"
    r"(?:\([^()\n]{0,200}\)|\[[^][\n]{0,200}\]|“[^“”\n]{0,200}”|(?<=[0-9]),(?=[0-9]{3}(?![0-9]))|[^,，、;\n])+"
)
# Rat 1-2 is not Rat 12, though 1,200 is 1200.
_BETWEEN_NUMBERS = re.compile(r"(?<=[0-9]) (?=[0-9])(?![0-9]{3}\b)")
# A text with one full stop, at its end. "I.D." does not match.
_SENTENCE = re.compile(r"^([^.]+)\.$")
# Two spaces on a phone type a full stop. The full stop after a title, as in "Prof. Hale's key", is not a break.
_BETWEEN_SENTENCES = re.compile(
    r"(?<=[A-Za-z]{3}\.)(?<!Mrs\.|Rev\.|Sgt\.|Vol\.)(?<!Prof\.|Capt\.|Insp\.) (?=[A-Z][^])”]{0,200}\.$)"
)
_PARTY = ("party", "theparty", "wholeparty", "thewholeparty", "everyone", "everybody", "all", "allofthem", "allplayers")


def words(text: str) -> list[str]:
    """The words of a text, without case, accents or punctuation."""
    if text.isascii():
        return re.findall("[a-z0-9]+", text.lower())
    plain = _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold()).translate(_PLAIN_LETTERS)
    kept = (c if c.isalnum() or unicodedata.category(c) in ("Mn", "Mc", "So") else " " for c in plain)
    return "".join(kept).split()


@lru_cache(maxsize=8192)
def _suffixes(name: str) -> tuple[str, ...]:
    """The name from each of its words onwards, normalised. A name that is all punctuation is kept as it is."""
    parts = words(name) or [name.strip()]
    return tuple(_BETWEEN_NUMBERS.sub(".", " ".join(parts[start:])).replace(" ", "") for start in range(len(parts)))


def fold(name: str) -> str:
    """The name without case, accents, spaces or punctuation, for comparing spellings."""
    return _suffixes(name[: limits.REASON])[0]


def is_party(name: str) -> bool:
    return fold(name) in _PARTY


def split_list(text: str) -> list[str]:
    return [item for part in _LIST_SEPARATORS.split(text) if (item := part.strip())]


def split_items(text: str) -> list[str]:
    """Splits a list of things. Unlike `split_list`, it keeps commas that are inside brackets, quotes or numbers."""
    return [item for part in _ITEM.findall(text) if (item := part.strip())]


def split_things(text: str) -> list[str]:
    """Splits a list of gear or weapons, and drops the "and" and the full stop of "Rope, and torch." """
    items = (each for item in split_items(text) for each in _BETWEEN_SENTENCES.split(item))
    return [_SENTENCE.sub(r"\1", re.sub(r"^(?:and|•) +", "", item)) for item in items]


@lru_cache(maxsize=4096)
def clean_name(text: str) -> str:
    name = _DETAILS.sub(" ", limits.one_line("A name", text, limits.NAME))
    if not any(unicodedata.category(c)[0] in "LNPS" for c in name):
        raise Refusal("The name is empty. Type one.")
    return name


@lru_cache(maxsize=4096)
def clean_being_name(text: str) -> str:
    name = clean_name(text)
    if _LIST_SEPARATORS.search(name):
        raise Refusal("A name can't have a comma or a semicolon, as those separate names in a list. Leave it out.")
    if is_party(name):
        raise Refusal(f"{quoted(name)} means all who are in play, so it can't be a name. Choose another.")
    return name


def unused_name(name: str, taken: Iterable[str]) -> str:
    """The name, numbered if it is taken: Ghoul becomes Ghoul 2, and Patient 13 becomes Patient 13 (2)."""
    folded = {fold(other) for other in taken}
    stem, candidate, number = name[: limits.NAME - 6], name, 1
    while fold(candidate) in folded:
        number += 1
        candidate = clean_name(f"{stem} ({number})" if name[-1].isdigit() else f"{stem} {number}")
    return candidate


def _begins(suffix: str, typed: str) -> bool:
    """Like `startswith`, but a number must match whole: Rat 1 is not the beginning of Rat 10."""
    return suffix.startswith(typed) and not (typed[-1:].isdigit() and suffix[len(typed) :][:1].isdigit())


class Names(Generic[T]):
    """Named things of one kind. `aliases` are other spellings, each mapped to a name."""

    def __init__(self, kind: str, things: Mapping[str, T], aliases: Mapping[str, str] | None = None, hint: str = ""):
        self.kind, self.things, self.hint = kind, things, hint
        self._aliases = {fold(alias): name for alias, name in (aliases or {}).items() if name in things}
        self._exact = self._aliases | {fold(name): name for name in things}

    def exact(self, text: str) -> T | None:
        name = self._exact.get(fold(text))
        return None if name is None else self.things[name]

    def find(self, text: str) -> T:
        """The thing with this exact name, or the only one with a word that begins this way. Otherwise it refuses.

        Use it only for a fixed list, or for things that the user holds or can see. For any other list, use `exact`.
        """
        if (thing := self.exact(text)) is not None:
            return thing
        begun = self.beginning_with(text) if text.strip() else []
        if len(begun) == 1:
            return self.things[begun[0]]
        if begun:
            raise Refusal(f"{quoted(text)} could be {listed(begun[:8], 'or')}. Type more of the name.")
        near = self.nearest(text)
        advice = f"Did you mean {listed(near, 'or')}?" if near else self.hint or "Pick one from the suggestions."
        raise Refusal(f"There is no {self.kind} called {quoted(text)}. {advice}")

    def suggest(self, text: str) -> list[str]:
        if not text.strip():
            return list(self.things)
        typed = fold(text)
        begun = self.beginning_with(text, str.startswith)
        return sorted(begun, key=lambda name: fold(name) != typed) or self.nearest(text)

    def beginning_with(self, text: str, begins: Callable[[str, str], bool] = _begins) -> list[str]:
        typed = fold(text)
        begun = [name for name in self.things if any(begins(suffix, typed) for suffix in _suffixes(name))]
        return begun or list(dict.fromkeys(name for alias, name in self._aliases.items() if begins(alias, typed)))

    def nearest(self, text: str) -> list[str]:
        found = process.extract(fold(text), list(self._exact), scorer=fuzz.WRatio, limit=3, score_cutoff=70)
        return list(dict.fromkeys(self._exact[spelling] for spelling, _, _ in found))


def names_of(kind: str, names: Iterable[str], aliases: Mapping[str, str] | None = None, hint: str = "") -> Names[str]:
    return Names(kind, {name: name for name in names}, aliases, hint)
