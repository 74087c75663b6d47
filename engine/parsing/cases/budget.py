"""Counts how much of each limit a case has used, over all of its files."""

from markdown_it.token import Token

from engine import limits
from engine.errors import Refusal
from engine.parsing.cases.outline import Files

# Enough for a whole thing in one line or passage, with every character escaped.
MAX_TYPED = limits.THING_TEXT * 8
# Each token costs time and memory. A list item takes five, so the longest list allowed still fits.
_MAX_MARKS = limits.CASE_LINES * 5 + 10_000
MAX_NESTING = 100


class TooMuch(Refusal):
    """A case as a whole is past a limit."""

    def __init__(self, most: str) -> None:
        super().__init__(f"A case can have at most {most}. Split it into two files.")
        self.most = most


def too_much_text() -> TooMuch:
    return TooMuch(f"{limits.CASE_BYTES >> 20} MiB of text")


def too_many_things() -> TooMuch:
    return TooMuch(f"{limits.CASE_THINGS:,} things, one to a heading")


class Budget:
    """Counts a case's text against the limits, and numbers its lines across all files."""

    def __init__(self) -> None:
        self.files = Files()
        self._marks = 0

    def add_file(self, path: str, text: str) -> tuple[list[str], int]:
        """Counts a file. Returns its lines, and the number of the first."""
        lines, first = text.splitlines() or [""], len(self.files.lines) + 1
        self.files.lines += lines
        if len(self.files.lines) > limits.CASE_LINES:
            raise TooMuch(f"{limits.CASE_LINES:,} lines")
        self.files.paths.append(path)
        self.files.first_lines.append(first)
        for number, line in enumerate(lines, first):
            if len(line) > MAX_TYPED:
                raise self.too_long(number)
        # A bracket is the slowest mark to parse.
        self.add_marks(4 * text.count("[") + text.count("<") + text.count("*") + text.count("_"))
        return lines, first

    def add_marks(self, count: int) -> None:
        self._marks += count
        if self._marks > _MAX_MARKS:
            raise TooMuch("some tens of thousands of links, list items, table cells and other marks")

    def too_long(self, line: int) -> Refusal:
        return Refusal(
            f"The passage at {self.files.describe(line)} has more than {limits.THING_TEXT:,} characters. "
            "Divide it with blank lines, and close any code fence in it."
        )

    def too_deep(self, line: int) -> Refusal:
        return Refusal(
            f"Lists, quotes or boxes lie too deep in one another at {self.files.describe(line)}. Close some."
        )


class Tokens(list[Token]):
    """The token list for markdown-it. It raises at our limits, because at its own it would silently drop text."""

    def __init__(self, budget: Budget, first_line: int) -> None:
        self._budget, self._first_line = budget, first_line

    def append(self, token: Token) -> None:
        self._budget.add_marks(1)
        if token.level >= MAX_NESTING - 2:
            raise self._budget.too_deep(self._first_line + next(each.map[0] for each in reversed(self) if each.map))
        super().append(token)
