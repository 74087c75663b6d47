"""`veil proof` and `veil demo FILE`, as an author runs them."""

import os
import sys
from pathlib import Path

import pytest

import bot.sample
from bot.host.cli import main
from bot.host.demo import demo_table
from bot.messages.replies import File
from tests.engine.parsing.test_proofreading import CLEAN


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)


def test_the_sample_is_clean_with_its_pictures_beside_it(capsys):
    assert main(["proof", str(Path(bot.sample.__file__).with_name("case.md"))]) == 0
    out = capsys.readouterr().out
    assert out.startswith("All Present: no findings.") and "The chance that someone passes" in out
    assert not list(Path().iterdir())


def test_findings_come_worst_first_with_file_and_line(capsys):
    Path("salt.md").write_text(CLEAN.replace("Mrs Pryce", "Mrs Price").replace("Weapons:", "Wepons:"))
    assert main(["proof", "salt.md"]) == 1
    first, second, count, *_ = capsys.readouterr().out.splitlines()
    assert first.startswith("salt.md:36: “Wepons") and second.startswith("salt.md:12: “Price”")
    assert count == "The Salt House: 2 findings."


def test_a_notice_is_listed_but_is_no_finding(capsys):
    Path("salt.md").write_text(CLEAN.replace("> A bed.", "> A bed.\n\n> GM note: it is damp."))
    assert main(["proof", "salt.md"]) == 0
    assert "It is safe as it is.\nThe Salt House: no findings." in capsys.readouterr().out


def test_output_that_nobody_reads_to_its_end_is_no_error(capsys, monkeypatch):
    Path("salt.md").write_text(CLEAN)
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "w") as pipe:
        monkeypatch.setattr(sys, "stdout", pipe)
        main(["proof", "salt.md"])
    assert not capsys.readouterr().err


@pytest.mark.parametrize("typed", ["cellar.jpg", "celar.png"])
def test_a_missing_picture_is_given_the_near_name_beside_it(typed, capsys):
    Path("cellar.png").touch()
    Path("salt.md").write_text(CLEAN.replace("> A bed.", f"> A bed.\n>\n> ![]({typed})"), encoding="utf-8")
    assert main(["proof", "salt.md"]) == 1
    assert "Did you mean “cellar.png”?\nThe Salt House: 1 finding." in capsys.readouterr().out


def test_a_folder_is_a_vault(capsys):
    Path("Salt/Places").mkdir(parents=True)
    Path("Salt/Salt.md").write_text("> Come.")
    Path("Salt/Places/Hall.md").write_text("> Dry.\n\nSee [[Attic]].")
    assert main(["proof", "Salt"]) == 1
    assert capsys.readouterr().out.startswith(f"{Path('Salt/Places/Hall.md')}:3: The link to “Attic” leads nowhere.")


@pytest.mark.parametrize("command", ["proof", "demo"])
@pytest.mark.parametrize(("name", "cause"), [("gone.md", "No such file"), ("empty.md", "That file is empty")])
def test_a_file_that_cannot_be_read_is_named_with_the_cause(command, name, cause, capsys):
    Path("empty.md").write_text("\n")
    assert main([command, name]) == 1
    assert capsys.readouterr().err.startswith(f"{name}: {cause}")


@pytest.mark.parametrize("text", [CLEAN, "# The Salt House\n> Come."], ids=["one ready-made", "none"])
async def test_the_demo_begins_with_an_authors_case(text):
    async with demo_table(file=File("salt.md", text.encode())) as demo:
        said = [message.content for message in demo.channel.history()]
    assert "A new Investigation begins: **The Salt House**" in said and "Your case is loaded" in said[-1]
