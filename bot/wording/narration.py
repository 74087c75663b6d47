"""A whole action in words: a one-line headline for the message's text, and the details for its embed."""

from itertools import groupby, pairwise
from typing import Any

from propcache.api import cached_property

from bot.wording.events import WORDINGS, Wording
from bot.wording.text import counted, mention
from engine.action.entry import ActionKind, Entry
from engine.action.masking import SeenEntry
from engine.model import events as ev
from engine.rules.stakes import StakesApplied

_MAX_IN_A_LINE = 6
_MAX_LISTED = 10
_PRELUDES = (ev.Rerolled, ev.Restored, ev.PointsRolled)
_FATES = (ev.FateChanged, ev.DicedWithDeath)


def _original(entry: Entry) -> Entry:
    """For an undo or a redo, the action whose events it repeats. Otherwise the entry itself."""
    if not entry.is_undo_or_redo:
        return entry
    repeated = [event for event in entry.events if not isinstance(event, ev.Restored)]
    return next((each for each in entry.affected if list(each.events) == repeated), entry)


def wordings(seen: SeenEntry) -> list[Wording[Any]]:
    author = _original(seen.entry).author
    return [WORDINGS[type(event)](event, seen.sight, author) for event in seen.events]


def listing(lines: list[str]) -> list[str]:
    """The lines as a bulleted list. A long list keeps only the first few and the last."""
    if len(lines) > _MAX_LISTED:
        lines = [*lines[: _MAX_LISTED - 1], f"{len(lines) - _MAX_LISTED} more", lines[-1]]
    return [f"- {line}" for line in lines]


class Narration:
    """Words one action. `lead` has its events' wordings without the preludes, so the first says what was done."""

    def __init__(self, seen: SeenEntry) -> None:
        self._seen, self._entry, self._wordings = seen, seen.entry, wordings(seen)
        self.lead = [each for each in self._wordings if not isinstance(each.event, _PRELUDES)]
        self._in_headline = [*self.lead[:1], *(each for each in self.lead[1:] if each.joins(self.lead[0].event))]

    def headline(self) -> str:
        """The outcome of the whole action, on one line."""
        line = f"{self._reroll_label()}{self._outcome()}"
        if not self._entry.is_undo_or_redo:
            return line
        gone, back = self._others
        counts = (("taken back", gone), ("brought back", back))
        also = "".join(f" · {counted(len(each), 'other action')} {how}" for how, each in counts if each)
        return f"Undone: ~~{line}~~{also}" if self._entry.kind is ActionKind.UNDO else f"Redone: {line}{also}"

    @cached_property
    def _others(self) -> tuple[list[SeenEntry], list[SeenEntry]]:
        """The other actions that an undo or a redo undid, and those that it restored, if the viewer may see them."""
        entry, original = self._entry, _original(self._entry)
        others = (each for each in self._seen.sight.affected(entry) if each.entry is not original)
        known, undone = [each for each in others if original is not entry], set(entry.undone)
        return [each for each in known if each.entry.id in undone], [e for e in known if e.entry.id not in undone]

    def _fitting(self) -> list[Wording[Any]]:
        """The wordings that fit in the headline. If some must be left out, the most severe are kept and come first."""
        told = self._in_headline
        if len(told) <= _MAX_IN_A_LINE:
            return told
        worst = sorted(told[1:], key=lambda each: -each.severity())[:3]
        return [told[0], *worst, next(each for each in reversed(told) if each not in worst)]

    def _outcome(self) -> str:
        told, rerolled = self._fitting(), self._entry.rerolled_since
        if left_out := len(self._in_headline) - len(told):
            parts = [*(each.brief() for each in told[:-1]), f"{left_out} more", told[-1].brief()]
        else:
            parts = [told[0].brief(), *(each.after(previous) for previous, each in pairwise(told))]
        if rerolled:
            replaced = [not set(each.event.beings).isdisjoint(rerolled) for each in told]
            replaced[-1:-1] = [False] * bool(left_out)
            parts = [f"~~{part}~~ (rerolled)" if gone else part for part, gone in zip(parts, replaced, strict=True)]
        return " · ".join(parts)

    def _reroll_label(self) -> str:
        author = self._entry.author
        for event in self._seen.every(ev.Rerolled):
            own = self._entry.is_undo_or_redo or author in (0, self._seen.sight.player(event.being))
            return "Reroll: " if own else f"Reroll by {mention(author)}: "
        return ""

    def consequences(self) -> list[str]:
        """The falls, deaths and Death Marks that are in the headline, each as a sentence."""
        told = self._in_headline if len(self._in_headline) <= _MAX_IN_A_LINE else []
        return [each.brief() for each in told if isinstance(each.event, _FATES)]

    def story(self) -> list[str]:
        """The lines of the embed."""
        told = self._wordings
        if self._entry.is_undo_or_redo:
            told = [each for each in told if isinstance(each.event, ev.Restored)]
        elif any(isinstance(event, ev.ThreatApplied | StakesApplied) for event in self._seen.events):
            return self._threat_story()
        lines: list[str] = []
        for heading, run in groupby(told, lambda each: each.heading):
            if heading:
                lines += ["", heading] if lines else [heading]
            lines += [line for each in run for line in each.lines()]
        return [*self._others_listed(), *lines]

    def _others_listed(self) -> list[str]:
        if not self._entry.is_undo_or_redo:
            return []
        gone, back = self._others
        lists = {
            "__Taken back__": [_struck_headline(each) for each in gone],
            "__Brought back__": list(map(headline, back)),
        }
        return [line for title, lines in lists.items() if lines for line in (title, *listing(lines), "")]

    def _threat_story(self) -> list[str]:
        """The embed's lines for Threat or stakes. Each Investigator's Fear is in the headline, or else on one line.

        Hourly Threat is routine, so it lists only those whose Fear state changed.
        """
        in_line, told = self._fitting(), self._wordings
        if any(event.hourly for event in self._seen.every(ev.ThreatApplied)):
            told = [e for e in told if not (isinstance(e.event, ev.FearChanged) and e.event.state == e.event.was)]
        return [text for each in told for text in each.lines_under_threat(in_headline=each in in_line)]

    def pictures(self) -> list[str]:
        return (
            [] if self._entry.kind is ActionKind.UNDO else [name for each in self._wordings for name in each.pictures()]
        )


def headline(seen: SeenEntry) -> str:
    return Narration(seen).headline()


def _struck_headline(seen: SeenEntry) -> str:
    return f"~~{headline(seen).replace('~~', '')}~~"


def struck_out(seen: SeenEntry) -> str:
    """The headline of an undone action, struck through, with the reason."""
    entry = seen.entry
    why = "redone" if entry.kind is ActionKind.UNDO else "rerolled" if entry.rerolled_as else "taken back"
    return f"{_struck_headline(seen)} ({why})"
