"""Connecting to Discord: the token, the invite link, and what to tell the host when it fails."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import aiohttp
import discord

from bot.client import PERMISSIONS, Veil
from bot.errors import HostError
from bot.host.settings import Settings
from bot.messages.requests import describe, is_transient

_PORTAL = "https://discord.com/developers/applications"
_HOW_TO_GET_A_TOKEN = f"""\
  1. Open {_PORTAL} and pick your application, or press New Application if you have none.
  2. On its Bot page, press Reset Token and copy the token.
  3. Put the line DISCORD_TOKEN=your-token in a file .env in this folder, or set it in the environment."""
# By Discord's error code. These are the ways in which it refuses to register commands.
_REMEDIES = {
    30034: "Discord limits how many commands an app may create in a day. Stop any other program that uses this "
    "token, and run again tomorrow.",
    50035: f"At {_PORTAL}, on the app's Installation page, tick both User Install and Guild Install, and run again. "
    "If both are ticked already, this is a fault in Veil: please report it.",
    50240: f"Veil has no Activity. At {_PORTAL}, make a new application for Veil alone, and use its token.",
}
_GENERAL_REMEDY = "Run `veil check`, which tests the app's settings."
_LONGEST_REASON = 500


def require_token(settings: Settings) -> str:
    token = settings.token.get_secret_value()
    if not token:
        raise HostError(
            f"There is no DISCORD_TOKEN in {Path('.env').absolute()}, or in the environment.\n"
            f"If your .env is in another folder, run this there. If you have no token:\n{_HOW_TO_GET_A_TOKEN}"
        )
    if not (token.isascii() and token.isprintable()):
        raise HostError(f"DISCORD_TOKEN has characters that no token has. To get one:\n{_HOW_TO_GET_A_TOKEN}")
    return token


def invite_link(bot: Veil) -> str:
    return discord.utils.oauth_url(bot.application_id or 0, permissions=PERMISSIONS)


def _explain(error: Exception) -> str:
    if isinstance(error, discord.LoginFailure):
        return f"Discord refused the token. To get a new one:\n{_HOW_TO_GET_A_TOKEN}"
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        return (
            "This machine does not trust Discord's certificate. Check its date and time, install the system's "
            "updates (on Linux, the package ca-certificates), and run again."
        )
    if isinstance(error, discord.HTTPException) and not is_transient(error):
        remedy = _REMEDIES.get(error.code, _GENERAL_REMEDY)
        return f"Discord refused a request ({describe(error)}): {error.text[:_LONGEST_REASON]}\n{remedy}"
    return f"Discord could not be reached ({describe(error)}). Check the network, and run again."


@contextmanager
def explain_discord_errors() -> Iterator[None]:
    """Turns a failed request into a HostError that gives the cause and the remedy."""
    try:
        yield
    except (discord.DiscordException, aiohttp.ClientError, TimeoutError) as error:
        raise HostError(_explain(error)) from None
