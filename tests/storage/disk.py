"""Databases on disk, sound and otherwise."""

import io
import sqlite3
from contextlib import asynccontextmanager, closing

from PIL import Image

from bot.storage.database import Database
from tests.flows.support.table import open_table

OF_CAMPAIGNS = (
    *("records", "journal", "appearances", "traces", "rerolls", "participants"),
    *("tallies", "posts", "pictures", "picture_uses", "usage"),
)


def sql(path, query, *values):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(query, values).fetchall()


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        tables = ("campaigns", "drafts", *OF_CAMPAIGNS)
        return {table: connection.execute(f"SELECT * FROM {table}").fetchall() for table in tables}


@asynccontextmanager
async def opened(path):
    database = Database(path)
    await database.open()
    try:
        yield database
    finally:
        await database.close()


def picture(colour="red"):
    Image.new("RGB", (8, 8), colour).save(file := io.BytesIO(), "PNG")
    return "picture.png", file.getvalue()


async def play(path):
    """Two servers' campaigns. The first has rows in every table, and a note about a vicar. Returns its server."""
    async with open_table(path) as table:
        await table.seat("Ada", "Ben")
        await table.gm("board")
        await table.gm("threat", points=2)
        await table.ada("rc", skill="Vision")
        await table.ada("assist", skill="Vision")
        call = await table.gm("call", skill="Analysis")
        await table.ada.tap(call, "Roll")
        await table.ada.tap(call, "Reroll")
        await table.gm("note add", text="The vicar lies.", picture=picture())
        stranger = table.stranger()
        await stranger("campaign start", name="Elsewhere")
        await stranger("note add", text="The lighthouse is dark.")
        return table.guild.id


def overwrite(path, at, data):
    with path.open("r+b") as file:
        file.seek(at)
        file.write(data)


def break_an_index(path):
    """Damage that opening and copying the file don't notice."""
    [(page,)] = sql(path, "SELECT rootpage FROM sqlite_master WHERE name = 'journal_by_campaign'")
    [(size,)] = sql(path, "PRAGMA page_size")
    overwrite(path, (page - 1) * size, b"\xff" * size)


def change_a_byte(path, byte=b"?"):
    """In an Investigator's record, where SQLite sees nothing wrong. Returns the campaign and the record's key."""
    campaign, key, body = sql(path, "SELECT campaign, key, body FROM records WHERE key LIKE 'being:%'")[0]
    sql(path, "UPDATE records SET body = CAST(? AS TEXT) WHERE key = ?", body[:-1].encode() + byte, key)
    assert sql(path, "PRAGMA integrity_check") == [("ok",)]
    return campaign, key


def _foreign(path):
    path.unlink()
    sql(path, "CREATE TABLE recipes (name)")


# How to spoil a sound database, and what the host must then be told.
UNUSABLE = {
    "not a database": (lambda path: path.write_text("Dear diary. " * 100), "not a database"),
    "cut short": (lambda path: path.write_bytes(path.read_bytes()[:6_000]), "damaged"),
    "foreign": (_foreign, "other program"),
    "newer": (lambda path: sql(path, "PRAGMA user_version = 999"), "newer Veil"),
}
