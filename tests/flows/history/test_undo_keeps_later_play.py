"""Undo takes back just the mistake, and names what can't stay without it."""

import pytest


@pytest.mark.parametrize(
    "command, options, vitality, fear",
    [
        ("threat", {"points": 5}, 100, 5),
        ("investigator edit", {"who": "Ada", "gear": "rope"}, 100, 0),
        ("next", {}, 98, 0),
    ],
)
async def test_only_the_damage_goes(table, command, options, vitality, fear):
    await table.gm("phase", phase="Investigation")
    await table.gm("condition add", condition="Bleeding", who="Ada")
    blow = await table.gm("vitality damage", points=30, who="Ada")
    await table.gm(command, **options)
    assert "Undone" in await table.gm.tap(blow, "Undo")
    ada = await table.being("Ada")
    assert (ada.vitality, ada.fear, ada.effects, ada.vitality_entered) == (vitality, fear, (), {})
    assert ada.gear == (("rope",) if "gear" in options else ())


async def test_a_first_entry_stays_while_later_wounds_keep_them_in_that_state(table):
    first = await table.gm("vitality damage", points=30, who="Ada")
    [bruised] = (await table.being("Ada")).effects
    second = await table.gm("vitality damage", points=30, who="Ada")
    await table.gm.tap(first, "Undo")
    ada = await table.being("Ada")
    assert (ada.vitality, ada.effects, list(ada.vitality_entered)) == (70, (bruised,), ["Bruised"])
    await table.gm.tap(second, "Undo")
    ada = await table.being("Ada")
    assert (ada.vitality, ada.effects, ada.vitality_entered) == (100, (), {})


async def test_what_depended_on_it_is_named_goes_with_it_and_is_redone_with_it(table):
    slip = await table.gm("vitality damage", points=60, who="Ada")
    await table.gm("fear add", points=5, who="Ben")
    fall = await table.gm("vitality damage", points=45, who="Ada")
    played = await table.game()
    question = await table.gm.tap(slip, "Undo")
    assert question.private and "falls" in question and "Ben" not in question and await table.game() == played
    await table.restart()
    undone = (await table.gm.tap(question, "Undo it, and take that back")).public
    ada, ben = await table.being("Ada"), await table.being("Ben")
    assert (ada.vitality, ada.conditions, ada.effects, ben.fear) == (100, (), (), 5)
    assert slip.line.startswith("~~") and fall.line.startswith("~~")
    await table.gm.tap(undone, "Redo")
    assert await table.game() == played and "~~" not in slip.line + fall.line


async def test_an_agreement_covers_only_the_actions_that_were_named(table):
    slip = await table.gm("vitality damage", points=60, who="Ada")
    await table.gm("vitality damage", points=45, who="Ada")
    question = await table.gm.tap(slip, "Undo")
    await table.gm("vitality heal", points=5, who="Ada")
    assert "2 later actions" in await table.gm.tap(question, "Undo it, and take that back")
    assert (await table.being("Ada")).vitality == 5


async def test_a_player_takes_back_their_own_slip_and_nothing_else(table):
    slip = await table.ada("investigator edit", ranks="Vision 20")
    threat = await table.gm("threat", points=3)
    await table.refused(table.ben.tap(slip, "Undo"), "Only an Overseer")
    await table.refused(table.ada.tap(threat, "Undo"), "Only an Overseer")
    await table.refused(table.ben("undo", action="Vision"), "suggestions")
    undone = await table.ada("undo")
    ada = await table.being("Ada")
    assert (ada.ranks["Vision"], ada.fear) == (2, 3)
    await table.ada.tap(undone, "Redo")
    assert (await table.being("Ada")).ranks["Vision"] == 20


async def test_a_player_takes_back_their_import(table):
    [file] = (await (await table.ben("investigator export")).files()).items()
    await table.ada.tap(await table.ada("investigator import", file=file), "Undo")
    assert [member.name for member in (await table.game()).party()] == ["Ada", "Ben", "Cleo"]


async def test_a_player_cannot_undo_their_way_out_of_dying(table):
    await table.gm("vitality damage", points=100, who="Ada")
    await table.refused(table.ada("undo"), "Ask an Overseer")


async def test_notes_and_rolls_stay_when_a_new_investigation_is_undone(table):
    begun = (await table.gm("campaign new-investigation", name="Too soon")).public
    await table.ada("note add", text="A wet glove", kind="evidence")
    table.roll(9)
    await table.ada("rc", skill="Vision", difficulty="10")
    await table.gm.tap(begun, "Undo")
    recap = (await (await table.ben("recap")).files())["recap.md"].decode()
    assert "A wet glove" in recap and "11 vs RC 10" in recap and "Too soon" not in recap
    assert "Evidence 1" in await table.gm("board")


async def test_undo_after_a_heal_that_changed_nothing_says_so_and_spares_the_action_before(table):
    await table.gm("threat", points=4)
    await table.gm("vitality heal", points=10, who="Ada")
    assert "nothing to take back" in await table.gm("undo")
    assert (await table.game()).threat.total == 4
    await table.gm("undo")
    assert (await table.game()).threat.total == 0


async def test_an_action_is_never_taken_back_or_brought_back_twice(table):
    blow = await table.gm("vitality damage", points=10, who="Ada")
    redone = await table.gm.tap(await table.gm.tap(blow, "Undo"), "Redo")
    undone = await table.gm.tap(blow, "Undo")
    assert redone.line.startswith("~~") and not redone.buttons
    await table.gm.tap(undone, "Redo")
    again = await table.gm.tap(redone, "Undo")
    assert again.private and (await table.being("Ada")).vitality == 90


async def test_a_player_cannot_undo_the_end_of_a_round_that_their_leaving_brought(table):
    table.roll(9, 8, 7)
    await table.gm("phase", phase="Escalation")
    await table.gm("next")
    await table.gm("next")
    benched = await table.cleo("investigator bench")
    assert "Round 2" in benched
    await table.refused(table.cleo.tap(benched, "Undo"), "Only an Overseer")
