import argparse
import asyncio
import json
import sys
import tempfile
from pathlib import Path


def write_json(path: Path, document: dict) -> None:
    """One line for each item of each part, which is both small and readable."""

    def line(value: object) -> str:
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"))

    def lines(part: object) -> str:
        if isinstance(part, dict):
            return "{\n" + ",\n".join(f"{line(key)}:{line(value)}" for key, value in part.items()) + "\n}"
        return "[\n" + ",\n".join(map(line, part)) + "\n]" if isinstance(part, list) else line(part)

    with path.open("x", encoding="utf-8") as file:
        file.write("{" + ",\n".join(f"{line(name)}:{lines(part)}" for name, part in document.items()) + "}\n")


async def make(checkout: Path, folder: Path, scratch: Path, *, play: bool) -> None:
    # Imported late, so that they get the checkout's bot.
    from scripts.release_fixtures import facts, session
    from scripts.release_fixtures.server import reopen

    if play:
        write_json(folder / "transcript.json", await session.play(checkout, folder, scratch))
    async with reopen(folder, scratch) as server:
        write_json(folder / "facts.json", await facts.record(server))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.release_fixtures")
    parser.add_argument("checkout", type=Path, help="the release's source, as from git archive")
    parser.add_argument("folder", type=Path, help="a new folder; one that has a transcript gets only facts.json")
    given = parser.parse_args()
    if not (given.checkout / "bot" / "client.py").is_file():
        parser.error(f"{given.checkout} is not a checkout of Veil")
    sys.path.insert(0, str(given.checkout.resolve()))
    play = not (given.folder / "transcript.json").exists()
    given.folder.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(make(given.checkout, given.folder, Path(scratch), play=play))


if __name__ == "__main__":
    main()
