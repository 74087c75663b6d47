"""What a case is called when its first heading is only a section, as in many published adventures."""

import pytest

from engine.parsing.cases.reading import read_outline
from engine.parsing.cases.writing import write_outline

SECTIONS = "## Background\n> The vicar did it.\n## The rim\nMoss."


@pytest.mark.parametrize(
    "top",
    [
        "---\nlayout: page\ntitle: The Well\n---",
        '---\nTitle: "The Well"  # not The Vicar\n---',
        "+++\ntitle = 'The Well'\n+++",
    ],
)
def test_a_title_on_top_names_the_case_and_the_first_section_stays_hidden(top):
    outline = read_outline(f"{top}\n{SECTIONS}", "the-well")
    assert (outline.title, outline.opening.shown) == ("The Well", "")
    assert [section.title for section in outline.sections] == ["Background", "The rim"]
    again = read_outline(write_outline(outline), "export")
    assert write_outline(again) == write_outline(outline)


@pytest.mark.parametrize(
    "text",
    [
        "---\ntitle: Draft 3\n---\n# The Well\n> Deep.\n## The rim",
        "---\ntitle: Draft 3\n---\n## The Well\n> Deep.\n### The rim",
        "---\ntitle: well\n---\n## The Well\n> Deep.\n## The rim",
        "# The Well\n> Deep.\n# Chapter 1\n# Places\n# Background",
        "# Tab 1\n\n# The Well\n> Deep.\n## The rim",
        "<div class='wide'>\n\n# The Well\n</div>\n\n> Deep.\n## The warden is the killer",
        "{{frontCover}}\n{{wide\n# The Well\n}}\n> Deep.\n\\page\n## The warden is the killer",
    ],
)
def test_a_first_heading_that_stands_over_the_rest_names_it(text):
    outline = read_outline(text, "notes")
    assert (outline.title, outline.opening.shown) == ("The Well", "Deep.")


@pytest.mark.parametrize(
    "text",
    [
        "# The warden is the killer\n> Deep.\n# The rim",
        "## The warden is the killer\n> Deep.\n## The rim",
        "<div class='plaque'>\n\n# The Well\n</div>\n\n## The warden is the killer\n> Deep.",
        '---\ntitle: ""\nvillain:\n  title: Vicar\n---\n## The warden is the killer\n> Deep.\n## The rim',
        "title: The vicar did it\n## The warden is the killer\n> Deep.",
        "# Background\n> Deep.\n## The rim",
    ],
)
def test_a_section_is_never_announced_as_the_case(text):
    outline = read_outline(text, "Old_Notes.md")
    assert (outline.title, outline.opening.shown, outline.sections[0].shown) == ("Old Notes", "", "Deep.")
    assert any("No heading names the case" in problem.message for problem in outline.problems)
