"""One action in progress."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from engine.action.changes import Change, change_between
from engine.action.entry import ActionKind, Entry, ReplacedAnswer
from engine.action.masking import SeenEntry
from engine.action.places import place_of_entity, witnesses
from engine.action.visibility import TABLE, Sight, Viewer, together
from engine.dice import Dice
from engine.model.audience import Audience
from engine.model.beings import Entity
from engine.model.fields import Mark, clean_remark, marked, users_in
from engine.model.game import Game
from engine.model.kinds import Event, Record, Seen
from engine.model.showings import Showable

P = ParamSpec("P")
T = TypeVar("T")

# Discord's ids count up in their lowest twelve bits, so ids this far apart don't collide with its next ones.
_ID_STEP = 4_097


class Play:
    """One action in progress. It works on its own copy of the game, so one that is refused changes nothing."""

    def __init__(self, game: Game, actor: Viewer, dice: Dice, id: int) -> None:
        self.game, self.actor, self.dice, self.id = game.copy(), actor, dice, id
        self.kind: ActionKind | None = None
        self.events: list[Event] = []
        self.audience, self.reason = Audience.TABLE, ""
        self.undone: tuple[int, ...] = ()
        self.restored: tuple[int, ...] = ()
        self.revealed: tuple[tuple[int, Audience], ...] = ()
        self.replaces: ReplacedAnswer | None = None
        self.repeats: list[Entry] = []  # earlier entries whose events or changes this one repeats
        self.follows: list[Entry] = []  # other earlier entries that this one is about
        self.quoted = set[int]()  # other users whose words are in its events
        self.public: SeenEntry | None = None  # its entry as the table sees it, once that is made
        self._start = game
        self._touched: dict[str, Record] = {}  # a record for each key that it has put or dropped
        self._next_id = id

    @property
    def sight(self) -> Sight:
        return Sight(self.game, self.actor)

    def new_id(self) -> int:
        """An unused id for something that the action makes.

        The first is the action's own id, and later ones are higher.
        """
        while self.game.has_id(self._next_id):
            self._next_id += _ID_STEP
        self._next_id += _ID_STEP
        return self._next_id - _ID_STEP

    def emit(self, event: Event) -> None:
        self.events.append(event)

    def move_to(self, entity: Entity) -> None:
        """Treats the actor as being where this Entity is, so that "party" means the Investigators who are with it."""
        self.actor = self.actor._replace(channel=place_of_entity(self.game, entity, self.actor.channel))

    def keep_secret(self) -> None:
        self.audience = Audience.OVERSEERS if self.actor.overseer else Audience.AUTHOR_AND_OVERSEERS

    def put(self, record: Record) -> None:
        if isinstance(record, Showable):
            record = record.with_shown_copy(self.game.version_of(record))
        self._touched[record.key] = record
        self.game.put(record)

    def update(self, being: int, **changes: object) -> None:
        self.put(self.game.beings[being].replace(**changes))

    def drop(self, record: Record) -> None:
        self._touched[record.key] = record
        self.game.drop(record)

    def keep_calls_finished(self) -> None:
        """Keeps the action from reopening a finished call, by passing over those who could now roll.

        For example, ending Deafened must not reopen an old Hearing call.
        """
        for call in self.game.calls():
            was = self._start.call(call.id)
            if not (was and 0 < len(was.answers) < len(was.beings)) or Sight(self._start, TABLE).call(was).waiting:
                continue
            if waiting := Sight(self.game, TABLE).call(call).waiting:
                self.put(call.replace(passed_over=(*call.passed_over, *waiting)))

    def changes(self) -> tuple[Change, ...]:
        before, after = self._start.version_of, self.game.version_of
        return tuple(filter(None, [change_between(before(each), after(each)) for each in self._touched.values()]))

    def _users(self, changes: tuple[Change, ...]) -> set[int]:
        """The users, other than the actor, whose words or records the entry will hold."""
        users = self.quoted.union(*[(entry.author, *entry.users) for entry in self.repeats])
        for change in changes:
            owners, mentions = marked(change.kind, Mark.OWNER), marked(change.kind, Mark.MENTION)
            for field in owners:
                users.add(getattr(self._touched[change.key], field))
            if change.dropped:
                users |= users_in(change.dropped)
            for field, before, after, _ in change.deltas:
                if field in owners or field in mentions:
                    users.update(filter(None, (before, after)))
                elif not isinstance(after, int):
                    users |= users_in((before, after))
        return users - {0, self.actor.user}

    def _seen(self, readers: Sequence[int]) -> dict[str, str]:
        """The entry's `seen` field: what `readers` can see, or what the table can if there are no readers."""
        seen: dict[str, str] = {}
        for entry in self.repeats:
            saw_it = [each for each in entry.witnesses if not each.saw_nothing]
            if len(saw_it) != 1 or (readers and set(readers) <= set(saw_it[0].beings)):
                seen |= entry.seen
        return seen | _in_view(self.events, together(readers) if readers else TABLE, self._start, self.game)

    def entry(self) -> Entry:
        """The journal entry of the finished action. If no player can see any of it, its audience is the Overseers."""
        assert self.kind, "an action is declared with @action"
        scene, changes = self.game.scene, self.changes()
        earlier = [*self.repeats, *self.follows]
        groups = witnesses(self._start, self.game, self.events, changes, earlier, self.actor.channel)
        entry = Entry(
            self.id,
            self.kind,
            self.actor.user or 0,
            self.audience,
            scene.investigation,
            scene.clock,
            scene.moment,
            self.reason and clean_remark(self.reason),
            self.events,
            changes,
            self._seen([being for group in groups for being in group.beings] if len(groups) == 1 else []),
            sorted(self._users(changes)),
            self.undone,
            self.restored,
            self.revealed,
            self.replaces,
            as_overseer=self.actor.overseer,
            witnesses=groups,
        )
        if self.undone:
            entry = entry.with_affected(each for repeated in self.repeats for each in (*repeated.affected, repeated))
        if self.audience != Audience.TABLE:
            return entry
        self.public = Sight(self.game, TABLE).entry(entry)
        if self.public.events or any(sight.entry(entry).events for sight in _player_sights(self.game)):
            return entry
        return replace(entry, audience=Audience.OVERSEERS)


def _in_view(events: Sequence[Event], viewer: Viewer, *games: Game) -> dict[str, str]:
    """The key and name of each subject of these events that the viewer can see now, but that could be hidden later."""
    beings, keys = {being for event in events for being in event.beings}, {event.about for event in events}
    return {
        record.key: record.public_title if isinstance(record, Entity) else ""
        for game in games
        for record in (*map(game.beings.get, beings), *map(game.get, filter(None, keys)))
        if record and record.seen is not Seen.BY_ALL and Sight(game, viewer).may_see(record)
    }


def _player_sights(game: Game) -> Iterator[Sight]:
    return (Sight(game, Viewer(player)) for player in {member.player for member in game.party()})


def action(kind: ActionKind) -> Callable[[Callable[Concatenate[Play, P], T]], Callable[Concatenate[Play, P], T]]:
    """Declares something that a user can do. If one action calls another, the entry has the outer one's kind."""

    def declare(rule: Callable[Concatenate[Play, P], T]) -> Callable[Concatenate[Play, P], T]:
        @wraps(rule)
        def act(play: Play, /, *arguments: P.args, **named: P.kwargs) -> T:
            play.kind = play.kind or kind
            outcome = rule(play, *arguments, **named)
            play.keep_calls_finished()
            return outcome

        return act

    return declare
