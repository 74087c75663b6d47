"""Jot, on a card."""

import pytest

from engine import limits
from tests.flows.support.players import (
    AS_TEXT,
    CASE,
    MARKUP,
    begin,
    choose,
    exported,
    fill,
    forget,
    jot,
    split_off,
)
from tests.flows.support.screen import Thumb


@pytest.fixture(autouse=True)
async def case(table):
    await begin(table, "The quay", "Mrs Orde")


async def card(person, name="Mrs Orde"):
    return await person("case show", name=name)


async def test_a_jot_is_signed_and_reaches_open_cards(table):
    bens = await card(table.ben)
    own = await jot(table.ada, "Mrs Orde", "She lies")
    assert own.private and "Her hands shake" in own and "*ada:* She lies" in own and not own.also
    assert "*ada:* She lies" in bens and "She lies" in await card(table.gm)
    await table.ada("undo")
    assert "She lies" not in bens and "She lies" not in own


async def test_each_jot_is_read_only_by_those_it_is_for(table):
    await jot(table.ada, "Mrs Orde", "qzxmine", visibility="private")
    thumb = Thumb(table, shown=await card(table.gm))
    await thumb.tap("More")
    await thumb.fill("Jot", text="qzxours")
    assert "saved, for Overseers" in thumb.shown and "Mrs Orde" in thumb.shown
    for person, readable in ((table.ada, {"qzxmine"}), (table.ben, set()), (table.gm, {"qzxours"})):
        for word in ("qzxmine", "qzxours"):
            assert ("Mrs Orde" in await person("note search", query=word)) == (word in readable)
    assert "qzx" not in await card(table.ben) and "Jots" not in (await card(table.ben)).buttons


async def test_the_undo_of_a_private_jot_is_its_authors_alone_and_can_be_redone(table):
    await jot(table.ada, "Mrs Orde", "qzxmine", visibility="private")
    undone = await table.ada("undo")
    assert undone.private and not undone.also and "jot" not in await table.gm("history")
    await table.ada.tap(undone, "Redo")
    assert "qzxmine" in await card(table.ada)


async def test_a_jot_on_what_one_group_found_stays_with_them(table):
    there = await split_off(table)
    await there("note reveal", note="The ledger")
    await jot(table.ada.at(there.channel), "The ledger", "qzxtorn")
    assert "None found" in await table.ben("note search", query="qzxtorn")
    await table.gm("note reveal", note="The ledger")
    assert "qzxtorn" in await card(table.ben, "The ledger")


async def test_a_jot_outlasts_a_restart_and_a_load_and_only_its_author_deletes_it(table):
    form = await table.ada.tap(await card(table.ada), "Jot")
    await table.restart()
    assert "She lies" in await table.ada.submit(form, text="She lies")
    edited = ("case.md", CASE.replace("Her hands", "Her knees").encode())
    await table.gm.tap(await table.gm("case load", file=edited), "Update")
    bens = await table.ben.tap(await card(table.ben), "Jots")
    assert "She lies" in bens and not bens.menus
    own = await table.ada.tap(await card(table.ada), "Jots")
    stale = own.as_posted
    assert "No jots" in await choose(table.ada, own, "She lies")
    await table.refused(choose(table.ada, stale, "She lies"), "no longer there")
    await table.ada("undo")
    assert "She lies" in bens


async def test_a_double_tap_deletes_one_jot(table):
    for text in ("One", "Two"):
        shown = await jot(table.ada, "Mrs Orde", text)
    page = (await table.ada.tap(shown, "Jots")).as_posted
    await choose(table.ada, page, "One")
    await table.refused(choose(table.ada, page, "One"), "no longer there")
    assert "Two" in shown and "One" not in shown


async def test_a_jot_on_what_has_been_taken_back_is_refused(table):
    await table.gm("entity reveal", who="The Pilot")
    assert "He limps" in await jot(table.ada, "The Pilot", "He limps")
    form = await table.ada.tap(await card(table.ada, "The Pilot"), "Jot")
    await table.gm("undo")
    assert "no longer in the case" in await table.ada.submit(form, text="Again")


async def test_a_jot_stays_text_everywhere(table):
    own = await jot(table.ada, "Mrs Orde", MARKUP)
    views = [own, await table.ben.tap(await card(table.ben), "Jots"), await card(table.gm), await table.ben("recap")]
    for shown in [*views, await table.ben("note search", query="everyone")]:
        assert AS_TEXT in shown.text and "\n# h" not in shown.text


async def test_jots_are_limited_and_a_card_shows_the_latest(table):
    shown = await card(table.ada)
    for number in range(limits.JOTS_ON_A_THING):
        shown = await fill(table.ada, shown, "Jot", text=f"Thought {number} " + "x" * 400)
    assert "17 earlier" in shown and "Thought 19" in shown and "Thought 16" not in shown
    assert "The limit is 20" in await fill(table.ada, shown, "Jot", text="More")
    assert "Thought 17" in await table.ada.tap(await table.ada.tap(shown, "Jots"), "Older")


async def test_jots_are_exported_and_forgotten(table):
    await jot(table.ada, "Mrs Orde", "qzxtable")
    await jot(table.ada, "Mrs Orde", "qzxmine", visibility="private")
    await table.ada("undo")
    _, data = await exported(table)
    assert b"qzxtable" in data and b"qzxmine" not in data
    await forget(table.ada)
    assert "qzxtable" not in str(table.stored()) and "qzxmine" not in str(table.stored())


async def test_a_person_who_returns_offers_the_overseer_the_earlier_card(table):
    await jot(table.ada, "Mrs Orde", "She lies")
    await begin(table, case="# High Water\n> Again.\n## Person: Mrs Orde\n> Older now.")
    thumb = Thumb(table, shown=await card(table.gm))
    assert "Older now" in thumb.shown
    await thumb.pick("The earlier card")
    assert "She lies" in thumb.shown and "The earlier card" not in thumb.offered
