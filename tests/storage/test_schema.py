"""The migration runner."""

import pytest

from bot.errors import HostError
from bot.storage.files import backups_folder
from bot.storage.migrations import Migration
from bot.storage.schema import migrate
from tests.storage.disk import sql

FIRST = Migration("CREATE TABLE clues (text); INSERT INTO clues VALUES ('ash');")
SECOND = Migration("UPDATE clues SET text = text || ' and salt';")
BROKEN = Migration("DELETE FROM clues; CREATE TABLE half (text); INSERT INTO nowhere VALUES (1);")


def state(path):
    [(version,)], [(text,)] = sql(path, "PRAGMA user_version"), sql(path, "SELECT text FROM clues")
    return version, text


def backups(path):
    return [state(backup) for backup in sorted(backups_folder(path).glob("*"))]


def test_a_new_database_gets_each_migration_once_and_needs_no_backup(path):
    for _ in range(2):
        migrate(path, [FIRST, SECOND])
    assert state(path) == (2, "ash and salt") and not backups(path)


def test_a_backup_comes_before_an_upgrade_and_the_log_names_it(path, caplog):
    caplog.set_level("INFO")
    migrate(path, [FIRST])
    migrate(path, [FIRST, SECOND, SECOND])
    assert state(path) == (3, "ash and salt and salt") and backups(path) == [(1, "ash")]
    assert str(backups_folder(path) / "before-format-2.sqlite3") in caplog.text


def test_there_is_no_upgrade_if_the_backup_fails(path):
    migrate(path, [FIRST])
    backups_folder(path).write_text("A file is in the way.")
    with pytest.raises((HostError, OSError), match="backups"):
        migrate(path, [FIRST, SECOND])
    assert state(path) == (1, "ash")


def test_a_failing_migration_leaves_the_database_whole_and_a_mended_one_goes_on(path):
    migrate(path, [FIRST])
    with pytest.raises(HostError, match="It is whole, at format 2"):
        migrate(path, [FIRST, SECOND, BROKEN])
    assert state(path) == (2, "ash and salt") and sql(path, "SELECT name FROM sqlite_master") == [("clues",)]
    migrate(path, [FIRST, SECOND, SECOND])
    assert state(path) == (3, "ash and salt and salt") and backups(path) == [(1, "ash"), (2, "ash and salt")]
