"""Reads a case: each heading becomes a thing, within the thing above it. The first heading may be the case's title."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import pairwise
from typing import Any

from engine import limits
from engine.errors import quoted
from engine.names import fold
from engine.parsing.cases.blocks import Line, Role, Use, read_blocks
from engine.parsing.cases.boxes import read_boxes
from engine.parsing.cases.budget import Budget, too_many_things
from engine.parsing.cases.dialects import plain_markdown
from engine.parsing.cases.halves import parts_of, take_settings, withhold_doubtful
from engine.parsing.cases.inline import TITLE, Cleaner, tidy
from engine.parsing.cases.links import LinkResolver, Target, name_of
from engine.parsing.cases.outline import Fault, Key, Outline, Problem, Section, SectionPart, ThingKind
from engine.parsing.cases.vocabulary import KEYS_OF, Named, names_a_section, plural_kind, split_kind

UNTITLED = "Untitled"
# Headings that are not titles: a Google Docs tab name, or a website's template placeholder.
NO_TITLE = re.compile(r"Tab \d+|\{\{.*\}\}")
# An export writes a title's letters as HTML entities if the title would be misread.
_ESCAPED_LETTER = re.compile(r"&#(?:4[89]|5[0-7]|6[5-9]|[78]\d|90|9[7-9]|1[01]\d|12[0-2]);")


@dataclass
class Heading:
    """A heading, with its own line and those under it. A file or a folder also acts as one. The opening has level 0."""

    level: int
    text: str
    number: int
    path: str = ""
    env: dict[str, Any] = field(default_factory=dict)  # its file's link definitions
    lines: list[Line] = field(default_factory=list)
    kind: ThingKind | None = None  # from its folder or its front matter
    is_file: bool = False

    @property
    def named(self) -> Named:
        return split_kind(self.text) if self.level else Named(None, self.text)

    @property
    def title(self) -> str:
        """Its title, cut to the limit."""
        whole = " ".join(self.named.title.split())
        cut = whole[: limits.TITLE + 1].rpartition(" ")[0] or whole[: limits.TITLE]
        return cut if len(whole) > limits.TITLE else whole

    @property
    def kind_beneath(self) -> ThingKind | None:
        return None if self.named.kind else plural_kind(self.text)


@dataclass
class MarkdownFile:
    """`top` has a file's name and the lines above its first heading. `title` and `type` are from its front matter."""

    top: Heading
    headings: list[Heading]
    title: str = ""
    type: str = ""

    def take_title(self) -> None:
        """Makes the first heading the file's title instead of one of its sections."""
        for line in self.top.lines:
            if line.shown:
                line.withhold("it stands above the title")
        first = self.headings.pop(0)
        self.top = replace(first, level=0, lines=self.top.lines + first.lines, is_file=True)

    def repeats(self, name: str) -> bool:
        """Whether the first heading is nearly the same as this name."""
        first, name = fold(self.headings[0].named.title if self.headings else ""), fold(name)
        return bool(first and name) and (name in first or (first in name and len(first) * 2 > len(name)))

    def opens_with_title(self) -> bool:
        """Whether the first heading is the file's title. If in doubt it is not, because a title is shown to players."""
        if not self.headings:
            return False
        first, *later = self.headings
        if first.level == 1 and _ESCAPED_LETTER.search(first.lines[0].text):
            return True
        if names_a_section(first.text):
            is_named_so = fold(first.text) in (fold(self.top.text), fold(self.title))
            return is_named_so and not (first.named.kind or first.kind_beneath)
        if fold(first.text) == fold(self.top.text) or self.repeats(self.title):
            return True
        rivals = [each for each in later if each.level <= first.level]
        if first.level > 1:
            return not rivals and not any(tidy(line.words(*Use)).strip() for line in self.top.lines)
        return all(names_a_section(each.text) for each in rivals)


def _one_line(text: str) -> str:
    return " ".join(tidy(text.replace(TITLE, "")).split())


def _heading_text(line: Line, cleaner: Cleaner) -> str:
    """Empty for a heading that begins no thing, as editors leave some that are blank or only a picture."""
    cleaned = cleaner.clean(line.words(Use.OPEN), line.number)
    text = _one_line(cleaned.plain) or _one_line("" if cleaned.pictures else "".join(cleaned.labels.values())).lstrip(
        "#"
    )
    if NO_TITLE.fullmatch(text) and "&#" not in line.text:
        line.role, text = Role.TAKEN, ""
    return text or (UNTITLED if cleaned.labels or tidy(line.words(Use.HIDDEN, Use.COMMENT)).strip() else "")


def read_markdown_file(path: str, text: str, budget: Budget) -> MarkdownFile:
    typed, first = budget.add_file(path, text)
    source, properties = plain_markdown(typed)
    top = Heading(0, name_of(path) or UNTITLED, first, path, is_file=True)
    lines, headings = read_blocks(source, first, top.env, budget), [top]
    read_boxes(lines, budget)
    for line in lines:
        if line.level and (title := _heading_text(line, Cleaner(top.env))):
            headings.append(Heading(line.level, title, line.number, path, top.env))
            line.role = Role.TAKEN
        headings[-1].lines.append(line)
    title = properties.get("title", "")
    return MarkdownFile(top, headings[1:], "" if "{{" in title else title, properties.get("type", ""))


def _section(
    heading: Heading, kind: ThingKind, links: LinkResolver, budget: Budget, problems: list[Problem]
) -> Section:
    lines, cleaner = heading.lines, Cleaner(heading.env, partial(links.written, heading.path))
    settings = take_settings(withhold_doubtful(lines), KEYS_OF[kind] if heading.level else set[Key](), cleaner)
    if rest := " ".join(heading.named.title.split())[len(heading.title) :].strip():
        message = f"A title can have {limits.TITLE} characters, so the rest of this one is kept as secret text."
        problems.append(Problem(heading.number, message, Fault.HEADING))
    parts = [SectionPart(False, text, line=heading.number) for text in (rest, heading.named.label) if text]
    parts += parts_of(lines, cleaner, budget, is_table=kind is ThingKind.TABLE)
    for above, line in pairwise([Line(0, ""), *lines]):
        # Lines in a row with the same problem are listed once. A setting is not withheld, as it was never to be shown.
        is_setting = line.role is Role.TAKEN and not line.level
        found = (each for each in line.problems if not (is_setting and each.fault in (Fault.WITHHELD, Fault.NOTICE)))
        problems += [each for each in found if each.message not in {other.message for other in above.problems}]
    return Section(kind, heading.title, None, tuple(parts), tuple(settings), heading.number)


def _fitted(section: Section, at: int | None, budget: Budget, problems: list[Problem]) -> Iterator[Section]:
    """The section, which will have the index `at`. If it is too long for one thing, it goes on in notes within it."""
    parts, number = list[SectionPart](), 1
    size, start = sum(len(setting.value) for setting in section.settings), section.title[: limits.TITLE - 12].strip()
    for part in section.parts:
        if len(part.text) > limits.THING_TEXT:
            raise budget.too_long(part.line)
        if size + len(part.text) > limits.THING_TEXT:
            yield replace(section, parts=tuple(parts))
            parts, size, number = [], 0, number + 1
            section = Section(ThingKind.NOTE, title := f"{start}, part {number}", at, line=part.line)
            message = f"A thing can have {limits.THING_TEXT:,} characters, so this one goes on in {quoted(title)}."
            problems.append(Problem(part.line, f"{message} Divide it with headings.", Fault.HEADING))
        parts.append(part)
        size += len(part.text) + 2
    yield replace(section, parts=tuple(parts))


def build_outline(top: Heading, headings: list[Heading], budget: Budget, *noticed: Problem) -> Outline:
    """Builds the outline from a case's headings. `top` is its title."""
    links = LinkResolver(Target(each.title, each.path, "" if each.is_file else each.text) for each in (top, *headings))
    problems = list(noticed)
    opening, *sections = _fitted(_section(top, ThingKind.NOTE, links, budget, problems), None, budget, problems)
    # For each enclosing heading: its level, the index of its section, and the default kind of the things under it.
    enclosing: list[tuple[int, int | None, ThingKind | None]] = [(0, None, None)]
    for heading, following in pairwise([*headings, top]):
        while enclosing[-1][0] >= heading.level:
            enclosing.pop()
        _, parent, kind_above = enclosing[-1]
        is_group = heading.kind_beneath and following.level > heading.level
        kind = ThingKind.NOTE if is_group else heading.named.kind or heading.kind or kind_above or ThingKind.NOTE
        section = replace(_section(heading, kind, links, budget, problems), parent=parent)
        if not is_group or section.parts or section.settings:
            parent = len(sections)
            sections += _fitted(section, parent, budget, problems)
        enclosing.append((heading.level, parent, heading.kind_beneath))
        if len(sections) > limits.CASE_THINGS:
            raise too_many_things()
    return Outline(opening, tuple(sections), tuple(sorted(set(problems))), budget.files)


def read_outline(text: str, path: str) -> Outline:
    """Reads one Markdown file into an outline. It refuses only text that is past a limit.

    The case's title comes from its first heading, else its front matter, else the file's name.
    """
    note, problems = read_markdown_file(path, text, budget := Budget()), []
    if note.opens_with_title():
        note.take_title()
    elif note.title:
        note.top.text = note.title
    else:
        advice = f"so it is called {quoted(note.top.text)}. Put one # heading above all others."
        problems.append(Problem(0, f"No heading names the case, {advice}", Fault.HEADING))
    return build_outline(note.top, note.headings, budget, *problems)
