"""A journal in memory, which gives the same answers as the one in the database."""

from dataclasses import replace

from engine.action.entry import ActionKind
from engine.action.undo import Timeline
from engine.model.audience import Audience


class Journal:
    """Entries are numbered from 1."""

    def __init__(self):
        self.entries = []

    @property
    def next_id(self):
        return len(self.entries) + 1

    def copy(self):
        twin = Journal()
        twin.entries = self.entries.copy()
        return twin

    def add(self, entry):
        self.entries.append(entry)
        for id in entry.undone:
            self._mark(id, stands=False)
        for id in entry.restored:
            self._mark(id, stands=True)
        for id, was in entry.revealed:
            self._mark(id, audience=was if entry.kind is ActionKind.UNDO else Audience.TABLE)

    def _mark(self, id, **fields):
        self.entries[id - 1] = replace(self.entries[id - 1], **fields)

    def entry(self, id):
        entry = self.entries[id - 1]
        if entry.kind is ActionKind.ANSWER:
            replaced = (each.replaces for each in self.entries[id:] if each.replaces and each.stands)
            return replace(entry, rerolled_since=[answer.being for answer in replaced if answer.entry == id])
        entry = entry.with_affected(self.entries) if entry.undone else entry
        return entry.rechecked({each.id for each in self.entries if each.stands}) if entry.is_undo_or_redo else entry

    def _played(self):
        return [entry for entry in self.entries if not entry.is_undo_or_redo]

    def _turned(self, id):
        """For an undo or a redo: the older actions that it or a later action has undone or restored."""
        since = self.entries[id - 1 :] if self.entries[id - 1].is_undo_or_redo else ()
        turned = {each for entry in since for each in (*entry.undone, *entry.restored)}
        return [each for each in self._played() if each.id < id and each.id in turned]

    def _came_back(self, older, id):
        """It was gone just after that entry; or that entry brought it back, and it has been away since."""
        first = next((each for each in self.entries[id:] if older.id in (*each.undone, *each.restored)), None)
        return first and older.stands and older.id in (*first.restored, *self.entries[id - 1].restored)

    def later(self, id):
        since = [each for each in self._played() if each.id > id and (each.stands or each.kind <= ActionKind.REROLL)]
        return [each for each in self._turned(id) if self._came_back(each, id)] + since

    def undone(self, id):
        return [each for each in self._turned(id) if not each.stands]

    def timeline(self, id):
        return Timeline(self.entry(id), self.later(id), self.undone(id))
