import re

import pytest

from bot.results.hooks import Addition
from bot.wording.events import BeingWording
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


def test_the_architecture_names_only_files_and_methods_that_exist():
    page = (DOCS / "architecture.md").read_text(encoding="utf-8")
    paths = re.findall(r"`((?:bot|cogs|engine|tests)/[\w./]+)`", page)
    assert paths and not [path for path in paths if not (DOCS.parent / path).exists()]
    bases = {"BeingWording": BeingWording, "Addition": Addition}
    overridden = re.findall(r"^class \w+\((\w+).*:\n    def (\w+)", page, re.MULTILINE)
    assert overridden and not [method for base, method in overridden if not hasattr(bases[base], method)]
