"""Each server's campaigns: starting, moving, deleting and restoring them, and who oversees them."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

from lru import LRU

from bot.campaigns.access import Member, narrowest
from bot.campaigns.allowance import Allowance
from bot.errors import StorageError
from bot.listings import RESTORE_DAYS, Listing, Location, Scope
from bot.storage import erasure
from bot.storage import listings as stored
from bot.storage.database import Database
from bot.storage.statements import Statement
from engine import limits
from engine.errors import Refusal
from engine.names import clean_name, unused_name

MAX_SERVERS = 10_000
_PLACES = {"server": "This server", "category": "This category", "channel": "This channel"}
_GONE = f"That campaign is gone: a deleted one is kept for {RESTORE_DAYS} days, unless it is erased sooner."


def _live(listings: Iterable[Listing]) -> list[Listing]:
    return [listing for listing in listings if listing.deleted_at is None]


def _restorable(listing: Listing, now: int) -> bool:
    return listing.deleted_at is not None and now - listing.deleted_at <= RESTORE_DAYS * 86_400


def _require_free(others: Sequence[Listing], location: Location) -> None:
    if len(others) >= limits.CAMPAIGNS:
        raise Refusal(f"A server holds at most {limits.CAMPAIGNS} campaigns. Delete one with /campaign delete.")
    if there := narrowest(others, [location]):
        raise Refusal(
            f"{_PLACES[location.scope]} already has the campaign {there.name}, and nothing replaces a campaign. "
            "Use another channel or scope."
        )


def _require_room_for_another(listings: Sequence[Listing]) -> None:
    if len(listings) >= limits.CAMPAIGNS_WITH_DELETED:
        raise Refusal(
            f"A server keeps at most {limits.CAMPAIGNS_WITH_DELETED} campaigns, deleted ones included. "
            "Erase a deleted one for good with /campaign erase."
        )


def _find_managed(member: Member, listings: Iterable[Listing], id: int) -> Listing:
    listing = next((listing for listing in listings if listing.id == id), None)
    if listing is None:
        raise Refusal(_GONE)
    if not member.may_manage(listing):
        raise Refusal("That is for the campaign's Overseers, and those with Manage Server. Ask one of them.")
    return listing


def _place(member: Member, others: Sequence[Listing], scope: Scope | None) -> Location:
    """The location for a campaign placed from here.

    Refuses if it is taken, or covers a campaign the member can't manage.
    """
    location, locations = member.location(scope or ("channel" if others else "server")), member.locations
    member.require_known_place(others)
    _require_free(others, location)
    for other in (narrowest(others, locations), narrowest(others, locations[locations.index(location) :])):
        if other and not member.may_manage(other):
            raise Refusal(f"{other.name} is played here. Ask one of its Overseers, or someone with Manage Server.")
    return location


class Directory:
    """A cache of each server's campaign listings. Changes are made under that server's lock."""

    def __init__(self, database: Database, allowance: Allowance) -> None:
        self._database, self._allowance = database, allowance
        self._servers: LRU[int, list[Listing]] = LRU(MAX_SERVERS)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def listings(self, guild: int) -> list[Listing]:
        """A server's listings, including deleted ones."""
        if (cached := self._servers.get(guild)) is not None:
            return cached
        async with self._locked(guild) as listings:
            return listings

    @asynccontextmanager
    async def _locked(self, guild: int) -> AsyncIterator[list[Listing]]:
        """Takes the server's lock, and yields its listings from disk. The cache may hold one that was since erased."""
        async with self._locks.setdefault(guild, asyncio.Lock()):
            yield await self._load(guild)

    async def _load(self, guild: int) -> list[Listing]:
        listings = self._servers[guild] = await stored.load(self._database, guild)
        return listings

    async def covered_by(self, member: Member, scope: Scope | None) -> Listing | None:
        """The wider campaign that a new one would hide in this channel, if any.

        It makes the same refusals as `start`.
        """
        async with self._locked(member.guild) as listings:
            _require_room_for_another(listings)
        await self._allowance.require(member.guild, ())
        others = _live(listings)
        location = _place(member, others, scope)
        played = narrowest(others, member.locations)
        return played if played and member.locations.index(location) < member.locations.index(played.location) else None

    async def start(
        self, member: Member, id: int, name: str, scope: Scope | None, contents: Sequence[Statement]
    ) -> Listing:
        """Creates a campaign.

        `contents` are committed one by one, so that other writes are not delayed. It is listed only after the last.
        """
        async with self._locked(member.guild) as listings:
            others = _live(listings)
            name = unused_name(clean_name(name), (other.name for other in others))
            location = _place(member, others, scope)
            _require_room_for_another(listings)
            await self._allowance.require(member.guild, contents)
            listing = Listing(id=id, guild=member.guild, name=name, location=location, overseers=(member.id,))
            await self._database.write(stored.add(listing, ready=not contents))
            try:
                for statement in contents:
                    await self._database.write(statement)
                if contents:
                    await self._database.write(stored.finish(id))
            except StorageError:
                await erasure.erase_campaign(self._database, id)
                raise
            self._servers[member.guild] = [*listings, listing]
            return listing

    async def _change(self, member: Member, id: int, change: Callable[[Listing, list[Listing]], Listing]) -> Listing:
        """Updates a listing with `change`, which is given that listing and the server's other undeleted ones."""
        async with self._locked(member.guild) as listings:
            others = [other for other in _live(listings) if other.id != id]
            changed = change(_find_managed(member, listings, id), others)
            await self._database.write(stored.update(changed))
            self._servers.pop(member.guild, None)
            # Its erasure may have begun meanwhile, and then nothing was written.
            if changed not in await self._load(member.guild):
                raise Refusal(_GONE)
            return changed

    async def move(self, member: Member, id: int, scope: Scope | None) -> Listing:
        def moved(listing: Listing, others: list[Listing]) -> Listing:
            location = _place(member, others, scope or "channel")
            if location == listing.location:
                raise Refusal(f"{listing.name} is already there. Run this where it should go, or give another scope.")
            return listing.replace(location=location)

        return await self._change(member, id, moved)

    async def delete(self, member: Member, id: int) -> Listing:
        return await self._change(member, id, lambda listing, _: listing.replace(deleted_at=member.now))

    async def restore(self, member: Member, id: int, scope: Scope | None) -> Listing:
        """Restores a deleted campaign: to its old location if the member is in it, and otherwise to where they are."""

        def restored(listing: Listing, others: list[Listing]) -> Listing:
            if listing.deleted_at is None:
                raise Refusal(f"{listing.name} is not deleted.")
            if not _restorable(listing, member.now):
                raise Refusal(f"{listing.name} was deleted over {RESTORE_DAYS} days ago, and is gone.")
            location = _place(
                member, others, scope or (listing.location.scope if listing.location in member.locations else None)
            )
            return listing.replace(
                deleted_at=None, location=location, name=unused_name(listing.name, (o.name for o in others))
            )

        return await self._change(member, id, restored)

    async def erase(self, member: Member, id: int) -> Listing:
        """Erases a deleted campaign permanently. That may take long, so no lock is held meanwhile."""
        async with self._locked(member.guild) as listings:
            listing = _find_managed(member, listings, id)
        if not await erasure.erase_deleted(self._database, id):
            raise Refusal(f"{listing.name} has been restored since, so nothing was erased.")
        async with self._locked(member.guild):
            return listing

    async def set_overseer(self, member: Member, id: int, who: int, *, role: bool, add: bool) -> Listing:
        def appointed(listing: Listing, _: list[Listing]) -> Listing:
            field = "overseer_roles" if role else "overseers"
            held = getattr(listing, field)
            if role and who == member.guild:
                raise Refusal("That would show every secret to the whole server. Choose a user or a smaller role.")
            if (who in held) == add:
                raise Refusal(f"They are {'already' if add else 'not'} on the list of Overseers. See /campaign info.")
            listing = listing.replace(**{field: (*held, who) if add else tuple(each for each in held if each != who)})
            everyone = listing.overseers + listing.overseer_roles
            limits.at_most("Overseers and Overseer roles", everyone, limits.OVERSEERS)
            if not everyone:
                raise Refusal("A campaign needs an Overseer. Add the new one first.")
            return listing

        return await self._change(member, id, appointed)

    async def managed_by(self, member: Member, *, deleted: bool) -> dict[str, Listing]:
        """The live or the restorable campaigns that a member may manage, newest first, under unique names."""
        listings, named = await self.listings(member.guild), dict[str, Listing]()
        restorable = [listing for listing in listings if _restorable(listing, member.now)]
        for listing in reversed(restorable if deleted else _live(listings)):
            if member.may_manage(listing):
                named[unused_name(listing.name, named)] = listing
        return named
