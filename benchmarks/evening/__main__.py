"""Counts the taps, messages and requests of one evening of the sample case: python -m benchmarks.evening."""

import argparse
import asyncio
import tempfile
from pathlib import Path

from benchmarks.evening.counting import Counts, busy_table, count
from benchmarks.evening.script import MAX_GOES
from benchmarks.loopback import Loopback
from benchmarks.timing import heading, row

_COLUMNS = ("Goes in the fight", "Overseer's taps", "Players' taps", "Public messages", "Public lines", "Requests")


def _compare(label: str, old: Counts, new: Counts) -> None:
    changes = (f"{before:.0f} ({now / before - 1:+.0%})" for before, now in zip(old[1:], new[1:], strict=True))
    row(label, f"{old.goes:.0f}", *changes)


async def _count(evenings: int, beside: Path | None) -> None:
    to_the_end = [MAX_GOES] * evenings
    for scrolls, title in ((False, "Tapping only what is in view"), (True, "Scrolling back for free")):
        new, goes = await count(to_the_end, scrolls=scrolls)
        heading(title, *_COLUMNS)
        row("This release", *(f"{figure:.0f}" for figure in new))
        for label, most in (("as many goes", goes), ("its own longer fight", to_the_end)) if beside else ():
            _compare(f"2.0.0, {label}", (await count(most, scrolls=scrolls, release_2=beside))[0], new)


async def _at_a_busy_pace(folder: Path) -> None:
    async with Loopback() as wire:
        evening, limit = await busy_table(wire, folder)
        await evening.play()
    print(
        f"\nAt a tap a second, Discord refused {limit.refused} requests."
        f" The busiest channel or token had {limit.busiest} of the {limit.most} that a window allows."
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.evening", description=__doc__)
    parser.add_argument(
        "--beside", type=Path, metavar="FOLDER", help="a checkout of 2.0.0, to play the same evening on"
    )
    parser.add_argument("--evenings", type=int, default=4, help="how many each figure is the mean of")
    given = parser.parse_args()
    asyncio.run(_count(given.evenings, given.beside and given.beside.resolve()))
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(_at_a_busy_pace(Path(folder)))


if __name__ == "__main__":
    main()
