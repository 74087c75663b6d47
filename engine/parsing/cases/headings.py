"""Splits one file at its headings, cleans each line, and finds which heading is the file's title."""

import re
from dataclasses import dataclass, field

from engine.names import fold
from engine.parsing.cases.blocks import Document, Role, SourceLine, read_blocks
from engine.parsing.cases.budget import Budget
from engine.parsing.cases.halves import CleanLine
from engine.parsing.cases.inline import Cleaned, Cleaner, TextPiece
from engine.parsing.cases.links import name_of
from engine.parsing.cases.outline import Problem, ThingKind
from engine.parsing.cases.spans import SEEN, Spans, Use
from engine.parsing.cases.tags import CLOSING_TAG, is_blank
from engine.parsing.cases.vocabulary import Named, names_a_section, plural_kind, split_kind

UNTITLED = "Untitled"
_CELL = re.compile(r"(?:\[\[[^\[\]]*+\]\]|\\.|[^|])*+\|")
# Headings that are not titles: a Google Docs tab name, a website's template placeholder, or nothing.
NO_TITLE = re.compile(r"Tab \d+|\{\{.*\}\}|")
# An export writes a title's letters as HTML entities if the title would be misread.
_ESCAPED_LETTER = re.compile(r"&#(?:4[89]|5[0-7]|6[5-9]|[78]\d|90|9[7-9]|1[01]\d|12[0-2]);")


@dataclass
class Heading:
    """A heading and the lines under it. A file or a folder also has one, whose `typed` is None."""

    level: int
    text: str
    number: int
    path: str = ""
    typed: CleanLine | None = None
    lines: list[CleanLine] = field(default_factory=list)
    above: list[CleanLine] = field(default_factory=list)  # the lines above a file's title
    kind: ThingKind | None = None  # from its folder or its front matter
    is_file: bool = False

    @property
    def named(self) -> Named:
        return split_kind(self.text)

    @property
    def kind_beneath(self) -> ThingKind | None:
        return None if self.named.kind else plural_kind(self.text)


@dataclass
class MarkdownFile:
    """One parsed file. `top` has the file's name and the lines above its first heading."""

    top: Heading
    headings: list[Heading]
    properties: dict[str, str]

    def take_title(self) -> None:
        """Makes the first heading the file's title instead of one of its sections."""
        first = self.headings.pop(0)
        first.above, first.level, first.is_file = self.top.lines, 0, True
        self.top = first

    def repeats(self, name: str) -> bool:
        """Whether the first heading is nearly the same as this name."""
        first, name = fold(self.headings[0].named.title if self.headings else ""), fold(name)
        return bool(first and name) and (name in first or (first in name and len(first) * 2 > len(name)))

    def opens_with_title(self) -> bool:
        """Whether the first heading is the file's title. If in doubt it is not, because a title is shown to players."""
        if not self.headings:
            return False
        first, *later = self.headings
        if first.level == 1 and first.typed and _ESCAPED_LETTER.search(first.typed.line.text):
            return True
        if first.named.kind or first.kind_beneath:
            return False
        rivals = [each for each in later if each.level <= first.level]
        if fold(first.text) in (fold(self.top.text), fold(self.properties.get("title", ""))):
            return True
        if names_a_section(first.text):
            return False
        if self.properties.get("title") and self.repeats(self.properties["title"]):
            return True
        if first.level > 1:
            return not rivals and all(is_blank(each.text(~Use(0))) for each in self.top.lines)
        return all(names_a_section(each.text) for each in rivals)


def _cells(line: SourceLine) -> list[str]:
    if line.role is not Role.ROW:
        return [line.text.lstrip() if line.text.lstrip().startswith("<") else line.text]
    row = line.text.strip().removeprefix("|")
    return [cell[:-1].strip() for cell in _CELL.findall(row if re.search(r"(?<!\\)\|$", row) else f"{row}|")]


def _clean_lines(path: str, document: Document, spans: Spans, budget: Budget) -> tuple[list[CleanLine], list[Problem]]:
    paired = {name.lower() for line in document.lines for name in CLOSING_TAG.findall(line.text)}
    cleaner, lines = Cleaner(path, document.env, paired, spans), []
    for line in document.lines:
        if line.level:
            spans.end_section()
        within, in_box = spans.use, spans.in_secret_box
        if line.role is Role.CODE:
            cells = [Cleaned([TextPiece(Use.OPEN if within in SEEN else Use.HIDDEN, line.text, "")])]
        else:
            texts = _cells(line)
            budget.add_marks(len(texts) - 1)
            cells = [cleaner.clean(text.removesuffix("\\"), line.number) for text in texts]
        if spans.is_too_deep:
            raise budget.too_deep(line.number)
        lines.append(CleanLine(line, cells, within, in_box))
    spans.end_file()
    return lines, [*cleaner.problems, *spans.problems]


def read_markdown_file(path: str, text: str, budget: Budget, problems: list[Problem]) -> MarkdownFile:
    document = read_blocks(path, text, budget)
    top = Heading(0, name_of(path) or UNTITLED, budget.files.first_lines[-1], path, is_file=True)
    note, last = MarkdownFile(top, [], document.properties), top
    lines, found = _clean_lines(path, document, spans := Spans(), budget)
    if never_closed := spans.open_boxes():
        # That is known only at the end of the file, so read it again.
        lines, found = _clean_lines(path, document, Spans(never_closed), budget)
    problems += found
    for clean in lines:
        line = clean.line
        if not line.level or clean.within is not Use.OPEN:
            last.lines.append(clean)
            continue
        cell = clean.cells[0]
        title = " ".join((cell.plain() or ("" if cell.pictures else cell.plain(Use.LABEL).lstrip("#"))).split())
        if (
            NO_TITLE.fullmatch(title)
            and "&#" not in line.text
            and is_blank(clean.text(Use.HIDDEN | Use.COMMENT | Use.LABEL))
        ):
            # Editors leave headings that are empty or only a picture. They don't begin a section.
            last.lines.append(clean._replace(cells=[Cleaned([], clean.cells[0].pictures)]))
            continue
        budget.add_heading()
        problems += [line.doubt] if line.doubt else []
        last = Heading(line.level, title or UNTITLED, line.number, path, clean)
        note.headings.append(last)
    return note
