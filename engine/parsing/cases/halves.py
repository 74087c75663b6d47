"""Makes a thing's settings and passages from its lines. A line is secret unless it is quoted and beyond doubt."""

import re
from dataclasses import replace
from itertools import groupby, zip_longest

from engine.errors import quoted
from engine.model.passages import split_text
from engine.parsing.cases.blocks import Line, Role, Use
from engine.parsing.cases.budget import MAX_TYPED, Budget
from engine.parsing.cases.inline import CELL, GAP, NEW_LINE, SEPARATOR, Cleaned, Cleaner, tidy
from engine.parsing.cases.outline import Fault, Key, SectionPart, Setting
from engine.parsing.cases.vocabulary import BULLET, looks_like_heading, split_key

_FIELD = re.compile(r"(?m)^( *+(?:[-*+] )?[*_]*+[\w -]++[*_]*+) *+:(?=:)")
_LONE_TAG = re.compile(r"#[^\W\d][^#/]*+")
_RULE = re.compile(rf"[\s|:{GAP}{CELL}-]*+")
# A hard break in mid-sentence, which shows that its passage's breaks are meant.
_BREAK = re.compile(r"(?<![.!?:])(?<![.!?:] )(?:\\$|<br)")


def withhold_doubtful(lines: list[Line]) -> list[Line]:
    """Withholds quoted fields, and the quotes below a line that looks like a heading: they may be another thing's.

    Returns the lines whose settings can be trusted to be this thing's.
    """
    why, trusted, has_shown, has_text = "", len(lines), False, False
    for at, line in enumerate(lines):
        text = line.text.strip()
        if line.role is Role.TAKEN:
            why, has_text = "", False
            continue
        if line.shown and (why or _FIELD.match(text)):
            line.withhold(why or "it is a field, with two colons")
        elif not line.in_quote and line.role is Role.TEXT and line.words(Use.OPEN).strip(GAP):
            # Before any quote, a line such as **Location:** the docks only describes the thing.
            is_heading = looks_like_heading(line.text) and (has_shown or not re.match(r"\*\*[^*]++\*\*.", text))
            if is_heading:
                advice = "is plain text, and no quote below it is shown. To make a thing, begin it with ##."
                line.warn(f"{quoted(text)} {advice}", Fault.HEADING)
                trusted = min(trusted, at)
            if is_heading or ((has_text or text[1:3].istitle()) and _LONE_TAG.fullmatch(text)):
                why = f"{quoted(text)} above it may be meant as a heading. If so, begin that with ## and a space"
        has_shown, has_text = has_shown or line.shown, True
    return lines[:trusted]


def _is_beneath(key_line: Line, bullet: Line, is_setting: bool) -> bool:
    above, below = (len(each.text) - len(each.text.lstrip()) for each in (key_line, bullet))
    return below > above or not (is_setting or BULLET.match(key_line.text))


def take_settings(lines: list[Line], keys: set[Key], cleaner: Cleaner) -> list[Setting]:
    """The settings in these lines, which are marked as taken. A key with no value takes the bullets beneath it."""
    settings: list[Setting] = []
    listing: tuple[Key, Line] | None = None
    for line in lines:
        if line.role is not Role.TEXT or not (listing or split_key(line.text)):
            continue
        cleaned = cleaner.clean(line.words(Use.OPEN), line.number)
        text = tidy(cleaned.plain).strip()
        key, value = (split_key(line.text) and split_key(text)) or (None, "")
        head, bullet, typed = line, BULLET.match(text), tidy(cleaned.text)
        if listing and bullet and _is_beneath(listing[1], line, key in keys):
            (key, head), value, typed = listing, text[bullet.end() :], ""
        else:
            listing = (key, line) if key and key in keys and not value else None
        if line.in_quote or head.in_quote:
            if key in keys and line is head and line.shown:
                line.warn(f"A quoted {key} line is neither used nor shown. Take away its > to use it.", Fault.SETTING)
            line.shown &= key not in keys
        elif key is Key.STAKES and settings and settings[-1].key is Key.POWER and ";" not in settings[-1].value:
            settings[-1] = replace(settings[-1], value=f"{settings[-1].value}; {value}")
            line.role = Role.TAKEN
        elif key and key in keys and value:
            settings.append(Setting(key, value, line.number, typed))
            head.role = line.role = Role.TAKEN
    return settings


def _table(text: str) -> tuple[str, str]:
    """A table as a list with one line per row, to fit a phone, and as a plain pipe table.

    In a wide table, each cell has its column's name.
    """
    rows = [row.split(CELL) for row in text.split("\n") if not ("-" in row and _RULE.fullmatch(row))]
    header, *body = [[" ".join(tidy(cell.replace(f"{NEW_LINE}- ", " ")).split()) for cell in row] for row in rows] or [
        []
    ]
    is_wide = len(header) > 2 and bool(body)
    unused = [name for at, name in enumerate(header) if name and not any(row[at : at + 1] > [""] for row in body)]
    named = [name.replace("*", "").strip(":") for name in header] if is_wide else []
    top = SEPARATOR.join(unused if is_wide else filter(None, header)).replace("**", "")
    lines = [f"**{top}**"] if top else []
    for row in body:
        cells = [f"{name}: {cell}" if name else cell for cell, name in zip_longest(row, named) if cell]
        lines += [f"- {SEPARATOR.join(cells)}"] if cells else []
    return "\n".join(lines), "\n".join(f"| {' | '.join(row)} |" for row in (header, ["-", "-"], *body))


def _passages(text: str, role: Role, like: SectionPart, *, has_rows: bool = False) -> list[SectionPart]:
    text, grid = _table(text) if role is Role.ROW else (tidy(text), "")
    text = "\n".join(map(str.rstrip, text.split("\n")))
    return [replace(like, text=each, rows=grid or each if has_rows else "") for each in split_text(text)]


def _run_parts(run: list[Line], cleaner: Cleaner, *, has_rows: bool) -> list[SectionPart]:
    """The parts that some like lines make: their passages, and then what was taken out of those, which is secret."""
    first = run[0]
    is_secret = not (first.shown or has_rows or first.role is Role.TAKEN)

    def cleaned(*uses: Use, for_players: bool = False) -> Cleaned:
        text = "\n".join(line.words(*uses) for line in run)
        if first.role is Role.CODE or not text.strip(f"\n{GAP}"):
            return Cleaned(first.number, text)
        return cleaner.clean(_FIELD.sub(r"\1", text), first.number, for_players=for_players)

    main = cleaned(Use.OPEN, Use.HIDDEN) if is_secret else cleaned(Use.OPEN, for_players=True)
    hidden, comment = cleaned() if is_secret else cleaned(Use.HIDDEN), cleaned(Use.COMMENT)
    first.problems += main.problems + hidden.problems
    secret = SectionPart(False, line=first.number)
    like = replace(secret, quoted=first.shown, may_be_wrapped=not any(_BREAK.search(line.text) for line in run))
    apart = [label for each in (main, hidden, comment) for label in each.labels.values()]
    # Put a comment in brackets, so that a setting or a beat in it has no effect.
    apart += [f"({text.strip()})" for text in tidy(comment.text).split("\n") if not _RULE.fullmatch(text)]
    return [
        *([] if first.role is Role.TAKEN else _passages(main.text, first.role, like, has_rows=has_rows)),
        *_passages(hidden.text, first.role, replace(like, quoted=False)),
        *_passages("\n".join(apart), Role.TEXT, secret),
        *(replace(picture, quoted=first.shown) for picture in main.pictures),
        *hidden.pictures,
        *comment.pictures,
    ]


def parts_of(lines: list[Line], cleaner: Cleaner, budget: Budget, *, is_table: bool) -> list[SectionPart]:
    """A thing's passages. Under a Table, plain text is rows, which players read when it is rolled."""

    def likeness(numbered: tuple[int, Line]) -> tuple[int, Role, bool, bool]:
        at, line = numbered
        return line.number - at, line.role, line.shown, line.in_quote

    parts = []
    for (*_, in_quote), numbered in groupby(enumerate(lines), likeness):
        run = [line for _, line in numbered]
        if sum(len(line.text) for line in run) > MAX_TYPED:
            raise budget.too_long(run[0].number)
        parts += _run_parts(run, cleaner, has_rows=is_table and not in_quote)
    return parts
