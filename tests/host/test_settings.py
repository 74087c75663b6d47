"""`.env`, as people's editors save it."""

from pathlib import Path

import pytest
from platformdirs import user_data_path

from bot.errors import HostError
from bot.host.settings import load_settings

TOKEN = "not.a-real_token"


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("DISCORD_TOKEN", "VEIL_DATABASE", "VEIL_SERVER_LIMIT_MB", "VEIL_CONTACT"):
        monkeypatch.delenv(name, raising=False)

    def load(text, encoding="utf-8"):
        (tmp_path / ".env").write_bytes(text.encode(encoding))
        return load_settings()

    return load


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [("", "utf-8"), ("\ufeff", "utf-8"), ("\ufeff", "utf-16-le"), ("\ufeff", "utf-16-be"), ("", "cp1252")],
)
def test_encodings_and_line_endings(load, mark, encoding, newline):
    settings = load(f"{mark}DISCORD_TOKEN={TOKEN}{newline}VEIL_DATABASE=Zoë.db{newline}", encoding)
    assert settings.token.get_secret_value() == TOKEN and settings.database == Path("Zoë.db").absolute()


@pytest.mark.parametrize(
    "line",
    [
        'DISCORD_TOKEN="{}"',
        "DISCORD_TOKEN='{}'",
        "DISCORD_TOKEN=“{}”",
        "DISCORD_TOKEN=‘{}’",
        "  DISCORD_TOKEN = {} \t",
        'DISCORD_TOKEN=" {} "',
        "DISCORD_TOKEN=\u00a0{}\u00a0",
        "DISCORD_TOKEN={} # the test bot",
        "DISCORD_TOKEN=Bot {}",
        "export DISCORD_TOKEN={}",
        "Discord_token={}",
    ],
)
def test_ways_to_write_the_token(load, line):
    assert load(line.format(TOKEN)).token.get_secret_value() == TOKEN


@pytest.mark.parametrize("quote", ["", "'", '"'], ids=["bare", "single quotes", "double quotes"])
@pytest.mark.parametrize("path", [r"C:\Users\Ann Lee\new\veil.db", r"\\nas\games\Veil.db"], ids=["drive", "share"])
def test_a_windows_path_is_read_as_written(load, path, quote):
    """Explorer's "Copy as path" gives the double quotes."""
    assert load(f"VEIL_DATABASE={quote}{path}{quote}\r\n").database == Path(path).absolute()


def test_the_database_may_be_a_folder_or_under_home_and_has_no_variables(load, tmp_path):
    assert load(f"VEIL_DATABASE={tmp_path}").database == tmp_path / "veil.sqlite3"
    assert load("VEIL_DATABASE=~/${PATH}.db").database == Path.home() / "${PATH}.db"


def test_a_closing_slash_names_a_folder_unless_the_database_is_already_a_file_there(load, tmp_path):
    assert load("VEIL_DATABASE=data/").database == tmp_path / "data" / "veil.sqlite3"
    (tmp_path / "data").touch()
    assert load("VEIL_DATABASE=data/").database == tmp_path / "data"


def test_the_example_file_and_no_file_give_the_defaults(load):
    defaults = load_settings()
    assert load((Path(__file__).parents[2] / ".env.example").read_text(encoding="utf-8")) == defaults
    assert not defaults.token and defaults.database == user_data_path("veil", appauthor=False) / "veil.sqlite3"


@pytest.mark.parametrize(("given", "used"), [("from.the.environment", "from.the.environment"), ("", TOKEN)])
def test_the_environment_wins_unless_it_is_empty(load, monkeypatch, given, used):
    monkeypatch.setenv("DISCORD_TOKEN", given)
    settings = load(f"DISCORD_TOKEN={TOKEN}")
    assert settings.token.get_secret_value() == used and used not in repr(settings)


def test_a_file_that_is_not_text_says_how_to_save_it(load):
    with pytest.raises(HostError, match="UTF-8"):
        load("PK\x03\x04\x00\x00\x00\x00\x81\xff\x00", "latin-1")


@pytest.mark.parametrize(("given", "limit"), [("", 1024), ("200", 200), ("200 MB", 200), ("200mib", 200)])
def test_the_server_limit(load, given, limit):
    assert load(f"VEIL_SERVER_LIMIT_MB={given}").server_limit_mb == limit


@pytest.mark.parametrize("given", ["0", "-5", "1.5", "1,024", "2 GB", "lots", "9" * 5000])
def test_a_server_limit_that_is_not_whole_megabytes_is_refused(load, given):
    with pytest.raises(HostError, match="VEIL_SERVER_LIMIT_MB"):
        load(f"VEIL_SERVER_LIMIT_MB={given}")


def test_the_contact(load):
    assert load("").contact == ""
    assert load("VEIL_CONTACT=https://example.org/veil#help").contact == "https://example.org/veil#help"
    with pytest.raises(HostError, match="VEIL_CONTACT"):
        load(f"VEIL_CONTACT={'x' * 201}")


@pytest.fixture
def service(load, tmp_path, monkeypatch):
    """The service's database. The user's own would be `own/veil.sqlite3`."""
    (folder := tmp_path / "service").mkdir()
    (tmp_path / "veil.env").write_text(f"DISCORD_TOKEN={TOKEN}")
    monkeypatch.setattr("bot.host.settings.SERVICE_FOLDER", folder)
    monkeypatch.setattr("bot.host.settings.SERVICE_SETTINGS", tmp_path / "veil.env")
    monkeypatch.setattr("bot.host.settings.user_data_path", lambda *_, **__: tmp_path / "own")
    return folder / "veil.sqlite3"


def test_a_shell_finds_the_services_database_and_token_but_does_not_run_on_them(service):
    found = load_settings(allow_service=True)
    assert (found.database, found.token.get_secret_value()) == (service, TOKEN)
    assert load_settings().database != service and not load_settings().token


def test_between_the_services_database_and_the_users_own_the_host_must_choose(service, tmp_path, monkeypatch):
    (own := tmp_path / "own" / "veil.sqlite3").parent.mkdir()
    own.touch()
    with pytest.raises(HostError, match="two databases"):
        load_settings(allow_service=True)
    for chosen, token in ((own, ""), (service, TOKEN)):
        monkeypatch.setenv("VEIL_DATABASE", str(chosen))
        found = load_settings(allow_service=True)
        assert (found.database, found.token.get_secret_value()) == (chosen, token)


def test_the_service_is_found_before_its_first_start_and_not_where_there_is_none(service, tmp_path):
    service.parent.rmdir()
    assert load_settings(allow_service=True).database == service
    (tmp_path / "veil.env").unlink()
    assert load_settings(allow_service=True) == load_settings()
