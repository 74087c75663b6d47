"""A case's text, loaded into a game, played, edited and gathered again."""

import random
import re
from functools import partial
from pathlib import Path

import pytest

from bot.features.cases.changes import describe
from bot.sample import loader as sample_case
from engine.action.integrity import check_game
from engine.action.undo import DependedOn
from engine.action.visibility import TABLE, Sight
from engine.errors import Refusal
from engine.model.counters import Counter
from engine.model.kinds import RECORDS
from engine.model.notes import Note
from engine.model.tables import NamedTable
from engine.parsing.cases.meaning import read_case
from engine.parsing.cases.reading import read_outline
from engine.parsing.cases.writing import outline_of, write_outline
from engine.parsing.edits import parse_edit
from engine.rules import counters, entities, investigators, notes
from engine.rules.beats import due_beats
from engine.rules.cases.gathering import gather_case
from engine.rules.cases.loading import add_case, begin_case
from engine.rules.cases.updating import update_case
from engine.rules.sheets import NumberEdit
from engine.rules.showing import TITLE_ALONE
from engine.rules.vitality import move_vitality
from tests.engine.table import ADA, BEN, OVERSEER, Table

WRITER = notes.Writer("gm", 1)
SAMPLE = sample_case.text().data.decode()
SALT = re.search(r"```markdown\n(.*?)```", (Path(__file__).parents[3] / "docs/cases.md").read_text("utf-8"), re.S)[1]


def read(text):
    return read_case(read_outline(text, "Case"), {})


def begin(table, text):
    return table.do(begin_case, read(text)[0], WRITER)


def add(table, text):
    return table.do(add_case, read(text)[0], WRITER)


def update(table, text):
    return table.do(update_case, read(text)[0], WRITER, describe)


def playing(text):
    begin(table := Table("Prologue"), text)
    return table


def gathered(table, investigation=None):
    return gather_case(table.game, investigation or table.game.scene.investigation)


def titled(table, title):
    return [note for note in table.game.all(Note).values() if note.title == title]


def play_a_little(table):
    table.do(notes.reveal_note, titled(table, "Footprints")[-1].id)
    table.do(investigators.take_ready_made, table["Ruth Calloway"].id, by=ADA)
    table.do(investigators.edit_investigator, None, parse_edit(name="Ruthie", gear="Lamp"), by=ADA)
    table.do(entities.reveal_entity, "The Lodger")
    table.do(
        lambda play: (entities.hide_entity(play, "Lodger"), move_vitality(play, table["The Lodger"].id, "set", 70))
    )
    table.do(counters.change_counter, "High tide", NumberEdit(4))
    table.do(notes.write_note, WRITER, "table", text="A player's guess", by=BEN)


@pytest.mark.parametrize("text", [SALT, SAMPLE], ids=["the manual's", "the sample"])
def test_a_case_loads_whole_is_exported_as_itself_and_is_undone_in_one_step(text):
    table, (case, problems) = Table("Prologue"), read(text)
    before, entry = table.game, begin(table, text)
    assert not problems
    assert read(write_outline(outline_of(gathered(table)))) == (case, [])
    assert not update(table, text).changes
    table.undo(entry)
    assert table.game == before


def test_a_load_is_undone_with_a_later_edit_of_one_of_its_notes():
    table = Table("Prologue")
    before, entry = table.game, begin(table, SALT)
    edit = table.do(partial(notes.edit_note, text="Wet."), titled(table, "Footprints")[0].id)
    assert edit.edits_a_note
    with pytest.raises(DependedOn):
        table.undo(entry)
    undo = table.undo(entry, together=True)
    assert table.game == before
    table.undo(undo)
    assert titled(table, "Footprints")[0].text == "Wet."


def test_an_export_has_what_commands_added_and_none_of_the_play():
    table = playing(SALT)
    play_a_little(table)
    table.do(notes.write_note, WRITER, "overseer", title="The attic", text="Empty")
    table.do(notes.write_note, WRITER, "private", title="Mine")
    assert gathered(table) == read(f"{SALT}\n## The attic\n> Empty")[0]


def test_an_edited_file_changes_only_what_was_edited():
    table = playing(SALT)
    play_a_little(table)
    table.do(entities.edit_entity, "The Lodger", parse_edit(name="Mr Pike", armour=3))
    edited = (
        SALT.replace("into the wall", "up the wall").replace("Size: 6", "Size: 8").replace("Belief: 2", "Belief: 9")
    )
    update(table, edited.replace("Dice: d12", "Dice: d20\nVitality: 90").replace("Table: Omens", "Table: Signs"))
    [clue], [tide], pike = titled(table, "Footprints"), table.game.all(Counter).values(), table["Mr Pike"]
    assert (clue.text, clue.visibility) == ("They go up the wall.", "table")
    assert (tide.count, tide.size) == (4, 8)
    assert (pike.vitality, pike.armour, pike.dice["Physical"], len(table.game.entities())) == (60, 3, 20, 1)
    assert (table["Ruthie"].belief, table["Ruthie"].gear, len(table.game.investigators())) == (2, ("Lamp",), 3)
    assert {each.name for each in table.game.all(NamedTable).values()} == {"Signs"}


def test_a_reveal_never_passes_to_a_new_thing_with_the_same_title():
    table = playing("# Case\n## Hall\n### Clue: Blood\n> Old")
    table.do(notes.reveal_note, titled(table, "Blood")[0].id)
    update(table, "# Case\n## Cellar\n### Clue: Blood\n> New\n## Hall\n### Clue: Blood\n> Old and dry")
    assert {note.text: note.visibility for note in titled(table, "Blood")} == {
        "Old and dry": "table",
        "New": "overseer",
    }


def test_beginning_again_is_a_fresh_run_and_the_last_one_can_still_be_exported():
    table = playing(SALT)
    first = table.game.scene.investigation
    play_a_little(table)
    table.do(investigators.edit_investigator, None, parse_edit(name="Ruth Calloway"), by=ADA)
    begin(table, SALT)
    assert [(each.name, each.vitality, each.hidden) for each in table.game.entities()] == [("The Lodger", 100, True)]
    assert [each.count for each in table.game.all(Counter).values()] == [0]
    assert [note.visibility for note in titled(table, "Footprints")] == ["table", "overseer"]
    assert [each.name for each in table.game.party()] == ["Ben", "Ruth Calloway"]
    assert gathered(table) == gathered(table, first) == read(SALT)[0]


def test_a_second_file_is_added_beside_the_first():
    table = playing(SALT)
    for load in (add, update):
        load(table, "# The Marsh\n> Reeds\n## Place: The hide\n### Clue: Feathers")
    case = gathered(table)
    assert (case.title, [item.title for item in case.items[-3:]]) == (
        "The Salt House",
        ["The Marsh", "The hide", "Feathers"],
    )
    assert [note.visibility for note in titled(table, "The Marsh")] == ["overseer"]


@pytest.mark.parametrize(("size", "now", "later"), [(8, [2], [2, 5]), (4, [2, 4], [2, 4])])
def test_an_update_makes_no_beat_due_that_the_count_has_passed(size, now, later):
    def due():
        return [each.beat.at for each in due_beats(Sight(table.game, OVERSEER))]

    text = "# Case\n## Counter: Knocks\nSize: {}\n\nAt 2: A call.\n"
    table = playing(text.format(8))
    table.do(counters.change_counter, "Knocks", NumberEdit(4))
    update(table, text.format(size) + "\nAt 1: A draught.\n\nAt 4: Dark.\n\nAt 5: A face.")
    assert due() == now
    if size > 4:
        table.do(counters.change_counter, "Knocks", NumberEdit(5))
    assert due() == later


def test_ready_mades_may_each_have_a_counter_of_one_name():
    sheet = "## Investigator: {0}\nDice: d8 d20 d6 d10 d4 d12\nFavoured: Mental\nBelief: 2\n"
    text = "# Case\n" + "".join(f"{sheet}### Counter: Bullets\nSize: 6\nCount: 6\nFor: {{0}}\n".format(n) for n in "XY")
    table = playing(text)
    assert [each.being for each in table.game.all(Counter).values()] == [table["X"].id, table["Y"].id]
    table.do(investigators.take_ready_made, table["X"].id, by=ADA)
    begin(table, text)
    assert len(table.game.all(Counter)) == 2 and gathered(table) == read(text)[0]


def test_what_will_not_parse_is_listed_by_its_line_and_kept_secret():
    case, problems = read(
        "# Case\n## Entity: Rat\nWeapons: Knife, Zorp\nArmour: lots\n## Counter: Doom\nEvery: hour\x07"
    )
    assert [problem.line for problem in problems] == [3, 4, 5]
    rat, doom = (item.thing for item in case.items)
    assert ([weapon.name for weapon in rat.weapons], rat.secret) == (["Knife"], "Weapons: Zorp\n\nArmour: lots")
    assert (doom.kind, doom.secret) == ("note", "Every: hour")


@pytest.mark.parametrize(
    ("thing", "count", "cause"),
    [
        ("## Entity: Rat {}", 199, "200 beings"),
        ("## Counter: Doom {}\nSize: 3", 101, "100 counters"),
        ("## Table: Omens {}\n1. Rain", 101, "100 tables"),
        ("## Room {}", 1_001, "1,000 things"),
    ],
)
def test_past_a_limit_nothing_loads(thing, count, cause):
    things = ["# Case", *map(thing.format, range(count))]
    playing("\n".join(things[:-1]))
    with pytest.raises(Refusal, match=cause):
        playing("\n".join(things))


def test_the_sample_reads_the_same_as_each_editor_saves_it():
    key = re.compile(r"^(Check|Stakes|Dice|Ranks|Weapons|Power|Size|Every|Belief|Gear):", re.M)
    saved = {
        "Notepad": "\ufeff" + SAMPLE.replace("\n", "\r\n"),
        "Obsidian": re.sub(r"!\[\]\((.*?)\)", r"![[\1]]", key.sub(r"- **\1:**", SAMPLE)),
        "Google Docs": re.sub(r"^(#+) (.*)", r"\1 **\2**", key.sub(r"**\1:**", SAMPLE), flags=re.M)
        .replace("\n>", "\n\\>")
        .replace("\n", "  \n"),
        "Notion": key.sub(r"\n**\1**:", SAMPLE).replace("\n>\n", "\n> \n"),
    }
    assert [editor for editor, text in saved.items() if read(text) != read(SAMPLE)] == []


LINES = [
    *(f"{'#' * depth} {kind}{name}" for depth in (2, 3) for name in ("Ada", "Rat", "rat", "a, b", "party", "\x07")
      for kind in ("", "Clue: ", "Entity: ", "Counter: ", "Table: ", "Pregen: ")),
    *["> seen", "> ", "", "secret@", "1. secret@", "- secret@"] * 8,
    *["<!-- secret@ -->", "> [!gm] secret@", "![secret@](a.png)"] * 8,
    *["Dice: d8 d20 d6 d10 d4 d12\nFavoured: Mental\nBelief: 2", "Size: 3", "Count: 9", "For: Ada", "For: Rat"] * 6,
    *["Check: Vision 10", "Stakes: 2 Fear", "Power: secret@: Fear"] * 2,
    *["Every: turn", "Vitality: 5", "Ranks: Vision 99"] * 2,
    *(f"{key}: secret@ ?" for key in ("Check", "Stakes", "Dice", "Weapons", "Size", "Belief", "For", "Ranks", "Power")),
]  # fmt: skip


def test_any_text_loads_and_no_unquoted_line_reaches_a_player():
    rng, shown = random.Random(12), 0
    for _ in range(80):
        first, second = ("\n".join(rng.choices(LINES, k=30)).replace("@", "word") for _ in range(2))
        table = playing(f"# Case\n{first}")
        update(table, f"# Case\n{second}\n{first}")
        begin(table, write_outline(outline_of(gathered(table))))
        for note in list(table.game.all(Note).values()):
            if note.visibility != "table":
                table.do(notes.reveal_note, note.id, part=None if note.text or note.pictures else TITLE_ALONE)
        for entity in table.game.entities():
            table.do(entities.reveal_entity, entity.id)
        for counter in [each for each in table.game.all(Counter).values() if each.hidden]:
            table.do(counters.reveal_counter, counter.id)
        check_game(table.game)
        for sight in (Sight(table.game, TABLE), Sight(table.game, ADA)):
            records = [record for kind in RECORDS.values() for record in sight.records(kind)]
            seen = repr([records, sight.sheets(), [sight.entry(entry).events for entry in table.entries]])
            assert "secretword" not in seen, first
            shown += "text='seen" in seen
    assert shown > 50
