"""Tell the Overseer, and Reply."""

from engine import limits
from tests.flows.split.test_place import all_said, latest
from tests.flows.support.players import AS_TEXT, MARKUP, exported, fill, forget, split_off
from tests.flows.support.screen import Thumb


async def tell(person, text="I pocket qzxkey"):
    return await fill(person, await person("sheet"), "Tell the Overseer", text=text)


async def reply(table, text="Nobody sees, qzxreply"):
    thumb = await Thumb(table).open()
    await thumb.fill("Reply", text=text)
    return thumb, latest(table, table.gm)


async def test_the_overseers_are_pinged_by_a_line_that_names_nobody(table):
    own = await tell(table.ada)
    [line] = own.unprompted
    assert own.private and line.line == f"A note has been passed to the Overseer. {table.gm.mention}"
    sent = next(each.json for each in reversed(table.env.http_requests) if each.path.endswith("/messages"))
    assert [int(user) for user in sent["allowed_mentions"]["users"]] == [table.gm.id]
    await table.refused(table.ben.tap(line, "Read"), "Overseer")
    read = await table.gm.tap(line, "Read")
    assert "qzxkey" in read and "Reply" in read.buttons


async def test_note_add_for_overseers_does_the_same_but_not_for_an_overseer(table):
    assert (await table.ada("note add", text="Psst", visibility="overseer")).unprompted
    assert not (await table.gm("note add", text="Prep", visibility="overseer")).also
    screen = await table.gm("screen")
    assert "Due: a note from ada" in screen and "Psst" in screen and "Prep" not in screen


async def test_a_reply_reaches_that_player_alone_even_if_they_share_their_note(table):
    own = await tell(table.ada)
    await table.restart()
    thumb, line = await reply(table)
    assert "Due" not in thumb.shown and line.plain == "The Overseer has answered a note."
    assert "qzxreply" in await table.ada.tap(line, "Read")
    await table.refused(table.ben.tap(line, "Read"), "no reply for you")
    await table.ada.tap(own, "Share with the table")
    assert "qzxreply" in await table.ada("case show", name="qzxkey")
    assert "qzxreply" not in await table.ben("case show", name="qzxkey")
    assert "qzxreply" not in await table.ada("recap", public=True)


async def test_a_reply_is_new_in_the_casebook(table):
    await tell(table.ada)
    await table.ada("case show")
    await reply(table)
    book = await table.ada("case show")
    assert "1 new" in book and "*gm replies:* Nobody sees" in book


async def test_in_a_split_party_neither_line_points_at_a_group(table):
    there = await split_off(table)
    await tell(table.ada.at(there.channel))
    assert "passed" in all_said(table, table.gm) and "passed" not in all_said(table, there)
    await reply(table)
    assert "answered" in all_said(table, table.gm) and "qzxreply" in await table.ada.tap(latest(table, there), "Read")


async def test_a_note_and_a_reply_can_each_be_undone(table):
    [line] = (await tell(table.ada)).unprompted
    _, answered = await reply(table)
    await table.refused(table.ada("undo"), "depended")
    await table.gm("undo")
    assert "taken back" in answered and "Due: a note from ada" in await table.gm("screen")
    stale = (await Thumb(table).open()).held("No reply")
    await table.ada("undo")
    assert "taken back" in line and not line.buttons
    assert "no such note" in await stale()


async def test_no_reply_works_once_and_tells_nobody(table):
    await tell(table.ada)
    said, thumb = all_said(table, table.gm), await Thumb(table).open()
    again = thumb.held("No reply")
    await thumb.tap("No reply")
    assert "Due" not in thumb.shown and all_said(table, table.gm) == said
    await table.refused(again(), "already")


async def test_notes_and_replies_stay_text(table):
    await tell(table.ada, MARKUP)
    assert AS_TEXT in (await table.gm("screen")).text
    _, line = await reply(table, MARKUP)
    assert (await table.ada.tap(line, "Read")).text.count(AS_TEXT) == 2


async def test_a_player_can_have_only_so_many_waiting(table):
    for number in range(limits.DUE_NOTES):
        await table.ada("note add", text=f"Psst {number}", visibility="overseer")
    await table.refused(table.ada("note add", text="More", visibility="overseer"), "waiting for an Overseer")
    assert "Reply" in (await table.gm("screen")).buttons


async def test_both_are_exported_and_go_with_the_player(table):
    await tell(table.ada)
    await reply(table)
    _, data = await exported(table)
    assert b"qzxkey" in data and b"qzxreply" in data
    await forget(table.ada)
    assert "qzx" not in str(table.stored())
