"""What users see when Discord drops, delays or fails the real process's requests."""

import asyncio
import signal
import sys
from contextlib import asynccontextmanager
from functools import partial
from unittest.mock import patch

import aiohttp
import discord
import pytest
import pytest_asyncio

from benchmarks.discord_objects import EPHEMERAL, channel_id, words
from benchmarks.mishaps import AS_USUAL, MISHAPS, Mishap
from bot.live.redrawer import _EDITS_AT_ONCE
from bot.messages.requests import FAILURES, Connector, Requests, _current
from tests.process.host import TOKEN_MARK, Host, until

pytestmark = pytest.mark.asyncio(loop_scope="module")

AFTER = ["dropped after", "502 after"]
BEFORE = ["dropped before", "500 before", "503 before", "429"]
NOTICE = "may have lost"


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def running(tmp_path_factory):
    async with Host(tmp_path_factory.mktemp("host"), guilds=40) as host:
        await host.start()
        yield host
        assert " failed with " not in host.log and TOKEN_MARK not in host.log


@pytest.fixture
def host(running):
    yield running
    running.interfere = running.uplink = running.messages.deadline = None


def befall(**plans):
    """By the first part of a path, what becomes of the next requests: a mishap's name, or a status and a code."""
    left = {route: list(plan) for route, plan in plans.items()}

    async def interfere(method, parts, body):
        fault = left[parts[0]].pop(0) if left.get(parts[0]) else None
        return MISHAPS.get(fault, fault)

    return interfere


def showing(host, at, text):
    here = (each for each in host.messages.standing.values() if each["channel_id"] == str(channel_id(*at)))
    return [each for each in here if text in words(each)]


def public(messages):
    return [each for each in messages if not each["flags"] & EPHEMERAL]


@pytest.mark.parametrize("mishap", AFTER)
async def test_a_reply_that_discord_took_before_it_failed_is_shown_once_and_kept_current(host, mishap):
    at = await host.seat()
    host.interfere = befall(interactions=[mishap])
    await host.deliver(call := host.typed(0, "call", at, skill="Vision"))
    await until(lambda: len(host.responses(call)) == 2)
    await host.quiet(0.1)
    [card] = public(showing(host, at, "Vision"))
    assert not showing(host, at, NOTICE)
    await until(lambda: host.sql("SELECT count(*) FROM posts WHERE message = ?", int(card["id"])) == [(1,)])


async def test_a_slow_reply_to_a_tap_is_not_overtaken_by_an_edit_of_the_same_message(host):
    call = await host.slash(0, "call", await host.seat(), skill="Vision")
    await asyncio.sleep(1.6)  # for the redraw that follows the call itself
    host.interfere, before = befall(interactions=[Mishap(True, AS_USUAL, 0.5)]), len(host.sent)
    await host.deliver(host.tap(1, call, "Roll"))
    await host.quiet(0.4)
    assert not [path for _, path, _ in host.sent[before:] if path.endswith(f"/messages/{call.message['id']}")]


@pytest.mark.parametrize("mishap", [*BEFORE, "silent before"])
async def test_a_private_reply_that_discord_did_not_take_is_tried_again_in_time(host, mishap):
    at = await host.seat(0)
    host.interfere, host.messages.deadline = befall(interactions=[mishap]), 3
    assert (await host.slash(0, "note add", at, text="The vicar lies.")).ephemeral
    assert len(showing(host, at, "The vicar lies.")) == 1


async def test_a_reply_that_was_taken_is_not_posted_when_the_next_try_is_called_too_late(host):
    at = await host.seat(1)
    host.interfere, asked = befall(interactions=["dropped after", (404, 10062)]), host.routes["GET webhooks"]
    await host.slash(0, "vitality damage", at, points="5", who="Ada")
    await until(lambda: host.routes["GET webhooks"] > asked)
    await host.quiet(0.1)
    assert len(showing(host, at, "95/100")) == 1


async def test_a_result_whose_replies_discord_never_answers_is_posted_once(host):
    at, posts = await host.seat(1), host.routes["POST channels"]
    host.interfere = befall(interactions=["silent before"] * 9, channels=AFTER)
    await host.send(host.typed(0, "vitality damage", at, points="5", who="Ada"))
    await until(lambda: host.routes["POST channels"] == posts + 3)
    await host.quiet()
    assert len(showing(host, at, "95/100")) == 1


@pytest.mark.parametrize(("mishap", "shown"), [("dropped after", 1), ("502 after", 1), ("dropped before", 0)])
async def test_a_follow_up_that_may_have_arrived_is_not_repeated_and_the_user_is_told(host, mishap, shown):
    at = await host.seat(1)
    host.interfere = befall(webhooks=[mishap])
    await host.deliver(roll := host.typed(1, "rc", at, skill="Vision", secret=True))
    await until(lambda: showing(host, at, NOTICE))
    *_, notice = messages = host.messages.answering(roll)
    assert len(messages) == 2 + shown and NOTICE in notice["content"] and not public([notice])


async def test_a_private_result_that_discord_never_takes_is_told_in_a_direct_message(host):
    at = await host.seat(1)
    host.interfere = befall(interactions=["500 before"] * 4, users=["503 before"] * 4)
    await host.send(roll := host.typed(1, "rc", at, skill="Vision", secret=True))
    inbox = roll["member"]["user"]["id"]
    await until(lambda: any(each["channel_id"] == inbox for each in host.messages.standing.values()))
    [notice] = [words(each) for each in host.messages.standing.values() if each["channel_id"] == inbox]
    assert NOTICE in notice and f"<#{channel_id(*at)}>" in notice and "Vision" in notice
    assert not showing(host, at, NOTICE) and int(roll["id"]) in host.saved()


@pytest.mark.parametrize("mishap", ["429", (404, 10015)])
async def test_a_follow_up_that_discord_turned_away_is_sent_again(host, mishap):
    at = await host.seat(1)
    host.interfere = befall(webhooks=[mishap])
    await host.deliver(roll := host.typed(1, "rc", at, skill="Vision", secret=True))
    await until(lambda: len(host.messages.answering(roll)) == 2)
    assert not showing(host, at, NOTICE)


async def test_a_large_file_on_a_slow_uplink_follows_a_deferral(host):
    at = await host.seat(0)
    for number in range(40):
        await host.slash(0, "note add", at, text=f"{number} " + "The tide is wrong. " * 90)
    host.uplink, host.messages.deadline = 50_000, 1
    reply = await host.slash(0, "note export", at)
    [file] = reply.files.values()
    assert len(file) / host.uplink > host.messages.deadline and reply.ephemeral


async def test_a_result_that_is_rerolled_while_its_edit_waits_a_turn_is_struck_out(host):
    at, held, released = await host.seat(1), [], asyncio.Event()

    async def hold_edits(method, *_):
        if method == "PATCH":
            held.append(method)
            await released.wait()

    for _ in range(_EDITS_AT_ONCE + 1):
        await host.slash(1, "sheet", at)
    first = await host.slash(1, "rc", at, skill="Analysis")
    host.interfere = hold_edits
    await host.slash(0, "threat", at, points=1)
    await until(lambda: len(held) >= _EDITS_AT_ONCE)
    await host.deliver(host.tap(1, first, "Reroll"))
    assert len(held) == _EDITS_AT_ONCE
    released.set()
    await until(lambda: words(host.messages.standing[first.message["id"]]).startswith("~~"))


async def test_a_download_that_drops_is_tried_again(host):
    [file] = (await host.slash(0, "campaign export", await host.seat(1))).files.items()
    host.interfere = befall(files=["503 before", "dropped before", "dropped before"])
    assert "is imported" in (await host.slash(0, "campaign import", (host.guilds - 1, 0), file=file)).text


@asynccontextmanager
async def a_channel(tmp_path, monkeypatch):
    """The loopback, and a channel on it as a watched client in this process has it."""
    async with Host(tmp_path) as wire, discord.Client(intents=discord.Intents.none(), connector=Connector()) as client:
        monkeypatch.setattr(discord.http.Route, "BASE", f"http://{wire.address}/api/v10")
        await client.login("loopback.test.token")
        yield wire, client.get_partial_messageable(channel_id(0))


async def test_a_global_rate_limit_longer_than_a_try_does_not_stop_later_requests(tmp_path, monkeypatch):
    monkeypatch.setattr("benchmarks.discord_server.RETRY_AFTER", 0.8)
    async with a_channel(tmp_path, monkeypatch) as (wire, channel):
        wire.interfere = befall(channels=["global 429"])
        await Requests().once(lambda: channel.send("One"), 0.5)
        await Requests().once(lambda: channel.send("Two"))
        assert words(list(wire.messages.standing.values())) == "One\nTwo"


async def test_a_try_that_gets_more_time_just_as_it_is_found_late_is_not_cancelled(monkeypatch):
    """If it were cancelled while it waits out a global rate limit, discord.py would block every later request."""
    monkeypatch.setattr("bot.messages.requests._CHECK_EVERY", 0)

    async def request():
        current = _current.get()
        current.restart()
        for _ in range(2):
            await asyncio.sleep(0)
        assert current.timeout.when() is not None
        current.restart(wait=30)
        await asyncio.sleep(0)
        return "sent"

    assert await Requests().once(request, 0) == "sent"


@pytest.mark.parametrize("mishap", ["dropped before", "silent before", "500 before", "503 before"])
async def test_a_failed_post_does_not_stop_later_ones_in_its_channel(tmp_path, monkeypatch, mishap):
    async with a_channel(tmp_path, monkeypatch) as (wire, channel):
        wire.interfere = befall(channels=[mishap])
        with pytest.raises(FAILURES):
            await Requests().once(lambda: channel.send("One"), 0.5)
        await Requests().once(lambda: channel.send("Two"))
        assert words(list(wire.messages.standing.values())) == "Two"


async def test_a_reset_connection_is_not_tried_again_by_the_library_and_stops_nothing_later(tmp_path, monkeypatch):
    async with a_channel(tmp_path, monkeypatch) as (wire, channel):
        for code in (54, 104, 10054):  # on macOS, Linux and Windows
            with patch.object(aiohttp.ClientResponse, "start", side_effect=aiohttp.ClientOSError(code, "")) as start:
                with pytest.raises(aiohttp.ClientOSError):
                    await Requests().once(lambda: channel.send("Lost"))
                assert start.call_count == 1
            await Requests().once(partial(channel.send, f"After {code}"))
            assert f"After {code}" in words(list(wire.messages.standing.values()))


@pytest.mark.skipif(sys.platform == "win32", reason="Windows can't send this signal to one process")
async def test_sigterm_does_not_wait_for_a_discord_that_never_answers(tmp_path):
    async with Host(tmp_path, 2) as host:
        await host.start()
        at = await host.seat(1)
        [file] = (await host.slash(0, "campaign export", at)).files.items()
        await host.slash(0, "board", at)
        host.interfere = befall(
            **{route: ["silent before"] * 99 for route in ("interactions", "webhooks", "channels", "files")}
        )
        await host.send(host.typed(0, "campaign import", (1, 0), file=file))
        await host.send(hurt := host.typed(0, "vitality damage", at, points="5", who="Ada"))
        await until(lambda: host.responses(hurt))
        host.process.send_signal(signal.SIGTERM)
        assert await asyncio.wait_for(host.process.wait(), 15) == 0
        assert int(hurt["id"]) in host.saved() and "Everything is saved." in host.log
