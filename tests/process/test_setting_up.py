"""A new host's first steps, with `veil run` and `veil check` as real processes."""

import subprocess
import sys

import pytest

from bot.client import PERMISSIONS
from tests.process.host import Host

SERVER_INSTALL = {"scopes": ["applications.commands", "bot"], "permissions": str(PERMISSIONS.value)}


class InstalledHost(Host):
    """Its app has the install settings that the README asks for."""

    def _answer(self, method, parts, body, files):
        answer = super()._answer(method, parts, body, files)
        if parts[-2:] == ["applications", "@me"]:
            answer["integration_types_config"] = {"0": {"oauth2_install_params": SERVER_INSTALL}, "1": {}}
        return answer

    async def veil(self, *arguments):
        """Runs a command to its end. Gives its exit code, and the log so far."""
        process = await self.spawn(["veil", *arguments], self.folder)
        return await process.wait(), self.log


def without_ids(commands):
    return [command | {"id": 0} for command in commands]


async def test_check_passes_what_the_bot_registered_and_registers_the_same(tmp_path):
    async with InstalledHost(tmp_path) as host:
        await host.start()
        registered = host.commands
        assert "Save as clue" in [command["name"] for command in registered]
        code, log = await host.veil("check")
        assert code == 0 and f"all {len(registered)} are registered" in log and "All is well." in log
        assert (await host.veil("check", "--register"))[0] == 0
        assert host.commands is not registered and without_ids(host.commands) == without_ids(registered)


@pytest.mark.parametrize(("error", "remedy"), [(50035, "tick both User Install"), (30034, "tomorrow")])
async def test_a_refused_registration_gives_discords_reason_and_the_remedy(tmp_path, error, remedy):
    async def refuse(method, *_):
        return (400, error) if method == "PUT" else None

    async with InstalledHost(tmp_path) as host:
        host.interfere = refuse
        code, log = await host.veil("run")
    assert code == 1 and "Refused by the loopback Discord." in log and remedy in log
    assert "network" not in log and "Traceback" not in log


@pytest.mark.parametrize(("platform", "used"), [("win32", True), ("darwin", True), ("linux", False)])
def test_the_systems_certificates_are_used_where_python_may_lack_them(platform, used):
    script = f"""
import sys, types, truststore
from bot.host import cli
cli.sys = types.SimpleNamespace(platform={platform!r})
cli._use_system_certificates()
from aiohttp.connector import _SSL_CONTEXT_VERIFIED as context
print(isinstance(context, truststore.SSLContext))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == str(used)
