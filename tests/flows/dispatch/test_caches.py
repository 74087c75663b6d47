"""What a campaign keeps in memory to save a read from disk is never out of date."""

import pytest

from bot.campaigns.recent import RecentEntries
from bot.live import redrawer


@pytest.fixture
async def campaign(table):
    [listing] = await table.bot.services.directory.listings(table.guild.id)
    return await table.bot.services.campaigns.get(listing.id)


def as_if_long_ago(campaign):
    """Takes the latest action out of memory, and returns its id."""
    latest, campaign.recent = campaign.recent.latest_change.id, RecentEntries()
    return latest


async def test_an_entry_that_was_read_from_disk_follows_an_undo_and_a_redo(table, campaign):
    await table.gm("threat", points=2)
    id = as_if_long_ago(campaign)
    assert await campaign.entry(id) is await campaign.entry(id)
    undone = await table.gm("undo")
    assert not (await campaign.entry(id)).stands
    await table.gm.tap(undone, "Redo")
    assert (await campaign.entry(id)).stands


async def test_an_entry_that_is_undone_while_it_is_being_read_is_not_kept(table, campaign, monkeypatch):
    await table.gm("threat", points=2)
    id, read = as_if_long_ago(campaign), campaign.journal.entry

    async def read_then_undo(*arguments):
        monkeypatch.undo()
        entry = await read(*arguments)
        await table.gm("undo")
        return entry

    monkeypatch.setattr(campaign.journal, "entry", read_then_undo)
    await campaign.entry(id)
    assert not (await campaign.entry(id)).stands


async def test_an_entry_that_was_read_from_disk_loses_the_words_of_a_user_who_is_forgotten(table, campaign):
    await table.ada("rc", skill="Vision", reason="My own words")
    [(id,)] = table.sql("SELECT id FROM journal WHERE reason != ''")
    campaign.recent = RecentEntries()
    assert (await campaign.entry(id)).reason == "My own words"
    await table.ada.tap(await table.ada("forget"), "Erase me")
    assert (await campaign.entry(id)).reason == ""


async def test_a_notes_message_is_found_on_disk_once_it_has_left_memory(table, campaign):
    posted = await table.ada("note add", text="The vicar lies.")
    for number in range(redrawer._MAX_NOT_LIVE + redrawer._TRIM_EVERY):
        await table.ada("note add", text=f"Note {number}")
    assert posted.message.id not in campaign.posts
    await table.ada("note delete", note="vicar")
    assert "vicar" not in posted


async def test_a_message_that_leaves_memory_while_others_are_read_from_disk_is_still_redrawn(
    table, campaign, monkeypatch
):
    call, read = await table.gm("call", skill="Fear", who="Ada"), redrawer.posts.about
    await table.ada.tap(call, "Roll")
    await table.ada("note add", text="The vicar lies.")
    [action, *_] = await table.gm.suggested("undo", "action", "Fear Check")
    assert "waiting" not in call.line

    async def trim_then_read(*arguments):
        redrawer._trim(campaign)
        assert call.message.id not in campaign.posts
        return await read(*arguments)

    monkeypatch.setattr(redrawer, "_MAX_NOT_LIVE", 1)
    monkeypatch.setattr(redrawer.posts, "about", trim_then_read)
    await table.gm("undo", action=action)
    assert "waiting for Ada" in call.line
