"""/assist and /aid."""

import pytest


@pytest.fixture
async def hurt(table):
    """In the Investigation, with Ben Weak."""
    await table.gm("phase", phase="Investigation")
    await table.gm("vitality set", points=30, who="Ben")
    return table


async def test_the_better_die_joins_the_better_bonus(table):
    plea = await table.ada("assist", skill="Vision", difficulty="Easy")
    await table.restart()
    await table.refused(table.ada.tap(plea, "Lend a Hand"), "second Investigator")
    await table.refused(table.dev.tap(plea, "Lend a Hand"), "/investigator create")
    await table.refused(table.gm.tap(plea, "Lend a Hand"), "helper")
    table.roll(3, 9)
    check = await table.ben.tap(plea, "Lend a Hand")
    assert not check.private and "11 vs RC 10" in check.line and "d12 3" in check and "d10 9" in check
    assert not plea.buttons
    await table.refused(table.ben.tap(plea.as_posted, "Lend a Hand"), "already")
    await table.refused(table.cleo.tap(plea.as_posted, "Lend a Hand"), "already")


async def test_a_named_helper_is_pinged_and_only_they_can_answer(table):
    plea = await table.ada("assist", skill="Athletic", difficulty="10", helper="Ben")
    assert table.last_pinged() == [table.ben.id]
    await table.refused(table.cleo.tap(plea, "Lend a Hand"), "Ben")
    assert "Business as Usual" in await table.ben.tap(plea, "Lend a Hand")


async def test_an_overseer_who_names_the_helper_rolls_at_once(table):
    table.roll(4, 5)
    check = await table.gm("assist", skill="Analysis", difficulty="15", who="Ben", helper="Ada")
    assert "10 vs RC 15" in check.line
    table.roll(12)
    assert "17 vs RC 15" in (await table.ada.tap(check, "Reroll")).line


async def test_bad_and_stale_pleas_are_refused(table):
    await table.refused(table.ada("assist", skill="Visoin"), "Vision")
    await table.refused(table.ada("assist", skill="Vision", helper="Ada"), "second Investigator")
    await table.refused(table.ada("assist", skill="Vision", who="Ben"), "not yours")
    plea = await table.ada("assist", skill="Vision")
    await table.gm("campaign new-investigation", name="Low Tide")
    await table.refused(table.ben.tap(plea.as_posted, "Lend a Hand"), "moved on")


async def test_first_aid_may_be_retried_and_works_once_a_state(hurt):
    hurt.roll(5, 8)
    assert "9 vs RC 10" in (await hurt.ada("aid")).line
    healed = await hurt.ada("aid")
    assert not healed.private and "12 vs RC 10" in healed.line and "Vitality 42/100" in healed
    await hurt.restart()
    await hurt.refused(hurt.ada("aid", patient="Ben"), "Weak")
    await hurt.gm("vitality set", points=20, who="Ben")
    hurt.roll(5)
    assert "12 vs RC 12" in (await hurt.ben("aid", bonus=7)).line
    assert (await hurt.being("Ben")).vitality == 32


async def test_a_reroll_replaces_the_healing(hurt):
    hurt.roll(6, 15)
    first = await hurt.ada("aid")
    assert "Vitality 40/100" in first
    assert "Vitality 49/100" in await hurt.ada.tap(first, "Reroll")


async def test_a_friend_lends_a_hand_with_first_aid(hurt):
    plea = await hurt.cleo("aid", helper="Ada")
    hurt.roll(7, 2)
    healed = await hurt.ada.tap(plea, "Lend a Hand")
    assert "11 vs RC 10" in healed.line and "Vitality 41/100" in healed


async def test_first_aid_says_why_it_can_do_nothing(hurt):
    await hurt.refused(hurt.ada("aid", patient="Cleo"), "unhurt")
    await hurt.refused(hurt.ada("aid", patient="Zed"), "Zed")
    await hurt.refused(hurt.cleo("aid", who="Ada"), "not yours")
    plea = await hurt.cleo("aid", helper="Ada")
    await hurt.gm("vitality set", points=0, who="Cleo")
    await hurt.refused(hurt.ada.tap(plea, "Lend a Hand"), "Unconscious")
    await hurt.refused(hurt.cleo("aid", patient="Cleo"), "Unconscious")
    await hurt.gm("phase", phase="Escalation")
    await hurt.refused(hurt.ada("aid", patient="Ben"), "Investigation Phase")
    await hurt.gm("phase", phase="Prologue")
    await hurt.refused(hurt.ada("aid", patient="Ben"), "Prologue")


async def test_with_two_patients_both_are_offered(hurt):
    await hurt.gm("vitality damage", points=5, who="Cleo")
    assert (await hurt.ada("aid")).private
    assert await hurt.ada.suggested("aid", "patient") == ["Ben", "Cleo"]


async def test_stabilising_holds_until_the_next_damage(hurt):
    await hurt.gm("phase", phase="Escalation")
    await hurt.gm("vitality set", points=0, who="Ben")
    hurt.roll(10, 11)
    assert "14 vs RC 15" in (await hurt.ada("aid")).line
    assert "stable" in await hurt.ada("aid")
    ben = await hurt.being("Ben")
    assert ben.vitality == 0 and ben.held("Unconscious") and not ben.held("Bleeding")
    await hurt.refused(hurt.ada("aid", patient="Ben"), "already")
    assert "Death" not in await hurt.gm("next", skip=3)
    assert "no longer stable" in await hurt.gm("vitality damage", points=1, who="Ben")
    assert "Death" in await hurt.gm("next", skip=2)


async def test_with_several_patients_a_menu_asks_and_treats_once(table):
    await table.gm("phase", phase="Investigation")
    await table.gm("vitality damage", points=20, who="Ben, Cleo")
    menu = await table.ada("aid")
    table.roll(6)
    assert "treats Cleo" in await table.ada.pick(menu, "Cleo")
    await table.refused(table.ada.pick(menu.as_posted, "Ben"), "already been done")


async def test_a_benched_investigator_cannot_lend_a_hand(table):
    asked = await table.ada("assist", skill="Vision", helper="Ben")
    await table.gm("investigator bench", who="Ben")
    await table.refused(table.ben.tap(asked, "Lend a Hand"), "Ben is benched")
    await table.refused(table.gm("assist", skill="Vision", who="Ada", helper="Ben"), "Ben is benched")
