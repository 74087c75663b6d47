"""`veil check`: what is wrong with this machine's data or the app on Discord, and how to mend it."""

import asyncio
import sqlite3
import textwrap
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import discord

from bot.client import PERMISSIONS, Veil
from bot.errors import HostError
from bot.host.connecting import explain_discord_errors, invite_link, require_token
from bot.host.settings import Settings
from bot.storage import rotation
from bot.storage.backup import HOW_TO_MEND
from bot.storage.files import require_sqlite, require_writable
from bot.storage.soundness import damage_in, describe_damage, is_sound

_DISCORD_SECONDS = 30


class _Report:
    """Prints each finding as it is made."""

    def __init__(self) -> None:
        self.faults = 0

    def say(self, verdict: str, subject: str, text: str) -> None:
        first, _, rest = text.partition("\n")
        print(f"{verdict:<4}  {subject}: {first}\n{textwrap.indent(rest, ' ' * 6)}".rstrip(), flush=True)

    @contextmanager
    def checking(self, subject: str) -> Iterator[Callable[[str], None]]:
        """Yields a function that reports success. A HostError is reported as a fault, and the next check still runs."""
        try:
            yield lambda text: self.say("ok", subject, text)
        except (HostError, OSError) as error:
            self.faults += 1
            self.say("FAIL", subject, str(error))


def _database(path: Path) -> str:
    require_writable(path)
    rotation.refuse_if_lost(path)
    if not path.exists():
        return f"none yet. The first start makes {path}"
    if damage := damage_in(path):
        raise HostError(f"{describe_damage(path, damage)}\n{HOW_TO_MEND}")
    return f"all of {path} loads"


def _newest_backup(database: Path) -> str:
    made = [backup.path for backup in rotation.backups(database)]
    if not made:
        return "none yet. The bot makes one each day that it runs"
    *older, newest = made
    try:
        if damage := damage_in(newest):
            raise HostError(describe_damage(newest, damage))
    except HostError as error:
        sound = next(filter(is_sound, reversed(older)), None)
        fallback = f"The newest sound one is {sound}." if sound else "No older one is sound."
        raise HostError(f"{error}\n{fallback} If the database is sound, run `veil backup` now.") from None
    return f"all of {newest} loads"


class _Inspector(Veil):
    """The bot with its commands and no database. Logging in changes nothing, so it may run beside the real one."""

    async def setup_hook(self) -> None:
        await self.load_commands()


def _shape(part: Mapping[str, Any]) -> object:
    """The parts of a command that a user can type. Discord adds other fields of its own, which are not compared."""
    choices = [choice["value"] for choice in part.get("choices") or ()]
    options = [_shape(option) for option in part.get("options") or ()]
    return part["name"], part["type"], bool(part.get("required")), choices, options


def _by_name(listed: list[Any]) -> dict[str, object]:
    # The places where a command is allowed are not compared, because discord.py 2.7 reads them wrongly.
    return {command["name"]: _shape(command) for command in listed}


async def _commands(bot: _Inspector) -> str:
    ours = _by_name([command.to_dict(bot.tree) for command in bot.tree.get_commands()])
    theirs = _by_name([command.to_dict() for command in await bot.tree.fetch_commands()])
    if not theirs:
        raise HostError("Discord has none yet.\nStart the bot, or run `veil check --register`.")
    wrong = {
        "Missing": ours.keys() - theirs.keys(),
        "Out of date": {name for name in ours.keys() & theirs.keys() if ours[name] != theirs[name]},
        "Not Veil's": theirs.keys() - ours.keys(),
    }
    if lines := [f"{kind}: {', '.join(sorted(names))}" for kind, names in wrong.items() if names]:
        mend = (
            "After an upgrade, start the bot. "
            "Otherwise stop any other program that uses this token, then run `veil check --register`."
        )
        raise HostError("\n".join(["Discord's differ from this release's.", *lines, mend]))
    return f"all {len(ours)} are registered"


def _server_install(config: discord.IntegrationTypeConfig | None) -> Iterator[str]:
    if config is None:
        yield "Installation: tick Guild Install, or no server can add the bot."
    elif link := config.oauth2_install_params:
        if "bot" not in link.scopes:
            yield "Installation: under Guild Install, add the scope bot, or boards can't keep themselves current."
        lacking = [name for name, needed in PERMISSIONS if needed and not getattr(link.permissions, name)]
        if lacking and not link.permissions.administrator:
            names = ", ".join(lacking).replace("read_messages", "view_channels").replace("_", " ").title()
            yield f"Installation: under Guild Install, add the permissions {names}."


def _installation(app: discord.AppInfo) -> str:
    steps = list(_server_install(app.guild_integration_config))
    if app.user_integration_config is None:
        steps.append("Installation: tick User Install, so that people can take the dice and the rules anywhere.")
    if app.interactions_endpoint_url:
        steps.append("General Information: clear Interactions Endpoint URL, or no command reaches the bot.")
    if app.bot_require_code_grant:
        steps.append("Bot: turn off Requires OAuth2 Code Grant, or the invite link fails.")
    if steps:
        raise HostError("\n".join([f"mend these at https://discord.com/developers/applications/{app.id}", *steps]))
    return "servers and users can install it"


def _unmet_terms(app: discord.AppInfo, settings: Settings) -> Iterator[str]:
    """What Discord's Developer Terms ask of a host. The bot works without these."""
    if not app.privacy_policy_url:
        yield "the app has no Privacy Policy URL. Adapt the notice in docs/hosting.md; link it in General Information."
    if not settings.contact:
        yield "users have no way to reach you. Set VEIL_CONTACT."


async def _check_discord(report: _Report, settings: Settings, register: bool) -> None:
    token = require_token(settings)
    async with asyncio.timeout(_DISCORD_SECONDS), _Inspector(settings.database) as bot:
        await bot.login(token)
        report.say("ok", "Token", f"it is {bot.user}'s. Invite link: {invite_link(bot)}")
        with report.checking("Commands") as passed, explain_discord_errors():
            if register:
                await bot.tree.sync()
            passed(await _commands(bot))
        app = await bot.application_info()
        with report.checking("Install settings") as passed:
            passed(_installation(app))
        for advice in _unmet_terms(app, settings):
            report.say("note", "Discord's terms", advice)


def run(settings: Settings, *, register: bool) -> None:
    report = _Report()
    with report.checking("SQLite") as passed:
        require_sqlite()
        passed(sqlite3.sqlite_version)
    # If SQLite is too old, it could report a sound database as damaged.
    if not report.faults:
        with report.checking("Database") as passed:
            passed(_database(settings.database))
        with report.checking("Newest backup") as passed:
            passed(_newest_backup(settings.database))
    with report.checking("Token"), explain_discord_errors():
        asyncio.run(_check_discord(report, settings, register))
    if report.faults:
        raise HostError(f"{report.faults} to mend. Then run `veil check` again.")
    print("All is well.")
