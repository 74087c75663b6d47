"""What holds of reading and writing any case file, tried on random text."""

import random
import re
from dataclasses import replace

import pytest

from engine.model.fields import clean_text
from engine.model.passages import split_text
from engine.parsing.cases.outline import Outline, Section, SectionPart, Setting, ThingKind
from engine.parsing.cases.vaults import read_vault
from engine.parsing.cases.vocabulary import KEYS_OF
from engine.parsing.cases.writing import write_outline
from tests.engine.parsing.test_cases import read

MARKS = [
    *"\n\n\n\n   \t\r\\>#*_`|%&<[]()!^-=:~{}\"'\xa0\u2028\x85é",
    *["\n\n", "\n> ", "\n## ", "<!--", "-->", "%%", "||", "```", "~~~", "---", "[!gm]", "[!quote]", "![", "](", "[["],
    *["]]", "<div>", "</div>", "<br>", "&amp;", "&#62;", "Dice: d8", "Check:", "Clue: ", "Places", " (NPC)", "- "],
    *["1. ", "word", "a.png", "[a]: ", "inline:1", "{#a}", "####", "<img src=a>"],
    *["==", "::", ":::", "{{note", "}}", "#tag", "GM:", "Note:", "Read aloud:", ">!", "—>", "\u200b", "Tab 1", "Stats"],
    *["<p>", "<td>", "<style>", "</style>", '<div class="description">', "[[word]]", "[[word|a]]", "{% a %}", "+++"],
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

    def one_line():
        return " ".join(jumble(rng, 4).split()) or "word"

    def section(kind, parent):
        keys = sorted(KEYS_OF[kind])
        settings = tuple(Setting(key, one_line()) for key in rng.sample(keys, min(2, len(keys))))
        # A line is kept without the space at its end.
        texts = ("\n".join(line.rstrip() for line in clean_text(jumble(rng, 12)).split("\n")) for _ in range(3))
        parts = [SectionPart(rng.random() < 0.5, passage) for text in texts for passage in split_text(text)]
        parts += [SectionPart(rng.random() < 0.5, picture=jumble(rng, 3))] * rng.randint(0, 2)
        return Section(kind, one_line(), parent, tuple(parts), settings)

    for _ in range(200):
        sections, parents = [], [None]
        for at in range(10):
            if rng.random() < 0.2:
                del parents[rng.randint(1, len(parents)) :]
            sections.append(section(rng.choice(list(ThingKind)), parents[-1]))
            parents.append(at)
        outline = Outline(replace(section(ThingKind.NOTE, None), settings=()), tuple(sections))
        again = read(write_outline(outline))
        for written, got in zip((outline.opening, *sections), (again.opening, *again.sections), strict=True):
            assert (got.parts, got) == (written.parts, written)


def as_one_file(lines):
    return read("\n".join(lines))


def as_a_vault(lines):
    return read_vault(
        {"V.md": "\n".join(lines[:4]), "Clues/a.md": "\n".join(lines[4:8]), "b/b.md": "\n".join(lines[8:])}, "V.zip"
    )


@pytest.mark.parametrize("reader", [as_one_file, as_a_vault])
def test_no_line_that_is_not_quoted_is_ever_shown_or_lost(reader):
    rng = random.Random(3)
    starts = ["", "", "> ", "> ", ">> ", "## ", "- ", "  ", "    ", "1. ", "<!-- ", "%% ", "[^1]: ", "- > ", "<p>"]
    # A box that says to read it aloud is as good as a quote, and a style sheet has no words.
    marks = [mark for mark in MARKS if mark.splitlines() == [mark] and mark not in "##> \t"]
    marks = [mark for mark in marks if "description" not in mark and "style" not in mark]
    count = 0
    for _ in range(600):
        lines = [
            rng.choice(starts) + f"w{at}w " + "".join(rng.choices(marks, k=rng.randint(0, 2))) + rng.choice(["", "\n"])
            for at in range(12)
        ]
        outline = reader(lines)
        for part in (outline.opening, *outline.sections):
            for at in re.findall(r"w(\d+)w", part.shown):
                assert lines[int(at)].startswith(">"), lines
                count += 1
            for at in re.findall(r"w(\d+)w", part.title):
                assert lines[int(at)].startswith("#"), lines
        assert len(set(re.findall(r"w\d+w", repr(outline)))) == len(lines), lines
    assert count > 300


def test_any_vault_gives_an_outline_that_survives_being_written():
    rng = random.Random(4)
    names = ["word", "Clues", "NPC: word", "Stats", "index", "_", "a b " + "0" * 32]
    for _ in range(300):
        texts = {"/".join(rng.choices(names, k=rng.randint(1, 3))) + ".md": jumble(rng, 30) for _ in range(4)}
        outline = read_vault(texts, "word.zip")
        assert read(write_outline(outline)) == outline, texts
