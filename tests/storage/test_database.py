"""Opening a database, and writing to it."""

import asyncio
import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.errors import AlreadyDone, HostError, StorageError
from bot.storage.database import Database
from bot.storage.files import BUSY_SECONDS, backups_folder, lock_database
from bot.storage.readers import READERS, reading_for
from bot.storage.statements import Insert, once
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
    draft = once("INSERT INTO drafts VALUES (7, 1, 1, NULL, 0, '', '')")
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
    lock_database(path).release()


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


async def test_an_sqlite_older_than_3_34_is_refused_with_the_remedy(path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 33, 0))
    with pytest.raises(HostError, match=r"needs 3\.34 or later\. Upgrade"):
        await Database(path).open()
    assert not path.exists()


async def test_the_writer_flushes_past_the_drives_cache(database):
    seen = "SELECT 'x', fullfsync || synchronous FROM pragma_fullfsync, pragma_synchronous"
    await database.write(once(f"INSERT INTO settings {seen}"))
    assert await database.read("SELECT value FROM settings") == [("12",)]


LOSSES = {
    "missing": lambda path: path.unlink(),
    "emptied": lambda path: path.write_bytes(b""),
    "made anew by another program": lambda path: (path.unlink(), sql(path, "PRAGMA journal_mode = WAL")),
}


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("name", ["daily-2030-01-05.sqlite3", "before-format-2.sqlite3"])
async def test_a_lost_database_beside_backups_is_refused_until_they_are_moved(sound, loss, name):
    (folder := backups_folder(sound)).mkdir()
    backup = shutil.copy(sound, folder / name)
    LOSSES[loss](sound)
    for _ in range(2):
        with pytest.raises(HostError) as error:
            await Database(sound).open()
        assert f'veil restore "{backup}"' in str(error.value) and f"afresh, move {folder}" in str(error.value)
    folder.rename(folder.with_name("old"))
    async with opened(sound) as database:
        assert not await names(database)


async def test_writes_keep_their_order_whoever_waits_for_them(database):
    database.write_soon(put("a"), put("b"))
    assert not await names(database)
    await database.write(once("DELETE FROM settings WHERE name = 'a'"))
    assert await names(database) == {"b"}


async def test_writes_keep_their_order_over_several_commits(database):
    async def append(n):
        database.write_soon(once("UPDATE settings SET value = value || ?", f"{n},"))
        await database.write(once("UPDATE settings SET value = value || ?", f"{n};"))

    await database.write(put("order"))
    await asyncio.gather(*map(append, range(100)))
    assert await database.read("SELECT value FROM settings") == [("".join(f"{n},{n};" for n in range(100)),)]


async def test_a_write_that_nobody_waits_for_goes_by_itself_or_at_close(path):
    async with opened(path) as database:
        database.write_soon(put("by itself"))
        async with asyncio.timeout(5):
            while not await names(database):  # noqa: ASYNC110 (nobody can wait for it)
                await asyncio.sleep(0.05)
        database.write_soon(put("at close"))
    assert set(sql(path, "SELECT name FROM settings")) == {("by itself",), ("at close",)}


async def test_a_bad_write_that_nobody_waits_for_is_logged_and_fails_no_other(database, caplog):
    database.write_soon(put("half"), put("null", None))
    await database.write(put("a"))
    assert await names(database) == {"a"} and "nobody waited for" in caplog.text


ENDLESS = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT count(*) FROM n"


async def test_slow_reads_hold_up_no_other_and_are_stopped(database, monkeypatch, caplog):
    monkeypatch.setattr("bot.storage.readers.QUERY_SECONDS", 0.3)
    reading_for.set(1)
    slow = [asyncio.create_task(database.read(ENDLESS)) for _ in range(READERS)]
    await asyncio.sleep(0.01)
    reading_for.set(2)
    assert await database.read("SELECT 1") == [(1,)] and not any(task.done() for task in slow)
    assert await outcomes(*slow) == [StorageError] * READERS and "took too long" in caplog.text
    assert await asyncio.gather(*(database.read("SELECT 1") for _ in range(READERS))) == [[(1,)]] * READERS


async def test_the_log_is_emptied_once_a_backup_has_read_and_writes_go_on_meanwhile(database, path, monkeypatch):
    monkeypatch.setattr("bot.storage.database.LOG_RETRY_SECONDS", 0.02)
    log = path.with_name(f"{path.name}-wal")
    await database.write(put("secret", "The vicar lies."))
    with closing(sqlite3.connect(path)) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT * FROM settings").fetchall()
        await database.write(once("DELETE FROM settings"))
        emptying = asyncio.create_task(database.empty_log())
        await asyncio.sleep(0.005)
        await asyncio.wait_for(database.write(put("meanwhile")), BUSY_SECONDS / 2)
        assert not await emptying and b"vicar" in log.read_bytes()
    async with asyncio.timeout(5):
        while log.stat().st_size:  # noqa: ASYNC110 (nobody can wait for it)
            await asyncio.sleep(0.01)
    assert await database.empty_log() and b"vicar" not in path.read_bytes()


async def test_only_one_connection_can_write_or_checkpoint(sound, monkeypatch):
    async with opened(sound) as database:
        await database.write(put("a"))
        monkeypatch.delattr(sqlite3, "connect")
        assert await database.empty_log()
        with pytest.raises(StorageError):
            await database.read("DELETE FROM settings")


@pytest.mark.parametrize("count", [1, 8, 21])
async def test_inserts_that_share_a_commit_keep_their_order_with_other_statements(database, count):
    add = "INSERT INTO settings VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET value = value || excluded.value"
    letters = [Insert(add, [("word", chr(97 + at))]) for at in range(count)]
    shout = once("UPDATE settings SET value = upper(value) WHERE name = 'word'")
    await asyncio.gather(*map(database.write, [*letters, shout, *letters]))
    word = "".join(chr(97 + at) for at in range(count))
    assert await database.read("SELECT value FROM settings WHERE name = 'word'") == [(word.upper() + word,)]
