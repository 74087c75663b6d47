"""The daily and weekly backups, and what counts as sound."""

import shutil
from datetime import date, timedelta
from pathlib import Path
from types import SimpleNamespace

import pytest

from bot.errors import HostError
from bot.storage import rotation
from bot.storage.backup import SPARE_BYTES, back_up_daily
from bot.storage.files import backups_folder, lock_backups
from bot.storage.migrations import Migration, migrations
from bot.storage.soundness import BadRow, damage_in, is_sound
from tests.storage.disk import break_an_index, change_a_byte, sql


@pytest.fixture
def path(played, tmp_path):
    return shutil.copy(played, tmp_path / "veil.sqlite3")


def day(number):
    return date(2029, 12, 31) + timedelta(days=number)


def back_up_on(path, *days):
    for number in days:
        back_up_daily(path, day(number))


def days_kept(path):
    return [(date.fromisoformat(backup.day) - day(0)).days for backup in rotation.backups(path)]


def others(path):
    return {file.name for file in backups_folder(path).iterdir()} - {each.path.name for each in rotation.backups(path)}


def test_five_dailies_and_four_weeklies_are_kept_and_other_files_are_left(path):
    backups_folder(path).mkdir()
    for name in ("before-format-2.sqlite3", "daily-mine.sqlite3", "daily-2029-01-01.sqlite3.partial-journal"):
        (backups_folder(path) / name).touch()
    back_up_on(path, *range(1, 41))
    assert days_kept(path) == [8, 15, 22, 29, 36, 37, 38, 39, 40]
    assert others(path) == {"before-format-2.sqlite3", "daily-mine.sqlite3"}


def test_a_day_has_one_backup(path):
    for value in ("morning", "evening"):
        sql(path, "INSERT OR REPLACE INTO settings VALUES ('when', ?)", value)
        back_up_on(path, 1)
    [backup] = rotation.backups(path)
    assert sql(backup.path, "SELECT value FROM settings WHERE name = 'when'") == [("morning",)]


def test_the_dailies_of_the_first_release_take_their_turn(path):
    backups_folder(path).mkdir()
    for number in range(1, 6):
        shutil.copy(path, backups_folder(path) / f"daily-{day(number)}.sqlite3")
    back_up_on(path, 5, 6, 7)
    assert days_kept(path) == [1, 3, 4, 5, 6, 7]


@pytest.mark.parametrize("wrong", [46, -34])
def test_a_clock_that_jumps_and_comes_back_costs_one_backups_place(path, wrong):
    back_up_on(path, *range(1, 7), wrong, 7)
    assert days_kept(path) == [1, 4, 5, 6, wrong, 7]
    back_up_on(path, 8, 9, 10, 11)
    assert days_kept(path) == [1, 7, 8, 9, 10, 11]


def test_a_broken_index_pushes_out_no_backup_and_the_database_is_named(path):
    back_up_on(path, *range(1, 6))
    break_an_index(path)
    with pytest.raises(HostError, match="is damaged") as error:
        back_up_on(path, 6)
    assert str(path) in str(error.value) and days_kept(path) == [1, 2, 3, 4, 5] and not others(path)


@pytest.mark.parametrize("byte", [b"?", b"\xff"], ids=["not JSON", "not UTF-8"])
def test_a_changed_byte_is_named_and_pushes_out_no_backup_but_the_rest_is_still_copied(path, played, byte):
    back_up_on(path, *range(1, 6))
    campaign, key = change_a_byte(path, byte)
    for number in range(6, 13):
        with pytest.raises(HostError, match=f"campaign {campaign}: records '{key}'") as error:
            back_up_on(path, number)
    assert "Ada" not in str(error.value)
    assert days_kept(path) == [1, 2, 3, 4, 5] and others(path) == {"damaged.sqlite3"}
    shutil.copy(played, path)
    back_up_on(path, 13)
    assert days_kept(path)[-1] == 13 and not others(path)


@pytest.mark.parametrize(
    ("table", "column", "campaign"),
    [
        ("campaigns", "body", "id"),
        ("journal", "events", "campaign"),
        ("journal", "links", "campaign"),
        ("journal", "changes", "campaign"),
        ("journal", "reason", "campaign"),
        ("drafts", "body", "NULL"),
    ],
)
def test_a_row_of_any_table_that_does_not_load_is_named(path, table, column, campaign):
    [(owner, id)] = sql(path, f"SELECT {campaign}, id FROM {table} LIMIT 1")
    sql(path, f"UPDATE {table} SET {column} = '?' || {column} WHERE id = ?", id)
    assert damage_in(path) == [BadRow(owner, table, str(id))]


def test_the_first_releases_database_is_sound_and_checking_leaves_it_as_it_was(tmp_path):
    released = Path(__file__).parents[1] / "fixtures" / "1.0.0" / "veil.sqlite3"
    copy = shutil.copy(released, tmp_path / "released.sqlite3")
    assert is_sound(copy) and copy.read_bytes() == released.read_bytes()


def test_an_older_format_is_checked_as_it_would_be_upgraded(path, monkeypatch):
    assert is_sound(path)
    before, spoiling = path.read_bytes(), Migration("UPDATE drafts SET body = '?';")
    monkeypatch.setattr("bot.storage.soundness.migrations", lambda: [*migrations(), spoiling])
    assert {row.table for row in damage_in(path)} == {"drafts"} and path.read_bytes() == before


@pytest.fixture
def room_for(path, monkeypatch):
    """Makes the disk hold so many backups."""

    def limit(copies):
        def usage(folder):
            used = sum(file.stat().st_size for file in folder.iterdir())
            return SimpleNamespace(free=SPARE_BYTES + copies * path.stat().st_size - used)

        monkeypatch.setattr(shutil, "disk_usage", usage)

    return limit


@pytest.mark.parametrize(("copies", "kept"), [(5, [5, 6, 7, 8, 9]), (2, [8, 9])])
def test_backups_go_on_with_no_room_for_another(path, room_for, copies, kept):
    room_for(copies)
    back_up_on(path, *range(1, 10))
    assert days_kept(path) == kept and not others(path)


def test_the_last_sound_backup_is_not_removed_to_make_room(path, room_for):
    back_up_on(path, 1, 2, 3)
    for backup in rotation.backups(path)[1:]:
        change_a_byte(backup.path)
    change_a_byte(path)
    room_for(2)
    with pytest.raises(HostError, match="do not load"):
        back_up_on(path, 4)
    assert days_kept(path) == [1]


def test_nothing_is_removed_if_that_would_not_make_room(path, room_for):
    back_up_on(path, 1, 2, 3)
    room_for(1)
    with pytest.raises(HostError, match="no room"):
        back_up_on(path, 4)
    assert days_kept(path) == [1, 2, 3] and not others(path)


def test_one_daily_backup_is_made_at_a_time(path):
    lock = lock_backups(path)
    with pytest.raises(HostError, match="being made"):
        back_up_on(path, 1)
    lock.release()
