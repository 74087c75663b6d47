"""The parts of a sheet as they are typed."""

import pytest

from engine.errors import Refusal
from engine.parsing.edits import parse_edit
from engine.parsing.sheets import parse_ranks, parse_starting_dice, parse_weapon
from engine.rules.sheets import ranks_after
from engine.rules.weapons import weapon_line
from tests.engine.table import ADA, SHEETS


@pytest.mark.parametrize(
    "typed",
    [
        "Vision 3, first aid: 2",
        "VISION=3; First-Aid +2.",
        "vision3 firstaid2",
        "3 Vision and 2 First Aid",
        "Vision (3) / First Aid - 2",
        "Ada's skills\n\n1. Vision 3\n2. First Aid 2",
        "Senses:\n- Vision\t3\nMental\n- First Aid\t2",
        "Senses (d20): Vision 3\nMental d8 - First Aid 2",
        "Senses - Vision 3, Mental - First Aid 2",
    ],
)
def test_ranks_as_typed(typed):
    assert ranks_after({}, parse_ranks(typed)) == {"Vision": 3, "First Aid": 2}


@pytest.mark.parametrize("typed", ["Vision", "Vision 21", "Vision -1", "Vision 2.5", "Vision 1, Vision 2", "Senses 3"])
def test_what_are_not_ranks(typed):
    with pytest.raises(Refusal):
        ranks_after({}, parse_ranks(typed))


@pytest.mark.parametrize(
    "typed",
    [
        "d6 d8 d4 d10 d12 d20",
        "6,8,4,10,12,20",
        "1D6/1D8/1D4/1D10/1D12/1D20",
        "My dice:\nsenses: d20\nphys - d6\n\nmental=8\ntech d4\nsocial d10\npsychic d12",
        "d6 physical, d8 mental, d4 technical, d10 social and d12 psychic",
    ],
)
def test_dice_as_typed(typed):
    assert parse_starting_dice(typed) == SHEETS[ADA].dice


@pytest.mark.parametrize(
    "typed, reason", [("6 6 4 10 12 20", "twice"), ("6 7 4 10 12 20", "no d7"), ("d6", "six dice")]
)
def test_a_new_investigator_has_each_die_once(typed, reason):
    with pytest.raises(Refusal, match=reason):
        parse_starting_dice(typed)


@pytest.mark.parametrize(
    "typed, line",
    [
        ("machinegun", "Machine Gun"),
        ("Nunchucks", "Nunchucks: medium melee"),
        ("Old Faithful: rifle", "Old Faithful: medium ranged"),
        ("Claws (Medium, melee)", "Claws: medium melee"),
        ("Claws - melee high", "Claws: high melee"),
        ("Claws: low complexity melee", "Claws: low melee"),
        ("Acid spit low ranged", "Acid spit: low ranged"),
    ],
)
def test_weapons_as_typed(typed, line):
    [weapon] = parse_edit(weapons=typed).lists["weapons"].add
    assert (weapon_line(weapon), parse_weapon(line)) == (line, weapon)
