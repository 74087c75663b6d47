import pytest

from engine.action.requests import NeedsHelper
from engine.action.visibility import Viewer
from engine.errors import NeedsSheet, Refusal
from engine.model import events as ev
from engine.model.events import CheckRolled
from engine.parsing.checks import parse_check
from engine.rules.assists import ask_for_a_hand, lend_a_hand
from engine.rules.checks import grant_shift, reality_check
from engine.rules.conditions import add_condition
from engine.rules.odds import Chance, forecast
from tests.engine.table import ADA, BEN, Table, condition, the


def check(table, *args, by=ADA, dice=None, **options):
    return the(CheckRolled, table.do(reality_check, parse_check(*args, **options), by=by, dice=dice)).check


@pytest.mark.parametrize(
    "die, rank, rc, dice, total, succeeded, scraped_by, misfortune",
    [
        ("d6", 2, "10", [6, 3], 8, False, False, False),
        ("d6", 2, "10", [6, 8, 2], 10, True, True, False),
        ("d12", 0, "25", [12, 20, 4, 5], 25, True, True, False),
        ("d8", 1, "5", [1, 8, 9], 10, True, False, False),
        ("d8", 4, "5", [1, 1], 5, True, True, True),
        ("d10", 0, "5", [], None, True, False, False),
        ("d6", 0, "10", [6, 1], 6, False, False, False),
    ],
)
def test_worked_examples(die, rank, rc, dice, total, succeeded, scraped_by, misfortune):
    got = check(Table(), die, rc, rank=rank, dice=dice)
    assert (got.total, got.succeeded, got.scraped_by, got.misfortune) == (total, succeeded, scraped_by, misfortune)


@pytest.mark.parametrize(
    "rules, dice, total, misfortune",
    [
        ({"bonus_die": "climb"}, [20, 4, 6, 8, 10, 12, 20, 3], 43, False),
        ({"bonus_die": "repeat"}, [20, 4, 4, 2], 30, False),
        ({"misfortune": "replace"}, [1, 20, 2], 22, False),
        ({"misfortune": "confirm"}, [1, 20], 1, False),
        ({"misfortune": "confirm"}, [1, 1], 1, True),
    ],
)
def test_house_rules_for_the_d20(rules, dice, total, misfortune):
    got = check(Table(**rules), "d20", dice=dice)
    assert (got.total, got.misfortune) == (total, misfortune)


@pytest.mark.parametrize("skill, total", [("Athletic", 5), ("First Aid", 6), ("Analysis", 4), ("Mental", 3)])
def test_rank_and_the_favoured_bonus_count_on_skills_only(skill, total):
    assert check(Table(), skill, dice=[3]).total == total
    assert check(Table(), skill, bonus=-2, dice=[3]).total == total - 2


@pytest.mark.parametrize("die, most", [("d4", 2), ("d6", 3), ("d8", 4), ("d10", 5), ("d12", 6), ("d20", 10)])
def test_business_as_usual_is_up_to_half_the_die_whatever_the_rank(die, most):
    assert check(Table(), die, str(most), dice=[]).total is None
    assert check(Table(), die, str(most + 1), rank=20, dice=[2]).total == 22


def test_business_as_usual_takes_the_die_after_its_shift():
    assert check(Table(), "d8", "5", shift=1, dice=[]).total is None


@pytest.mark.parametrize(
    "skill, granted, shift, die",
    [
        ("Mental", 1, 0, 10),
        ("Mental", -1, 0, 6),
        ("Mental", 1, 1, 10),
        ("Mental", 1, -1, 8),
        ("Senses", 1, 0, 20),
        ("Technical", -1, 0, 4),
    ],
)
def test_a_shift_is_one_step_at_most_and_is_spent(skill, granted, shift, die):
    table = Table()
    table.do(grant_shift, granted, "Ada")
    assert check(table, skill, shift=shift).hands[0].die == die
    assert table["Ada"].shift == 0


def test_a_bare_die_does_not_spend_a_granted_shift():
    table = Table()
    table.do(grant_shift, 1, "Ada")
    assert check(table, "d8", None, "Ada").hands[0].die == 8
    assert table["Ada"].shift == 1


@pytest.mark.parametrize("face", [1, 12])
def test_entities_roll_flat(face):
    table = Table()
    table.ghoul()
    assert (
        the(CheckRolled, table.do(reality_check, parse_check("Speed", None, "Ghoul"), dice=[face])).check.total == face
    )


def test_players_roll_for_their_own_and_need_a_sheet_for_a_skill():
    with pytest.raises(Refusal, match="not yours"):
        check(Table(), "Vision", None, "Ben")
    with pytest.raises(NeedsSheet):
        check(Table(), "Vision", by=Viewer(7))


def assisted(skill, rc, dice, helper=BEN):
    table = Table()
    with pytest.raises(NeedsHelper) as asked:
        table.do(ask_for_a_hand, skill, rc, by=ADA, dice=[])
    return the(CheckRolled, table.do(lend_a_hand, asked.value.request, by=helper, dice=dice)).check


def test_lending_a_hand_adds_the_better_die_to_the_better_bonus():
    assert assisted("Athletic", 15, [3, 13]).total == 13 + 2
    got = assisted("Athletic", 15, [6, 7, 1, 1])
    assert (got.total, got.misfortune) == (7 + 2, True)


def test_lending_a_hand_is_business_as_usual_if_it_is_for_either():
    assert assisted("Athletic", 10, []).total is None


def test_nobody_lends_themselves_a_hand():
    with pytest.raises(Refusal, match="second Investigator"):
        assisted("Athletic", 15, [], helper=ADA)


def test_the_forecast_shows_what_an_upgrade_would_give():
    chances = forecast(Table(misfortune="confirm").game, ADA, parse_check("d8")).chances
    assert chances[5] == (Chance(0.5, usual=False), Chance(0.6, usual=True))


def test_the_chance_counts_the_rank_the_bonus_and_both_hands():
    table = Table(misfortune="confirm")
    assert check(table, "d8", "9", rank=2, bonus=1).chance == 3 / 8
    both = the(CheckRolled, table.do(ask_for_a_hand, "Speed", 12, "Ada", "Ben")).check
    ada = 1 / 6 * 1 / 8 * 1 / 10 * 1 / 12
    assert both.chance == pytest.approx(1 - (1 - ada) * (1 - 9 / 20))


@pytest.mark.parametrize("asked, granted, die, shift", [(-1, -1, 6, -1), (0, 1, 10, 1), (1, -1, 8, 0)])
def test_a_check_says_which_way_its_die_moved(asked, granted, die, shift):
    table = Table()
    table.do(grant_shift, granted, "Ada")
    hand = check(table, "Mental", shift=asked).hands[0]
    assert (hand.die, hand.shift) == (die, shift)


@pytest.mark.parametrize("options", [{"rank": 21}, {"bonus": 10_000}])
def test_a_rank_and_a_bonus_have_limits(options):
    with pytest.raises(Refusal):
        check(Table(), "d8", **options)


def test_asking_for_a_hand_refuses_what_the_roll_would():
    table = Table()
    table.do(add_condition, condition("Deafened", "Ada"))
    with pytest.raises(Refusal, match="Deafened"):
        table.do(ask_for_a_hand, "Hearing", 15, by=ADA)


def test_a_check_with_no_rc_has_the_chance_of_the_hardest_difficulty_that_it_met():
    table = Table(misfortune="confirm")
    check = the(ev.CheckRolled, table.do(reality_check, parse_check("d20"), dice=[16])).check
    assert (check.chance, check.rolled_in) == (0.3, None)


def test_a_forecast_is_for_the_rc_that_was_asked():
    found = forecast(Table().game, ADA, parse_check("d8", "7"))
    assert (found.rc, found.upgraded.die, 7 in found.chances) == (7, 10, True)
