"""Each campaign's records as they stand now."""

from collections.abc import Collection, Iterable, Sequence

from bot.storage import codec
from bot.storage.database import Database, Statement
from engine.beings import Being, being_key
from engine.records import Change, Record
from engine.state import Game


async def load(database: Database, campaign: int) -> tuple[Game, int]:
    """The game, and its size in bytes."""
    rows = await database.read("SELECT key, body FROM records WHERE campaign = ? AND live", campaign)
    game = Game(codec.load_record(key, body) for key, body in rows)
    return game, size(game.records())


def size(records: Iterable[Record | None]) -> int:
    return sum(len(codec.encode(record)) for record in records if record is not None)


async def departed(database: Database, campaign: int, game: Game, named: Collection[int]) -> dict[int, Being]:
    keys = [being_key(being) for being in named if being not in game.beings]
    if not keys:
        return {}
    sql = "SELECT key, body FROM records WHERE campaign = ? AND key IN (SELECT value FROM json_each(?))"
    found = (codec.load_record(key, body) for key, body in await database.read(sql, campaign, codec.dump(keys)))
    return {being.id: being for being in found if isinstance(being, Being)}


def put(campaign: int, records: Iterable[Record], *, live: bool = True) -> Statement:
    return Statement(
        "INSERT INTO records VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET live = excluded.live, body = excluded.body",
        [(campaign, record.key, live, codec.dump(record)) for record in records],
    )


def apply(campaign: int, changes: Sequence[Change]) -> list[Statement]:
    gone = [change.before for change in changes if change.after is None and change.before is not None]
    return [
        put(campaign, (change.after for change in changes if change.after is not None)),
        put(campaign, (record for record in gone if isinstance(record, Being)), live=False),
        Statement(
            "DELETE FROM records WHERE campaign = ? AND key = ?",
            [(campaign, record.key) for record in gone if not isinstance(record, Being)],
        ),
    ]
