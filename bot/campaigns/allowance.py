"""Each server's storage limit."""

from collections.abc import Iterable

from cachetools import LRUCache

from bot.storage import servers
from bot.storage.database import Database
from bot.storage.statements import Statement, estimated_bytes
from engine.errors import Refusal

DEFAULT_MEGABYTES = 1024
# Play may write this many bytes between checks of the total, so that most actions need no database read.
_CREDIT = 256 << 10
_MAX_SERVERS = 10_000


class Allowance:
    """Enforces each server's storage limit. Play may go 10% past it, so that a game can be finished."""

    def __init__(self, database: Database, megabytes: int = DEFAULT_MEGABYTES) -> None:
        self._database, self.megabytes = database, megabytes
        self._credit: LRUCache[int, int] = LRUCache(_MAX_SERVERS)

    async def require(self, guild: int, statements: Iterable[Statement], *, playing: bool = False) -> None:
        """Refuses unless the server has room for these statements."""
        adding, limit = estimated_bytes(statements), self.megabytes << 20
        if playing and adding <= self._credit.get(guild, 0):
            self._credit[guild] -= adding
            return
        used, most = await servers.bytes_used(self._database, guild) + adding, limit + limit // 10
        if used > (most if playing else limit):
            raise Refusal(
                f"This server has no room for that in its {self.megabytes:,} MB. To make room, /campaign delete an "
                "old campaign, then /campaign erase it. Export it first to keep all but its history. "
                "Or ask the bot's host for more; /help says how."
            )
        self._credit[guild] = min(_CREDIT, most - used)
