"""The daily backup, in a process of its own: loading every row would hold the bot's GIL for seconds."""

import asyncio
import os
import sys
from datetime import date
from pathlib import Path

from bot.errors import HostError


async def back_up_in_subprocess(database: Path, today: date) -> None:
    """Runs the daily backup in a child process. `database` must be an absolute path."""
    child = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", __name__, database, str(today)),
        cwd=Path(__file__).parents[2],  # So that it imports this same Veil.
        stderr=asyncio.subprocess.PIPE,
        start_new_session=True,  # Ctrl-C is for the bot, which then stops it.
    )
    try:
        _, stderr = await child.communicate()
    finally:
        if child.returncode is None:
            child.kill()
            await child.wait()
    if child.returncode:
        raise HostError(stderr.decode(errors="replace").strip() or f"Its process ended with {child.returncode}.")


def _main(database: str, today: str) -> None:
    if sys.platform != "win32":
        os.nice(10)
    # Imported late, so that the imports run at low priority too.
    from bot.storage.backup import back_up_daily

    try:
        back_up_daily(Path(database), date.fromisoformat(today))
    except (HostError, OSError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    _main(*sys.argv[1:])
