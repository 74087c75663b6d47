"""What only a real process shows: kills, another user's files, and starting on what is found on disk."""

import os
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import date
from pathlib import Path

import discord
import pytest

from bot.host.cli import main
from bot.host.process import login_pause
from bot.storage import rotation
from bot.storage.backup import back_up_daily
from bot.storage.files import backups_folder
from bot.storage.migrations import migrations
from bot.storage.schema import migrate
from bot.storage.soundness import is_sound
from tests.process.host import Host, until
from tests.storage.disk import change_a_byte, dump, sql

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="these need fork and file owners")

ROOT = Path(__file__).parents[2]


@pytest.fixture
def path(played, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "state").mkdir()
    return shutil.copy(played, tmp_path / "state" / "veil.sqlite3")


def killed_at_each_step(path, *command):
    """The database that each run left."""
    script = [sys.executable, "-m", "tests.host.kill_at_each_step", path.parent, *command]
    subprocess.run(script, cwd=ROOT, check=True, timeout=120)
    left = sorted(path.parent.parent.glob("state-*/veil.sqlite3"))
    assert len(left) == len(list(path.parent.parent.glob("state-*"))) > 10
    return left


def test_a_restore_that_is_killed_leaves_the_old_database_or_the_new(path, played, monkeypatch):
    # The old one is as a crash left it, with its last commit still in the log.
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute("DELETE FROM journal")
        old = dump(path)
        wreck = {file: file.read_bytes() for file in (path, Path(f"{path}-wal"))}
    for file, data in wreck.items():
        file.write_bytes(data)
    new = dump(played)
    left = killed_at_each_step(path, "restore", played)
    found = [dump(database) for database in left]
    assert found.count(old) + found.count(new) == len(found) and old in found and new in found
    for database in left:
        monkeypatch.setenv("VEIL_DATABASE", str(database))
        assert main(["restore", str(played)]) == 0 and dump(database) == new


def test_a_daily_backup_that_is_killed_leaves_only_sound_ones_and_the_next_tidies_up(path):
    for day in range(1, 6):
        back_up_daily(path, date(2030, 1, day))
    for database in killed_at_each_step(path, "daily", "2030-01-06"):
        made = rotation.backups(database)
        assert len(made) >= 5 and is_sound(made[-1].path)
        back_up_daily(database, date(2030, 1, 7))
        assert len(rotation.backups(database)) == len(list(backups_folder(database).iterdir())) == 6


@pytest.mark.skipif(sys.platform == "win32" or os.geteuid() != 0, reason="only root can give a file away")
@pytest.mark.parametrize("lost", [False, True])
def test_root_restores_the_services_database_and_leaves_every_file_to_the_service(path, played, monkeypatch, lost):
    user = 61_234
    for each in (path.parent, path):
        os.chown(each, user, user)
    if lost:
        path.unlink()
    # As systemd lays it out for a dynamic user.
    (link := path.parent.with_name("veil")).symlink_to(path.parent)
    monkeypatch.delenv("VEIL_DATABASE", raising=False)
    monkeypatch.setattr("bot.host.settings.SERVICE_FOLDER", link)
    monkeypatch.setattr("bot.host.settings.SERVICE_SETTINGS", link.with_name("veil.env"))
    monkeypatch.setattr("bot.host.settings.user_data_path", lambda *_, **__: link.with_name("roots own"))
    assert main(["restore", str(played)]) == main(["purge", "1"]) == 0
    assert {file.stat().st_uid for file in path.parent.rglob("*")} == {user}
    assert dump(path) == dump(played) and not link.with_name("roots own").exists()


async def test_the_bot_backs_up_and_will_not_start_on_an_emptied_database_until_it_is_restored(path, monkeypatch):
    before = dump(path)
    async with Host(path.parent) as host:
        await host.start()
        await until(lambda: rotation.backups(path))
        host.process.terminate()
        assert await host.process.wait() == 0 and "ERROR" not in host.log
        path.write_bytes(b"")
        with pytest.raises(RuntimeError, match="start afresh"):
            await host.start()
        assert "Traceback" not in host.log
    monkeypatch.setenv("VEIL_DATABASE", str(path))
    assert main(["restore", host.log.split('veil restore "')[1].partition('"')[0]]) == 0
    assert dump(path) == before


def everything_in(path):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute("PRAGMA user_version").fetchone(), sorted(connection.iterdump())


async def test_a_bot_killed_again_and_again_as_it_upgrades_leaves_the_database_whole(path, tmp_path):
    released = shutil.copy(ROOT / "tests" / "fixtures" / "1.0.0-played" / "veil.sqlite3", tmp_path / "old.sqlite3")
    migrate(upgraded := shutil.copy(released, tmp_path / "new.sqlite3"), migrations())
    shutil.copy(released, path)
    # Once it runs, the bot erases the campaign that was deleted long ago.
    live = "SELECT * FROM journal WHERE campaign IN (SELECT id FROM campaigns WHERE deleted_at IS NULL)"
    async with Host(path.parent) as host:
        for statement, like in [
            ("INSERT INTO journal", released),
            ("DROP TABLE notes", released),
            ("VACUUM", upgraded),
        ]:
            with pytest.raises(RuntimeError, match="Upgrading"):
                await host.launch(
                    [str(Path(__file__).with_name("kill_at_statement.py")), statement, "run"], host.folder
                )
            assert host.process.returncode == -signal.SIGKILL and path.with_name(f"{path.name}-wal").stat().st_size
            # A copy is looked at, so that recovering the original is left to the bot.
            left = shutil.copytree(path.parent, tmp_path / statement) / path.name
            assert everything_in(left) == everything_in(like), statement
        await host.start()
        assert not (await host.slash(1, "rc", await host.seat(1), skill="Vision")).ephemeral
    assert is_sound(path) and set(sql(upgraded, live)) < set(sql(path, live))
    assert everything_in(backups_folder(path) / "before-format-2.sqlite3") == everything_in(released)


async def test_the_bot_names_a_damaged_row_in_its_log_and_plays_on(path):
    campaign, key = change_a_byte(path)
    async with Host(path.parent) as host:
        await host.start()
        await until(lambda: f"campaign {campaign}: records '{key}'" in host.log)
        assert not (await host.slash(1, "rc", await host.seat(), skill="Vision")).ephemeral
    assert not rotation.backups(path)


@pytest.mark.parametrize("shards", [1, 2])
@pytest.mark.parametrize("seconds_to_crash", [1, 15, 60])
def test_a_day_of_crashing_does_not_use_up_the_logins(shards, seconds_to_crash):
    seconds, remaining = 86_400, 1_000
    while True:
        limits = discord.SessionStartLimits(
            total=1_000, remaining=remaining, reset_after=seconds * 1000, max_concurrency=1
        )
        pause = login_pause(limits)
        assert not pause or remaining <= 500
        if (seconds := seconds - pause - seconds_to_crash) <= 0:
            break
        remaining -= shards
    assert remaining > 0


def test_on_macos_the_systems_certificates_are_trusted_before_aiohttp_loads_any(tmp_path):
    script = """
import sys, truststore
from bot.host import cli
def inject():
    sys.exit(3 if "aiohttp" in sys.modules else 7)
truststore.inject_into_ssl, sys.platform = inject, "darwin"
cli.main([sys.argv[1]])
"""
    environment = os.environ | {"PYTHONPATH": str(ROOT), "DISCORD_TOKEN": "", "VEIL_DATABASE": str(tmp_path)}
    for command in ("run", "check"):
        assert subprocess.run([sys.executable, "-c", script, command], cwd=tmp_path, env=environment).returncode == 7
