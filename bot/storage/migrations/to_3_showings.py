"""Format 3 keeps a copy of what players were shown of a case, and has one event for every reveal."""

import re
import sqlite3

from bot.storage.migrations.to_3_rows import Json, rewrite_events, rewrite_records

_KINDS = ("note", "entity", "counter")
_PASSAGE = re.compile(r"(?:^```.*\n(?:.*\n)*?```.*$\n?|^.*\S.*$\n?)+", re.MULTILINE)


def _thing(old: Json) -> Json:
    """Whoever knew of a thing could read its quoted half. They still do if no file brought it, and need no copy."""
    if not (old.get("filing") or {}).get("digests"):
        return old
    if not (old.get("visibility") == "table" or old.get("shown_to") or old.get("hidden") is False):
        return old
    texts = [{"text": match[0].strip()} for match in _PASSAGE.finditer(old.get("text", ""))]
    pictures = [{"picture": name} for name in old.get("pictures", ())]
    return old | {"shown": [{"title": old.get("title", old.get("name", "")), "passages": texts + pictures}]}


def _reveal(tag: str, old: Json) -> list[tuple[str, Json]]:
    if tag == "note_revealed":
        shown = {"record": f"note:{old['note']}", "noun": old["kind"], "title": old.get("title", "")}
        return [("thing_shown", shown | {"to": old.get("to", [])})]
    if tag == "entity_revealed":
        return [(tag, old), ("thing_shown", {"record": f"being:{old['being']}", "noun": "Entity"})]
    if tag == "counter_changed" and old["how"] == "revealed":
        return [(tag, old), ("thing_shown", {"record": old["record"], "noun": "counter", "title": old["name"]})]
    return [(tag, old)]


def move_rows(connection: sqlite3.Connection) -> None:
    rewrite_records(connection, _KINDS, lambda _, old: _thing(old))
    rewrite_events(connection, ("note_revealed", "entity_revealed", "counter_changed"), _reveal)


def upgrade_export(document: Json) -> Json:
    if "records" not in document:
        return document
    things = {tag: list(map(_thing, olds)) for tag, olds in document["records"].items() if tag in _KINDS}
    return document | {"records": document["records"] | things}
