"""The bounded caches of campaigns and of servers."""

import asyncio
import gc
import tracemalloc
import weakref

import pytest

from bot.campaigns import cache as campaigns
from bot.campaigns import directory
from bot.campaigns.cache import Campaigns
from bot.features.notes.search import NoteIndex
from bot.listings import Listing, Location
from bot.storage import listings, records
from bot.storage.journal import Journal
from engine.model.notes import Note
from engine.model.scene import Scene, Threat
from tests.flows.support.table import open_table


@pytest.fixture
async def cache_of(database, monkeypatch):
    """Makes a cache with room for so many campaigns, of three that each have a title of this length."""

    async def make(room, length=1):
        title = "x" * length
        for id in (1, 2, 3):
            listing = Listing(id=id, guild=id, name="Marrow Point", location=Location("server", id), overseers=(1,))
            await database.write(
                listings.add(listing, ready=True), records.put(id, [Threat(total=id), Scene(title=title)])
            )
        one = await Campaigns(database, Journal(database)).get(1)
        monkeypatch.setattr(campaigns, "MAX_BYTES", room * one.most_memory)
        return Campaigns(database, Journal(database))

    return make


@pytest.mark.parametrize("length", [1, 100_000], ids=["nearly empty", "large"])
async def test_the_least_recently_used_campaign_leaves_memory_and_loads_again(cache_of, length):
    cache = await cache_of(2, length)
    held = {id: weakref.ref(await cache.get(id)) for id in (1, 2, 1, 3)}
    gc.collect()
    assert [id for id, campaign in held.items() if campaign()] == [1, 3]
    assert (await cache.get(2)).game.threat.total == 2


@pytest.mark.parametrize(
    ("count", "words", "ending"), [(200, 1, ""), (20, 500, ""), (20, 500, "🕯")], ids=["short", "long", "with an emoji"]
)
async def test_a_full_cache_takes_no_more_memory_than_its_bound(database, monkeypatch, count, words, ending):
    monkeypatch.setattr(campaigns, "MAX_BYTES", bound := 2 << 20)
    about = {"author": 1, "author_name": "Ada", "visibility": "table", "investigation": 0, "clock": 0, "written_at": 1}
    ids = range(1, 9)
    for id in ids:
        texts = (" ".join(f"w{id}n{note}x{word}" for word in range(words)) + ending for note in range(count))
        await database.write(records.put(id, [Note(id=at, text=text, **about) for at, text in enumerate(texts, 1)]))
    tracemalloc.start()
    try:
        cache = Campaigns(database, Journal(database))
        for id in ids:
            campaign = await cache.get(id)
            for note in campaign.game.all(Note).values():
                campaign.extra(NoteIndex).words_of(note)
        gc.collect()
        full = tracemalloc.get_traced_memory()[0]
        del cache, campaign
        gc.collect()
        taken = full - tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()
    assert bound / 6 < taken <= bound


async def test_a_campaign_in_use_stays_the_only_one_of_its_id(cache_of):
    cache = await cache_of(1)
    first, twin = await asyncio.gather(cache.get(1), cache.get(1))
    await cache.get(2)
    assert first is twin is await cache.get(1)


async def test_play_goes_on_when_all_is_evicted_between_commands(path, monkeypatch):
    monkeypatch.setattr(campaigns, "MAX_BYTES", 1)
    monkeypatch.setattr(directory, "MAX_SERVERS", 1)
    async with open_table(path) as table:
        await table.seat("Ada")
        board, stranger = await table.gm("board"), table.stranger()
        await stranger("campaign start", name="Elsewhere")
        for command, options, left in [
            ("vitality damage", {"points": 5, "who": "Ada"}, 95),
            ("vitality damage", {"points": 7, "who": "Ada"}, 88),
            ("undo", {}, 95),
        ]:
            await stranger("help")
            gc.collect()
            await table.gm(command, **options)
            assert f"{left}/100" in board
