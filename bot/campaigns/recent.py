"""A campaign's last few actions, which most undos, rerolls and redraws are about."""

from engine.action.entry import Entry

_MOST = 6
_MAX_PARTS = 24  # events and changes, in an entry that is kept once it is no longer the latest


def _is_large(entry: Entry) -> bool:
    return len(entry.events) + len(entry.changes) > _MAX_PARTS


class RecentEntries:
    """An unbroken run up to the latest, oldest first, each just as the journal has it."""

    def __init__(self) -> None:
        self._run: list[Entry] = []
        self.latest_change: Entry | None = None  # where it is known, though it may be from before the run

    def add(self, entry: Entry) -> None:
        alters_earlier = entry.undone or entry.restored or entry.revealed or entry.replaces
        kept = self._run[1 - _MOST :]
        if alters_earlier or (kept and _is_large(kept[-1])):
            kept, self.latest_change = [], None
        self._run = [*kept, entry]
        if entry.undoable:
            self.latest_change = entry

    def found_latest_change(self, entry: Entry) -> None:
        if not _is_large(entry):
            self.latest_change = entry

    def find(self, id: int) -> Entry | None:
        return next((entry for entry in self._run if entry.id == id), None)

    def after(self, entry: Entry) -> list[Entry]:
        """Those that came after it, which all stand. If it is one of these, that is all that has been done since."""
        return next((self._run[at + 1 :] for at, each in enumerate(self._run) if each.id == entry.id), self._run)
