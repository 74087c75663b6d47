"""Each server's storage limit."""

from collections.abc import Iterable

from lru import LRU

from bot.storage import servers
from bot.storage.database import Database
from bot.storage.statements import Statement, estimated_bytes
from engine.errors import Refusal

DEFAULT_MEGABYTES = 1024
# A server may write this many bytes between checks of the total, so that most actions need no database read.
_UNCHECKED_BYTES = 256 << 10
_MAX_SERVERS = 10_000


class Allowance:
    """Enforces each server's storage limit. Play may go 10% past it, so that a game can be finished."""

    def __init__(self, database: Database, megabytes: int = DEFAULT_MEGABYTES) -> None:
        self._database, self.megabytes = database, megabytes
        # For each server: its total as last read, and the most that it has written since.
        self._totals: LRU[int, tuple[int, int]] = LRU(_MAX_SERVERS)

    async def require(self, guild: int, statements: Iterable[Statement], *, playing: bool = False) -> None:
        """Refuses unless the server has room for these statements."""
        adding, limit = estimated_bytes(statements), self.megabytes << 20
        most = limit + limit // 10 if playing else limit
        used, since = self._totals.get(guild) or (most, 0)
        if since + adding > _UNCHECKED_BYTES or used + since + adding > most:
            used, since = await servers.bytes_used(self._database, guild), 0
        if used + adding > most:
            raise Refusal(
                f"This server has no room for that in its {self.megabytes:,} MB. To make room, /campaign delete an "
                "old campaign, then /campaign erase it. Export it first to keep all but its history. "
                "Or ask the bot's host for more; /help says how."
            )
        self._totals[guild] = used, since + adding
