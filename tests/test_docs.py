import re

import pytest

from scripts.reference import DOCS, PAGES, commands_page

WRITTEN = [DOCS.parent / "README.md", *sorted(DOCS.glob("*.md"))]


@pytest.mark.parametrize("name", PAGES)
def test_a_generated_page_is_current(name):
    assert (DOCS / name).read_text(encoding="utf-8") == PAGES[name](), "run python -m scripts.reference"


def test_every_link_between_pages_leads_to_a_file():
    links = [
        page.parent / target
        for page in WRITTEN
        for target in re.findall(r'(?:\]\(|src=")(?!http|#)([^)#"]+)', page.read_text(encoding="utf-8"))
    ]
    assert links and not [link for link in links if not link.exists()]


def test_every_command_in_the_first_evening_exists_with_those_options():
    sections = dict(re.findall(r"### /(.+)\n((?:(?!###).*\n)*)", commands_page()))
    shown = re.findall(r"`/([a-z -]+?)((?: \w+:[^`]*)?)`", (DOCS / "first-evening.md").read_text(encoding="utf-8"))
    assert shown
    for command, options in shown:
        assert command in sections or any(name.startswith(f"{command} ") for name in sections), command
        for option in re.findall(r" (\w+):(?! )", options):
            assert re.search(rf"- `\[?{option}\]?`", sections[command]), (command, option)
