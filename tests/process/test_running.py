"""Races, faults and the host's commands, on one process that all of these tests share."""

import asyncio
import json

import psutil
import pytest
import pytest_asyncio

from benchmarks.discord_objects import APP, guild_id, words
from bot.host.cli import main
from tests.process.host import NAMES, TOKEN_MARK, Host, until
from tests.storage.disk import sql

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def running(tmp_path_factory):
    async with Host(tmp_path_factory.mktemp("host"), guilds=20) as host:
        await host.start()
        yield host


@pytest.fixture
def host(running, monkeypatch):
    monkeypatch.chdir(running.folder)
    monkeypatch.setenv("VEIL_DATABASE", str(running.path))
    yield running
    running.interfere = None


def vitality(host, at, name):
    query = """SELECT records.body FROM records JOIN campaigns ON id = campaign
               WHERE guild = ? AND json_extract(records.body, '$.name') = ?"""
    [(body,)] = host.sql(query, guild_id(at[0]), name)
    return json.loads(body)["vitality"]


def failing(*faults):
    """Discord answers the next responses to interactions with these."""
    left = list(faults)

    async def interfere(method, parts, body):
        return left.pop(0) if left and parts[0] == "interactions" else None

    return interfere


async def test_five_taps_on_a_call_all_show_though_the_replies_are_reordered(host):
    at = await host.seat(5)
    call = await host.slash(0, "call", at, skill="Vision")
    before, arrived, applied = host.saved(), [], []

    async def newest_first(method, parts, body):
        if parts[0] == "interactions":
            arrived.append(waiting := words(body).count("still to roll"))
            await until(lambda: len(arrived) == 5 and waiting == sorted(arrived)[len(applied)])
            applied.append(waiting)

    host.interfere = newest_first
    taps = [host.tap(player, call, "Roll") for player in range(1, 6)]
    await host.together(*taps)
    assert applied[-1] > 0, "the last reply that Discord applied was out of date"
    await until(lambda: "still to roll" not in words(host.messages.standing[call.message["id"]]))
    shown = words(host.messages.standing[call.message["id"]])
    assert [shown.count(f"**{name}** rolls") for name in NAMES] == [1] * 5
    assert host.saved() - before == {int(tap["id"]) for tap in taps}


@pytest.mark.parametrize(
    ("by", "label", "command", "options"),
    [
        (1, "Roll", "call", {"skill": "Vision"}),
        (0, "Undo", "threat", {"points": 3}),
        (0, "Next", "board", {}),
        (0, "Reveal", "roll", {"dice": "d20", "secret": True}),
        (2, "Hand", "assist", {"skill": "Vision", "who": "Ada"}),
    ],
)
async def test_a_double_tap_acts_once(host, by, label, command, options):
    shown = await host.slash(0, command, await host.seat(), **options)
    before = host.saved()
    replies = await host.together(host.tap(by, shown, label), host.tap(by, shown, label))
    assert len(host.saved() - before) == 1
    assert sorted(reply.ephemeral for reply in replies) == [False, True]
    assert not any("went wrong" in reply.text for reply in replies)


async def test_two_overseers_at_once_both_count_and_undo_only_once(host):
    at = await host.seat()
    await host.slash(0, "campaign overseer", at, who=9)
    await host.together(*(host.typed(by, "vitality damage", at, points=str(by + 1), who="Ada") for by in (0, 9) * 4))
    assert vitality(host, at, "Ada") == 100 - 4 * 11
    hurt = await host.slash(0, "vitality damage", at, points="7", who="Ada")
    replies = await host.together(host.tap(0, hurt, "Undo"), host.tap(9, hurt, "Undo"))
    assert sorted(reply.ephemeral for reply in replies) == [False, True]
    assert vitality(host, at, "Ada") == 100 - 4 * 11


async def test_an_interaction_delivered_twice_acts_once_even_across_a_restart(host):
    at = await host.seat()
    repeated = [
        host.typed(0, "vitality damage", at, points="5", who="Ada"),
        host.typed(1, "note add", at, text="Once."),
        host.typed(0, "campaign start", (at[0], 1), name="Side Story"),
    ]
    for interaction in repeated:
        await host.deliver(interaction, times=2)
    await host.slash(1, "rc", at, skill="Vision")
    assert [len(host.responses(interaction)) for interaction in repeated] == [1, 1, 1]
    assert vitality(host, at, "Ada") == 95
    before, posts = host.stored(), host.routes["POST channels"]
    await host.kill()
    await host.start()
    for interaction in repeated:
        await host.send(interaction)
    await until(lambda: all(len(host.responses(interaction)) == 2 for interaction in repeated))
    assert all("already" in words(host.responses(interaction)[1]) for interaction in repeated)
    assert host.stored() == before and host.routes["POST channels"] == posts
    assert "90/100" in (await host.slash(0, "vitality damage", at, points="5", who="Ada")).text
    assert host.routes["PUT applications"] == 1, "unchanged commands are not registered again"


async def test_a_second_process_is_refused_and_the_first_plays_on(host):
    at = await host.seat()
    async with Host(host.folder) as second:
        with pytest.raises(RuntimeError, match="already running"):
            await second.start()
        assert second.process.returncode == 1 and not second.routes["GET gateway"]
    assert not (await host.slash(0, "threat", at, points=1)).ephemeral


async def test_backup_works_during_play_and_restore_and_purge_refuse(host, tmp_path, capsys):
    at, copy = await host.seat(), tmp_path / "copy.sqlite3"
    before = host.saved()
    backup = asyncio.create_task(asyncio.to_thread(main, ["backup", str(copy)]))
    while not backup.done():
        assert not (await host.slash(1, "rc", at, skill="Vision")).ephemeral
    assert backup.result() == 0 and sql(copy, "PRAGMA integrity_check") == [("ok",)]
    assert before <= {id for (id,) in sql(copy, "SELECT id FROM journal")}
    await host.slash(0, "threat", at, points=1)
    stored = host.stored()
    for command in (["restore", str(copy)], ["purge", str(guild_id(at[0]))]):
        assert await asyncio.to_thread(main, command) == 1
        assert "already running" in capsys.readouterr().err
    assert host.stored() == stored


@pytest.mark.skipif(not hasattr(psutil.Process, "rlimit"), reason="only Linux and FreeBSD can limit another process")
async def test_a_full_disk_changes_nothing_and_play_resumes_once_there_is_room(host):
    at, process = await host.seat(), psutil.Process(host.process.pid)
    roomy, before = process.rlimit(psutil.RLIMIT_FSIZE), host.stored()
    # Room for the log to grow, and none for the write-ahead log, which is far longer.
    process.rlimit(psutil.RLIMIT_FSIZE, (len(host.log) + 8_000, roomy[1]))
    try:
        replies = await host.together(
            host.typed(0, "vitality damage", at, points="5", who="party"),
            host.typed(1, "note add", at, text="The lighthouse keeper lies."),
        )
        assert "100/100" in (await host.slash(1, "sheet", at)).text
    finally:
        process.rlimit(psutil.RLIMIT_FSIZE, roomy)
    assert all(reply.ephemeral and "nothing was changed" in reply.text for reply in replies)
    assert host.stored() == before
    assert "full" in host.log.splitlines()[-1] and "lighthouse" not in host.log
    assert "93/100" in (await host.slash(0, "vitality damage", at, points="7", who="Ada")).text
    assert vitality(host, at, "Ada") == 93 and host.sql("PRAGMA integrity_check") == [("ok",)]


async def test_a_reply_that_meets_a_server_error_is_sent_again_and_acts_once(host):
    at = await host.seat()
    host.interfere = failing((502, 0))
    assert "95/100" in (await host.slash(0, "vitality damage", at, points="5", who="Ada")).text
    assert vitality(host, at, "Ada") == 95


async def test_the_log_has_the_invite_link_and_the_path_and_no_secrets_even_after_faults(host):
    at, secret = await host.seat(), "The vicar is the drowned man."
    host.interfere, start = failing((404, 10062)), len(host.log)
    await host.send(host.typed(0, "note add", at, text=secret))
    await until(lambda: "10062" in host.log[start:])
    # A row that no longer validates raises an error that quotes it.
    asked = await host.slash(1, "assist", at, skill="Vision")
    host.sql("UPDATE drafts SET body = json_set(body, '$.lead', ?) WHERE tag = 'hand_request'", secret)
    assert "went wrong" in (await host.deliver(host.tap(2, asked, "Hand"))).text
    unknown = host.typed(0, "note add", at, text=secret)
    unknown["data"]["options"][0]["name"] = "scribble"
    assert "Reload Discord" in (await host.deliver(unknown)).text
    assert host.log[start:].count(" failed with ") == 2
    assert f"https://discord.com/oauth2/authorize?client_id={APP}" in host.log and str(host.path) in host.log
    assert not [mark for mark in ("vicar", TOKEN_MARK, "loopback.test.token") if mark in host.log]


async def test_a_refused_token_exits_and_says_how_to_get_one(tmp_path):
    async def unauthorised(*_):
        return 401, 0

    async with Host(tmp_path) as host:
        host.interfere = unauthorised
        with pytest.raises(RuntimeError, match="refused the token"):
            await host.start()
        assert host.process.returncode == 1 and "discord.com/developers/applications" in host.log
        assert "Traceback" not in host.log and "loopback.test.token" not in host.log
