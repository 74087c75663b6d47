"""Reading and writing a case file."""

import pytest

from engine import limits
from engine.errors import Refusal
from engine.links import plain_words
from engine.parsing.cases.meaning import read_case
from engine.parsing.cases.outline import Key, Outline, Section, SectionPart, Setting, ThingKind
from engine.parsing.cases.reading import read_outline
from engine.parsing.cases.writing import outline_of, write_outline

PLAIN = """\
# The Salt House

> The second letter was damp.

Her lodger drowned in 1974!

## Places

### The kitchen
> Salt has drifted.
> ![](kitchen.png)

The door is behind the dresser.

#### Clue: Footprints
Check: Vision 10
> They go into the wall.

## Entity: The Lodger
Dice: d12
Power: Dirge: Will Power 12
Power: Drown: Brawling 9

## Table: Omens
1. A tap runs brine.
2. Gulls walk.
"""

OBSIDIAN = """\
# The Salt House
> [!read-aloud]+
> The second ==letter== was damp.

Her lodger drowned in 1974!
## Locations
### The kitchen
> [!quote] Salt has drifted.
> ![[kitchen.png|300]]

The door is behind the dresser.
#### clue - Footprints
- **check**:: Vision 10

> They go into the wall.
## The Lodger (Monster)
- **Dice:** d12
- **Powers:**
\t- **Dirge:** Will Power 12
\t- Drown: Brawling 9
## Tables
### Omens
1. A tap runs brine.
2. Gulls walk.
"""

GOOGLE_DOCS = """\
# **The Salt House** {#the-salt-house}

\\> The second letter was damp.

Her lodger drowned in 1974\\!

##

## **Places**

### ***The kitchen***

\\> Salt has drifted.\x20\x20
\\> ![][image1]

The door is behind the dresser.

#### **Clue:** Footprints

**Check: Vision 10**\x20\x20
\\> They go into the wall.

## **Entity: The Lodger**

**Dice**: d12\x20\x20
Powers:

* Dirge: Will Power 12\x20\x20
* Drown: Brawling 9

## **Table: Omens**

1\\. A tap runs brine.\x20\x20
2\\. Gulls walk.

[image1]: <kitchen.png>
"""

NOTEPAD = "\ufeff" + (
    PLAIN.replace("# The Salt House", "The Salt House\n=====")
    .replace("## Places", "PLACES:\n---")
    .replace("#### Clue: ", "####CLUE:")
    .replace("> ", ">")
    .replace("Dice:", "  DICE :")
    .replace("\n", " \r\n")
)


def shown(text):
    return SectionPart(True, text)


def secret(text):
    return SectionPart(False, text)


SALT_HOUSE = Outline(
    Section(
        ThingKind.NOTE,
        "The Salt House",
        None,
        (shown("The second letter was damp."), secret("Her lodger drowned in 1974!")),
    ),
    (
        Section(
            ThingKind.PLACE,
            "The kitchen",
            parts=(
                shown("Salt has drifted."),
                SectionPart(True, picture="kitchen.png"),
                secret("The door is behind the dresser."),
            ),
        ),
        Section(
            ThingKind.CLUE, "Footprints", 0, (shown("They go into the wall."),), (Setting(Key.CHECK, "Vision 10"),)
        ),
        Section(
            ThingKind.ENTITY,
            "The Lodger",
            settings=(
                Setting(Key.DICE, "d12"),
                Setting(Key.POWER, "Dirge: Will Power 12"),
                Setting(Key.POWER, "Drown: Brawling 9"),
            ),
        ),
        Section(ThingKind.TABLE, "Omens", parts=(secret("1. A tap runs brine.\n2. Gulls walk."),)),
    ),
)


def read(text):
    return read_outline(text, "Fallback")


def visible(outline):
    return "\n".join(f"{part.title}\n{plain_words(part.shown)}" for part in (outline.opening, *outline.sections))


@pytest.mark.parametrize("text", [PLAIN, OBSIDIAN, GOOGLE_DOCS, NOTEPAD], ids=["plain", "obsidian", "docs", "notepad"])
def test_each_editors_file_reads_the_same(text):
    outline = read(text)
    assert outline == SALT_HOUSE
    assert not outline.problems


def test_things_settings_and_pictures_know_their_lines():
    kitchen, footprints, *_ = read(PLAIN).sections
    assert (kitchen.line, kitchen.parts[1].line, footprints.settings[0].line) == (9, 11, 16)


# HUSH must stay out of sight and be kept; OPEN must be shown.
CORNERS = [
    "> OPEN\nHUSH",
    "> OPEN\nHUSH\n---",
    "> OPEN\nHUSH\n===",
    "> OPEN\u2028HUSH",
    "It was HUSH.\n---\n> OPEN",
    "HUSH\nHUSH\n---\n> OPEN",
    "> OPEN <!-- HUSH --> OPEN %% HUSH %%",
    "> <!-- HUSH\n> HUSH --> OPEN",
    "> OPEN \\<\\!-- HUSH \\--\\>",
    "<!--\n\n## HUSH\n\n> HUSH\n\n-->\n> OPEN",
    "x %%\n## HUSH\n> HUSH\n%%\n> OPEN",
    "> OPEN\n\n%%\n## HUSH\n> HUSH",
    "<!-- x --> > HUSH\n\n> OPEN",
    "## OPEN <!-- HUSH -->",
    "> [!gm] HUSH\n> HUSH\n>\n> HUSH\n\n> OPEN",
    "> [!gm]\nlazy\n> HUSH\n<!-- x -->\n> HUSH\n\n> OPEN",
    "> OPEN\n> [!warning]- HUSH\n> HUSH",
    "> [!quote]\n> OPEN\n> > [!gm]\n> > HUSH\n> HUSH\n>\n> OPEN",
    "> [!gm]\n> > [!quote]\n> > HUSH\n>\n> HUSH\n\n> OPEN",
    "> OPEN\n> - > [!gm]\n>   > HUSH",
    "\\> \\[\\!gm\\]\n\n\\> HUSH\n\nplain\n\n\\> OPEN",
    "\\> HUSH\n\n> OPEN",
    "```\n> HUSH\n# HUSH\n%%\n```\n> OPEN",
    "````\n```\n> HUSH\n````\n> OPEN",
    "> OPEN\n\n~~~\n> HUSH",
    "    > HUSH\n\n> OPEN",
    "- item\n  > HUSH\n- > HUSH\n\n> OPEN",
    "- " * 40 + "HUSH\n\n> OPEN",
    '[a]: https://HUSH.org "HUSH"\n---\n> [OPEN][a]',
    "> OPEN[^HUSH]\n\n[^HUSH]: HUSH\n\n    > HUSH",
    "> [^1]: HUSH\n> HUSH\n>\n>     HUSH\n\n> OPEN",
    "> OPEN^[HUSH [HUSH]\n> HUSH]",
    "> [[HUSH|OPEN]] [[HUSH/OPEN#HUSH]]",
    "> OPEN [[HUSH|x",
    '> [OPEN](HUSH_(1).md "HUSH :) HUSH")',
    '> OPEN ![HUSH\n> HUSH](a.png "HUSH") ![[b.png|HUSH]] [![HUSH](c.png)](https://HUSH.org)',
    '> OPEN <img alt="HUSH" src="a.png"> <a href="https://HUSH.org" title="> x">OPEN</a>',
    '> OPEN <span style="display:none">HUSH</span>',
    "> OPEN\n> Check: HUSH\n> **Stakes:**\n> - HUSH",
    "<aside>\n💡\n\n## HUSH\n\n> HUSH\n\n</aside>\n\n> OPEN",
    "<div><div>\n\n</div>\n\n> HUSH\n\n</div>\n\n> OPEN",
    "> OPEN ||HUSH\n> HUSH|| OPEN",
    "||\n> HUSH\n||\n\n> OPEN",
    "| HUSH || b |\n\n> OPEN",
]


@pytest.mark.parametrize("body", CORNERS)
def test_secrets_fail_shut(body):
    outline = read(f"# Case\n\n## Clue: Thing\n\n{body}\n")
    assert "HUSH" not in visible(outline)
    assert visible(outline).count("OPEN") == body.count("OPEN")
    assert sum((each.shown + each.secret).count("HUSH") for each in outline.sections) == body.count("HUSH")
    assert read(write_outline(outline)) == outline


def test_all_above_the_title_is_secret():
    outline = read("---\n# draft\nvillain: >\n  butler\n---\n> early\n\n# Case\n> Welcome")
    assert (outline.title, outline.opening.shown, outline.opening.secret) == ("Case", "Welcome", "early")
    assert [problem.line for problem in outline.problems] == [6]


def test_a_file_that_does_not_name_the_case_takes_its_own_name():
    assert read("> Hello\n\nHush").opening == Section(
        ThingKind.NOTE, "Fallback", None, (shown("Hello"), secret("Hush"))
    )
    assert read("") == Outline(Section(ThingKind.NOTE, "Fallback"))
    outline = read("# Clue: Knife\n> Bloody")
    assert outline == Outline(
        Section(ThingKind.NOTE, "Fallback"), (Section(ThingKind.CLUE, "Knife", None, (shown("Bloody"),)),)
    )


def test_a_heading_in_a_quote_is_shown_text():
    outline = read("# Case\n> ## Gazette\n> #### Drowned")
    assert (outline.opening.shown, outline.sections) == ("**Gazette**\n**Drowned**", ())


def test_a_picture_is_as_secret_as_its_line():
    outline = read("# Case\n> ![](a%20b.png) <!-- ![](c.png) -->\n![](d.png)\n\n> [!gm]\n> ![[e.png]]")
    assert [(part.picture, part.quoted) for part in outline.pictures()] == [
        ("a b.png", True),
        *[(name, False) for name in ("c.png", "d.png", "e.png")],
    ]


def test_passages_keep_their_order_through_an_export():
    case, _ = read_case(
        read("# Case\nAsk.\n\n> One.\n>\n> Two.\n\n![](a.png)\n\nThen:\n- this\n- that\n\n> Three."), {"a.png": "a"}
    )
    thing = case.opening.thing
    assert (thing.text, thing.secret) == ("One.\n\nTwo.\n\nThree.", "Ask.\n\nThen:\n- this\n- that")
    assert thing.order == "sqqSsq"
    assert read_case(read(write_outline(outline_of(case))), {"pictures/a": "a"})[0] == case


def test_endings_are_a_kind():
    sections = read("# Case\n## Endings\n### Dawn\n## Ending: Morning").sections
    assert [(each.kind, each.title) for each in sections] == [(ThingKind.ENDING, "Dawn"), (ThingKind.ENDING, "Morning")]


def test_beats_stay_in_a_counters_secret_text_as_lines():
    case, _ = read_case(read("# Case\n## Counter: Tide\nSize: 6\nAt 2: Damp.\nAt 3: Wet.\n\n- **At 4:** Cold."), {})
    assert case.items[0].thing.secret == "At 2: Damp.\nAt 3: Wet.\n\n- **At 4:** Cold."


def test_a_key_is_text_on_a_kind_that_has_no_use_for_it():
    person, pregen = read("# Case\n## NPC: Ann\nDice: d8\n## Pregen: Bo\nArmor: 2\nGear:\nCheck: x").sections
    assert read("# Case\nCheck: Vision 10").opening.secret == "Check: Vision 10"
    assert (person.settings, person.secret) == ((), "Dice: d8")
    assert (pregen.settings, pregen.secret) == ((Setting(Key.ARMOUR, "2"),), "Gear:\nCheck: x")


def test_a_plural_heading_with_text_is_a_note_and_reaches_one_level():
    sections = read("# Case\n## People\nAll lie.\n### Ann\n#### Alibi\n### Clue 3: Ring").sections
    assert [(section.kind, section.title, section.parent, section.secret) for section in sections] == [
        (ThingKind.NOTE, "People", None, "All lie."),
        (ThingKind.PERSON, "Ann", 0, ""),
        (ThingKind.NOTE, "Alibi", 1, ""),
        (ThingKind.CLUE, "Ring", 0, "Clue 3:"),
    ]


def test_repeated_titles_stay_apart():
    outline = read("# Case\n## Loot\n## loot\n## Entity: Rat\n## Monster: rat")
    case, problems = read_case(outline, {})
    assert len(case.items) == 4 and case.items[2].identity != case.items[3].identity
    assert [problem.line for problem in problems] == [5]


def test_the_rest_of_an_overlong_title_is_secret_text():
    outline = read("# " + "word " * 20 + "the end")
    assert (outline.title, outline.opening.secret) == (" ".join(["word"] * 20), "the end")
    assert len(outline.problems) == 1


@pytest.mark.parametrize(
    ("most", "piece", "cause"),
    [(limits.CASE_THINGS, "## a\n", "1,000 things"), (limits.THING_TEXT, "a", "20,000 characters")],
)
def test_a_limit_can_be_reached_and_not_passed(most, piece, cause):
    assert read("# Case\n" + piece * most).title == "Case"
    with pytest.raises(Refusal, match=cause):
        read("# Case\n" + piece * (most + 1))
