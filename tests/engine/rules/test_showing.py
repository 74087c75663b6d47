"""Players keep what they were shown, passage by passage."""

from functools import partial

import pytest

from engine.action import who
from engine.action.entry import ActionKind
from engine.action.undo import DependedOn
from engine.action.visibility import TABLE, Sight, everyone_at
from engine.errors import Refusal
from engine.model.beings import Entity
from engine.model.counters import Counter
from engine.model.events import ThingShown, VitalityChanged
from engine.model.notes import Note
from engine.model.passages import Passage
from engine.model.things import Filing, pictures_in
from engine.parsing.edits import parse_edit
from engine.rules import counters, entities, investigators, notes, vitality
from engine.rules.reveals import show_thing
from engine.rules.showing import TITLE_ALONE
from engine.rules.split import split_party
from tests.engine.table import ADA, BEN, OVERSEER, Table, the

THREAD, MAIN = 77, 78
IN_THREAD = OVERSEER._replace(channel=THREAD)
LOADED = Filing(investigation=0, digests={"text": 1})
KINDS = pytest.mark.parametrize("kind", [Note, Entity, Counter])


def prepare(table, kind=Note, text="Tall.\n\nPale.", secret="He lies.\n\nHe fears the bell.", **more):
    halves = {"text": text, "secret": secret, **more}
    if kind is Note:
        return table.do(partial(notes.write_note, **halves), notes.Writer("Olive", 0), "overseer", title="The vicar").id
    if kind is Counter:
        return table.do(partial(counters.add_counter, **halves), "The vicar", 6).id
    id = table.do(entities.add_entity, parse_edit(entity=True, name="The vicar")).id
    load(table, Entity, id, **halves)
    return id


def load(table, kind, id, **fields):
    """As a file's Update does: it puts the record with new prepared fields."""
    if title := fields.pop("title", None):
        fields[kind.title_field] = title

    def put(play):
        play.kind = ActionKind.PREPARATION
        play.put(play.game.all(kind)[id].replace(filing=LOADED, **fields))

    return table.do(put)


def reads(table, viewer, id, kind=Note):
    seen = Sight(table.game, viewer).find(kind, id)
    return seen and (getattr(seen, kind.title_field), *filter(None, seen.text.split("\n\n")), *seen.pictures)


def part(text):
    return Passage(text=text).digest


@KINDS
def test_a_load_changes_nothing_that_a_player_reads_until_it_is_shown(kind):
    table = Table()
    id = prepare(table, kind, pictures=("a.jpg",))
    table.do(show_thing, id)
    load(table, kind, id, title="The killer", text="Tall.\n\nBloody.", pictures=(), secret_pictures=())
    assert reads(table, ADA, id, kind) == ("The vicar", "Tall.", "Pale.", "a.jpg")
    assert pictures_in(table.game.records()) == {"a.jpg"}
    shown = the(ThingShown, table.do(show_thing, id))
    assert Sight(table.game, TABLE).shown_in(shown) == ("The killer", [Passage(text="Bloody.")])
    assert reads(table, ADA, id, kind) == ("The killer", "Tall.", "Pale.", "Bloody.", "a.jpg")
    with pytest.raises(Refusal, match="already been shown to the table"):
        table.do(show_thing, id)


def test_a_note_written_for_the_table_is_safe_from_a_load_too():
    table = Table()
    id = table.do(notes.write_note, notes.Writer("Olive", 0), "table", title="The vicar", text="Tall.").id
    load(table, Note, id, text="He did it.")
    assert reads(table, ADA, id) == ("The vicar", "Tall.")


def test_players_name_an_entity_as_they_were_shown_it():
    table = Table()
    id = prepare(table, Entity)
    table.do(show_thing, id)
    load(table, Entity, id, title="Ghoul")
    assert (Sight(table.game, ADA).name(id), who.find(table.game, ADA, "The vicar").id) == ("The vicar", id)
    with pytest.raises(Refusal):
        who.find(table.game, ADA, "Ghoul")


@KINDS
def test_any_one_passage_can_be_shown_and_what_everyone_has_is_the_tables(kind):
    table = Table()
    id = prepare(table, kind)
    table.do(show_thing, id, "Ada", part("He lies."))
    assert [reads(table, viewer, id, kind) for viewer in (ADA, BEN, TABLE)] == [("The vicar", "He lies."), None, None]
    table.do(show_thing, id, "Ben")
    assert reads(table, BEN, id, kind) == ("The vicar", "Tall.", "Pale.")
    assert reads(table, TABLE, id, kind) == ("The vicar",)
    table.do(show_thing, id, "Ada")
    assert reads(table, TABLE, id, kind) == ("The vicar", "Tall.", "Pale.")


def test_a_part_that_has_changed_is_not_shown():
    table = Table()
    id = prepare(table)
    load(table, Note, id, secret="He lies about the girl.")
    with pytest.raises(Refusal, match="has changed"):
        table.do(show_thing, id, (), part("He lies."))


def test_a_bare_title_is_shown_only_when_asked_for():
    table = Table()
    id = prepare(table, text="")
    with pytest.raises(Refusal, match="nothing to show"):
        table.do(show_thing, id)
    table.do(show_thing, id, (), TITLE_ALONE)
    assert reads(table, ADA, id) == ("The vicar",)


def test_a_player_passes_on_only_what_they_were_shown():
    table = Table()
    id = prepare(table)
    table.do(show_thing, id, "Ada", part("Pale."))
    with pytest.raises(Refusal):
        table.do(show_thing, id, (), part("He lies."), by=ADA)
    table.do(show_thing, id, by=ADA)
    assert reads(table, BEN, id) == ("The vicar", "Pale.")


def test_evidence_that_everyone_was_shown_counts_as_found():
    table = Table()
    id = table.do(notes.write_note, notes.Writer("Olive", 0), "overseer", kind="evidence", text="A key.").id
    table.do(show_thing, id, "Ada")
    assert notes.evidence_found(table.game) == 0
    table.do(show_thing, id, "Ben")
    assert notes.evidence_found(table.game) == 1


@KINDS
@pytest.mark.parametrize("benched", [False, True])
def test_a_reveal_in_one_groups_thread_is_theirs_alone(kind, benched):
    table = Table()
    id = prepare(table, kind)
    table.do(split_party, "Ada", by=IN_THREAD)
    if benched:
        table.do(investigators.change_seat, "Ben", "benched")
    entry = table.do(show_thing, id, by=IN_THREAD)
    assert reads(table, ADA, id, kind) == reads(table, everyone_at(THREAD), id, kind) == ("The vicar", "Tall.", "Pale.")
    assert reads(table, TABLE, id, kind) is None
    for viewer in (BEN, everyone_at(MAIN)):
        assert reads(table, viewer, id, kind) is None
        assert not Sight(table.game, viewer).entry(entry).events
    with pytest.raises(Refusal):
        who.find(table.game, BEN, "The vicar")


def test_those_who_know_an_entity_are_told_of_its_wounds():
    table = Table()
    id = prepare(table, Entity)
    table.do(show_thing, id, "Ada")
    entry = table.do(vitality.change_vitality, "damage", 5, [id])
    assert [len(Sight(table.game, viewer).entry(entry).events) for viewer in (ADA, BEN)] == [1, 0]


@pytest.mark.parametrize(
    ("edited", "read"),
    [
        ("The man is tal.\n\nHis hands shake.", ["The man is tal."]),
        ("Something else entirely!\n\nHis hands shake.", ["Something else entirely!"]),
        ("New first.\n\nThe man is very tall.\n\nHis hands shake.", ["The man is very tall."]),
        ("The man\n\nis tall.\n\nHis hands shake.", ["The man", "is tall."]),
        ("His hands shake.", []),
        ("Quite other words!", []),
        ("His hands shake badly.", []),
        ("The man is tall. His hands shake.", ["The man is tall."]),
    ],
)
def test_an_edit_by_hand_changes_a_shown_passage_and_shows_no_other(edited, read):
    table = Table()
    id = prepare(table, text="The man is tall.\n\nHis hands shake.")
    table.do(show_thing, id, (), part("The man is tall."))
    table.do(notes.edit_note, id, text=edited, title="The curate")
    assert reads(table, ADA, id) == ("The curate", *read)


@KINDS
def test_undo_takes_back_one_reveal_and_leaves_the_others(kind):
    table = Table()
    id = prepare(table, kind)
    first, second = table.do(show_thing, id), table.do(show_thing, id, (), part("He lies."))
    third = table.do(show_thing, id, "Ada", part("He fears the bell."))
    undone = table.undo(second)
    assert reads(table, ADA, id, kind) == ("The vicar", "Tall.", "Pale.", "He fears the bell.")
    table.undo(undone)
    assert reads(table, BEN, id, kind) == ("The vicar", "Tall.", "Pale.", "He lies.")
    with pytest.raises(DependedOn) as offer:
        table.undo(first)
    assert [entry.id for entry in offer.value.later] == [second.id, third.id]


def test_undoing_a_reveal_keeps_a_later_correction():
    table = Table()
    id = prepare(table)
    reveal = table.do(show_thing, id)
    table.do(notes.edit_note, id, text="Tall!\n\nPale.")
    undone = table.undo(reveal)
    assert (reads(table, ADA, id), reads(table, OVERSEER, id)) == (None, ("The vicar", "Tall!", "Pale."))
    table.undo(undone)
    assert reads(table, ADA, id) == ("The vicar", "Tall!", "Pale.")


def test_undoing_a_load_leaves_what_was_shown_from_it():
    table = Table()
    id = prepare(table)
    loaded = load(table, Note, id, text="Short.")
    table.do(show_thing, id)
    table.undo(loaded)
    assert reads(table, ADA, id) == ("The vicar", "Short.")


def test_an_entitys_state_goes_by_its_share_of_its_prepared_vitality():
    table = Table()
    id = table.do(entities.add_entity, parse_edit(entity=True, name="Hound"), 40, hidden=False).id
    assert Sight(table.game, ADA).sheet(table["Hound"]).state == "Fine"
    hit = the(VitalityChanged, table.do(vitality.change_vitality, "damage", 20, [id]))
    assert (hit.was, hit.state) == ("Fine", "Weak")


def test_an_entitys_wound_depends_on_its_reveal_to_one():
    table = Table()
    id = prepare(table, Entity)
    reveal = table.do(show_thing, id, "Ada")
    table.do(vitality.change_vitality, "damage", 5, [id])
    with pytest.raises(DependedOn):
        table.undo(reveal)
