"""The host's commands. Each imports what it needs when it runs, so that the others start quickly."""

import argparse
import asyncio
import gc
import logging
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from bot.errors import HostError, StorageError
from bot.host.settings import load_settings
from bot.storage.files import require_sqlite

_MAX_DAYS = 36_500


def _database() -> Path:
    require_sqlite()
    return load_settings(allow_service=True).database


def _use_system_certificates() -> None:
    """On macOS and Windows, Python may lack a certificate that the system has or can fetch.

    Call this before aiohttp is imported, since aiohttp sets up TLS on import.
    """
    if sys.platform in ("darwin", "win32"):
        import truststore

        truststore.inject_into_ssl()


def _run(_: argparse.Namespace) -> None:
    # Veil leaves almost no reference cycles. With a lower threshold, a burst of commands starts a needless collection.
    gc.set_threshold(30_000, 3, 30)
    require_sqlite()
    _use_system_certificates()
    from bot.host.process import run

    run(load_settings(starting=True))


def _check(arguments: argparse.Namespace) -> None:
    logging.getLogger().setLevel(logging.ERROR)
    _use_system_certificates()
    from bot.host.check import run

    run(load_settings(allow_service=True), register=arguments.register)


def _demo(arguments: argparse.Namespace) -> None:
    logging.getLogger().setLevel(logging.ERROR)
    try:
        from bot.host.demo import serve
    except ModuleNotFoundError:
        raise HostError(
            'The demo needs its extra. Install a clone or a wheel with it: pip install "/path/to/clone[demo]"'
        ) from None
    from bot.host.proof import read_from_disk

    file, _ = read_from_disk(Path(arguments.file).expanduser()) if arguments.file else (None, None)
    asyncio.run(serve(file, open_browser=not arguments.no_browser))


def _proof(arguments: argparse.Namespace) -> int:
    from bot.host.proof import run

    return run(Path(arguments.file).expanduser())


def _hide_trial_upgrades() -> None:
    """An older format is checked by upgrading a copy. That logs "Upgrading", which would mislead the host."""
    logging.getLogger().setLevel(logging.WARNING)


def _backup(arguments: argparse.Namespace) -> None:
    _hide_trial_upgrades()
    from bot.storage.backup import back_up

    target = Path(arguments.path).expanduser()
    if arguments.path.endswith(("/", os.sep)):
        target.mkdir(parents=True, exist_ok=True)
    print(f"Backed up to {back_up(_database(), target)}")


def _restore(arguments: argparse.Namespace) -> None:
    _hide_trial_upgrades()
    from bot.storage.backup import restore

    database = _database()
    kept = restore(database, Path(arguments.path).expanduser(), despite_damage=arguments.despite_damage)
    print(f"Restored {database}." + (f" What it replaced is kept at {kept}" if kept else ""))


def _purge(arguments: argparse.Namespace) -> None:
    from bot.host import purging

    purging.purge_server(_database(), arguments.guild_id)


def _purge_user(arguments: argparse.Namespace) -> None:
    from bot.host import purging

    purging.purge_user(_database(), arguments.user_id)


def _removed(arguments: argparse.Namespace) -> None:
    from bot.host import purging

    purging.removed_servers(_database(), arguments.days, purge=arguments.purge)


def days(text: str) -> int:
    if not 0 <= int(text) <= _MAX_DAYS:
        raise ValueError(text)
    return int(text)


def discord_id(text: str) -> int:
    if not 0 < int(text) < 2**63:
        raise ValueError(text)
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="veil", description="An unofficial Discord bot for Beyond the Veil.")
    parser.add_argument("--version", action="version", version=f"Veil {version('veil-bot')}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    commands.add_parser("run", help="run the bot on Discord").set_defaults(command=_run)
    demo = commands.add_parser("demo", help="play on a simulated Discord in the browser, with no token")
    demo.add_argument("file", nargs="?", help="a case to play in place of the sample")
    demo.add_argument("--no-browser", action="store_true", help="only print the address")
    demo.set_defaults(command=_demo)
    proof = commands.add_parser("proof", help="proofread and rehearse a case, with no token")
    proof.add_argument("file", help="Markdown, a zip, or a folder of notes")
    proof.set_defaults(command=_proof)
    check = commands.add_parser("check", help="test the database, the newest backup and the set-up on Discord")
    check.add_argument("--register", action="store_true", help="first register the commands with Discord again")
    check.set_defaults(command=_check)
    backup = commands.add_parser("backup", help="copy the database, even while the bot runs")
    backup.add_argument("path", help="a new file, or a folder")
    backup.set_defaults(command=_backup)
    restore = commands.add_parser("restore", help="replace the database with a backup, and keep the old one")
    restore.add_argument("path", help="the backup's file")
    restore.add_argument("--despite-damage", action="store_true", help="take it even if some rows do not load")
    restore.set_defaults(command=_restore)
    purge = commands.add_parser("purge", help="erase all that one server has stored")
    purge.add_argument("guild_id", type=discord_id)
    purge.set_defaults(command=_purge)
    user = commands.add_parser("purge-user", help="erase one user on every server, as /forget does")
    user.add_argument("user_id", type=discord_id)
    user.set_defaults(command=_purge_user)
    removed = commands.add_parser("removed", help="list the servers that removed the bot long ago")
    removed.add_argument("--days", type=days, default=90, help="how long ago, at least; 90 by default")
    removed.add_argument("--purge", action="store_true", help="erase all that they have stored")
    removed.set_defaults(command=_removed)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _parser().parse_args(argv)
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s")
    try:
        status = int(arguments.command(arguments) or 0)
        print(end="", flush=True)
        return status
    except BrokenPipeError:
        # The output went to a program such as `head`, which has read enough. Python would flush it again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except (HostError, OSError) as error:
        print(error, file=sys.stderr)
        return 1
    except StorageError:
        return 1  # The database has logged the cause.
