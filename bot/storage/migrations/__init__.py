"""The one chain of upgrades, for the database and for exports. The nth step makes format n.

A step works on plain JSON and knows nothing of today's classes, so that it stays as it was released.
"""

import sqlite3
from collections.abc import Callable
from importlib.resources import files
from typing import Any, NamedTuple

from bot.storage.migrations import to_2_database, to_2_shapes, to_3

Document = dict[str, Any]


class Migration(NamedTuple):
    """One step: SQL that makes the tables, what then fills them from the old ones, and the same for an export."""

    script: str
    move_rows: Callable[[sqlite3.Connection], None] = lambda _: None
    upgrade_export: Callable[[Document], Document] = lambda document: document


def _script(name: str) -> str:
    return (files(__name__) / name).read_text(encoding="utf-8")


def migrations() -> list[Migration]:
    return [
        Migration(_script("001_initial.sql")),
        Migration(_script("002_declared_kinds.sql"), to_2_database.move_rows, to_2_shapes.upgrade_export),
        Migration(_script("003_shown_passages.sql"), to_3.move_rows, to_3.upgrade_export),
    ]
