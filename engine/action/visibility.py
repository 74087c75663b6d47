"""Who may see what. Only `Sight` decides, and views get only what has passed through it.

Each kind of record and event declares how it is `Seen`. One that declares nothing is for Overseers only.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple, TypeVar

from propcache.api import cached_property

from engine.action.entry import ActionKind, Entry
from engine.action.masking import SeenEntry, groups_at, masked_events, without_withdrawn_titles, witnessed
from engine.constants import check_tags
from engine.links import plain_words
from engine.model import events as ev
from engine.model.audience import Audience, Signed
from engine.model.beings import Being, Condition, Entity, Investigator, Secret, being_key
from engine.model.calls import Answer, Call
from engine.model.counters import Counter
from engine.model.game import REST, Game
from engine.model.house_rules import HouseRules
from engine.model.ids import per_kind
from engine.model.jots import Jot
from engine.model.kinds import Event, Record, Seen, defaults, immutable
from engine.model.notes import Carried, Note
from engine.model.passages import pictures_of, text_of
from engine.model.scene import Scene, Threat
from engine.model.showings import Reading, Showable, Showing
from engine.model.things import Thing

R = TypeVar("R", bound=Record)

UNSEEN = "Something unseen"


class Viewer(NamedTuple):
    """Whoever is looking or acting, and the channel that they are in."""

    user: int | None
    overseer: bool = False
    channel: int = 0
    readers: tuple[int, ...] | None = (
        None  # the Investigators whose shared knowledge it has, if it was made by `together`
    )


TABLE = Viewer(None)


@lru_cache(maxsize=1024)
def everyone_at(channel: int) -> Viewer:
    """The viewer of a public message. It knows what the table knows, and what everyone at that channel knows."""
    return Viewer(None, channel=channel)


def together(investigators: Iterable[int]) -> Viewer:
    """A viewer that knows what the table knows, and what all of these Investigators know in common."""
    return Viewer(None, readers=tuple(investigators))


@cache
def audiences(*, overseer: bool) -> tuple[tuple[Audience, ...], tuple[Audience, ...]]:
    """Two lists of audiences that a viewer may read: in anybody's writing, and in their own."""
    anybody = (Audience.TABLE, Audience.AUTHOR_AND_OVERSEERS, Audience.OVERSEERS)
    return anybody if overseer else anybody[:1], (Audience.AUTHOR_AND_OVERSEERS, Audience.AUTHOR)


def in_audience(viewer: Viewer, audience: Audience, author: int) -> bool:
    anybody, own = audiences(overseer=viewer.overseer)
    return audience in anybody or (audience in own and viewer.user == author)


def is_own(viewer: Viewer, written: Signed) -> bool:
    """Whether the viewer owns this writing. Preparation belongs to the campaign, so a former Overseer does not."""
    return viewer.user == written.author and (viewer.overseer or not written.is_preparation)


@immutable
class SeenEntity:
    """All that a player knows of a revealed Entity: its state, and the fields in `Entity.shows`."""

    state: str
    id: int
    name: str
    conditions: tuple[Condition, ...]
    text: str = ""
    pictures: tuple[str, ...] = ()


@immutable
class SeenCall:
    """A call as one viewer sees it. `answers` has each being who has rolled, with None if the result is hidden."""

    call: Call
    answers: Mapping[int, Answer | None]
    waiting: tuple[int, ...]
    unable: Mapping[int, str]  # those who can't roll, each with the Condition that prevents it


@per_kind
def _withheld(kind: type[Record]) -> dict[str, Any]:
    """The fields that players may not see, each with the value that they get instead."""
    if kind.seen is Seen.BY_ALL and not kind.shows:
        return {}
    return {name: default for name, default in defaults(kind).items() if name not in kind.shows}


class Sight:
    """A game as one viewer may see it. `departed` holds the removed beings that old events still name."""

    def __init__(self, game: Game, viewer: Viewer, departed: Mapping[int, Being] | None = None) -> None:
        self._game, self.viewer, self._departed = game, viewer, departed or {}
        self._seen_before: Mapping[str, str] = {}

    @property
    def rules(self) -> HouseRules:
        return self._game.rules

    @property
    def threat(self) -> Threat:
        return self._game.threat

    # Records

    def may_see(self, record: Any) -> bool:
        if type(record) is Carried:
            note = self._game.all(Note).get(record.id)
            return note is not None and self.may_see(note)
        if type(record) is Jot and not is_own(self.viewer, record):
            if record.to and record.to == self.viewer.user:
                return True
            thing = self._game.get(record.thing)
            if not (self.may_see(thing) if thing else self.viewer.overseer):
                return False
        if record.seen is Seen.BY_ITS_AUDIENCE:
            anybody, _ = audiences(overseer=self.viewer.overseer)
            return record.audience in anybody or is_own(self.viewer, record) or self._was_shown(record)
        if record.seen is Seen.ONCE_REVEALED and (not record.hidden or self._was_shown(record)):
            return True
        return self.viewer.overseer or record.seen is Seen.BY_ALL

    def sees_whole(self, record: Any) -> bool:
        if record.seen is not Seen.BY_ITS_AUDIENCE:
            return self.viewer.overseer
        if is_own(self.viewer, record):
            return True
        return self.viewer.overseer and record.audience != Audience.AUTHOR

    def record(self, record: R | None) -> R | None:
        """The record without the fields that this viewer may not see. None if it is hidden or does not exist."""
        return self._shown_part(record) if record and self.may_see(record) else None

    def get(self, key: str) -> Record | None:
        return self.record(self._game.get(key))

    def knows_of(self, key: str) -> bool:
        """Whether the viewer can see this record now, or could when the entry that they are reading was made."""
        return key in self._seen_before or ((record := self._game.get(key)) is not None and self.may_see(record))

    def find(self, kind: type[R], id: int | None) -> R | None:
        return self.record(self._game.all(kind).get(id))

    def records(
        self, kind: type[R], only: Callable[[R], object] | None = None, *, newest_first: bool = False
    ) -> Iterator[R]:
        """The records of one kind, as this viewer may see them.

        `only` is a filter that runs first, for speed. It gets whole records, so it must read only visible fields.
        """
        collection = list(self._game.all(kind).values())
        wanted = filter(only, reversed(collection) if newest_first else collection)
        return map(self._shown_part, filter(self.may_see, wanted))

    def records_by(self, kind: type[R], by: Callable[[R], Hashable], values: Iterable[Hashable]) -> list[R]:
        """The records for which `by` gives one of these values. Like `only`, it gets whole records."""
        index = self._game.index(kind, by)
        return [self._shown_part(each) for value in values for each in index.get(value, ()) if self.may_see(each)]

    def _shown_part(self, record: R) -> R:
        if self.sees_whole(record):
            return record
        withheld = _withheld(type(record))
        if isinstance(record, Showable) and record.shown:
            title, passages = self._reading(record)
            withheld = withheld | {
                record.title_field: title,
                "text": text_of(passages),
                "pictures": pictures_of(passages),
            }
        if isinstance(record, Thing) and "[[" in (text := withheld.get("text", record.text)):
            withheld = withheld | {"text": plain_words(text)}
        if isinstance(record, Counter):
            withheld = withheld | {"hidden": False}
        if withheld.items() <= vars(record).items():
            return record
        return record.replace(**withheld)

    # What has been shown

    @cached_property
    def _readers(self) -> list[set[int]]:
        """For each person that this viewer stands for, their Investigators.

        The viewer knows only what all of them know.
        """
        user, _, channel, readers = self.viewer
        if user is not None:
            beings = (*self._departed, *self._game.beings)
            return [{being for being in beings if self.player(being) == user}]
        if readers is None:
            readers = tuple(member.id for member in self._game.party_at(channel)) if channel else ()
        return [{reader} for reader in readers] or [set()]

    def is_among(self, beings: Sequence[int]) -> bool:
        """Whether every person that this viewer stands for plays one of these beings."""
        return bool(beings) and not any(readers.isdisjoint(beings) for readers in self._readers)

    def _was_shown(self, record: object) -> bool:
        return isinstance(record, Showable) and self.is_among(record.shown_to)

    def _reading(self, thing: Showable) -> Reading:
        """The title and passages of a thing that this viewer has been shown."""
        first, *others = (thing.read_by(readers) or Reading("", []) for readers in self._readers)
        for other in others:
            theirs = set(other.passages)
            title = first.title if first.title == other.title else thing.public_title
            first = Reading(title, [passage for passage in first.passages if passage in theirs])
        return first

    def learned(self, thing: Record) -> list[Showing]:
        """For a player, the reveals that told them something new of a thing, each with only its new passages.

        Text that was readable from the start has the id of the action that found or made the thing.
        """
        whole, had, found = self._game.get(thing.key), set[object](), []
        showings: tuple[Showing, ...] = whole.showings() if isinstance(whole, Showable) else ()
        for showing in showings:
            if showing.reaches(self._readers[0]) and not had >= {showing.title, *showing.passages}:
                new = tuple(passage for passage in showing.passages if passage not in had)
                start = (isinstance(whole, Note) and whole.found_in) or int(thing.slot)
                found.append(showing.replace(id=showing.id or start, passages=new))
                had |= {showing.title, *new}
        return found

    def showable_part(self, thing: Showable) -> Reading:
        """What this viewer could show to others: the quoted half if they see the whole, else what they were shown."""
        return thing.quoted() if self.sees_whole(thing) else self._reading(thing)

    def has_more_than_the_table(self, key: str) -> bool:
        thing = self._game.get(key)
        return isinstance(thing, Showable) and thing.lacking(self.showable_part(thing)) is not None

    def shown_in(self, event: ev.ThingShown) -> Reading | None:
        """What a reveal showed, with any later corrections. None unless this viewer can still read all of it."""
        thing = self._game.get(event.record)
        if not (isinstance(thing, Showable) and self.may_see(thing)) or getattr(thing, "deleted", False):
            return None
        showing = next((each for each in thing.showings() if each.id == event.showing), None)
        if showing is None:
            return None
        whole = self.sees_whole(thing)
        readable = whole or set(showing.passages) <= set(self._reading(thing).passages)
        title = showing.title if showing.id and (whole or not event.to or self.is_among(event.to)) else event.title
        return Reading(title, [passage.plain for passage in showing.passages]) if readable else None

    # The scene

    @cached_property
    def _same_place(self) -> set[int] | None:
        """The Investigators in the same place as this player. None for an Overseer, or if the party is not split."""
        game = self._game
        if self.viewer.overseer or not game.is_split:
            return None
        places = {game.place_of(member.id) for member in game.party() if any(member.id in r for r in self._readers)}
        return {each.id for each in game.investigators() if game.place_of(each.id) in places} or None

    @property
    def is_apart_from_the_fight(self) -> bool:
        game = self._game
        if not game.scene.in_rounds or self._same_place is None:
            return False
        return not any(member.id in self._same_place and game.is_fighting(member.id) for member in game.party())

    @cached_property
    def scene(self) -> Scene:
        scene = self._game.scene
        if self.is_apart_from_the_fight:
            return scene.replace(order=(), had_go=(), acting=None)
        if not any(self.stats_are_secret(slot.being) for slot in scene.order):
            return scene
        return scene.replace(
            order=tuple(s.replace(die=0) if self.stats_are_secret(s.being) else s for s in scene.order)
        )

    def call(self, call: Call) -> SeenCall:
        """A call as this viewer may see it. A group of a split party sees only its own part."""
        if (group := self.viewer.readers) is not None:
            call = call.among(group)
        blind = call.unseen and not self.viewer.overseer
        answers = {answer.being: None if blind else answer for answer in call.answers}
        asked = (self._game.investigator(being) for being in call.beings if being not in (*answers, *call.passed_over))
        causes = {being.id: being.forbidden_by(check_tags(call.trait)) for being in asked if being.in_play}
        waiting = tuple(being for being, cause in causes.items() if not cause)
        unable = {being: cause for being, cause in causes.items() if cause}
        return SeenCall(self._shown_part(call).replace(answers=()), answers, waiting, unable)

    def calls(self) -> list[SeenCall]:
        """The calls, without those to another group of a split party."""
        calls, group = self._game.calls(), self._same_place
        return [self.call(call) for call in calls if group is None or not group.isdisjoint(call.beings)]

    # Beings

    def beings(self) -> list[Being]:
        """The beings that the viewer may name. To display one, use `sheet`, which hides its secrets."""
        every = self._game.beings.values()
        return list(every) if self.viewer.overseer else [self._as_named(each) for each in every if self.may_see(each)]

    def party_with(self, being: int) -> list[Investigator]:
        return [self.investigator(member) for member in self._game.party_with(being)]

    @property
    def party_is_split(self) -> bool:
        return len(self._game.places()) > 1

    @property
    def channel_of_the_rest(self) -> int:
        """The channel of those who are in no group. 0 if it is unknown, or if everyone is in a group."""
        return self._game.channel_of(REST) if REST in self._game.places() else 0

    def is_fighting(self, being: int) -> bool:
        return self._game.is_fighting(being)

    def name(self, being: int) -> str:
        found = self._find(being)
        if found and self.may_see(found):
            return self._as_named(found).name
        return self._seen_before.get(being_key(being), UNSEEN)

    def player(self, being: int | None) -> int | None:
        found = None if being is None else self._find(being)
        return found.player if isinstance(found, Investigator) else None

    def sheet(self, being: Being) -> Investigator | Entity | SeenEntity:
        if isinstance(being, Investigator):
            return self.investigator(being)
        if isinstance(being, Entity) and self.viewer.overseer:
            return being
        shown = self._shown_part(being)
        return SeenEntity(being.state, **{name: getattr(shown, name) for name in Entity.shows})

    def sheets(self) -> list[Investigator | Entity | SeenEntity]:
        return [self.sheet(being) for being in self.beings()]

    def investigator(self, investigator: Investigator) -> Investigator:
        shown = self._shown_part(investigator)
        if not self._knows(investigator.reroll_secret):
            shown = shown.replace(rerolled=False)
        known = tuple(effect for effect in shown.effects if self._knows(effect.secret))
        return shown if len(known) == len(shown.effects) else shown.replace(effects=known)

    def _knows(self, secret: Secret | None) -> bool:
        if secret is None or self.viewer.overseer:
            return True
        return self.viewer.user is not None and secret.knower == self.viewer.user

    def _as_named(self, being: Being) -> Being:
        """The being under the name that this viewer knows. A case file may have renamed an Entity since its reveal."""
        if self.viewer.overseer or not isinstance(being, Entity) or all(s.title == being.name for s in being.shown):
            return being
        return being.replace(name=self._reading(being).title)

    def _find(self, being: int) -> Being | None:
        return self._game.beings.get(being) or self._departed.get(being)

    def stats_are_secret(self, being: int | None) -> bool:
        """Whether the being's numbers are hidden from this viewer."""
        return being is not None and not self.viewer.overseer and type(self._find(being)) is not Investigator

    def hides_being(self, being: int | None) -> bool:
        """Whether the being's identity is hidden from this viewer."""
        if being is None or not self.stats_are_secret(being) or being_key(being) in self._seen_before:
            return False
        found = self._find(being)
        return found is None or not self.may_see(found)

    # Events

    def entry(self, entry: Entry) -> SeenEntry:
        """The entry as this viewer may see it. What the table saw at the time stays visible, even if hidden since."""
        departed = {**self._departed, **entry.departed()} if entry.changes else self._departed
        sight = Sight(self._game, self._viewer_of(entry), departed)
        sight._seen_before = entry.seen
        if not in_audience(self.viewer, entry.audience, entry.author):
            return SeenEntry(entry, (), sight)
        whole = self.viewer.overseer or (entry.audience == Audience.AUTHOR and not entry.as_overseer)
        events = entry.events if whole else masked_events(sight, sight._witnessed(entry))
        if not whole and (entry.kind is ActionKind.UNDO or not entry.stands):
            events = without_withdrawn_titles(sight, events)
        return SeenEntry(entry, events if set(map(type, events)) - {ev.Restored} else (), sight)

    def affected(self, undo: Entry) -> list[SeenEntry]:
        """The actions that an undo or a redo reversed, as far as everyone who reads this may know of them.

        Some may have happened in a split that has since ended, to only part of the party.
        """
        is_for_the_table = self.viewer.user is None and self.viewer.readers is None
        party = (member.id for member in self._game.party())
        sight = Sight(self._game, together(party), self._departed) if is_for_the_table else self
        seen = ((sight if each.witnesses else self).entry(each) for each in undo.affected)
        return [each for each in seen if each.events]

    def _viewer_of(self, entry: Entry) -> Viewer:
        """The viewer to use for this entry.

        A public message is for those who were there, even if they have moved since.
        """
        user, _, channel, readers = self.viewer
        if not entry.witnesses or user is not None or readers is not None:
            return self.viewer
        groups = groups_at(self._game, entry, channel)
        return together(being for group in groups for being in group.beings) if groups else self.viewer

    def _witnessed(self, entry: Entry) -> Sequence[Event]:
        """The entry's events that this viewer saw.

        In a split party, only the group that was there and the author see them.
        """
        if not entry.witnesses:
            return entry.events
        events = witnessed(entry, self._readers)
        if not events and self.viewer.user == entry.author:
            self._seen_before = {}
            return entry.events
        return events
