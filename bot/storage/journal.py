"""The journal: one row for each action, found by index."""

import itertools
from collections.abc import AsyncIterator, Collection, Iterator, Sequence
from functools import cache

import orjson

from bot.storage import codec
from bot.storage.database import Database
from bot.storage.readers import SqlRow
from bot.storage.statements import Insert, Statement, json_list, once
from engine.action.entry import EVERYWHERE, ActionKind, Entry, Part, Tally, Witnesses
from engine.action.visibility import Viewer, audiences
from engine.constants import LADDER
from engine.model.audience import Audience
from engine.model.beings import Investigator
from engine.model.game import Game
from engine.model.kinds import Event
from engine.rules.spotlight import LATELY, Share

ERASED = "null"  # in place of the changes
_LINKS = ("seen", "users", "undone", "restored", "revealed", "as_overseer", "witnesses")
_TALLIED = (*LADDER, 100)
# The beings whose answers in an entry were rerolled. A plain roll counts too, as a call may have used it as an answer.
_REROLLED_SINCE = f"""iif(kind = {ActionKind.ANSWER} OR (kind <= {ActionKind.REROLL} AND stands), (
    SELECT group_concat(rerolls.being) FROM rerolls JOIN journal AS again ON again.seq = rerolls.seq
    WHERE rerolls.campaign = journal.campaign AND rerolls.entry = journal.id AND again.stands), NULL)"""
# The reroll that replaced a roll, unless it has been taken back. That reroll may itself have been replaced.
_REROLLED_AS = f"""iif(kind <= {ActionKind.REROLL} AND stands IS NULL, (
    SELECT again.id FROM rerolls JOIN journal AS again ON again.seq = rerolls.seq
    WHERE rerolls.campaign = journal.campaign AND rerolls.entry = journal.id AND (again.stands OR EXISTS (
        SELECT 1 FROM rerolls AS third WHERE third.campaign = journal.campaign AND third.entry = again.id))
    ORDER BY rerolls.seq DESC), NULL)"""
_TO_SHOW = f"""id, kind, author, audience, investigation, clock, moment, reason, events, links, stands,
               {_REROLLED_SINCE}, {_REROLLED_AS}"""
WHOLE = f"{_TO_SHOW}, changes"
_UNDOABLE = "campaign = ? AND undoable AND stands IS NOT NULL"
_PLAY = f"kind NOT IN ({ActionKind.UNDO}, {ActionKind.REDO})"
# `it` is one entry. If that is an undo or a redo, `turned` has each entry undone (-1) or restored (+1) from then on.
_SINCE = f"""WITH it(own, takes_back) AS (SELECT seq, NOT ({_PLAY}) FROM journal WHERE id = ?2),
    turned(entry, step, by_it) AS (
        SELECT ids.value, iif(link.key = 'restored', 1, -1), back.seq = own
        FROM it, journal AS back, json_each(back.links) AS link, json_each(link.value) AS ids
        WHERE takes_back AND back.campaign = ?1 AND back.seq >= own AND link.key IN ('undone', 'restored'))"""
_CAME_BACK = """SELECT entry FROM turned GROUP BY entry
                HAVING total(iif(by_it, 0, step)) > 0 OR (max(by_it) AND count(*) > 1)"""
# The SQL form of `Sight._witnessed`. It takes a user, and a list of their Investigators.
_WITNESSED = f"""(json_type(links, '$.witnesses') IS NULL OR author = ? OR EXISTS (
    SELECT 1 FROM json_each(links, '$.witnesses') AS here WHERE json_extract(here.value, '$[0]') = {EVERYWHERE}
    OR EXISTS (SELECT 1 FROM json_each(here.value, '$[1]') WHERE value IN (SELECT value FROM json_each(?)))))"""
_ADD = "INSERT INTO journal VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
# Its button may have been used again while it was undone. That later action then keeps the key.
_RESTORE = """UPDATE journal SET stands = coalesce(?, seq), once = iif(EXISTS (
                  SELECT 1 FROM journal AS again WHERE again.campaign = journal.campaign AND again.once = journal.once
                  AND again.stands IS NOT NULL AND again.id != journal.id), NULL, once) WHERE id = ?"""
_TALLY = """INSERT INTO tallies VALUES (?, ?, ?, 1, ?)
            ON CONFLICT (campaign, player, sides) DO UPDATE SET rolls = rolls + 1, total = total + excluded.total"""
# Small, so that one read does not delay other servers.
_BATCH = 100
_STORY_BATCH, _MAX_REMEMBERED = 300, 5_000


@cache
def _in_history(*, overseer: bool) -> str:
    """The SQL form of `in_audience`, which takes the viewer's id."""
    anybody, own = (", ".join(str(audience.value) for audience in each) for each in audiences(overseer=overseer))
    return f"kind != {ActionKind.NOTE} AND (audience IN ({anybody}) OR (audience IN ({own}) AND author = ?))"


def load_entry(row: SqlRow) -> Entry:
    """An entry from a row. If the row has no changes column, the entry can be shown but not undone."""
    id, kind, author, audience, investigation, clock, moment, reason, events, links, stands, *rest = row
    rerolled, rerolled_as, *changes = rest
    erased, linked = changes == [ERASED], orjson.loads(links)
    if "witnesses" in linked:
        linked["witnesses"] = [Witnesses(*group) for group in linked["witnesses"]]
    return Entry(
        *(id, ActionKind(kind), author, Audience(audience), investigation, clock, moment, reason),
        codec.load_events(events),
        codec.load_changes(changes[0]) if changes and not erased else (),
        **linked,
        stands=stands is not None,
        rerolled_since=[int(being) for being in rerolled.split(",")] if rerolled else (),
        rerolled_as=rerolled_as or 0,
        erased=erased,
    )


class Journal:
    """Every campaign's entries, in one sequence."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def open(self) -> None:
        [(last,)] = await self._database.read("SELECT coalesce(max(seq), 0) FROM journal")
        self._seqs = itertools.count(last + 1)

    def statements(self, campaign: int, entry: Entry, game: Game, key: int = 0) -> list[Statement]:
        """The statements that add an entry, index it, and update the earlier entries that it affects.

        The write fails with `AlreadyDone` if another entry with this `key` still stands.
        """
        seq = next(self._seqs)
        links = orjson.dumps({name: value for name in _LINKS if (value := getattr(entry, name))}, default=tuple)
        body = (entry.reason, codec.dump_events(entry.events), links.decode(), codec.dump_changes(entry.changes))
        who = (seq, entry.id, campaign, entry.kind.value, entry.author, entry.audience.value)
        when = (entry.investigation, entry.clock, entry.moment, seq, entry.undoable)
        parts = [(campaign, being, seq, part.value) for being, part in entry.parts().items()]
        traces = [(campaign, user, seq) for user in entry.users]
        statements: list[Statement] = [
            Insert(_ADD, [(*who, *when, codec.checksum(*body), *body, key or None)]),
            Insert("INSERT INTO appearances VALUES (?, ?, ?, ?)", parts),
            Insert("INSERT INTO traces VALUES (?, ?, ?)", traces),
            Insert(_TALLY, self._tallies(campaign, entry, game)),
        ]
        if entry.kind is ActionKind.REROLL:
            sql = "INSERT INTO rerolls (campaign, entry, being, seq) VALUES (?, ?, ?, ?)"
            statements.append(once(sql, campaign, *entry.replaces or (entry.undone[0], 0), seq))
        if entry.undone or entry.revealed:
            # A redone action becomes the latest change. One that an undo restores keeps its old position.
            place = seq if entry.kind is ActionKind.REDO else None
            undoing = entry.kind is ActionKind.UNDO
            audiences_now = [(int(was if undoing else Audience.TABLE), id) for id, was in entry.revealed]
            statements += [
                Statement("UPDATE journal SET stands = NULL WHERE id = ?", [(id,) for id in entry.undone]),
                Statement(_RESTORE, [(place, id) for id in entry.restored]),
                Statement("UPDATE journal SET audience = ? WHERE id = ?", audiences_now),
            ]
        return statements

    def _tallies(self, campaign: int, entry: Entry, game: Game) -> list[SqlRow]:
        """The dice for the statistics. Only rolls that all players saw count, or a count would reveal the rest."""
        rows: list[SqlRow] = []
        for being, sides, face in entry.faces() if entry.audience == Audience.TABLE and not entry.witnesses else ():
            roller = None if being is None else game.beings[being]
            if sides in _TALLIED and (roller is None or isinstance(roller, Investigator)):
                rows.append((campaign, roller.player if roller else entry.author, sides, face))
        return rows

    async def _entries(self, sql: str, *values: object) -> list[Entry]:
        return [load_entry(row) for row in await self._database.read(sql, *values)]

    async def entry(self, campaign: int, id: int) -> Entry | None:
        found = await self._entries(f"SELECT {WHOLE} FROM journal WHERE id = ? AND +campaign = ?", id, campaign)
        if not (found and found[0].undone):
            return found[0] if found else None
        entry, affected = found[0], await self._affected_by(found)
        if entry.is_undo_or_redo:
            entry = entry.rechecked({each.id for each in affected if each.stands})
        return entry.with_affected(affected)

    async def _affected_by(self, entries: Sequence[Entry]) -> list[Entry]:
        """The entries that these have undone or restored, without their changes."""
        ids = [id for entry in entries for id in (*entry.undone, *entry.restored)]
        sql = f"SELECT {_TO_SHOW} FROM journal WHERE id IN (SELECT value FROM json_each(?))"
        return await self._entries(sql, json_list(ids)) if ids else []

    async def latest_actions(self, campaign: int, viewer: Viewer, most: int) -> Iterator[Entry]:
        """The latest actions, newest first: a player's own, or all that stand for an Overseer.

        A redo moves its action up. Each is decoded as it is reached, since /undo seldom needs more than the first.
        """
        anybodys = f"kind != {ActionKind.NOTE} AND audience != {Audience.AUTHOR}"
        standing = f"stands AND kind != {ActionKind.UNDO} AND ({anybodys} OR author = ?2)"
        theirs = standing if viewer.overseer else "author = ?2"
        sql = f"""WITH last(id, links) AS (
                      SELECT id, links FROM journal WHERE campaign = ?1 AND {theirs}
                      ORDER BY seq DESC LIMIT ?3)
                  SELECT {_TO_SHOW} FROM journal
                  WHERE id IN (SELECT last.id FROM last
                               UNION SELECT value FROM last, json_each(last.links, '$.restored'))
                  AND {theirs} ORDER BY coalesce(stands, seq) DESC, seq DESC"""
        return map(load_entry, await self._database.read(sql, campaign, viewer.user, most))

    async def latest_ids(self, campaign: int, most: int) -> list[int]:
        """The ids of the latest actions other than writing, newest first."""
        sql = f"SELECT id FROM journal WHERE campaign = ? AND kind != {ActionKind.NOTE} ORDER BY seq DESC LIMIT ?"
        return [id for (id,) in await self._database.read(sql, campaign, most)]

    async def latest_with(self, campaign: int, kind: type[Event], clock: int) -> list[Entry]:
        """The recent standing actions at this game time that have this kind of event, newest first."""
        sql = f"""SELECT {_TO_SHOW} FROM (SELECT * FROM journal WHERE campaign = ? ORDER BY seq DESC LIMIT {_BATCH})
                  AS journal WHERE clock = ? AND stands AND {_PLAY} AND instr(events, ?) ORDER BY seq DESC"""
        found = await self._entries(sql, campaign, clock, f'["{kind.tag}"')
        return [entry for entry in found if entry.every(kind)]

    async def last_change_to(self, campaign: int, key: str, since: int) -> Entry | None:
        """The latest entry that changed the record with this key, searching back as far as the entry `since`."""
        sql = f"""SELECT {WHOLE} FROM journal WHERE campaign = ? AND seq >= (SELECT seq FROM journal WHERE id = ?)
                  AND instr(changes, json_quote(?)) ORDER BY seq DESC LIMIT 1"""
        return next(iter(await self._entries(sql, campaign, since, key)), None)

    async def done_for(self, campaign: int, key: int) -> int | None:
        """The id of the standing entry that was written with this key."""
        sql = "SELECT id FROM journal WHERE campaign = ? AND once = ? AND stands IS NOT NULL"
        return next((id for (id,) in await self._database.read(sql, campaign, key)), None)

    async def public_checksum(self, campaign: int, first: int, last: int) -> int:
        """A number that changes when a public action with an id in this range is undone or redone."""
        sql = f"""SELECT total(seq) FROM journal WHERE campaign = ? AND id BETWEEN ? AND ? AND stands IS NOT NULL
                  AND audience = ? AND {_PLAY}"""
        [(checksum,)] = await self._database.read(sql, campaign, first, last, Audience.TABLE)
        return int(checksum)

    async def latest_changes(self, campaign: int, most: int, *, player: int | None = None) -> list[Entry]:
        """The latest changes that an Overseer, or a `player`, could undo.

        Their `changes` are loaded only if `most` is 1.
        """
        theirs = "" if player is None else f"AND kind = {ActionKind.SHEET} AND author = {player:d}"
        sql = f"""SELECT {WHOLE if most == 1 else _TO_SHOW} FROM journal WHERE {_UNDOABLE} {theirs}
                  ORDER BY stands DESC, seq DESC LIMIT ?"""
        return await self._entries(sql, campaign, most)

    async def later(self, campaign: int, entry: int, most: int) -> list[Entry] | None:
        """The entries for `Timeline.later`, or None if there are more than `most`."""
        sql = f"""{_SINCE} SELECT seq FROM it, journal
                  WHERE campaign = ?1 AND seq > own AND {_PLAY} AND (stands OR kind <= {ActionKind.REROLL})
                  UNION SELECT seq FROM it, journal
                  WHERE id IN ({_CAME_BACK}) AND +seq < own AND stands AND {_PLAY} LIMIT ?3"""
        seqs = sorted(seq for (seq,) in await self._database.read(sql, campaign, entry, most + 1))
        if len(seqs) > most:
            return None
        sql = f"SELECT {WHOLE} FROM (SELECT key AS at, value FROM json_each(?)) JOIN journal ON seq = value ORDER BY at"
        batches = (json_list(seqs[at : at + _BATCH]) for at in range(0, len(seqs), _BATCH))
        return [entry for batch in batches for entry in await self._entries(sql, batch)]

    async def undone(self, campaign: int, entry: Entry, most: int) -> list[Entry]:
        """The entries for `Timeline.undone`."""
        if not entry.is_undo_or_redo:
            return []
        sql = f"""{_SINCE} SELECT {WHOLE} FROM it, journal WHERE id IN (SELECT entry FROM turned)
                  AND +seq < own AND stands IS NULL AND {_PLAY} ORDER BY +seq DESC LIMIT ?3"""
        return (await self._entries(sql, campaign, entry.id, most))[::-1]

    async def page(
        self, campaign: int, viewer: Viewer, being: int | None, skip: int, most: int, own: Collection[int] | None = None
    ) -> list[Entry]:
        """A page of history, newest first.

        With a player's `own` Investigators, only the entries that one of them saw.
        """
        source, values = "journal WHERE campaign = ?", list[object]([campaign])
        if being is not None:
            source = "appearances AS named CROSS JOIN journal USING (seq) WHERE named.campaign = ? AND being = ?"
            values.append(being)
        if own is not None:
            source += f" AND {_WITNESSED}"
            values += [viewer.user, json_list(own)]
        seen = _in_history(overseer=viewer.overseer)
        sql = f"SELECT {_TO_SHOW} FROM {source} AND {seen} ORDER BY seq DESC LIMIT ? OFFSET ?"
        entries = await self._entries(sql, *values, viewer.user, most, skip)
        affected = await self._affected_by([entry for entry in entries if entry.is_undo_or_redo])
        return [entry.with_affected(affected) if entry.is_undo_or_redo else entry for entry in entries]

    async def story(
        self, campaign: int, viewer: Viewer, investigations: range
    ) -> AsyncIterator[list[tuple[int, Entry]]]:
        """An Investigation's standing entries with their game times, oldest first, in batches.

        For speed, a roll that is identical to an earlier one is given as that same entry.
        """
        # An Investigation's id is that of the action that began it, unless it came in an import.
        start = "SELECT coalesce(max(seq), 1) FROM journal WHERE id = ? AND +campaign = ?"
        [(first,)] = await self._database.read(start, investigations.start, campaign)
        sql = f"""SELECT seq, id, clock, kind, author, audience, reason, events, links, {_REROLLED_SINCE}
                  FROM journal WHERE campaign = ? AND seq >= ? AND stands AND {_PLAY}
                  AND investigation >= ? AND investigation < ? AND {_in_history(overseer=viewer.overseer)}
                  ORDER BY seq LIMIT {_STORY_BATCH}"""
        span, read = (investigations.start, investigations.stop), dict[SqlRow, Entry]()
        while rows := await self._database.read(sql, campaign, first, *span, viewer.user):
            first, batch = rows[-1][0] + 1, []
            if len(read) > _MAX_REMEMBERED:
                read.clear()
            for row in rows:
                if (entry := read.get(row[3:])) is None:
                    seq, id, clock, kind, author, audience, reason, events, links, rerolled = row
                    when = (investigations.start, clock, 0)
                    entry = load_entry((id, kind, author, audience, *when, reason, events, links, seq, rerolled, 0))
                    read[row[3:]] = entry
                batch.append((row[2], entry))
            yield batch

    async def tallies(self, campaign: int) -> list[Tally]:
        sql = "SELECT player, sides, rolls, total FROM tallies WHERE campaign = ?"
        return [Tally(*row) for row in await self._database.read(sql, campaign)]

    async def shares(self, campaign: int, beings: Collection[int]) -> dict[int, Share]:
        theirs = "FROM appearances WHERE campaign = ?1 AND being = party.value"
        sql = f"""WITH lately(since) AS (SELECT coalesce((
                      SELECT seq FROM journal WHERE campaign = ?1 ORDER BY seq DESC LIMIT 1 OFFSET {LATELY}), 0))
                  SELECT party.value,
                      coalesce((SELECT seq {theirs} AND part >= ?3 ORDER BY seq DESC LIMIT 1), 0),
                      (SELECT count(*) {theirs} AND seq > since AND part = ?3),
                      (SELECT count(*) {theirs} AND seq > since AND part = ?4)
                  FROM lately, json_each(?2) AS party"""
        party = json_list(beings)
        rows = await self._database.read(sql, campaign, party, Part.PUBLIC_CHECK, Part.SPOTLIGHT)
        return {being: Share(*share) for being, *share in rows}
