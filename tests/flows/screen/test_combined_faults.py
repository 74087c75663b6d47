"""A combined message loses no part and shows none twice, whatever Discord and other people do meanwhile."""

import asyncio
from contextlib import asynccontextmanager
from unittest.mock import MagicMock, patch

import pytest

from bot.messages.delivery import Delivery
from bot.messages.outbox import Edited
from tests.flows.support.screen import Thumb


@pytest.fixture
async def thumb(table):
    await table.gm("campaign overseer", who=table.dev)
    return await Thumb(table).open()


def times_shown(table, *threats):
    return [sum(each.plain.count(f"{n} Fear each") for each in table.public_messages()) for n in threats]


async def undo(table, words):
    [action, *_] = await table.gm.suggested("undo", "action", words)
    return await table.gm("undo", action=action)


@asynccontextmanager
async def slow_addition(table, thumb, label, *, arrives=True, outcome=Edited.DONE):
    """Picks `label`. The edit that adds its result reaches Discord, if it `arrives`, only when the block ends."""
    outbox, ended = table.bot.services.outbox, asyncio.Event()
    edit = outbox.edit

    async def slowly(where, *arguments, **options):
        if where.private:
            return await edit(where, *arguments, **options)
        held.stop()
        await table.env.external_wait(ended.wait(), reason="a slow edit")
        if arrives:
            await edit(where, *arguments, **options)
        return outcome

    custom_id, values = thumb._find([label])
    (held := patch.object(outbox, "edit", slowly)).start()
    await thumb.person.actor.select(thumb.shown.message, values, custom_id=custom_id)
    yield
    ended.set()
    await table.env.settle()


EDITS = {
    "done": {},
    "refused": {"arrives": False, "outcome": Edited.UNREACHABLE},
    "lost": {"arrives": False, "outcome": Edited.BUSY},
    "unanswered": {"outcome": Edited.BUSY},
}


@pytest.mark.parametrize("edit", EDITS)
async def test_two_overseers_at_once(table, thumb, monkeypatch, edit):
    other = await Thumb(table, table.dev).open()
    # Discord may leave private messages out when it names a channel's last one.
    monkeypatch.setattr(table.bot.services.outbox.ends, "latest", MagicMock(get=lambda *_: 0))
    await thumb.pick("Threat 3")
    async with slow_addition(table, thumb, "Threat 4", **EDITS[edit]):
        await other.pick("Threat 5")
    assert times_shown(table, 3, 4, 5) == [1, 1, 1]


@pytest.mark.parametrize("edit", EDITS)
async def test_an_undo_while_a_part_is_being_added(table, thumb, edit):
    await thumb.pick("Threat 3")
    async with slow_addition(table, thumb, "Threat 4", **EDITS[edit]):
        await undo(table, "3 Threat")
    assert times_shown(table, 3, 4) == [0, 1]
    await table.restart()
    await undo(table, "4 Threat")
    assert sum("~~4 Threat" in each for each in table.public_messages() if "Undone" not in each) == 1


async def a_call_for_ben(thumb):
    await thumb.pick("Call for a check…")
    await thumb.fill("Stakes and more", difficulty="30", who="Ben")
    return await thumb.pick("Smell")


async def test_a_slow_reply_to_roll_does_not_overwrite_a_later_part(table, thumb):
    call, arrived, respond = await a_call_for_ben(thumb), asyncio.Event(), Delivery._respond

    async def slowly(delivery, reply):
        held.stop()
        await table.env.external_wait(arrived.wait(), reason="a slow reply")
        return await respond(delivery, reply)

    table.roll(2)
    (held := patch.object(Delivery, "_respond", slowly)).start()
    await table.ben.actor.click(call.message, label="Roll")
    await thumb.pick("Threat 4")
    arrived.set()
    await table.env.settle()
    assert "Ben fails" in call and times_shown(table, 4) == [1]


async def a_call_with_a_threat(table, thumb):
    call = await a_call_for_ben(thumb)
    table.roll(2)
    await table.ben.tap(call, "Roll")
    await thumb.pick("Threat 4")
    assert "4 Threat" in call
    return call


async def test_a_result_is_added_to_a_finished_call_that_is_not_redrawn_yet(table, thumb):
    call = await a_call_for_ben(thumb)
    table.roll(2)
    with patch.object(table.bot.services.live, "follow"):
        await thumb.tap("Roll the rest")
    await thumb.pick("Threat 4")
    assert "Ben fails" in call and "4 Threat" in call


async def test_the_board_links_to_a_combined_call_that_waits_again(table, thumb):
    call = await a_call_with_a_threat(table, thumb)
    await undo(table, "Smell: 2")
    assert f"/{call.message.id})" in await table.gm("board")


async def test_a_stale_roll_keeps_the_other_parts_of_a_message_that_is_only_on_disk(table, thumb):
    call = await a_call_with_a_threat(table, thumb)
    await table.restart()
    with patch.object(table.bot.services.live, "follow"):  # The tap comes before the redraw.
        await undo(table, "Smell: 2")
    table.roll(3)
    await table.ben.tap(call.as_posted, "Roll")
    assert "Ben fails: 3" in call and times_shown(table, 4) == [1]


async def test_a_part_stays_when_another_group_has_taken_the_channel(table, thumb):
    await table.gm.at(await table.thread("cellar"))("split", who="Cleo")
    both = await thumb.pick("Threat 3")
    await thumb.pick("Threat 4")
    await table.gm("split", who="Cleo")
    await undo(table, "4 Threat")
    assert "3 Fear each" in both and "4 Threat" not in both and "taken back" in both


@pytest.mark.parametrize("hiding", ["hide", "remove"])
async def test_adding_a_part_does_not_betray_a_secret_action(table, thumb, hiding):
    await table.gm("entity add", name="Ghoul", description="It drips.")
    reveal = (await (await thumb.open()).follow("Ghoul > Show the table")).public
    await (thumb.follow("More > Hide > Home") if hiding == "hide" else table.gm("entity remove", who="Ghoul"))
    await (await thumb.open()).pick("Threat 2")
    assert "It drips." in reveal and times_shown(table, 2) == [1]


async def test_a_check_keeps_its_chance(table):
    await table.gm("campaign overseer", who=table.ada)
    thumb = await Thumb(table, table.ada).open()
    await thumb.pick("Threat 1")
    await thumb.follow("Ada > Sheet > Hard · RC 20")
    table.roll(1)
    assert "Chance of success" in (await thumb.pick("Speed · d8")).public


async def test_undo_which_leaves_an_old_message_of_a_past_investigation(table, thumb):
    both = await thumb.pick("Threat 3")
    await thumb.pick("Threat 4")
    with patch("bot.live.redrawer._LATEST", 0):
        await table.gm("campaign new-investigation", name="Later")
    await table.refused(table.gm.tap(both, "Undo…"), "Nothing in that message")
    assert both.buttons == [] and times_shown(table, 3, 4) == [1, 1]
