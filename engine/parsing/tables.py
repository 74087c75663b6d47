"""Parses a table that was pasted or saved from a book, a list, a spreadsheet or Markdown.

Every word ends up in a row, or is set aside and reported, or else the table is refused with a line number.

1. Front matter, headings, comments, code fences and block ids are set aside. JSON is refused.

2. A table is in columns, or numbered, or bulleted, or else has one row on each line. Numbered rows may share lines.

3. Text above the first number or bullet is set aside, and so is text after the last one and a blank line. In a plain
list, a first line is a title only if it ends in a colon or has only words such as Fear, Effects and Table.

4. In a numbered or bulleted list, a line continues the row above if it is indented or begins in lower case. So does a
line like "2 rounds", if the row above ends in a word like "for".

5. If there are several columns of text, those headed Name, Effect, Result or similar are joined, and the rest are set
aside. With no such header, all are joined.

6. Numbers must rise with no gap or repeat. If they start at 0 or 1, a row's weight is how many numbers it has.
Otherwise they must cover dice such as 2d6 or d66, whose odds give the weights. Adjacent rows with the same text are
merged.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from engine import limits
from engine.errors import Refusal, quoted
from engine.model.tables import Row
from engine.parsing.table_columns import TableLine, is_label, one_row_to_a_line, read_columns
from engine.parsing.table_numbers import NUMBERS, WrittenRow, weigh

# These allow for long rows that wrap, and limit the work on a large input.
_MAX_CHARACTERS = limits.TABLE_ROWS * limits.EFFECT * 4
_MAX_LINES = limits.TABLE_ROWS * 10
_LONGEST_LINE = limits.EFFECT * 5

_JSON = re.compile(r"""\s*(?:\{\s*["}]|\[\s*(?:[{\[]|"(?:[^"\\\n]|\\.)*"\s*[,\]]))""")
_NOT_ROWS = re.compile(
    r"\A\s*---[ \t]*\n(?=[\w -]{1,60}:).{0,5000}?\n(?:---|\.\.\.)[ \t]*$"  # front matter
    r"|<!--.{0,5000}?-->|%%.{0,5000}?%%"
    r"|^ {0,3}(?:#{1,6} (?![ \t]*[,;|\t])|```|~~~|sep=.$|> ?\[!)[^\n]*"
    r"|^[^\n]{1,200}(?=\n===+[ \t]*$)"  # an underlined heading
    r"|(?<!\S)\^[a-zA-Z0-9-]+(?=[ \t]*$)",
    re.DOTALL | re.MULTILINE,
)
_BLANK = re.compile(r"""[-–—=_*+|:,;"\s>]*""")
_INVISIBLE = str.maketrans("", "", "\ufeff\u200b")
_BOLD = re.compile(r"\*\*([^*]+)\*\*")
_ESCAPED = re.compile(r"\\([-.*_#+!|()\[\]<>~=&])")
_BULLET = re.compile(r"(?:[-*+–—·] |[•◦▪●] ?)(?:\[[ x]\] )?")
_NUMBERED = re.compile(
    rf"[(\[#]?(?P<numbers>(?>{NUMBERS}))"
    r"(?P<mark>$|(?:[ )\]|–—]|[.:,;](?![0-9])|-(?![a-z0-9]))(?:[ ):\]|]|\.(?!\.)|[-–—](?![0-9]))*)(?P<text>.*)"
)
_ENDS_MID_SENTENCE = re.compile(r"\b(?:for|of|by|to|than|the|next|and|or|within|after|every|(?:lose|take|gain)s?)$")
_SEVERAL_ROWS = re.compile(r"[;•|]|,.*,|\. .*\. ")
_CSV_QUOTED = re.compile(r'"((?:[^"]|"")*)"')
_TITLE_WORDS = frozenset({"fear", "vitality", "table", "tables", "random", "my", "our", "the", "of", "list"})


class TableReading(NamedTuple):
    """A parsed table: its rows, the text that was set aside, and the dice that gave the weights (empty for one die)."""

    rows: tuple[Row, ...]
    aside: tuple[TableLine, ...]
    dice: str


def _too_long() -> Refusal:
    return Refusal(f"A table has at most {limits.TABLE_ROWS} rows of {limits.EFFECT} characters. Shorten it.")


def _source(text: str, first_line: int) -> tuple[dict[int, str], list[TableLine]]:
    """Each line by number, with headings, comments and the like removed; and the text that was removed."""
    if len(text) > _MAX_CHARACTERS or text.count("<!--") + text.count("%%") > _MAX_LINES:
        raise _too_long()
    text = "\n".join(text.translate(_INVISIBLE).splitlines())
    if _JSON.match(text):
        raise Refusal("That is JSON, not a table. Put one row on each line, or save it as CSV.")
    if sum(not _BLANK.fullmatch(line) for line in text.split("\n")) > _MAX_LINES:
        raise _too_long()
    aside = list[TableLine]()

    def set_aside(match: re.Match[str]) -> str:
        start = first_line + text.count("\n", 0, match.start())
        aside.extend(TableLine(number, part) for number, part in enumerate(match[0].split("\n"), start))
        return "\n" * match[0].count("\n")

    return dict(enumerate(_NOT_ROWS.sub(set_aside, text).split("\n"), first_line)), aside


def _lines(source: dict[int, str]) -> list[TableLine]:
    lines = [TableLine(number, text) for number, text in source.items() if not _BLANK.fullmatch(text)]
    for number, text in lines:
        if len(text) > _LONGEST_LINE:
            raise Refusal(f"Line {number} is too long. A row can have at most {limits.EFFECT} characters.")
    return [TableLine(number, _BOLD.sub(r"\1", text.removeprefix("> "))) for number, text in lines]


def _bare(line: TableLine) -> str:
    """The line's text without its bullet or Markdown escapes."""
    text = _ESCAPED.sub(r"\1", " ".join(line.text.split()).strip("| "))
    return text[bullet.end() :] if (bullet := _BULLET.match(text)) else text


def _reads_as_prose(match: re.Match[str]) -> bool:
    """Whether the leading number is part of a sentence, as in "2 fingers go numb"."""
    return match["mark"] == " " and match["text"][:1].islower()


def _is_numbered(lines: list[TableLine]) -> bool:
    matches = [match for line in lines if (match := _NUMBERED.fullmatch(_bare(line)))]
    marked = [match["numbers"] for match in matches if not _reads_as_prose(match)]
    begins_at_one = any(re.match(r"0?1\b", _bare(line)) for line in lines[:2])
    if len(marked) > 1 or (marked and begins_at_one):
        return True
    return len(matches) > 1 and len(matches) * 2 > len(lines)


def _indent(line: TableLine) -> int:
    return len(line.text.expandtabs(4)) - len(line.text.expandtabs(4).lstrip())


def _row_begun_by(line: TableLine, above: WrittenRow | None, *, numbered: bool) -> WrittenRow | None:
    """The row that this line begins, if it begins one."""
    if not numbered:
        return WrittenRow(line.number, "", _bare(line)) if _BULLET.match(" ".join(line.text.split())) else None
    match = _NUMBERED.fullmatch(_bare(line))
    if not match or (above and _reads_as_prose(match) and (not above.text or _ENDS_MID_SENTENCE.search(above.text))):
        return None
    return WrittenRow(line.number, match["numbers"], match["text"])


def _marked_list(
    lines: list[TableLine], source: dict[int, str], *, numbered: bool
) -> tuple[list[WrittenRow], list[TableLine]]:
    """Parses a numbered or bulleted list into its rows and the lines that are set aside."""
    rows, aside, below, margin = list[WrittenRow](), list[TableLine](), list[TableLine](), 0
    for line in lines:
        above, text = rows[-1] if rows else None, _bare(line)
        after_gap = not source.get(line.number - 1, "").strip()
        if row := _row_begun_by(line, above, numbered=numbered):
            if below:
                raise _unmarked(below[0], numbered=numbered)
            rows.append(row)
            margin = _indent(line)
        elif above is None:
            aside.append(line)
        elif not below and (not above.text or _indent(line) > margin + 1 or _continues_row(text)):
            rows[-1] = above._replace(text=f"{above.text} {text}".strip())
        elif below or after_gap:
            below.append(line)
        else:
            raise _unmarked(line, numbered=numbered)
    return rows, aside + below


def _continues_row(text: str) -> bool:
    match = _NUMBERED.fullmatch(text)
    return _reads_as_prose(match) if match else text[:1].islower()


def _unmarked(line: TableLine, *, numbered: bool) -> Refusal:
    mark = "number" if numbered else "bullet"
    return Refusal(
        f"Line {line.number}, {quoted(line.text)}, has no {mark} though others do. "
        "Give it one, or join it to the line above."
    )


def _plain_list(lines: list[TableLine]) -> tuple[list[WrittenRow], list[TableLine]]:
    """Parses one row per line into rows and title lines. It also reads the quoted cells of a one-column CSV."""
    rows = list[WrittenRow]()
    for line in lines:
        text = _bare(line).rstrip(",;")
        above = rows[-1].text if rows else ""
        if above.startswith('"') and above.count('"') % 2:
            rows[-1] = rows[-1]._replace(text=f"{above} {text}")
        else:
            rows.append(WrittenRow(line.number, "", text))
    for at, row in enumerate(rows):
        if cell := _CSV_QUOTED.fullmatch(row.text):
            rows[at] = row._replace(text=cell[1].replace('""', '"'))
    titles = []
    while len(rows) > 1 and (rows[0].text.endswith(":") or is_label(rows[0].text, _TITLE_WORDS)):
        title = rows.pop(0)
        titles.append(TableLine(title.line, title.text))
    if len(rows) == 1 and _SEVERAL_ROWS.search(rows[0].text):
        raise Refusal(
            f"Line {rows[0].line} looks like several rows. Put one on each line; or, if it is one, number it 1."
        )
    return rows, titles


def _list(lines: list[TableLine], source: dict[int, str]) -> tuple[list[WrittenRow], list[TableLine]]:
    numbered = _is_numbered(lines)
    bullets = sum(bool(_row_begun_by(line, None, numbered=False)) for line in lines)
    if numbered or bullets > 1 or (bullets and len(lines) <= 2):
        return _marked_list(lines, source, numbered=numbered)
    return _plain_list(lines)


def _merged_rows(rows: list[WrittenRow], weights: list[int]) -> tuple[Row, ...]:
    merged = list[Row]()
    for row, weight in zip(rows, weights, strict=True):
        text = limits.one_line(f"Line {row.line}", row.text, limits.EFFECT)
        if not text:
            raise Refusal(f"Line {row.line} has no text for its row. Put it on the same line as the number.")
        above = merged.pop().weight if merged and merged[-1].text == text else 0
        merged.append(Row(text=text, weight=above + weight))
    return tuple(merged)


def read_table(text: str, first_line: int = 1) -> TableReading:
    """Parses a table. If the text is part of a longer file, `first_line` is its line number there."""
    source, aside = _source(text, first_line)
    lines = _lines(source)
    if columns := read_columns(lines, source):
        rows = [e._replace(text=_ESCAPED.sub(r"\1", e.text.replace("<br>", " "))) for e in columns.rows]
        weights, unused = columns.weights, columns.aside
    else:
        rows, unused = _list(one_row_to_a_line(lines), source)
        weights = []
    if not rows:
        raise Refusal("That table has no rows. Put one on each line.")
    if len(rows) > limits.TABLE_ROWS:
        raise _too_long()
    aside = sorted(
        TableLine(n, " ".join(unused_text.split()))
        for n, unused_text in aside + unused
        if not _BLANK.fullmatch(unused_text)
    )
    dice = ""
    if any(row.numbers for row in rows):
        weights, dice = weigh(rows, " ".join(line.text for line in aside if line.number < rows[0].line))
    return TableReading(_merged_rows(rows, weights or [1] * len(rows)), tuple(aside), dice)


def table_lines(rows: Sequence[Row]) -> list[tuple[str, str]]:
    """Each row with its number or range, as `read_table` reads them."""
    lines, top = [], 0
    for row in rows:
        lines.append((f"{top + 1}–{top + row.weight}" if row.weight > 1 else str(top + 1), row.text))
        top += row.weight
    return lines
