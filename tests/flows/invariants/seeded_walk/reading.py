"""Rule 1: whatever a player can read was shown to them by a deed that still stands.

The walk keeps its own list of who was given each marker, and by which deed. It compares that with every message that
a player can see, and with all that `Sight` would give them.
"""

from collections import defaultdict

from engine.action.visibility import Sight, Viewer
from engine.model.beings import Investigator
from engine.model.calls import Call
from engine.model.events import InvestigationBegun, ThingShown
from engine.model.showings import Showable
from tests.flows.invariants.seeded_walk.deeds import is_split, markers_of, places_in, present_at
from tests.flows.invariants.seeded_walk.texts import PASSAGE, REMARK, SECRET, TITLE, markers_in, of_kind

EVERYONE = 0


def _shown_while_its_form_was_open(deed, thing):
    if not (deed.origin and isinstance(thing, Showable) and thing.known_to_all):
        return False
    opened = deed.origin.game.get(thing.key)
    return getattr(opened, "visibility", "table") != "table" and opened.visibility == deed.given.get("visibility")


class Reading:
    def __init__(self, players, undone):
        self._players, self._undone = players, undone
        self._grants = defaultdict(set)  # by marker: pairs of a deed, and a user, an Investigator or EVERYONE
        self._played = defaultdict(set)  # by user: each Investigator that they have had
        self._readable = {user: set() for user in players}
        self._public = {}  # by message: who was there around its posting and at its last edit, and its markers
        self._kept_back = defaultdict(set)  # by deed: the markers in a roll that may be revealed
        self._in_drafts = set()  # the open text that was typed, and that a later tap may store or post

    def _grant(self, deed, markers, readers):
        for marker in markers:
            self._grants[marker] |= {(deed.id, reader) for reader in readers or [EVERYONE]}

    def _has(self, marker, readers, *, even_undone=False):
        grants = self._grants[marker]
        return any(to in (EVERYONE, *readers) and (even_undone or by not in self._undone) for by, to in grants)

    def _not_given(self, markers, readers):
        """The history still names what was shown and then undone, so only a passage must go."""
        return {each for each in markers if not self._has(each, readers, even_undone=each[2] in (TITLE, REMARK))}

    def _as_readers(self, user):
        return {user, *self._played[user]}

    def _in_sight(self, game, user):
        """A call is read only in messages."""
        sight = Sight(game, Viewer(user))
        records = (each for each in game.records() if markers_of(each) and not isinstance(each, Call))
        return set().union(*(markers_of(sight.record(each)) for each in records))

    # What a deed gives

    def _note_typing(self, deed):
        """Its writer may read it. So may those for whom it was written, which is never so for a secret."""
        for marker in deed.typed:
            self._grants[marker].add((0, deed.user))
        open_text = of_kind(deed.typed, TITLE, PASSAGE, REMARK)
        for was, now in deed.changed:
            if isinstance(was, Showable) and was.shown_to:  # An edit by hand corrects what they were shown.
                self._grant(deed, open_text & markers_of(now), was.shown_to)
            if not getattr(now, "by_overseer", True) and isinstance(now, Showable):  # A player reads their own note.
                self._grant(deed, open_text & markers_of(now), [now.author])
            if _shown_while_its_form_was_open(deed, was):  # A visibility that is left as it opened does not hide it.
                self._grant(deed, open_text & markers_of(now), ())
        if deed.given.get("visibility") in ("private", "overseer") or deed.given.get("secret") is True:
            return
        if not deed.entries:
            self._in_drafts |= open_text
        elif deed.control:
            open_text |= self._in_drafts
            self._in_drafts -= markers_in(deed.entries, deed.changed)
        for _, now in deed.changed:
            if not isinstance(now, Showable) or now.known_to_all:
                self._grant(deed, open_text & markers_of(now), ())
        for message in deed.messages:
            if message.is_new and not message.reader:
                self._grant(deed, open_text & message.markers, self._there(deed.after, message.channel))

    def _note_reveals(self, deed):
        for event in deed.events(ThingShown):
            thing = deed.after.get(event.record)
            shown = markers_in(*(each for each in thing.showings() if each.id == event.showing))
            if secrets := of_kind(shown, SECRET):
                passed_on = all(self._has(each, self._as_readers(deed.user)) for each in secrets)
                picked = deed.origin and secrets <= deed.origin.markers and not of_kind(shown, PASSAGE)
                assert picked or passed_on, f"Rule 1: {secrets} was shown, and nobody picked it"
            self._grant(deed, shown, event.to)
            party = places_in(deed.after)
            self._grant(deed, {m for m in markers_of(thing) if all(self._has(m, [each]) for each in party)}, ())
        if deed.given.get("visibility") == "table":
            for _, now in deed.changed:
                if isinstance(now, Showable):
                    self._grant(deed, markers_in(now.quoted()), ())

    def _note_rolls(self, deed):
        """A secret roll has its reason, and may have a table's row."""
        for entry in deed.entries:
            self._kept_back[entry.id] = markers_in(entry.reason, entry.events)
            for id, _ in entry.revealed:
                self._grant(deed, self._kept_back[id], ())

    def _note_load(self, deed):
        opening, ready_mades = deed.file
        self._grant(deed, ready_mades | (opening if deed.events(InvestigationBegun) else set()), ())

    # What can be read

    def _there(self, game, channel):
        return present_at(game, channel) if is_split(game) else set()

    def _check_public(self, id, markers, *audiences):
        for marker in markers:
            groups = ([[being] for being in audience] or [[]] for audience in audiences)
            if not any(not any(self._not_given([marker], self._with_player(each)) for each in g) for g in groups):
                raise AssertionError(f"Rule 1 or 4: message {id} shows {marker} to some who were not given it")

    def _with_player(self, beings):
        users = [user for user, played in self._played.items() if played.intersection(beings)]
        return {*beings, *(reader for user in users for reader in self._as_readers(user))}

    def _check_messages(self, deed):
        for message in deed.messages:
            if not message.reader:
                before, now = (present_at(game, message.channel) for game in (deed.before, deed.after))
                first = self._public.get(message.id, (before, now))[:2]
                self._public[message.id] = *first, now, message.markers
                self._check_public(message.id, message.markers, *first, now)
            elif message.reader in self._players:
                extra = self._not_given(message.markers, self._as_readers(message.reader))
                assert not extra, f"Rule 1: {message.reader} was sent {extra}"
        for id, (*audiences, markers) in self._public.items() if deed.undo else ():
            self._check_public(id, markers, *audiences)
        if not deed.is_overseer:
            extra = self._not_given(deed.seen, self._as_readers(deed.user))
            assert not extra, f"Rule 1: {deed.user} was sent {extra}"

    def check(self, deed):
        for being in deed.after.investigators():
            if being.player:
                self._played[being.player].add(being.id)
        readable = {user: self._in_sight(deed.after, user) for user in self._players} if deed.changed else None
        if not deed.undo:
            self._note_typing(deed)
            self._note_reveals(deed)
            self._note_rolls(deed)
            if deed.file and deed.entries:
                self._note_load(deed)
        self._check_messages(deed)
        for user, markers in (readable or {}).items():
            extra = {marker for marker in markers if not self._has(marker, self._as_readers(user))}
            assert not extra, f"Rule 1: {user} can read {extra}"
            if deed.file and not deed.events(InvestigationBegun):
                sheets = [was for was, _ in deed.changed if isinstance(was, Investigator)]
                lost = self._readable[user].difference(markers, *map(markers_of, sheets))
                assert not lost, f"Rule 1: a load took {lost} from {user}"
        self._readable = readable or self._readable
