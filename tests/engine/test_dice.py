"""Dice notation: how it is read, thrown and shown."""

import pytest

from bot.features.rolls.events import thrown_line
from bot.storage import codec
from engine.dice import Thrown, bounds, notation, parse_dice, parse_roll, throw
from engine.errors import Refusal
from engine.model.events import DicedWithDeath, EffectGained
from engine.parsing.free_rolls import parse_free_roll
from engine.rules.free_rolls import roll_freely
from tests.dice import ScriptedDice
from tests.engine.table import Table, the


def thrown(typed, faces):
    dice = ScriptedDice(*faces, strict=True)
    result = throw(dice, parse_dice(typed))
    assert not dice.left
    return result


@pytest.mark.parametrize(
    "typed, written, faces, total",
    [
        ("D100", "d100", [100], 100),
        ("d%", "d100", [73], 73),
        ("d00", "d100", [100], 100),
        ("2D6 + 3", "2d6+3", [6, 1], 10),
        ("d8+d4−1", "d8+d4-1", [8, 4], 11),
        ("２ｄ６", "2d6", [1, 1], 2),
        ("2 d 6.", "2d6", [1, 2], 3),
        ("20", "20", [], 20),
        ("1d20+-2", "d20-2", [10], 8),
        ("d20 + (-2)", "d20-2", [10], 8),
        ("d20 plus 3 minus d4", "d20+3-d4", [10, 2], 11),
        ("2d20kh1", "2d20kh1", [4, 17], 17),
        ("2d20KL + 1", "2d20kl1+1", [4, 17], 5),
        ("4d6k3", "4d6kh3", [2, 2, 2, 6], 10),
        ("4d6dl1", "4d6dl1", [3, 1, 6, 1], 10),
        ("4d6 drop the lowest", "4d6dl1", [3, 2, 6, 1], 11),
        ("3d6dh2", "3d6dh2", [3, 2, 6], 2),
        ("3d6*5", "3d6×5", [1, 2, 3], 30),
        ("3d6 x 5", "3d6×5", [1, 2, 3], 30),
        ("5×3d6", "3d6×5", [1, 2, 3], 30),
        ("2d6+6*5", "2d6+6×5", [1, 2], 33),
        ("(2d6+6)*5", "2d6×5+6×5", [1, 2], 45),
        ("10-(d4-1)", "10-d4+1", [3], 8),
        ("d66", "d66", [3, 5], 35),
        ("2d66kl1", "2d66kl1", [2, 1, 1, 6], 16),
        ("d666", "d666", [1, 2, 3], 123),
    ],
)
def test_dice_as_typed(typed, written, faces, total):
    result = thrown(typed, faces)
    assert (notation(result.terms), result.total) == (written, total)
    assert parse_dice(written) == result.terms
    assert codec.load(Thrown, codec.dump(result)) == result


@pytest.mark.parametrize(
    "typed, written, reason",
    [
        ("20", "d20", ""),
        ("100 # luck", "d100", "luck"),
        ("2d6 damage", "2d6", "damage"),
        ("2d6 + 3 Fire damage!", "2d6+3", "Fire damage!"),
        ("d20+3 # location", "d20+3", "location"),
        ("d20#Rat 2, +1 for cover", "d20", "Rat 2, +1 for cover"),
        ("Damage: 2d6", "2d6", "Damage"),
        ("2d6, damage", "2d6", "damage"),
        ("2d6 (damage)", "2d6", "damage"),
        ("roll a d20", "d20", ""),
        ("/roll 2 d6", "2d6", ""),
        ("d20 plus 3", "d20+3", ""),
        ("2d20 keep highest to hit", "2d20kh1", "to hit"),
        ("d6 do I see a x-ray?", "d6", "do I see a x-ray?"),
    ],
)
def test_a_roll_and_its_reason(typed, written, reason):
    terms, why = parse_roll(typed)
    assert (notation(terms), why) == (written, reason)


REFUSALS = {
    "1 to 100": ["9999999d9999999", "60d6+41d6", "51d66", "0d6"],
    "sides": ["d1001", "d0", "0"],
    "multiplier": ["d6*0", "(d6*100)*100"],
    "keep some": ["2d20kh3", "d20kh1", "4d6dl4", "4d6kh0"],
    "2d20kh1, and for the worse": ["2d6 adv", "d20 with advantage", "dis d20"],
    "explode": ["3d6!", "3d6 !", "3d6 exploding", "4d6r1", "4d6 reroll ones"],
    "divided": ["d6/2", "half d6"],
    "compare": ["5d10>7", "d20 vs 15"],
    "one total": ["6x4d6", "d6 twice", "d6 3 times"],
    "after a #": ["2d6 3", "2d6 d8", "2d6 damage +3", "d20 + str", "d20 -str", "too d6", "Rat 2 d6", "2d6 fire d4"],
    "no dice": ["20+3", "+3", "3 dice", "5 damage"],
    "can't read": ["", "# location", "damage", "4dF", "d6²", "2²", "1.5d6", "2d6+", "d6*d6", "(d6", "4d6d1", "d20--2"],
}


@pytest.mark.parametrize("typed, cause", [(typed, cause) for cause, ways in REFUSALS.items() for typed in ways])
def test_a_refusal_names_its_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        parse_roll(typed)


@pytest.mark.parametrize(
    "typed, faces, line",
    [
        ("2d6-1", [3, 4], "2d6 (3, 4) − 1 = **6**"),
        ("4d6dl1", [3, 1, 6, 1], "4d6dl1 (3, 1, 6, ~~1~~) = **10**"),
        ("3d6*5", [1, 2, 3], "3d6 (1, 2, 3) × 5 = **30**"),
        ("d66", [3, 5], "d66 (3 & 5 → 35) = **35**"),
    ],
)
def test_the_line_shows_the_working(typed, faces, line):
    assert thrown_line(thrown(typed, faces)) == line


def test_every_physical_die_is_counted():
    assert list(thrown("d66+2d20kh1+3", [3, 5, 1, 20]).dice()) == [(6, 3), (6, 5), (20, 1), (20, 20)]


@pytest.mark.parametrize("typed, ends", [("d66", (11, 66)), ("4d6dl1*2", (6, 36)), ("5-d4", (1, 4))])
def test_the_least_and_the_most(typed, ends):
    assert bounds(parse_dice(typed)) == ends


def test_a_die_of_66_sides_stored_by_the_first_release_is_still_one_die():
    stored = codec.load(Thrown, '{"terms": [{"sign": 1, "count": 2, "sides": 66}], "faces": [[9, 60]]}')
    assert (stored.total, list(stored.dice())) == (69, [(66, 9), (66, 60)])


@pytest.mark.parametrize("typed, kind", [("Death", DicedWithDeath), ("vitality effect", EffectGained)])
def test_named_rolls_change_no_sheet(typed, kind):
    entry = Table().do(roll_freely, parse_free_roll(typed)[0])
    assert (the(kind, entry).being, entry.changes) == (None, ())
