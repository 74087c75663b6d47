"""Opening a database, and writing to it."""

import asyncio
import os
import sqlite3
from contextlib import closing

import pytest

from bot.errors import AlreadyDone, HostError, StorageError
from bot.storage.database import Database, once
from bot.storage.files import claim
from tests.storage.disk import UNUSABLE, opened, overwrite, play, sql


def put(name, value=""):
    return once("INSERT INTO settings VALUES (?, ?)", name, value)


async def names(database):
    return {name for (name,) in await database.read("SELECT name FROM settings")}


async def outcomes(*writes):
    return [type(result) if result else None for result in await asyncio.gather(*writes, return_exceptions=True)]


@pytest.fixture
async def sound(path):
    async with opened(path) as database:
        await database.write(put("kept"))
    return path


@pytest.fixture
def connections_with(monkeypatch):
    """Runs a pragma on every connection that is made from then on."""
    connect = sqlite3.connect

    def use(pragma):
        def patched(*arguments, **options):
            connection = connect(*arguments, **options)
            connection.execute(f"PRAGMA {pragma}").close()
            return connection

        monkeypatch.setattr(sqlite3, "connect", patched)

    return use


async def test_waiting_writes_share_commits(database, path):
    log = path.with_name(f"{path.name}-wal")
    before = log.stat().st_size
    await asyncio.gather(*(database.write(put(f"name {n}")) for n in range(200)))
    assert sql(path, "SELECT count(*) FROM settings") == [(200,)]
    assert log.stat().st_size - before < 200 * 4096 / 4, "each commit adds at least a page to the log"


@pytest.mark.parametrize(
    "bad", [put("taken"), put("null", None), put("huge", 2**64), put("text", "\ud800"), once("INSERT INTO nowhere")]
)
async def test_a_bad_write_fails_whole_and_alone(database, bad):
    await database.write(put("taken"))
    first, failed, last = await outcomes(
        database.write(put("a"), put("b")), database.write(put("half"), bad), database.write(put("c"))
    )
    assert failed and not first and not last
    assert await names(database) == {"taken", "a", "b", "c"}


async def test_a_writes_statements_keep_their_order_in_a_batch(database):
    def drop(name):
        return once("DELETE FROM settings WHERE name = ?", name)

    await asyncio.gather(database.write(put("a"), drop("a")), database.write(drop("b"), put("b")))
    assert await names(database) == {"b"}


async def test_of_two_writes_with_one_id_the_second_is_already_done(database):
    draft = once("INSERT INTO drafts VALUES (7, 1, 1, 0, '', '')")
    assert await outcomes(database.write(put("a"), draft), database.write(put("b"), draft)) == [None, AlreadyDone]
    assert await names(database) == {"a"}


async def test_closing_finishes_waiting_writes_though_one_waiter_was_cancelled(path):
    async with opened(path) as database:
        cancelled, waiting = (asyncio.create_task(database.write(put(name))) for name in "ab")
        await asyncio.sleep(0)
        cancelled.cancel()
    await asyncio.wait_for(waiting, 20)
    assert ("b",) in sql(path, "SELECT name FROM settings")


async def test_a_full_disk_fails_only_the_write_that_does_not_fit(sound, connections_with, caplog):
    connections_with("max_page_count = 100")
    async with opened(sound) as database:
        writes = database.write(put("half"), put("big", "x" * 2**20)), database.write(put("small"))
        assert await outcomes(*writes) == [StorageError, None]
        await database.write(put("later"))
        assert await names(database) == {"kept", "small", "later"}
    assert "The disk is full" in caplog.text


async def test_a_lock_fails_every_waiting_write_but_no_read_and_then_writing_resumes(sound, connections_with, caplog):
    connections_with("busy_timeout = 10")
    async with opened(sound) as database:
        with closing(sqlite3.connect(sound)) as other:
            other.execute("INSERT INTO settings VALUES ('uncommitted', '')")
            assert await outcomes(*(database.write(put(name)) for name in "abc")) == [StorageError] * 3
            assert await names(database) == {"kept"}
        await database.write(put("a"))
        assert await names(database) == {"kept", "a"}
    assert "Another program has locked it" in caplog.text


async def refused(path, words):
    before = path.read_bytes()
    with pytest.raises(HostError, match=words) as error:
        async with opened(path):
            pass
    assert str(path) in str(error.value) and path.read_bytes() == before
    claim(path).release()


@pytest.mark.parametrize("kind", UNUSABLE)
async def test_an_unusable_database_is_refused_untouched(sound, kind):
    spoil, words = UNUSABLE[kind]
    spoil(sound)
    await refused(sound, words)


async def test_a_locked_database_is_refused_untouched(sound, connections_with):
    connections_with("busy_timeout = 10")
    with closing(sqlite3.connect(sound)) as other:
        other.execute("BEGIN IMMEDIATE")
        await refused(sound, "Another program has locked it")


async def test_a_database_marked_read_only_is_refused_untouched(sound):
    # SQLite won't write to a file whose header has an unknown write version, even for root.
    overwrite(sound, 18, b"\x03")
    await refused(sound, "read-only")


async def test_a_read_only_file_is_refused_untouched(sound):
    sound.chmod(0o400)
    if os.access(sound, os.W_OK):
        pytest.skip("this user, like root, may write to any file")
    await refused(sound, "read-only")


async def test_a_database_is_open_once_at_a_time(path):
    async with opened(path) as first:
        with pytest.raises(HostError, match="already running"):
            await Database(path).open()
        await first.write(put("a"))
    async with opened(path) as second:
        assert await names(second) == {"a"}


async def test_a_folder_that_cannot_be_made_names_the_setting(sound):
    with pytest.raises(HostError, match="VEIL_DATABASE"):
        await Database(sound / "inside a file.sqlite3").open()


async def test_a_path_may_have_characters_that_mean_something_in_a_uri(tmp_path):
    async with opened(tmp_path / "Zoë's 100% #1" / "veil.sqlite3") as database:
        await database.write(put("a"))
        assert await names(database) == {"a"}


async def test_a_closed_database_is_one_file_that_can_be_copied(tmp_path):
    await play(tmp_path / "veil.sqlite3")
    assert not (tmp_path / "veil.sqlite3-wal").exists()
