"""What is stored changes only with a migration, and every stored kind says what it holds and who may see it."""

import json
import subprocess
import sys
from typing import Annotated, Literal, get_args, get_origin

import pytest
from pydantic import Field

from bot.features import load_features
from bot.storage import codec
from bot.wording.events import WORDINGS
from engine.action.changes import change_between
from engine.model.fields import Mark, Words
from engine.model.ids import BeingId, IdOf, annotations
from engine.model.kinds import DRAFTS, EVENTS, RECORDS, Event, Id, Record, Seen, defaults, stored
from engine.model.scene import Threat
from scripts.shapes import SNAPSHOT, ours, shapes

load_features()
# Hidden is the default, so a kind that is meant to be must be named here.
FOR_OVERSEERS_ALONE = {
    "case_added",
    "case_updated",
    "case_removed",
    "original",
    "named_table",
    "skip_stopped",
    "tick",
    "beat_finished",
    "call_dismissed",
    "passed_note_read",
}
# The whole numbers in events that are not ids. Any other must be marked, or a hidden Entity could pass unnoticed.
NUMBERS = {
    "amount", "armour", "asked", "at", "base", "before", "bonus", "clock", "count", "damage", "die", "digits", "faces",
    "fatal_marks", "favoured", "fear", "loss", "marks", "modifier", "multiplier", "now", "number", "picked", "points",
    "rank", "rc", "resistance", "result", "roll", "rolled", "round", "rows", "seconds", "shift", "sides", "sign",
    "size", "steps", "target_die", "threshold", "times", "total", "turns_to_threat", "vitality",
    "by", "target_armour",
}  # fmt: skip


def test_no_stored_shape_has_changed_without_a_migration():
    assert shapes() == json.loads(SNAPSHOT.read_text(encoding="utf-8")), "see scripts/shapes.py"


def test_storage_alone_knows_every_record_and_event():
    """A backup is checked in a process that loads no command, and would call an unknown kind damage."""
    code = "from bot.storage.codec import EVENTS, RECORDS; print(*RECORDS, *EVENTS)"
    known = subprocess.check_output([sys.executable, "-c", code], cwd=SNAPSHOT.parents[3], text=True)
    assert sorted(known.split()) == sorted([*ours(RECORDS), *ours(EVENTS)])


def test_every_record_and_event_says_who_may_see_it():
    undeclared = {tag for tag, kind in (ours(RECORDS) | ours(EVENTS)).items() if kind.seen is Seen.BY_OVERSEERS}
    assert undeclared == FOR_OVERSEERS_ALONE


def test_a_record_shows_only_fields_that_it_has_and_never_its_secret_half():
    for kind in ours(RECORDS).values():
        assert kind.shows <= defaults(kind).keys() - {"secret", "secret_pictures", "filing"}, kind
        assert kind.shows or kind.seen is Seen.BY_OVERSEERS or "secret" not in defaults(kind), kind


def unmarked(plain, is_mark, annotation, place):
    """The places, however deep, where the type `plain` has no mark."""
    if get_origin(annotation) is Literal:
        return []
    parts = get_args(annotation)
    if get_origin(annotation) is Annotated and any(map(is_mark, parts[1:])):
        return []
    if annotation is plain:
        return [place]
    fields = annotations(annotation) if isinstance(annotation, type) else {}
    inner = [*((part, place) for part in parts), *((part, f"{place}.{name}") for name, part in fields.items())]
    return [found for each in inner for found in unmarked(plain, is_mark, *each)]


def unmarked_text(kind, tag):
    return unmarked(str, lambda mark: isinstance(mark, Words) or mark is Mark.KEYWORD, kind, tag)


def unmarked_ids(kind, tag):
    places = unmarked(int, lambda mark: isinstance(mark, IdOf | Mark | Words), kind, tag)
    return [place for place in places if place.rpartition(".")[2] not in NUMBERS]


def test_every_stored_text_says_whether_it_is_a_users_words():
    kinds = [*ours(RECORDS).items(), *ours(EVENTS).items(), *ours(DRAFTS).items()]
    assert not [place for tag, kind in kinds for place in unmarked_text(kind, tag)]


def test_every_id_in_an_event_says_what_it_names():
    found = [place for tag, kind in ours(EVENTS).items() for place in unmarked_ids(kind, tag)]
    assert not found, "mark an id as BeingId or OtherId; add the name of a plain number to NUMBERS"


@stored
class Grip:
    holder: BeingId | None
    victim: int


@stored
class Seized(Event):
    leader: BeingId
    grips: tuple[Grip, ...]
    watchers: tuple[BeingId, ...]
    prize: Id
    damage: int


def test_an_event_names_the_beings_in_its_marked_fields_however_deep():
    assert Seized(1, (Grip(2, 7), Grip(None, 7), Grip(3, 7)), (4, 5), 8, 9).beings == (1, 2, 3, 4, 5)


def test_an_unmarked_id_is_found_however_deep():
    assert unmarked_ids(Seized, "seized") == ["seized.grips.victim", "seized.prize"]


def test_every_event_has_words():
    assert set(ours(EVENTS).values()) <= WORDINGS.keys()


def test_a_misspelt_field_is_not_committed():
    with pytest.raises(TypeError, match="no field totl"):
        Threat().replace(totl=1)


@pytest.mark.parametrize("total", [-1, "many", None])
def test_a_record_that_would_not_load_is_not_committed(total):
    with pytest.raises(ValueError):
        codec.dump_record(Threat().replace(total=total))


def test_a_stored_name_that_no_field_has_is_an_error_and_not_a_blank():
    with pytest.raises(ValueError, match="points"):
        codec.load(Threat, '{"points": 9}')


def test_a_field_that_is_renamed_keeps_its_stored_name_by_an_alias(monkeypatch):
    monkeypatch.delitem(RECORDS, "threat")

    class Renamed(Record, tag="threat"):
        points: Annotated[Id, Field(alias="total")] = 0

    change = change_between(Threat(total=2), Threat(total=9))
    assert codec.load(Renamed, codec.dump(Threat(total=9))).points == 9
    assert codec.dump(Renamed(points=9)) == codec.dump(Threat(total=9))
    assert codec.load_changes(codec.dump_changes([change])) == [change_between(Renamed(points=2), Renamed(points=9))]
