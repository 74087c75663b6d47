"""Splits long text and lists into pages."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import TypeVar

from bot.messages.fitting import fits
from bot.messages.replies import Button, Control
from engine import limits
from engine.model.passages import Passage, pictures_of, text_of

T = TypeVar("T")

# Less than a form's box holds, so that a user has room to add to a page.
_PIECE = 3_400
PICTURES_TO_A_PAGE = 4
NEWER_AND_OLDER = {"Newer": -1, "Older": 1}


def pieces(text: str) -> list[str]:
    """Splits text into pieces that join back exactly. It breaks between paragraphs, lines or words if it can."""
    if fits(text, limits.NOTE):
        return [text]
    found = []
    while not fits(text, _PIECE):
        most = text.encode("utf-16-le")[: 2 * _PIECE].decode("utf-16-le", "ignore")
        breaks = (most.rfind(gap, len(most) // 2) + len(gap) for gap in ("\n\n", "\n", ". ", " "))
        end = next((end for end in breaks if end > len(most) // 2), len(most))
        found.append(text[:end])
        text = text[end:]
    return [*found, text]


def passage_pages(passages: Sequence[Passage]) -> list[tuple[str, tuple[str, ...]]]:
    """The text and the pictures of each page."""
    text, pictures = text_of(passages), pictures_of(passages)
    groups = [pictures[at : at + PICTURES_TO_A_PAGE] for at in range(0, len(pictures), PICTURES_TO_A_PAGE)]
    return [((piece or "").strip(), group or ()) for piece, group in zip_longest(pieces(text) if text else [], groups)]


def page_buttons(steps: Mapping[str, int], number: int, last: int, control: Control, *values: int) -> list[Button]:
    """A button for each of the `steps` that leads to a page. The page's number is the control's last value."""
    return [control.button(label, *values, number + by) for label, by in steps.items() if 0 <= number + by <= last]


def page_of(items: Sequence[T], number: int, size: int) -> tuple[Sequence[T], int, int]:
    """A page's items, its number, and the last page's number. A number past the end gives the last page."""
    last = max(len(items) - 1, 0) // size
    number = min(number, last)
    return items[number * size : (number + 1) * size], number, last
