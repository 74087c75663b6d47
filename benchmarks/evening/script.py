"""What the table chooses to do, which is the same on every release. The dice are real."""

import re

from benchmarks.discord_objects import Json
from benchmarks.discord_server import Reply
from benchmarks.evening.overseers import SHEPHERD, Overseer
from benchmarks.evening.table import PLAYERS, find, pinged
from benchmarks.steps import GM

NAMES = dict(zip(PLAYERS, ("Dr Anjali Rao", "Len Garbutt", "Wyn Prosser", "Kit Okoro"), strict=True))
_PLAYER_OF = {name: player for player, name in NAMES.items()}
MAX_GOES = 45


class Evening:
    """One table's evening, from /case load to the recap."""

    def __init__(self, overseer: Overseer) -> None:
        self.overseer, self.table = overseer, overseer.table
        self.goes = 0

    async def play(self) -> None:
        await self.begin()
        await self.run()
        await self.overseer.recap()

    async def run(self, goes: int = MAX_GOES) -> None:
        """From the first reveal to the ending."""
        await self.investigate()
        await self.fight(goes)
        await self.end()

    async def begin(self) -> None:
        await self.overseer.begin(await self.table.type(GM, "case load"))
        offer = await self.table.until(lambda: find("Take a ready-made", self.table.public()))
        for player, name in NAMES.items():
            await self.table.tap(player, name, await self.table.use(player, offer))

    async def investigate(self) -> None:
        """Twelve Turns, up to the Shepherd's coming."""
        overseer, show, clue, shock = self.overseer, self.overseer.show, self._clue, self._shock
        threat, end_the_turn = overseer.threat, overseer.end_the_turn
        await show("The schoolroom", "Case")
        await show("Judith Raine")
        await overseer.start_the_clock()
        await show("Knocks")

        await show("The register")
        await clue("Two copybooks")
        await end_the_turn()

        await clue("The cold pane")
        await self._check(4, "Hearing")
        await end_the_turn()
        await threat(3)

        await show("The porch")
        await clue("The door")
        await clue("Between the gusts")
        await end_the_turn()

        await show("The kitchen", "Case")
        await show("Colin Peart")
        await clue("Colin's story")
        await threat(3)
        await end_the_turn()
        await threat(4)

        await show("The Shepherds' Guide")
        await threat(4)
        await show("Mrs Raine")
        await threat(3)
        await end_the_turn()

        await show("The loft")
        await show("Tess Raine")
        await show("Tess's drawing")
        await end_the_turn()
        await threat(4)
        await overseer.open("A whisper")
        await self.table.tap(3, "Read", await overseer.show_to(NAMES[3]))

        await shock("The red coat")
        await self._check(1, "Analysis")
        await end_the_turn()

        await show("Miss Orde's room")
        await show("Miss Orde")
        await show("The log book")
        await threat(5)
        await end_the_turn()
        await overseer.pass_over_a_beat()  # On 2.0.0 the girl is an Entity, and would join the fight if she were shown.

        await show("The yard", "Case")
        await clue("Tracks")
        await end_the_turn()

        await show("The fold")
        await shock("The flock")
        await end_the_turn()
        await threat(6)

        await clue("Under the wall")
        await shock("The rope")
        await end_the_turn()

        await show("The last register")
        await threat(8)
        await show(SHEPHERD)

    async def fight(self, goes: int = MAX_GOES) -> None:
        """For that many goes, or until one side is down."""
        await self.overseer.start_the_fight()
        while self.goes < goes and (standing := self._standing()) and not self._is_down(SHEPHERD):
            go = await self.table.until(
                lambda: next((m for m in self.table.public() if " is up" in m["content"]), None)
            )
            if players := pinged(go):
                await self._players_go(players[-1], go)
            else:
                await self._face(await self.overseer.power("The count"))
                await self.overseer.attack("Crook", standing[self.goes % len(standing)])
            self.goes += 1

    async def end(self) -> None:
        await self.overseer.show("Strays", SHEPHERD)

    def _is_down(self, name: str) -> bool:
        fall = re.compile(rf"\*\*{name}\*\*[^*]*(falls|dies|is defeated)")
        return any(fall.search(message["content"]) for message in self.table.public())

    def _standing(self) -> list[str]:
        return [name for name in NAMES.values() if not self._is_down(name)]

    async def _players_go(self, player: int, go: Json) -> None:
        if attack := find("Attack", [go]):
            go = self.table.now(await self.table.use(player, attack))
            if " is up" in go["content"]:
                return
        if end := find("End my go", [go]):
            await self.table.use(player, end)

    async def _check(self, player: int, skill: str) -> None:
        me = await self.table.until(lambda: find("Me", self.table.public()))
        await self.table.tap(player, skill, sheet := await self.table.use(player, me))
        # An open sheet follows play for 15 minutes. Here that would be the whole evening.
        self.table.wire.messages.change("DELETE", self.table.now(sheet)["id"], {})

    async def _answer(self, call: Reply) -> None:
        for name in self.table.marked("○", call):
            await self.table.tap(_PLAYER_OF[name], "Roll", call)

    async def _clue(self, name: str) -> None:
        await self._answer(call := await self.overseer.call_for(name))
        if passed := self.table.marked("✓", call):
            clue = await self.overseer.give_the_clue(call)
            for name in passed:
                if read := find("Read", [self.table.now(clue)]):
                    await self.table.use(_PLAYER_OF[name], read)

    async def _face(self, call: Reply) -> None:
        await self._answer(call)
        if self.table.marked("✗", call):
            await self.overseer.apply_stakes(call)

    async def _shock(self, name: str) -> None:
        await self.overseer.show(name)
        await self._face(await self.overseer.call_for(name))
