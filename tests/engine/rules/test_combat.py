from statistics import fmean

import pytest

from engine.action.requests import NeedsChoice
from engine.action.visibility import Viewer
from engine.errors import Refusal
from engine.model import events as ev
from engine.model.beings import Weapon
from engine.model.events import CheckRolled, Resisted
from engine.parsing.edits import parse_edit
from engine.parsing.sheets import parse_weapon
from engine.rules.combat import AttackRequest, attack, damage, danger
from engine.rules.entities import add_entity
from engine.rules.investigators import create_investigator, edit_investigator
from engine.rules.vitality import change_vitality
from engine.rules.weapons import find_weapon, weapon_names
from tests.engine.table import ADA, BEN, OVERSEER, SHEETS, Table, every, the


@pytest.mark.parametrize(
    "total, resistance, complexity, full, simple",
    [(14, 6, "medium", 21, 8), (11, 12, "medium", 3, 2), (15, 19, "high", 2, 2)],
)
def test_worked_examples(total, resistance, complexity, full, simple):
    assert damage(total, resistance, complexity, "full") == full
    assert damage(total, resistance, complexity, "simple") == simple


@pytest.mark.parametrize(
    "weapons, skill, rc, dealt",
    [
        ("Knife, Bat, Machete, Axe, Bare hands, low melee", "Brawling", 5, 12),
        ("Crossbow, Rock, Slingshot, low ranged", "Accuracy", 5, 12),
        ("Sword, Whip, Nunchaku, medium melee", "Brawling", 10, 25),
        ("Pistol, Rifle, Bow, medium ranged", "Accuracy", 10, 25),
        ("Chainsaw, Advanced Tech melee, high melee", "Brawling", 15, 50),
        ("Machine Gun, Advanced Tech ranged, high ranged", "Accuracy", 15, 50),
    ],
)
def test_every_weapon_with_no_sheets(weapons, skill, rc, dealt):
    for weapon in weapons.split(", "):
        entry = Table().do(attack, AttackRequest(weapon, "d8", die=20, rank=1), by=Viewer(7), dice=[17, 8])
        check = the(CheckRolled, entry).check
        assert (check.trait, check.rc, the(Resisted, entry).damage) == (skill, rc, dealt)


@pytest.mark.parametrize("rule, armour, left", [("full", 0, 79), ("full", 2, 83), ("simple", 0, 92)])
def test_a_hit_on_the_only_entity_in_sight(rule, armour, left):
    table = Table(damage=rule)
    table.ghoul(armour=armour)
    table.do(attack, AttackRequest("Pistol"), by=ADA, dice=[13, 6])
    assert table["Ghoul"].vitality == left


def test_an_attack_always_rolls_and_a_miss_is_not_resisted():
    table = Table("Prologue")
    table.ghoul()
    assert not every(Resisted, table.do(attack, AttackRequest("Rock"), by=ADA, dice=[3]))


def test_an_entity_attacks_flat_with_its_own_weapon_and_resistance_has_no_fortune():
    table = Table()
    table.ghoul(weapons="Claws: medium melee")
    table.do(attack, AttackRequest(target="Ada", attacker="Ghoul"), dice=[12, 6])
    assert table["Ada"].vitality == 100 - 17


def test_the_weapon_is_the_sheets_first_or_is_asked_for():
    table = Table()
    table.ghoul()
    with pytest.raises(NeedsChoice, match="weapon"):
        table.do(attack, AttackRequest(), by=BEN)
    table.do(edit_investigator, None, parse_edit(weapons="Axe, Pistol"), by=BEN)
    assert the(CheckRolled, table.do(attack, AttackRequest(), by=BEN)).attack.weapon.name == "Axe"


def test_a_player_may_not_attack_another():
    with pytest.raises(Refusal, match="Only an Overseer"):
        Table().do(attack, AttackRequest("Knife", "Ben"), by=ADA)


def test_an_entitys_menace():
    table = Table(damage="simple")
    ghoul = table.ghoul(dice=[], weapons="Sword")
    got = danger(table.game, ghoul)
    against_ada, against_ben = 11 - 3.5, fmean(max(hit - d20, 2) for hit in (10, 11, 12) for d20 in range(1, 21))
    assert got.chance == 0.25
    assert got.mean_damage == pytest.approx((against_ada + against_ben) / 2)


@pytest.mark.parametrize(
    "sheet, chance, mean", [({"ranks": "Brawling 20"}, 1, 26.5 - 7), ({"weapons": "Chainsaw"}, 0, None)]
)
def test_the_menace_of_one_that_never_misses_or_never_hits(sheet, chance, mean):
    table = Table(damage="simple")
    ghoul = table.ghoul(**sheet)
    got = danger(table.game, ghoul)
    assert (got.chance, got.mean_damage) == (chance, mean and pytest.approx(mean, abs=0.01))


def test_with_no_target_it_asks_among_the_standing():
    table = Table()
    table.ghoul()
    table.do(add_entity, parse_edit(name="Rat"), hidden=False)
    with pytest.raises(NeedsChoice, match="target") as asked:
        table.do(attack, AttackRequest("Knife"), by=ADA)
    assert asked.value.choices == ["Ghoul", "Rat"]
    table.do(change_vitality, "set", 0, "Ghoul")
    assert the(CheckRolled, table.do(attack, AttackRequest("Knife"), by=ADA)).attack.target == table["Rat"].id


def test_someone_with_no_sheet_attacks_only_a_die():
    table = Table()
    table.ghoul()
    with pytest.raises(Refusal, match="defender's die"):
        table.do(attack, AttackRequest("Knife", "Ghoul", die=8), by=Viewer(7))
    for by, attacker in [(OVERSEER, ()), (ADA, (table["Ada"].id,))]:
        assert (
            the(CheckRolled, table.do(attack, AttackRequest("Knife", "Ghoul", die=8), by=by)).check.rollers == attacker
        )


@pytest.mark.parametrize(
    "typed, weapon",
    [
        ("pistol", "Pistol"),
        ("faithful", "Old Faithful"),
        ("pis", "Pistol"),
        ("axe", "Axe"),
        ("old", None),
        ("gun", None),
    ],
)
def test_a_part_of_a_name_picks_only_among_the_sheets_weapons(typed, weapon):
    found = find_weapon(typed, [parse_weapon(each) for each in ("Pistol", "Old Faithful: rifle", "Old Knife: knife")])
    assert (found and found.name) == weapon


def test_a_weapon_that_is_named_beats_the_sheets_first():
    table = Table()
    table.do(edit_investigator, None, parse_edit(weapons="Axe"), by=BEN)
    assert the(CheckRolled, table.do(attack, AttackRequest("Bow", "d8"), by=BEN)).attack.weapon.name == "Bow"


@pytest.mark.parametrize("resistance, raised", [(5, False), (6, True)])
def test_damage_is_said_to_be_raised_only_below_the_least(resistance, raised):
    entry = Table().do(attack, AttackRequest("Knife", "d8", die=8), by=Viewer(7), dice=[5, resistance])
    assert (the(ev.Resisted, entry).damage, the(ev.Resisted, entry).raised) == (2, raised)


def test_a_die_brought_by_a_player_is_their_investigators_and_an_overseers_is_nobodys():
    table = Table()
    table.do(create_investigator, SHEETS[ADA])
    table.ghoul()
    for by, attacker, roller in [
        (ADA, None, table["Ada"].id),
        (OVERSEER, None, None),
        (OVERSEER, "Ben", table["Ben"].id),
    ]:
        entry = table.do(attack, AttackRequest("Knife", attacker=attacker, die=4), by=by)
        assert the(ev.CheckRolled, entry).check.hands[0].being == roller


def test_a_question_remembers_who_was_attacking():
    table = Table()
    table.ghoul()
    with pytest.raises(NeedsChoice) as asked:
        table.do(attack, AttackRequest(), by=BEN)
    assert asked.value.request.attacker == table["Ben"].id


@pytest.mark.parametrize(
    "typed, name",
    [
        ("cane", "Cane"),
        ("sword cane", "Sword cane"),
        ("revolver", "Pistol"),
        ("sw", "Sword cane"),
        ("", None),
        ("!", None),
    ],
)
def test_which_of_a_sheets_weapons_is_meant(typed, name):
    own = parse_edit(weapons="Cane: bat, Sword cane: sword, Pistol: high ranged").lists["weapons"].add
    assert find_weapon(typed, own) == next((weapon for weapon in own if weapon.name == name), None)


def test_a_sheets_weapons_are_suggested_first_and_the_listed_ones_after():
    cane = Weapon(name="Cane", complexity="low", reach="melee")
    assert list(weapon_names([cane]).things) == ["Cane", *weapon_names([]).things]
