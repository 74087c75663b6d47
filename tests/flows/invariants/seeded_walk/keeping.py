"""Rule 2: text that someone typed goes only by a deed that said it would."""

import re

from engine.model.beings import Entity, Investigator
from engine.model.counters import Counter
from engine.model.events import InvestigationBegun
from tests.flows.invariants.seeded_walk.deeds import markers_of
from tests.flows.invariants.seeded_walk.texts import PASSAGE, SECRET, TITLE, markers_in, of_kind

SAYS_IT_REMOVES = re.compile("remove|delete|clear|starter", re.IGNORECASE)


def _kept_in(record):
    return set() if getattr(record, "deleted", False) else markers_of(record)


def _is_only_in_a_shown_copy(marker, record):
    """Whether an Entity or a counter has lost that text already, by an edit or an undo after it was shown."""
    return isinstance(record, Entity | Counter) and marker not in markers_of(record.replace(shown=()))


class Keeping:
    """A remark belongs to a roll, a call or a Condition, and ends with it. So only other text is followed."""

    def __init__(self):
        self._typed = {}  # by marker, the deed
        self._brought = {}  # by deed, the markers that came with it

    def check(self, deed):
        self._typed |= dict.fromkeys(of_kind(deed.typed, TITLE, PASSAGE, SECRET), deed)
        if not deed.changed:
            return
        before, after = (set().union(*map(_kept_in, game.records())) for game in (deed.before, deed.after))
        self._brought[deed.id] = set().union(*(_kept_in(now) - _kept_in(was) for was, now in deed.changed))
        for marker in (before - after) & self._typed.keys():
            holders = [(was, now) for was, now in deed.changed if marker in _kept_in(was)]
            assert any(self._was_announced(deed, marker, *each) for each in holders), f"Rule 2: {marker} has gone"

    def _was_announced(self, deed, marker, was, now):
        if deed.undo:
            return any(marker in self._brought.get(id, ()) for id in deed.undo.undone)
        if deed.is_erasure:
            return self._is_their_own(deed, was)
        if deed.file and deed.events(InvestigationBegun):
            # What Begin puts away stays in its case's export, under the title that the file gave it.
            is_title = marker in markers_in(getattr(was, "name", ""))
            return now is None and (is_title or _is_only_in_a_shown_copy(marker, was)) and was.filing is not None
        if deed.control and deed.control.route[1]:
            return marker in deed.origin.in_the_form - markers_in(deed.given)
        if SAYS_IT_REMOVES.search(" ".join([deed.name, *deed.given, deed.control.label if deed.control else ""])):
            return self._was_named(deed, was)
        return self._was_typed_over(deed, marker, was, now)

    def _was_typed_over(self, deed, marker, was, now):
        fields = [name for name, value in vars(was).items() if marker in markers_in(value)]
        return now is not None and any(markers_in(getattr(now, name)) & deed.typed.keys() for name in fields)

    def _was_named(self, deed, record):
        """By its words; or, for a whole case, by being of a past Investigation."""
        filing = getattr(record, "filing", None)
        is_past = filing and filing.investigation < deed.before.scene.investigation
        return is_past or markers_of(record) & deed.said or "clear" in deed.given

    def _is_their_own(self, deed, record):
        """Their Investigators and counters, what they wrote as a player or in private, and replies either way."""
        holder = deed.before.beings.get(getattr(record, "being", None), record)
        if isinstance(holder, Investigator):
            return holder.player == deed.user
        if getattr(record, "to", None):
            return deed.user in (record.to, record.author)
        personal = not deed.is_overseer or getattr(record, "visibility", "") == "private"
        return personal and getattr(record, "author", None) == deed.user
