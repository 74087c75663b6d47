"""Maps a suggestion's label back to its value, because phones often send the label instead."""

from collections import Counter
from collections.abc import Hashable, Iterable

from lru import LRU

from bot.messages import fitting
from bot.messages.replies import Choice
from engine.names import DETAIL

_MAX_LABELS = 25_000


class Labels:
    """The recent suggestions whose labels don't begin with their values. A `place` is one option for one user."""

    def __init__(self) -> None:
        # Keyed by hash, so that no text of an erased note stays here.
        self._values: LRU[int, str] = LRU(_MAX_LABELS)

    def offer(self, place: Hashable, choices: Iterable[Choice]) -> list[Choice]:
        """The choices with labels that are unique and short enough for Discord. It remembers their values."""
        offered, times = [], Counter[str]()
        for choice in choices:
            label, value = fitting.clip(" ".join(choice.label.split()), fitting.CHOICE), choice.value.strip()
            times[label] += 1
            if times[label] > 1:
                count = f"{DETAIL}{times[label]}"
                label = fitting.clip(label, fitting.CHOICE - len(count)) + count
            if label.partition(DETAIL)[0] != value:
                self._values[hash((place, label))] = value
            offered.append(Choice(label, value))
        return offered

    def value(self, place: Hashable, sent: str) -> str:
        return self._values.get(hash((place, sent))) or sent.partition(DETAIL)[0]
