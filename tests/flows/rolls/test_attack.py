"""/attack and its menus."""

import pytest

from tests.flows.support.due import on_screen


@pytest.fixture
async def fight(table):
    await table.gm("entity add", name="Ghoul", weapon="Claws: medium melee", ranks="Brawling 4", hidden=False)
    return table


async def test_worked_examples_need_no_campaign(server):
    for weapon, faces, damage in [("Pistol", (14, 6), 21), ("medium ranged", (11, 12), 3), ("chainsaw", (15, 19), 2)]:
        server.roll(*faces)
        hit = await server.ada("attack", weapon=weapon, die="d20", rank=0, target="d20")
        assert not hit.private and f" {damage} damage" in hit.line


async def test_a_hit_lands_on_the_only_entity_in_sight(fight):
    await fight.gm("entity add", name="Wraith")
    await fight.gm("entity edit", who="Ghoul", armour=2)
    fight.roll(11, 3)
    hit = await fight.ada("attack", weapon="Pistol")
    assert not hit.private and all(words in hit.line for words in ("Ghoul", "13 vs RC 10", "21 damage"))
    assert "79" not in hit and "armour" not in hit
    await fight.restart()
    assert (await fight.being("Ghoul")).vitality == 79
    assert hit.buttons == ["Overseer", "Undo"]
    details = await on_screen(fight, "Details")
    assert details.private and "Vitality 79/100" in details and "2 armour" in details


async def test_a_miss_does_nothing(fight):
    fight.roll(7)
    miss = await fight.ada("attack", weapon="Pistol")
    assert "misses" in miss.line and "9 vs RC 10" in miss.line and "Resistance" not in miss
    assert (await fight.being("Ghoul")).vitality == 100


async def test_the_sheets_first_weapon_is_the_default_and_always_rolls(fight):
    await fight.ben("investigator edit", weapons="Axe, Rifle")
    await fight.gm("campaign set", rule="damage", value="simple")
    fight.roll(10, 4)
    hit = await fight.ben("attack")
    assert all(words in hit.line for words in ("Axe", "14 vs RC 5", "10 damage"))


async def test_menus_ask_for_the_target_and_the_weapon(fight):
    await fight.gm("entity add", name="Hound", hidden=False)
    await fight.gm("entity add", name="Wraith")
    targets = await fight.ada("attack", bonus=1)
    assert targets.private and [option["value"] for option in targets.menus[0]["options"]] == ["Ghoul", "Hound"]
    await fight.restart()
    weapons = await fight.ada.pick(targets, "Hound")
    fight.roll(11, 6)
    hit = await fight.ada.pick(weapons, "Pistol")
    assert not hit.private and "Hound" in hit.line and "21 damage" in hit.line
    await fight.refused(fight.ada.pick(weapons.as_posted, "Pistol"), "already")


async def test_a_stale_menu_cannot_hit_the_defeated(fight):
    menu = await fight.ada("attack", target="Ghoul")
    await fight.gm("vitality set", points=0, who="Ghoul")
    await fight.refused(fight.ada.pick(menu, "Pistol"), "defeated")


async def test_an_entity_attacks_on_its_go_and_rolls_flat(fight):
    fight.roll(3, 2, 1, 12)
    await fight.gm("phase", phase="Escalation")
    fight.roll(12, 1)
    hit = await fight.gm("attack", target="Cleo")
    assert all(words in hit.line for words in ("Ghoul", "Claws", "16 vs RC 10", "35 damage"))
    assert "Vitality 65/100" in hit and "Effect" in hit and "d12" not in hit and "Rank" not in hit


async def test_a_hidden_attacker_is_something_unseen(table):
    await table.gm("entity add", name="Wraith", weapon="Knife")
    table.roll(10, 2)
    hit = (await table.gm("attack", who="Wraith", target="Ada")).public
    assert "Something unseen" in hit and "Wraith" not in hit and "Vitality 90/100" in hit


async def test_hidden_and_absent_targets_get_the_same_answer(table):
    absent = await table.refused(table.ada("attack", weapon="Axe", target="Wraith"), "Wraith")
    await table.gm("entity add", name="Wraith")
    assert (await table.ada("attack", weapon="Axe", target="Wraith")).text == absent.text
    assert await table.ada.suggested("attack", "target", "wr") == []
    await table.refused(table.ada("attack", weapon="Axe"), "target")


async def test_bad_attacks_and_wrong_users_are_refused(fight):
    asked = await fight.refused(fight.ada("attack", weapon="Pistl"), "Pistl")
    assert "Pistol" in [option["value"] for option in asked.menus[0]["options"]]
    await fight.refused(fight.ada("attack", weapon="Axe", die="big"), "d8")
    await fight.refused(fight.ada("attack", weapon="Axe", target="Ben"), "Overseer")
    await fight.refused(fight.ada("attack", who="Ghoul", target="Ada"), "not yours")
    await fight.refused(fight.dev("attack", weapon="Axe", die="d20", target="Ghoul"), "Investigator")
    fight.roll(7, 2)
    assert "Vitality 93/100" in await fight.gm("attack", weapon="Axe", who="Ada", target="Ben")


async def test_a_reroll_takes_back_the_first_blow(fight):
    await fight.gm("vitality set", points=30, who="Ghoul")
    fight.roll(15, 3, 7, 9)
    first = await fight.ben("attack", weapon="Sword")
    assert "defeated" in first.line
    assert " 9 damage" in (await fight.ben.tap(first, "Reroll")).line
    assert (await fight.being("Ghoul")).vitality == 21


async def test_a_reroll_ends_once_something_has_depended_on_the_blow(fight):
    fight.roll(7, 9)
    first = await fight.ben("attack", weapon="Sword")
    await fight.gm("vitality damage", points=1, who="Ghoul")
    assert "Reroll" in first.buttons
    await fight.gm("vitality damage", points=90, who="Ghoul")
    assert "Reroll" not in first.buttons
    await fight.refused(fight.ben.tap(first.as_posted, "Reroll"), "no longer")


async def test_an_entitys_target_menu_is_refused_once_another_is_up(table):
    for name in ("Ghoul", "Wight"):
        await table.gm("entity add", name=name, dice="d20", weapon="Axe", hidden=False)
    table.roll(1, 2, 3, 20, 19)
    await table.gm("phase", phase="Escalation")
    menu = await table.gm("attack")
    await table.gm("next")
    await table.refused(table.gm.pick(menu.as_posted, "Ada"), "moved on")


async def test_an_attack_on_ones_own_go_can_end_it_and_one_out_of_turn_says_so(table):
    await table.gm("entity add", name="Ghoul", vitality=1, hidden=False)
    table.roll(11, 2, 3, 4, 2, 7, 1)
    await table.gm("phase", phase="Escalation")
    early = await table.ben("attack", weapon="Chainsaw")
    assert "still Ada's go" in early and "End my go" not in early.buttons
    blow = await table.ada("attack", weapon="Knife")
    assert "No Entity in sight is left standing" in blow
    assert "Cleo is up" in await table.ada.tap(blow, "End my go")


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("attack", {"who": "Wraith", "target": "Ada"}),
        ("attack", {"who": "Ghoul", "target": "Ada", "rank": 7}),
        ("rc", {"who": "Ghoul", "skill": "Brawling · d12 + 7"}),
        ("vitality set", {"who": "Ghoul", "points": 43}),
        ("vitality damage", {"who": "Ada, Wraith", "points": 5}),
    ],
)
async def test_options_that_hold_a_secret_never_stand_above_a_public_reply(table, command, options):
    await table.gm("entity add", name="Ghoul", weapon="Axe", hidden=False)
    await table.gm("entity add", name="Wraith", weapon="Axe")
    shown = await table.gm(command, **options)
    assert shown.private and "Wraith" not in shown.public and not shown.result.followups
    assert not (await table.gm("attack", who="Ghoul", target="Ada")).private
