"""Applies a manual edit to the copies of a passage that players have been shown. Loading a file never does this."""

from collections.abc import Sequence
from typing import TypeVar

from rapidfuzz import fuzz, process

from engine.model.passages import Passage, passages_of
from engine.model.showings import Showable

S = TypeVar("S", bound=Showable)

_ALIKE = 60  # out of 100


def _successors(old: Sequence[Passage], new: Sequence[Passage]) -> dict[Passage, list[Passage]]:
    """Maps each passage that an edit removed to the passages that replace it. A deleted one maps to none."""
    stayed = set(old) & set(new)
    gone = {at: passage for at, passage in enumerate(old) if passage not in stayed}
    come = {at: passage for at, passage in enumerate(new) if passage not in stayed}
    became: dict[Passage, list[Passage]] = {passage: [] for passage in gone.values()}
    texts, unmatched = [passage.text for passage in became if passage.text], {}
    for at, passage in come.items():
        if len(joined := [Passage(text=text) for text in texts if text in passage.text]) > 1:
            # The passages were joined. Players may have only one of them, so keep each as it is.
            became |= {each: [each] for each in joined}
            continue
        alike = process.extractOne(passage.text, texts, scorer=fuzz.ratio, score_cutoff=_ALIKE)
        cut_from = next((text for text in texts if passage.text and passage.text in text), None)
        if cut_from:
            became[Passage(text=cut_from)].append(passage)
        elif alike and not became[Passage(text=alike[0])]:
            became[Passage(text=alike[0])].append(passage)
        else:
            unmatched[at] = passage
    for at, passage in unmatched.items():
        if at in gone and not became[gone[at]] and len(gone) <= len(come):
            became[gone[at]].append(passage)  # It was rewritten in the same position.
    return became


def _halves(thing: Showable) -> list[list[Passage]]:
    texts, pictures = (thing.text, thing.secret), (thing.pictures, thing.secret_pictures)
    return [*map(passages_of, texts), *(passages_of("", names) for names in pictures)]


def corrected(before: S, after: S, *, with_additions: bool = False) -> S:
    """`after`, with the edit also applied to the players' copies. New passages are added only `with_additions`."""
    if not (after.shown and after.known_to_any):
        return after
    became: dict[Passage, list[Passage]] = {}
    for old, new in zip(_halves(before), _halves(after), strict=True):
        became |= _successors(old, new)
    was, now = before.quoted(), after.quoted()
    became |= {passage: [passage] for passage in now.passages}
    accounted = {*was.passages, *(new for old, news in became.items() for new in news if new != old)}
    added = [passage for passage in now.passages if passage not in accounted] if with_additions else []
    shown = (
        showing.replace(
            title=now.title if showing.title == was.title else showing.title,
            passages=(*(new for old in showing.passages for new in became.get(old, [old])), *added),
        )
        for showing in after.shown
    )
    return after.replace(shown=tuple(shown))
