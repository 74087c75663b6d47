"""Campaigns in memory: each one's game, its lock, and a bounded cache of them."""

import asyncio
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar, cast
from weakref import WeakValueDictionary

from cachetools import LRUCache

from bot.campaigns.album import Album
from bot.campaigns.allowance import Allowance
from bot.campaigns.posts import Post, from_rows
from bot.campaigns.recent import RecentEntries
from bot.files.pictures import Picture
from bot.messages.permissions import ChannelPermissions
from bot.storage import listings, participants, posts, records
from bot.storage.database import Database
from bot.storage.journal import Journal
from bot.storage.statements import Statement
from engine import limits
from engine.action.entry import WRITING, Entry
from engine.action.masking import SeenEntry
from engine.action.undo import Timeline
from engine.action.visibility import Sight, Viewer, in_audience
from engine.errors import Refusal
from engine.model.game import Game

T = TypeVar("T")

# The memory limit for cached campaigns. An ordinary one really uses about half of its estimate.
MAX_BYTES = 256 << 20
# Measured upper bounds. One emoji makes Python use four bytes per character, and search keeps a second copy.
_EMPTY_BYTES, _RECORD_BYTES, _POST_BYTES, _BYTES_PER_STORED_BYTE = 32 << 10, 1 << 10, 1 << 10, 8
# Wounds and rolls may go this far past the size limit, so that a campaign full of notes can still be played.
HEADROOM = 1 << 20
# Estimates, for deciding whether a commit is large before it is encoded.
_NEW_RECORD_BYTES, _EVENT_BYTES = 8 << 10, 200


def require_room(size: int, headroom: int = 0) -> None:
    if size > limits.CAMPAIGN_BYTES + headroom:
        most = limits.CAMPAIGN_BYTES >> 20
        raise Refusal(
            f"A campaign holds at most {most} MiB. Delete some notes to make room, or /case remove a past case."
        )


class Version(NamedTuple):
    """How many `commits` a campaign has had since it was loaded, and how many of them changed its `history`."""

    commits: int = 0
    history: int = 0


class Campaign:
    """One campaign's game, matching what is on disk.

    Hold `lock` from reading the game until the change is committed.
    """

    def __init__(self, id: int, database: Database, journal: Journal, allowance: Allowance) -> None:
        self.id, self.database, self.journal, self._allowance = id, database, journal, allowance
        self.guild = 0
        self.lock = asyncio.Lock()
        self.album = Album(database, id)
        self.loaded = False
        self.needs_redraw = False  # its live messages have not been checked since it was loaded
        self.game, self.size = Game(), 0
        self._extras: dict[type, Any] = {}
        # By message id: all live messages, and the latest of the others.
        self.posts: dict[int, Post] = {}
        self.subjects_in_memory = set[int]()  # ids whose posts are all in `posts`, and need no search on disk
        self.permissions = ChannelPermissions()
        self.names: dict[int, str] = {}  # users' display names
        self.version = Version()
        self.latest_visit = 0  # the id of the latest command or tap, used as the current time
        self._sizes: dict[str, int] = {}
        self.recent = RecentEntries()

    async def load(self) -> None:
        game, sizes = await records.load(self.database, self.id)
        self.names = await participants.load_names(self.database, self.id)
        if not self.loaded:
            self.guild = await listings.server_of(self.database, self.id)
            self.posts = from_rows(await posts.live(self.database, self.id))
            self.needs_redraw = bool(self.posts)
        self.game, self._sizes, self.size = game, sizes, sum(sizes.values())
        self._extras, self.recent, self.loaded = {}, RecentEntries(), True

    @property
    def most_memory(self) -> int:
        """An upper bound on its memory use in bytes, cheap enough to compute for every command."""
        parts = len(self._sizes) * _RECORD_BYTES + len(self.posts) * _POST_BYTES
        return _EMPTY_BYTES + parts + self.size * _BYTES_PER_STORED_BYTE

    def extra(self, kind: type[T]) -> T:
        """A feature's own in-memory object for this campaign. It is made again, empty, whenever the game is loaded."""
        if kind not in self._extras:
            self._extras[kind] = kind()
        return cast("T", self._extras[kind])

    async def _checked_writes(
        self, entry: Entry, game: Game, pictures: Collection[Picture], *, once: int = 0, erasing: bool = False
    ) -> tuple[list[Statement], dict[str, int], int]:
        """An action's statements, each changed record's size, and the game's growth. Refuses if there is no room."""

        def encode() -> tuple[list[Statement], list[Statement], dict[str, int]]:
            return self.journal.statements(self.id, entry, game, once), *records.apply(self.id, entry.changes, game)

        journalled, changed, sizes = await asyncio.to_thread(encode) if self._is_large_commit(entry) else encode()
        growth = sum([size - self._sizes.get(key, 0) for key, size in sizes.items()])
        if growth > 0 and not erasing:
            require_room(self.size + growth, 0 if entry.kind in WRITING else HEADROOM)
        if pictures or not all(change.is_numeric for change in entry.changes):
            changed += await self.album.statements(entry, self.game, game, pictures)
        statements = [*journalled, *changed]
        if pictures or not (erasing or growth < 0):
            playing = entry.kind not in WRITING and not pictures
            await self._allowance.require(self.guild, statements, playing=playing)
        return statements, sizes, growth

    async def require_room_for(self, entry: Entry, game: Game, pictures: Collection[Picture]) -> None:
        """Makes the same checks as `commit`, without storing anything."""
        await self._checked_writes(entry, game, pictures)

    async def commit(
        self, entry: Entry, game: Game, pictures: Collection[Picture] = (), *, once: int = 0, erasing: bool = False
    ) -> None:
        """Writes an action to disk, and only then to memory.

        Limits don't apply when `erasing` or when the game shrinks.
        """
        statements, sizes, growth = await self._checked_writes(entry, game, pictures, once=once, erasing=erasing)
        await self.album.store_ahead(game, pictures)
        await self.database.write(*statements)
        self.size += growth
        self.recent.add(entry)
        self._sizes.update(sizes)
        self.version = Version(self.version.commits + 1, self.version.history + bool(entry.undone or entry.revealed))
        if entry.changes:
            self.game = game

    async def store(self, statements: Sequence[Statement]) -> None:
        """Writes statements that are not part of an action. Hold the lock."""
        await self._allowance.require(self.guild, statements)
        await self.database.write(*statements)

    def remember_names(self, names: Mapping[int, str]) -> None:
        if not names.items() <= self.names.items():
            self.names |= names
            self.database.write_soon(participants.put_names(self.id, names))

    def untrack_overseer_views(self, user: int | None = None) -> None:
        """Stops redrawing Overseers' private messages, or one `user`'s, so that a former Overseer sees no new secrets.

        Discord sends no event when a role is removed.
        """
        for post in [each for each in self.posts.values() if each.viewer.overseer]:
            if user in (None, post.viewer.user):
                del self.posts[post.where.message]

    def _is_large_commit(self, entry: Entry) -> bool:
        size = sum(self._sizes.get(change.key, _NEW_RECORD_BYTES) for change in entry.changes)
        return size + len(entry.events) * _EVENT_BYTES > records.BYTES_ON_THE_LOOP

    async def find_entry(self, id: int) -> Entry | None:
        recent, version = self.recent, self.version
        if found := recent.find(id) or recent.looked_up.get(id):
            return found
        if (found := await self.journal.entry(self.id, id)) and version == self.version:
            recent.found_older(found)
        return found

    async def entry(self, id: int) -> Entry:
        if (found := await self.find_entry(id)) is None:
            raise Refusal("That action is not in this campaign's history.")
        return found

    async def latest_change(self, viewer: Viewer) -> Entry | None:
        """The latest change that this viewer could undo."""
        recent, version = self.recent, self.version
        if viewer.overseer and recent.latest_change:
            return recent.latest_change
        found = await self.journal.latest_changes(self.id, 1, player=None if viewer.overseer else viewer.user)
        if found and viewer.overseer and version == self.version:
            recent.found_latest_change(found[0])
        return found[0] if found else None

    async def timeline(self, entry: Entry) -> Timeline:
        """The entry with the actions after it, as an undo or a reroll needs them."""
        if not entry.stands or not self.game.is_present(entry.investigation):
            return Timeline(entry)
        if self.recent.find(entry.id) is entry:
            return Timeline(entry, self.recent.after(entry))
        later = await self.journal.later(self.id, entry.id, limits.UNDO_DEPTH)
        if later is None:
            raise Refusal(f"That is more than {limits.UNDO_DEPTH:,} actions back. Put it right by hand.")
        return Timeline(entry, later, await self.journal.undone(self.id, entry, limits.UNDO_DEPTH))

    async def sight_of(self, entries: Iterable[Entry], viewer: Viewer) -> Sight:
        """A `Sight` that can also name any removed beings in these entries."""
        game = self.game
        gone = {being for entry in entries for being in entry.named() if being not in game.beings}
        return Sight(game, viewer, await records.departed(self.database, self.id, gone))

    async def seen_entry(self, id: int, viewer: Viewer) -> SeenEntry:
        entry = await self.entry(id)
        return (await self.sight_of([entry], viewer)).entry(entry)

    async def seen_since(self, entry: Entry, viewer: Viewer) -> Timeline:
        """The entry with the later actions that this viewer knows of.

        A button must not disappear because of a secret one.
        """
        return _known_to(viewer, entry, (await self.timeline(entry)).later)

    def seen_lately(self, entry: Entry, viewer: Viewer) -> Timeline:
        """Like `seen_since`, but only with the last few actions, which are in memory."""
        return _known_to(viewer, entry, self.recent.after(entry))


def _known_to(viewer: Viewer, entry: Entry, later: Iterable[Entry]) -> Timeline:
    return Timeline(entry, [each for each in later if in_audience(viewer, each.audience, each.author)])


class Campaigns:
    """A cache of the most recently played campaigns."""

    def __init__(self, database: Database, journal: Journal, allowance: Allowance | None = None) -> None:
        self.database, self._journal, self._allowance = database, journal, allowance or Allowance(database)
        self._recent: LRUCache[int, Campaign] = LRUCache(MAX_BYTES, lambda each: min(each.most_memory, MAX_BYTES))
        # A campaign that is evicted while a command holds it must not be loaded a second time.
        self._alive: WeakValueDictionary[int, Campaign] = WeakValueDictionary()

    async def get(self, id: int) -> Campaign:
        campaign = self._recent.get(id) or self._alive.setdefault(
            id, Campaign(id, self.database, self._journal, self._allowance)
        )
        if not campaign.loaded:
            async with campaign.lock:
                if not campaign.loaded:
                    await campaign.load()
        # Insert it again each time, so that the cache measures its current size.
        self._recent[id] = campaign
        return campaign
