"""Writes the snapshot of what the newest format stores: python -m scripts.shapes

Run it only while that format is unreleased. After that, a change of shape needs a migration, and so a new format.
"""

import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

from pydantic import TypeAdapter

from bot.client import find_cogs
from bot.features import load_features
from bot.listings import Listing
from bot.messages.replies import Live
from bot.storage.migrations import migrations
from engine.action.entry import ActionKind, Part
from engine.model.audience import Audience
from engine.model.beings import Sheet
from engine.model.kinds import DRAFTS, EVENTS, RECORDS

SNAPSHOT = Path(__file__).parents[1] / "tests" / "storage" / "shapes" / f"format-{len(migrations())}.json"


def _shape(schema, parts):
    """One line for a type, without the names of classes, which are not stored."""
    if "$ref" in schema:
        return _shape(parts[schema["$ref"].rpartition("/")[2]], parts)
    if "properties" in schema:
        return "{" + ", ".join(f"{name}: {shape}" for name, shape in _fields(schema, parts).items()) + "}"
    if "anyOf" in schema:
        return " | ".join(_shape(each, parts) for each in schema["anyOf"])
    if "prefixItems" in schema:
        return "[" + ", ".join(_shape(each, parts) for each in schema["prefixItems"]) + "]"
    if "enum" in schema or "const" in schema:
        return " | ".join(map(repr, schema.get("enum") or [schema["const"]]))
    inner = schema.get("items") or schema.get("additionalProperties")
    bounds = [f"{name} {schema[name]}" for name in ("minimum", "maximum", "minItems", "maxItems") if name in schema]
    return " ".join([schema["type"], *([f"of ({_shape(inner, parts)})"] if isinstance(inner, dict) else []), *bounds])


def _fields(schema, parts):
    def default(name, field):
        return "" if name in schema.get("required", ()) else f" = {json.dumps(field.get('default', 'empty'))}"

    return {name: _shape(field, parts) + default(name, field) for name, field in sorted(schema["properties"].items())}


def shape_of(kind):
    schema = TypeAdapter(kind).json_schema()
    return _fields(schema, schema.get("$defs", {}))


def _tables():
    with closing(sqlite3.connect(":memory:")) as connection:
        for step in migrations():
            connection.executescript(step.script)
            step.move_rows(connection)
        rows = connection.execute("SELECT name, sql FROM sqlite_master WHERE sql IS NOT NULL").fetchall()
    return {name: " ".join(re.sub("--.*", "", sql).split()) for name, sql in rows}


def ours(kinds):
    list(find_cogs())  # Some drafts are declared beside their commands.
    load_features()
    return {tag: kind for tag, kind in kinds.items() if kind.__module__.partition(".")[0] in ("bot", "cogs", "engine")}


def shapes():
    kinds = {"records": RECORDS, "events": EVENTS, "drafts": DRAFTS}
    found = {name: {tag: shape_of(kind) for tag, kind in ours(each).items()} for name, each in kinds.items()}
    return found | {
        "shelves": {tag: kind.collection for tag, kind in ours(RECORDS).items()},
        "listing": shape_of(Listing),
        "sheet": shape_of(Sheet),
        "numbers": {
            kind.__name__: {each.name: each.value for each in kind} for kind in (ActionKind, Part, Audience, Live)
        },
        "tables": _tables(),
    }


if __name__ == "__main__":
    SNAPSHOT.parent.mkdir(exist_ok=True)
    SNAPSHOT.write_text(json.dumps(shapes(), indent=1, sort_keys=True, ensure_ascii=False) + "\n", encoding="utf-8")
