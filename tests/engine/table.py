"""A table to play at: an Overseer, two Investigators, and a Ghoul when one is wanted."""

import copy

from engine.action.play import Play
from engine.action.undo import DependedOn, take_back
from engine.action.visibility import Viewer
from engine.model.game import Game
from engine.model.house_rules import HouseRules
from engine.parsing.durations import parse_duration
from engine.parsing.edits import parse_edit
from engine.parsing.sheets import SheetDraft
from engine.rules import clock, entities, investigators
from engine.rules.conditions import ConditionRequest
from tests.dice import ScriptedDice
from tests.engine.journal import Journal

OVERSEER, ADA, BEN = Viewer(100, overseer=True), Viewer(101), Viewer(102)
SHEETS = {
    ADA: SheetDraft(
        "Ada",
        "Physical d6, Mental d8, Technical d4, Social d10, Psychic d12, Senses d20",
        favoured="Mental",
        belief=3,
        ranks="Athletic 2, First Aid 2, Accuracy 1",
    ).sheet(),
    BEN: SheetDraft(
        "Ben",
        "Physical d20, Mental d12, Technical d10, Social d8, Psychic d6, Senses d4",
        favoured="Mental",
        belief=10,
        ranks="Brawling 3",
    ).sheet(),
}


class Table:
    def __init__(self, phase="Investigation", **rules):
        self.game, self.journal = Game([HouseRules(**rules)]), Journal()
        for player, sheet in SHEETS.items():
            self.do(investigators.create_investigator, sheet, by=player)
        if phase != "Prologue":
            self.enter(phase)

    @property
    def entries(self):
        return self.journal.entries

    def copy(self):
        twin = copy.copy(self)
        twin.journal = self.journal.copy()
        return twin

    def do(self, action, *args, by=OVERSEER, dice=None, secret=False, **options):
        """Plays one action. Given `dice`, it must roll exactly those."""
        script = ScriptedDice(*dice or (), strict=dice is not None)
        play = Play(self.game, by, script, self.journal.next_id)
        if secret:
            play.keep_secret()
        action(play, *args, **options)
        assert not script.left, "Some of the dice were never rolled."
        return self.keep(play)

    def keep(self, play):
        entry = play.entry()
        self.game = play.game
        self.journal.add(entry)
        return entry

    def latest(self, entry):
        """The entry as the journal has it now."""
        return self.journal.entry(entry.id)

    def timeline(self, entry):
        return self.journal.timeline(entry.id)

    def undo(self, entry, by=OVERSEER, together=False):
        """Undoing an undo is a redo. With `together`, whatever depended on the entry goes too."""
        try:
            return self.do(take_back, self.timeline(entry), by=by, dice=[])
        except DependedOn as offer:
            if not together:
                raise
            return self.do(take_back, self.timeline(entry), offer.later[-1].id, by=by, dice=[])

    def enter(self, phase):
        return self.do(clock.change_phase, phase)

    def ghoul(self, hidden=False, dice=None, **sheet):
        made = self.do(entities.add_entity, parse_edit(entity=True, name="Ghoul", **sheet), hidden=hidden, dice=dice)
        return self.game.beings[made.id]

    def __getitem__(self, name):
        return next(being for being in self.game.beings.values() if being.name == name)

    def held(self, name):
        return {condition.name for condition in self[name].conditions}

    def order(self):
        return [self.game.beings[slot.being].name for slot in self.game.scene.order]

    def up(self):
        """Whose go it is."""
        return self.game.scene.acting and self.game.beings[self.game.scene.acting].name


def condition(name, holders, duration=None, amount=None, note=None):
    return ConditionRequest(name, holders, duration and parse_duration(duration), amount, note)


def every(kind, entry):
    return [event for event in entry.events if isinstance(event, kind)]


def the(kind, entry):
    [event] = every(kind, entry)
    return event
