"""/note."""

import re

from tests.flows.sheets.test_creation import double_tap
from tests.flows.sheets.test_investigator import exported


async def plant(table):
    await table.ada("note add", text="lamp alpha")
    await table.ada("note add", text="lamp bravo", visibility="overseer")
    await table.ada("note add", text="lamp charlie", visibility="private")
    await table.gm("note add", text="lamp delta")
    await table.gm("note add", text="lamp echo", visibility="private")


def planted(text):
    return " ".join(word for word in ("alpha", "bravo", "charlie", "delta", "echo") if word in text)


async def opened(person, query):
    found = await person("note search", query=query)
    return (await person.pick(found, found.menus[0]["options"][0]["value"])).also[0]


async def test_a_note_is_saved_at_once_with_its_author_the_game_time_and_its_formatting(table):
    await table.gm("phase", phase="Investigation")
    await table.gm("next", skip=2)
    shown = await table.ada("note add", text="The **lamp** turns @everyone", kind="clue")
    assert not shown.private and table.last_pinged() == []
    assert "Clue" in shown.line and "ada" in shown.line and "20 min" in shown
    await table.restart()
    assert "The **lamp** turns" in (await opened(table.ben, "lamp")).text


async def test_only_a_note_for_the_table_is_posted(table):
    for person, options, private in [
        (table.gm, {}, True),
        (table.gm, {"visibility": "table"}, False),
        (table.ada, {"visibility": "private"}, True),
    ]:
        shown = await person("note add", text="lamp", **options)
        assert shown.private == private and not shown.also


async def test_each_visibility_holds_in_lists_searches_exports_and_suggestions(table):
    await plant(table)
    await table.restart()
    for person, readable, changeable in [
        (table.ada, "alpha bravo charlie", "alpha bravo charlie"),
        (table.ben, "alpha", ""),
        (table.admin, "alpha", ""),
        (table.gm, "alpha bravo delta echo", "alpha bravo delta echo"),
    ]:
        for shown in (await person("note list"), await person("note search", query="lamp")):
            assert shown.private and planted(shown.text + str(shown.menus)) == readable
        assert planted((await exported(person, "note export")).decode()) == readable
        assert planted(str(await person.choices("note edit", "note", "lamp"))) == changeable


async def test_a_hidden_note_gets_the_same_answer_as_none(table):
    await plant(table)
    [hidden] = await table.gm.suggested("note edit", "note", "delta")
    for command in ("edit", "delete", "restore", "reveal"):
        absent = await table.ben(f"note {command}", note="#1")
        await table.refused(table.ben(f"note {command}", note=hidden), absent.plain)


async def test_the_list_pages_and_filters_by_kind(table):
    assert "/note add" in await table.ada("note list")
    for n in range(15):
        await table.ada("note add", text=f"entry{n} of the log", kind="clue" if n else "evidence")
    for page, order in [
        (await table.ben("note list"), [*range(1, 15), 0]),
        (await table.ben("note list", kind="clue"), range(14, 0, -1)),
        (await table.ben("note search", query="log"), range(14, -1, -1)),
    ]:
        await table.restart()
        first = page.text
        _, page = await double_tap(table.ben, page, "More")
        page = await table.ben.tap(page, "Previous")
        assert page.text == first and "Previous" not in page.buttons
        seen = page.text
        while "More" in page.buttons:
            page = await table.ben.tap(page, "More")
            seen += page.text
        assert re.findall(r"entry(\d+)", seen) == list(map(str, order))


async def test_search_takes_words_as_people_type_them(table):
    await table.ada("note add", text="What’s in the first-aid box at the Café? alpha")
    await table.ada("note add", text="The keeper's first boat, NOT moored. bravo")
    for query, found in [
        ("what's", "alpha"),
        ("what’s", "alpha"),
        ("first-aid", "alpha"),
        ("first aid", "alpha"),
        ("CAFE", "alpha"),
        ("box first", "alpha"),
        ("first", "alpha bravo"),
        ("keeper", "bravo"),
        ('"moored', "bravo"),
        ("NOT", "bravo"),
        ("boat*)", "bravo"),
        ("kraken", ""),
        ("text:kraken OR (", ""),
    ]:
        assert planted((await table.ben("note search", query=query)).text) == found, query


async def test_a_search_with_no_words_does_not_claim_that_notes_have_them(table):
    await table.ada("note add", text="lamp alpha")
    assert "alpha" not in await table.ben("note search", query="???")


async def test_the_form_saves_across_a_restart_and_a_blank_note_is_refused(table):
    await table.refused(table.ada("note add", text=" \ufeff "), "empty")
    assert (await table.gm("note add")).values["visibility"] == ["overseer"]
    form = await table.ada("note add", kind="clue")
    assert (form.values["kind"], form.values["visibility"]) == (["clue"], ["table"])
    await table.restart()
    text = "# Log\n- one\n" + "x" * 3_988
    shown = await table.ada.submit(form, text=text, kind="evidence", visibility="private")
    assert shown.private and "Evidence" in shown.line and text in shown.text
    assert not (await table.ben("note list")).menus


async def test_an_edit_by_options_or_by_form_is_what_search_then_finds(table):
    await table.ada("note add", text="lamp alpha")
    assert "Clue" in await table.ada("note edit", note="lamp", text="lamp bravo", kind="clue")
    assert (await table.ada("note edit", note="bravo")).values["text"] == "lamp bravo"
    card = await opened(table.ada, "lamp")
    await table.restart()
    _, form = await double_tap(table.ada, card, "Edit")
    assert form.values == {"title": "", "text": "lamp bravo", "kind": ["clue"], "visibility": ["table"]}
    await table.restart()
    await table.ada.submit(form, text="lamp charlie", visibility="private")
    assert [bool((await table.ada("note search", query=w)).menus) for w in ("alpha", "bravo", "charlie")] == [0, 0, 1]
    assert planted((await table.gm("note list")).text) == ""


async def test_authors_change_their_own_and_overseers_all_that_they_can_see(table):
    await plant(table)
    for person, note in ((table.ben, "alpha"), (table.admin, "alpha")):
        await table.refused(person("note edit", note=note, text="mine"), "not yours")
        await table.refused(person("note delete", note=note), "not yours")
    assert (await opened(table.ben, "alpha")).buttons == ["Jot", "Case"]
    await table.refused(table.ada("note delete", note="lamp"), "More than one")
    await table.refused(table.ada("note edit", note="kraken", text="mine"), "kraken")
    await table.gm("note edit", note="alpha", text="lamp alpha, unlit")
    assert "unlit" in await table.ben("note list")
    assert "rewritten by gm" in (await table.gm("note edit", note="bravo", text="lamp bravo, unlit")).line
    await table.refused(table.gm("note edit", note="charlie", text="mine"), "No note")
    await table.gm("note delete", note="alpha")
    await table.refused(table.ben("note restore", note="alpha"), "No deleted note")


async def test_a_deleted_note_is_gone_until_it_is_restored(table):
    await table.ada("note add", text="lamp alpha", kind="evidence")
    board = await table.gm("board")
    form = await table.ada("note edit", note="lamp")
    assert (await table.ada("note delete", note="lamp")).private and "Evidence 0" in board
    assert "alpha" not in await table.ada("note list") and b"alpha" not in await exported(table.ada, "note export")
    await table.refused(table.ada.submit(form, text="lamp bravo"), "deleted")
    await table.restart()
    [note] = await table.ada.suggested("note restore", "note")
    await table.ada("note restore", note=note)
    assert "alpha" in await table.ben("note search", query="lamp") and "Evidence 1" in board
    await table.refused(table.ada("note restore", note=note), "not deleted")


async def test_the_delete_and_restore_buttons_act_once_after_a_restart(table):
    card = await table.gm("note add", text="lamp alpha")
    for label, listed in (("Delete", ""), ("Restore", "alpha")):
        await table.restart()
        card, second = await double_tap(table.gm, card, label)
        assert second.private and "deleted" in second
        assert planted((await table.gm("note list")).text) == listed


async def test_an_overseer_note_is_revealed_once(table):
    card = await table.gm("note add", text="lamp alpha")
    await table.gm("note add", text="lamp bravo")
    await table.refused(table.ada("note reveal", note="bravo"), "No note")
    await table.restart()
    first, second = await double_tap(table.gm, card, "Show the table")
    assert "alpha" in first.public and second.private and "already" in second
    assert planted((await table.ben("note list")).text) == "alpha"
    assert "bravo" in (await table.gm("note reveal", note="bravo")).public
    assert planted((await table.ben("note list")).text) == "alpha bravo"


async def test_an_old_list_does_not_open_a_note_that_has_become_private(table):
    await table.ada("note add", text="lamp alpha")
    page = await table.ben("note list")
    await table.ada("note edit", note="lamp", text="lamp bravo", visibility="private")
    await table.restart()
    assert "bravo" not in await table.refused(table.ben.pick(page, page.menus[0]["options"][0]["value"]), "no longer")


async def test_an_old_list_does_not_open_a_note_that_its_author_deleted(table):
    await table.ada("note add", text="lamp alpha")
    page = await table.ben("note list")
    await table.ada("note delete", note="lamp")
    shown = await table.ben.pick(page, page.menus[0]["options"][0]["value"])
    assert "no longer in the case" in shown


async def test_the_export_is_markdown_with_whole_notes_and_their_authors(table):
    body = "**Tide** table\n- high at 9 · café\n" + "long " * 600 + "end"
    await table.ada.submit(await table.ada("note add"), text=body, kind="clue")
    [(name, data)] = (await (await table.ben("note export")).files()).items()
    assert name.endswith(".md") and all(part in data.decode() for part in ("# Marrow Point", "Clue by ada", body))


async def test_notes_are_outside_undo_and_stay_in_their_campaign(table):
    await table.gm("threat", points=3)
    await table.ada("note add", text="lamp alpha")
    assert "Threat" in await table.gm("undo") and "alpha" in await table.ben("note list")
    [note] = await table.ada.suggested("note edit", "note")
    elsewhere = table.gm.at(table.guild.create_text_channel("other"))
    await elsewhere("campaign start", name="Other")
    assert "alpha" not in await elsewhere("note search", query="lamp")
    await table.refused(elsewhere("note delete", note=note), "no such")


async def test_an_old_form_does_not_make_a_note_public_again(table):
    await table.ada("note add", text="The vicar lies")
    form = await table.ada("note edit", note="vicar")
    await table.ada("note edit", note="vicar", visibility="private")
    card = await table.ada.submit(form, text="The vicar kills")
    assert "private" in card and "The vicar kills" in card and "vicar" not in await table.ben("note list")


async def test_ones_own_note_is_suggested_behind_many_of_others(table):
    await table.ada("note add", text="My lamp")
    for number in range(26):
        await table.ben("note add", text=f"Lamp {number}")
    [mine] = await table.ada.choices("note edit", "note", "lamp")
    assert "My lamp" in await table.ada("note delete", note=mine["name"])


async def test_a_co_overseer_edits_a_prepared_note(table):
    await table.gm("campaign overseer", who=table.dev)
    await table.gm("note add", text="The keeper drowned")
    assert "swam" in await table.dev("note edit", note="keeper", text="The keeper swam")


async def test_evidence_belongs_to_the_investigation_in_which_it_is_revealed(table):
    await table.gm("note add", text="A wet glove", kind="evidence")
    await table.gm("campaign new-investigation", name="Low Tide")
    await table.gm("note reveal", note="glove")
    assert "Evidence 1" in await table.ada("board")
    assert "A wet glove" in (await (await table.ben("recap")).files())["recap.md"].decode().partition("## Notes")[2]
