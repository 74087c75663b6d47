"""The default data folder on Windows, with Windows' folders imitated."""

import shutil
from datetime import date

import pytest

from bot.errors import HostError
from bot.host.settings import load_settings
from bot.storage import rotation
from bot.storage.backup import back_up_daily
from tests.storage.disk import dump, opened

ORDINARY = "veil"
STORE = "Packages/PythonSoftwareFoundation.Python.3.12_qbz5n2kfra8p0/LocalCache/Local/veil"


@pytest.fixture
def safe(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("VEIL_DATABASE", raising=False)
    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path)
    monkeypatch.setattr("bot.host.settings.ON_WINDOWS", True)
    monkeypatch.setattr("bot.host.settings.user_data_path", lambda *_, **__: tmp_path / "AppData/Local/veil")
    return tmp_path / "veil-data" / "veil.sqlite3"


@pytest.fixture
def leave_data(safe, played, tmp_path):
    def leave(folder):
        old = tmp_path / "AppData/Local" / folder / "veil.sqlite3"
        old.parent.mkdir(parents=True)
        shutil.copy(played, old)
        back_up_daily(old, date(2030, 1, 1))
        return old

    return leave


def test_a_new_database_is_outside_app_data(safe):
    assert load_settings(starting=True).database == safe


@pytest.mark.parametrize("folder", [ORDINARY, STORE])
def test_the_first_start_moves_the_database_and_its_backups(safe, leave_data, folder):
    old = leave_data(folder)
    rows = dump(old)
    assert load_settings().database == old and not safe.exists()
    assert load_settings(starting=True).database == load_settings().database == safe
    assert dump(safe) == rows and len(rotation.backups(safe)) == 1 and not old.parent.exists()


def test_the_stores_folder_under_both_of_its_names_is_one_folder(safe, leave_data, tmp_path):
    old = leave_data(STORE)
    (tmp_path / "AppData/Local/veil").symlink_to(old.parent)
    assert load_settings(starting=True).database == safe and safe.exists()


async def test_nothing_is_moved_from_under_a_running_bot(safe, leave_data):
    async with opened(leave_data(STORE)):
        with pytest.raises(HostError, match="already running"):
            load_settings(starting=True)
    assert not safe.exists()


def test_between_two_folders_the_host_chooses_and_a_given_path_is_never_moved(safe, leave_data, monkeypatch):
    first, second = leave_data(ORDINARY), leave_data(STORE)
    with pytest.raises(HostError, match="Move the folder that you want"):
        load_settings(starting=True)
    monkeypatch.setenv("VEIL_DATABASE", str(second))
    assert load_settings(starting=True).database == second and first.exists() and second.exists()
