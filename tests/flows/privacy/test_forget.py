"""/forget."""

import re

import pytest

from scripts.release_fixtures.facts import offer_in
from scripts.release_fixtures.server import reopen
from tests.flows.sheets.test_creation import SHEET, double_tap
from tests.flows.sheets.test_investigator import exported
from tests.storage.disk import picture
from tests.test_releases import FIXTURES


async def live_a_life(table):
    """A player whose every name and word holds "zq". Gives them, and the Overseer's replies that bear on them."""
    zoe, gm = table.person("zquser"), table.gm
    await zoe("investigator create", **SHEET | {"name": "Zqundone"})
    replies = [await gm("undo")]
    await zoe("investigator create", **SHEET | {"name": "Zqbenched"})
    await zoe("investigator create", **SHEET | {"name": "Zqfirst"}, occupation="zqjob")
    replies.append(await zoe("investigator edit", name="Zqname", gear="zqgear", weapons="Zqblade: low melee"))
    await zoe.submit(await zoe("investigator create"), name="Zqdraft", favoured="Social")
    await zoe("rc", skill="Vision", reason="zqreason")
    await zoe("rc", skill="Vision", reason="zqsecret", secret=True)
    await zoe("roll", dice="d6", reason="zqroll")
    await table.ben.tap(await zoe("assist", skill="Vision"), "Lend a Hand")
    await table.ben("assist", skill="Vision", helper="Zqname")
    for visibility in ("table", "overseer", "private"):
        await zoe("note add", text=f"zqnote zq{visibility}", visibility=visibility)
    await zoe("note add", title="zqtitle", text="zqpictured", picture=picture())
    await gm("note edit", note="zqoverseer", kind="clue")
    await gm("note reveal", note="zqoverseer")
    await gm("undo")
    await zoe("note edit", note="zqtable", text="zqedited")
    await zoe("note delete", note="zqprivate")
    await gm("entity add", name="Ghoul", hidden=False)
    replies += [await gm("threat", points=4), await gm("phase", phase="Escalation")]
    table.roll(9, 1)
    replies.append(await zoe("attack", reason="zqswing"))
    replies.append(await gm("vitality damage", points=30, who="Zqname"))
    replies.append(await gm("undo"))
    call = await gm("call", skill="Hearing")
    await zoe.tap(call, "Roll")
    await gm("spotlight", who="Zqname")
    await gm("board")
    return zoe, replies, call


async def forget(person):
    return await person.tap(await person("forget"), "Erase me")


def traces(table, person, words=b"(?i:zq[a-z]{3,})"):
    """Their words and their id, as text or as SQLite stores an integer, in any of the database's files."""
    marks = re.compile(b"%s|%d|%s" % (words, person.id, re.escape(person.id.to_bytes(8, "big"))))
    files = [table.path.with_name(table.path.name + end) for end in ("", "-wal")]
    return {mark for file in files if file.exists() for mark in marks.findall(file.read_bytes())}


async def all_history(person):
    page = await person("history")
    text = page.text
    while "Older" in page.buttons:
        page = await person.tap(page, "Older")
        text += page.text
    return text.replace("**", "")


async def test_it_asks_first_and_the_button_outlives_a_restart_and_a_double_tap(table):
    warning = await table.refused(table.ada("forget"), "undo")
    await table.restart()
    assert all(shown.private and "erased" in shown for shown in await double_tap(table.ada, warning, "Erase me"))
    assert [being.name for being in (await table.game()).investigators()] == ["Ben", "Cleo"]


async def test_no_byte_of_the_database_holds_their_id_names_or_words(table):
    zoe, _, _ = await live_a_life(table)
    found = b" ".join(traces(table, zoe))
    assert all(mark in found for mark in (b"Zqname", b"zqreason", b"zqnote", b"zquser", b"%d" % zoe.id))
    assert table.sql("SELECT name FROM pictures")
    await forget(zoe)
    assert traces(table, zoe) == set() and not table.sql("SELECT name FROM pictures")
    await table.gm("next")
    await table.restart()
    assert traces(table, zoe) == set()


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("ada", ["Ada Marsh", "Wet prints on", "trust Ben", "A wrong guess"]),
        ("ben", ["Ask about the lamp keeper", "pocketed", "above the tide line"]),
        ("cleo", ["plaited", "B flat"]),  # Ada typed their two names, and her words stay.
        ("eli", ["Old Tom"]),
        ("fay", ["Fay", "Zoë"]),
        ("hal", ["Halcyon", "Hal Ferris"]),
    ],
)
async def test_no_byte_of_them_is_left_in_a_database_that_the_first_release_wrote(tmp_path, name, words):
    async with reopen(FIXTURES / "1.0.0-played", tmp_path) as server:
        person, marks = server.members[name], "|".join(words).encode()
        assert traces(server, person, marks) > {word.encode() for word in words}
        await server.use(name, offer_in(await server.run(name, "forget"), "forget"))
        assert traces(server, person, marks) == set()
        assert (await server.run("gm", "recap")).files


async def test_an_overseers_rewriting_of_anothers_note_no_longer_names_them(table):
    zoe = table.person("zquser")
    await table.ada("note add", text="The lamp")
    await table.gm("campaign overseer", who=zoe)
    await zoe("note edit", note="lamp", text="The lamp turns")
    await table.ada("note edit", note="lamp", text="The lamp is still")
    await zoe("note edit", note="lamp", text="The lamp turns again")
    await table.gm("campaign overseer", who=zoe, action="remove")
    await forget(zoe)
    assert traces(table, zoe) == set() and "turns again" in await table.ada("note list")


async def test_no_undo_or_redo_brings_them_back(table):
    zoe, replies, _ = await live_a_life(table)
    await forget(zoe)
    for shown in replies:
        [label] = {"Undo", "Redo"} & set(shown.as_posted.buttons)
        await table.refused(table.gm.tap(shown.as_posted, label), "")
    for _ in range(12):
        await table.gm("undo")
    assert traces(table, zoe) == set()
    assert all(being.player != zoe.id for being in (await table.game()).investigators())


async def test_an_undo_button_says_why_it_no_longer_works(table):
    threat = await table.gm("threat", points=4)
    await forget(table.ada)
    await table.refused(table.gm.tap(threat.as_posted, "Undo"), "forg")


async def test_the_others_keep_their_sheets_notes_history_and_play(table):
    await table.ada("note add", text="The lamp turns")
    await table.ada("rc", skill="Analysis", reason="the ledger")
    zoe, _, call = await live_a_life(table)
    board, others = await table.gm("board"), [await table.being(name) for name in ("Ada", "Ben", "Cleo", "Ghoul")]
    await forget(zoe)
    assert "Ada" in board and "zq" not in (board.text + call.text).lower()
    await table.restart()
    assert list((await table.game()).beings.values()) == others
    assert "lamp" in await table.ben("note search", query="lamp")
    history, recap = await all_history(table.gm), (await (await table.gm("recap")).files())["recap.md"].decode()
    for text in (history, recap):
        assert "the ledger" in text and "4 Threat" in text and "zq" not in text.lower() and str(zoe.id) not in text
    assert "Ada" in await table.ada.tap(call, "Roll") and not (await table.gm("next")).private
    await table.gm.tap(await table.gm("vitality damage", points=5, who="Ada"), "Undo")
    assert (await table.being("Ada")).vitality == 100
    file = ("c.json", await exported(table.gm, "campaign export"))
    assert "Marrow Point" in await table.stranger()("campaign import", file=file)


async def test_another_players_action_keeps_its_words(table):
    await table.gm("threat", points=2, reason="the bell tolls")
    await table.gm("condition add", condition="Cursed", who="party", note="salt on the tongue")
    await forget(table.ada)
    assert "the bell tolls" in await table.ben("history") and "salt on the tongue" in await table.ben("sheet")


async def test_it_covers_every_campaign_on_the_server_even_deleted_ones(table):
    zoe = table.person("zquser")
    for name in ("side", "gone"):
        channel = table.guild.create_text_channel(name)
        await table.gm.at(channel)("campaign start", name=name)
        await zoe.at(channel)("investigator create", **SHEET | {"name": f"Zq{name}"})
        await zoe.at(channel)("note add", text="zqnote")
    await table.gm.at(channel)("campaign delete")
    await forget(zoe)
    await table.gm.at(channel)("campaign restore")
    assert traces(table, zoe) == set()


async def test_it_leaves_other_servers_alone_and_needs_no_campaign(table):
    stranger = table.stranger()
    abroad = type(stranger)(table, stranger.channel.guild.add_member(table.ada.actor.user), stranger.channel)
    before = table.stored()
    assert "erased" in await forget(abroad)
    assert table.stored() == before


async def test_a_sheet_that_they_handed_on_stays_and_no_longer_names_them(table):
    zoe = table.person("zquser")
    await zoe("investigator create", **SHEET)
    await table.gm("fear set", points=20, who="Dev")
    table.roll(1)
    await zoe("fear check", secret=True)
    await table.gm("investigator edit", who="Dev", player=table.dev)
    await forget(zoe)
    assert (await table.being("Dev")).player == table.dev.id
    assert traces(table, zoe) == set()


async def test_a_former_overseers_words_leave_the_history(table):
    zoe = table.person("zquser")
    await table.gm("campaign overseer", who=zoe)
    await zoe("threat", points=2, reason="zqreason")
    await zoe("call", skill="Vision", reason="zqcall")
    await zoe("condition add", condition="Cursed", who="Ada", note="zqcurse")
    await table.gm("condition remove", condition="Cursed", who="Ada")
    await table.gm("campaign overseer", who=zoe, action="remove")
    await forget(zoe)
    assert "2 Threat" in await table.ada("history")
    assert traces(table, zoe) == set()


async def test_they_can_join_again_afresh(table):
    await table.ada("rc", skill="Vision")
    await forget(table.ada)
    await table.refused(table.ada("sheet"), "/investigator create")
    assert "Ada 2" not in await table.ada("investigator create", **SHEET | {"name": "Ada"})
    shown = await table.ada("history", who="Ada")
    assert "joins" in shown and "Vision" not in shown and "rolled" not in shown


async def test_neither_undo_nor_a_reroll_steps_over_what_was_erased(table):
    await table.gm("campaign set", rule="lethality", value="hard")
    await table.gm("entity add", name="Ghoul", hidden=False)
    table.roll(9, 3)
    blow = await table.gm("attack", who="Ben", weapon="Sword")
    await table.gm.tap(await table.gm("forget"), "Erase me")
    await table.refused(table.ben.tap(blow.as_posted, "Reroll"), "no longer on offer")
    await table.refused(table.gm("undo"), "/forget")
