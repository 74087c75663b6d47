"""/give, Give… and Take."""

import pytest

from engine import limits
from tests.flows.split.test_place import all_said
from tests.flows.support.players import CASE, begin, exported, fill, forget, split_off

KEY = "A brass key"


@pytest.fixture(autouse=True)
async def kit(table):
    await table.ada("investigator edit", gear="Rope, Candle, Candle, **Knife**", weapons="Knife")


async def gear(table, name):
    return list((await table.being(name)).gear)


async def key(person):
    return await person("case show", name=KEY)


async def test_a_gift_is_one_action_which_its_giver_can_undo(table):
    given = await table.ada("give", item="cand", to="ben")
    assert (given.private, given.plain) == (False, "Ada gives Ben: Candle")
    assert (await gear(table, "Ada")).count("Candle") == 1 and await gear(table, "Ben") == ["Candle"]
    await table.refused(table.ben.tap(given, "Undo"), "Only an Overseer")
    await table.ada("undo")
    assert (await gear(table, "Ada")).count("Candle") == 2 and await gear(table, "Ben") == []


async def test_a_weapon_is_told_from_gear_of_its_name(table):
    assert await table.ada.suggested("give", "item", "kni") == ["**Knife**", "Knife (weapon)"]
    assert await table.ada.suggested("give", "to") == ["Ben", "Cleo"]
    await table.ada("give", item="Knife (weapon)", to="Ben")
    assert [len((await table.being(name)).weapons) for name in ("Ada", "Ben")] == [0, 1]
    assert "\\*\\*Knife\\*\\*" in (await table.ada("give", item="knife", to="Ben")).text
    await table.ada("investigator edit", weapons="Knife")
    await table.refused(table.ada("give", item="Knife", to="Ben"), "Ben has a weapon called Knife")


async def test_a_gift_that_cannot_be_made_changes_nothing(table):
    await table.refused(table.ada("give", item="Lamp", to="Ben"), "no item of Ada's called")
    await table.refused(table.ada("give", item="Rope", to="Ada"), "has it already")
    await table.refused(table.ben("give", item="Rope", to="Ben", who="Ada"), "not yours")
    await table.ben("investigator edit", gear=", ".join(f"Pebble {n}" for n in range(limits.GEAR)))
    await table.refused(table.ada("give", item="Rope", to="Ben"), "the limit")
    await split_off(table)
    await table.refused(table.ada("give", item="Rope", to="Cleo"), "Cleo is not with Ada")


async def test_a_gift_that_was_passed_on_cannot_be_taken_back_alone(table):
    await table.ada("give", item="Rope", to="Ben")
    await table.ben("give", item="Rope", to="Cleo")
    await table.refused(table.ada("undo"), "depended")


async def test_the_form_gives_after_a_restart_and_only_what_is_still_there(table):
    sheet, to = await table.ada("sheet"), str((await table.being("Ben")).id)
    form, stale = await table.ada.tap(sheet, "Give…"), await table.ada.tap(sheet, "Give…")
    await table.restart()
    assert "Ada gives Ben: Rope" in await table.ada.submit(form, item="Rope", to=to)
    assert "no item of Ada's" in await table.ada.submit(stale, item="Rope", to=to)
    assert await gear(table, "Ben") == ["Rope"] and "Give…" not in (await table.cleo("sheet")).buttons


async def test_taken_evidence_is_among_gear_and_its_card_says_who_has_it(table):
    await begin(table, KEY)
    adas, bens = await key(table.ada), await key(table.ben)
    assert (await table.ada.tap(adas, "Take")).plain == f"Ada takes: {KEY}"
    await table.refused(table.ada.tap(adas.as_posted, "Take"), "already")
    await table.refused(table.ben.tap(bens.as_posted, "Take"), "Ada has that already")
    assert "Ada has it" in bens and "Take" not in bens.buttons and KEY in await table.ben("sheet", who="Ada")
    await table.gm.tap(await table.gm("case load", file=("c.md", CASE.replace("warm", "cold").encode())), "Update")
    await table.restart()
    assert "Ada has it" in await key(table.gm)
    await fill(table.ada, await table.ada("sheet"), "Give…", item=KEY, to=str((await table.being("Ben")).id))
    card = await key(table.ben)
    assert KEY not in await table.ada("sheet") and "Ben has it" in card
    await table.ben.tap(card, "Put down")
    assert "has it" not in card and "Take" in card.buttons


async def test_evidence_that_the_table_lacks_stays_secret_until_it_is_handed_over(table):
    await begin(table)
    await table.gm("note reveal", note=KEY, to="Ada")
    assert (await table.ada.tap(await key(table.ada), "Take")).private
    assert KEY in await table.ada("sheet") and KEY not in await table.ben("sheet", who="Ada")
    assert (await table.ada("give", item="brass", to="Ben")).private
    assert "It is warm" in await key(table.ben) and KEY in await table.ben("sheet")
    seen = [await table.cleo(*command) for command in (["history"], ["recap"], ["case show"])]
    assert "brass" not in "".join([all_said(table, table.gm), *(each.plain for each in seen)])
    await table.ada("undo")
    assert "brass" not in await table.ben("case show") and KEY in await table.ada("sheet")


async def test_what_one_group_takes_is_told_only_there(table):
    await begin(table)
    there = await split_off(table)
    await there("note reveal", note=KEY)
    ada = table.ada.at(there.channel)
    await ada.tap(await key(ada), "Take")
    assert "Ada takes" in all_said(table, there) and "brass" not in all_said(table, table.gm)


async def test_to_undo_its_reveal_takes_the_evidence_back_too(table):
    await begin(table)
    revealed = (await table.gm("note reveal", note=KEY)).public
    await table.ada.tap(await key(table.ada), "Take")
    assert "depended on" in await table.gm.tap(revealed, "Undo")


async def test_take_ends_with_its_investigation(table):
    await begin(table, KEY)
    stale = (await key(table.ada)).as_posted
    await table.gm("campaign new-investigation", name="Later")
    await table.refused(table.ada.tap(stale, "Take"), "Play has moved on")


async def test_who_has_it_is_exported_and_forgotten(table):
    await begin(table, KEY)
    await table.ada.tap(await key(table.ada), "Take")
    await table.ada("give", item="Rope", to="Ben")
    assert b'"carried"' in (await exported(table))[1]
    await forget(table.ada)
    assert "Take" in (await key(table.ben)).buttons and b'"carried"' not in (await exported(table))[1]
    assert "Rope" not in await table.ben("history") and await gear(table, "Ben") == ["Rope"]
