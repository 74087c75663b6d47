import pytest

from engine.action.visibility import UNSEEN, SeenEntity, Sight, in_audience
from engine.errors import Refusal
from engine.model import events as ev
from engine.model.audience import Audience
from engine.parsing.checks import parse_check
from engine.parsing.edits import parse_edit
from engine.rules.combat import AttackRequest, attack
from engine.rules.conditions import add_condition
from engine.rules.fear import change_fear, fear_check
from engine.rules.initiative import roll_initiative
from engine.rules.investigators import edit_investigator
from engine.rules.odds import forecast
from engine.rules.reveals import reveal_roll
from engine.rules.vitality import change_vitality
from tests.engine.table import ADA, BEN, OVERSEER, Table, condition


def seen(table, entry):
    return Sight(table.game, ADA).entry(entry).events


@pytest.mark.parametrize("target", ["Ghoul", "gho", "Ghuol", None])
def test_hidden_and_absent_give_the_same_answer(target):
    haunted, answers = Table(), set()
    haunted.ghoul(hidden=True)
    for table in (haunted, Table()):
        with pytest.raises(Refusal) as refusal:
            table.do(attack, AttackRequest("Knife", target), by=ADA)
        answers.add(str(refusal.value))
    assert len(answers) == 1


def test_players_see_a_revealed_entitys_state_and_damage_but_not_its_numbers():
    table = Table()
    ghoul = table.ghoul(armour=2)
    _, resisted, wound = seen(table, table.do(attack, AttackRequest("Pistol"), by=ADA, dice=[19, 4]))
    assert (resisted.die, resisted.armour, resisted.damage) == (0, 0, 33)
    assert (wound.before, wound.now, wound.state) == (None, None, "Bruised")
    assert Sight(table.game, ADA).sheet(table["Ghoul"]) == SeenEntity("Bruised", ghoul.id, "Ghoul", ())
    assert seen(table, table.do(change_vitality, "set", 40, "Ghoul"))[0].amount is None
    with pytest.raises(Refusal, match="not yours"):
        forecast(table.game, ADA, parse_check("Speed", None, "Ghoul"))


def test_a_hidden_attacker_is_something_unseen():
    table = Table()
    ghoul = table.ghoul(hidden=True, ranks="Brawling 4", weapons="Ghoul claws: low melee")
    table.do(add_condition, condition("Tired", "Ghoul"))
    entry = table.do(attack, AttackRequest(target="Ada", attacker="Ghoul"), dice=[5, 3])
    assert seen(table, entry)[0] == ev.UnseenBlow(ghoul.id, table["Ada"].id, damage=8)
    assert not any(word in repr(seen(table, entry)) for word in ("Ghoul", "Tired"))
    assert Sight(table.game, ADA).name(ghoul.id) == UNSEEN


def test_the_order_of_play_does_not_give_away_an_entitys_die():
    table = Table("Escalation")
    ghoul = table.ghoul(hidden=True)
    assert seen(table, table.do(roll_initiative, "Ghoul", dice=[7])) == [ev.InitiativeRolled(ghoul.id, 7, 0)]
    for viewer, dice in [(ADA, {20, 6, 0}), (OVERSEER, {20, 6, 12})]:
        assert {place.die for place in Sight(table.game, viewer).scene.order} == dice


def test_what_befalls_a_hidden_entity_is_for_overseers_and_so_is_its_undo():
    table = Table()
    table.ghoul(hidden=True)
    blow = table.do(change_vitality, "damage", 100, "Ghoul")
    assert blow.audience == table.undo(blow).audience == Audience.OVERSEERS
    shared = table.do(change_vitality, "damage", 5, "Ghoul, Ada")
    assert [event.being for event in seen(table, shared)] == [table["Ada"].id]


def test_a_player_may_take_a_hidden_entitys_name_and_learns_nothing():
    table = Table()
    ghoul = table.ghoul(hidden=True)
    entry = table.do(edit_investigator, None, parse_edit(name="Ghoul"), by=ADA)
    assert [event.edits for event in seen(table, entry)] == [(ev.FieldEdit("name", before="Ada", after="Ghoul"),)]
    assert table["Ghoul 2"].id == ghoul.id


def test_a_secret_rolls_effect_stays_secret_until_the_roll_is_revealed():
    def knowers():
        return {each for each in (ADA, BEN, OVERSEER) if Sight(table.game, each).sheet(table["Ada"]).effects}

    table = Table()
    table.do(change_fear, "set", 20, "Ada")
    roll = table.do(fear_check, by=ADA, secret=True, dice=[1, 1])
    assert knowers() == {ADA, OVERSEER}
    with pytest.raises(Refusal, match="Only whoever rolled"):
        table.do(reveal_roll, roll, by=BEN)
    table.do(reveal_roll, roll, by=ADA)
    assert knowers() == {ADA, BEN, OVERSEER}


@pytest.mark.parametrize(
    "audience, viewers",
    [
        (Audience.TABLE, {ADA, BEN, OVERSEER}),
        (Audience.AUTHOR_AND_OVERSEERS, {ADA, OVERSEER}),
        (Audience.OVERSEERS, {OVERSEER}),
        (Audience.AUTHOR, {ADA}),
    ],
)
def test_who_sees_what_ada_wrote(audience, viewers):
    assert {viewer for viewer in (ADA, BEN, OVERSEER) if in_audience(viewer, audience, ADA.user)} == viewers
