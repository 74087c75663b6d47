"""Reading a case: each heading becomes a thing, within the thing above it."""

from dataclasses import replace

from engine import limits
from engine.errors import quoted
from engine.parsing.cases.budget import Budget, too_many_things
from engine.parsing.cases.halves import Halves
from engine.parsing.cases.headings import Heading, MarkdownFile, read_markdown_file
from engine.parsing.cases.links import LinkResolver, Target
from engine.parsing.cases.outline import Fault, Key, Outline, Problem, Section, SectionPart, ThingKind
from engine.parsing.cases.vocabulary import KEYS_OF


def _title(heading: Heading, whole: str, halves: Halves, problems: list[Problem]) -> str:
    """A heading's title, cut to the limit. Anything else on its line goes to the secret half."""
    title = whole = " ".join(whole.split())
    if len(whole) > limits.TITLE:
        title = whole[: limits.TITLE + 1].rpartition(" ")[0].strip() or whole[: limits.TITLE]
        halves.keep_secret(whole[len(title) :].strip(), heading.number)
        message = f"A title can have {limits.TITLE} characters, so the rest of this one is kept as secret text."
        problems.append(Problem(heading.number, message, Fault.HEADING))
    if heading.typed:
        halves.keep_apart(heading.typed)
    return title


def _section(heading: Heading, kind: ThingKind, parent: int | None, problems: list[Problem]) -> Section:
    is_opening = heading.level == 0
    halves = Halves(set[Key]() if is_opening else KEYS_OF[kind], problems, has_rows=kind is ThingKind.TABLE)
    halves.sort(heading.above, held_back="it stands above the title")
    title = _title(heading, heading.text if is_opening else heading.named.title, halves, problems)
    halves.keep_secret("" if is_opening else heading.named.label, heading.number)
    halves.sort(heading.lines)
    return Section(kind, title, parent, tuple(halves.parts()), tuple(halves.settings), heading.number)


def _sections(headings: list[Heading], problems: list[Problem]) -> list[tuple[Heading, Section]]:
    sections: list[tuple[Heading, Section]] = []
    # For each enclosing heading: its level, the index of its section, and the default kind of the things under it.
    enclosing: list[tuple[int, int | None, ThingKind | None]] = [(0, None, None)]
    for at, heading in enumerate(headings):
        while enclosing[-1][0] >= heading.level:
            enclosing.pop()
        _, parent, kind_above = enclosing[-1]
        is_group = heading.kind_beneath and at + 1 < len(headings) and headings[at + 1].level > heading.level
        kind = ThingKind.NOTE if is_group else heading.named.kind or heading.kind or kind_above or ThingKind.NOTE
        section = _section(heading, kind, parent, problems)
        if not is_group or section.parts or section.settings:
            parent = len(sections)
            sections.append((heading, section))
        enclosing.append((heading.level, parent, heading.kind_beneath))
        if len(sections) > limits.CASE_THINGS:
            raise too_many_things()
    return sections


def _linked(section: Section, links: LinkResolver) -> Section:
    parts = (replace(part, text=links.resolve(part.text), rows=links.resolve(part.rows)) for part in section.parts)
    settings = tuple(replace(setting, typed=links.resolve(setting.typed)) for setting in section.settings)
    return replace(section, parts=tuple(part for part in parts if part.text.strip() or part.picture), settings=settings)


def _in_pieces(section: Section, budget: Budget) -> list[list[SectionPart]]:
    """A section's parts, split into groups that each fit in one thing."""
    pieces: list[list[SectionPart]] = [[]]
    size = sum(len(setting.value) for setting in section.settings)
    for part in section.parts:
        if size + len(part.text) > limits.THING_TEXT:
            pieces.append([])
            size = 0
        pieces[-1].append(part)
        size += len(part.text) + 2
        if len(part.text) > limits.THING_TEXT:
            raise budget.too_long(part.line)
    return pieces


def _continued(sections: list[Section], budget: Budget, problems: list[Problem]) -> list[Section]:
    """The sections, with any that is too long continued in child notes. The first section is the opening."""
    fitted, places = list[Section](), list[int]()
    for section in sections:
        place = len(fitted) - 1 if fitted else None
        places += [] if place is None else [place]
        first, *rest = _in_pieces(section, budget)
        parent = None if section.parent is None else places[section.parent]
        fitted.append(replace(section, parent=parent, parts=tuple(first)))
        for number, parts in enumerate(rest, 2):
            title = f"{section.title[: limits.TITLE - 12].strip()}, part {number}"
            fitted.append(Section(ThingKind.NOTE, title, place, tuple(parts), line=parts[0].line))
            message = f"A thing can have {limits.THING_TEXT:,} characters, so this one goes on in {quoted(title)}."
            problems.append(Problem(parts[0].line, f"{message} Divide it with headings.", Fault.HEADING))
    if len(fitted) > limits.CASE_THINGS + 1:
        raise too_many_things()
    return fitted


def build_outline(top: Heading, headings: list[Heading], budget: Budget, problems: list[Problem]) -> Outline:
    """Builds the outline from a case's headings. `top` is its title, and has level 0."""
    found = [(top, _section(top, ThingKind.NOTE, None, problems)), *_sections(headings, problems)]
    links = LinkResolver(Target(section.title, each.path, "" if each.is_file else each.text) for each, section in found)
    opening, *sections = _continued([_linked(section, links) for _, section in found], budget, problems)
    return Outline(opening, tuple(sections), tuple(sorted(set(problems))), budget.files)


def name_case(note: MarkdownFile, problems: list[Problem]) -> None:
    """Sets the case's title: from its first heading, else its front matter, else its file name."""
    if note.opens_with_title():
        note.take_title()
        return
    top = note.top
    if (given := note.properties.get("title", "")) and "{{" not in given:
        top.text = given
    else:
        message = f"No heading names the case, so it is called {quoted(top.text)}. Put one # heading above all others."
        problems.append(Problem(0, message, Fault.HEADING))


def read_outline(text: str, path: str) -> Outline:
    """Reads one Markdown file into an outline. It refuses only text that is past a limit."""
    budget, problems = Budget(), list[Problem]()
    note = read_markdown_file(path, text, budget, problems)
    name_case(note, problems)
    return build_outline(note.top, note.headings, budget, problems)
