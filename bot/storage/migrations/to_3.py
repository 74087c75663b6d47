"""From format 2 to format 3. The step that makes originals is in `to_3_originals`."""

import re
import sqlite3
from typing import Any

import orjson

from bot.storage.migrations import to_3_originals
from bot.storage.migrations.to_3_rows import Json, rewrite_changes, rewrite_events, rewrite_records

_COUNTERS = ("counter", "original")
_SHOWABLE = ("note", "entity", "counter")
_PASSAGE = re.compile(r"(?:^```.*\n(?:.*\n)*?```.*$\n?|^.*\S.*$\n?)+", re.MULTILINE)


def move_rows(connection: sqlite3.Connection) -> None:
    # So that a row that is no longer UTF-8 can be read. It then fails its checksum, and is left alone.
    connection.text_factory = lambda stored: stored.decode(errors="replace")
    rewrite_records(connection, _COUNTERS, lambda _, old: _without_filled_at(old))
    rewrite_changes(connection, _COUNTERS, _deltas_without_filled_at)
    rewrite_records(connection, _SHOWABLE, lambda _, old: _with_shown_copy(old))
    rewrite_events(connection, ("note_revealed", "entity_revealed", "counter_changed"), _as_thing_shown)
    _mark_stored_notes(connection)
    to_3_originals.move_rows(connection)
    connection.text_factory = str


def upgrade_export(document: Json) -> Json:
    if "records" not in document:
        return document
    records = document["records"]
    for tags, upgraded in ((_COUNTERS, _without_filled_at), (_SHOWABLE, _with_shown_copy)):
        records = records | {tag: list(map(upgraded, olds)) for tag, olds in records.items() if tag in tags}
    if records.get("note"):
        records["note"] = _marked_exported_notes(records)
    return document | {"records": records}


# Format 3 does not keep the time at which a counter filled. A full one is due until an Overseer deals with it.


def _without_filled_at(old: Json) -> Json:
    """An original holds its counter in `bare`."""
    return {
        name: _without_filled_at(value) if name == "bare" else value
        for name, value in old.items()
        if name != "filled_at"
    }


def _deltas_without_filled_at(tag: str, old: list[Any]) -> list[Any]:
    if tag == "counter":
        return [delta for delta in old if delta[0] != "filled_at"]
    return [
        [field, *map(_without_filled_at, rest[:2]), *rest[2:]] if field == "bare" else [field, *rest]
        for field, *rest in old
    ]


# Format 3 keeps a copy of what players were shown of a case, and has one kind of event for every reveal.


def _with_shown_copy(old: Json) -> Json:
    """Whoever knew of a thing could read its quoted half. That now needs a copy if the thing came from a file."""
    if not (old.get("filing") or {}).get("digests"):
        return old
    if not (old.get("visibility") == "table" or old.get("shown_to") or old.get("hidden") is False):
        return old
    texts = [{"text": match[0].strip()} for match in _PASSAGE.finditer(old.get("text", ""))]
    pictures = [{"picture": name} for name in old.get("pictures", ())]
    return old | {"shown": [{"title": old.get("title", old.get("name", "")), "passages": texts + pictures}]}


def _as_thing_shown(tag: str, old: Json) -> list[tuple[str, Json]]:
    if tag == "note_revealed":
        shown = {"record": f"note:{old['note']}", "noun": old["kind"], "title": old.get("title", "")}
        return [("thing_shown", shown | {"to": old.get("to", [])})]
    if tag == "entity_revealed":
        return [(tag, old), ("thing_shown", {"record": f"being:{old['being']}", "noun": "Entity"})]
    if tag == "counter_changed" and old["how"] == "revealed":
        return [(tag, old), ("thing_shown", {"record": old["record"], "noun": "counter", "title": old["name"]})]
    return [(tag, old)]


# Format 3 knows which notes an Overseer wrote, and keeps private notes out of cases.


def _marked_note(old: Json, *, by_overseer: bool) -> Json:
    new = old | {"by_overseer": True} if by_overseer or old.get("filing") else dict(old)
    if old["visibility"] == "private":
        new.pop("filing", None)
    return new


def _mark_stored_notes(connection: sqlite3.Connection) -> None:
    listings = connection.execute("SELECT id, body FROM campaigns WHERE json_valid(body)")
    overseers = {id: orjson.loads(body).get("overseers", ()) for id, body in listings}

    def upgraded(campaign: int, old: Json) -> Json:
        # A note has the id of the action that wrote it, if that is in the journal.
        sql = "SELECT json_extract(links, '$.as_overseer') FROM journal WHERE id = ? AND campaign = ?"
        written = connection.execute(f"{sql} AND json_valid(links)", (old["id"], campaign)).fetchone()
        by_overseer = bool(written[0]) if written else old["author"] in overseers.get(campaign, ())
        return _marked_note(old, by_overseer=by_overseer)

    rewrite_records(connection, ["note"], upgraded)


def _marked_exported_notes(records: Json) -> list[Json]:
    """An export names no Overseers, so they are known by what they wrote."""
    players = {each["player"] for each in records.get("investigator", ())}
    # Only an Overseer can export, and gets no private note but their own.
    overseers = {
        note["author"]
        for note in records["note"]
        if note.get("filing")
        or note["visibility"] == "private"
        or (note["visibility"] == "overseer" and note["author"] not in players)
    }
    return [_marked_note(note, by_overseer=note["author"] in overseers) for note in records["note"]]
