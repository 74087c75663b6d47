"""What the walk does next. Most moves are blind; the others lead it to fights, splits, reveals, stakes and loads."""

from tests.flows.invariants.seeded_walk.deeds import is_split
from tests.flows.invariants.seeded_walk.texts import CaseFile
from tests.flows.invariants.seeded_walk.timing import has_expired
from tests.flows.support.table import PARTY


class Moves:
    def __init__(self, people):
        self.people, self.random, self.case = people, people.random, None

    async def play(self, count):
        await self.people.sit_down()
        await self.begin_a_case()
        weights = {
            self.people.any_command: 14,
            self.tap_on: 14,
            self.tap_an_older_message: 14,
            self.tap_again: 2,
            self.tap_too_late: 8,
            self.send_an_older_form: 2,
            self.open_a_card: 6,
            self.write: 6,
            self.rewrite: 5,
            self.reveal: 9,
            self.count: 2,
            self.combine_results: 4,
            self.call: 3,
            self.move_on: 7,
            self.fight: 5,
            self.split: 3,
            self.look: 4,
            self.undo: 6,
            self.undo_an_earlier_action: 7,
            self.update_the_case: 3,
            self.add_a_case: 0.7,
            self.begin_a_case: 0.7,
            self.forget_an_overseer: 1,
            self.forget_a_player: 0.5,
            self.people.table.restart: 0.8,
        }
        # Dealt like cards, so that even a short walk has its share of the rare moves.
        share = count / sum(weights.values())
        moves = [move for move, weight in weights.items() for _ in range(max(1, round(weight * share)))]
        self.random.shuffle(moves)
        for move in moves:
            await move()

    async def _tap_labelled(self, *labels):
        offers = self.people.on_show(self.people.latest)
        found = [offer for label in labels for offer in offers if offer.control.label.startswith(label)]
        if found:
            await self.people.tap(found[0], found[0].owner or self.people.overseer())

    async def tap_on(self):
        """Follows the latest reply for a few taps."""
        for _ in range(self.random.randint(1, 3)):
            await self.people.tap_one_of(self.people.latest)

    async def tap_an_older_message(self):
        await self.people.tap_one_of(self.people.offers[-self.random.choice([60, 300, 3000]) :])

    async def tap_too_late(self):
        await self.people.tap_one_of([each for each in self.people.offers if has_expired(each, self.people.game)])

    async def tap_again(self):
        if offers := self.people.on_show(self.people.latest):
            offer = self.random.choice(offers)
            person = offer.owner or self.people.overseer()
            await self.people.tap(offer, person)
            if self.people.on_show([offer]):
                await self.people.tap(offer, person)

    async def send_an_older_form(self):
        if self.people.forms:
            await self.people.submit(0)

    def _anyone(self):
        return self.people.overseer() if self.people.chance(0.6) else self.people.player()

    def _some(self, *options):
        return [option for option in options if self.people.chance(0.5)]

    async def open_a_card(self):
        await self.people.run(self._anyone(), "case show", "name")
        await self.tap_on()

    async def write(self):
        await self.people.run(self._anyone(), "note add", "text", "title", *self._some("secret", "visibility"))

    async def rewrite(self):
        command, *options = self.random.choice(
            [("note edit", "text", "secret"), ("entity edit", "description"), ("counter change", "secret")]
        )
        await self.people.run(self.people.overseer(), command, self.random.choice(options))

    async def reveal(self):
        people = self.people
        match self.random.randrange(6):
            case 0:
                await people.run(people.overseer(), "entity reveal")
            case 1:
                await people.run(people.overseer(), "counter change", hidden=False)
            case 2:
                await people.run(self._anyone(), "note reveal", "to")
            case _:
                await people.run(people.overseer(), "note reveal")

    async def count(self):
        await self.people.run(self._anyone(), "counter add", "every", *self._some("description", "who"))
        await self.people.run(self.people.overseer(), "counter change", "count")

    async def _tap_named(self, *names):
        await self.people.tap_one_of([each for each in self.people.latest if each.control.name in names])

    async def combine_results(self):
        """Several results in a row from the screen. Often one of them is then undone."""
        people, overseer = self.people, self.people.overseer()
        for _ in range(self.random.randint(2, 4)):
            await (people.run(overseer, "case show", "name") if people.chance(0.5) else people.run(overseer, "screen"))
            await self._tap_named("screen-threat", "screen-cue", "note-reveal", "entity-reveal", "counter-reveal")
        combined = [each for each in people.offers[-1000:] if each.control.name == "undo-which"]
        if (combined := people.on_show(combined)) and people.chance(0.7):
            await people.tap(combined[-1], overseer)
            await self._tap_named("undo")

    async def call(self):
        people = self.people
        overseer = people.overseer()
        await people.run(overseer, "call", "stakes", *self._some("blind", "reason"), skill="Driving", difficulty="Hard")
        # Each tries the first button of the call, and the Overseer then sees to what is due.
        for offer in [each for each in people.latest if not each.owner][:1]:
            for person in people.players:
                await people.tap(offer, person)
        await people.run(overseer, "screen")
        await self._tap_labelled("Apply")

    async def move_on(self):
        scene = self.people.game.scene
        if scene.ending:
            await self.begin_a_case()
        elif scene.phase == "Prologue" or self.people.chance(0.15):
            await self.people.run(self.people.overseer(), "phase", phase="Investigation")
        else:
            await self.people.run(self.people.overseer(), "next")

    async def fight(self):
        """A menu may be left open, to be used too late."""
        people = self.people
        if not people.game.scene.in_rounds:
            await people.run(people.overseer(), "phase", phase="Escalation")
        overseer = people.overseer().at(people.channels.get(people.game.scene.fight_channel, people.table.channel))
        for entity in [each for each in people.game.entities() if not people.game.scene.in_order(each.id)][:2]:
            await people.run(overseer, "entity reveal", who=entity.name)
        up = getattr(people.game.beings.get(people.game.scene.acting), "player", None)
        person = next((people.player(each) for each in people.players if each.id == up), None) or people.overseer()
        await people.run(person, "attack", "weapon")
        waiting = people.latest
        if people.chance(0.4):
            await people.run(overseer, "next")
        await people.tap_one_of(waiting)

    async def split(self):
        people = self.people
        names = [member.name for member in people.game.party()]
        if len(names) < 2 or (is_split(people.game) and people.chance(0.5)):
            await people.run(people.table.gm, "split")
        else:
            thread = self.random.choice(list(people.channels.values())[1:])
            apart = self.random.sample(names, self.random.randint(1, len(names) - 1))
            await people.run(people.overseer().at(thread), "split", who=", ".join(apart))

    async def look(self):
        command = self.random.choice(["case show", "note export", "recap", "history", "board"])
        await self.people.run(self.people.player(), command)

    async def undo(self):
        person = self.people.overseer() if self.people.chance(0.8) else self.people.player()
        await self.people.run(person, "undo", *self._some("action"))
        if self.people.chance(0.6):
            await self._tap_labelled("Undo it", "Redo")

    async def undo_an_earlier_action(self):
        """Later ones often depend on it."""
        await self.people.run(self.people.overseer(), "undo", action=f"#{self.random.choice(self.people.changes[-8:])}")
        await self._tap_labelled("Undo it")
        if self.people.chance(0.4):
            await self._tap_labelled("Redo")

    async def _load(self, case, *labels):
        await self.people.run(self.people.overseer(), "case load", file=case)
        await self._tap_labelled(*labels)

    async def begin_a_case(self):
        self.case = CaseFile(self.people.markers, self.random)
        await self._load(self.case, "Begin")

    async def update_the_case(self):
        self.case.edit()
        await self._load(self.case, "Update", "Add")

    async def add_a_case(self):
        other = CaseFile(self.people.markers, self.random, ["Place", "Counter"])
        other.sections[1].title = self.case.sections[1].title
        await self._load(other, "Add")

    async def _forget(self, person):
        await self.people.run(person, "forget")
        await self._tap_labelled("Erase me")

    async def forget_an_overseer(self):
        person = self.people.overseer()
        await self.people.run(person, "note add", "text", "title")
        await self._forget(person)

    async def forget_a_player(self):
        person, sheet = self.people.player(), zip(("dice", "favoured", "belief", "ranks"), PARTY["Dev"], strict=True)
        await self._forget(person)
        await self.people.run(person, "investigator create", "name", **dict(sheet))
