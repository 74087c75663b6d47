"""A table in columns: a spreadsheet's rows, a Markdown pipe table, or a list with several numbered rows on a line."""

import csv
import re
from itertools import pairwise
from typing import NamedTuple

from engine import limits
from engine.errors import Refusal, quoted
from engine.names import words
from engine.parsing.table_numbers import NUMBERS, WrittenRow

_ROLL_WORDS = {"roll", "rolls", "die", "dice", "range", "number", "no", "from", "to", "min", "max", "low", "high"}
_WEIGHT_WORDS = {"weight", "chance", "odds"}
_TEXT_WORDS = {"name", "title", "effect", "effects", "result", "results", "outcome", "description", "text", "entry"}
_LABEL_WORDS = _ROLL_WORDS | _WEIGHT_WORDS | _TEXT_WORDS
_MAX_COLUMNS = 50
_DIE = re.compile(r"[0-9]?d[0-9]*")
_NUMBER_CELL = re.compile(rf"[(\[#']?({NUMBERS})[.):\]%]?")
_LIST_ITEM = re.compile(rf"(?:[-*+•]|{NUMBERS}[.):]|{NUMBERS}(?= [^a-z])) ")
_PIPE_RULE = re.compile(r"(?=.*\|)(?=.*-)[-|: ]+")
_NUMBERS = r"(?P<low>[0-9]{1,3})(?: ?[-–] ?(?P<high>[0-9]{1,3}))?"
_FIRST = re.compile(rf"\s*{_NUMBERS}(?P<mark>[.):]| [-–—](?= )|)(?=\s)")


class TableLine(NamedTuple):
    """A piece of the text, with the number of its first line."""

    number: int
    text: str


class Columns(NamedTuple):
    """The contents of a table in columns. `weights` is empty unless a column gave them. `aside` is unused text."""

    rows: list[WrittenRow]
    weights: list[int]
    aside: list[TableLine]


class _Cells(NamedTuple):
    line: TableLine
    cells: list[str]

    def cell(self, at: int) -> str:
        return self.cells[at] if at < len(self.cells) else ""


def is_label(text: str, also: frozenset[str] = frozenset()) -> bool:
    """Whether the text has only words that are used in column headers."""
    parts = words(text)
    return bool(parts) and all(word in _LABEL_WORDS or word in also or _DIE.fullmatch(word) for word in parts)


def _records(lines: list[TableLine], delimiter: str) -> list[_Cells]:
    if delimiter == "|":
        split = [(line, re.split(r"(?<!\\)\|", line.text.strip().removeprefix("|"))) for line in lines]
    else:
        split, start = [], 0
        reader = csv.reader((f"{line.text}\n" for line in lines), delimiter=delimiter, skipinitialspace=True)
        for cells in reader:
            whole = " ".join(line.text for line in lines[start : reader.line_num])
            split.append((TableLine(lines[start].number, whole), cells))
            start = reader.line_num
    return [_Cells(line, [" ".join(cell.split()) for cell in cells]) for line, cells in split]


def _filled(record: _Cells) -> list[str]:
    return [cell for cell in record.cells if cell]


def _has_numbers(record: _Cells) -> bool:
    return any(map(_NUMBER_CELL.fullmatch, record.cells))


def _is_header(record: _Cells) -> bool:
    cells = _filled(record)
    if len(cells) < 2 or _has_numbers(record):
        return False
    # "No, not again" is a sentence.
    if re.search("[,;] ", record.line.text):
        return all(map(is_label, cells)) and len(set(map(str.lower, cells))) > 1
    return any(map(is_label, cells))


def _is_list_item(record: _Cells) -> bool:
    if re.match("[0-9]+(?:, ?[0-9]+)+[.:)]? [A-Z]", record.line.text):
        return True
    return bool(_LIST_ITEM.match(record.cell(0))) and not _NUMBER_CELL.fullmatch(record.cell(0))


def _number_columns(body: list[_Cells]) -> list[int]:
    """The indexes of the columns in which at least half of the rows have a number."""
    width = min(max(len(record.cells) for record in body), _MAX_COLUMNS)
    found = [sum(bool(_NUMBER_CELL.fullmatch(record.cell(at))) for record in body) for at in range(width)]
    return [at for at, count in enumerate(found) if count * 2 >= len(body)]


def _find_body(records: list[_Cells], ruled: set[int]) -> tuple[int, _Cells | None] | None:
    """The index of the first row, and the header if there is one. None if the text does not look like columns."""
    for at, record in enumerate(records):
        below = records[at + 1 :]
        if len(records) == 1 and _is_header(record):
            raise Refusal("That table has a header and no rows. Put one on each line below it.")
        if below and not _has_numbers(record) and (record.line.number in ruled or _is_header(record)):
            listed = all(_is_list_item(row) and len(row.cells) < 2 for row in below[:2])
            return None if listed and record.line.number not in ruled else (at + 1, record)
        if _has_numbers(record) and len(_filled(record)) > 1:
            numeric = _number_columns(records[at:])
            in_columns = 0 in numeric or (numeric and len(below) > at)
            if not in_columns or any(map(_is_list_item, records)):
                return None
            headed = at and len(_filled(records[at - 1])) >= len(_filled(record))
            return at, records[at - 1] if headed else None
    return None


def _columns_headed(header: _Cells | None, columns: list[int], names: set[str]) -> list[int]:
    return [at for at in columns if header and names.intersection(words(header.cell(at)))]


def _roll_columns(header: _Cells | None, numeric: list[int]) -> list[int]:
    """The column of roll numbers, or the two columns with the ends of a range."""
    ends = _columns_headed(header, numeric, {"from", "min", "low"})
    ends += _columns_headed(header, numeric, {"to", "max", "high"})
    if len(ends) == 2:
        return ends
    rolls = [at for at in numeric if header and is_label(header.cell(at))] or numeric
    if len(rolls) > 1:
        raise Refusal("That table has several columns of numbers. Keep one, or head the right one Roll.")
    return rolls


def _number(cell: str) -> str:
    match = _NUMBER_CELL.fullmatch(cell)
    return match[1] if match else cell


def _weight(record: _Cells, at: int) -> int:
    match = re.fullmatch(r"([1-9][0-9]{0,3})(?:[.,]0+)?", _number(record.cell(at)))
    if not match:
        raise Refusal(f"Line {record.line.number} has the weight {quoted(record.cell(at))}. Use 1 to 9,999.")
    return int(match[1])


def _joined(cells: list[str]) -> str:
    """The cells joined as `Name: description`."""
    *names, last = [cell for cell in cells if cell] or [""]
    return " ".join([*(name if name[-1] in ".:!?" else f"{name}:" for name in names), last])


def _with_last_cell_joined(record: _Cells, width: int, delimiter: str) -> _Cells:
    """The row with any extra cells joined to its last column. They come from unquoted commas in the text."""
    rest = [cell for cell in record.cells[width - 1 :] if cell]
    if len(rest) > 1 and rest[0].isdigit():
        raise Refusal(f"Line {record.line.number} has several columns of numbers. Write a range like 4-5, in one.")
    return _Cells(record.line, [*record.cells[: width - 1], f"{delimiter} ".join(rest)])


def _read(header: _Cells | None, body: list[_Cells], delimiter: str) -> Columns:
    limits.at_most("columns", max((record.cells for record in body), key=len), _MAX_COLUMNS)
    numeric = _number_columns(body)
    if delimiter in ",;" and (header or numeric == [0]):
        body = [_with_last_cell_joined(record, len(header.cells) if header else 2, delimiter) for record in body]
    width = max(len(record.cells) for record in body)
    used = [at for at in range(width) if any(record.cell(at) for record in body)]
    # A column headed Roll or Range is the roll column, even if a spreadsheet has changed its cells.
    if len(used) > 1:
        numeric += [at for at in _columns_headed(header, used, {"roll", "range"}) if at not in numeric][:1]
    weighted = _columns_headed(header, numeric, _WEIGHT_WORDS)[:1]
    rolls = _roll_columns(header, [at for at in numeric if at not in weighted])
    weighted = [] if rolls else weighted
    others = [at for at in used if at not in numeric]
    texts = _columns_headed(header, others, _TEXT_WORDS) or others
    texts.sort(key=lambda at: not _columns_headed(header, [at], {"name", "title"}))
    rows, aside = [], []
    for record in body:
        numbers = "-".join(filter(None, (_number(record.cell(at)) for at in rolls)))
        rows.append(WrittenRow(record.line.number, numbers, _joined([record.cell(at) for at in texts])))
        if unused := [record.cell(at) for at in used if at not in (*rolls, *weighted, *texts) and record.cell(at)]:
            aside.append(TableLine(record.line.number, ", ".join(unused)))
    return Columns(rows, [_weight(record, at) for at in weighted for record in body], aside)


def read_columns(lines: list[TableLine], source: dict[int, str]) -> Columns | None:
    """Parses lines as columns, or returns None.

    `source` has every line by number, including dividers and blank ones.
    """
    ruled = {number - 1 for number, text in source.items() if _PIPE_RULE.fullmatch(text.strip())}
    for delimiter in "|\t;,":
        records = _records(lines, delimiter)
        if found := _find_body(records, ruled if delimiter == "|" else set()):
            start, header = found
            end = len(records)
            # Prose may follow a pipe table.
            while delimiter == "|" and end > start + 1 and "|" not in records[end - 1].line.text:
                end -= 1
            columns = _read(header, records[start:end], delimiter)
            return columns._replace(aside=[r.line for r in records[:start] + records[end:]] + columns.aside)
    return None


class _Row(NamedTuple):
    low: int
    high: int
    line: TableLine
    after_gap: bool  # a tab or several spaces come before it


def _rows_in(line: TableLine) -> list[_Row]:
    """The numbered rows in a line.

    A later number starts a row if it has the first one's punctuation. With no punctuation, a capital must follow it.
    """
    if not (first := _FIRST.match(line.text)):
        return []
    follows = r"\S" if first["mark"] else r"[^\W\da-z]"
    later = re.compile(rf"(?<=[^\s0-9])(?P<gap>\s+){_NUMBERS}{re.escape(first['mark'])}(?=\s+{follows})")
    starts = [first, *later.finditer(line.text, first.end() + 1)]
    ends = [*(match.start() for match in starts[1:]), None]
    return [
        _Row(
            # Percentile dice show their highest number as 00.
            int(match["low"]) or (0 if match is first else 100),
            int(match["high"] or match["low"]),
            TableLine(line.number, line.text[match.start("low") : end].rstrip(",; ")),
            match is not first and match["gap"] != " ",
        )
        for match, end in zip(starts, ends, strict=True)
    ]


def _rows_share_lines(numbered: list[list[_Row]]) -> bool:
    """Whether the numbers in the middle of lines really start rows.

    The 10 in "Fear rises by 10. Run" does not, as it is out of sequence.
    """
    if not numbered or len(numbered[0]) < 2:
        return False
    if len(numbered) == 1:
        return True
    top, firsts = numbered[0], {rows[0].low for rows in numbered}
    due = {top[0].high + 1, numbered[-1][0].high + 1} - firsts
    several = [rows for rows in numbered if len(rows) > 1]
    in_order = all(left.low < right.low for rows in several for left, right in pairwise(rows))
    if any(row.low in due for row in top[1:]):
        return len(several) > 1 or top[1].after_gap
    return in_order and all(rows[1].after_gap and rows[1].low not in firsts for rows in several)


def one_row_to_a_line(lines: list[TableLine]) -> list[TableLine]:
    """The lines with each numbered row on its own line, sorted by number."""
    found = {at: rows for at, line in enumerate(lines) if (rows := _rows_in(line))}
    if not _rows_share_lines(list(found.values())):
        return lines
    first, last = min(found), max(found)
    for at in range(first + 1, min(last + 2, len(lines))):
        if at not in found and (at < last or lines[at].number == lines[last].number + 1):
            raise Refusal(
                f"I can't tell which row line {lines[at].number}, {quoted(lines[at].text)}, belongs to, "
                "as this table has several rows on a line. Put one row on each line."
            )
    rows = sorted((row for rows in found.values() for row in rows), key=lambda row: row.low)
    return [*lines[:first], *(row.line for row in rows), *lines[last + 1 :]]
