"""Jots: who reads them, and what becomes of them."""

import pytest

from bot.campaigns import exports
from engine import limits
from engine.action.play import Play
from engine.action.visibility import Sight, Viewer
from engine.errors import Refusal
from engine.model.jots import Jot
from engine.rules import notes
from engine.rules.forgetting import forget_user
from engine.rules.jots import delete_jot, jots_on, write_jot
from tests.engine.rules.test_case_updates import MILL
from tests.engine.rules.test_cases import WRITER, playing, titled, update
from tests.engine.table import ADA, BEN, OVERSEER


@pytest.fixture
def table():
    table = playing(MILL)
    table.do(notes.reveal_note, loft(table).id, ["Ada"])
    for viewer, name in ((OVERSEER, "gm"), (ADA, "ada")):
        for visibility in ("table", "private", "overseer")[: 2 + viewer.overseer]:
            jot(table, f"{name} {visibility}", visibility, viewer)
    return table


def loft(table):
    return titled(table, "The loft")[0]


def jot(table, text, visibility="table", by=ADA):
    return table.do(write_jot, WRITER, loft(table).id, text, visibility, by=by)


def readable(game, viewer):
    return {each.text for each in Sight(game, viewer).records(Jot)}


def test_each_reads_those_that_are_for_them_and_only_on_a_thing_that_they_know(table):
    assert readable(table.game, OVERSEER) == {"gm table", "gm private", "gm overseer", "ada table"}
    assert readable(table.game, ADA) == {"gm table", "ada table", "ada private"}
    assert readable(table.game, BEN) == set()
    assert readable(table.game, Viewer(OVERSEER.user)) == {"gm private"}


@pytest.mark.parametrize(
    ("text", "visibility", "by", "cause"),
    [
        ("Hm", "table", BEN, "no longer in the case"),
        ("Hm", "overseer", ADA, "Only an Overseer"),
        (" ", "table", ADA, "empty"),
        ("x" * (limits.JOT + 1), "table", ADA, "at most 500"),
    ],
)
def test_a_bad_one_is_refused(table, text, visibility, by, cause):
    with pytest.raises(Refusal, match=cause):
        jot(table, text, visibility, by)


def test_one_user_can_not_fill_a_card(table):
    for number in range(limits.JOTS_ON_A_THING - 2):
        jot(table, str(number))
    with pytest.raises(Refusal, match="jots of your own"):
        jot(table, "One more")


def test_they_outlast_a_load_and_their_author_can_delete_them_and_undo_that(table):
    update(table, MILL.replace("Dust", "Soot"))
    ids = {each.text: each.id for each in jots_on(Sight(table.game, ADA), loft(table))}
    with pytest.raises(Refusal, match="not yours"):
        table.do(delete_jot, ids["gm table"], by=ADA)
    table.do(delete_jot, ids["ada table"], by=ADA)
    table.undo(table.do(delete_jot, ids["gm table"]))
    assert readable(table.game, ADA) == {"gm table", "ada private"}


def test_an_export_has_no_private_one_of_anothers(table):
    imported = exports.import_campaign(exports.export_campaign("Mill", table.game, OVERSEER), 1).game
    assert {each.text for each in imported.all(Jot).values()} == readable(table.game, OVERSEER)


def test_forgetting_erases_ones_own_and_takes_the_name_off_preparation(table):
    play = Play(table.game, OVERSEER, None, 0)
    for viewer in (OVERSEER, ADA):
        forget_user(play, viewer.user)
    left = {(each.text, each.author, each.author_name) for each in play.game.all(Jot).values()}
    assert left == {("gm table", 0, ""), ("gm overseer", 0, "")}
