"""After an upgrade from 2.0.0, each player reads just what they could before."""

import json
import sqlite3
from contextlib import closing

from engine.action.entry import ActionKind
from engine.action.play import Play
from engine.action.undo import DependedOn, take_back
from engine.action.visibility import Sight, Viewer
from engine.model.events import ThingShown
from engine.model.showings import Showable
from tests.dice import SeededDice
from tests.test_releases import of_releases, stored  # noqa: F401


def readable_in_format_2(release, investigator):
    with closing(sqlite3.connect(f"file:{release / 'veil.sqlite3'}?immutable=1", uri=True)) as connection:
        sql = "SELECT key, tag, body FROM records WHERE live AND tag IN ('note', 'entity', 'counter')"
        things = [(key, tag, json.loads(body)) for key, tag, body in connection.execute(sql)]
    return {
        key: (old.get("title", old.get("name", "")), old.get("text", ""), tuple(old.get("pictures", ())))
        for key, tag, old in things
        if old.get("visibility") == "table"
        or old.get("hidden") is False
        or investigator.id in old.get("shown_to", ())
        or (old.get("author") == investigator.player and "filing" not in old)
    }


def readable(game, investigator):
    sight = Sight(game, Viewer(investigator.player))
    seen = filter(None, (sight.record(each) for each in game.records() if isinstance(each, Showable)))
    return {each.key: (each.quoted().title, each.text, each.pictures) for each in seen}


@of_releases("2.0.0")
async def test_players_read_the_same_even_after_a_load(stored, release):  # noqa: F811
    game = stored[0].game
    play = Play(game, Viewer(0, overseer=True), SeededDice(), 1)
    for thing in game.records():
        if isinstance(thing, Showable) and thing.filing and thing.filing.loaded:
            play.put(thing.replace(text="Rewritten.", **{thing.title_field: f"Renamed {thing.id}"}))
    for member in game.party():
        before = readable_in_format_2(release, member)
        assert len(before) > 3 and readable(game, member) == readable(play.game, member) == before


@of_releases("2.0.0")
async def test_an_old_reveal_still_reads_and_can_be_undone(stored):  # noqa: F811
    campaign, listing = stored
    game, overseer = campaign.game, Viewer(listing.overseers[0], overseer=True)
    entries = await campaign.journal.page(campaign.id, overseer, None, 0, 100)
    reveals = [each for each in entries if each.kind is ActionKind.REVEAL and each.stands]
    assert len(reveals) > 1
    for reveal in reveals:
        [event] = reveal.every(ThingShown)
        reader = game.beings[event.to[0]] if event.to else game.party()[0]
        assert Sight(game, Viewer(reader.player)).shown_in(event).passages == game.get(event.record).quoted().passages
        play, timeline = (
            Play(game, overseer, SeededDice(), 1),
            await campaign.timeline(await campaign.entry(reveal.id)),
        )
        try:
            take_back(play, timeline)
        except DependedOn as offer:
            take_back(play, timeline, offer.later[-1].id)
        assert event.record not in readable(play.game, reader)
