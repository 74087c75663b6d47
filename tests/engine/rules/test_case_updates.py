"""Update merges three versions of a case, Add overwrites nothing, and the export is the case as prepared."""

import random

import pytest

from engine.action.integrity import check_game
from engine.action.visibility import Sight
from engine.errors import Refusal
from engine.model.counters import Counter
from engine.model.jots import Jot
from engine.model.notes import Note
from engine.model.tables import NamedTable, Row
from engine.parsing.cases.writing import outline_of, write_outline
from engine.parsing.challenges import parse_power
from engine.parsing.edits import parse_edit
from engine.rules import counters, entities, named_tables, notes
from engine.rules.cases.matching import find_earlier
from engine.rules.cases.removing import remove_case
from engine.rules.jots import write_jot
from engine.rules.sheets import ListEdit, SheetEdit
from tests.engine.rules.test_cases import LINES, WRITER, add, begin, gathered, playing, read, titled, update
from tests.engine.table import ADA, BEN, Table

MILL = """# The Mill
> Rain.
## Place: The loft
> Dust.

A trapdoor under the sacks.
### Clue: Flour
> Small footprints.
## Entity: The Miller
Armour: 1
Power: Stare: Fear
Power: Grind: Vision 10
## Counter: Flood
Size: 6
Every: turn
## Table: Noises
1. A creak
2. A sigh
"""
BARN = "# The Barn\n> Hay.\n## Place: The loft\n> Straw.\n## Counter: Flood\nSize: 4\n## Table: Noises\n1. A moo\n"


def one(table, kind):
    [record] = table.game.all(kind).values()
    return record


def edit(table, title, /, **fields):
    table.do(lambda play: notes.edit_note(play, titled(table, title)[0].id, **fields))


def jots(table):
    return [jot.text for jot in table.game.all(Jot).values()]


def powers(table):
    return [power.name for power in table["The Miller"].powers]


def exported(table):
    return write_outline(outline_of(gathered(table)))


def test_where_both_changed_a_text_the_files_stands_and_plays_is_a_jot():
    table = playing(MILL)
    edit(table, "The loft", secret="A trapdoor under the sacks.\nAda has the key.")
    before, entry = table.game, update(table, MILL.replace("sacks", "barrels"))
    assert titled(table, "The loft")[0].secret == "A trapdoor under the barrels."
    jot = one(table, Jot)
    assert (jot.text, jot.visibility) == ("Replaced by the file. Secret: Ada has the key.", "overseer")
    assert not update(table, MILL.replace("sacks", "barrels")).changes
    table.undo(entry)
    assert table.game == before


def test_an_edit_in_play_stays_while_the_file_leaves_that_field_alone():
    table = playing(MILL)
    edit(table, "The loft", secret="Nailed shut.")
    for word in ("Soot", "Ash"):
        update(table, MILL.replace("Dust", word))
    assert [(note.text, note.secret) for note in titled(table, "The loft")] == [("Ash.", "Nailed shut.")]
    assert jots(table) == []


def test_lists_merge_by_item():
    table = playing(MILL)
    change = ListEdit(add=(parse_power("Howl: Hearing 8"),), drop=("Stare",))
    table.do(entities.edit_entity, "The Miller", SheetEdit(lists={"powers": change}))
    table.do(named_tables.put_table, "Noises", (*one(table, NamedTable).rows, Row(text="A knock")))
    update(table, MILL.replace("Grind: Vision 10", "Crush: Vision 12").replace("A sigh", "A sob"))
    assert powers(table) == ["Crush", "Howl"]
    assert [row.text for row in one(table, NamedTable).rows] == ["A creak", "A sob", "A knock"]
    assert jots(table) == []


def test_a_number_or_an_item_that_both_changed_is_kept_as_a_jot():
    table = playing(MILL)
    change = ListEdit(add=(parse_power("Grind: Vision 15"),))
    table.do(entities.edit_entity, "The Miller", SheetEdit({"armour": 5}, {"powers": change}))
    update(table, MILL.replace("Armour: 1", "Armour: 2").replace("Vision 10", "Vision 12"))
    assert (table["The Miller"].armour, table["The Miller"].powers[1].challenge.rc) == (2, 12)
    armour, power = jots(table)
    assert armour.endswith("Armour: 5") and "Grind" in power and "15" in power


def remove_some(table):
    table.do(entities.remove_entity, "The Miller")
    table.do(counters.remove_counter, "Flood")
    table.do(named_tables.remove_table, "Noises")
    table.do(notes.delete_note, titled(table, "Flour")[0].id)


def test_what_play_removed_stays_removed_and_stays_in_the_export():
    table = playing(MILL)
    remove_some(table)
    assert gathered(table) == read(MILL)[0]
    update(table, edited := MILL.replace("Armour: 1", "Armour: 2").replace("Small", "Wet"))
    assert not (table.game.entities() or table.game.all(Counter) or table.game.all(NamedTable))
    assert [note.deleted for note in titled(table, "Flour")] == [True]
    first = table.game.scene.investigation
    begin(table, BARN)
    assert gathered(table, first) == read(edited)[0]


def test_what_both_play_and_the_file_removed_leaves_the_export():
    table = playing(MILL)
    remove_some(table)
    update(table, shorter := MILL.partition("### Clue")[0])
    assert gathered(table) == read(shorter)[0]


def test_a_thing_that_an_undo_brings_back_catches_up_at_the_next_update():
    table, edited = playing(MILL), MILL.replace("Armour: 1", "Armour: 2")
    removal = table.do(entities.remove_entity, "The Miller")
    update(table, edited)
    table.undo(removal)
    update(table, edited)
    assert table["The Miller"].armour == 2


def test_what_play_renamed_keeps_its_name_and_is_exported_under_the_files():
    table = playing(MILL)
    edit(table, "The loft", title="The attic")
    table.do(entities.edit_entity, "The Miller", parse_edit(name="Old Tom"))
    assert gathered(table) == read(MILL)[0]
    update(table, MILL.replace("Dust", "Soot").replace("Armour: 1", "Armour: 2"))
    assert (titled(table, "The attic")[0].text, table["Old Tom"].armour) == ("Soot.", 2)


def test_a_new_title_over_the_same_text_is_the_same_thing():
    table = playing(MILL)
    ids = list(table.game.all(Note))
    update(table, edited := MILL.replace("The Mill\n", "The Wheel\n").replace("Clue: Flour", "Evidence: Prints"))
    assert list(table.game.all(Note)) == ids and gathered(table) == read(edited)[0]


def test_add_overwrites_nothing_and_tells_twins_apart():
    table = playing(MILL)
    before = list(table.game.records())
    add(table, BARN)
    assert set(map(repr, before)) < set(map(repr, table.game.records()))
    assert sorted((each.name, each.every) for each in table.game.all(Counter).values()) == [
        ("Flood", "turn"),
        ("Flood 2", None),
    ]
    assert sorted(each.name for each in table.game.all(NamedTable).values()) == ["Noises", "Noises 2"]
    assert [titled(table, title)[0].text for title in ("The loft", "The loft 2")] == ["Dust.", "Straw."]


def test_each_file_updates_its_own_things_and_the_export_of_both_changes_nothing():
    table = playing(MILL)
    add(table, BARN)
    update(table, BARN.replace("Straw", "Rats"))
    update(table, MILL.replace("Dust", "Soot") + "## Place: The yard\n> Mud.")
    assert [titled(table, title)[0].text for title in ("The loft", "The loft 2")] == ["Soot.", "Rats."]
    case = gathered(table)
    assert [item.title for item in case.items[5:8]] == ["The yard", "The Barn", "The loft 2"]
    update(table, exported(table))
    assert gathered(table) == case and jots(table) == []


def test_a_files_twin_of_what_the_table_was_shown_is_hidden():
    table = Table("Prologue")
    table.do(notes.write_note, WRITER, "table", kind="person", title="The vicar", text="Kind eyes.")
    add(table, "# The Church\n## Person: The vicar\n> He did it.")
    assert [note.text for note in Sight(table.game, ADA).records(Note)] == ["Kind eyes."]


def test_rooms_with_the_same_names_do_not_make_it_the_same_case():
    table = playing(MILL)
    assert find_earlier(table.game, read(BARN)[0]) is None
    with pytest.raises(Refusal, match="no longer the one in play"):
        update(table, BARN)
    with pytest.raises(Refusal, match="tap Update"):
        add(table, MILL)


def test_a_case_made_by_command_is_updated_from_its_export():
    table = Table("Prologue")
    table.do(notes.write_note, WRITER, "overseer", title="The attic", text="Empty")
    update(table, exported(table).replace("Empty", "Full"))
    assert [note.text for note in titled(table, "The attic")] == ["Full"]
    assert jots(table) == ["Replaced by the file. Quoted text: Empty"]


def test_removing_a_past_case_leaves_what_players_were_shown():
    table = playing(MILL)
    first, loft = table.game.scene.investigation, titled(table, "The loft")[0]
    table.do(notes.reveal_note, loft.id, ["Ada"])
    update(table, MILL.replace("Dust", "A body"))
    table.do(write_jot, WRITER, titled(table, "Flour")[0].id, "Too easy", "overseer")
    with pytest.raises(Refusal, match="in play"):
        table.do(remove_case, first)
    begin(table, "# Next")

    def casebooks():
        return [[(note.title, note.text) for note in Sight(table.game, who).records(Note)] for who in (ADA, BEN)]

    before, read_before, entry = table.game, casebooks(), table.do(remove_case, first)
    assert casebooks() == read_before and ("The loft", "Dust.") in read_before[0]
    left = repr(list(table.game.records()))
    assert [word for word in ("trapdoor", "body", "Flour", "Miller", "Flood", "creak", "easy") if word in left] == []
    with pytest.raises(Refusal, match="Nothing is left"):
        table.do(remove_case, first)
    table.undo(entry)
    assert table.game == before


def test_any_update_loses_no_line_written_in_play_and_changes_nothing_a_second_time():
    rng = random.Random(18)
    for _ in range(60):
        lines = rng.choices(LINES, k=25)
        table = playing("# Case\n" + "\n".join(lines))
        written = {f"Written in play {note.id}." for note in table.game.all(Note).values()}
        for note in list(table.game.all(Note).values()):
            secret = f"{note.secret}\nWritten in play {note.id}.".strip()
            table.do(lambda play, id=note.id, secret=secret: notes.edit_note(play, id, secret=secret))
        for _ in range(4):
            at = rng.randrange(len(lines))
            lines[at : at + rng.randrange(2)] = rng.choices(LINES, k=rng.randrange(3))
        update(table, text := "# Case\n" + "\n".join(lines))
        check_game(table.game)
        kept = "\n".join([*(note.secret for note in table.game.all(Note).values()), *jots(table)])
        assert all(line in kept for line in written), text
        assert not update(table, text).changes, text
