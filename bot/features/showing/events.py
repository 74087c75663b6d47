"""The words for a reveal, and for a change to a prepared thing."""

from collections.abc import Sequence
from typing import Any

from bot.messages.command_links import as_typed
from bot.messages.fitting import clip
from bot.messages.replies import Control, Reply, Style
from bot.results.hooks import Addition
from bot.wording.events import Wording
from bot.wording.paging import passage_pages
from bot.wording.text import bold, escape, mention, some
from engine.action.entry import ActionKind
from engine.action.masking import SeenEntry
from engine.model import events as ev
from engine.model.counters import CounterChanged
from engine.model.kinds import Event
from engine.model.notes import NOTE_KINDS
from engine.model.passages import text_of
from engine.model.showings import Reading


def _called(noun: str, title: str) -> str:
    article = "Some" if noun == "evidence" else "An" if noun[0] in "eEI" else "A"
    return f"The {noun} {bold(title)}" if title else f"{article} {noun}"


class ThingChanged(Wording[ev.ThingChanged]):
    in_recap = False

    def brief(self) -> str:
        return f"{_called(self.event.noun, self.event.title)} is {self.event.how}"


def _opening(text: str) -> str:
    """The start of a text, on one line."""
    return escape(clip(" ".join(text[:200].split()), 60))


def _pages(reading: Reading | None) -> list[tuple[str, tuple[str, ...]]]:
    return passage_pages(reading.passages) if reading else []


class ThingShown(Wording[ev.ThingShown]):
    """A reveal. Readers who can't see its passages in this message use its Read button."""

    def brief(self) -> str:
        event, reading = self.event, self.sight.shown_in(self.event)
        readers = some([self.name(being) for being in event.to])
        if not event.noun:
            return f"Something is shown to {readers}"
        phrase = f"is shown to {readers}" if event.to else "is revealed"
        if title := reading.title if reading else event.title:
            kind = "" if event.noun == "note" else f"{event.noun.capitalize()}: "  # A scene needs no label.
            return f"{kind}{bold(title)}{f' {phrase}' if event.to else ''}"
        words = reading and text_of(reading.passages)
        return f"{_called(event.noun, '')} {phrase}{f': {_opening(words)}' if words else ''}"

    def after(self, previous: Wording[Any]) -> str:
        return f"shown to {some([self.name(being) for being in self.event.to])}"

    def joins(self, first: Event) -> bool:
        """It joins an Entity's or a counter's own event, which names the thing but not its readers."""
        return bool(self.event.to) and isinstance(first, ev.EntityRevealed | CounterChanged)

    def lines(self) -> list[str]:
        reading = self.sight.shown_in(self.event)
        if not (reading and (text := text_of(reading.passages))):
            return []
        if not reading.title and self.event.noun in NOTE_KINDS and _opening(text) == text:
            return []  # The headline already has the whole text.
        pages = _pages(reading)
        more = [f"\n*Page 1 of {len(pages)}. Tap Read for all of it.*"] if len(pages) > 1 else []
        return [as_typed(pages[0][0]), *more]

    def pictures(self) -> Sequence[str]:
        return [name for _, pictures in _pages(self.sight.shown_in(self.event))[:1] for name in pictures]


READ = Control("note-read")


class Reveals(Addition):
    """A reveal that is long, or only for some, has a Read button and pings its readers."""

    def add_buttons(self, reply: Reply, seen: SeenEntry) -> None:
        def needs_reading(event: ev.ThingShown) -> bool:
            return bool(event.to) or len(_pages(seen.sight.shown_in(event))) > 1

        if seen.entry.kind is not ActionKind.UNDO and any(map(needs_reading, seen.every(ev.ThingShown))):
            # Use the action's id, because the thing's id would tell the table when it was written.
            reply.buttons = [*reply.buttons, READ.button("Read", seen.entry.id, style=Style.MAIN)]

    def announce(self, reply: Reply, seen: SeenEntry) -> None:
        players = (seen.sight.player(being) for event in seen.every(ev.ThingShown) for being in event.to)
        if not seen.entry.is_undo_or_redo and (readers := list(dict.fromkeys(filter(None, players)))):
            reply.text, reply.pings = " ".join([reply.text, *map(mention, readers)]), readers
