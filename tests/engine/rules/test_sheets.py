import pytest

from engine.action.requests import NeedsChoice
from engine.errors import Refusal
from engine.model.events import FieldEdit, SeatChanged, SheetEdited
from engine.parsing.edits import parse_edit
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
