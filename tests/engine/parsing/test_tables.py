"""Tables as they are pasted and saved."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.errors import Refusal
from engine.model.game import Game
from engine.model.tables import Row
from engine.parsing.tables import read_table, table_lines
from tests.engine.random_play import seeded


def rows(text):
    return [(row.text, row.weight) for row in read_table(text).rows]


def numbered(numbers, title=""):
    return title + "".join(f"\n{each} Row {at}" for at, each in enumerate(numbers.split()))


@pytest.mark.parametrize(
    "typed, aside",
    [
        ("Cold sweat\nShaking", []),
        ("\ufeffFear Effects\r\n\r\n- Cold sweat\r\n• Shaking\r\n", ["Fear Effects"]),
        ("Fear Effects\nCold sweat\nShaking", ["Fear Effects"]),
        ("Our horrors\n1. Cold sweat\n\n2) Shaking", ["Our horrors"]),
        ("1 - Cold sweat\n2 — Shaking", []),
        ("1-Cold sweat\n2-Shaking", []),
        ("**1.** Cold sweat\n**2** Shaking", []),
        ("1\\. Cold sweat\n2\\. Shaking", []),
        ("#1 Cold sweat\n#2 Shaking", []),
        ("Roll\tResult\n1\tCold sweat\n2\tShaking", ["Roll Result"]),
        ("Roll Result\nCold sweat\nShaking", ["Roll Result"]),
        ('d2,Effect\n1,"Cold sweat"\n"2","Shaking"', ["d2,Effect"]),
        ("#,Omen\n1.0,Cold sweat\n2.0,Shaking", ["#,Omen"]),
        ("sep=;\n1,0;Cold sweat\n2,0;Shaking\n;\n", ["sep=;"]),
        ('Effect,\n"Cold\nsweat",\nShaking,', ["Effect"]),
        ("| d2 | Effect |\n|---|---|\n| 1 | Cold sweat |\n| 2 | Shaking |\n^omens", ["| d2 | Effect |", "^omens"]),
        ("| Omen |\n|:--|\n| Cold<br>sweat |\n| Shaking |\n\nRoll at dusk.", ["| Omen |", "Roll at dusk."]),
        ("1. Cold\nsweat\n2. Shaking", []),
        ("- Cold\n  sweat\n- Shaking ^a1\n\nRoll at dusk.", ["^a1", "Roll at dusk."]),
        ("Horrors\n1\nCold sweat\n2.\nShaking", ["Horrors"]),
        ("---\ntags: horror\n---\n# Omens\nCold sweat\nShaking", ["tags: horror", "# Omens"]),
        ("```\nCold sweat <!-- new -->\n%% old %%\nShaking\n```", ["```", "<!-- new -->", "%% old %%", "```"]),
    ],
)
def test_tables_as_pasted(typed, aside):
    assert rows(typed) == [("Cold sweat", 1), ("Shaking", 1)]
    assert [line.text for line in read_table(typed).aside] == aside


@pytest.mark.parametrize(
    "typed, weights, dice",
    [
        (numbered("1–3 4"), [3, 1], ""),
        ("1 - 3: A\n4 to 5. B\n6, 7 C\n8 or 9 D", [3, 2, 2, 2], ""),
        (numbered("01-05 06-95 96-00"), [5, 90, 5], ""),
        (numbered("1-8 9 0"), [8, 1, 1], ""),
        (numbered("1,2 3,4"), [2, 2], ""),
        (numbered("00-04 05-99"), [5, 95], ""),
        (numbered("2 3-11 12"), [1, 34, 1], "2d6"),
        (numbered("2 3-6 7 8-12", "d4+d8"), [1, 13, 4, 14], "d4+d8"),
        (numbered("3-4 5-17 18"), [4, 211, 1], "3d6"),
        (numbered("11-16 21-24 25-66"), [6, 4, 26], "d66"),
        (numbered("1-16 17-66"), [16, 50], ""),
        ('Roll,Effect\n1-3,A\n"4,5",B\n6,C', [3, 2, 1], ""),
        ("Roll,Effect\n03-Jan,A\n04-Jun,B\n7,C", [3, 3, 1], ""),
        ("From,To,Effect\n1,3,A\n4,,B\n5,6,C", [3, 1, 2], ""),
        ("Effect,Weight\nA,3\nB,3\nC,1", [3, 3, 1], ""),
        ("A\nA\nB", [2, 1], ""),
    ],
)
def test_rows_weigh_as_their_dice_fall(typed, weights, dice):
    reading = read_table(typed)
    assert ([row.weight for row in reading.rows], reading.dice) == (weights, dice)


@pytest.mark.parametrize(
    "typed, texts",
    [
        ("1. -1 to Speed\n2\t-3 to Vision\n3: +2 to Smell", ["-1 to Speed", "-3 to Vision", "+2 to Smell"]),
        ("shaking\n2 fingers go numb\nsweating", ["shaking", "2 fingers go numb", "sweating"]),
        ("You hide under the table\n10-second blackouts", ["You hide under the table", "10-second blackouts"]),
        ("1 You cannot move for\n2 rounds.\n2 You scream", ["You cannot move for 2 rounds.", "You scream"]),
        ("1. 2 fingers go numb\n2. ...and a voice", ["2 fingers go numb", "...and a voice"]),
        ("Tunnel vision effect\nShaking", ["Tunnel vision effect", "Shaking"]),
        ("Cold\nHot\n1 AM finds you awake", ["Cold", "Hot", "1 AM finds you awake"]),
        ("★\nShaking", ["★", "Shaking"]),
        ("No, not again\nCold, so cold", ["No, not again", "Cold, so cold"]),
        ("1. Count 1, 2, 3\n2. Knock 1, 2, 3", ["Count 1, 2, 3", "Knock 1, 2, 3"]),
        ("Cold\nYou count 3, 2, 1", ["Cold", "You count 3, 2, 1"]),
        ("1,Cold, so cold\n2,Hot", ["Cold, so cold", "Hot"]),
        ("Roll,Name,Effect\n1,Shakes,You shake.\n2,,Cold, so cold.", ["Shakes: You shake.", "Cold, so cold."]),
        ("Effect,Name\nYou shake.,Shakes", ["Shakes: You shake."]),
        ("1\tShakes\tYou shake.\n2\tChill\tYou are cold.", ["Shakes: You shake.", "Chill: You are cold."]),
        ("1. A\n2. B\n3. A\n4. C", ["A", "B", "A", "C"]),
        ("1. Fear rises by 10. Run\n2. Fear rises by 20. Hide", ["Fear rises by 10. Run", "Fear rises by 20. Hide"]),
        ("1. Lose 2. Run\n2. Lose 3. Hide", ["Lose 2. Run", "Lose 3. Hide"]),
        ("1 Take 3 Fear\n2 Take 5 Fear\n3 Run", ["Take 3 Fear", "Take 5 Fear", "Run"]),
        ("1 Take 3 Fear\n2 Run", ["Take 3 Fear", "Run"]),
        ("|1|This \\| that|\n|2|**Run**|", ["This | that", "Run"]),
    ],
)
def test_a_row_keeps_all_of_its_words(typed, texts):
    assert [text for text, _ in rows(typed)] == texts


@pytest.mark.parametrize(
    "typed, reason",
    [
        (" \n", "no rows"),
        ("Roll,Effect", "no rows"),
        (numbered("3-10 11 12"), "3 to 12"),
        ("1. A\n5-3 B", "Line 2 .* backwards"),
        ("3. A\n2. B\n1. C", "Line 2 .* backwards"),
        ("\n1-2 A\n2 B", "Line 3 .* repeats a number of line 2"),
        ("1. A\n3. B", "Line 2 .* skips 2"),
        (numbered("11-16 22-66"), "Line 3 .* skips 21"),
        (numbered("11-16 17-20 21-66"), "Line 3 .* d66 can't roll"),
        (numbered("2 3-11"), "Line 2 .* 2 to 11"),
        (numbered("2 3-12", "d12"), "Line 2 .* does not fit"),
        (numbered("1-9 10+"), "Line 3 .* no end"),
        ("1. A\n2. B\nC", "Line 3.* no number"),
        ("- A\nB\n- C", "Line 2.* no bullet"),
        ("Roll,Effect\n1,A\n,B\n2,C", "Line 3.* no number"),
        ("Roll,Effect\n,A\n1,B\n2,C", "Line 2.* no number"),
        ('Roll,Effect\n"1,3",A\n2,B', "Line 2 .* in a row"),
        ("Roll,Effect\n1/3/2027,A\n4,B", "Line 2 .* a date"),
        ("Roll,Effect\n1,A\n1.5,B", "Line 3 .* not a number"),
        ("d4,Effect,d4,Effect\n1,A,3,C\n2,B,4,D", "several columns of numbers"),
        ("Roll,Effect\n1,A\n2,3,B", "Line 3 has several columns of numbers"),
        ("1. A  4. D\n2. B  5. E\n3. C  7. G", "Line 3 .* skips 6"),
        ("1. A  3. C\nand more\n2. B  4. D", "which row line 2"),
        ("1. A 3. C", "skips 2"),
        ("Nausea, Faint, Chill", "several rows"),
        ("Nausea; Faint", "several rows"),
        ("1. A\n2.", "Line 2 has no text"),
        ('["Cold", "Shaking"]', "JSON"),
        ('{\n"rows": []\n}', "JSON"),
        pytest.param("A\n" + "B" * 301, "Line 2 can have at most 300", id="a long row"),
        pytest.param("\n".join(f"Ache {n}" for n in range(101)), "at most 100", id="101 rows"),
        pytest.param("A\n" * 5_000_000, "at most 100", id="a huge file"),
    ],
)
def test_a_table_that_cannot_be_read_says_why(typed, reason):
    with pytest.raises(Refusal, match=reason):
        read_table(typed)


@pytest.mark.parametrize(
    "typed",
    [
        "1. Nausea  4. Faint\n2. Take 5 Fear  5. Scream\n3. Chill",
        "Fear\n1. Nausea 4. Faint\n2. Take 5 Fear 5. Scream\n3. Chill\n\nRoll at dusk.",
        "1) Nausea\t2) Take 5 Fear\n3) Chill\t4) Faint\n5) Scream",
        "1. Nausea 3. Chill 5. Scream\n2. Take 5 Fear 4. Faint",
        "1. Nausea 2. Take 5 Fear 3. Chill 4. Faint 5. Scream",
        "1: Nausea, 2: Take 5 Fear, 3: Chill, 4: Faint, 5: Scream",
        "1 - Nausea; 2 - Take 5 Fear; 3 - Chill; 4 - Faint; 5 - Scream",
    ],
)
def test_rows_that_share_lines_are_read_in_the_order_of_their_numbers(typed):
    assert rows(typed) == [(text, 1) for text in ("Nausea", "Take 5 Fear", "Chill", "Faint", "Scream")]


def test_rows_that_share_lines_may_have_ranges_and_no_marks():
    assert rows("1-2 Nausea 5 Faint\n3-4 Chill 6-8 Scream") == [
        ("Nausea", 2),
        ("Chill", 2),
        ("Faint", 1),
        ("Scream", 3),
    ]


def test_lines_are_numbered_as_in_the_file_that_holds_the_table():
    assert read_table("Roll at dusk.\n1. A\n2. B", first_line=40).aside == ((40, "Roll at dusk."),)
    with pytest.raises(Refusal, match="Line 41"):
        read_table("1. A\n3. B", first_line=40)


@pytest.mark.parametrize(
    "table",
    [
        Game().table("fear"),
        Game().table("vitality"),
        Game().table("fear").replace(rows=(Row(text="A", weight=3000), Row(text="-1 B"), Row(text='"Help"'))),
    ],
)
def test_a_table_reads_back_as_it_is_shown(table):
    assert read_table("\n".join(map(" ".join, table_lines(table.rows)))).rows == table.rows


@pytest.mark.parametrize(
    "text, aside",
    [
        ('Effect,Roll\nYou shake.,1-3\n"Cold, so cold.",4', [(1, "Effect,Roll")]),
        (
            'Fear\nRoll,,Effect,Checked\n1-3,,You shake.,yes\n4,,"Cold,\nso cold.",no',
            [(1, "Fear"), (2, "Roll,,Effect,Checked"), (3, "yes"), (4, "no")],
        ),
        ("Roll\tEffect\n1–3\tYou shake.\n4\tCold, so cold.", [(1, "Roll Effect")]),
    ],
)
def test_a_spreadsheets_columns_are_found_by_what_they_hold(text, aside):
    assert rows(text) == [("You shake.", 3), ("Cold, so cold.", 1)]
    assert list(read_table(text).aside) == aside


OPENINGS = ["", "", "{n}. ", "{n} ", "{n},", "{n}\t", "|{n}|", "- ", "  ", "# ", ",", '"', "Roll,Effect,", "\n"]
MIDDLES = [" ", " ", ",", ", ", ";", "\t", "|", '"', " ^", "%%", " for\n2 "]


@seeded(300)
@given(st.lists(st.tuples(st.sampled_from(OPENINGS), st.sampled_from(MIDDLES)), min_size=1, max_size=4))
def test_every_word_is_in_a_row_or_set_aside(shapes):
    lines = [f"{opening.format(n=n)}Left{n}{middle}right{n}" for n, (opening, middle) in enumerate(shapes, 1)]
    try:
        reading = read_table("\n".join(lines))
    except Refusal:
        return
    shown = " ".join(each.text for each in (*reading.rows, *reading.aside))
    assert all(f"Left{n}" in shown and f"right{n}" in shown for n in range(1, len(lines) + 1))
