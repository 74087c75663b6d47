"""Plays through a Discord that fails one request in twenty: python -m benchmarks.faults [ACTIONS]."""

import argparse
import asyncio
import random
import re
import sqlite3
import sys
import tempfile
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path

from benchmarks import timing
from benchmarks.discord_objects import EPHEMERAL, Json, walk, words
from benchmarks.loopback import Loopback
from benchmarks.mishaps import Schedule
from benchmarks.steps import GM

SERVERS = 40
_PLAYER = 1
_FULL, _LOWEST = 100, 55
_ID = re.compile(r"\d{17,}")
_NOTICE = "may have lost"
# Longer than the bot takes to give up on a request, or to come back to a board.
_SETTLED_SECONDS = 12


class Table:
    """One server's play. `vitality` is what Ada must have if each action counted once."""

    def __init__(self, wire: Loopback, server: int, chance: random.Random) -> None:
        self._wire, self._at, self._chance = wire, (server, 0), chance
        self.vitality = _FULL
        self.actions: list[Json] = []
        self.board = ""

    async def seat(self) -> None:
        await self._wire.slash(GM, "campaign start", self._at, name="Marrow Point")
        sheet = {"dice": "d8 d20 d6 d10 d4 d12", "favoured": "Mental", "belief": 2}
        await self._wire.slash(_PLAYER, "investigator create", self._at, name="Ada", **sheet)
        board = (await self._wire.slash(GM, "board", self._at)).message
        assert board
        self.board = board["id"]

    def _next_command(self) -> tuple[int, str, Json]:
        if self._chance.random() < 0.4:
            return _PLAYER, "rc", {"skill": "Vision", "secret": self._chance.random() < 0.5}
        points = self._chance.choice([n for n in range(-9, 10) if n and _LOWEST <= self.vitality + n <= _FULL])
        self.vitality += points
        return GM, "vitality heal" if points > 0 else "vitality damage", {"points": str(abs(points)), "who": "Ada"}

    async def play(self, count: int) -> None:
        for _ in range(count):
            by, name, options = self._next_command()
            action = self._wire.interaction(2, by, self._at, {})
            if name == "rc":
                options["reason"] = action["id"]
            self.actions.append(action | {"data": self._wire.command(name, options)})
            with suppress(TimeoutError):
                await self._wire.deliver(self.actions[-1])

    async def audit(self) -> tuple[bool, bool]:
        """Whether the board matches a fresh one, and whether Ada's Vitality is the sum of the actions."""
        kept = words(self._wire.messages.standing[self.board])
        fresh = words((await self._wire.slash(GM, "board", self._at)).message)
        return kept == fresh, f"Vitality {self.vitality}/{_FULL}" in fresh.replace("**", "")


def saved_ids(database: Path) -> Counter[int]:
    with closing(sqlite3.connect(database)) as connection:
        return Counter(id for (id,) in connection.execute("SELECT id FROM journal"))


def showings(wire: Loopback, boards: set[str]) -> Counter[tuple[str, bool]]:
    """By action, and whether in private. However a result was sent, its buttons or its reason hold its action's id.

    A private notice that a reply may be lost quotes that reply's first line, and is not counted.
    """
    counted: Counter[tuple[str, bool]] = Counter()
    for message in wire.messages.standing.values():
        if message["id"] not in boards and _NOTICE not in message["content"]:
            ids = set(_ID.findall(f"{words(message)} {message['components']}"))
            counted.update((id, bool(message["flags"] & EPHEMERAL)) for id in ids)
    return counted


def told_directly(wire: Loopback, unanswered: list[Json]) -> set[str]:
    """A direct message names the channel of the action that it is about. Each one counts for one action."""
    notices = [each for each in wire.messages.standing.values() if _NOTICE in each["content"]]
    left = Counter(
        (each["channel_id"], channel) for each in notices for channel in re.findall(r"<#(\d+)>", each["content"])
    )
    told = set()
    for action in unanswered:
        if left[key := (action["member"]["user"]["id"], action["channel_id"])]:
            left[key] -= 1
            told.add(action["id"])
    return told


def _is_secret(action: Json) -> bool:
    """A secret roll has a private result as well as a public stub."""
    return any(option.get("name") == "secret" and option["value"] for option in walk(action["data"]))


async def run(folder: Path, count: int, seed: int, share: float) -> bool:
    async with Loopback(SERVERS) as wire:
        await wire.launch(timing.VEIL, folder)
        tables = [Table(wire, server, random.Random(f"{seed} {server}")) for server in range(SERVERS)]
        await timing.together(Table.seat, tables)
        wire.messages.deadline = 3
        wire.interfere = schedule = Schedule(seed, share)
        await asyncio.gather(*(table.play(len(range(at, count, SERVERS))) for at, table in enumerate(tables)))
        await wire.quiet(_SETTLED_SECONDS)
        wire.interfere = None
        shown, saved = showings(wire, {table.board for table in tables}), saved_ids(folder / "veil.sqlite3")
        boards, sums = zip(*[await table.audit() for table in tables], strict=True)
    actions = {action["id"]: action for table in tables for action in table.actions}
    told = {id for id, action in actions.items() if _NOTICE in words(wire.messages.answering(action))}
    twice = {id for id in actions if max(shown[id, False], shown[id, True]) > 1}
    whole = {id for id, action in actions.items() if shown[id, False] and (shown[id, True] or not _is_secret(action))}
    told |= told_directly(wire, [action for id, action in actions.items() if id not in whole | told])
    rows = {
        "Actions saved once": (sum(saved[int(id)] == 1 for id in actions), count),
        "Servers whose Vitality adds up": (sum(sums), SERVERS),
        "Actions shown at most once": (count - len(twice), count),
        "Actions shown, or their user told": (len(whole | told), count),
        "Boards that end true": (sum(boards), SERVERS),
    }
    print(f"{schedule.met.total():,} of {schedule.requests:,} requests failed: {dict(schedule.met.most_common())}")
    print(f"{len(told):,} users were told that a reply may have been lost.\n\n| Check | Met | Of |\n|---|---|---|")
    for label, (met, total) in rows.items():
        print(f"| {label} | {met:,} | {total:,} |")
    return all(met == total for met, total in rows.values())


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.faults", description=__doc__)
    parser.add_argument("actions", nargs="?", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--share", type=float, default=0.05, help="the share of requests that fail")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        sound = asyncio.run(run(Path(name), given.actions, given.seed, given.share))
    sys.exit(0 if sound else 1)


if __name__ == "__main__":
    main()
