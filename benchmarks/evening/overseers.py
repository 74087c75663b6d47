"""How an Overseer does each thing in the fewest taps, on this release and on 2.0.0."""

from abc import ABC, abstractmethod
from itertools import islice

from benchmarks.discord_objects import Json
from benchmarks.discord_server import Reply
from benchmarks.evening.table import Control, Table, find, is_private
from benchmarks.steps import GM

SHEPHERD = "The Shepherd"
_NEW_MESSAGE = 4


class Overseer(ABC):
    """The steps that differ between releases."""

    def __init__(self, table: Table) -> None:
        self.table = table

    @abstractmethod
    def _offered(self, label: str) -> Control | None: ...

    async def _use(self, control: Control) -> Reply:
        return await self.table.use(GM, control)

    async def follow(self, *path: str) -> Reply:
        """Takes the path from the furthest of its steps that is on offer, so no tap is wasted."""

        def furthest() -> Control | None:
            return next(filter(None, map(self._offered, reversed(path))), None)

        while True:
            control = await self.table.until(furthest)
            reply = await self._use(control)
            if not (path := path[path.index(control.label) + 1 :]):
                return reply

    @abstractmethod
    async def begin(self, preview: Reply) -> None: ...

    @abstractmethod
    async def open(self, name: str, *way: str) -> None:
        """`way` leads to it on this release, where neither the open card nor the first page names it."""

    @abstractmethod
    async def show(self, name: str, *way: str) -> None: ...

    @abstractmethod
    async def call_for(self, name: str) -> Reply: ...

    @abstractmethod
    async def start_the_clock(self) -> None: ...

    @abstractmethod
    async def threat(self, points: int) -> None: ...

    @abstractmethod
    async def pass_over_a_beat(self) -> None: ...

    @abstractmethod
    async def give_the_clue(self, call: Reply) -> Reply:
        """Returns the message that has Read."""

    @abstractmethod
    async def apply_stakes(self, call: Reply) -> None: ...

    @abstractmethod
    async def power(self, name: str) -> Reply: ...

    @abstractmethod
    async def attack(self, weapon: str, target: str) -> None:
        """And ends the Entity's go."""

    @abstractmethod
    async def recap(self) -> None: ...

    async def show_to(self, name: str) -> Reply:
        return await self.table.submit(await self.follow("Show to…"), to=name)

    @abstractmethod
    async def end_the_turn(self) -> None: ...

    @abstractmethod
    async def start_the_fight(self) -> None: ...


class OnThisRelease(Overseer):
    """There is one screen. The table's latest messages lead to it, and to the case's index."""

    def _screen(self) -> list[Json]:
        return list(islice((each for each in self.table.overseers_own() if each["components"]), 1))

    def _offered(self, label: str) -> Control | None:
        on_screen = find(label, self._screen())
        if label == "Case" or (label == "Overseer" and not self._screen()):
            return on_screen or find(label, self.table.public())
        return on_screen

    async def _use(self, control: Control) -> Reply:
        reply = await super()._use(control)
        if is_private(control.message) and reply.kind == _NEW_MESSAGE:
            await self._screen_moves_from(control.message)
        return reply

    async def _screen_moves_from(self, old: Json) -> None:
        await self.table.until(lambda: not self.table.stands(old))

    async def follow(self, *path: str) -> Reply:
        return await super().follow("Overseer", *path)

    async def begin(self, preview: Reply) -> None:
        await self.table.tap(GM, "Begin", preview)
        await self.table.until(lambda: self._offered("Home"))

    async def open(self, name: str, *way: str) -> None:
        await self.follow("Home", *way, name)

    async def _use_on(self, label: str, name: str, *way: str) -> Reply:
        if at_once := self._offered(f"{label}: {name}"):
            return await self._use(at_once)
        if not any(screen["content"].startswith(f"**{name}**") for screen in self._screen()):
            await self.open(name, *way)
        return await self.follow(label)

    async def show(self, name: str, *way: str) -> None:
        await self._use_on("Show the table", name, *way)

    async def call_for(self, name: str) -> Reply:
        return await self._use_on("Call for it", name)

    async def show_to(self, name: str) -> Reply:
        [screen] = self._screen()
        shown = await super().show_to(name)
        await self._screen_moves_from(screen)
        return shown

    async def start_the_clock(self) -> None:
        await self.follow("Next")

    async def end_the_turn(self) -> None:
        await self.follow("Next")

    async def threat(self, points: int) -> None:
        await self.follow("Home", f"Threat {points}")

    async def pass_over_a_beat(self) -> None:
        await self.follow("Done")

    async def give_the_clue(self, call: Reply) -> Reply:
        return call

    async def apply_stakes(self, call: Reply) -> None:
        await self.follow("Apply")

    async def start_the_fight(self) -> None:
        await self.follow("Home", "Phase: Resolution")

    async def power(self, name: str) -> Reply:
        return await self.follow(f"{name} on everyone")

    async def attack(self, weapon: str, target: str) -> None:
        await self.follow(f"{weapon} at {target}")

    async def recap(self) -> None:
        await self.follow("Recap for the table")


class OnRelease2(Overseer):
    """The case and the screen are two messages, which stay where they were opened. Next is on public messages too."""

    def _latest(self) -> tuple[list[Json], list[Json]]:
        """The latest card and the latest screen, if they are in reach."""
        own = list(self.table.overseers_own())
        screens = [each for each in own if any(self._is_of_the_screen(row) for row in each["components"])]
        cards = [each for each in own if each not in screens and each["components"]]
        return cards[:1], screens[:1]

    def _offered(self, label: str) -> Control | None:
        cards, screens = self._latest()
        # Case on a card turns that card where it stands, and on a public message opens a new one at the foot.
        return find(label, self.table.public() if label in ("Overseer", "Case") else [*cards, *screens])

    @staticmethod
    def _is_of_the_screen(row: Json) -> bool:
        return any(part["custom_id"].startswith("screen") for part in row["components"])

    async def begin(self, preview: Reply) -> None:
        await self.table.tap(GM, "Begin", preview)

    async def open(self, name: str, *way: str) -> None:
        await self.follow("Case", name)

    async def _use_on(self, label: str, name: str) -> Reply:
        if not any(card["content"].startswith(f"**{name}**") for card in self._latest()[0]):
            await self.open(name)
        return await self.follow(label)

    async def show(self, name: str, *way: str) -> None:
        await self._use_on("Reveal" if name in ("Knocks", SHEPHERD) else "Show the table", name)

    async def call_for(self, name: str) -> Reply:
        return await self._use_on("Call for it", name)

    async def start_the_clock(self) -> None:
        await self.follow("Overseer", "Begin the Investigation")

    async def end_the_turn(self) -> None:
        await self._use(await self.table.until(lambda: find("Next", self.table.public())))

    async def threat(self, points: int) -> None:
        await self.follow("Overseer", f"Threat {points}")

    async def pass_over_a_beat(self) -> None:
        """It has no beats."""

    async def give_the_clue(self, call: Reply) -> Reply:
        return await self.table.tap(GM, "Show those who passed", call)

    async def apply_stakes(self, call: Reply) -> None:
        await self.table.submit(await self.table.tap(GM, "Apply", call))

    async def start_the_fight(self) -> None:
        await self.follow("Overseer", "Phase: Resolution")

    async def power(self, name: str) -> Reply:
        page = await self.follow("Overseer", name, "Everyone here")
        return (await self.table.until(lambda: page.also))[0]

    async def attack(self, weapon: str, target: str) -> None:
        await self.follow("Overseer", weapon)
        await self.follow(target)
        await self.end_the_turn()

    async def recap(self) -> None:
        await self.follow("Overseer", "Recap for the table")
