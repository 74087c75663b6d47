"""Finding the row of an Effect Table that a question is about."""

import re
from functools import lru_cache
from typing import NamedTuple

from bot.features.rules.index import COMMON, index, stems
from engine.constants import TRACKS, Track
from engine.model.game import Game

_END_OF_NAME = re.compile(r"[:.;(–—]| - ")
_IGNORED = COMMON | set(stems("effect fear vitality table sheet roll long last rid exactly"))


class EffectRow(NamedTuple):
    """A row of an Effect Table. `by_name` means that the question names it, and does not only share its words."""

    track: Track
    text: str
    by_name: bool


@lru_cache(maxsize=2048)
def _subject(text: str) -> frozenset[str]:
    return frozenset(stems(text)) - _IGNORED


def _is_distinctive(name: frozenset[str], asked: frozenset[str]) -> bool:
    """Whether a row's name is most of the question, or has a word that the rulebook lacks."""
    return 2 * len(name) > len(asked) or not name <= index().weights.keys()


def find_effect(question: str, game: Game) -> EffectRow | None:
    """The row that the question names, or else the first that holds all of its words."""
    if not (asked := _subject(question)):
        return None
    rows = [(track, row.text) for track in TRACKS for row in game.table(track).rows]
    named = [
        (len(name), EffectRow(track, text, by_name=True))
        for track, text in rows
        if (name := _subject(_END_OF_NAME.split(text, maxsplit=1)[0])) <= asked and _is_distinctive(name, asked)
    ]
    if named:
        return max(named, key=lambda each: each[0])[1]
    if len(asked) == 1 and asked <= index().weights.keys():
        return None
    holding = (EffectRow(track, text, by_name=False) for track, text in rows if asked <= _subject(text))
    return next(holding, None)
