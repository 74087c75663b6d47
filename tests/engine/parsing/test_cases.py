"""Reading and writing a case file."""

import random
import re
from dataclasses import replace

import pytest

from bot.features.rules.topics import Kind
from engine import limits
from engine.errors import Refusal
from engine.parsing.cases.meaning import read_case
from engine.parsing.cases.outline import Key, Outline, PictureReference, Section, Setting
from engine.parsing.cases.reading import read_outline
from engine.parsing.cases.vocabulary import KEYS_OF
from engine.parsing.cases.writing import write_outline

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
> The second [[letter]] was damp.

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

SALT_HOUSE = Outline(
    Section(Kind.NOTE, "The Salt House", None, "The second letter was damp.", "Her lodger drowned in 1974!"),
    (
        Section(
            Kind.PLACE,
            "The kitchen",
            shown="Salt has drifted.",
            secret="The door is behind the dresser.",
            shown_pictures=(PictureReference("kitchen.png"),),
        ),
        Section(Kind.CLUE, "Footprints", 0, "They go into the wall.", settings=(Setting(Key.CHECK, "Vision 10"),)),
        Section(
            Kind.ENTITY,
            "The Lodger",
            settings=(
                Setting(Key.DICE, "d12"),
                Setting(Key.POWER, "Dirge: Will Power 12"),
                Setting(Key.POWER, "Drown: Brawling 9"),
            ),
        ),
        Section(Kind.TABLE, "Omens", secret="1. A tap runs brine.\n2. Gulls walk."),
    ),
)


def read(text):
    return read_outline(text, "Fallback")


def visible(outline):
    return "\n".join(f"{part.title}\n{part.shown}" for part in (outline.opening, *outline.sections))


@pytest.mark.parametrize("text", [PLAIN, OBSIDIAN, GOOGLE_DOCS, NOTEPAD], ids=["plain", "obsidian", "docs", "notepad"])
def test_each_editors_file_reads_the_same(text):
    outline = read(text)
    assert outline == SALT_HOUSE
    assert not outline.problems


def test_things_settings_and_pictures_know_their_lines():
    kitchen, footprints, *_ = read(PLAIN).sections
    assert (kitchen.line, kitchen.shown_pictures[0].line, footprints.settings[0].line) == (9, 11, 16)


# SECRET must stay out of sight and be kept; OPEN must be shown.
CORNERS = [
    "> OPEN\nSECRET",
    "> OPEN\nSECRET\n---",
    "> OPEN\nSECRET\n===",
    "> OPEN\u2028SECRET",
    "It was SECRET.\n---\n> OPEN",
    "SECRET\nSECRET\n---\n> OPEN",
    "> OPEN <!-- SECRET --> OPEN %% SECRET %%",
    "> <!-- SECRET\n> SECRET --> OPEN",
    "> OPEN \\<\\!-- SECRET \\--\\>",
    "<!--\n\n## SECRET\n\n> SECRET\n\n-->\n> OPEN",
    "x %%\n## SECRET\n> SECRET\n%%\n> OPEN",
    "> OPEN\n\n%%\n## SECRET\n> SECRET",
    "<!-- x --> > SECRET\n\n> OPEN",
    "## OPEN <!-- SECRET -->",
    "## [[SECRET|OPEN]]",
    "> [!gm] SECRET\n> SECRET\n>\n> SECRET\n\n> OPEN",
    "> [!gm]\nlazy\n> SECRET\n<!-- x -->\n> SECRET\n\n> OPEN",
    "> OPEN\n> [!warning]- SECRET\n> SECRET",
    "> [!quote]\n> OPEN\n> > [!gm]\n> > SECRET\n> SECRET\n>\n> OPEN",
    "> [!gm]\n> > [!quote]\n> > SECRET\n>\n> SECRET\n\n> OPEN",
    "> OPEN\n> - > [!gm]\n>   > SECRET",
    "\\> \\[\\!gm\\]\n\n\\> SECRET\n\nplain\n\n\\> OPEN",
    "\\> SECRET\n\n> OPEN",
    "```\n> SECRET\n# SECRET\n%%\n```\n> OPEN",
    "````\n```\n> SECRET\n````\n> OPEN",
    "> OPEN\n\n~~~\n> SECRET",
    "    > SECRET\n\n> OPEN",
    "- item\n  > SECRET\n- > SECRET\n\n> OPEN",
    "> OPEN\n\n- item\n  ## SECRET\n\n> SECRET",
    "- " * 40 + "SECRET\n\n> OPEN",
    '[a]: SECRET "SECRET"\n---\n> [OPEN][a]',
    "> [a]: SECRET\n> 'SECRET'\n>\n> OPEN",
    "> OPEN[^SECRET]\n\n[^SECRET]: SECRET\n\n  > SECRET",
    "> [^1]: SECRET\n> SECRET\n>\n>     SECRET\n>\n> OPEN",
    "> OPEN^[SECRET [SECRET]\n> SECRET]",
    "> [[SECRET|OPEN]] [[SECRET/OPEN#SECRET]] ![[SECRET]]",
    "> OPEN [[SECRET|x",
    '> [OPEN](SECRET_(1).md "SECRET :) SECRET")',
    '> OPEN ![SECRET\n> SECRET](a.png "SECRET") ![[b.png|SECRET]] [![SECRET](c.png)](SECRET)',
    "> OPEN ![SECRET][SECRET] ![SECRET](SECRET",
    '> OPEN <img alt="SECRET" src="a.png"> <a href="SECRET" title="> SECRET">OPEN</a>',
    '> OPEN <span style="display:none">SECRET</span>',
    "> OPEN\n> Check: SECRET\n> **Stakes:**\n> - SECRET",
    "<aside>\n💡\n\n## SECRET\n\n> SECRET\n\n</aside>\n\n> OPEN",
    "<div><div>\n\n</div>\n\n> SECRET\n\n</div>\n\n> OPEN",
    "<center>\n> SECRET\n\n> OPEN",
    "> OPEN\n\n<center>\n## SECRET\n\n> SECRET",
    "> OPEN ||SECRET\n> SECRET|| OPEN",
    "||\n> SECRET\n||\n\n> OPEN",
    "| SECRET || b |\n\n> OPEN",
]


@pytest.mark.parametrize("body", CORNERS)
def test_secrets_fail_shut(body):
    outline = read(f"# Case\n\n## Clue: Thing\n\n{body}\n")
    assert "SECRET" not in visible(outline)
    assert visible(outline).count("OPEN") == body.count("OPEN")
    assert sum(section.secret.count("SECRET") for section in outline.sections) == body.count("SECRET")
    assert read(write_outline(outline)) == outline


def test_front_matter_and_all_above_the_first_heading_is_secret():
    outline = read("---\n# draft\nvillain: >\n  butler\n---\n> early\n\n# Case\n> Welcome")
    assert (outline.title, outline.opening.shown) == ("Case", "Welcome")
    assert outline.opening.secret == "---\n# draft\nvillain: >\n  butler\n---\n> early"
    assert [problem.line for problem in outline.problems] == [6]


def test_a_file_that_does_not_name_the_case_takes_the_fallback():
    assert read("> Hello\n\nHush").opening == Section(Kind.NOTE, "Fallback", None, "Hello", "Hush")
    assert read("") == Outline(Section(Kind.NOTE, "Fallback"))
    outline = read("# Clue: Knife\n> Bloody")
    assert outline == Outline(Section(Kind.NOTE, "Fallback"), (Section(Kind.CLUE, "Knife", shown="Bloody"),))


def test_a_heading_in_a_quote_is_shown_text():
    outline = read("# Case\n> ## Gazette\n> #### Drowned")
    assert (outline.opening.shown, outline.sections) == ("## Gazette\n**Drowned**", ())


def test_a_picture_is_as_secret_as_its_line():
    opening = read("# Case\n> ![](a%20b.png) <!-- ![](c.png) -->\n![](d.png)\n\n> [!gm]\n> ![[e.png]]").opening
    assert [picture.target for picture in opening.shown_pictures] == ["a b.png"]
    assert [picture.target for picture in opening.secret_pictures] == ["c.png", "d.png", "e.png"]


def test_a_key_is_text_on_a_kind_that_has_no_use_for_it():
    person, pregen = read("# Case\n## NPC: Ann\nDice: d8\n## Pregen: Bo\nArmor: 2\nGear:\nCheck: x").sections
    assert read("# Case\nCheck: Vision 10").opening.secret == "Check: Vision 10"
    assert (person.settings, person.secret) == ((), "Dice: d8")
    assert (pregen.settings, pregen.secret) == ((Setting(Key.ARMOUR, "2"),), "Gear:\nCheck: x")


def test_a_plural_heading_with_text_is_a_note_and_reaches_one_level():
    sections = read("# Case\n## People\nAll lie.\n### Ann\n#### Alibi\n### Clue 3: Ring").sections
    assert [(section.kind, section.title, section.parent, section.secret) for section in sections] == [
        (Kind.NOTE, "People", None, "All lie."),
        (Kind.PERSON, "Ann", 0, ""),
        (Kind.NOTE, "Alibi", 1, ""),
        (Kind.CLUE, "Ring", 0, "Clue 3:"),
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


MARKS = [
    *"\n\n\n\n   \t\r\\>#*_`|%&<[]()!^-=:~{}\"'\xa0\u2028\x85é",
    *["\n\n", "\n> ", "\n## ", "<!--", "-->", "%%", "||", "```", "~~~", "---", "[!gm]", "[!quote]", "![", "](", "[["],
    *["]]", "<div>", "</div>", "<br>", "&amp;", "&#62;", "Dice: d8", "Check:", "Clue: ", "Places", " (NPC)", "- "],
    *["1. ", "word", "a.png", "[a]: ", "inline:1", "{#a}", "####", "<img src=a>"],
]


def jumble(rng, most):
    return "".join(rng.choices(MARKS, k=rng.randint(1, most)))


def test_any_text_gives_an_outline_that_survives_being_written():
    rng = random.Random(1)
    for _ in range(1_000):
        text = jumble(rng, 60)
        outline = read(text)
        assert read(write_outline(outline)) == outline, text


def test_whatever_users_type_is_read_back_the_same():
    rng = random.Random(2)

    def section(kind, parent):
        keys = sorted(KEYS_OF[kind])
        settings = tuple(Setting(key, jumble(rng, 4)) for key in rng.sample(keys, min(2, len(keys))))
        pictures = [(PictureReference(jumble(rng, 3)),) * rng.randint(0, 2) for _ in range(2)]
        return Section(kind, jumble(rng, 4), parent, jumble(rng, 10), jumble(rng, 10), settings, *pictures)

    for _ in range(200):
        sections, parents = [], [None]
        for at in range(10):
            if rng.random() < 0.2:
                del parents[rng.randint(1, len(parents)) :]
            sections.append(section(rng.choice(list(Kind)), parents[-1]))
            parents.append(at)
        outline = Outline(replace(section(Kind.NOTE, None), settings=()), tuple(sections))
        again = read(write_outline(outline))
        for written, got in zip((outline.opening, *sections), (again.opening, *again.sections), strict=True):
            assert got == written


def test_no_line_that_is_not_quoted_is_ever_shown_or_lost():
    rng = random.Random(3)
    starts = ["", "", "> ", "> ", ">> ", "## ", "- ", "  ", "    ", "1. ", "<!-- ", "%% ", "[^1]: ", "- > ", "<p>"]
    marks = [mark for mark in MARKS if mark.splitlines() == [mark] and mark not in "##> \t"]
    shown = 0
    for _ in range(1_000):
        lines = [
            rng.choice(starts) + f"w{at}w " + "".join(rng.choices(marks, k=rng.randint(0, 2))) + rng.choice(["", "\n"])
            for at in range(12)
        ]
        outline = read("\n".join(lines))
        for part in (outline.opening, *outline.sections):
            for at in re.findall(r"w(\d+)w", part.shown):
                assert lines[int(at)].startswith(">"), lines
                shown += 1
            for at in re.findall(r"w(\d+)w", part.title):
                assert lines[int(at)].startswith("#"), lines
        assert len(set(re.findall(r"w\d+w", repr(outline)))) == len(lines), lines
    assert shown > 500
