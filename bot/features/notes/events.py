"""Notes, and other prepared things."""

from collections.abc import Sequence

from bot.features.notes.lists import opening
from bot.features.notes.pages import PagePart, shown_parts
from bot.messages.command_links import as_typed
from bot.messages.replies import Button, Control, Style
from bot.wording.events import Wording
from bot.wording.text import bold, escape, some
from engine.action.entry import ActionKind
from engine.action.visibility import SeenEntry
from engine.model import events as ev
from engine.model.notes import Note


def _called(noun: str, title: str) -> str:
    return f"The {noun} {bold(title)}" if title else f"{'Some' if noun == 'evidence' else 'A'} {noun}"


class ThingChanged(Wording[ev.ThingChanged]):
    in_recap = False

    def brief(self) -> str:
        return f"{_called(self.event.noun, self.event.title)} is {self.event.how}"


class NoteRevealed(Wording[ev.NoteRevealed]):
    def _note(self) -> Note | None:
        note = self.sight.find(Note, self.event.note)
        return note if note and not note.deleted else None

    def _parts(self) -> list[PagePart]:
        """One that went to some Investigators is behind its Read button."""
        note = self._note()
        return shown_parts(note) if note and not self.event.to else []

    def brief(self) -> str:
        event, note = self.event, self._note()
        readers = some([self.name(being) for being in event.to])
        if event.kind is None:
            return f"Something is shown to {readers}"
        deed = f"is shown to {readers}" if event.to else "is revealed"
        if event.title:
            return f"{event.kind.capitalize()}: {bold(event.title)}{f' {deed}' if event.to else ''}"
        words = f": {escape(opening(note))}" if note and note.text else ""
        return f"{_called(event.kind, '')} {deed}{words}"

    def lines(self) -> list[str]:
        note, parts = self._note(), self._parts()
        if not (note and parts) or (not self.event.title and escape(opening(note)) == note.text):
            return []
        more = [f"\n*Page 1 of {len(parts)}. Tap Read for all of it.*"] if len(parts) > 1 else []
        return [as_typed(parts[0].text.strip()), *more]

    def pictures(self) -> Sequence[str]:
        return [name for part in self._parts()[:1] for name in part.pictures]


READ = Control("note-read")


def readers(seen: SeenEntry) -> list[int]:
    """The players who are shown something."""
    players = (seen.sight.player(being) for event in seen.every(ev.NoteRevealed) for being in event.to)
    return list(dict.fromkeys(filter(None, players)))


def read_button(seen: SeenEntry) -> list[Button]:
    """It carries the action's id, since the note's would tell the table when it was written."""

    def is_unread(event: ev.NoteRevealed) -> bool:
        note = seen.sight.find(Note, event.note)
        return bool(event.to or (note and len(shown_parts(note)) > 1))

    if seen.entry.kind is ActionKind.UNDO or not any(map(is_unread, seen.every(ev.NoteRevealed))):
        return []
    return [READ.button("Read", seen.entry.id, style=Style.MAIN)]
