"""Notes, and other prepared things."""

from collections.abc import Sequence

from bot.features.notes.lists import opening
from bot.features.notes.pages import PagePart, page_parts
from bot.messages.command_links import as_typed
from bot.messages.replies import Control, Reply, Style
from bot.results.additions import Addition
from bot.wording.events import Wording
from bot.wording.text import bold, escape, mention, some
from engine.action.entry import ActionKind
from engine.action.visibility import SeenEntry
from engine.model import events as ev
from engine.model.passages import pictures_of, text_of
from engine.model.showings import Reading


def _called(noun: str, title: str) -> str:
    return f"The {noun} {bold(title)}" if title else f"{'Some' if noun == 'evidence' else 'A'} {noun}"


class ThingChanged(Wording[ev.ThingChanged]):
    in_recap = False

    def brief(self) -> str:
        return f"{_called(self.event.noun, self.event.title)} is {self.event.how}"


def _parts(reading: Reading | None) -> list[PagePart]:
    return page_parts(text_of(reading.passages), pictures_of(reading.passages)) if reading else []


class ThingShown(Wording[ev.ThingShown]):
    """Those who can't read its passages here have its Read button."""

    def brief(self) -> str:
        event, reading = self.event, self.sight.shown_in(self.event)
        readers = some([self.name(being) for being in event.to])
        if not event.noun:
            return f"Something is shown to {readers}"
        deed = f"is shown to {readers}" if event.to else "is revealed"
        if title := reading.title if reading else event.title:
            return f"{event.noun.capitalize()}: {bold(title)}{f' {deed}' if event.to else ''}"
        words = reading and text_of(reading.passages)
        return f"{_called(event.noun, '')} {deed}{f': {escape(opening(words))}' if words else ''}"

    def lines(self) -> list[str]:
        reading = self.sight.shown_in(self.event)
        if not (reading and (parts := _parts(reading)) and (text := text_of(reading.passages))):
            return []
        if not reading.title and escape(opening(text)) == text:
            return []
        more = [f"\n*Page 1 of {len(parts)}. Tap Read for all of it.*"] if len(parts) > 1 else []
        return [as_typed(parts[0].text.strip()), *more]

    def pictures(self) -> Sequence[str]:
        return [name for part in _parts(self.sight.shown_in(self.event))[:1] for name in part.pictures]


READ = Control("note-read")


class Reveals(Addition):
    """A reveal that is long, or only for some, has a Read button and pings its readers."""

    def add_buttons(self, reply: Reply, seen: SeenEntry) -> None:
        def needs_reading(event: ev.ThingShown) -> bool:
            return bool(event.to) or len(_parts(seen.sight.shown_in(event))) > 1

        if seen.entry.kind is not ActionKind.UNDO and any(map(needs_reading, seen.every(ev.ThingShown))):
            # It carries the action's id, since the note's would tell the table when it was written.
            reply.buttons = [*reply.buttons, READ.button("Read", seen.entry.id, style=Style.MAIN)]

    def announce(self, reply: Reply, seen: SeenEntry) -> None:
        players = (seen.sight.player(being) for event in seen.every(ev.ThingShown) for being in event.to)
        if not seen.entry.takes_back and (readers := list(dict.fromkeys(filter(None, players)))):
            reply.text, reply.pings = " ".join([reply.text, *map(mention, readers)]), readers
