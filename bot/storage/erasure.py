"""Permanent erasure: a user's part in a campaign, expired campaigns and drafts, or a whole server."""

import asyncio
from collections.abc import Collection, Iterable, Sequence
from itertools import accumulate

import orjson

from bot.errors import Damaged
from bot.listings import RESTORE_DAYS
from bot.storage import codec, pictures, records
from bot.storage.database import Database
from bot.storage.drafts import DRAFT_DAYS
from bot.storage.journal import ERASED
from bot.storage.readers import SqlRow
from bot.storage.statements import Statement, json_list, once
from engine.constants import ABILITIES, LADDER
from engine.model.audience import Audience
from engine.model.beings import Investigator
from engine.rules.forgetting import Erasure

_DAY = 86_400
_BATCH = 500
_BYTES_AT_ONCE = 1 << 20
_SCRUBBED_AT_ONCE, _SCRUBBED_BYTES = 20, 32 << 10
# For each table: the columns of its key, and SQL for a row's rough size.
_TABLES = {
    "journal": ("seq", "length(events) + length(changes)"),
    "appearances": ("campaign, being, seq", "0"),
    "traces": ("campaign, user, seq", "0"),
    "participants": ("campaign, user", "0"),
    "rerolls": ("campaign, entry, seq", "0"),
    "records": ("campaign, key", "length(body)"),
    "tallies": ("campaign, player, sides", "0"),
    "posts": ("campaign, subject, message", "0"),
    "picture_uses": ("campaign, name", "size"),  # a trigger deletes the picture too
}


def _how_many_fit(sizes: Iterable[int], room: int) -> int:
    """How many of these sizes fit in `room`, and at least one."""
    return max(1, sum(total <= room for total in accumulate(sizes)))


async def _empty(database: Database, table: str, campaign: int) -> None:
    """Deletes a campaign's rows from a table in small commits, so that other servers are not delayed."""
    key, size = _TABLES[table]
    first, most = f"FROM {table} WHERE campaign = ? ORDER BY {key} LIMIT ?", _BATCH
    while rows := await database.read(f"SELECT {size} {first}", campaign, most):
        count = _how_many_fit((row[0] for row in rows), _BYTES_AT_ONCE)
        await database.write(once(f"DELETE FROM {table} WHERE ({key}) IN (SELECT {key} {first})", campaign, count))
        most = min(2 * count, _BATCH)


async def erase_campaign(database: Database, campaign: int) -> None:
    """Erases a campaign. It must already be marked as not ready, so that half of it can't be restored after a crash."""
    for table in _TABLES:
        await _empty(database, table, campaign)
    await database.write(once("DELETE FROM campaigns WHERE id = ?", campaign))


async def _erase_where(database: Database, condition: str, *values: object) -> int:
    # All are marked in one step, as one might be restored while another is being erased.
    await database.write(once(f"UPDATE campaigns SET ready = 0 WHERE {condition}", *values))
    found = await database.read(f"SELECT id FROM campaigns WHERE NOT ready AND {condition}", *values)
    for (campaign,) in found:
        await erase_campaign(database, campaign)
    if found:
        await database.empty_log()
    return len(found)


async def erase_unfinished(database: Database) -> None:
    """Erases the campaigns whose import or erasure was interrupted."""
    await _erase_where(database, "NOT ready")


async def erase_deleted(database: Database, campaign: int) -> bool:
    """Erases a deleted campaign. False if there is no such deleted campaign."""
    return bool(await _erase_where(database, "id = ? AND deleted_at IS NOT NULL", campaign))


async def erase_expired(database: Database, now: int) -> None:
    await database.write(once("DELETE FROM drafts WHERE saved_at < ?", now - DRAFT_DAYS * _DAY), pictures.sweep())
    await _erase_where(database, "deleted_at < ?", now - RESTORE_DAYS * _DAY)


async def erase_server(database: Database, guild: int) -> int:
    """Erases all of a server's data, and returns how many campaigns it had."""
    await database.write(once("DELETE FROM drafts WHERE guild = ?", guild))
    erased = await _erase_where(database, "guild = ?", guild)
    await database.write(once("DELETE FROM departures WHERE guild = ?", guild))
    return erased


async def erase_drafts(database: Database, guild: int | None, user: int) -> None:
    """Erases the drafts by or about a user, on one server or, with no `guild`, on all."""
    where = "" if guild is None else f"AND guild = {guild:d}"
    found = await database.read(f"SELECT id FROM drafts WHERE ? IN (author, mentions) {where}", user)
    await database.write(Statement("DELETE FROM drafts WHERE id = ?", found))
    await database.write(pictures.sweep())  # A draft may have held some.


async def campaigns_holding(database: Database, guild: int | None, user: int) -> list[int]:
    """The campaigns, deleted ones included, that may hold anything of a user's. With no `guild`, on every server."""
    where = "" if guild is None else f"AND guild = {guild:d}"
    every = await database.read(f"SELECT id FROM campaigns WHERE ready {where} ORDER BY id")
    # An imported record is in no entry, so records are searched too. The id must not be part of a longer number.
    sql = """SELECT 1 FROM participants WHERE campaign = ?1 AND user = ?2
             UNION ALL SELECT 1 FROM records WHERE campaign = ?1 AND instr(body, ?3)
                       AND CAST(body AS TEXT) GLOB '*[^0-9]' || ?3 || '[^0-9]*' LIMIT 1"""
    return [id for (id,) in every if await database.read(sql, id, user, str(user))]


async def scrub_history(database: Database, campaign: int, erasure: Erasure, after: int = 0) -> int:
    """Removes the typed text and the undo data from the entries that the user made or appears in.

    It starts after the seq `after`, and returns the last seq that it looked at.
    """
    sql = f"""SELECT seq, length(events) + length(changes) / 8, author = ?2
              OR EXISTS (SELECT 1 FROM traces WHERE campaign = ?1 AND user = ?2 AND traces.seq = journal.seq)
              OR EXISTS (SELECT 1 FROM appearances WHERE campaign = ?1 AND appearances.seq = journal.seq
                         AND being IN (SELECT value FROM json_each(?3)))
              FROM journal WHERE campaign = ?1 AND seq > ?4 ORDER BY seq LIMIT {_BATCH}"""
    theirs = json_list(erasure.beings)
    while rows := await database.read(sql, campaign, erasure.user, theirs, after):
        after, pending = rows[-1][0], [(seq, size) for seq, size, is_theirs in rows if is_theirs]
        while pending:
            count = _how_many_fit((size for _, size in pending[:_SCRUBBED_AT_ONCE]), _SCRUBBED_BYTES)
            await _scrub(database, erasure, [seq for seq, _ in pending[:count]])
            del pending[:count]
    return after


async def _scrub(database: Database, erasure: Erasure, seqs: Sequence[int]) -> None:
    sql = """SELECT seq, author, audience, reason, events, links FROM journal
             WHERE seq IN (SELECT value FROM json_each(?))"""
    rows = await database.read(sql, json_list(seqs))
    try:
        scrubbed = await asyncio.to_thread(lambda: [_scrubbed(erasure, *row) for row in rows])
    except (KeyError, TypeError, ValueError):
        raise Damaged from None
    sql = "UPDATE journal SET author = ?, checksum = ?, reason = ?, events = ?, links = ?, changes = ? WHERE seq = ?"
    await database.write(Statement(sql, scrubbed))


def _scrubbed(
    erasure: Erasure, seq: int, author: int, audience: int, reason: str, events: str, stored_links: str
) -> SqlRow:
    user, links = erasure.user, orjson.loads(stored_links)
    links["users"] = [other for other in links.get("users", ()) if other != user]
    # A reroll repeats the reason of the roll that it replaces, which may have been theirs.
    own_words = author == user or "undone" in links
    personal = "undone" in links or (author == user and (audience == Audience.AUTHOR or not links.get("as_overseer")))
    without_text = codec.dump_events([erasure.event(event, personal=personal) for event in codec.load_events(events)])
    body = ("" if own_words else reason, without_text, orjson.dumps(links).decode(), ERASED)
    return (0 if author == user else author, codec.checksum(*body), *body, seq)


def forget(campaign: int, user: int, beings: Collection[int]) -> list[Statement]:
    """Replaces their Investigators with anonymous placeholders, so that history can still be shown."""
    dice = dict.fromkeys(ABILITIES, LADDER[0])
    blank = Investigator(id=0, name="Someone forgotten", player=0, dice=dice, favoured=ABILITIES[0], belief=1)
    return [
        records.put(campaign, (blank.replace(id=being) for being in beings), live=False),
        once("DELETE FROM traces WHERE campaign = ? AND user = ?", campaign, user),
        once("DELETE FROM participants WHERE campaign = ? AND user = ?", campaign, user),
        once("DELETE FROM tallies WHERE campaign = ? AND player = ?", campaign, user),
    ]
