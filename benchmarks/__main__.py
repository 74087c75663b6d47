"""Times every way in beside the floor, then the process as a whole: python -m benchmarks [WORDS]."""

import argparse
import asyncio
import gc
import sys
import tempfile
from pathlib import Path

from benchmarks import process, upgrade
from benchmarks.seeding import seed
from benchmarks.timing import DATABASE
from benchmarks.ways_in import SIZES, every_way_in


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("words", nargs="?", default="", help="only ways in with one of these in their name; or process")
    parser.add_argument("--waves", type=int, default=1, help="how many times each is run on every server")
    parser.add_argument("--commands", type=int, default=30_000, help="how many commands memory is watched over")
    parser.add_argument("--beside", type=Path, help="a checkout of 1.0.0, to time the upgrade and compare /recap")
    return parser.parse_args()


def main() -> None:
    given = _arguments()
    with tempfile.TemporaryDirectory() as name:
        folder, released = Path(name, "now"), Path(name, "released")
        seeding = given.beside and upgrade.begin_seeding(given.beside, released)
        asyncio.run(seed(folder / DATABASE, SIZES))
        if seeding and seeding.wait():
            sys.exit(f"{given.beside} could not make its campaigns. Is it a checkout of 1.0.0?")
        gc.freeze()  # or the collector's pauses here would count against the bot
        if given.beside:
            asyncio.run(upgrade.beside_the_last_release(given.beside.resolve(), released))
        gaps = [] if given.words == "process" else asyncio.run(every_way_in(folder, given.words, given.waves))
        if given.words in ("", "process"):
            asyncio.run(process.whole_process(folder, given.commands))
            process.host_commands(folder)
    if gaps:
        sys.exit("\n".join(gaps))


if __name__ == "__main__":
    main()
