"""Tracks the comments, spoilers and boxes that are open at each point of a file. They can span many blocks."""

from collections.abc import Collection
from enum import Flag, auto
from typing import NamedTuple

from engine.parsing.cases.outline import Fault, Problem

COMMENTS, SPOILERS, REGION = ("<!--", "%%"), ("||", ">!"), "gm-only"
_MAX_OPEN = 100


class Use(Flag):
    """Who some words are for."""

    OPEN = auto()  # for whoever its line is for
    READ_ALOUD = auto()
    HIDDEN = auto()
    COMMENT = auto()  # kept as separate secret text
    LABEL = auto()  # a tag, a field or a caption, also kept as separate secret text
    MARKUP = auto()  # kept in secret text, and removed from text to be shown
    BEHIND = auto()  # the content of that markup, such as a URL, kept as secret text when the markup is removed


SEEN = Use.OPEN | Use.READ_ALOUD


class Span(NamedTuple):
    """An open comment, spoiler or box. `name` is its opening mark or tag, and `key` is unique in its file."""

    name: str
    use: Use
    line: int
    key: int


class Spans:
    """The open spans. `never_closed` are those that an earlier pass found unclosed; such a box is always secret."""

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
        """Whether a box is hiding the text.

        That gets a warning, unlike a comment or a spoiler, which is meant to hide.
        """
        return self.use is Use.HIDDEN and not any(span.name in (*SPOILERS, REGION) for span in self.open)

    @property
    def in_style_sheet(self) -> bool:
        return any(span.name in ("style", "script") and span.key not in self._never_closed for span in self.open)

    def open_boxes(self) -> list[Span]:
        return [span for span in self.open if span.name not in (*COMMENTS, *SPOILERS)]

    def begin(self, name: str, use: Use, line: int) -> None:
        """Opens a span, unless this is inside a comment."""
        if self.use is not Use.COMMENT and not self.is_too_deep:
            self._count += 1
            is_doubtful = use is Use.READ_ALOUD and self._count in self._never_closed
            self._keep([*self.open, Span(name, Use.HIDDEN if is_doubtful else use, line, self._count)])

    def end(self, name: str) -> bool:
        """Closes the latest span with this name, and returns whether there was one.

        In a comment, only that can close.
        """
        spans = self.open[-1:] if self.use is Use.COMMENT else self.open
        span = next((each for each in reversed(spans) if each.name == name), None)
        self._keep([each for each in self.open if each is not span])
        return bool(span)

    def end_section(self) -> None:
        """At a heading, closes open spoilers and boxes that are never closed. An open comment continues."""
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
