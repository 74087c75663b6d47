"""Format 3 knows which notes an Overseer wrote, and keeps private notes out of cases."""

import sqlite3

import orjson

from bot.storage.migrations.to_3_rows import Json, rewrite_records


def _note(old: Json, *, by_overseer: bool) -> Json:
    new = old | {"by_overseer": True} if by_overseer or old.get("filing") else dict(old)
    if old["visibility"] == "private":
        new.pop("filing", None)
    return new


def move_rows(connection: sqlite3.Connection) -> None:
    listings = connection.execute("SELECT id, body FROM campaigns")
    overseers = {id: orjson.loads(body)["overseers"] for id, body in listings}

    def upgraded(campaign: int, old: Json) -> Json:
        # A note has the id of the action that wrote it, if that is in the journal.
        sql = "SELECT json_extract(links, '$.as_overseer') FROM journal WHERE id = ? AND campaign = ?"
        written = connection.execute(sql, (old["id"], campaign)).fetchone()
        return _note(old, by_overseer=bool(written[0]) if written else old["author"] in overseers.get(campaign, ()))

    rewrite_records(connection, ["note"], upgraded)


def upgrade_export(document: Json) -> Json:
    """An export names no Overseers, so they are known by what they wrote."""
    if not (notes := document.get("records", {}).get("note")):
        return document
    players = {each["player"] for each in document["records"].get("investigator", ())}
    # Only an Overseer can export, and gets no private note but their own.
    overseers = {
        note["author"]
        for note in notes
        if note.get("filing")
        or note["visibility"] == "private"
        or (note["visibility"] == "overseer" and note["author"] not in players)
    }
    notes = [_note(note, by_overseer=note["author"] in overseers) for note in notes]
    return document | {"records": document["records"] | {"note": notes}}
