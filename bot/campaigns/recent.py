"""A cache of a campaign's last few actions, which most undos, rerolls and redraws need."""

from engine.action.entry import Entry

_MOST = 6
_MAX_PARTS = 24  # an entry with more events and changes than this is kept only while it is the latest


def _is_large(entry: Entry) -> bool:
    return len(entry.events) + len(entry.changes) + len(entry.affected) > _MAX_PARTS


class RecentEntries:
    """The latest entries, oldest first, with no gaps, each exactly as it is in the journal."""

    def __init__(self) -> None:
        self._run: list[Entry] = []
        self.latest_change: Entry | None = None  # None if unknown; it may be older than the cached entries
        self.looked_up: dict[int, Entry] = {}  # the last few that were read from disk, by id

    def add(self, entry: Entry) -> None:
        alters_earlier = entry.undone or entry.restored or entry.revealed or entry.replaces
        kept = self._run[1 - _MOST :]
        if alters_earlier or (kept and _is_large(kept[-1])):
            kept, self.latest_change, self.looked_up = [], None, {}
        self._run = [*kept, entry]
        if entry.undoable:
            self.latest_change = entry

    def found_latest_change(self, entry: Entry) -> None:
        if not _is_large(entry):
            self.latest_change = entry

    def found_older(self, entry: Entry) -> None:
        """Keeps an older entry, as one with a live message is needed again after every action."""
        if not _is_large(entry):
            self.looked_up = dict([*self.looked_up.items(), (entry.id, entry)][-_MOST:])

    def find(self, id: int) -> Entry | None:
        return next((entry for entry in self._run if entry.id == id), None)

    def after(self, entry: Entry) -> list[Entry]:
        """The cached entries after this one, or all of them if it is not cached. None of them has been undone."""
        return next((self._run[at + 1 :] for at, each in enumerate(self._run) if each.id == entry.id), self._run)
