"""Files that were written for other editors and other games: clean cards, and doubt that is secret and listed."""

import pytest

from engine.parsing.cases.meaning import read_case
from engine.parsing.cases.outline import ThingKind
from engine.parsing.cases.reading import read_outline
from engine.parsing.cases.vaults import read_vault
from engine.parsing.cases.writing import outline_of, write_outline


def read(body, heading="Place: Hall"):
    outline = read_outline(f"# Case\n\n## {heading}\n\n{body}\n", "case.md")
    assert read_outline(write_outline(outline), "export.md") == outline
    return outline


@pytest.mark.parametrize(
    "body",
    [
        "> **GM note:** the sexton wore it.",
        "> *Keeper's note.* the sexton wore it.",
        "> 🔒 [DM only] the sexton wore it.",
        "> Secret: the sexton wore it.",
        "> <b>GM note</b>: the sexton wore it.",
        '<div class="description">\n<p><b>DM:</b> the sexton wore it.</p>\n</div>',
        "{{descriptive\n> [!tip]\n> the sexton wore it.\n}}",
        "> **For the Overseer**\n>\n> the sexton wore it.",
        "> #### GM\n> the sexton wore it.",
        "<!-- gm-only -->\n> the sexton wore it.\n<!-- /gm-only -->",
        "<!-- GM only -->\n\n> the sexton wore it.",
        ">! the sexton wore it.",
        "<!— a thought\n> the sexton wore it.\n—>",
        "> <!– the sexton wore it. –>",
        "> [!tip] Pacing\n> the sexton wore it.",
        "<aside>\n\n> the sexton wore it.\n\n</aside>",
        '<div class="description">\nthe sexton wore it.',
        "{% secret %}\n> the sexton wore it.\n{% endsecret %}",
        "- Hat\n  > the sexton wore it.",
        "> sexton:: the sexton wore it.",
    ],
)
def test_doubt_is_secret_and_listed(body):
    outline = read(f"{body}\n\n## Place: Yard\n> Mud.")
    hall, yard = outline.sections
    assert (hall.shown, yard.shown) == ("", "Mud.")
    assert "the sexton wore it." in hall.secret and not set("<>!") & set(hall.secret)
    assert outline.problems and all(5 <= problem.line <= 7 for problem in outline.problems)


def test_a_heading_with_no_space_is_listed_even_with_no_text_above_it():
    outline = read("#Cellar\n> Wet.")
    assert not outline.sections[0].shown and "may be meant as a heading" in outline.problems[0].message


def test_a_comment_left_open_on_a_settings_line_is_listed():
    outline = read("> Dry.\nCheck: Vision 10 <!-- too hard?")
    assert [(problem.line, "never closed" in problem.message) for problem in outline.problems] == [(6, True)]


def test_a_tag_may_run_over_several_lines():
    [hall] = read('<img src="a.png"\n  width="20"\n  alt="A bell">').sections
    assert (hall.secret, hall.parts[-1].picture) == ("A bell", "a.png")


def test_a_quotes_second_line_without_its_mark_is_secret_and_listed():
    outline = read("> A long hall,\nand a short door.")
    assert (outline.sections[0].shown, outline.sections[0].secret) == ("A long hall,", "and a short door.")
    assert [problem.line for problem in outline.problems] == [6]


@pytest.mark.parametrize(
    "line",
    [
        "#Cellar",
        "#cellar",
        "\u200b## Cellar",
        "\xa0## Cellar",
        "**Place: Cellar**",
        "**Clues**",
        "Clue: Wet step",
        "**Clue:** Wet step",
        "- ## Cellar",
    ],
)
def test_quotes_under_a_doubtful_heading_never_join_the_thing_above(line):
    outline = read(f"> Dry.\n\n{line}\n\n> Wet.")
    assert outline.sections[0].shown == "Dry."
    assert outline.sections[-1].shown == "Wet." or (outline.problems and "Wet." in outline.sections[0].secret)


@pytest.mark.parametrize(
    "body",
    [
        "> [!info] Read aloud\n> Dust hangs.",
        "> [!quote|clean]\n> Dust hangs.\n^intro",
        "> **Read aloud:** Dust hangs.",
        "{{descriptive\nDust hangs.\n}}",
        '<div class="description">\n<p>Dust hangs.</p>\n</div>',
        '<div class="description"><p>Dust hangs.</p></div>',
        "::: read-aloud\nDust hangs.\n:::",
        "{% boxedtext %}\nDust hangs.\n{% endboxedtext %}",
        "> ==Dust== <font color=red>hangs</font>. ^a1b2",
    ],
)
def test_a_box_to_read_aloud_is_shown(body):
    outline = read(f"Wait.\n\n{body}\n\nGo on.")
    assert (outline.sections[0].shown, outline.sections[0].secret) == ("Dust hangs.", "Wait.\n\nGo on.")
    assert not outline.problems


@pytest.mark.parametrize(
    "body",
    [
        "> [!lore]- Bells\n> One is cracked.",
        "{{note\n##### Bells\nOne is cracked.\n}}",
        "<aside>\n<h3>Bells</h3>\nOne is cracked.\n</aside>",
        "<details><summary>Bells</summary>\nOne is cracked.\n</details>",
    ],
)
def test_any_other_box_is_one_clean_secret_passage(body):
    [hall] = read(body).sections
    assert (hall.shown, hall.secret) == ("", "**Bells**\nOne is cracked.")


@pytest.mark.parametrize(
    "text",
    [
        "[00:12]: Who is there?",
        "[Tom]: Hello?",
        "[Tom]: No.",
        "Meet me at <illegible> by the well",
        "The keeper says: go.",
        "<a word, torn off>",
    ],
)
def test_what_only_looks_like_markup_is_shown_whole(text):
    outline = read(f"> {text}")
    assert (outline.sections[0].shown, outline.problems) == (text, ())


def test_tags_and_fields_are_kept_apart_from_any_text():
    [hall] = read("> It is warm. #clue/heat [mood:: grim]\n\nAsk Ann. #todo ^x9\nowner:: Ann").sections
    assert hall.shown == "It is warm."
    assert hall.secret.split("\n\n") == ["#clue/heat mood: grim", "Ask Ann.\nowner: Ann", "#todo"]


LONG = "The tide has come up through the floor of the hall again, and it has left"


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        (f"{LONG}\n{LONG}\nSam's boots.", f"{LONG} {LONG} Sam's boots."),
        (f"- {LONG}\n  weed.\n- {LONG}\n- Salt", f"- {LONG} weed.\n- {LONG}\n- Salt"),
        (f"Look. <br/>\n{LONG}\nweed.", f"Look.\n{LONG} weed."),
        (f"{LONG}\\\nweed.", f"{LONG}\nweed."),
        *(
            (text, text)
            for text in (f"{LONG}.\nWeed.", f"{LONG}\nAt 4. Weed.", f"{LONG}\nTom: Who?", "A verse\nis short")
        ),
    ],
)
@pytest.mark.parametrize("mark", ["", "> "])
def test_wrapped_lines_are_joined_and_other_breaks_outlast_an_export(typed, kept, mark):
    case, _ = read_case(read("\n".join(mark + line for line in typed.split("\n"))), {})
    assert (case.items[0].thing.text if mark else case.items[0].thing.secret) == kept
    assert read_case(read_outline(write_outline(outline_of(case)), "export.md"), {})[0] == case


def test_a_plugins_code_and_a_mail_address_leave_no_markup():
    hall, query = read("$\\quad$ Ask [Ann](mailto:ann@example.org).\n### `= [[Hall]].owner`").sections
    assert (hall.secret, query.title) == ("Ask Ann.\n\nmailto:ann@example.org", "Hall.owner")


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("- [ ]  Ring the bell\n- [x] Lock up", "- ☐ Ring the bell\n- ☑ Lock up"),
        ("See [**the hall](Hall.md)** first.", "See **[[Hall|the hall]]** first."),
        ("**See [the map**](https://example.org/a).", "**See [the map](https://example.org/a)**."),
        ("[Salt%20House/bell.mp3](Salt%20House/bell.mp3)", "[[Salt House/bell.mp3|bell.mp3]]"),
        ('See <a href="https://example.org/a">the map</a>.', "See [the map](https://example.org/a)."),
        ("Ask @UUID[Actor.x1]{Ann}, then [[/roll 2d6]].", "Ask Ann, then roll 2d6."),
        ("_Held by #wardens_", "_Held by wardens_"),
        ("| Guest | Room | Left\n|-|-|\n| Bo | 3 | dusk", "- Guest: Bo · Room: 3 · Left: dusk"),
        ("------*Hush.*", "*Hush.*"),
        ("| | | |\n|-|-|-|\n| 1 | Gulls | dawn |\n| 2 | Brine | dusk |", "- 1 · Gulls · dawn\n- 2 · Brine · dusk"),
        ("1. Ann says:\n   > Go home.", "1. Ann says:\n\nGo home."),
    ],
)
def test_an_editors_own_marks_leave_clean_words(typed, kept):
    assert read(typed).sections[0].secret == kept


def test_html_becomes_discords_markdown():
    [hall] = read(
        "<p><b>Bell</b>, <em>cracked</em>.<br>Old.</p>\n<ul>\n  <li>Rope</li>\n  <li>Rust</li>\n</ul>"
    ).sections
    assert hall.secret == "**Bell**, *cracked*.\nOld.\n\n- Rope\n- Rust"


@pytest.mark.parametrize("mark", ["", "> "])
def test_a_pipe_table_becomes_rows(mark):
    rows = ["| Guest | Room | Left |", "|---|---|---|", "| Ann || noon |", "| [[Hall|Bo]] | 2 | dusk | by boat |"]
    [hall] = read("".join(f"{mark}{row}\n" for row in rows)).sections
    assert (
        hall.shown if mark else hall.secret
    ) == "- Guest: Ann · Left: noon\n- Guest: [[Hall|Bo]] · Room: 2 · Left: dusk · by boat"
    assert len(hall.parts) == 1


def test_a_tables_header_and_introduction_are_no_mistake():
    outline = read("Roll at dusk.\n\n| d4 | Omen |\n|-|-|\n| 1-3 | Gulls |\n| 4 | **Brine** |", "Table: Omens")
    case, problems = read_case(outline, {})
    table = case.items[0].thing
    assert ([(row.text, row.weight) for row in table.rows], table.secret) == (
        [("Gulls", 3), ("Brine", 1)],
        "Roll at dusk.",
    )
    assert not problems


def test_a_tables_numbered_note_is_still_no_row_after_an_export():
    case, _ = read_case(read("> [!gm]\n> 1. Roll in secret.\n\n1. Gulls\n2. Brine", "Table: Omens"), {})
    assert (case.items[0].thing.secret, len(case.items[0].thing.rows)) == ("1. Roll in secret.", 2)
    assert read_case(read_outline(write_outline(outline_of(case)), "export.md"), {})[0] == case


def test_nothing_hidden_under_a_table_is_in_a_row():
    body = "1. Gulls <!-- HUSH --> land.\n2. [[HUSH|Brine]] runs. ||HUSH||\n%% 3. HUSH %%\n\n> [!gm]\n> 3. HUSH"
    table = read_case(read(body, "Table: Omens"), {})[0].items[0].thing
    assert ([row.text for row in table.rows], table.secret.count("HUSH")) == (["Gulls land.", "Brine runs."], 4)


def test_a_comment_is_a_passage_of_its_own_and_does_nothing():
    outline = read("Size: 6\nAt 2: Damp. <!-- too soon? -->\n<!--\nAt 4: Wet.\nEvery: hour\n-->", "Counter: Tide")
    tide = read_case(outline, {})[0].items[0].thing
    assert (tide.secret, tide.every) == ("At 2: Damp.\n\n(too soon?)\n(At 4: Wet.)\n(Every: hour)", None)


def test_what_is_too_long_for_one_thing_goes_on_in_another():
    passages = [f"> {letter * 9_000}" for letter in "abc"]
    outline = read("\n\n".join([*passages, "### Clue: Key\n#### Teeth"]))
    assert [(each.title, each.parent, len(each.shown)) for each in outline.sections] == [
        ("Hall", None, 18_002),
        ("Hall, part 2", 0, 9_000),
        ("Key", 0, 0),
        ("Teeth", 2, 0),
    ]
    assert [problem.line for problem in outline.problems] == [9]


def test_stakes_under_a_power_are_read():
    outline = read("> Tall.\n\nHP: 30\nPower: Dirge: Will Power 12\nStakes: 2d10 Fear", "Entity: Lodger")
    case, problems = read_case(outline, {})
    [lodger] = (item.thing for item in case.items)
    assert (lodger.prepared_vitality, lodger.secret, problems) == (30, "", [])
    assert lodger.powers[0].challenge.stakes


def test_front_matter_is_in_no_card_and_no_export():
    outline = read_outline("---\nvillain: sexton\n---\n# Case\nHush.", "case.md")
    assert write_outline(outline) == "# Case\n\nHush.\n"


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("[[The yard]]", "[[The yard]]"),
        ("[[the yard]]", "[[The yard|the yard]]"),
        ("[[#The yard|out]]", "[[The yard|out]]"),
        ("[go\nout](#place-the-yard)", "[[The yard|go out]]"),
        ("![[case#The yard]]", "[[The yard|case]]"),
        ("[a map](https://example.org/a)", "[a map](https://example.org/a)"),
    ],
)
def test_a_link_names_its_thing(typed, kept):
    assert read(f"{typed}\n## Place: The yard").sections[0].secret == kept


VAULT = {
    "Salt/Salt.md": "> Come at once.\n\nBegin in [[Rooms/Room 2|the hall]].",
    "Salt/Rooms/Room 10.md": "# Room 10\n> Wet.\n\n![[Ann]] is here, with [her ring](../Ring.md).\n## Secrets\nNone.",
    "Salt/Rooms/Room 2.md": "> Dry.\n## Clue: Step\n> Loose.",
    "Salt/2 NPCs (minor)/Ann.md": "#npc\n> Tall.\n## Secrets\nSee [[Ann#Secrets|this]] and [[Room 2#Clue: Step]].",
    "Salt/Ring.md": "---\ntype: handout\n---\n> Gold.",
}


def test_a_vault_is_one_case():
    outline = read_vault(VAULT, "Archive.zip")
    assert (outline.title, outline.opening.shown, outline.problems) == ("Salt", "Come at once.", ())
    assert [(each.kind, each.title, each.parent, each.shown) for each in outline.sections] == [
        (ThingKind.NOTE, "2 NPCs (minor)", None, ""),
        (ThingKind.PERSON, "Ann", 0, "Tall."),
        (ThingKind.NOTE, "Secrets", 1, ""),
        (ThingKind.EVIDENCE, "Ring", None, "Gold."),
        (ThingKind.PLACE, "Room 2", None, "Dry."),
        (ThingKind.CLUE, "Step", 4, "Loose."),
        (ThingKind.PLACE, "Room 10", None, "Wet."),
        (ThingKind.NOTE, "Secrets", 6, ""),
    ]
    assert outline.opening.secret == "Begin in [[Room 2|the hall]]."
    assert outline.sections[2].secret == "See [[Ann|this]] and [[Step|Room 2]]."
    assert outline.sections[6].secret == "[[Ann]] is here, with [[Ring|her ring]]."
    assert outline.files.locate(outline.sections[5].line) == ("Salt/Rooms/Room 2.md", 2)


def test_a_link_finds_a_note_with_a_hash_in_its_path():
    outline = read_vault({"Salt.md": "[In](%231/Hall.md)", "#1/Hall.md": "> Wet."}, "Salt.zip")
    assert outline.opening.secret == "[[Hall|In]]"


def test_a_comment_left_open_in_one_note_hides_nothing_in_the_next():
    outline = read_vault({"a.md": "%%\n> Hush.", "b.md": "> Hello."}, "Salt.zip")
    assert (outline.title, [each.shown for each in outline.sections]) == ("Salt", ["", "Hello."])
    assert [outline.files.locate(problem.line) for problem in outline.problems] == [("a.md", 1)]
