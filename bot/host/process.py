"""Running the bot as a process: logging in, upkeep, and stopping cleanly."""

import asyncio
import gc
import logging
import signal
import sys

import discord

from bot.client import Veil
from bot.dispatch.services import Hosting
from bot.features.rules.index import index
from bot.host.connecting import explain_discord_errors, invite_link, require_token
from bot.host.settings import Settings
from bot.host.upkeep import Upkeep, fetch_discord_time
from bot.sample import loader as sample_case

log = logging.getLogger(__name__)

# Each shard logs in, and Discord asks for about one shard to a thousand servers.
_LOGINS_PER_START = 4


def stop_signal() -> asyncio.Event:
    """Set by Ctrl-C or SIGTERM. A second one stops the process at once."""
    stop, loop = asyncio.Event(), asyncio.get_running_loop()

    def handle(number: int, _: object) -> None:
        signal.signal(number, signal.SIG_DFL)
        loop.call_soon_threadsafe(stop.set)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, handle)
    return stop


def login_pause(limits: discord.SessionStartLimits) -> float:
    """Seconds to wait. Discord resets a token that uses all of a day's logins, so the last half are spread out."""
    if limits.remaining > limits.total / 2:
        return 0
    return limits.reset_after / 1000 / max(limits.remaining / _LOGINS_PER_START, 1)


async def _connect(bot: Veil) -> None:
    """Waits first if few logins are left, so that a bot that keeps crashing does not lose its token."""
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
    upkeep = Upkeep(bot.services.database, fetch_discord_time)
    try:
        log.info("Database: %s", settings.database)
        await bot.login(token)
        log.info("Invite link: %s", invite_link(bot))
        # Made now, since making them for the first /rules or the first case would delay every server.
        index()
        sample_case.sheets()
        # What is loaded by now lives as long as the process, so the garbage collector can skip it.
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
    # Switch threads often, so that work in a thread, such as a recap, delays commands less.
    sys.setswitchinterval(0.001)
    if sys.platform == "win32":
        from asyncio import run as run_loop
    else:
        from uvloop import run as run_loop
    with explain_discord_errors():
        run_loop(_serve(settings, token))
