"""`veil check`, against a Discord on 127.0.0.1."""

import asyncio
import json
import os
import shutil
import sqlite3
import ssl
from datetime import date

import aiohttp
import discord
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer as Server

from benchmarks.discord_objects import APP, user
from bot.client import PERMISSIONS
from bot.host.cli import main
from bot.host.upkeep import fetch_discord_time
from bot.storage import rotation
from bot.storage.backup import back_up_daily
from tests.storage.disk import break_an_index, change_a_byte, opened

TOKEN = "loopback.test.token"


def server_install(scopes=("applications.commands", "bot"), permissions=PERMISSIONS.value):
    return {"oauth2_install_params": {"scopes": list(scopes), "permissions": str(permissions)}}


class Portal:
    """The app's settings and commands, as Discord keeps them."""

    def __init__(self):
        self.commands, self.methods, self.status = [], set(), 200
        self.app = {
            "id": str(APP),
            "name": "Veil",
            "description": "",
            "icon": None,
            "bot_public": True,
            "bot_require_code_grant": False,
            "owner": user(0),
            "verify_key": "",
            "privacy_policy_url": "https://example.org/privacy",
            "integration_types_config": {"0": server_install(), "1": {}},
        }

    async def answer(self, request):
        self.methods.add(request.method)
        if request.method == "PUT":
            ids = {"id": "1", "application_id": str(APP)}
            self.commands = [{"description": ""} | command | ids for command in await request.json()]
        answers = {"/users/@me": user(APP), "/oauth2/applications/@me": self.app}
        body = answers.get(request.path, self.commands) if self.status == 200 else {"code": 0, "message": "No."}
        return web.Response(status=self.status, body=json.dumps(body).encode(), content_type="application/json")


@pytest.fixture
async def portal(played, path, monkeypatch):
    shutil.copy(played, path)
    monkeypatch.chdir(path.parent)
    for name, value in {"DISCORD_TOKEN": TOKEN, "VEIL_DATABASE": str(path), "VEIL_CONTACT": "a@example.org"}.items():
        monkeypatch.setenv(name, value)
    portal, app = Portal(), web.Application()
    app.router.add_route("*", "/{path:.*}", portal.answer)
    async with Server(app) as portal.server:
        monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{portal.server.port}")
        yield portal


@pytest.fixture
def check(portal, capsys, caplog):
    """Gives what it said, once it has found faults in just these subjects."""

    async def run(*options, failing=()):
        with caplog.at_level("INFO"):
            status = await asyncio.to_thread(main, ["check", *options])
        said = capsys.readouterr().out
        assert [line[6:].partition(":")[0] for line in said.splitlines() if line.startswith("FAIL")] == list(failing)
        assert status == bool(failing) and TOKEN not in said
        return said

    return run


async def test_all_is_well_beside_a_running_bot_and_nothing_is_changed(check, portal, path):
    back_up_daily(path, date(2030, 1, 1))
    assert "veil check --register" in await check(failing=["Commands"])
    assert portal.methods == {"GET"}
    await check("--register")
    async with opened(path):
        said = await check()
    assert [line[:2] for line in said.splitlines()] == ["ok"] * 6 + ["Al"] and "daily-2030-01-01" in said


async def test_damage_is_named_with_the_newest_backup_that_is_sound(check, path):
    for day in (1, 2, 3):
        back_up_daily(path, date(2030, 1, day))
    first, second, third = (backup.path for backup in rotation.backups(path))
    campaign, key = change_a_byte(path)
    change_a_byte(second)
    break_an_index(third)
    said = await check("--register", failing=["Database", "Newest backup"])
    assert f"campaign {campaign}: records '{key}'" in said and f"newest sound one is {first}" in said


async def test_no_database_is_a_fault_only_beside_backups(check, path):
    back_up_daily(path, date(2030, 1, 1))
    path.unlink()
    assert "veil restore" in await check("--register", failing=["Database"])
    rotation.backups(path)[0].path.unlink()
    assert "none yet" in await check() and not path.exists()


async def test_a_database_that_the_first_start_could_not_make_is_a_fault(check, path, monkeypatch):
    monkeypatch.setenv("VEIL_DATABASE", str(path.parent / "new" / "folder" / "veil.sqlite3"))
    assert "none yet" in await check("--register") and not (path.parent / "new").exists()
    monkeypatch.setenv("VEIL_DATABASE", str(path / "under a file" / "veil.sqlite3"))
    assert f"Can't write in {path}." in await check(failing=["Database"])
    monkeypatch.setenv("VEIL_DATABASE", str(path))
    monkeypatch.setattr(os, "access", lambda *_: False)  # The tests may run as root, who can write anywhere.
    assert f"Can't write in {path.parent}." in await check(failing=["Database"])


async def test_an_old_sqlite_is_named_and_discord_is_still_checked(check, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    assert "ok    Install settings" in await check("--register", failing=["SQLite"])


async def test_each_trouble_with_the_token_is_told_apart(check, portal, monkeypatch):
    portal.status = 401
    said = await check(failing=["Token"])
    assert "refused the token" in said and "pick your application" in said
    await portal.server.close()
    assert "could not be reached" in await check(failing=["Token"])
    monkeypatch.delenv("DISCORD_TOKEN")
    assert "no DISCORD_TOKEN" in await check(failing=["Token"])


async def test_a_certificate_that_is_not_trusted_is_not_blamed_on_the_network(check, monkeypatch):
    async def connect(_connector, request, *_, **__):
        raise aiohttp.ClientConnectorCertificateError(request.connection_key, ssl.SSLCertVerificationError())

    monkeypatch.setattr(aiohttp.TCPConnector, "connect", connect)
    said = await check(failing=["Token"])
    assert "certificate" in said and "network" not in said


async def test_commands_that_differ_are_named_and_registering_mends_them(check, portal):
    await check("--register")
    named = {command["name"]: command for command in portal.commands}
    named["roll"]["name"] = "ping"
    named["rc"]["options"].pop()
    said = await check(failing=["Commands"])
    assert "Missing: roll\n" in said and "Out of date: rc\n" in said and "Not Veil's: ping\n" in said
    assert "After an upgrade, start the bot" in said
    await check("--register")


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"integration_types_config": {"0": {}}}, "tick User Install"),
        ({"integration_types_config": {"1": {}}}, "tick Guild Install"),
        ({"integration_types_config": {"0": server_install(["applications.commands"]), "1": {}}}, "the scope bot"),
        ({"integration_types_config": {"0": server_install(permissions=0), "1": {}}}, "View Channels, Send Messages"),
        ({"interactions_endpoint_url": "https://example.org"}, "clear Interactions Endpoint URL"),
        ({"bot_require_code_grant": True}, "Code Grant"),
    ],
)
async def test_a_wrong_install_setting_says_what_to_press(check, portal, change, words):
    portal.app |= change
    assert words in await check("--register", failing=["Install settings"])


async def test_what_the_terms_ask_is_noted_and_is_no_fault(check, portal, monkeypatch):
    del portal.app["privacy_policy_url"]
    monkeypatch.delenv("VEIL_CONTACT")
    said = await check("--register")
    assert "Privacy Policy URL" in said and "VEIL_CONTACT" in said


async def test_discord_tells_the_time(portal):
    assert await fetch_discord_time() == pytest.approx(discord.utils.utcnow().timestamp(), abs=5)
