import pytest

from engine.action.undo import DependedOn
from engine.errors import Refusal
from engine.model.challenges import Challenge
from engine.parsing.edits import parse_edit
from engine.rules.assists import AidRequest, first_aid
from engine.rules.calls import CallRequest, open_call
from engine.rules.checks import grant_shift
from engine.rules.clock import advance, change_phase
from engine.rules.conditions import add_condition
from engine.rules.entities import add_entity, remove_entity
from engine.rules.fear import apply_threat, change_fear, fear_check
from engine.rules.investigations import begin_investigation
from engine.rules.investigators import edit_investigator
from engine.rules.vitality import change_vitality
from tests.engine.table import ADA, BEN, Table, condition


def test_undo_takes_back_every_consequence_and_redo_brings_them_back():
    table = Table()
    before = table.game
    blow = table.do(change_fear, "add", 200, "party")
    after = table.game
    undo = table.undo(blow)
    assert table.game == before
    with pytest.raises(Refusal, match="already been taken back"):
        table.undo(blow)
    table.undo(undo)
    assert (table.game, table.latest(blow).stands) == (after, True)


def test_undo_reaches_past_later_actions_and_keeps_them():
    table = Table()
    first, second = table.do(change_fear, "add", 5, "Ada"), table.do(change_fear, "add", 5, "Ben")
    table.do(change_vitality, "damage", 5, "Ben")
    table.undo(first)
    table.undo(second)
    assert (table["Ada"].fear, table["Ben"].fear, table["Ben"].vitality) == (0, 0, 95)


def test_undo_will_not_leave_two_beings_with_one_name():
    table = Table()
    renamed = table.do(edit_investigator, "Ada", parse_edit(name="Ida"))
    taken = table.do(edit_investigator, "Ben", parse_edit(name="Ada"))
    with pytest.raises(DependedOn) as offer:
        table.undo(renamed)
    assert offer.value.later == [taken]


def fight():
    """Ada is up, then Ben, then the Ghoul."""
    table = Table()
    table.ghoul()
    table.do(change_phase, "Escalation", dice=[9, 5, 1])
    return table


def in_the_way(table, entry):
    with pytest.raises(DependedOn) as offer:
        table.undo(entry)
    return offer.value.later


@pytest.mark.parametrize(
    "since, ada",
    [
        ([(apply_threat, 4)], {"vitality": 100, "fear": 4}),
        ([(edit_investigator, "Ada", parse_edit(gear="Torch"))], {"vitality": 100, "gear": ("Torch",)}),
        ([(add_condition, condition("Bleeding", "Ada")), (advance,)], {"vitality": 98}),
    ],
)
def test_damage_to_the_wrong_investigator_goes_alone(since, ada):
    table = Table()
    slip = table.do(change_vitality, "damage", 30, "Ada")
    for action in since:
        table.do(*action)
    table.undo(slip)
    assert {field: getattr(table["Ada"], field) for field in ada} == ada
    assert not table["Ada"].effects


@pytest.mark.parametrize("name, holder", [("Tired", "Ben"), ("Unconscious", "Ada"), ("Burning", "Ada")])
@pytest.mark.parametrize("duration", [None, "3 rounds"])
def test_a_condition_on_the_wrong_person_goes_after_two_goes(name, holder, duration):
    table = fight()
    slip = table.do(add_condition, condition(name, holder, duration))
    table.do(advance)
    table.do(advance)
    table.undo(slip)
    assert (table.held(holder), table.up()) == (set(), "Ghoul")


def test_a_condition_that_did_nothing_goes_after_the_round_has_ended():
    table = fight()
    slip = table.do(add_condition, condition("Tired", "Ben", "3 rounds"))
    table.do(advance, 1)
    table.undo(slip)
    assert (table.held("Ben"), table.game.scene.round) == (set(), 2)


@pytest.mark.parametrize("name, skip", [("Unconscious", None), ("Burning", 1)])
def test_a_condition_that_cost_a_go_or_some_vitality_takes_that_with_it(name, skip):
    table = fight()
    slip = table.do(add_condition, condition(name, "Ben"))
    costly = table.do(advance, skip)
    assert in_the_way(table, slip) == [costly]


@pytest.mark.parametrize("hidden", [True, False])
def test_an_entity_made_by_mistake_goes_after_time_has_passed(hidden):
    table = Table()
    slip = table.do(add_entity, parse_edit(name="Rat"), hidden=hidden)
    table.do(advance, 6)
    table.undo(slip)
    assert (table.game.entities(), table.game.scene.turns) == ([], 6)


def test_an_entity_that_joined_a_fight_goes_alone_until_it_has_had_a_go():
    table = fight()
    slip = table.do(add_entity, parse_edit(name="Rat"), hidden=False, dice=[2])
    table.do(advance)
    early = table.copy()
    early.undo(slip)
    assert (early.order(), early.up()) == (["Ada", "Ben", "Ghoul"], "Ben")
    its_go = table.do(advance)
    assert in_the_way(table, slip) == [its_go]


@pytest.mark.parametrize("points, fear, effects", [((10, 10, 10), 20, 0), ((3, 10, 10, 10), 30, 1)])
def test_threat_goes_from_under_more_threat_and_the_effect_stays_only_if_still_earned(points, fear, effects):
    table = Table()
    slip, *_ = (table.do(apply_threat, each) for each in points)
    table.undo(slip)
    assert (table.game.threat.total, table["Ada"].fear, len(table["Ada"].effects)) == (fear, fear, effects)


@pytest.mark.parametrize(
    "later",
    [
        (change_vitality, "damage", 70, "Ada"),
        (change_vitality, "heal", 40, "Ada"),
        (first_aid, AidRequest("Ada", "Ben")),
    ],
    ids=["a fall", "the track's end", "First Aid"],
)
def test_what_depended_on_a_blow_goes_with_it_in_one_step(later):
    table = Table()
    start, slip = table.game, table.do(change_vitality, "damage", 30, "Ada")
    dependant = table.do(*later)
    end = table.game
    assert in_the_way(table, slip) == [dependant]
    undo = table.undo(slip, together=True)
    assert table.game == start
    table.undo(undo)
    assert table.game == end


def test_a_fear_check_goes_with_the_undo_that_would_have_turned_it():
    table = Table()
    first, second = (table.do(change_fear, "add", 10, "Ada") for _ in range(2))
    failed = table.do(fear_check, by=ADA, dice=[2, 1])
    table.undo(first)
    assert in_the_way(table, second) == [failed]


@pytest.mark.parametrize("action", [(grant_shift, 1, "Ada"), (add_condition, condition("Tired", "Ada"))])
def test_what_was_given_twice_is_not_lost_with_the_first(action):
    table = Table()
    first, second = table.do(*action), table.do(*action)
    assert in_the_way(table, first) == [second]


def test_what_was_undone_to_clear_the_way_can_be_redone():
    table = Table()
    slip, _ = table.do(change_vitality, "damage", 30, "Ada"), table.do(add_condition, condition("Bleeding", "Ada"))
    undos = [table.undo(entry) for entry in (*reversed([table.do(advance), table.do(apply_threat, 4)]), slip)]
    table.undo(undos[1])
    table.undo(undos[0])
    assert (table["Ada"].vitality, table["Ada"].fear) == (98, 4)


@pytest.mark.parametrize(
    "points, second",
    [(100, (first_aid, AidRequest("Ada", "Ben", bonus=20))), (30, (change_vitality, "damage", 30, "Ada"))],
)
def test_a_redo_waits_for_what_it_hung_on(points, second):
    table = fight()
    blow, later = table.do(change_vitality, "damage", points, "Ada"), table.do(*second)
    end = table.game
    undo_later, undo_blow = table.undo(later), table.undo(blow)
    with pytest.raises(Refusal, match="Put that back first"):
        table.undo(undo_later)
    table.undo(undo_blow)
    table.undo(undo_later)
    assert table.game == end


def test_a_new_investigation_is_undone_with_the_wounds_taken_in_it():
    table = Table()
    table.do(change_vitality, "damage", 60, "Ada")
    start, begun = table.game, table.do(begin_investigation, "The Well")
    table.do(change_vitality, "damage", 30, "Ada")
    table.undo(begun, together=True)
    assert table.game == start


def test_a_player_undoes_only_their_own_sheet_and_only_while_nothing_hangs_on_it():
    table = Table()
    gear, wound = table.do(edit_investigator, None, parse_edit(gear="Torch"), by=ADA), table.do(apply_threat, 1)
    for entry, by in [(gear, BEN), (wound, ADA)]:
        with pytest.raises(Refusal, match="Only an Overseer"):
            table.undo(entry, by=by)
    table.undo(table.undo(gear, by=ADA), by=ADA)
    table.do(edit_investigator, "Ada", parse_edit(gear="-Torch"))
    with pytest.raises(Refusal, match="Ask an Overseer"):
        table.undo(gear, by=ADA)


@pytest.mark.parametrize("points", [5, 10, 30, 45, 60])
def test_a_redo_after_the_same_blow_again_works_or_offers_to_take_that_back(points):
    table = Table()
    undo = table.undo(table.do(change_vitality, "damage", points, "Ada"))
    again = table.do(change_vitality, "damage", points, "Ada")
    table.undo(undo, together=True)
    assert table["Ada"].vitality == 100 - points * (1 + table.latest(again).stands)
    assert len(table["Ada"].effects) == len(table["Ada"].vitality_entered)


def test_only_an_overseer_strikes_out_a_plain_roll():
    table = Table()
    roll, before = table.do(fear_check, by=ADA), table.game
    with pytest.raises(Refusal, match="Only an Overseer"):
        table.undo(roll, by=ADA)
    table.undo(roll)
    assert (table.latest(roll).stands, table.game) == (False, before)


def test_an_earlier_investigation_is_not_for_undoing():
    table = Table()
    threat = table.do(apply_threat, 1)
    table.do(begin_investigation, "The Well")
    with pytest.raises(Refusal, match="earlier Investigation"):
        table.undo(threat)


def test_a_call_that_passed_someone_over_goes_with_the_condition_that_caused_it():
    table = Table()
    slip = table.do(add_condition, condition("Deafened", "Ada"))
    table.do(open_call, CallRequest(Challenge(trait="Vision", rc=15)))
    table.do(open_call, CallRequest(Challenge(trait="Hearing", rc=15), "Ben"))
    call = table.do(open_call, CallRequest(Challenge(trait="Hearing", rc=15)))
    with pytest.raises(DependedOn) as offer:
        table.undo(slip)
    assert offer.value.later == [call]


def test_an_action_that_left_nobody_with_the_go_goes_with_the_condition_that_caused_it():
    table = Table()
    table.ghoul()
    table.do(change_phase, "Escalation", dice=[20, 6, 1])
    table.do(advance)
    table.do(advance)
    assert (table.order(), table.up()) == (["Ada", "Ben", "Ghoul"], "Ghoul")
    slip = table.do(add_condition, condition("Unconscious", "party"))
    removal = table.do(remove_entity, "Ghoul")
    with pytest.raises(DependedOn) as offer:
        table.undo(slip)
    assert offer.value.later == [removal]


@pytest.mark.parametrize("turns_since", [0, 1])
def test_a_turn_is_not_redone_without_the_damage_of_a_condition_that_was_redone_since(turns_since):
    table = Table()
    cure = table.undo(table.do(add_condition, condition("Bleeding", "Ada")))
    undo = table.undo(table.do(advance))
    table.undo(cure)
    for _ in range(turns_since):
        table.do(advance)
    with pytest.raises(Refusal, match="Put that back first"):
        table.undo(undo, together=True)
