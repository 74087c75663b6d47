"""A note of any length as pages, each of which fits a message and a form's box."""

from itertools import zip_longest
from typing import NamedTuple

from bot.messages.fitting import fits, length
from engine import limits
from engine.model.notes import Note

# Less than a form's box holds, so that a page can be added to.
_PIECE = 3_400
_PICTURES_TO_A_PAGE = 4


class PagePart(NamedTuple):
    """What one page shows of one half of a note. `at` counts the pieces of that half."""

    secret: bool
    at: int
    text: str
    pictures: tuple[str, ...]


def pieces(text: str) -> list[str]:
    """Joined, they are the text again. They part between paragraphs, lines or words where they can."""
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


def with_piece(text: str, at: int, new: str) -> str:
    """The gaps on each side of the piece stay, since a form trims what is typed."""
    parts = pieces(text)
    old = parts[at]
    parts[at] = old.replace(old.strip(), new.strip(), 1)
    return "".join(parts)


def page_parts(text: str, pictures: tuple[str, ...], *, secret: bool = False) -> list[PagePart]:
    groups = [pictures[at : at + _PICTURES_TO_A_PAGE] for at in range(0, len(pictures), _PICTURES_TO_A_PAGE)]
    pairs = zip_longest(pieces(text) if text else [], groups)
    return [PagePart(secret, at, piece or "", group or ()) for at, (piece, group) in enumerate(pairs)]


def shown_parts(note: Note) -> list[PagePart]:
    return page_parts(note.text, note.pictures)


def pages(note: Note) -> list[list[PagePart]]:
    """The halves share a page if there is room, and if there can be no doubt which half a picture is in."""
    shown, kept = shown_parts(note), page_parts(note.secret, note.secret_pictures, secret=True)
    if shown and kept and not (shown[-1].pictures and kept[0].pictures):
        # The shown half is then a quotation, with a mark on each line.
        size = length(shown[-1].text + kept[0].text) + 2 * shown[-1].text.count("\n")
        if size <= limits.NOTE:
            return [*([part] for part in shown[:-1]), [shown[-1], kept[0]], *([part] for part in kept[1:])]
    return [[part] for part in (*shown, *kept)] or [[]]
