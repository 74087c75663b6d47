"""A campaign's stored pictures: saving and releasing them with each action, and attaching them to replies."""

from collections.abc import Collection, Iterable
from contextlib import suppress

from bot.errors import StorageError
from bot.files.pictures import Picture
from bot.messages.replies import File, Reply
from bot.storage import pictures as stored
from bot.storage.database import Database
from bot.storage.statements import Statement
from engine import limits
from engine.action.entry import ActionKind, Entry
from engine.errors import Refusal
from engine.model.game import Game
from engine.model.things import pictures_in

_MAX_FILES = 10
_MESSAGE_BYTES = 24 << 20


def require_picture_room(size: int) -> None:
    if size > limits.CAMPAIGN_PICTURE_BYTES:
        most = limits.CAMPAIGN_PICTURE_BYTES >> 20
        raise Refusal(
            f"A campaign holds at most {most} MiB of pictures. "
            "Make room with /case remove, for a past case, or take some off their notes with /note edit."
        )


class Album:
    """One campaign's stored pictures."""

    def __init__(self, database: Database, campaign: int) -> None:
        self._database, self._campaign = database, campaign

    async def statements(self, entry: Entry, before: Game, game: Game, new: Collection[Picture]) -> list[Statement]:
        """The statements for an action's commit. They store `new` pictures that are used, and release unused ones."""
        had, has = (pictures_in(each.get(change.key) for change in entry.changes) for each in (before, game))
        if had == has and not new:
            return []
        used = pictures_in(game.records())
        statements = await self.adding(used, new)
        if entry.kind is not ActionKind.NOTE:
            statements.append(stored.keep_for(self._campaign, had - has, entry.id))
        return [*statements, *stored.keep_only(self._campaign, used)]

    async def adding(self, used: Collection[str], new: Collection[Picture]) -> list[Statement]:
        """The statements that store the `new` pictures whose names are `used`. Refuses if there is no room."""
        adding = {picture.name: picture.data for picture in new if picture.name in used}
        if adding:
            sizes = await stored.sizes(self._database, self._campaign)
            require_picture_room(sum(len(adding[name]) if name in adding else sizes.get(name, 0) for name in used))
        return [each for name, data in adding.items() for each in stored.add(self._campaign, name, data)]

    async def holding(self, game: Game, new: Collection[Picture], draft: int) -> list[Statement]:
        """The statements that keep pictures for as long as an action waits in a draft."""
        used, names = pictures_in(game.records()), {picture.name for picture in new}
        return [
            *await self.adding(used | names, new),
            stored.keep_for(self._campaign, names, draft),
            *stored.keep_only(self._campaign, used),
        ]

    async def store_ahead(self, game: Game, new: Collection[Picture]) -> None:
        """Stores an action's pictures before its commit, one at a time, so that other servers' writes are not delayed.

        They are marked as unused, so they are cleaned up if the action's commit fails.
        """
        used = pictures_in(game.records()) if len(new) > 1 else set()
        for picture in new:
            if picture.name in used:
                await self._database.write(*stored.add(self._campaign, picture.name, picture.data, used=False))

    async def load(self, names: Iterable[str]) -> dict[str, Picture]:
        """The named pictures that are stored. Some may be missing if a part of an import has not arrived."""
        found = {}
        for name in dict.fromkeys(names):
            if data := await stored.load(self._database, self._campaign, name):
                digest, _, extension = name.partition(".")
                found[name] = Picture(digest, extension, data)
        return found

    async def with_pictures(self, reply: Reply) -> Reply:
        """The reply and its follow-ups with their stored pictures attached, as many as fit."""
        if reply.also:
            reply = reply.replace(also=[await self.with_pictures(each) for each in reply.also])
        if not (reply.pictures or reply.thumbnail):
            return reply
        names = list(filter(None, (reply.thumbnail, *reply.pictures)))[: _MAX_FILES - 1 - len(reply.files)]
        files, room = list[File](), _MESSAGE_BYTES - reply.size
        # The action is already saved, so send its result even without the pictures.
        with suppress(StorageError):
            for name, picture in (await self.load(names)).items():
                if (room := room - len(picture.data)) >= 0:
                    files.append(File(name, picture.data))
        return reply.replace(files=[*files, *reply.files])
