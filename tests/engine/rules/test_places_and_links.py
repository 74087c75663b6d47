import pytest

from engine.action.visibility import TABLE, Sight
from engine.model import events as ev
from engine.model.notes import Note
from engine.parsing.cases.meaning import read_case
from engine.parsing.cases.reading import read_outline
from engine.rules import notes
from engine.rules.casebook import title_of, whereabouts
from engine.rules.cases.loading import begin_case
from engine.rules.links import linked
from engine.rules.reveals import show_thing
from engine.rules.split import split_party
from tests.engine.table import ADA, BEN, OVERSEER, Table, the

IN_THREAD = OVERSEER._replace(channel=77)
CASE = """# Salt
## Place: Hall
> Cold.
### Clue: Boots
> Wet.
### Clue: Key
> Iron.
### Advice
Go slowly.
## Place: Attic
> Dark.
## Person: Vicar
> Tall.
## Entity: Killer
> Pale.
"""


@pytest.fixture
def table():
    table = Table()
    table.do(begin_case, read_case(read_outline(CASE, "salt"), {})[0], notes.Writer("Olive", 0))
    table.ids = {note.title: note.id for note in table.game.all(Note).values()}
    text, secret = "[[Killer|A stranger]] left for the [[Attic]] with [[Vicar|a friend]].", "**Key**, **Next**, [[No]]."
    table.do(lambda play: notes.edit_note(play, table.ids["Hall"], text=text, secret=secret))
    return table


def where(table, viewer=OVERSEER):
    found = whereabouts(table.game, Sight(table.game, viewer), viewer.channel)
    return found and (found.place.title, [title_of(thing) for thing in found.unshown])


def leads_to(table, viewer):
    sight = Sight(table.game, viewer)
    return [title_of(thing) for thing in linked(table.game, sight, sight.find(Note, table.ids["Hall"]))]


def test_the_party_is_at_the_place_last_shown_to_all_of_it(table):
    assert where(table) is None
    table.do(show_thing, table.ids["Hall"])
    table.do(show_thing, table.ids["Boots"])
    table.do(show_thing, table.ids["Key"], "Ada")
    table.do(show_thing, table.ids["Attic"], "Ada")
    assert (where(table), where(table, BEN)) == (("Hall", ["Key"]), ("Hall", []))
    moved = table.do(show_thing, table.ids["Attic"], "Ben")
    assert where(table) == ("Attic", [])
    table.undo(moved)
    assert where(table) == ("Hall", ["Key"])


def test_each_part_of_a_split_party_has_its_own_place(table):
    table.do(show_thing, table.ids["Hall"])
    table.do(split_party, "Ben", by=IN_THREAD)
    table.do(show_thing, table.ids["Attic"], by=IN_THREAD)
    assert (where(table)[0], where(table, IN_THREAD)[0]) == ("Hall", "Attic")
    assert where(table, ADA._replace(channel=IN_THREAD.channel)) is None


def test_an_overseers_links_lead_to_whatever_has_the_title(table):
    assert leads_to(table, OVERSEER) == ["Killer", "Attic", "Vicar", "Key"]


def test_a_player_reads_plain_words_and_gets_only_links_that_say_nothing_new(table):
    shown = table.do(show_thing, table.ids["Hall"])
    words = "A stranger left for the Attic with a friend."
    assert Sight(table.game, ADA).find(Note, table.ids["Hall"]).text == words
    assert [each.text for each in Sight(table.game, TABLE).shown_in(the(ev.ThingShown, shown)).passages] == [words]
    assert leads_to(table, ADA) == []
    table.do(show_thing, table.ids["Attic"])
    table.do(show_thing, table.ids["Vicar"])
    assert leads_to(table, ADA) == ["Attic"]


def test_a_passage_with_a_link_is_the_same_passage_when_a_player_passes_it_on(table):
    table.do(show_thing, table.ids["Hall"], "Ada")
    table.do(show_thing, table.ids["Hall"], by=ADA)
    hall = table.game.all(Note)[table.ids["Hall"]]
    assert hall.lacking(hall.quoted()) is None
    assert Sight(table.game, ADA).find(Note, hall.id).text.count("stranger") == 1
