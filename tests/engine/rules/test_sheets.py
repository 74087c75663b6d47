import pytest

from engine.action.requests import NeedsChoice
from engine.errors import Refusal
from engine.model import events as ev
from engine.model.events import FieldEdit, SeatChanged, SheetEdited
from engine.model.tables import EffectTable, Row
from engine.parsing.edits import parse_edit
from engine.rules.entities import edit_entity
from engine.rules.fear import change_fear, fear_check
from engine.rules.investigators import change_seat, create_investigator, edit_investigator
from engine.rules.sheet_imports import COPY, UPDATE, ImportRequest, import_investigator
from engine.rules.vitality import change_vitality
from tests.engine.table import ADA, BEN, SHEETS, Table, the


def test_an_edit_may_repeat_a_die_and_adds_to_or_takes_from_a_list():
    table = Table()
    table.do(edit_investigator, None, parse_edit(dice="Physical d20", gear="Torch, Rope"), by=ADA)
    table.do(edit_investigator, None, parse_edit(gear="-torch, +Salt"), by=ADA)
    assert (table["Ada"].dice["Physical"], table["Ada"].gear) == (20, ("Rope", "Salt"))


def test_only_an_overseer_corrects_death_marks():
    with pytest.raises(Refusal, match="Only an Overseer"):
        Table().do(edit_investigator, None, parse_edit(death_marks=0), by=ADA)


def test_a_player_has_one_investigator_in_play():
    table = Table()
    table.do(create_investigator, SHEETS[ADA], by=ADA)
    assert [member.name for member in table.game.party()] == ["Ben", "Ada 2"]
    table.do(change_seat, None, "playing", by=ADA)
    assert [member.name for member in table.game.party()] == ["Ada", "Ben"]


def test_an_edit_tells_the_old_value_beside_the_new():
    table = Table()
    table.do(edit_investigator, None, parse_edit(gear="Torch"), by=ADA)
    edit = parse_edit(ranks="Athletic +1, First Aid 0, Vision 4", gear="-Torch, Salt")
    assert set(the(SheetEdited, table.do(edit_investigator, None, edit, by=ADA)).edits) == {
        FieldEdit("ranks", "Athletic", 2, 3),
        FieldEdit("ranks", "First Aid", 2, 0),
        FieldEdit("ranks", "Vision", 0, 4),
        FieldEdit("gear", before="Torch"),
        FieldEdit("gear", after="Salt"),
    }


def test_a_player_edits_and_makes_only_their_own():
    table = Table()
    for action in [(edit_investigator, "Ben", parse_edit(belief=1)), (create_investigator, SHEETS[BEN], BEN.user)]:
        with pytest.raises(Refusal, match=r"not yours|Only an Overseer"):
            table.do(*action, by=ADA)


def test_a_sheet_that_is_handed_over_benches_the_one_its_new_player_had():
    table = Table()
    benched = the(SeatChanged, table.do(edit_investigator, "Ada", parse_edit(player=BEN.user)))
    assert (benched.being, table.game.party()) == (table["Ben"].id, [table["Ada"]])


def test_only_an_overseer_takes_the_dying_out_of_play():
    table = Table()
    table.do(change_vitality, "set", 0, "Ada")
    for action in [(change_seat, None, "benched"), (create_investigator, SHEETS[ADA])]:
        with pytest.raises(Refusal, match="is dying"):
            table.do(*action, by=ADA)
    table.do(change_seat, "Ada", "benched")
    assert table["Ada"].seat == "benched"


@pytest.mark.parametrize(
    "how, party", [(UPDATE, [("Ada", 9, 90), ("Ben", 10, 100)]), (COPY, [("Ben", 10, 100), ("Ada 2", 9, 100)])]
)
def test_importing_a_sheet_that_is_already_here_asks_first(how, party):
    table, sheet = Table(), SHEETS[ADA].replace(belief=9)
    table.do(change_vitality, "damage", 10, "Ada")
    with pytest.raises(NeedsChoice):
        table.do(import_investigator, ImportRequest(sheet), by=ADA)
    table.do(import_investigator, ImportRequest(sheet, how=how), by=ADA)
    assert [(each.name, each.belief, each.vitality) for each in table.game.party()] == party


def test_an_edit_to_belief_can_cross_the_threshold():
    table = Table()
    table.do(change_fear, "set", 80, "Ada")
    assert the(ev.ThresholdCrossed, table.do(edit_investigator, "Ada", parse_edit(belief=10))).lost_control


def test_a_sheet_that_is_handed_over_benches_the_players_own_only_if_it_is_in_play():
    table = Table()
    table.do(create_investigator, SHEETS[ADA], 7)
    table.do(change_seat, "Ada 2", "benched")
    table.do(edit_investigator, "Ada 2", parse_edit(player=BEN.user))
    assert table["Ben"].in_play
    table.do(edit_investigator, "Ada", parse_edit(player=BEN.user))
    assert [member.name for member in table.game.party()] == ["Ada"]


def test_an_item_that_is_added_again_keeps_its_place_and_a_whole_list_replaces_the_sheets():
    table = Table()
    table.do(edit_investigator, "Ada", parse_edit(gear="rope, torch, salt"))
    table.do(edit_investigator, "Ada", parse_edit(gear="Torch"))
    assert table["Ada"].gear == ("rope", "Torch", "salt")
    table.do(edit_investigator, "Ada", parse_edit(replacing=table["Ada"], gear="salt"))
    assert table["Ada"].gear == ("salt",)


def test_an_entity_is_edited_in_secret_and_an_edit_that_changes_nothing_is_refused():
    table = Table()
    table.ghoul()
    assert table.do(edit_entity, "Ghoul", parse_edit(entity=True), 40).audience and table["Ghoul"].vitality == 40
    with pytest.raises(Refusal, match="changes nothing"):
        table.do(edit_entity, "Ghoul", parse_edit(entity=True), 40)


def test_an_effect_that_is_drawn_again_stays_secret_until_it_is_drawn_in_the_open():
    table = Table()
    table.game.put(EffectTable(kind="fear", rows=(Row(text="A chill"),)))
    table.do(change_fear, "set", 100, "Ada")
    table.game.put(table["Ada"].replace(effects=()))
    for secret in (True, True, False):
        table.do(fear_check, by=ADA, secret=secret, dice=[1, 1])
        assert [bool(effect.secret) for effect in table["Ada"].effects] == [secret]
