"""Comments, spoilers and boxes. They run over many blocks, so those that are open are tracked through a file."""

from collections.abc import Collection
from enum import Flag, auto
from typing import NamedTuple

from engine.parsing.cases.outline import Fault, Problem

COMMENTS, SPOILERS, REGION = ("<!--", "%%"), ("||", ">!"), "gm-only"
_MAX_OPEN = 100


class Use(Flag):
    """Who some words are for."""

    OPEN = auto()  # whoever their line is for
    READ_ALOUD = auto()
    HIDDEN = auto()
    COMMENT = auto()  # kept apart from any text
    LABEL = auto()  # a tag, a field or a caption, which is kept apart too
    MARKUP = auto()  # part of secret text, and left out of text to be shown
    BEHIND = auto()  # what that markup holds, which is kept apart in its place


SEEN = Use.OPEN | Use.READ_ALOUD


class Span(NamedTuple):
    """`name` is its opening mark or its tag. `key` tells it from every other in its file."""

    name: str
    use: Use
    line: int
    key: int


class Spans:
    """`never_closed` has those that an earlier pass over the file left open. Such a box shows nothing."""

    def __init__(self, never_closed: Collection[Span] = ()) -> None:
        self.open: list[Span] = []
        self.problems: list[Problem] = []
        self.use = Use.OPEN
        self._never_closed = {span.key for span in never_closed}
        self._count = 0

    @property
    def is_too_deep(self) -> bool:
        return len(self.open) > _MAX_OPEN

    @property
    def in_secret_box(self) -> bool:
        """An author expects a comment or a spoiler to hide a quote, but may not expect a box to."""
        return self.use is Use.HIDDEN and not any(span.name in (*SPOILERS, REGION) for span in self.open)

    @property
    def in_style_sheet(self) -> bool:
        return any(span.name in ("style", "script") and span.key not in self._never_closed for span in self.open)

    def open_boxes(self) -> list[Span]:
        return [span for span in self.open if span.name not in (*COMMENTS, *SPOILERS)]

    def begin(self, name: str, use: Use, line: int) -> None:
        """Nothing begins inside a comment."""
        if self.use is not Use.COMMENT and not self.is_too_deep:
            self._count += 1
            is_doubtful = use is Use.READ_ALOUD and self._count in self._never_closed
            self._keep([*self.open, Span(name, Use.HIDDEN if is_doubtful else use, line, self._count)])

    def end(self, name: str) -> bool:
        """Whether that ended one. Inside a comment, only its own end counts."""
        spans = self.open[-1:] if self.use is Use.COMMENT else self.open
        span = next((each for each in reversed(spans) if each.name == name), None)
        self._keep([each for each in self.open if each is not span])
        return bool(span)

    def end_section(self) -> None:
        """A spoiler or a box that is never closed ends at a heading. A comment hides all that follows."""
        if self.use is not Use.COMMENT:
            ended = [span for span in self.open if span.name in SPOILERS or span.key in self._never_closed]
            self._keep([span for span in self.open if span not in ended])
            self._report(ended, "the rest of that section")

    def end_file(self) -> None:
        self._report(self.open, "all that follows")

    def _keep(self, spans: list[Span]) -> None:
        self.open, uses = spans, {span.use for span in spans}
        self.use = next((use for use in (Use.COMMENT, Use.HIDDEN, Use.READ_ALOUD) if use in uses), Use.OPEN)

    def _report(self, spans: list[Span], reach: str) -> None:
        for span in spans:
            what = span.name if span.name in (*COMMENTS, *SPOILERS) else "This box"
            message = f"{what} is never closed, so {reach} is secret text. Close it."
            self.problems += [] if span.use is Use.OPEN else [Problem(span.line, message, Fault.UNCLOSED)]
