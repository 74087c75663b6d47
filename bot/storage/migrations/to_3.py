"""From format 2 to format 3."""

import sqlite3
from typing import Any

from bot.storage.migrations import to_3_beats, to_3_originals, to_3_preparation, to_3_showings


def move_rows(connection: sqlite3.Connection) -> None:
    to_3_beats.move_rows(connection)
    to_3_showings.move_rows(connection)
    to_3_preparation.move_rows(connection)
    to_3_originals.move_rows(connection)


def upgrade_export(document: dict[str, Any]) -> dict[str, Any]:
    document = to_3_beats.upgrade_export(document)
    return to_3_preparation.upgrade_export(to_3_showings.upgrade_export(document))
