"""Running the bot as a process: logging in, upkeep, and stopping cleanly."""

import asyncio
import gc
import logging
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from bot.client import PERMISSIONS, Veil
from bot.dispatch.services import Hosting
from bot.errors import HostError
from bot.features.rules.index import index
from bot.host.settings import Settings
from bot.host.upkeep import Upkeep, discords_time
from bot.messages.requests import describe

log = logging.getLogger(__name__)

HOW_TO_GET_A_TOKEN = """To get one:
  1. Open https://discord.com/developers/applications and press New Application.
  2. On its Bot page, press Reset Token and copy the token.
  3. Copy .env.example to .env and put the token after DISCORD_TOKEN=, or set it in the environment."""
# Each shard logs in, and Discord asks for about one shard to a thousand servers.
_LOGINS_A_START = 4


def stop_signal() -> asyncio.Event:
    """Set by Ctrl-C or SIGTERM. A second one stops the process at once."""
    stop, loop = asyncio.Event(), asyncio.get_running_loop()

    def handle(number: int, _: object) -> None:
        signal.signal(number, signal.SIG_DFL)
        loop.call_soon_threadsafe(stop.set)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, handle)
    return stop


def require_token(settings: Settings) -> str:
    token = settings.token.get_secret_value()
    if not token:
        raise HostError(f"There is no DISCORD_TOKEN. {HOW_TO_GET_A_TOKEN}")
    if not (token.isascii() and token.isprintable()):
        raise HostError(f"DISCORD_TOKEN has characters that no token has. {HOW_TO_GET_A_TOKEN}")
    return token


@contextmanager
def explaining_discord() -> Iterator[None]:
    """Turns a failure to reach Discord into what the host should do."""
    try:
        yield
    except discord.LoginFailure:
        raise HostError(f"Discord refused the token. {HOW_TO_GET_A_TOKEN}") from None
    except (discord.DiscordException, aiohttp.ClientError, TimeoutError) as error:
        raise HostError(
            f"Discord could not be reached ({describe(error)}). Check the network, and run again."
        ) from None


def invite_link(bot: Veil) -> str:
    return discord.utils.oauth_url(bot.application_id or 0, permissions=PERMISSIONS)


def login_pause(limits: discord.SessionStartLimits) -> float:
    """Seconds. Discord resets a token that runs out of the day's logins, so the last half is made to last."""
    if limits.remaining > limits.total / 2:
        return 0
    return limits.reset_after / 1000 / max(limits.remaining / _LOGINS_A_START, 1)


async def _connect(bot: Veil) -> None:
    """However fast a supervisor restarts a bot that keeps crashing, it does not lose its token."""
    limits = await bot.services.outbox.requests.retried(bot.fetch_session_start_limits)
    if pause := login_pause(limits):
        log.warning(
            "Only %d of today's %d logins are left, so this one waits %.0f s. Look above for why the bot restarts.",
            *(limits.remaining, limits.total, pause),
        )
        await asyncio.sleep(pause)
    await bot.connect()


async def _serve(settings: Settings, token: str) -> None:
    stop = stop_signal()
    bot = Veil(settings.database, hosting=Hosting(settings.server_limit_mb, settings.contact))
    upkeep = Upkeep(bot.services.database, discords_time)
    try:
        log.info("Database: %s", settings.database)
        await bot.login(token)
        log.info("Invite link: %s", invite_link(bot))
        index()  # or the first /rules would hold up every server while it was built
        # What is loaded by now lives as long as the process, so the collector need not walk it again.
        gc.freeze()
        upkeep.hourly.start()
        tasks = asyncio.create_task(_connect(bot)), asyncio.create_task(stop.wait())
        finished, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in finished:
            task.result()
    finally:
        await upkeep.stop()
        await bot.close()
    log.info("Stopped. Everything is saved.")


def run(settings: Settings) -> None:
    token = require_token(settings)
    # Work in threads, such as a recap, gives way sooner to commands that are waiting.
    sys.setswitchinterval(0.001)
    if sys.platform == "win32":
        from asyncio import run as run_loop
    else:
        from uvloop import run as run_loop
    with explaining_discord():
        run_loop(_serve(settings, token))
