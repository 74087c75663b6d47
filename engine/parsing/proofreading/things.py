"""A case's things in the form that proofreading needs, and the tests for a typo and for a habit."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice, pairwise
from typing import NamedTuple

from rapidfuzz.distance import OSA

from engine.errors import quoted
from engine.links import links_in
from engine.model.cases import Case, Item
from engine.names import fold
from engine.parsing.cases.outline import Fault, Key, Outline, Problem, Section, ThingKind

CLUES = (ThingKind.CLUE, ThingKind.EVIDENCE)
NUMBER_WORDS = "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|fifteen|twenty"
FULL_NAME = re.compile(r"(?!The |An? )[A-Z][a-z]++\.?(?: [A-Z][a-z]++){1,2}")


class TextLine(NamedTuple):
    """One line of a thing's text."""

    number: int
    text: str
    quoted: bool


@dataclass(eq=False)
class Written:
    """A thing as it was written (`section`) and as it was parsed (`item`), with its ties to other things."""

    section: Section
    item: Item
    heading: str  # its first line, as it was typed
    span: range  # its own lines, without the things within it
    parent: "Written | None" = None
    is_opening: bool = False
    is_meant_by_a_link: bool = False  # a broken link was probably meant for it
    children: list["Written"] = field(default_factory=list)
    linked_from: set["Written"] = field(default_factory=set)

    def __post_init__(self) -> None:
        self.kind, self.title, self.line = self.section.kind, self.item.title, self.section.line
        self.level = len(self.heading) - len(self.heading.lstrip("#"))
        self.has_quote = any(part.quoted for part in self.section.parts)
        self.lines = [
            TextLine(number, text, part.quoted)
            for part in self.section.parts
            for number, text in enumerate(part.text.splitlines(), part.line)
        ]
        self.links = {fold(link.title) for part in self.section.parts for link in links_in(part.text)}

    def has(self, key: Key) -> bool:
        return bool(self.value_of(key))

    def value_of(self, key: Key) -> str:
        return "\n".join(setting.value for setting in self.section.settings if setting.key is key)

    def line_of(self, key: Key, words: str = "") -> int:
        """The line of the first setting with this key and these words, or else of the heading."""
        return next((each.line for each in self.section.settings if each.key is key and words in each.value), self.line)

    def above(self) -> Iterator["Written"]:
        """Its parent, then its parent's parent, and so on."""
        thing = self.parent
        while thing:
            yield thing
            thing = thing.parent


def written_things(outline: Outline, case: Case) -> list[Written]:
    """Each of the case's things paired with its section. The opening comes first."""
    typed = ["", *outline.files.lines]
    starts = sorted({0, *(each.line for each in (outline.opening, *outline.sections)), *outline.files.first_lines})
    spans = {start: range(start or 1, stop) for start, stop in pairwise([*starts, len(typed)])}
    things = [Written(first := outline.opening, case.opening, typed[first.line], spans[first.line], is_opening=True)]
    for section, item in zip(outline.sections, case.items, strict=True):
        parent = None if section.parent is None else things[section.parent + 1]
        things.append(Written(section, item, typed[section.line], spans[section.line], parent))
        if parent:
            parent.children.append(things[-1])
    sources: dict[str, set[Written]] = {}
    for thing in things:
        for title in thing.links:
            sources.setdefault(title, set()).add(thing)
    for thing in things:
        thing.linked_from = sources.get(fold(thing.title), set()) - {thing}
    return things


def nothing_to_show(thing: Written) -> Problem:
    message = f"{quoted(thing.title)} has nothing to show. Begin each line that players should read with >."
    return Problem(thing.line, message, Fault.NOTHING_TO_SHOW)


def unless_frequent(guesses: Iterable[Problem], things: Sequence[Written]) -> list[Problem]:
    """The guesses of one sort, or none if there are many. What an author does often is a style, not a slip."""
    most = max(4, len(things) // 8)
    found = list(islice(guesses, most + 1))
    return found if len(found) <= most else []


def near_miss(typed: str, known: Collection[str], long: int = 8) -> str | None:
    """The known word that is one typo from `typed`, or two if it has `long` letters. Short words get None."""
    if len(typed) < 3 or typed in known:
        return None
    # Not rapidfuzz's extractOne: called for every line, it kept the event loop waiting for the interpreter's lock.
    most = 2 if len(typed) >= long else 1
    close = ((OSA.distance(typed, word), word) for word in known if abs(len(word) - len(typed)) <= most)
    typos, word = min(close, key=lambda each: each[0], default=(0, ""))
    return word if typos <= most and len(word) >= 4 and (typos == 1 or word[0] == typed[0]) else None
