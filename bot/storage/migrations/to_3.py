"""From format 2 to format 3."""

import sqlite3
from typing import Any


def move_rows(connection: sqlite3.Connection) -> None:
    pass


def upgrade_export(document: dict[str, Any]) -> dict[str, Any]:
    return document
