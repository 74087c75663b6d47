"""The structure of a case file, before it becomes the game's records. Equality ignores line numbers and problems."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum, auto


class ThingKind(StrEnum):
    """What sort of thing a heading is."""

    NOTE = "note"
    PLACE = "place"
    PERSON = "person"
    CLUE = "clue"
    EVIDENCE = "evidence"
    ENDING = "ending"
    ENTITY = "entity"
    COUNTER = "counter"
    TABLE = "table"
    INVESTIGATOR = "investigator"


class Key(StrEnum):
    """The name of a setting."""

    CHECK = "Check"
    STAKES = "Stakes"
    DICE = "Dice"
    RANKS = "Ranks"
    WEAPONS = "Weapons"
    ARMOUR = "Armour"
    VITALITY = "Vitality"
    POWER = "Power"
    SIZE = "Size"
    EVERY = "Every"
    COUNT = "Count"
    FOR = "For"
    FAVOURED = "Favoured"
    BELIEF = "Belief"
    OCCUPATION = "Occupation"
    GEAR = "Gear"
    SCARS = "Scars"


@dataclass(frozen=True)
class Setting:
    """A `Key: value` line, or one bullet of the list beneath a key. The value is never empty."""

    key: Key
    value: str
    line: int = field(default=0, compare=False)
    typed: str = field(default="", compare=False)  # its whole line, kept as text if it can't be parsed


class Fault(IntEnum):
    """A kind of problem, in order from worst to mildest."""

    SPOILER = auto()
    UNCLOSED = auto()
    HEADING = auto()
    SETTING = auto()
    BEAT = auto()
    NOTHING_TO_SHOW = auto()
    WITHHELD = auto()
    LINK = auto()
    UNREACHED = auto()
    NAME = auto()
    CUE = auto()
    PICTURE = auto()
    BOX = auto()
    OTHER = auto()
    NOTICE = auto()  # It asks for no change, so it is listed but not counted.


@dataclass(frozen=True, order=True)
class Problem:
    """Something that a case's author should fix or know. Only Overseers may see it. Line 0 means the whole case."""

    line: int
    message: str
    fault: Fault = Fault.OTHER
    # It says that something is in the wrong place, so a mistake in a heading above it may be the cause.
    is_about_place: bool = field(default=False, compare=False)


@dataclass(frozen=True)
class SectionPart:
    """A passage: some `text`, or the path of a `picture`. Under a Table, the text may be `rows`."""

    quoted: bool
    text: str = ""
    picture: str = ""
    line: int = field(default=0, compare=False)
    rows: str = field(default="", compare=False)  # in the form that `read_table` takes
    # none of its lines ends in a backslash, which forces a break
    may_be_wrapped: bool = field(default=False, compare=False)


@dataclass(frozen=True)
class Section:
    """One thing. The title is plain text, the parts are Discord's Markdown, and `parent` is a section's index."""

    kind: ThingKind
    title: str
    parent: int | None = None
    parts: tuple[SectionPart, ...] = ()
    settings: tuple[Setting, ...] = ()
    line: int = field(default=0, compare=False)

    @property
    def shown(self) -> str:
        return "\n\n".join(part.text for part in self.parts if part.text and part.quoted)

    @property
    def secret(self) -> str:
        return "\n\n".join(part.text for part in self.parts if part.text and not part.quoted)


@dataclass
class Files:
    """A case's files. Line numbers continue from one file to the next, so that one number gives a position."""

    paths: list[str] = field(default_factory=list)
    first_lines: list[int] = field(default_factory=list)
    lines: list[str] = field(default_factory=list, repr=False)  # as they were typed, for proofreading

    def locate(self, line: int) -> tuple[str, int]:
        """The file, and the line within it. Line 0 is in no file."""
        at = bisect_right(self.first_lines, line) - 1
        return (self.paths[at], line - self.first_lines[at] + 1) if at >= 0 else ("", line)

    def describe(self, line: int) -> str:
        path, number = self.locate(line)
        return f"line {number:,} of {path}" if path and len(self.paths) > 1 else f"line {number:,}"


@dataclass(frozen=True)
class Outline:
    """A case's opening, which has its title and no settings, and then each thing followed by its contents."""

    opening: Section
    sections: tuple[Section, ...] = ()
    problems: tuple[Problem, ...] = field(default=(), compare=False)
    files: Files = field(default_factory=Files, compare=False)

    @property
    def title(self) -> str:
        return self.opening.title

    def pictures(self) -> list[SectionPart]:
        return [part for section in (self.opening, *self.sections) for part in section.parts if part.picture]


def count_to_mend(findings: Iterable[Problem]) -> int:
    """How many findings ask for a change. A notice does not."""
    return sum(finding.fault is not Fault.NOTICE for finding in findings)
