"""The process as a whole: its memory, its start, and the host's commands."""

import os
import subprocess
import sys
from pathlib import Path
from time import perf_counter

from benchmarks import timing
from benchmarks.discord_objects import guild_id
from benchmarks.loopback import Loopback
from benchmarks.steps import GM, Step, run
from benchmarks.timing import DATABASE, heading, row
from benchmarks.ways_in import ON_LARGE, SERVERS

_WARM_UP = 2_000


def checks(skill: str) -> list[Step]:
    return [run(player, "rc", skill=skill, difficulty="15") for player in range(1, 5)]


MIXED = [
    *checks("Vision") * 2,
    run(1, "rc", skill="Analysis", difficulty="15"),
    *(run(player, "roll", dice="2d6") for player in range(1, 5)),
    *(run(player, "odds", skill="Vision", difficulty="12") for player in range(1, 5)),
    *(run(player, "help") for player in range(1, 5)),
    *(run(player, "rules", topic="Fortune") for player in range(1, 5)),
    run(2, "investigator list"),
    run(GM, "threat", points=1),
    run(GM, "undo"),
]


def _compare(label: str, floor: float, veil: float, digits: int = 0) -> None:
    row(label, f"{floor:,.{digits}f}", f"{veil:,.{digits}f}", f"{veil / floor:.2f}")


async def _connecting(target: list[str], folder: Path) -> float:
    async with Loopback(SERVERS, record=False) as wire:
        return await wire.launch(target, folder)


async def whole_process(folder: Path, commands: int) -> None:
    heading("The process", "Floor", "Veil", "Ratio")
    async with (
        timing.running(timing.VEIL, folder, SERVERS) as veil,
        timing.running(timing.FLOOR, folder, SERVERS) as floor,
    ):
        await timing.backed_up(folder)
        await timing.steady(floor, SERVERS, _WARM_UP, checks("Vision"))
        await timing.steady(veil, SERVERS, _WARM_UP, MIXED)
        _compare("MiB, once warm", floor.resident_mib(), veil.resident_mib())
        for done in (commands // 2, commands):
            await timing.steady(veil, SERVERS, commands // 2, MIXED)
            _compare(f"MiB after {done:,} more commands", floor.resident_mib(), veil.resident_mib())
    _compare("Seconds to connect", await _connecting(timing.FLOOR, folder), await _connecting(timing.VEIL, folder), 2)


def host_commands(folder: Path) -> None:
    environment = os.environ | {"VEIL_DATABASE": str(folder / DATABASE)}
    heading(f"The host's commands, on {(folder / DATABASE).stat().st_size >> 20} MiB", "Seconds")
    veil, copy = [sys.executable, "-m", "bot"], str(folder / "copy.sqlite3")
    commands = {
        "backup": ["backup", copy],
        "restore": ["restore", copy],
        "purge, small server": ["purge", str(guild_id(0))],
        "purge, large server": ["purge", str(guild_id(ON_LARGE))],
    }
    for label, arguments in commands.items():
        started = perf_counter()
        subprocess.run([*veil, *arguments], env=environment, check=True, capture_output=True)
        row(f"veil {label}", f"{perf_counter() - started:.2f}")
    started = perf_counter()
    with subprocess.Popen([*veil, "demo", "--no-browser"], stdout=subprocess.PIPE) as demo:
        assert demo.stdout and b"http" in demo.stdout.readline()
        row("veil demo, to its address", f"{perf_counter() - started:.2f}")
        demo.terminate()
        demo.communicate()
