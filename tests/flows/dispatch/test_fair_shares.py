"""The queue for heavy work, and the limits on what one server stores."""

import asyncio
from contextlib import ExitStack

import pytest

from bot.dispatch.heavy_work import AT_ONCE, PLACES_FOR_A_SERVER, PLACES_FOR_A_USER, HeavyWork
from bot.dispatch.services import Hosting
from bot.storage import servers
from bot.storage.erasure import erase_expired
from tests.flows.support.table import open_table
from tests.storage.disk import change_a_byte, sql

DAY = 86_400


async def test_servers_take_turns_a_few_at_a_time():
    queue, order, running = HeavyWork(), [], []

    async def job(server):
        async with queue.turn(server):
            running.append(server)
            assert len(set(running)) == len(running) <= AT_ONCE
            await asyncio.sleep(0)
            order.append(server)
            running.remove(server)

    await asyncio.gather(*map(job, [1, 1, 1, 2, 2, 2, 3, 3, 3]))
    assert order == [1, 2, 3] * 3


@pytest.mark.parametrize(
    ("users", "words"), [([0] * PLACES_FOR_A_USER, "your last"), (range(1, PLACES_FOR_A_SERVER + 1), "this server's")]
)
async def test_past_a_short_queue_nothing_is_downloaded_and_others_go_on(table, users, words):
    [file] = (await (await table.gm("campaign export")).files()).items()
    stranger = table.stranger()
    with ExitStack() as places:
        for user in users:
            places.enter_context(table.bot.services.heavy_work.place(table.guild.id, table.gm.id + 1_000 * user))
        await table.refused(table.gm("campaign import", file=("unread.json", b"{"), scope="channel"), words)
        assert not (await table.ada("rc", skill="Vision")).private
        assert "is imported" in await stranger("campaign import", file=file)
    for _ in range(PLACES_FOR_A_USER + 1):
        assert await (await table.gm("campaign export")).files()


async def test_a_long_search_needs_no_place_in_the_queue(table):
    rooms = "\n".join(["# Many rooms", *(f"## Place: Room {number}" for number in range(300))]).encode()
    await table.gm.tap(await table.gm("case load", file=("rooms.md", rooms)), "Begin")
    with ExitStack() as places:
        for _ in range(PLACES_FOR_A_USER):
            places.enter_context(table.bot.services.heavy_work.place(table.guild.id, table.gm.id))
        [found] = await table.gm.choices("note reveal", "note", "room 299")
    assert "Room 299" in found["name"]


def recounted(table):
    [(size,)] = table.sql(
        """SELECT (SELECT total(60 + length(CAST(body AS BLOB))) FROM records)
        + (SELECT total(200 + length(CAST(reason || events || links || changes AS BLOB))) FROM journal)
        + (SELECT 60 * count(*) FROM posts) + (SELECT total(length(data)) FROM pictures)
        + (SELECT total(100 + length(CAST(body AS BLOB))) FROM drafts)"""
    )
    return size


async def test_the_running_sums_follow_every_kind_of_write(table):
    async def used():
        await table.bot.services.database.write()
        return await servers.bytes_used(table.bot.services.database, table.guild.id)

    await table.gm("board")
    await table.ada("note add", text="Ünïcode ★ " * 50)
    await table.ada("assist", skill="Vision")
    await table.gm("threat", points=2)
    await table.gm("undo")
    full = await used()
    assert full == recounted(table)
    await table.ada.tap(await table.ada("forget"), "Erase me")
    assert await used() == recounted(table) < full
    await table.gm("campaign delete")
    assert await used() == recounted(table) > 0
    await table.gm.tap(await table.gm("campaign erase"), "Erase it")
    assert await used() == recounted(table) == 0


async def test_a_full_server_stops_writing_then_play_and_can_always_make_room(tmp_path):
    async with open_table(tmp_path / "veil.sqlite3", hosting=Hosting(server_limit_mb=1)) as table:
        await table.seat("Ada", "Ben")
        await table.ada("note add", text="The vicar lies.")
        elsewhere = table.gm.at(table.guild.create_text_channel("other"))
        sql(table.path, "UPDATE usage SET bytes = bytes + ?", 1 << 20)
        await table.restart()
        await table.refused(table.ada("note add", text="One more"), "/campaign erase")
        await table.refused(elsewhere("campaign start", name="Second"), "1 MB")
        assert not (await table.ada("rc", skill="Vision")).private
        assert not (await table.stranger()("campaign start", name="Elsewhere")).private
        sql(table.path, "UPDATE usage SET bytes = bytes * 2")
        await table.restart()
        await table.refused(table.ada("rc", skill="Vision"), "no room")
        assert "deleted" in await table.ada("note delete", note="vicar")
        assert "Done" in await table.ben.tap(await table.ben("forget"), "Erase me")
        await table.gm("campaign delete")
        await table.refused(table.gm("campaign start", name="Second"), "no room")
        await table.refused(table.ada("campaign erase"), "Overseers")
        await table.gm.tap(await table.gm("campaign erase"), "Erase it")
        assert not (await table.gm("campaign start", name="Second")).private


async def test_deleted_campaigns_count_until_they_are_erased(server, monkeypatch):
    monkeypatch.setattr("engine.limits.CAMPAIGNS_WITH_DELETED", 2)
    for name in ("First", "Second"):
        await server.gm("campaign start", name=name)
        await server.gm("campaign delete")
    await server.refused(server.gm("campaign start", name="Third"), "deleted ones included")
    question = await server.gm("campaign erase", campaign="First")
    await server.gm("campaign restore", campaign="First")
    await server.refused(server.gm.tap(question, "Erase it"), "restored since")
    await server.gm.tap(await server.gm("campaign erase"), "Erase it")
    await server.gm("campaign delete")
    assert not (await server.gm("campaign start", name="Third")).private


async def test_a_users_oldest_draft_gives_way(table, monkeypatch):
    monkeypatch.setattr("engine.limits.DRAFTS", 2)
    for who in (table.ben, table.ada, table.ada, table.ada):
        latest = await who("assist", skill="Vision")
    assert sorted(table.sql("SELECT author FROM drafts")) == sorted([(table.ben.id,), (table.ada.id,), (table.ada.id,)])
    assert not (await table.cleo.tap(latest, latest.buttons[0])).private


async def test_deletions_and_drafts_are_stamped_by_discords_clock(table):
    await table.env.advance_time(40 * DAY)
    await table.ada("assist", skill="Vision")
    await table.gm("campaign delete")
    stamps = table.sql("SELECT deleted_at FROM campaigns UNION ALL SELECT saved_at FROM drafts")
    assert [abs(stamp - table.env.now().timestamp()) < 60 for (stamp,) in stamps] == [True, True]


async def test_a_campaign_that_a_wrong_clock_erased_is_not_said_to_be_restored(table):
    await table.gm("campaign delete")
    await erase_expired(table.bot.services.database, int(table.env.now().timestamp()) + 40 * DAY)
    await table.refused(table.gm("campaign restore"), "is gone")


async def test_a_damaged_campaign_can_be_deleted_and_erased_and_forget_gets_past_it(table):
    other = table.guild.create_text_channel("other")
    change_a_byte(table.path)
    await table.restart()
    await table.gm.at(other)("campaign start", name="Second", scope="channel")
    await table.ada.at(other)("note add", text="The vicar lies.")
    assert "damaged" in await table.ada("sheet")
    done = await table.ada.tap(await table.ada("forget"), "Erase me")
    assert "apart from 1 campaign" in done and "Done" not in done and "vicar" not in str(table.stored())
    assert "is deleted" in await table.gm("campaign delete")
    await table.gm.tap(await table.gm("campaign erase"), "Erase it")
    assert "Done" in await table.ada.tap(await table.ada("forget"), "Erase me")


async def test_forget_loads_no_campaign_that_holds_nothing_of_the_user(table):
    change_a_byte(table.path)  # So loading it would show.
    await table.restart()
    assert "Done" in await table.dev.tap(await table.dev("forget"), "Erase me")
    await table.gm("campaign delete")
    await table.gm.tap(await table.gm("campaign erase"), "Erase it")
