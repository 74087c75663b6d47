import pytest

from engine.errors import Refusal
from engine.model import events as ev
from engine.model.events import CheckRolled
from engine.parsing.checks import parse_challenge, parse_check
from engine.parsing.edits import parse_edit
from engine.rules.assists import AidRequest, first_aid
from engine.rules.calls import CallRequest, open_call, roll_the_rest
from engine.rules.checks import grant_shift, reality_check
from engine.rules.clock import advance, change_phase
from engine.rules.combat import AttackRequest, attack
from engine.rules.entities import hide_entity, remove_entity
from engine.rules.investigations import begin_investigation
from engine.rules.investigators import change_seat, edit_investigator
from engine.rules.rerolls import answers_on_offer, is_on_offer, may_still_reroll, reroll
from engine.rules.vitality import change_vitality
from tests.engine.table import ADA, BEN, OVERSEER, Table, the


def again(table, entry, name="Ada", by=ADA, **options):
    return table.do(reroll, table.timeline(entry), table[name].id, by=by, **options)


def test_the_reroll_keeps_the_shift_stands_if_worse_and_comes_once():
    table = Table()
    table.do(grant_shift, 1, "Ada")
    first = table.do(reality_check, parse_check("Analysis", "10", bonus=1), by=ADA, dice=[7])
    check = the(CheckRolled, again(table, first, dice=[2])).check
    assert (check.hands[0].die, check.total, check.rc, table["Ada"].shift) == (10, 4, 10, 0)
    with pytest.raises(Refusal, match="has used"):
        again(table, table.do(reality_check, parse_check("Mental"), by=ADA))


@pytest.mark.parametrize(
    "skill, rc, options, reason",
    [
        ("Vision", "15", {}, "favoured"),
        ("Analysis", "4", {}, "was rolled"),
        ("Analysis", "15", {"by": BEN}, "not yours"),
    ],
)
def test_when_there_is_no_reroll(skill, rc, options, reason):
    table = Table()
    with pytest.raises(Refusal, match=reason):
        again(table, table.do(reality_check, parse_check(skill, rc), by=ADA), **options)


def test_the_offer_ends_at_their_next_check():
    table = Table()
    first = table.do(reality_check, parse_check("Analysis"), by=ADA)
    table.do(reality_check, parse_check("Vision"), by=ADA)
    with pytest.raises(Refusal, match="no longer"):
        again(table, first)


def test_a_rerolled_attack_takes_back_its_damage_and_can_itself_be_undone():
    table = Table()
    table.ghoul()
    table.do(edit_investigator, "Ada", parse_edit(favoured="Senses"))
    hit = table.do(attack, AttackRequest("Pistol"), by=ADA, dice=[12, 6])
    miss = again(table, hit, dice=[2])
    assert table["Ghoul"].vitality == 100
    table.undo(miss)
    assert (table["Ghoul"].vitality, table["Ada"].rerolled, table.latest(hit).stands) == (79, False, True)


@pytest.mark.parametrize(
    "face, meanwhile",
    [
        (7, (change_vitality, "damage", 1, "Ben")),
        (2, (change_vitality, "set", 5, "Ben")),
        (2, (begin_investigation, "Next")),
    ],
)
def test_the_offer_ends_once_the_patient_has_changed(face, meanwhile):
    table = Table()
    table.do(change_vitality, "set", 60, "Ben")
    first = table.do(first_aid, AidRequest(), by=ADA, dice=[face])
    table.do(*meanwhile)
    with pytest.raises(Refusal, match="no longer"):
        again(table, first)


@pytest.mark.parametrize("faces, vitalities", [((7, 2, 9), (40, 30, 42)), ((2, 7, 5), (30, 40, 40))])
def test_both_helpers_may_reroll_an_assisted_first_aid_and_it_heals_once(faces, vitalities):
    table = Table()
    table.do(change_vitality, "set", 30, "Ben")
    table.do(grant_shift, -1, "Ben")
    first = table.do(first_aid, AidRequest("Ben", "Ada", "Ben"), dice=[faces[0], 3])
    seen = [table["Ben"].vitality]
    second = again(table, first, dice=[faces[1]])
    seen.append(table["Ben"].vitality)
    again(table, second, "Ben", BEN, replaced=first, dice=[faces[2]])
    assert (*seen, table["Ben"].vitality) == vitalities
    assert (table["Ada"].rerolled, table["Ben"].rerolled) == (True, True)
    assert (table["Ben"].treated, table["Ben"].shift) == (("Weak",), 0)


def pistol_shot(face):
    table = Table()
    table.ghoul()
    table.do(edit_investigator, "Ada", parse_edit(favoured="Senses"))
    return table, table.do(attack, AttackRequest("Pistol"), by=ADA, dice=face)


@pytest.mark.parametrize(
    "since", [(advance,), (change_phase, "Escalation"), (hide_entity, "Ghoul"), (remove_entity, "Ghoul")]
)
def test_the_offer_on_a_miss_ends_with_the_turn_the_phase_or_the_sight_of_its_target(since):
    table, miss = pistol_shot([2])
    table.do(*since)
    with pytest.raises(Refusal, match="no longer"):
        again(table, miss)


def test_the_offer_ends_once_a_defeat_has_depended_on_the_hit_or_it_is_undone():
    table, hit = pistol_shot([12, 6])
    undone = table.copy()
    undone.undo(hit)
    table.do(change_vitality, "damage", 79, "Ghoul")
    for each in (table, undone):
        with pytest.raises(Refusal, match="no longer"):
            again(each, hit)


def test_the_offer_outlasts_what_did_not_depend_on_it():
    table, hit = pistol_shot([12, 6])
    table.do(change_vitality, "damage", 5, "Ghoul")
    table.do(reality_check, parse_check("Vision"), by=BEN)
    again(table, hit, dice=[2])
    assert table["Ghoul"].vitality == 95


def test_no_reroll_is_offered_once_it_is_spent():
    table = Table()
    rerolled = again(table, table.do(reality_check, parse_check("Analysis"), by=ADA))
    later = table.do(reality_check, parse_check("Analysis"), by=ADA)
    assert the(CheckRolled, rerolled).check.rerollers == the(CheckRolled, later).check.rerollers == []


@pytest.mark.parametrize("skill, blind, offered", [("Analysis", False, 2), ("Analysis", True, 0), ("Fear", False, 0)])
def test_which_answers_may_be_rerolled(skill, blind, offered):
    table = Table()
    call = table.do(open_call, CallRequest(parse_challenge(skill), blind=blind)).id
    table.do(roll_the_rest, call)
    assert len(answers_on_offer(table.game, table.game.call(call))) == offered


@pytest.mark.parametrize(
    "rule, arguments", [(edit_investigator, ("Ada", parse_edit(rerolled=True))), (change_seat, ("Ada", "retired"))]
)
def test_the_reroll_is_only_for_its_roller_while_they_have_one_and_are_there(rule, arguments):
    table = Table()
    check, ada = the(ev.CheckRolled, table.do(reality_check, parse_check("Analysis"), by=ADA)).check, table["Ada"].id
    assert may_still_reroll(table.game, check, ada) and not may_still_reroll(table.game, check, table["Ben"].id)
    table.do(rule, *arguments)
    assert not may_still_reroll(table.game, check, ada)


def test_an_overseers_secret_roll_offers_its_player_no_reroll():
    table = Table()
    rolled, ada = table.do(reality_check, parse_check("Analysis", roller="Ada"), secret=True), table["Ada"].id
    assert [is_on_offer(table.game, each, table.timeline(rolled), ada) for each in (OVERSEER, ADA)] == [True, False]
