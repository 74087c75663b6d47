"""What is stored or exported comes back the same, and nothing that is uploaded or tapped can cause a fault."""

import json
from contextlib import suppress
from functools import cache

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from bot.campaigns.exports import export_campaign, export_sheet, exported, import_campaign, import_sheet
from bot.messages.addresses import Address, parse_custom_id
from bot.storage import codec
from engine.constants import ABILITIES
from engine.errors import Refusal
from engine.model.beings import Entity
from engine.model.counters import Counter
from engine.model.fields import clean_text, clean_title
from engine.model.game import Game
from engine.model.notes import NOTE_KINDS, VISIBILITIES, Note
from engine.model.scene import Group
from engine.parsing.tables import read_table
from tests.engine.random_play import Action, house_rules, play_out, seeded, sequences
from tests.engine.table import ADA, OVERSEER

ids = st.integers(0, 2**63 - 1)
notes = st.builds(
    Note,
    id=st.integers(2**40, 2**60),
    author=st.just(OVERSEER.user),
    author_name=st.text(max_size=32).map(clean_title),
    kind=st.sampled_from(NOTE_KINDS),
    visibility=st.sampled_from(VISIBILITIES),
    investigation=st.integers(0, 9),
    clock=st.integers(0, 10**6),
    written_at=st.integers(0, 2**32),
    text=st.text(max_size=40).map("“{}”\n\\".format).map(clean_text),
    deleted=st.just(False),
)
ODD = [None, True, -1, 0, 1, 7, 101, 2**63, 10**30, 0.5, float("nan"), "", " ", "Ada", "x" * 5_000, [], {}]


@cache
def real_exports():
    """A campaign with every kind of record in it, and a sheet."""
    moves = [
        ("edit", ADA, "Ada", {"gear": "Rope", "weapons": "Pistol"}),
        ("table", OVERSEER, "fear", read_table("1-3 Cold\n4 Sick").rows),
        ("wound", OVERSEER, "damage", 45, "Ada"),
        ("condition", OVERSEER, "Cursed", "Ada", "2"),
        ("phase", OVERSEER, "Escalation"),
        ("call", OVERSEER, "Analysis", "12", "party", False),
        ("call button", OVERSEER, "rest", 0),
        ("call", OVERSEER, "Fear", None, "party", True),
        ("call button", OVERSEER, "rest", 0),
    ]
    game, _ = play_out([Action(move, by, 0, tuple(args)) for move, by, *args in moves])
    about = {"id": 10**6, "author": 1, "author_name": "ada", "investigation": 0, "clock": 0, "written_at": 0}
    note = Note(kind="clue", visibility="table", text="The lamp", **about)
    assert len(game.calls()) == 2 and game.own_table("fear") and game.investigators()[0].gear
    return export_campaign("Marrow Point", Game([*game.records(), note]), OVERSEER), export_sheet(
        game.investigators()[0].sheet()
    )


def loads_or_is_refused(data):
    """Whatever is accepted must be fit to store, export and import again."""
    try:
        file = import_campaign(data, 1)
    except Refusal:
        pass
    else:
        numbers = [value for each in file.statements for row in each.rows for value in row if isinstance(value, int)]
        assert all(abs(number) < 2**63 for number in numbers)
        assert import_campaign(export_campaign(file.name, file.game, OVERSEER), 1).game == Game(
            exported(file.game, OVERSEER)
        )
    try:
        sheet, _, _ = import_sheet(data)
    except Refusal:
        return
    assert import_sheet(export_sheet(sheet))[0] == sheet


def places(value):
    """Each container in a document, with each of its keys."""
    for key in list(value) if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


@seeded(25)
@given(sequences, house_rules, st.lists(notes, max_size=3, unique_by=lambda note: note.id))
def test_export_then_import_gives_back_the_same_campaign(sequence, rules, written):
    game, _ = play_out(sequence, rules)
    # A split is in channels, which mean nothing on another server.
    game = Game([*(record for record in game.records() if not isinstance(record, Group)), *written])
    file = import_campaign(export_campaign("Café “Noir”", game, OVERSEER), 1)
    assert (file.name, file.game) == ("Café “Noir”", game)
    for being in game.investigators():
        assert import_sheet(export_sheet(being.sheet()))[0] == being.sheet()


def test_an_export_with_a_counter_on_an_entity_is_refused():
    ghoul = Entity(id=1, name="Ghoul", dice=dict.fromkeys(ABILITIES, 12))
    game = Game([ghoul, Counter(id=2, name="Hunger", size=3, every="turn", being=ghoul.id)])
    with pytest.raises(Refusal, match="an Investigator who does not exist"):
        import_campaign(export_campaign("Edited", game, OVERSEER), 1)


@seeded(25)
@given(sequences, house_rules)
def test_every_entry_and_record_survives_storage(sequence, rules):
    game, entries = play_out(sequence, rules)
    for entry in entries:
        events = codec.load_events(codec.dump_events(entry.events))
        assert [(type(event), event) for event in events] == [(type(event), event) for event in entry.events]
        assert codec.load_changes(codec.dump_changes(entry.changes)) == list(entry.changes)
    for record in game.records():
        body = codec.dump(record)
        assert codec.load_record(record.tag, body, codec.checksum(body)) == record


@seeded(100)
@given(st.binary() | st.text().map(str.encode))
@example(b"[" * 100_000)
@example(b"9" * 5_000)
@example(b"\xff\xfe\x00\xd8")
@example(b'{"format": [], "version": {}}')
def test_bytes_that_are_no_export_are_refused(data):
    with pytest.raises(Refusal):
        import_campaign(data, 1)
    with pytest.raises(Refusal):
        import_sheet(data)


@seeded(150)
@given(st.sampled_from([0, 1]), st.integers(0, 10_000), st.integers(0, 8), st.binary(max_size=4))
def test_an_export_with_damaged_bytes_loads_or_is_refused(which, at, lost, inserted):
    data = real_exports()[which]
    at %= len(data)
    loads_or_is_refused(data[:at] + inserted + data[at + lost :])


@pytest.mark.parametrize("values", [ODD, ["\ud800"]], ids=["odd values", "half an emoji"])
@pytest.mark.parametrize("which", [0, 1], ids=["campaign", "sheet"])
def test_an_export_with_any_one_value_changed_or_missing_loads_or_is_refused(which, values):
    document, tried = json.loads(real_exports()[which]), set()
    assert all(document.values())
    for holder, key in places(document):
        if (shape := (tuple(holder) if isinstance(holder, dict) else type(holder[key]), key)) in tried:
            continue
        tried.add(shape)
        kept = holder.copy()
        for odd in values:
            holder[key] = odd
            loads_or_is_refused(json.dumps(document).encode())
        del holder[key]
        loads_or_is_refused(json.dumps(document).encode())
        holder.clear()
        (holder.update if isinstance(holder, dict) else holder.extend)(kept)


@seeded(50)
@given(st.from_regex(r"[a-z-]{1,16}", fullmatch=True), ids, st.lists(ids, max_size=3))
def test_a_custom_id_reads_back_as_it_was_written(name, campaign, values):
    address = Address(name, tuple(values))
    assert parse_custom_id(address.custom_id(campaign)) == (name, campaign, tuple(values), 0)


@seeded(200)
@given(st.text(max_size=100) | st.text("a:0129-²٣ ", max_size=100))
@example("undo:1:9223372036854775808")
@example("undo:²")
@example("undo:-1")
def test_any_custom_id_gives_numbers_that_sqlite_holds_or_a_refusal(text):
    with suppress(Refusal):
        address = parse_custom_id(text)
        assert all(0 <= number < 2**63 for number in (address.campaign, *address.numbers))
