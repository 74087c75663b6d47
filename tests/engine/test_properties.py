"""What holds however the game is played."""

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from bot.storage import codec
from engine.action.integrity import check_game
from engine.action.play import Play
from engine.action.visibility import TABLE, Sight
from engine.model import events as ev
from engine.model.beings import Entity
from engine.model.counters import SkipStopped
from engine.rules import clock
from tests.dice import SeededDice
from tests.engine.random_play import PHASES, actions, attempt, house_rules, seeded, set_table
from tests.engine.table import OVERSEER, every


class AnyPlay(RuleBasedStateMachine):
    @initialize(rules=house_rules, phase=st.sampled_from(PHASES))
    def sit_down(self, rules, phase):
        self.table = set_table(phase, **rules)

    @rule(several=st.lists(actions, min_size=4, max_size=4))
    def act(self, several):
        for action in several:
            before = self.table.game
            untouched = before.copy()
            entry = attempt(self.table, action)
            assert before == untouched
            if entry:
                check_game(self.table.game)
                self.it_survives_storage(entry)
                self.entities_keep_their_secrets(entry)
            if entry and not entry.is_undo_or_redo:
                self.first_entries_come_once(before, entry)
                self.the_dead_do_nothing(before, entry)

    def it_survives_storage(self, entry):
        assert codec.load_events(codec.dump_events(entry.events)) == list(entry.events)
        assert codec.load_changes(codec.dump_changes(entry.changes)) == list(entry.changes)
        for record in filter(None, (self.table.game.get(change.key) for change in entry.changes)):
            body = codec.dump_record(record)
            assert codec.load_record(record.tag, body, codec.checksum(body)) == record

    def entities_keep_their_secrets(self, entry):
        game = self.table.game
        for event in Sight(game, TABLE).entry(entry).events:
            if isinstance(event, ev.CheckRolled):
                hands = [hand for hand in event.check.hands if isinstance(game.beings.get(hand.being), Entity)]
                assert not any(hand.die or hand.rank or hand.roll for hand in hands)
            elif isinstance(entity := game.beings.get(getattr(event, "being", None)), Entity):
                assert not any(getattr(event, field, None) for field in ("die", "armour", "before", "now", "vitality"))
                assert (
                    not entity.hidden or isinstance(event, ev.GoBegan | ev.InitiativeRolled) or entity.key in entry.seen
                )

    def first_entries_come_once(self, before, entry):
        entered = [(e.being, e.kind, e.state) for e in every(ev.EffectGained, entry) if e.state]
        assert len(entered) == len(set(entered))
        for being, kind, state in entered:
            assert state in getattr(self.table.game.beings[being], f"{kind}_entered")
            # A reroll first takes back the blow that it replaces.
            assert entry.undone or state not in getattr(before.beings[being], f"{kind}_entered")

    def the_dead_do_nothing(self, before, entry):
        dead = {being.id for being in before.investigators() if being.dead}
        acted = {hand.being for event in every(ev.CheckRolled, entry) for hand in event.check.hands}
        felt = ev.FearChecked | ev.FearChanged | ev.GoBegan | ev.DicedWithDeath | ev.InitiativeRolled
        assert not dead & (acted | {event.being for event in every(felt, entry)})

    @precondition(lambda self: self.table.game.scene.phase != "Prologue")
    @rule(count=st.integers(2, 13), seed=st.integers(0, 99))
    def a_skip_is_so_many_single_steps(self, count, seed):
        game, id = self.table.game, len(self.table.entries) + 1
        skipped, dice = Play(game, OVERSEER, SeededDice(seed), id), SeededDice(seed)
        clock.advance(skipped, count)
        for _ in range(skipped.events[0].count):
            step = Play(game, OVERSEER, dice, id)
            clock.advance(step, 1)
            game = step.game
        assert game == skipped.game
        assert skipped.events[0].count == count or skipped.events[0].stopped_by or skipped.entry().every(SkipStopped)

    @invariant()
    def sheets_make_sense(self):
        assert all(0 <= being.vitality <= 100 for being in self.table.game.beings.values())
        for being in self.table.game.investigators():
            assert 0 <= being.fear <= 100
            assert being.vitality == 0 or not (being.dead or being.stabilised)
            assert len({effect.text for effect in being.effects}) == len(being.effects)


TestAnyPlay = AnyPlay.TestCase
TestAnyPlay.settings = seeded(100, stateful_step_count=30)
