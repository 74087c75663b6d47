"""Preparation belongs to the campaign, and a private note to its author."""

import pytest

from engine.model.notes import Note
from tests.flows.privacy.test_forget import all_history, forget, traces
from tests.flows.sheets.test_investigator import exported

CASE = "# The Mill\n\n> Rain.\n\n## Places\n\n### The loft\n\n> Dust.\n\nA trapdoor.\n"


async def second_overseer(table):
    zoe = table.person("zquser")
    await table.gm("campaign overseer", who=zoe)
    return zoe


async def begin(person):
    await person.tap(await person("case load", file=("mill.md", CASE.encode())), "Begin")


async def test_forget_takes_only_the_name_off_what_an_overseer_prepared(table):
    zoe = await second_overseer(table)
    await begin(zoe)
    await zoe("note reveal", note="The loft")
    await zoe("note add", title="The miller", text="He lies", visibility="overseer")
    await zoe("note add", text="zqdiary", visibility="private")
    await zoe("counter add", name="Doom", size=6)
    await table.gm("campaign overseer", who=zoe, action="remove")
    await forget(zoe)
    assert {note.title for note in (await table.game()).all(Note).values()} == {"The Mill", "The loft", "The miller"}
    assert "Dust" in await table.ada("case show", name="The loft")
    assert "by an Overseer" in await table.ada("case show", name="The loft")
    history = await all_history(table.gm)
    assert all(name in history for name in ("Doom", "The loft", "The Mill"))
    assert traces(table, zoe) == set()


async def test_what_is_left_of_a_forgotten_player_reads_in_plain_words(table):
    await table.ada("counter add", name="Zqbullets", size=6)
    await table.gm("note add", title="The key", text="Brass", visibility="overseer")
    await table.gm("note reveal", note="The key", to="Ada, Ben")
    await forget(table.ada)
    card, history = await table.gm("case show", name="The key"), await table.gm("history")
    assert "shown to Ben" in card and "unseen" not in card
    assert "A counter" in history and "****" not in history and "The key" in history
    assert traces(table, table.ada) == set()


async def test_a_removed_overseer_reads_only_what_a_player_does(table):
    zoe = await second_overseer(table)
    await zoe("note add", title="The miller", text="He lies", visibility="overseer")
    await zoe("note add", title="The wheel", text="It turns", secret="By itself", visibility="table")
    await zoe("note add", text="My diary", visibility="private")
    await table.gm("campaign overseer", who=zoe, action="remove")
    notes = await zoe("note list")
    assert "The wheel" in notes and "My diary" in notes and "miller" not in notes
    assert "By itself" not in await zoe("case show", name="The wheel")
    await table.refused(zoe("note edit", note="The wheel", text="It stops"), "")


async def test_a_note_that_is_made_private_leaves_its_case(table):
    zoe = await second_overseer(table)
    await begin(zoe)
    await zoe("note edit", note="The loft", secret="My own idea", visibility="private")
    for command in ("case export", "campaign export"):
        file = await exported(table.gm, command)
        assert b"The Mill" in file and b"own idea" not in file and b"Dust" not in file


async def test_the_question_counts_what_goes_and_what_stays(table):
    await table.gm("campaign overseer", who=table.ada)
    await begin(table.ada)
    await table.ada("note add", text="My diary", visibility="private")
    await table.ada("counter add", name="Bullets", size=6, who="Ada")
    question = await table.refused(table.ada("forget"), "Your own: 1 Investigator, 1 counter and 1 note")
    assert "without your name: 2 notes" in question


@pytest.mark.parametrize("commands", [[], ["next"], ["next", "undo"]])
async def test_a_go_keeps_its_buttons_when_the_overseer_who_began_it_is_forgotten(table, commands):
    await table.gm("entity add", name="Ghoul", hidden=False)
    table.roll(*(9, 8, 4, 2))
    go = await table.gm("phase", phase="Escalation")
    for command in commands:
        go = await table.gm(command)
    offered = [label for label in go.buttons if label not in ("Undo", "Redo")]
    assert "Check" in offered
    await forget(table.gm)
    assert go.buttons == offered
