"""What a split party changes for First Aid and for the order of a fight."""

import pytest

from engine.errors import Refusal
from engine.model.events import CheckRolled
from engine.rules.assists import AidRequest, first_aid
from engine.rules.initiative import roll_initiative
from engine.rules.investigators import change_seat
from engine.rules.split import split_party
from engine.rules.vitality import change_vitality
from tests.engine.table import ADA, BEN, OVERSEER, Table, the

CELLAR = 7


@pytest.fixture
def table():
    """Ben is in the cellar."""
    table = Table()
    table.do(split_party, "Ben", by=OVERSEER._replace(channel=CELLAR))
    return table


def test_a_player_aids_those_who_are_with_their_investigator_whatever_the_channel(table):
    table.do(change_vitality, "damage", 10, "Ada, Ben")
    assert the(CheckRolled, table.do(first_aid, AidRequest(), by=BEN)).aid.patient == table["Ben"].id


def test_only_an_overseer_gives_first_aid_across_the_split(table):
    table.do(change_vitality, "damage", 10, "Ben")
    with pytest.raises(Refusal, match="nobody here needs"):
        table.do(first_aid, AidRequest(), by=ADA)
    for helper in (None, "Ben"):
        with pytest.raises(Refusal, match="Ada is not with Ben"):
            table.do(first_aid, AidRequest(patient="Ben", helper=helper), by=ADA)
    assert the(CheckRolled, table.do(first_aid, AidRequest(patient="Ben", medic="Ada"))).aid.patient == table["Ben"].id


def test_those_apart_from_a_fight_are_not_in_rounds(table):
    table.enter("Escalation")
    assert table.order() == ["Ada"]
    with pytest.raises(Refusal, match="In Rounds"):
        table.do(first_aid, AidRequest(), by=ADA)
    with pytest.raises(Refusal, match="Nobody needs"):
        table.do(first_aid, AidRequest(), by=BEN)


def test_one_who_was_rolled_in_from_afar_stays_in_the_order_when_all_roll_again(table):
    table.enter("Escalation")
    table.do(roll_initiative, "Ben")
    table.do(roll_initiative)
    assert sorted(table.order()) == ["Ada", "Ben"]


def test_undoing_a_roll_into_the_order_takes_back_the_reunion_that_would_have_made_it(table):
    table.enter("Escalation")
    rolled_in = table.do(roll_initiative, "Ben")
    table.do(split_party, None)
    table.undo(rolled_in, together=True)
    assert table.game.is_split and table.order() == ["Ada"]


def test_undoing_a_benching_takes_back_the_reunion_that_it_kept_someone_out_of(table):
    table.enter("Escalation")
    benched = table.do(change_seat, "Ben", "benched")
    table.do(split_party, None)
    table.undo(benched, together=True)
    assert table.game.is_split and table.order() == ["Ada"]


def test_undoing_a_split_takes_back_a_later_one_that_would_have_brought_them_to_the_fight(table):
    table.enter("Escalation")
    attic, hall = (OVERSEER._replace(channel=channel) for channel in (CELLAR + 1, CELLAR + 2))
    table.do(split_party, "Ada", by=hall)
    table.do(split_party, None, by=OVERSEER._replace(channel=CELLAR))
    ben_leaves = table.do(split_party, "Ben", by=attic)
    table.do(split_party, None, by=hall)
    table.undo(ben_leaves, together=True)
    assert table.game.place_of(table["Ada"].id) == hall.channel and table.order() == ["Ada"]
