"""What users see when the disk or Discord fails, or work is slow."""

import asyncio
import json
from contextlib import contextmanager

import pytest

from engine.model.notes import Note
from tests.flows.support.table import Shown
from tests.storage.disk import sql

CALLBACK = "/interactions/*/callback"
MESSAGES = "/channels/*/messages"
FAULTS = [(500, 0), (503, 0), (404, 10062)]


@contextmanager
def failing(table, *writes):
    """The database rejects writes such as "INSERT ON records", part of the way through their transaction."""
    for number, write in enumerate(writes):
        table.sql(f"CREATE TRIGGER fault{number} BEFORE {write} BEGIN SELECT RAISE(ABORT, 'no room'); END")
    yield
    for number in range(len(writes)):
        table.sql(f"DROP TRIGGER fault{number}")


def posted(table):
    return [r.json for r in table.env.http_requests if r.method == "POST" and r.path.endswith("/messages")]


def deferred(table, count):
    """Whether the latest interactions were each first answered with a deferral."""
    kinds = [r.json["type"] for r in table.env.http_requests if r.path.endswith("/callback")]
    return set(kinds[-count:]) <= {5, 6}


def seen(table, result):
    return [Shown(table, message, result) for message in (result.response, *result.followups) if message]


@pytest.fixture
def slow(table, monkeypatch):
    """From here on, all work outlasts the bot's patience."""
    directory = table.bot.services.directory
    listings = directory.listings

    async def slowly(guild):
        await asyncio.sleep(0.01)
        return await listings(guild)

    def begin():
        monkeypatch.setattr(directory, "listings", slowly)
        table.bot.services.patience = 0

    return begin


async def test_a_failed_commit_changes_neither_disk_nor_memory_and_play_resumes(table, caplog):
    with failing(table, "INSERT ON records"):
        await table.refused(table.gm("vitality damage", points=30, who="party"), "nothing was changed")
    assert str(table.path) in caplog.text
    assert "95/100" in await table.gm("vitality damage", points=5, who="Ada")
    await table.restart()
    assert [(await table.being(name)).vitality for name in ("Ada", "Ben")] == [95, 100]


async def test_a_tap_that_was_not_saved_works_when_tapped_again(table):
    offer = await table.ada("assist", skill="Vision")
    with failing(table, "INSERT ON journal"):
        await table.refused(table.ben.tap(offer, offer.buttons[0]), "nothing was changed")
    assert not (await table.ben.tap(offer, offer.buttons[0])).private


async def test_a_form_that_was_not_saved_hands_back_what_was_typed(table, caplog):
    form = await table.ada("note add")
    with failing(table, "INSERT ON records"):
        shown = await table.refused(table.ada.submit(form, text="The vicar lies."), "nothing was changed")
    assert b"The vicar lies." in (await shown.files())["typed.txt"]
    assert "vicar" not in caplog.text


async def test_a_form_sent_while_the_bot_stops_keeps_what_was_typed(table):
    form = await table.ada("note add")
    await table.bot.services.drain()
    shown = await table.refused(table.ada.submit(form, text="The vicar lies."), "restarting")
    assert "What you typed" in shown


@pytest.mark.parametrize(("status", "code"), FAULTS)
async def test_a_public_result_that_discord_drops_is_saved_and_posted_in_the_channel(table, status, code):
    table.env.inject_error("POST", CALLBACK, status=status, code=code, times=None)
    await table.gm.actor.slash(table.channel, "vitality damage", points="5", who="Ada")
    [post] = posted(table)
    assert "95/100" in json.dumps(post) and (await table.being("Ada")).vitality == 95


async def test_a_private_result_that_discord_drops_is_saved_and_never_posted(table, caplog):
    table.env.inject_error("POST", CALLBACK, status=404, code=10062)
    await table.gm.actor.slash(table.channel, "note add", text="The vicar lies.")
    assert not posted(table) and "10062" in caplog.text
    assert "The vicar lies." in await table.gm("note list")


async def test_a_result_that_can_be_neither_sent_nor_posted_is_in_the_history(table, caplog):
    table.env.inject_error("POST", CALLBACK, status=404, code=10062)
    table.env.inject_error("POST", MESSAGES, status=403, code=50013)
    await table.gm.actor.slash(table.channel, "threat", points=2, reason="The bell tolls")
    assert "50013" in caplog.text and "Threat" in await table.gm("history")


async def test_a_call_catches_up_with_a_tap_whose_reply_was_dropped(table):
    call = await table.gm("call", skill="Vision")
    table.env.inject_error("POST", CALLBACK, status=404, code=10062)
    await table.ada.actor.click(call.message, label="Roll")
    assert "Ada rolls" in call and not posted(table)


async def test_a_board_without_permission_holds_nothing_up_and_an_overseer_is_told_once(table):
    await table.gm("board")
    await table.restart()
    table.env.inject_error("PATCH", f"{MESSAGES}/*", status=403, code=50013, times=None)
    replies = [await table.gm("vitality damage", points=5, who="Ada") for _ in range(3)]
    [warning] = [extra for reply in replies for extra in reply.also]
    assert warning.private and "Embed Links" in warning and "85/100" in replies[-1]


@pytest.mark.parametrize("status", [429, 503])
async def test_a_board_whose_edit_found_discord_busy_mends_itself(table, status):
    board = await table.gm("board")
    table.env.inject_error("PATCH", "*/messages/*", status=status, code=0)
    await table.gm("vitality damage", points=5, who="Ada")
    assert "95/100" in board and sum(request.method == "PATCH" for request in table.env.http_requests) == 2


async def test_a_board_that_missed_an_edit_catches_up_at_the_next_change(table):
    board = await table.gm("board")
    await table.restart()
    table.env.inject_error("PATCH", f"{MESSAGES}/*", status=400, code=50083)
    assert "95/100" in await table.gm("vitality damage", points=5, who="Ada")
    assert "95/100" not in board
    await table.gm("vitality damage", points=7, who="Ben")
    assert "95/100" in board and "93/100" in board


async def test_slow_commands_are_deferred_and_keep_their_audience(table, slow):
    slow()
    public = await table.gm("vitality damage", points=5, who="Ada")
    assert ["95/100" in shown for shown in seen(table, public.result) if not shown.private] == [True]
    private = await table.gm("note add", text="The vicar lies.")
    error = await table.refused(table.ada("threat", points=1), "Only an Overseer")
    assert "The vicar lies." in private
    assert all(shown.private for reply in (private, error) for shown in seen(table, reply.result))
    assert deferred(table, 3)


async def test_slow_taps_are_deferred_and_an_error_never_replaces_the_message(table, slow):
    call = await table.gm("call", skill="Vision")
    hurt = await table.gm("vitality damage", points=5, who="Ben")
    slow()
    rolled = await table.ada.actor.click(call.message, label="Roll")
    refused = await table.ada.actor.click(call.message, label="Roll")
    undone = await table.gm.actor.click(hurt.message, label="Undo")
    assert deferred(table, 3)
    assert "Ada rolls" in call and not rolled.followups
    [error], [undo, _screen] = ([Shown(table, message) for message in tap.followups] for tap in (refused, undone))
    assert error.private and "already rolled" in error and "already rolled" not in call
    assert not undo.private and undo.buttons == ["Redo"]


async def test_a_slow_board_keeps_itself_current(table, slow):
    slow()
    [board] = (await table.gm("board")).also
    await table.gm("vitality damage", points=5, who="Ada")
    assert not board.private and "95/100" in board


async def test_a_slow_form_is_saved_and_one_too_slow_to_open_says_so(table, slow):
    public, private = await table.ada("note add"), await table.gm("note add")
    slow()
    await table.refused(table.ada("note add"), "Try again")
    sent = await table.ada.submit(public, text="Wet footprints.")
    kept = await table.gm.submit(private, text="The vicar lies.")
    assert deferred(table, 3)
    assert any("Wet footprints." in shown and not shown.private for shown in seen(table, sent.result))
    assert "The vicar lies." in kept and all(shown.private for shown in seen(table, kept.result))
    assert [note.text for note in (await table.game()).all(Note).values()] == ["Wet footprints.", "The vicar lies."]


async def test_a_slow_result_whose_deferral_was_dropped_still_reaches_the_table(table, slow):
    slow()
    table.env.inject_error("POST", CALLBACK, status=404, code=10062)
    table.env.inject_error("*", "/webhooks/*", status=404, code=10015, times=None)
    await table.gm.actor.slash(table.channel, "vitality damage", points="5", who="Ada")
    [post] = posted(table)
    assert deferred(table, 1) and "95/100" in json.dumps(post)
    # SimCord reports a task that raised, even though the bot awaited it and handled the error.
    assert {error.code for error in table.env.errors} <= {10062}


@pytest.mark.parametrize("cleans_up", [True, False], ids=["at once", "at the next start"])
async def test_an_import_cut_short_leaves_nothing_and_can_be_tried_again(table, cleans_up):
    await table.gm("note add", text="The vicar lies.")
    [file] = (await (await table.gm("campaign export")).files()).items()
    stranger, before = table.stranger(), table.stored()
    with failing(table, "UPDATE ON campaigns", *([] if cleans_up else ["DELETE ON records"])):
        shown = await stranger("campaign import", file=file)
    assert shown.private and "nothing was changed" in shown
    assert "no campaign" in await stranger("campaign info")
    if not cleans_up:
        assert table.stored() != before
        await table.restart()
    assert table.stored() == before
    assert "is imported" in await stranger("campaign import", file=file)
    assert "The vicar lies." in await stranger("note list")


async def test_commands_are_registered_again_only_when_they_have_changed(server):
    def registrations():
        return sum(r.method == "PUT" and r.path.endswith("/commands") for r in server.env.http_requests)

    await server.restart()
    assert registrations() == 1
    sql(server.path, "UPDATE settings SET value = 'those of an earlier release'")
    await server.restart()
    assert registrations() == 2
