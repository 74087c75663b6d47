"""A thing's text in pages that fit a phone."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from bot.features.notes.pages import pages as editable_pages
from bot.features.tables.views import row_lines
from bot.messages.command_links import as_typed
from bot.wording.halves import NEW, Block, blocks, jot_blocks
from bot.wording.text import unformatted
from engine.action.visibility import Sight
from engine.links import bold_words, plain_words
from engine.model.notes import Note
from engine.model.passages import Passage
from engine.model.showings import Showable
from engine.model.tables import NamedTable
from engine.rules.casebook import CaseThing

# On a phone of 390 by 844 px: the characters in a line of an embed, and the lines that fit beside one menu.
WIDTH, LINES = 38, 16
_MOST_CHARACTERS = 1_500  # a limit for text that is mostly markup or URLs


class Section(NamedTuple):
    """Blocks of different sections never share a page. `source` is the page of a note that Edit opens."""

    is_picture: bool = False
    table_has_it: bool = False
    source: int = 0


@dataclass
class TextPage:
    """Some text, or one picture."""

    text: str = ""
    picture: str = ""
    section: Section = field(default_factory=Section)


def _wrapped(line: str, width: int) -> list[str]:
    """The line broken at spaces, or inside a word that is too long. `textwrap` would take longer than a whole tap."""
    return re.findall(rf"(?:^.|\S).{{0,{width - 1}}}(?<=\S)(?!\S)|\S{{{width}}}", line)


@lru_cache(maxsize=512)
def _line_height(line: str) -> float:
    """Cached, since a page is measured again as each line is added to it."""
    return len(_wrapped(unformatted(line), WIDTH)) or 0.5


def height(text: str) -> float:
    """The height of a text in lines on a phone. A gap between paragraphs counts as half a line."""
    return sum(map(_line_height, text.split("\n"))) if text else 0


def _fits(text: str, room: float) -> bool:
    return len(text) <= _MOST_CHARACTERS and height(text) <= room


def first_lines(lines: Sequence[str], room: float) -> str:
    """As many lines as fit in `room`, and a count of the rest."""
    for count in range(min(len(lines), int(room)), 0, -1):
        rest = [f"*and {len(lines) - count} more*"] if count < len(lines) else []
        if _fits(text := "\n".join([*lines[:count], *rest]), room):
            return text
    return ""


def _lines(block: Block, room: int) -> Iterator[str]:
    """A block's lines, as a block quote if it is for players. A line that is too long for a page is split."""
    words = as_typed((bold_words if block.secret else plain_words)(block.passage.text))
    for whole in words.split("\n"):
        for line in [whole] if _fits(whole, room - 2) else _wrapped(whole, (WIDTH - 6) * (room - 2)):
            yield line if block.secret else f"> {line}"


def blocks_to_read(thing: CaseThing, sight: Sight) -> list[tuple[Block, Section]]:
    """A thing's blocks, each with its section. Text that the table already has comes later, and pictures last."""
    if isinstance(thing, Note):
        every = [(block, at) for at, page in enumerate(editable_pages(thing, sight)) for block in page.blocks]
    else:
        every = [(block, 0) for block in (*blocks(thing, sight), *jot_blocks(thing, sight))]
    if isinstance(thing, NamedTable):
        every.append((Block(Passage(text="\n".join(row_lines(thing.rows))), secret=True), 0))
    is_shown = isinstance(thing, Showable) and thing.known_to_all
    sections = [Section(bool(b.passage.picture), is_shown and not b.secret and b.mark != NEW, at) for b, at in every]
    return sorted(zip((block for block, _ in every), sections, strict=True), key=lambda each: each[1])


def _carry_marks_over(before: TextPage, written: str, line: str) -> str:
    """Closes any code or bold that the passage has open where a page ends. Returns `line` with it opened again."""
    quote = "> " if line.startswith("> ") and written.startswith("> ") else ""
    if written.count("```") % 2:
        before.text += f"\n{quote}```"
        return "" if line.endswith("```") else f"{quote}```\n{line}"
    if written.count("**") % 2 and "**" in line:
        before.text += "**"
        return f"{quote}**{line.removeprefix(quote)}"
    return line


def in_pages(every: Sequence[tuple[Block, Section]], room: int) -> list[TextPage]:
    """The blocks in pages of `room` lines. A passage's mark is shown above it, and again on each further page."""
    found: list[TextPage] = []
    label_before = ""
    for block, section in every:
        label = f"*{'Jot ' if block.jot else ''}{block.mark}*\n" if block.mark else ""
        if picture := block.passage.picture:
            half = "*A secret picture*" if block.secret else "*A picture for the players*"
            found.append(TextPage(f"{label}{half}", picture, section))
            continue
        gap = "\n\n" if label == label_before else f"\n\n{label}"
        written = ""
        for line in _lines(block, room):
            if found and found[-1].section == section and _fits(longer := f"{found[-1].text}{gap}{line}", room):
                found[-1].text = longer
            elif text := _carry_marks_over(found[-1], written, line) if written else line:
                found.append(TextPage(f"{label}{text}", section=section))
            gap, written = "\n", f"{written}{line}\n"
        label_before = label
    return found or [TextPage()]
