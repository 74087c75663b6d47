"""Stakes, clues and powers on calls; Nudge; and checks that answer a call."""

from io import BytesIO

from PIL import Image

from tests.flows.support.due import due, form_on_screen, on_screen
from tests.flows.support.screen import Thumb

WAY_IN = ["Me", "Case", "Overseer"]
STAKES_DUE = ["Apply", "Change", "Dismiss"]
STAKES = "2d10 Fear, 5 damage, Panicked 1 round"
DIRGE = "Dirge: Will Power 12; 2d10 Fear"


async def test_stakes_are_secret_then_applied_once_and_undone_as_one(table):
    made = await table.gm("call", skill="Vision", difficulty="10", stakes=STAKES)
    [call] = made.unprompted
    assert made.private and STAKES in made
    assert not call.private and "Fear" not in call
    table.roll(9, 2, 3)
    await table.ada.tap(call, "Roll")
    assert await due(table) == ["Roll the rest", "Nudge"]
    await on_screen(table, "Roll the rest")
    assert call.buttons == WAY_IN
    await table.gm("campaign overseer", who=table.dev)
    form, again = await form_on_screen(table, "Change"), await table.dev.tap(await table.dev("screen"), "Change")
    assert form.values["stakes"] == STAKES
    table.roll(4, 7)
    applied = await table.gm.submit(form)
    assert applied.line == "**Ben** and **Cleo** each take 11 Fear and 5 damage, and are Panicked"
    assert "2d10 (4, 7) = 11" in applied and await due(table) == []
    ben, ada = await table.being("Ben"), await table.being("Ada")
    assert (ben.fear, ben.vitality, bool(ben.held("Panicked")), ada.fear) == (11, 95, True, 0)
    await table.refused(table.dev.submit(again), "already been applied")
    await table.gm.tap(applied, "Undo")
    ben = await table.being("Ben")
    assert (ben.fear, ben.vitality, ben.conditions) == (0, 100, ()) and await due(table) == STAKES_DUE


async def test_a_failure_that_was_paid_for_is_not_rerolled_or_undone_alone(table):
    call = (await table.gm("call", skill="Analysis", difficulty="15", who="Ada", stakes="5 Fear")).public
    table.roll(2)
    await table.ada.tap(call, "Roll")
    assert call.buttons == ["Reroll", *WAY_IN]
    form = await form_on_screen(table, "Change")
    await table.refused(table.gm.submit(form, stakes="3 Fear, drop the lamp"), "drop the lamp")
    await table.gm.submit(await form_on_screen(table, "Change"), stakes="3 Fear")
    assert call.buttons == WAY_IN
    [_, answer, *_] = await table.gm.suggested("undo", "action")
    assert "depended on" in await table.gm("undo", action=answer)


async def test_a_reroll_while_the_form_is_open_is_not_punished(table):
    call = (await table.gm("call", skill="Analysis", difficulty="15", who="Ada", stakes="5 Fear")).public
    table.roll(2, 14)
    await table.ada.tap(call, "Roll")
    form = await form_on_screen(table, "Change")
    await table.ada.tap(call, "Reroll")
    await table.refused(table.gm.submit(form, stakes="3 Fear"), "Nobody is picked")


async def test_a_blind_calls_buttons_say_nothing_of_how_it_went(table):
    call = await table.gm("call", skill="Vision", difficulty="10", who="Ben", blind=True, stakes="3 Fear")
    call = call.public
    table.roll(2)
    rolled = await table.ben("rc", skill="Vision")
    assert rolled.private and "blind call" in rolled and "2" not in rolled and not rolled.also
    before = call.text
    assert call.buttons == WAY_IN
    applied = await on_screen(table, "Apply")
    assert applied.line == "**Ben** takes 3 Fear" and "Vision" not in applied
    assert (call.text, call.buttons, await due(table)) == (before, WAY_IN, ["Results", "Reveal", "Dismiss"])


async def test_one_tap_applies_the_stakes(table):
    await table.gm("call", skill="Vision", difficulty="10", who="Ada, Ben", stakes="3 Fear")
    thumb = await Thumb(table).open()
    table.roll(9, 2)
    await thumb.tap("Roll the rest")
    assert "3 Fear for Ben" in thumb.shown
    again, thumb.taps = thumb.held("Apply"), 0
    applied = (await thumb.tap("Apply")).public
    assert thumb.taps == 1 and applied.line == "**Ben** takes 3 Fear"
    await table.refused(again(), "already")
    await table.refused(again(table.ben), "Overseer")


async def test_a_call_with_no_stakes_offers_none(table):
    call = await table.gm("call", skill="Vision", difficulty="10", who="Ben")
    table.roll(2)
    await table.ben.tap(call, "Roll")
    assert await due(table) == [] and call.buttons == WAY_IN


async def test_stakes_can_be_dismissed_unseen_and_brought_back(table):
    call = (await table.gm("call", skill="Vision", difficulty="10", who="Ben", stakes="3 Fear")).public
    table.roll(2)
    await table.ben.tap(call, "Roll")
    dismissed = await on_screen(table, "Dismiss")
    assert dismissed.private and not dismissed.also and await due(table) == []
    assert "dismissed" not in await table.ben("history")
    await table.gm("undo")
    assert await due(table) == STAKES_DUE


async def test_nudge_is_a_line_that_pings_only_the_missing(table):
    call = await table.gm("call", skill="Vision", difficulty="10")
    await table.ada.tap(call, "Roll")
    await table.restart()
    nudge = await on_screen(table, "Nudge")
    assert table.last_pinged() == [table.ben.id, table.cleo.id]
    assert "you were asked to roll" in nudge, "it must still be true once they have rolled"
    assert f"/{call.message.id})" in nudge.line and nudge.text == nudge.line and not nudge.buttons


async def test_which_checks_answer_a_call(table):
    call = await table.gm("call", skill="Vision", difficulty="10")
    await table.ada("rc", skill="Vision", difficulty="15")
    await table.gm("rc", skill="Vision", who="Ada", secret=True)
    await table.refused(table.ada("rc", skill="Vision", secret=True), "Leave secret out")
    assert "Ada is still to roll" in call
    table.roll(5, 3)
    await table.ada("rc", skill="Vision", difficulty="Easy", bonus=3, shift=-1)
    await table.ben.pick(await table.ben("sheet"), "Vision")
    assert "d10 (Downgraded) 5 + 2 Rank + 3 bonus = 10" in call and "Ben fails: 3 vs RC 10" in call
    assert "see the call" not in await table.ada("rc", skill="Vision")


async def test_a_fear_check_answers_its_call(table):
    call = await table.gm("call", skill="Fear", who="Ada")
    await table.ada("fear check", current=40)
    assert "waiting" in call.line
    table.roll(50)
    await table.ada("fear check")
    assert "Ada passes: 52 vs Fear 0" in call and call.buttons == WAY_IN


async def test_a_hidden_entitys_power_names_neither(table):
    card = await table.gm("entity add", name="The Lodger", powers=DIRGE)
    assert DIRGE in card
    [call] = (await table.gm.pick(card, "Dirge")).also
    assert "Will Power, RC 12" in call and not any(word in call for word in ("Lodger", "Dirge", "2d10"))
    [power] = await table.gm.suggested("call", "skill", "dirg")
    [call] = (await table.gm("call", skill=power, who="Ada")).unprompted
    assert "Lodger" not in call and "Ada" in call
    history = await table.ada("history")
    assert "Will Power" in history and "Lodger" not in history and "Dirge" not in history
    await table.gm("entity reveal", who="The Lodger")
    assert "Dirge" not in await table.ada("sheet", who="The Lodger")
    [call] = (await table.gm("call", skill="dirge", difficulty="15")).unprompted
    assert "The Lodger: Dirge" in call and "RC 15" in call


async def test_an_entitys_description_picture_and_lists(table):
    picture = BytesIO()
    Image.new("RGB", (8, 8)).save(picture, "PNG")
    upload = "lodger.png", picture.getvalue()
    await table.gm("entity add", name="Lodger", description="He drips.", picture=upload, weapon="Axe", powers=DIRGE)
    await table.gm("entity edit", who="Lodger", weapon="-Axe, Nails: medium melee", powers="-Dirge, Wail: Fear")
    lodger = await table.being("Lodger")
    assert [each.name for each in (*lodger.weapons, *lodger.powers)] == ["Nails", "Wail"]
    revealed = await table.gm("entity reveal", who="Lodger")
    assert "He drips." in revealed and len(await revealed.files()) == 1
    await table.gm("entity edit", who="Lodger", clear="picture")
    assert not (await table.being("Lodger")).pictures


async def test_points_may_be_dice(table):
    table.roll(4, 7, 1)
    feared = await table.gm("fear add", points="2d10", who="Ada, Ben")
    assert "2d10 (4, 7) = 11" in feared and (await table.being("Ben")).fear == 11 and "Ada" in feared.line
    assert "d6 (1) − 2" in await table.gm("vitality damage", points="d6-2", who="Ada")
    assert (await table.being("Ada")).vitality == 100
    await table.refused(table.gm("fear ease", points="lots", who="Ada"), "can't read")
    await table.refused(table.gm("vitality heal", points="-3", who="Ada"), "from 1 to 1,000")


async def test_a_named_table_is_secret_until_a_roll_is_revealed(table):
    absent = await table.ada("roll", dice="omens")
    form = await table.gm("campaign table", table="Omens")
    assert (await table.gm.submit(form, rows="1. A tap runs brine.\n2. Gulls walk the landing.")).private
    assert (await table.ada("roll", dice="omens")).text == absent.text
    assert "Omens" in await table.gm.suggested("roll", "dice", "om")
    assert "Omens" not in await table.ada.suggested("roll", "dice", "om")
    table.roll(2)
    rolled = await table.gm("roll", dice="omens")
    assert rolled.private and "Omens: Gulls" in rolled and "Gulls" not in await table.ada("history")
    revealed = (await table.gm.tap(rolled, "Reveal")).public
    assert revealed.line == "Revealed: Gulls walk the landing."
    await table.refused(table.gm("campaign table", table="d6"), "another name")
    await table.gm("campaign table", table="Omens", remove=True)
    assert (await table.gm("roll", dice="omens")).text == absent.text


async def test_a_typed_answer_is_struck_out_when_it_is_rerolled_on_the_call(table):
    call = await table.gm("call", skill="Analysis", difficulty="15", who="Ada")
    table.roll(2, 14)
    rolled = await table.ada("rc", skill="Analysis")
    await table.ada.tap(call, "Reroll")
    assert "19 vs RC 15" in call and "(rerolled)" in rolled.line
