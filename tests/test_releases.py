"""What each release wrote must open whole in every later one. The files in fixtures/ never change."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from bot.campaigns import exports
from bot.campaigns.cache import Campaigns
from bot.features import load_features
from bot.features.notes.search import NoteIndex
from bot.features.setup.transfers import open_bundle
from bot.files.case_files import read_case_file
from bot.results.views import bare_result
from bot.storage import codec, drafts, listings
from bot.storage.journal import Journal
from bot.storage.soundness import damage_in
from engine.action.entry import ActionKind
from engine.action.play import Play
from engine.action.undo import DependedOn, take_back
from engine.action.visibility import Sight, Viewer
from engine.model import events
from engine.model.notes import Note
from engine.model.scene import Group, PastInvestigation
from engine.model.things import pictures_in
from engine.parsing.sheets import SheetDraft
from engine.rules.assists import HandRequest
from engine.rules.cases.gathering import gather_case
from engine.rules.notes import evidence_found
from engine.search import Search
from tests.dice import SeededDice
from tests.storage.disk import opened

FIXTURES = Path(__file__).with_name("fixtures")
LEARNT = ("author", "state", "rolled_in")


def of_releases(*versions):
    return pytest.mark.parametrize("release", [FIXTURES / version for version in versions], ids=versions)


def as_format_1_knew(record):
    """An export has no journal, from which a database's records learn which action or user a part came from."""

    def without(value):
        if isinstance(value, dict):
            return {
                name: [*part] if name.endswith("_entered") else without(part)
                for name, part in value.items()
                if name not in LEARNT
            }
        return [*map(without, value)] if isinstance(value, list) else value

    return record if isinstance(record, Note) else (record.key, without(codec.whole(record)))


@pytest.fixture
async def stored(release, tmp_path):
    """The release's database, migrated: its one campaign, and that campaign's listing."""
    async with opened(Path(shutil.copy(release / "veil.sqlite3", tmp_path))) as database:
        journal = Journal(database)
        await journal.open()
        [(guild,)] = await database.read("SELECT guild FROM campaigns")
        [listing] = await listings.load(database, guild)
        yield await Campaigns(database, journal).get(listing.id), listing


@of_releases("1.0.0", "1.0.0-played", "2.0.0", "2.0.0-played", "3.0.0-played")
def test_every_row_of_its_database_loads(release, tmp_path):
    assert damage_in(Path(shutil.copy(release / "veil.sqlite3", tmp_path))) == []


@of_releases("1.0.0")
async def test_the_database_holds_the_game_as_it_was_played(stored):
    campaign, listing = stored
    game = campaign.game
    vitality = {being.name: being.vitality for being in game.beings.values()}
    assert vitality == {"Zoë O’Neil": 100, "Ben": 100, "Cleo": 0, "Ghoul": 85, "Wraith": 100}
    assert [member.fear for member in game.party()] == [12, 12, 88]
    assert (listing.name, game.scene.title, game.scene.phase) == ("Marrow Point", "Low Tide", "Escalation")
    assert game.rules.fear_per_threat == "d4" and [row.weight for row in game.table("fear").rows] == [3, 1]
    assert len(game.calls()) == 2 and "board" in [post.card.name for post in campaign.posts.values()]
    assert (sum(not note.deleted for note in game.all(Note).values()), evidence_found(game)) == (3, 1)


@pytest.mark.parametrize("release, actions", [(FIXTURES / "1.0.0", 36), (FIXTURES / "2.0.0", 24)], ids=["1", "2"])
async def test_all_of_its_history_can_be_read_and_undone(stored, actions):
    load_features()  # for their wordings
    campaign, listing = stored
    overseer = Viewer(listing.overseers[0], overseer=True)
    entries = await campaign.journal.page(campaign.id, overseer, None, 0, 100)
    sight = await campaign.sight_of(entries, overseer)
    assert len(entries) == actions and all(bare_result(sight.entry(entry)).text for entry in entries)
    assert any(entry.every(events.CheckRolled) for entry in entries) and ActionKind.UNDO in [e.kind for e in entries]
    for id in range(1, len(entries) + 1):
        if latest := await campaign.latest_change(overseer):
            play = Play(campaign.game, overseer, SeededDice(), id)
            timeline = await campaign.timeline(latest)
            try:
                take_back(play, timeline)
            except DependedOn as offer:
                take_back(play, timeline, offer.later[-1].id)
            await campaign.commit(play.entry(), play.game)
    assert not campaign.game.beings and campaign.game.scene.phase == "Prologue"


@of_releases("1.0.0")
async def test_its_notes_are_searched_and_its_drafts_reopen(stored):
    campaign, listing = stored
    overseer, database = Viewer(listing.overseers[0], overseer=True), campaign.database
    [found] = NoteIndex().find(Sight(campaign.game, overseer), Search("lamps"), lambda note: not note.deleted)
    assert found.text == "The **lamp** still turns"
    ids = dict(await database.read("SELECT tag, id FROM drafts"))
    outline, _ = await drafts.load(database, ids["new_sheet"], listing.guild)
    plea, _ = await drafts.load(database, ids["hand_request"], listing.guild)
    assert (type(outline), outline.name, type(plea), plea.trait) == (SheetDraft, "Dev", HandRequest, "Vision")


@of_releases("1.0.0")
async def test_its_exports_match_its_database(stored, release):
    campaign, listing = stored
    file = exports.import_campaign((release / "campaign.json").read_bytes(), 1)
    in_the_database = exports.exported(campaign.game, Viewer(listing.overseers[0], overseer=True))
    in_the_database = [record for record in in_the_database if not isinstance(record, PastInvestigation)]
    assert [*map(as_format_1_knew, file.game.records())] == [*map(as_format_1_knew, in_the_database)]
    assert exports.import_sheet((release / "investigator.json").read_bytes())[0] == campaign.game.party()[0].sheet()


@of_releases("2.0.0")
async def test_a_case_in_play_is_as_it_was_left(stored):
    campaign, _ = stored
    game = campaign.game
    party = {each.name: (each.vitality, each.fear, [held.name for held in each.conditions]) for each in game.party()}
    assert party == {
        "Dr Anjali Rao": (100, 0, []),
        "Len Garbutt": (70, 0, ["Bleeding"]),
        "Wyn Prosser": (100, 40, []),
        "Kit Okoro": (100, 0, []),
    }
    assert (game.scene.title, game.scene.phase) == ("All Present", "Escalation")
    notes = {note.title: note for note in game.all(Note).values()}
    assert [game.beings[id].name for id in notes["The log book"].shown_to] == ["Len Garbutt"]
    assert (notes["Zoë’s hunch"].visibility, notes["Zoë’s hunch"].text) == ("private", "The **lamp** still turns 🕯️")
    assert notes["The schoolroom"].visibility == "table" and "with tea" in notes["The schoolroom"].secret
    assert [(game.beings[group.beings[0]].name) for group in game.all(Group).values()] == ["Kit Okoro"]
    assert len(await campaign.album.load(pictures_in(game.records()))) == 4


@of_releases("2.0.0")
async def test_its_exports_and_their_pictures_match_its_database(stored, release):
    campaign, listing = stored
    in_the_database = exports.exported(campaign.game, Viewer(listing.overseers[0], overseer=True))
    bundle, wanted = open_bundle((release / "campaign.zip").read_bytes()), set(pictures_in(in_the_database))
    assert [*exports.import_campaign(bundle.document, 1).game.records()] == in_the_database
    assert {picture.name for picture in bundle.pictures(wanted)} == wanted
    sheet = (release / "investigator.json").read_bytes()
    assert exports.import_sheet(sheet)[0] == campaign.game.party()[0].sheet()
    assert [picture.name for picture in exports.import_sheet(sheet)[2]] == [*campaign.game.party()[0].pictures]


@of_releases("2.0.0")
async def test_its_case_export_is_the_case_in_its_database(stored, release):
    campaign, _ = stored
    file = read_case_file("case.zip", (release / "case.zip").read_bytes())
    loaded = gather_case(campaign.game, campaign.game.scene.investigation)
    assert not file.problems and len(file.pictures) == 3
    # Notes under a heading called Endings have since become a kind of their own.
    items = [
        replace(item, thing=item.thing.replace(kind="note")) if item.noun == "ending" else item
        for item in file.case.items
    ]
    assert replace(file.case, items=tuple(items)) == loaded
