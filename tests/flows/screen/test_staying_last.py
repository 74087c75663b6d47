"""The screen is the last thing in the channel after any tap, there is only one, and a result is not held up by it."""

from unittest.mock import patch

import pytest
from discord import PermissionOverwrite
from simcord import ResponseMessage

from bot.features.screen import frame, text
from tests.flows.support.screen import Thumb
from tests.flows.support.table import Shown

MESSAGE, DEFERRED_UPDATE, UPDATE = 4, 6, 7


def in_the_channel(table, channel=None):
    stored = table.env.backend.messages[(channel or table.channel).id]
    return [Shown(table, ResponseMessage(table.env, message)) for message in stored.values()]


def screens(table, channel=None):
    return [shown.message.id for shown in in_the_channel(table, channel) if shown.is_screen]


def assert_alone_at_the_foot(thumb):
    table, channel = thumb.table, thumb.person.channel
    assert screens(table, channel) == [thumb.shown.message.id] == [in_the_channel(table, channel)[-1].message.id]


async def requests_of(table, doing):
    """The kind of the first response, then the method of each later request."""
    await table.bot.services.live.drain()
    start = len(table.env.http_requests)
    await doing
    first, *rest = table.env.http_requests[start:]
    return [first.json["type"], *(request.method for request in rest)]


async def test_a_result_is_the_first_response_and_the_screen_costs_two_requests_more(table):
    thumb = await Thumb(table).open()
    assert await requests_of(table, thumb.pick("Threat 3")) == [MESSAGE, "POST", "DELETE"]
    assert_alone_at_the_foot(thumb)
    assert "3 Threat" in in_the_channel(table)[-2] and "Fear 3" in thumb.shown
    assert await requests_of(table, thumb.pick("Ada")) == [UPDATE]
    assert_alone_at_the_foot(thumb)


async def test_a_tap_draws_the_screen_once_and_a_players_roll_does_not_draw_its_card(table, sample, monkeypatch):
    await table.bot.services.live.drain()
    monkeypatch.setattr(table.bot.services.live, "_pause", 0.05)
    await sample.pick("Two copybooks")
    with patch("bot.features.screen.frame.framed", wraps=frame.framed) as redraws:
        call = await sample.tap("Call for it")
        await table.env.advance_time(1)
        await table.bot.services.live.drain()
        assert not redraws.called
        with patch("bot.features.screen.things.in_pages", wraps=text.in_pages) as pages:
            table.roll(2)
            await table.ben.tap(call, "Roll")
            await table.env.advance_time(1)
            await table.bot.services.live.drain()
        assert redraws.called and not pages.called and "0 of 1 succeed" in sample.shown


@pytest.mark.parametrize(("who", "command"), [("ada", "board"), ("gm", "history")])
async def test_a_buried_screen_comes_again_on_the_same_page(table, who, command):
    thumb = await Thumb(table).open()
    await getattr(table, who)(command)
    assert await requests_of(table, thumb.pick("Ada")) == [MESSAGE, "DELETE"]
    assert_alone_at_the_foot(thumb)
    turn = await table.gm("phase", phase="Investigation")
    await thumb.open(turn)
    assert_alone_at_the_foot(thumb)
    assert "Add Fear 5" in thumb.offered


async def test_a_players_private_message_does_not_bury_it(table):
    thumb = await Thumb(table).open()
    await table.ada("sheet")
    assert await requests_of(table, thumb.pick("Ada")) == [UPDATE]


async def test_a_tap_on_a_public_message_brings_it_too(table):
    thumb = await Thumb(table).open()
    thumb.shown = (await table.gm.tap(await table.gm("threat", points=3), "Undo")).screen
    assert_alone_at_the_foot(thumb)


async def test_one_who_only_types_gets_it_only_with_a_call(table):
    await table.gm.tap(await table.gm("threat", points=3), "Undo")
    await table.gm("phase", phase="Investigation")
    await table.gm("note add", text="The vicar lies.")
    assert not screens(table)
    call = await table.gm("call", skill="Vision")
    assert not call.private and "Roll the rest" in call.screen.buttons


async def restart(table):
    await table.restart()


async def an_hours_quiet(table):
    await table.env.advance_time(3_600)
    table.bot.services.outbox._tokens.clear()


@pytest.mark.parametrize("gap", [restart, an_hours_quiet])
@pytest.mark.parametrize("label", ["Threat 3", "Ada"])
async def test_with_no_token_for_it_the_tap_itself_deletes_it(table, gap, label):
    thumb = await Thumb(table).open()
    await table.ada("roll", dice="d6")
    await gap(table)
    first, *_, last = await requests_of(table, thumb.pick(label))
    assert (first, last) == (DEFERRED_UPDATE, "DELETE")
    assert_alone_at_the_foot(thumb)


async def test_an_old_screen_that_could_not_be_deleted_still_works_and_then_goes(table):
    older = await Thumb(table).open()
    await table.restart()
    newer = await Thumb(table).open()
    await table.gm("threat", points=4)
    assert "Fear 4" in newer.shown and "Fear 4" not in older.shown
    await older.pick("Threat 1")
    assert_alone_at_the_foot(older)
    assert "Fear 5" in older.shown


async def test_two_overseers_each_keep_their_own_screen_and_place(table):
    await table.gm("campaign overseer", who=table.dev)
    first, second = await Thumb(table).open(), await Thumb(table, table.dev).open()
    await first.follow("Ada > Add Fear 5")
    await second.pick("Threat 2")
    assert screens(table) == [first.shown.message.id, second.shown.message.id]
    assert "Fear 7/100" in first.shown and "Add Fear 5" in first.offered and "Threat 2" in second.offered


async def test_in_a_split_each_channel_has_a_screen_that_stays_there(table):
    thread = await table.thread("cellar")
    await table.gm.at(thread)("split", who="Cleo")
    there, here = await Thumb(table, table.gm.at(thread)).open(), await Thumb(table).open()
    await there.pick("Threat 5")
    await here.follow("Case > Cleo > Damage 5")
    assert "Vitality 95" in in_the_channel(table, thread)[-1] and "goes to" in in_the_channel(table)[-2]
    assert_alone_at_the_foot(here)
    await there.pick("Cleo")
    assert_alone_at_the_foot(there)


async def test_where_the_bot_may_not_post_the_table_is_still_told(table):
    shut = PermissionOverwrite(send_messages=False)
    muted = table.guild.create_text_channel("muted", overwrites={table.guild.default_role: shut})
    await table.env.settle()
    await table.gm("entity add", name="Wraith", weapon="Touch: low melee", powers="Dirge: Will Power 12; 5 Fear")
    thumb = await Thumb(table, table.gm.at(muted)).open()
    for path in ("Threat 3", "Wraith > Touch at Ada", "Dirge on everyone"):
        assert (await thumb.follow(path)).public
        assert_alone_at_the_foot(thumb)


async def test_a_button_of_an_earlier_releases_screen_gets_the_general_reply(table):
    thumb = await Thumb(table).open()
    [(campaign,)] = table.sql("SELECT id FROM campaigns")
    button = thumb.shown._stored.components[-1]["components"][-1]
    button["custom_id"] = f"screen-tap:{campaign}:20:0:0:0:1"
    await table.refused(table.gm.tap(thumb.shown, button["label"]), "another version of Veil")
