"""A case's things in the form that proofreading needs, and the test for a typo."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from rapidfuzz.distance import OSA

from engine.model.cases import Case, Item
from engine.parsing.cases.outline import Outline, Section


class TextLine(NamedTuple):
    """One line of a thing's text."""

    number: int
    text: str
    quoted: bool


@dataclass(frozen=True, eq=False)
class Written:
    """A thing both as it was written (`section`) and as it was parsed (`item`)."""

    section: Section
    item: Item
    parent: "Written | None"
    is_opening: bool = False

    def lines(self) -> Iterator[TextLine]:
        for part in self.section.parts:
            for number, text in enumerate(part.text.splitlines(), part.line):
                yield TextLine(number, text, part.quoted)

    def above(self) -> Iterator["Written"]:
        """Its parent, then its parent's parent, and so on."""
        thing = self.parent
        while thing:
            yield thing
            thing = thing.parent


def written_things(outline: Outline, case: Case) -> list[Written]:
    """Each of the case's things paired with its section. The opening comes first."""
    things: list[Written] = []
    for section, item in zip(outline.sections, case.items, strict=True):
        things.append(Written(section, item, None if section.parent is None else things[section.parent]))
    return [Written(outline.opening, case.opening, None, is_opening=True), *things]


def near_miss(typed: str, known: Collection[str]) -> str | None:
    """The known word that is one typo from `typed`, or two if it is long. None for short words, which are all alike."""
    if len(typed) < 3 or typed in known:
        return None
    # Not rapidfuzz's extractOne: called for every line, it kept the event loop waiting for the interpreter's lock.
    most = 2 if len(typed) >= 8 else 1
    close = ((OSA.distance(typed, word), word) for word in known if abs(len(word) - len(typed)) <= most)
    typos, word = min(close, key=lambda each: each[0], default=(0, ""))
    return word if typos <= most and len(word) >= 4 and (typos == 1 or word[0] == typed[0]) else None
