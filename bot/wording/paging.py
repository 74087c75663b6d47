"""Splits long text and lists into pages."""

from collections.abc import Sequence
from itertools import zip_longest

from bot.messages.fitting import fits
from bot.messages.replies import Button, Control
from engine import limits
from engine.model.passages import Passage, pictures_of, text_of

# Less than a form's box holds, so that a user has room to add to a page.
_PIECE = 3_400
PICTURES_TO_A_PAGE = 4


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


def page_buttons(control: Control, subject: int, page: int, *, more: bool) -> list[Button]:
    newer = [control.button("Newer", subject, page - 1)] if page else []
    return [*newer, control.button("Older", subject, page + 1)] if more else newer


def paged(title: str, page: int) -> str:
    return f"{title}, newest first{f' · page {page + 1}' if page else ''}"
