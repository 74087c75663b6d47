"""A whole action in words: one line for a message's text, and the story for its embed."""

from itertools import groupby, pairwise
from typing import Any

from bot.wording.events import WORDINGS, Wording
from bot.wording.text import mention
from engine.action.entry import ActionKind
from engine.action.visibility import SeenEntry
from engine.model import events as ev

_MAX_IN_A_LINE = 6
_PRELUDES = (ev.Rerolled, ev.Restored, ev.PointsRolled)
_FATES = (ev.FateChanged, ev.DicedWithDeath)


def wordings(seen: SeenEntry) -> list[Wording[Any]]:
    return [WORDINGS[type(event)](event, seen.sight, seen.entry.author) for event in seen.events]


class Narration:
    """An action's wordings. `lead` has them from the one that says what was done."""

    def __init__(self, seen: SeenEntry) -> None:
        self._seen, self._entry, self._told = seen, seen.entry, wordings(seen)
        self.lead = [each for each in self._told if not isinstance(each.event, _PRELUDES)]
        self._in_the_line = [*self.lead[:1], *(each for each in self.lead[1:] if each.joins(self.lead[0].event))]

    def headline(self) -> str:
        """The outcome of the whole action, on one line."""
        line = f"{self._reroll_label()}{self._outcome()}"
        if self._entry.kind is ActionKind.UNDO:
            return f"Undone: ~~{line}~~"
        return f"Redone: {line}" if self._entry.kind is ActionKind.REDO else line

    def _outcome(self) -> str:
        told, rerolled = self._in_the_line, self._entry.rerolled_since
        if len(told) > _MAX_IN_A_LINE:
            parts = [*(each.brief() for each in told[:4]), f"{len(told) - 5} more", told[-1].brief()]
        else:
            parts = [told[0].brief(), *(each.after(previous) for previous, each in pairwise(told))]
        if rerolled:
            replaced = [not set(each.event.beings).isdisjoint(rerolled) for each in told]
            parts = [f"~~{part}~~ (rerolled)" if gone else part for part, gone in zip(parts, replaced, strict=False)]
        return " · ".join(parts)

    def _reroll_label(self) -> str:
        author = self._entry.author
        for event in self._seen.every(ev.Rerolled):
            own = self._entry.takes_back or author in (0, self._seen.sight.player(event.being))
            return "Reroll: " if own else f"Reroll by {mention(author)}: "
        return ""

    def consequences(self) -> list[str]:
        """The falls, deaths and Death Marks that its line tells of, which have no working to show."""
        told = self._in_the_line if len(self._in_the_line) <= _MAX_IN_A_LINE else []
        return [each.brief() for each in told if isinstance(each.event, _FATES)]

    def story(self) -> list[str]:
        told = self._told
        if self._entry.takes_back:
            told = [each for each in told if isinstance(each.event, ev.Restored)]
        elif self._seen.every(ev.ThreatApplied):
            return self._threat_story()
        lines: list[str] = []
        for heading, run in groupby(told, lambda each: each.heading):
            if heading:
                lines += ["", heading] if lines else [heading]
            lines += [line for each in run for line in each.lines()]
        return lines

    def _threat_story(self) -> list[str]:
        """Each Investigator is told of once: in the line if it has room for them, and otherwise here."""
        line = self._in_the_line
        in_line = line if len(line) <= _MAX_IN_A_LINE else [*line[:4], line[-1]]
        return [text for each in self._told for text in each.lines_under_threat(told=each in in_line)]

    def pictures(self) -> list[str]:
        return [] if self._entry.kind is ActionKind.UNDO else [name for each in self._told for name in each.pictures()]


def headline(seen: SeenEntry) -> str:
    return Narration(seen).headline()


def struck_out(seen: SeenEntry) -> str:
    """The headline of an action that no longer stands."""
    line = headline(seen).replace("~~", "")
    return f"~~{line}~~ ({'redone' if seen.entry.kind is ActionKind.UNDO else 'taken back'})"
