"""Compares the app's commands and install settings on Discord with what Veil needs."""

from collections.abc import Iterator, Mapping
from typing import Any

import discord

from bot.client import PERMISSIONS, Veil
from bot.errors import HostError
from bot.host.settings import Settings


class Inspector(Veil):
    """The bot with its commands and no database. Logging in changes nothing, so it may run beside the real one."""

    async def setup_hook(self) -> None:
        await self.load_commands()


def _shape(part: Mapping[str, Any]) -> object:
    """The parts that a user can type. Discord adds other fields of its own, which are not compared."""
    choices = [choice["value"] for choice in part.get("choices") or ()]
    options = [_shape(option) for option in part.get("options") or ()]
    return part["name"], part["type"], bool(part.get("required")), choices, options


def _by_name(listed: list[Any]) -> dict[str, object]:
    # Where each may be used is not compared: discord.py 2.7 misreads that in what it fetches.
    return {command["name"]: _shape(command) for command in listed}


async def commands(bot: Inspector) -> str:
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
        mend = "Stop any other program that uses this token, then run `veil check --register`."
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


def installation(app: discord.AppInfo) -> str:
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


def unmet_terms(app: discord.AppInfo, settings: Settings) -> Iterator[str]:
    """What Discord's Developer Terms ask of a host. The bot works without these."""
    if not app.privacy_policy_url:
        yield "the app has no Privacy Policy URL. Adapt the notice in docs/hosting.md; link it in General Information."
    if not settings.contact:
        yield "users have no way to reach you. Set VEIL_CONTACT."
