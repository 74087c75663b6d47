"""A case that 2.0.0 loaded, and that was half played there, can be updated."""

import json
import shutil
import zlib
from dataclasses import replace
from pathlib import Path

import pytest

from bot.campaigns.cache import Campaigns
from bot.features.cases.changes import describe
from bot.files.case_files import read_case_file
from bot.storage.journal import Journal
from engine.action.play import Play
from engine.action.visibility import Viewer
from engine.model.cases import Case
from engine.model.jots import Jot
from engine.rules.cases.gathering import gather_case
from engine.rules.cases.updating import update_case
from engine.rules.notes import Writer
from tests.storage.disk import opened, sql

FOLDER = Path(__file__).parents[2] / "fixtures" / "2.0.0-played"


@pytest.fixture
def path(tmp_path):
    return Path(shutil.copy(FOLDER / "veil.sqlite3", tmp_path))


async def upgraded(path):
    async with opened(path) as database:
        [(id,)] = await database.read("SELECT DISTINCT campaign FROM records WHERE instr(body, 'All Present')")
        return (await Campaigns(database, Journal(database)).get(id)).game


def as_loaded():
    return read_case_file("case.zip", (FOLDER / "case-as-loaded.zip").read_bytes()).case


def updated(game, case):
    play = Play(game, Viewer(1, overseer=True), None, 2**62)
    return update_case(play, case, Writer("gm", 1), describe), play.game


async def test_its_own_file_changes_nothing_that_play_did(path):
    outcome, after = updated(await upgraded(path), as_loaded())
    # That release had no endings, and did not keep the order of passages.
    assert {change.field for each in outcome.updated for change in each.changes} <= {"kind", "order"}
    assert not outcome.made and not after.all(Jot)


async def test_an_edited_file_keeps_what_play_wrote_as_a_jot(path):
    case = as_loaded()
    items = tuple(
        replace(item, thing=item.thing.replace(secret=f"{item.thing.secret}\n\nNew.".strip())) for item in case.items
    )
    outcome, after = updated(await upgraded(path), Case(case.opening, items))
    assert [jot.text for jot in after.all(Jot).values()] == [
        "Replaced by the file. Secret: The kettle whistles in a minor key."
    ]
    assert not outcome.made and all(each.after.secret.endswith("New.") for each in outcome.updated)


@pytest.mark.parametrize("tag", ["entity", "counter", "named_table"])
async def test_what_was_removed_before_the_upgrade_stays_removed(path, tag):
    found = "SELECT campaign, key, body FROM records WHERE tag = ? AND live AND instr(body, 'digests') LIMIT 1"
    [(campaign, key, body)] = sql(path, found, tag)
    # As format 2 stored a removal.
    texts = ("", "[]", "{}", f'[["{tag}","{key}",{body}]]')
    sql(path, "DELETE FROM records WHERE campaign = ? AND key = ?", campaign, key)
    entry = "INSERT INTO journal VALUES (NULL, 1, ?, 8, 1, 2, 0, 0, 0, 1, 1, ?, ?, ?, ?, ?)"
    sql(path, entry, campaign, zlib.crc32("".join(texts).encode()), *texts)
    game, name = await upgraded(path), json.loads(body)["name"]
    outcome, _ = updated(game, as_loaded())
    assert (outcome.removed, outcome.made) == ([name], [])
    assert name in [item.title for item in gather_case(game, game.scene.investigation).items]
