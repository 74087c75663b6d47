"""A player's casebook: what is new, one search, and links."""

import pytest

from tests.flows.support.players import begin, choices, choose, fill, forget, jot, split_off


def new_in(shown):
    return shown.plain.partition("__New__")[2].partition("\n\n")[0]


async def test_it_opens_on_what_is_new_since_that_player_last_looked(table):
    await begin(table, "The quay")
    first = await table.ada("case show")
    assert "New" not in first and "- The quay\n  Wet stone, and a bell." in first
    await table.gm("note reveal", note="Mrs Orde")
    await table.restart()
    stored, book = table.stored(), await table.ada("case show")
    assert "1 new" in book and "Mrs Orde" in new_in(book) and "quay" not in new_in(book) and table.stored() == stored
    assert "1 new" in await table.ada.tap(await choose(table.ada, book, "Mrs Orde"), "Case")
    assert "new" not in await table.ada("note list")
    assert "A person is revealed" in await table.gm("undo")


async def test_more_of_a_thing_and_others_jots_are_new_but_ones_own_are_not(table):
    await begin(table, "The quay", "Mrs Orde")
    await table.ada("case show")
    await jot(table.ada, "The quay", "Mine")
    await table.ada("note add", text="Mine too")
    await jot(table.ben, "Mrs Orde", "Unseen", visibility="private")
    assert "new" not in await table.ada("case show")
    await jot(table.ben, "The quay", "Whose bell?")
    await table.gm("note edit", note="Mrs Orde", text="She keeps the ferry's books. Her hands shake.\n\nShe weeps.")
    await table.gm("note reveal", note="Mrs Orde")
    assert new_in(await table.ada("case show")).split("\n")[1:] == [
        *("- Mrs Orde · *person*", "  She weeps."),
        *("- The quay · *place*", "  ✎ *ben:* Whose bell?"),
    ]


async def test_what_another_group_is_shown_is_never_new(table):
    await begin(table, "The quay")
    there = await split_off(table)
    await there("note reveal", note="The ledger")
    before = (await table.ben("case show")).text
    await table.ada("case show")
    await there("note reveal", note="The boathouse")
    assert (await table.ben("case show")).text == before
    await table.gm("note reveal", note="The ledger")
    assert "ledger" not in new_in(await table.ada("case show"))


async def test_one_search_covers_things_jots_and_gear(table):
    await begin(table, "Mrs Orde")
    await table.gm("entity reveal", who="The Pilot")
    await table.ben("investigator edit", gear="Oilskin hat")
    await jot(table.ben, "Mrs Orde", "Her oilskins are wet")
    found = await fill(table.ada, await table.ada("case show"), "Search", query="oilskin")
    assert found.text == (await table.ada("note search", query="oilskin")).text
    assert list(choices(found)) == ["The Pilot", "Mrs Orde", "Ben"] and "Ben has Oilskin hat" in found
    assert "Vitality" in (await choose(table.ada, found, "Ben")).also[0]
    assert "None found" in await table.ada("note search", query="qzxsecret")


async def test_go_to_offers_only_what_the_player_has_been_shown(table):
    await begin(table, "The quay")
    assert not (await table.ada("case show", name="quay")).menus
    await table.gm("note reveal", note="Mrs Orde")
    await table.gm("note reveal", note="The boathouse", to="Ada")
    assert list(choices(await table.ben("case show", name="quay"))) == ["Mrs Orde"]
    card, stale = await table.ada("case show", name="quay"), await table.ada("case show", name="quay")
    assert "qzxrope" in await choose(table.ada, card, "The boathouse")
    await table.gm("undo")
    await table.refused(choose(table.ada, stale.as_posted, "The boathouse"), "no longer in the case")


async def test_an_overseers_list_has_players_notes_apart_from_the_preparation(table):
    await begin(table)
    await table.ada("note add", text="The ferry sank")
    for shown in (await table.gm("note list"), await table.gm("note search", query="ferry")):
        players, _, prepared = shown.plain.partition("__Preparation__")
        assert "__Players' notes__\n- The ferry sank" in players and "Mrs Orde" in prepared


async def test_forget_erases_when_they_last_looked(table):
    await table.ada("case show")
    assert table.sql("SELECT user FROM participants WHERE looked") == [(table.ada.id,)]
    await forget(table.ada)
    await table.ada("case show")
    assert not table.sql("SELECT user FROM participants WHERE looked")


async def test_each_thing_is_listed_with_the_latest_jot_that_the_player_may_read(table):
    await begin(table, "The quay")
    await jot(table.ben, "The quay", "First thought")
    await jot(table.ben, "The quay", "Whose bell?")
    await jot(table.ben, "The quay", "Unseen", visibility="private")
    book = await table.ada("case show")
    assert "The boathouse.\n  ✎ *ben:* Whose bell?" in book.plain
    assert "Unseen" not in book and "First thought" not in book


@pytest.mark.parametrize("written", [False, True])
async def test_a_first_investigation_that_nobody_played_is_not_offered(table, written):
    await table.gm("note add", text="Only for me", visibility="overseer")
    if written:
        await table.ada("note add", text="Before the case")
    await table.gm.tap(await table.gm("case load"), "Begin")
    offered = [option["label"] for menu in (await table.ada("case show")).menus for option in menu["options"]]
    assert ("The first case" in offered) == written
