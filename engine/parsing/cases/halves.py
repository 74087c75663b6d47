"""Sorts a thing's lines into text to show, settings, and secret text. Only this module decides what is secret."""

import re
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import groupby, zip_longest
from typing import NamedTuple

from engine.errors import quoted
from engine.model.passages import split_text
from engine.parsing.cases.blocks import Role, SourceLine
from engine.parsing.cases.inline import Cleaned
from engine.parsing.cases.outline import Fault, Key, Problem, SectionPart, Setting
from engine.parsing.cases.spans import SEEN, Use
from engine.parsing.cases.tags import SEPARATOR, is_blank, tidy
from engine.parsing.cases.vocabulary import BULLET, has_secret_label, looks_like_heading, split_key
from engine.parsing.cases.wrapping import asks_for_a_break

_WHOLE = SEEN | Use.HIDDEN | Use.MARKUP
_FIELD = re.compile(r"\s*+(?:[-*+] )?[*_]*+[\w -]++[*_ ]*+::")
_LONE_TAG = re.compile(r"#[^\W\d][^#/]*+")
_ITEM = re.compile(r"(?<=\n)- ")
_RULE = re.compile(r"[\s|:-]*+")


class CleanLine(NamedTuple):
    """A line with its cleaned `cells`: one, unless it is a table row.

    `within` is the `Use` in force where it starts.
    """

    line: SourceLine
    cells: list[Cleaned]
    within: Use = Use.OPEN
    in_box: bool = False

    def text(self, uses: Use) -> str:
        return " ".join(cell.text(uses) for cell in self.cells)


class _Half(Enum):
    SHOWN = auto()
    SECRET = auto()
    ROWS = auto()  # a Table's plain text, which players read when it is rolled


@dataclass
class _Run:
    """Consecutive lines of the same kind. They make one passage, unless HTML breaks it."""

    half: _Half
    role: Role
    line: int
    last: int
    rows: list[list[str]]
    keeps_breaks: bool = False


def _indent(text: str) -> int:
    return len(text) - len(text.lstrip())


def _table(rows: list[list[str]]) -> str:
    """A table as a list with one line per row, to fit a phone. In a wide table, each cell has its column's name."""
    header, *body = rows
    is_wide = len(header) > 2 and bool(body)
    unused = [name for at, name in enumerate(header) if name and not any(row[at : at + 1] > [""] for row in body)]
    named = [name.strip("*:") for name in header] if is_wide else []
    top = SEPARATOR.join(unused if is_wide else filter(None, header)).replace("**", "")
    lines = [f"**{top}**"] if top else []
    for row in body:
        cells = [f"{name}: {cell}" if name else cell for cell, name in zip_longest(row, named) if cell]
        lines += [f"- {SEPARATOR.join(cells)}"] if cells else []
    return "\n".join(lines)


def _parts(run: _Run) -> list[SectionPart]:
    if run.role is Role.ROW:
        rows = [[" ".join(_ITEM.sub("", tidy(cell)).split()) for cell in row] for row in run.rows]
        header, *body = (f"| {' | '.join(row)} |" for row in rows)
        text, grid = _table(rows), "\n".join([header, "|-|-|", *body])
    else:
        text, grid = "\n".join(map(str.rstrip, tidy("\n".join(row[0] for row in run.rows)).split("\n"))), ""
    part = SectionPart(run.half is _Half.SHOWN, line=run.line, may_be_wrapped=not run.keeps_breaks)
    return [
        replace(part, text=passage, rows=grid or passage if run.half is _Half.ROWS else "")
        for passage in split_text(text)
    ]


class Halves:
    """Collects one thing's passages and settings. A line is secret unless a rule here says that it is shown."""

    def __init__(self, keys: set[Key], problems: list[Problem], *, has_rows: bool) -> None:
        self.settings: list[Setting] = []
        self._keys, self._problems, self._has_rows = keys, problems, has_rows
        self._parts: list[SectionPart] = []
        self._run: _Run | None = None
        self._apart: list[SectionPart] = []  # secret text and pictures taken out of the current run, which go after it
        self._list_key: tuple[Key, CleanLine] | None = None
        self._in_quoted_setting = self._has_shown = self._has_text = False
        self._held_back = ""
        self._last_withheld = -2

    def parts(self) -> list[SectionPart]:
        self._end_run()
        return self._parts

    def keep_secret(self, text: str, number: int) -> None:
        self._apart += _parts(_Run(_Half.SECRET, Role.TEXT, number, number, [[text]]))

    def keep_apart(self, clean: CleanLine, uses: Use = Use.HIDDEN | Use.BEHIND, *, shown: bool = False) -> None:
        """Keeps a line's comments, labels, hidden text and pictures as separate parts."""
        number = clean.line.number
        self.keep_secret(clean.text(uses), number)
        self.keep_secret(clean.text(Use.LABEL), number)
        # Put it in brackets, so that a setting or a beat that was commented out has no effect.
        comment = " ".join(tidy(clean.text(Use.COMMENT)).split())
        self.keep_secret("" if _RULE.fullmatch(comment) else f"({comment})", number)
        for use, target in (picture for cell in clean.cells for picture in cell.pictures):
            is_shown = shown and (use is Use.READ_ALOUD or (use is Use.OPEN and clean.line.quoted))
            self._apart.append(SectionPart(is_shown, picture=target, line=number))

    def sort(self, lines: list[CleanLine], held_back: str = "") -> None:
        """Sorts lines into the halves. If `held_back` gives a reason, even quoted lines stay secret."""
        self._held_back = held_back
        for clean in lines:
            line = clean.line
            if not line.in_quote and not _has(clean, Use.READ_ALOUD) and self._take_setting(clean):
                continue
            if line.doubt and clean.within in SEEN:
                self._problems.append(line.doubt)
            seen = SEEN if line.quoted else Use(0) if line.in_quote else Use.READ_ALOUD
            if _has(clean, seen) and self._may_show(line):
                self._has_shown = True
                self._add(clean, seen, _Half.SHOWN)
                self.keep_apart(clean, (Use.HIDDEN | Use.BEHIND | SEEN) & ~seen, shown=True)
            else:
                self._look_for_heading(clean)
                is_row = self._has_rows and not line.in_quote and _has(clean, Use.OPEN)
                self._add(clean, Use.OPEN if is_row else _WHOLE, _Half.ROWS if is_row else _Half.SECRET)
                self.keep_apart(clean, Use.HIDDEN | Use.BEHIND if is_row else Use(0))
            self._has_text = True
        self._end_list()
        self._end_run()

    def _add(self, clean: CleanLine, uses: Use, half: _Half) -> None:
        line, run = clean.line, self._run
        row = [cell.text(uses) for cell in clean.cells]
        role, is_empty = line.role, all(map(is_blank, row))
        if role in (Role.HEADING, Role.BOX_TITLE):
            title = " ".join(tidy(row[0]).replace("**", "").strip("* ").split())
            role, row = Role.TEXT, [title and f"**{title}**"]
        elif role is Role.TEXT and _FIELD.match(line.text):
            role, row = Role.FIELD, [re.sub(" ?::", ":", row[0], count=1)]
        # A line with only a comment or a tag does not break the passage around it.
        is_alike = run and (is_empty or (run.half, run.role) == (half, role)) and role is not Role.CODE
        if not (run and is_alike and run.last + 1 == line.number):
            self._end_run()
            run = self._run = _Run(half, role, line.number, line.number, [])
        run.keeps_breaks |= asks_for_a_break(line.text)
        run.last = line.number + line.text.count("\n")
        if role is run.role and (row[0] if role is not Role.ROW else not (is_empty or _RULE.fullmatch(line.text))):
            run.rows.append(row)

    def _end_run(self) -> None:
        self._parts += _parts(self._run) if self._run and self._run.rows else []
        for is_picture, parts in groupby(self._apart, key=lambda part: bool(part.picture)):
            first, *rest = parts
            joined = "\n".join(part.text for part in (first, *rest))
            self._parts += [first, *rest] if is_picture else [replace(first, text=joined, may_be_wrapped=False)]
        self._run, self._apart = None, []

    def _may_show(self, line: SourceLine) -> bool:
        setting = split_key(line.text)
        self._in_quoted_setting = self._in_quoted_setting and bool(BULLET.match(line.text))
        if setting and setting[0] in self._keys:
            message = f"A quoted {setting[0]} line is neither used nor shown. Take away its > to use it."
            self._problems.append(Problem(line.number, message, Fault.SETTING))
            self._in_quoted_setting = not setting[1]
            return False
        if not line.in_quote and has_secret_label(line.text):
            self._held_back = "a note for the Overseer begins inside a box to read aloud. Move the note out"
        why = "it is a field, with two colons" if _FIELD.match(line.text) else self._held_back
        if why:
            self._withhold(line, why)
        return not (self._in_quoted_setting or why)

    def _withhold(self, line: SourceLine, why: str) -> None:
        if self._last_withheld + 2 < line.number:
            self._problems.append(Problem(line.number, f"This stays secret, since {why}.", Fault.WITHHELD))
        self._last_withheld = line.number

    def _look_for_heading(self, clean: CleanLine) -> None:
        """Warns of a line that looks like a heading but is not one. The quotes below it then stay secret.

        They were probably meant for another thing, and must not be shown with this one.
        """
        line, text = clean.line, clean.line.text.strip()
        if line.quoted and clean.in_box:
            self._withhold(line, "it is inside a box. Move it out to show it")
        if line.in_quote or clean.within is not Use.OPEN or line.role is not Role.TEXT:
            return
        # Before any quote, a line such as **Location:** the docks only describes the thing.
        describes = not self._has_shown and re.match(r"\*\*[^*]++\*\*.", text)
        if looks_like_heading(line.text) and not describes:
            message = (
                f"{quoted(text)} is plain text, and no quote below it is shown. To make a thing, begin it with ##."
            )
            self._problems.append(Problem(line.number, message, Fault.HEADING))
            self._keys = set()
        elif not ((self._has_text or text[1:3].istitle()) and _LONE_TAG.fullmatch(text)):
            return
        self._held_back = f"{quoted(text)} above it may be meant as a heading. If so, begin that with ## and a space"

    def _take_setting(self, clean: CleanLine) -> bool:
        line = clean.line
        text = clean.cells[0].plain() if line.role is Role.TEXT else ""
        setting, bullet = split_key(line.text) and split_key(text), BULLET.match(text)
        if setting and setting[0] is Key.STAKES and self._follows_power():
            self.settings[-1] = replace(self.settings[-1], value=f"{self.settings[-1].value}; {setting[1]}")
            self.keep_apart(clean)
            return True
        setting = setting if setting and setting[0] in self._keys else None
        if self._list_key and bullet and self._is_beneath(self._list_key[1].line, line, bool(setting)):
            setting = self._list_key[0], text[bullet.end() :]
        else:
            self._end_list()
            self._list_key = (setting[0], clean) if setting and not setting[1] else None
        if setting:
            self.settings += (
                [Setting(*setting, line.number, "" if self._list_key else tidy(clean.text(Use.OPEN)))]
                if setting[1]
                else []
            )
            self.keep_apart(clean)
        return bool(setting)

    def _follows_power(self) -> bool:
        return bool(self.settings) and self.settings[-1].key is Key.POWER and ";" not in self.settings[-1].value

    def _is_beneath(self, key_line: SourceLine, bullet: SourceLine, is_setting: bool) -> bool:
        return _indent(bullet.text) > _indent(key_line.text) or not (is_setting or BULLET.match(key_line.text))

    def _end_list(self) -> None:
        """Ends a setting's bulleted list. A key with no value and no bullets is kept as secret text."""
        if self._list_key:
            clean = self._list_key[1]
            if not self.settings or self.settings[-1].line < clean.line.number:
                self.keep_secret(clean.text(Use.OPEN), clean.line.number)
        self._list_key = None


def _has(clean: CleanLine, uses: Use) -> bool:
    pictures = (use for cell in clean.cells for use, _ in cell.pictures)
    is_rule = clean.line.role is Role.ROW and clean.within in uses
    return is_rule or not is_blank(clean.text(uses)) or any(use in uses for use in pictures)
