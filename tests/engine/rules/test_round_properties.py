"""What holds of Rounds, whatever is done to the order of play and to the clock."""

import random

from hypothesis import event, given
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from engine.model.events import GoBegan, InitiativeRolled, TimePassed
from engine.parsing.edits import parse_edit
from engine.rules.clock import advance, change_phase
from engine.rules.conditions import add_condition, remove_condition
from engine.rules.entities import add_entity, hide_entity, remove_entity, reveal_entity
from engine.rules.initiative import roll_initiative
from engine.rules.investigators import change_seat, create_investigator, edit_investigator
from engine.rules.vitality import change_vitality
from tests.engine.action.replays import Move, make
from tests.engine.random_play import seeded, set_table
from tests.engine.table import ADA, BEN, OVERSEER, SHEETS, condition

SEEDS = st.integers(0, 2**32)


def meddling(game, seed):
    pick = random.Random(seed).choice
    anyone, member = pick(list(game.beings)), pick(game.investigators()).id
    entity = pick([each.id for each in game.entities()] or [0])
    moves = [
        (roll_initiative, pick([None, [anyone], [anyone]])),
        (change_seat, member, pick(["benched", "playing", "playing"])),
        pick([(create_investigator, SHEETS[ADA], ADA.user), (edit_investigator, member, parse_edit(player=BEN.user))]),
        (add_entity, parse_edit(name="Shade")),
        (pick([reveal_entity, reveal_entity, hide_entity, remove_entity]), entity),
        (change_vitality, "set", pick([0, 50, 50]), [anyone]),
        pick([(add_condition, condition("Unconscious", [anyone])), (remove_condition, "Unconscious", [anyone])]),
        (change_phase, pick(["Escalation", "Resolution"])),
    ]
    move = pick(moves + [(advance,)] * 5)
    return Move(seed, OVERSEER, move[0], move[1:])


def able(game):
    """Those who are owed a go, whether or not the order has them."""
    entities = (each for each in game.entities() if not each.hidden or game.scene.in_order(each.id))
    return {each.id for each in (*game.party(), *entities) if each.can_act}


class OneGoEach(RuleBasedStateMachine):
    """Goes are counted from what the table was told, in the actions that stand."""

    @initialize()
    def sit_down(self):
        self.table = set_table("Escalation")

    def goes(self, round):
        played = (entry for entry in self.table.entries if entry.stands and not entry.is_undo_or_redo)
        begun = (each for entry in played for each in entry.every(GoBegan) if not is_a_reminder(entry))
        return [each.being for each in begun if each.round == round and each.being]

    @rule(seed=SEEDS, undo=st.integers(0, 12))
    def meddle(self, seed, undo):
        table = self.table
        for step in range(4):
            before = table.game
            entry = make(table, meddling(before, seed + len(table.entries) + step))
            if entry and entry.every(TimePassed):
                assert able(before) & able(table.game) <= set(self.goes(before.scene.round))
                event("a Round ends")
            elif entry and entry.every(InitiativeRolled) and len(before.scene.had_go) > 1:
                event("the order changes in mid-Round")
            self.nobody_has_had_two()
        slips = [entry for entry in table.entries[4:] if entry.stands and entry.undoable]
        if undo < min(len(slips), 4):
            table.undo(slips[-1 - undo], together=True)
            self.nobody_has_had_two()

    def nobody_has_had_two(self):
        goes = self.goes(self.table.game.scene.round)
        assert len(goes) == len(set(goes))


def is_a_reminder(entry):
    """Passing between Escalation and Resolution says again who is up."""
    return any(change.of("phase") and not change.of("round") for change in entry.changes)


TestOneGoEach = OneGoEach.TestCase
TestOneGoEach.settings = seeded(40, stateful_step_count=12)

STEPS = st.sampled_from(["next"] * 6 + ["skip", "initiative", "Investigation", "Escalation", "Resolution"])


def take(table, step):
    if step in ("next", "skip"):
        table.do(advance, None if step == "next" else 2)
    elif step == "initiative" and table.game.scene.in_rounds:
        table.do(roll_initiative)
    elif step not in ("initiative", table.game.scene.phase):
        table.enter(step)


def burn(table, holder, rounds):
    scene, id = table.game.scene, table[holder].id
    when = "during" if scene.acting == id else "after" if id in scene.had_go else "before"
    event(f"given {when} their go" if scene.in_rounds else "given outside Rounds")
    table.do(add_condition, condition("Burning", holder, f"{rounds} rounds", amount=1))


def burn_out(table, holder, steps):
    """The Vitality that is lost from here on."""
    start, phase = table[holder].vitality, table.game.scene.phase
    for step in steps:
        take(table, step)
        if table.held(holder) and table.game.scene.phase != phase:
            event("held across a change of Phase")
    while table.held(holder):
        table.do(advance)
    return start - table[holder].vitality


def under_way(steps):
    table = set_table("Escalation")
    for step in steps:
        take(table, step)
    return table


@seeded(150)
@given(st.lists(STEPS, max_size=4), st.sampled_from(["Ada", "Ghoul"]), st.integers(1, 5), st.lists(STEPS, max_size=12))
def test_n_rounds_drain_n_times(before, holder, rounds, after):
    table = under_way(before)
    burn(table, holder, rounds)
    assert burn_out(table, holder, after) == rounds


@seeded(150)
@given(st.lists(STEPS, max_size=3), st.integers(1, 4), st.lists(STEPS, max_size=5), st.integers(1, 4), st.lists(STEPS))
def test_given_again_the_longer_stands(before, first, between, second, after):
    table = under_way(before)
    burn(table, "Ada", first)
    for step in between:
        take(table, step)
    scene, left = table.game.scene, first - (100 - table["Ada"].vitality)
    # A go that she has had while Burning still drains as its Round ends, beside the goes that are given now.
    owed = int(table["Ada"].id in scene.had_go and drains_this_round(table))
    event("given again" if left else "given afresh")
    burn(table, "Ada", second)
    assert burn_out(table, "Ada", after) == max(left, second + owed)


def drains_this_round(table):
    ahead = table.copy()
    ahead.do(advance, 1)
    return ahead["Ada"].vitality < table["Ada"].vitality
