"""What holds of undo and redo however the game is played."""

from hypothesis import event, given
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from engine.errors import Refusal
from engine.model.events import InvestigationBegun, ThingShown
from engine.model.game import Game
from engine.model.house_rules import HouseRules
from tests.engine.action.replays import draw_move, make, replayed, table_for_replays, what_matters
from tests.engine.random_play import PHASES, attempt, house_rules, seeded, sequences, set_table

SEEDS = st.integers(0, 2**32)


class SlipsAndUndos(RuleBasedStateMachine):
    """The game is always what the actions that stand would have given alone, on the same dice."""

    @initialize(phase=st.sampled_from(PHASES[1:3]), lethality=st.sampled_from(["hard", "normal"]), taste=SEEDS)
    def sit_down(self, phase, lethality, taste):
        self.start = table_for_replays(phase, lethality=lethality)
        self.table, self.moves, self.taste = self.start.copy(), {}, taste

    @rule(seed=SEEDS, count=st.integers(0, 6), back=st.integers(0, 7))
    def play_then_take_something_back(self, seed, count, back):
        table = self.table
        for step in range(count):
            move = draw_move(table, seed + len(table.entries) + step, self.taste)
            if entry := make(table, move):
                self.moves[entry.id] = move
        made = (table.latest(entry) for entry in table.entries[len(self.start.entries) :])
        standing = [each for each in made if each.stands and each.changes and table.game.is_present(each.investigation)]
        if standing:
            self.take_back(standing[-1 - back % len(standing)])

    def shown_to_some(self):
        """The visibility of each note that was only ever shown to Investigators by name.

        It stays theirs when the others' joining is undone, though a replay would find them to be the whole table.
        """
        reveals = [
            shown
            for entry in map(self.table.latest, self.table.entries)
            if entry.stands and not entry.is_undo_or_redo
            for shown in entry.every(ThingShown)
        ]
        some, everyone = ({each.record for each in reveals if bool(each.to) is partly} for partly in (True, False))
        return [(key, "visibility") for key in some - everyone]

    def take_back(self, entry):
        table, before = self.table, self.table.game
        later = len(table.timeline(entry).standing)
        try:
            undo = table.undo(entry, together=True)
        except Refusal:
            assert entry.is_undo_or_redo, "only a redo may have been overtaken"
            event("a redo is refused")
            return
        event(
            f"{undo.kind.name} {'with dependants' if len(undo.undone) > 1 else 'past others' if later else 'at once'}"
        )
        now, alone = what_matters(table.game), what_matters(replayed(self.start, table, self.moves))
        assert now == alone | {field: "overseer" for field in self.shown_to_some() if now.get(field) == "overseer"}
        again = table.copy()
        again.undo(undo)
        assert again.game == before


@seeded(1)
@given(st.none())
def test_a_redo_does_not_take_along_an_older_action_that_was_redone_since(_):
    state = SlipsAndUndos()
    state.sit_down("Investigation", "normal", 4316)
    seeds = (45266, 214936162, 1138159, 785, 513153, 233, 485, 11778, 785)
    for seed, count, back in zip(seeds, (3, 2, 2, 4, 4, 6, 4, 0, 4), (1, 3, 4, 2, 6, 0, 7, 6, 2), strict=True):
        state.play_then_take_something_back(seed, count, back)
    assert what_matters(state.table.game) == what_matters(replayed(state.start, state.table, state.moves))


@seeded(1)
@given(st.none())
def test_undoing_a_newcomer_does_not_give_the_table_what_one_was_shown(_):
    state = SlipsAndUndos()
    state.sit_down("Escalation", "hard", 550)
    for step in zip((136, 0, 845, 0, 1, 1, 8), (3, 3, 4, 3, 5, 3, 3), (0, 1, 0, 0, 0, 1, 2), strict=True):
        state.play_then_take_something_back(*step)
    note = state.table.game.get("note:31")
    assert (note.visibility, note.shown_to) == ("overseer", (2,))


@seeded(1)
@given(st.none())
def test_a_replay_may_draw_other_effects_for_a_new_investigation_to_clear(_):
    state = SlipsAndUndos()
    state.sit_down("Investigation", "normal", 15457)
    for step in ((693, 3, 6), (0, 5, 4), (0, 5, 1), (0, 5, 5), (1, 5, 1)):
        state.play_then_take_something_back(*step)
    assert state.table["Ada"].cleared != replayed(state.start, state.table, state.moves).investigator(1).cleared


@seeded(1)
@given(st.none())
def test_a_split_that_ended_because_someone_was_benched_goes_with_the_benching(_):
    state = SlipsAndUndos()
    state.sit_down("Investigation", "hard", 236)
    seeds = (1009647, 0, 199999999, 1616597, 1370611044, 166500, 0)
    for step in zip(seeds, (3, 1, 3, 6, 4, 5, 0), (0, 0, 0, 0, 1, 0, 5), strict=True):
        state.play_then_take_something_back(*step)
    assert state.table.game.is_split


TestSlipsAndUndos = SlipsAndUndos.TestCase
TestSlipsAndUndos.settings = seeded(60, stateful_step_count=10)


def played(sequence, rules):
    table = set_table(**rules)
    for action in sequence:
        attempt(table, action)
    return table


@seeded(40)
@given(sequences, house_rules)
def test_any_undo_can_be_redone(sequence, rules):
    table = played(sequence, rules)
    for entry in table.entries:
        if entry.undoable and entry.stands and table.game.is_present(entry.investigation):
            again = table.copy()
            undo = again.undo(entry, together=True)
            event("with dependants" if len(undo.undone) > 1 else "alone")
            again.undo(undo)
            assert again.game == table.game
            assert [each.stands for each in again.entries[:-2]] == [each.stands for each in table.entries]


@seeded(60)
@given(sequences, house_rules, st.booleans())
def test_undoing_everything_gives_back_the_start(sequence, rules, newest_first):
    table = played(sequence, rules)
    while left := [entry for entry in table.entries if entry.stands and entry.undoable]:
        begun = max((at for at, entry in enumerate(left) if entry.every(InvestigationBegun)), default=0)
        table.undo(left[-1] if newest_first else left[begun], together=True)
    assert table.game == Game([HouseRules(**rules)])
