"""The host's commands, while the bot is not running."""

import asyncio
import shutil
import sqlite3
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

import pytest

from bot.host.cli import main
from bot.storage.files import backups_folder
from tests.storage.disk import UNUSABLE, break_an_index, change_a_byte, dump, play, sql

FORMAT_2 = Path(__file__).parents[1] / "fixtures" / "2.0.0/veil.sqlite3"
BAD_COPIES = UNUSABLE | {
    "damaged inside": (break_an_index, "damaged"),
    "one byte changed": (change_a_byte, "do not load"),
    "empty": (lambda path: path.write_bytes(b""), "empty"),
    "missing": (lambda path: path.unlink(), "no database"),
}


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    path = tmp_path_factory.mktemp("played") / "veil.sqlite3"
    return path, asyncio.run(play(path))


@pytest.fixture(autouse=True)
def path(played, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    monkeypatch.setenv("VEIL_DATABASE", str(path := tmp_path / "veil.sqlite3"))
    return shutil.copy(played[0], path)


@pytest.fixture
def copy(path):
    return shutil.copy(path, path.with_name("copy.sqlite3"))


@pytest.fixture
def veil(capsys):
    """Runs a command that must end with this status, and gives what it said."""

    def run(*arguments, status=0):
        assert main([str(argument) for argument in arguments]) == status
        said = capsys.readouterr()
        return said.err if status else said.out

    return run


def test_run_without_a_token_says_where_it_looked_and_how_to_get_one(veil, tmp_path):
    said = veil("run", status=1)
    assert f"no DISCORD_TOKEN in {tmp_path / '.env'}" in said and "discord.com/developers/applications" in said


def test_the_version_is_the_installed_one(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out == f"Veil {version('veil-bot')}\n"


def test_a_backup_of_an_older_format_does_not_speak_of_upgrading(veil, path, caplog):
    shutil.copy(FORMAT_2, path)
    before = dump(path)
    with caplog.at_level("INFO"):
        veil("backup", "new.sqlite3")
    assert not caplog.text and dump(Path("new.sqlite3")) == dump(path) == before


@pytest.mark.parametrize("target", ["new.sqlite3", "new/folder/new.sqlite3", "."])
def test_a_backup_is_one_whole_file_and_says_where_it_is(veil, path, target):
    said = veil("backup", target)
    [made] = [file for file in path.parent.rglob("*.sqlite3*") if not file.name.startswith(path.name)]
    assert made.name in said and dump(made) == dump(path)


def test_a_backup_overwrites_nothing(veil, path, copy):
    copy.write_text("Precious.")
    for target in (copy, path):
        assert "already exists" in veil("backup", target, status=1)
    assert copy.read_text() == "Precious."


@pytest.mark.parametrize("kind", ["not a database", "cut short", "damaged inside", "missing"])
def test_backup_does_not_pass_off_a_damaged_database_as_sound(veil, path, kind):
    spoil, words = BAD_COPIES[kind]
    spoil(path)
    assert words in veil("backup", "new.sqlite3", status=1)
    assert not list(path.parent.glob("*.partial"))


def test_a_database_with_a_bad_row_is_copied_and_restored_only_as_what_it_is(veil, path):
    campaign, key = change_a_byte(path)
    assert f"campaign {campaign}: records '{key}'" in veil("backup", "new.sqlite3", status=1)
    damaged = dump(path)
    path.unlink()
    assert "--despite-damage" in veil("restore", "new.sqlite3", status=1) and not path.exists()
    veil("restore", "new.sqlite3", "--despite-damage")
    assert dump(path) == damaged


def test_restore_brings_back_the_copy_and_keeps_what_it_replaces(veil, path, copy):
    sql(path, "DELETE FROM journal")
    replaced, wanted = dump(path), copy.read_bytes()
    said = veil("restore", copy)
    [kept] = backups_folder(path).iterdir()
    assert str(kept) in said and dump(kept) == replaced != dump(path) == dump(copy)
    assert copy.read_bytes() == wanted
    veil("restore", kept)
    assert dump(path) == replaced


def test_restore_after_a_crash_keeps_the_log_with_the_database_that_it_belongs_to(veil, path, copy):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute("DELETE FROM journal")
        replaced = dump(path)
        wreck = {file: file.read_bytes() for file in (path, path.with_name(f"{path.name}-wal"))}
    for file, data in wreck.items():
        file.write_bytes(data)
    veil("restore", copy)
    [kept] = backups_folder(path).glob("*.sqlite3")
    assert dump(path) == dump(copy) and dump(kept) == replaced and not replaced["journal"]


@pytest.mark.parametrize("kind", ["not a database", "missing"])
def test_restore_needs_no_sound_database_to_replace(veil, path, copy, kind):
    BAD_COPIES[kind][0](path)
    assert ("is kept at" in veil("restore", copy)) == (kind != "missing")
    assert dump(path) == dump(copy)


def test_restore_answers_a_wrong_path_with_the_backups_that_there_are(veil, path, tmp_path):
    before, elsewhere = path.read_bytes(), tmp_path / "elsewhere"
    assert f"none in {backups_folder(path)}" in veil("restore", "daily.sqlite3", status=1)
    veil("backup", daily := backups_folder(path) / "daily.sqlite3")
    veil("backup", own := elsewhere / "own.sqlite3")
    assert str(daily) in veil("restore", daily.name, status=1)
    assert str(own) in veil("restore", elsewhere, status=1)
    assert path.read_bytes() == before


@pytest.mark.parametrize("kind", [kind for kind in BAD_COPIES if kind != "missing"])
def test_restore_checks_the_copy_first(veil, path, copy, kind):
    (spoil, words), before = BAD_COPIES[kind], path.read_bytes()
    spoil(copy)
    said = veil("restore", copy, status=1)
    assert words in said.replace(str(copy), "") and str(copy) in said and path.read_bytes() == before


def test_purge_erases_one_server_without_trace_and_spares_the_rest(veil, path, played):
    before, guild = dump(path), played[1]
    [(campaign,)] = sql(path, "SELECT id FROM campaigns WHERE guild = ?", guild)
    assert "Erased 1 campaign" in veil("purge", guild)
    for table, rows in dump(path).items():
        assert before[table] != rows == [row for row in before[table] if not {campaign, guild} & {*row}], table
    assert [word for word in (b"vicar", b"Marrow", b"lighthouse") if word in path.read_bytes()] == [b"lighthouse"]


def test_purge_of_an_unknown_server_or_database_says_so_and_changes_nothing(veil, path):
    before = dump(path)
    assert "no campaigns" in veil("purge", 12345) and dump(path) == before
    path.unlink()
    said = veil("purge", 12345, status=1)
    assert "no database" in said and "VEIL_DATABASE" in said and not path.exists()


def test_purge_user_does_not_claim_to_have_erased_an_id_that_was_cut_short(veil, path):
    [(user,)] = sql(path, "SELECT json_extract(body, '$.player') FROM records WHERE body LIKE '%\"name\":\"Ada\"%'")
    sql(path, "DELETE FROM participants")  # As after an import, only the sheet holds the id.
    for part in (str(user)[:-1], str(user)[1:]):
        assert "in no campaign" in veil("purge-user", part)
    assert "from 1 campaign" in veil("purge-user", user)


@pytest.mark.parametrize("arguments", [[], ["backup"], ["purge", "Marrow"], ["purge", "0"], ["purge", str(2**63)]])
def test_bad_arguments_show_the_usage(capsys, arguments):
    with pytest.raises(SystemExit, match="2"):
        main(arguments)
    assert "usage: veil" in capsys.readouterr().err
