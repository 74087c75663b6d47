"""What the bot does by itself each hour."""

import asyncio
import time
from datetime import date, datetime, timedelta
from types import SimpleNamespace

import discord
import pytest

from bot.errors import HostError
from bot.host.upkeep import Upkeep
from bot.storage import rotation
from bot.storage.erasure import erase_expired
from bot.storage.files import backups_folder
from bot.storage.statements import once
from tests.storage.disk import OF_CAMPAIGNS, dump, opened, play, sql

DAY = 86_400


def clock(days_off=0):
    async def tell():
        return time.time() + days_off * DAY

    return tell


async def save_draft(database, days_ago):
    await database.write(
        once("INSERT INTO drafts VALUES (1, 1, 1, NULL, ?, '', '{}')", int(time.time()) - days_ago * DAY)
    )


@pytest.mark.parametrize("blocked", [False, True])
async def test_upkeep_backs_up_and_erases_and_outlives_a_failed_backup(database, path, caplog, blocked):
    if blocked:
        backups_folder(path).write_text("A file is in the way.")
    await save_draft(database, days_ago=91)
    await Upkeep(database, clock()).run_once()
    assert not await database.read("SELECT 1 FROM drafts")
    assert ("backup failed" in caplog.text) == blocked == rotation.is_due(path, date.today())


@pytest.fixture
def backed_up(path):
    backups_folder(path).mkdir()
    rotation.next_daily(path, date.today()).touch()


@pytest.mark.parametrize(("discords_days_off", "days_ago"), [(-40, 100), (40, 60)])
async def test_nothing_expires_by_one_clock_alone(database, backed_up, caplog, discords_days_off, days_ago):
    await save_draft(database, days_ago)
    await Upkeep(database, clock(discords_days_off)).run_once()
    assert await database.read("SELECT 1 FROM drafts")
    assert f"{-discords_days_off * 24:+} hours from Discord's" in caplog.text


async def test_nothing_expires_while_the_second_clock_is_out_of_reach(database, backed_up, caplog):
    async def unreachable():
        raise HostError("No answer.")

    await save_draft(database, days_ago=100)
    await Upkeep(database, unreachable).run_once()
    assert await database.read("SELECT 1 FROM drafts") and "tried again in an hour" in caplog.text


@pytest.mark.parametrize("days", [40, -40])
async def test_the_rounds_stay_an_hour_apart_when_the_clock_jumps(database, monkeypatch, days):
    rounds = []

    class Jumping(datetime):
        @classmethod
        def now(cls, tz=None):
            return datetime.now(tz) + timedelta(days=days if rounds else 0)

    async def count():
        rounds.append(None)

    wall = SimpleNamespace(**vars(discord.utils.datetime) | {"datetime": Jumping})
    for module in (discord.utils, discord.ext.tasks):
        monkeypatch.setattr(module, "datetime", wall)
    upkeep = Upkeep(database, clock())
    upkeep.run_once = count
    upkeep.hourly.start()
    await asyncio.sleep(0.1)
    wait = upkeep.hourly.next_iteration - discord.utils.utcnow()
    await upkeep.stop()
    assert len(rounds) == 2 and timedelta(minutes=59) < wait <= timedelta(hours=1)


async def test_a_deleted_campaign_is_erased_after_thirty_days_and_nothing_else_is(path):
    guild = await play(path)
    sql(path, "UPDATE campaigns SET deleted_at = 0 WHERE guild = ?", guild)
    [(campaign,)] = sql(path, "SELECT id FROM campaigns WHERE guild = ?", guild)
    before = dump(path)
    async with opened(path) as database:
        await erase_expired(database, 30 * DAY)
        assert dump(path) == before
        await erase_expired(database, 30 * DAY + 1)
        assert b"vicar" not in path.read_bytes() + path.with_name(f"{path.name}-wal").read_bytes()
    after = dump(path)
    for table in ("campaigns", *OF_CAMPAIGNS):
        assert before[table] != after[table] == [row for row in before[table] if campaign not in row], table


async def test_a_draft_is_erased_after_ninety_days(database):
    await database.write(*(once("INSERT INTO drafts VALUES (?1, 1, 1, NULL, ?1, '', '')", saved) for saved in (1, 2)))
    await erase_expired(database, 90 * DAY + 2)
    assert await database.read("SELECT saved_at FROM drafts") == [(2,)]
