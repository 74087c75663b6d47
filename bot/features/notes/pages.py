"""Splits a note into pages, each of which fits one message and one form."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate

from bot.messages.fitting import length
from bot.wording.halves import DROPPED, Block, blocks, jot_blocks, needs_headings
from bot.wording.paging import PICTURES_TO_A_PAGE, pieces
from engine import limits
from engine.action.visibility import Sight
from engine.model.notes import Note
from engine.model.passages import Passage

_HEADING = 40  # the length of a heading, without its mark


@dataclass
class NotePage:
    """One page's blocks. `pieces` gives the index of the piece shown from each half, keyed by whether it is secret."""

    blocks: list[Block] = field(default_factory=list)
    pieces: dict[bool, int] = field(default_factory=dict)
    size: int = 0

    @property
    def pictured(self) -> list[Block]:
        return [block for block in self.blocks if block.passage.picture]

    def takes(self, block: Block, piece: int | None, size: int) -> bool:
        """Whether this block fits on the page.

        A page's pictures must all be from one half, so that it is clear which.
        """
        if self.blocks and self.size + size > limits.NOTE:
            return False
        if not block.passage.picture:
            return piece is None or self.pieces.get(block.secret, piece) == piece
        pictured = self.pictured
        return len(pictured) < PICTURES_TO_A_PAGE and all(each.kind == block.kind for each in pictured)


def with_piece(text: str, at: int, new: str) -> str:
    """The text with piece `at` replaced. The whitespace around it is kept, because a form trims what is typed."""
    parts = pieces(text)
    old = parts[at]
    parts[at] = old.replace(old.strip(), new.strip(), 1)
    return "".join(parts)


def _in_pieces(note: Note, every: list[Block]) -> Iterator[tuple[Block, int | None]]:
    """Each block with the index of the piece that holds it. A block that spans several pieces is split."""
    texts, reached = {False: note.text, True: note.secret}, {False: 0, True: 0}
    ends = {secret: list(accumulate(map(len, pieces(text)))) for secret, text in texts.items()}
    for block in every:
        words, secret = block.passage.text, block.secret
        if not words or block.jot or block.mark == DROPPED:
            yield from ((block._replace(passage=block.passage.replace(text=part)), None) for part in pieces(words))
            continue
        start = texts[secret].index(words, reached[secret])
        reached[secret] = stop = start + len(words)
        while start < stop:
            piece = bisect_right(ends[secret], start)
            end = min(ends[secret][piece], stop)
            yield block._replace(passage=Passage(text=texts[secret][start:end].strip())), piece
            start = end


def pages(note: Note, sight: Sight) -> list[NotePage]:
    every = blocks(note, sight)
    if not note.order:
        every.sort(key=lambda block: (block.mark == DROPPED, block.secret, not block.passage.picture))
    every += jot_blocks(note, sight)
    headings, found = needs_headings(every), [NotePage()]
    for block, piece in _in_pieces(note, every):
        text, before = block.passage.text, found[-1].blocks[-1:]
        size = length(text) + 2 * bool(before and text)
        if headings:
            size += 0 if block.secret else 2 * text.count("\n") + 4
            size += 0 if before and before[0].kind == block.kind else _HEADING + len(block.mark)
        if not found[-1].takes(block, piece, size):
            found.append(NotePage())
            size += _HEADING + len(block.mark) if headings else 0
        found[-1].blocks.append(block)
        found[-1].size += size
        if piece is not None:
            found[-1].pieces[block.secret] = piece
    return found
