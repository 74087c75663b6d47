"""/sheet, and rolling from it."""

from engine.constants import ABILITY_OF
from tests.flows.sheets.test_creation import double_tap


async def test_the_sheet_is_private_whole_and_the_same_after_a_restart(table):
    await table.ada("investigator edit", gear="rope", weapons="Pistol", armour=2, occupation="Nurse")
    await table.gm("vitality damage", points=28, who="Ada")
    await table.gm("fear add", points=31, who="Ada")
    await table.gm("condition add", condition="Cursed", who="Ada", note="the drowned call")
    await table.gm("shift", direction=1, who="Ada")
    sheet, effects = await table.ada("sheet"), [effect.text for effect in (await table.being("Ada")).effects]
    parts = ["Nurse", "Vitality 72/100", "Bruised", "Fear 31/100", "Spooked", "Belief 2", "Threshold 93", "Upgrade"]
    parts += ["Physical d8", "Mental d20 ★", "Analysis 4", "Armour 2", "Pistol", "rope", "Cursed", "the drowned call"]
    assert sheet.private and len(effects) == 2 and [part for part in parts + effects if part not in sheet] == []
    await table.restart()
    assert (await table.ada("sheet")).text == sheet.text


async def test_the_menus_hold_every_skill_and_a_pick_rolls_it(table):
    sheet = await table.ada("sheet")
    assert {option["value"] for menu in sheet.menus for option in menu["options"]} >= set(ABILITY_OF)
    await table.restart()
    table.roll(7)
    shown = (await table.ada.pick(sheet, "Analysis")).public
    assert "Ada" in shown.line and "Analysis: 12" in shown.line


async def test_two_picks_make_a_check_against_a_difficulty(table):
    sheet = await table.ada.pick(await table.ada("sheet"), "15")
    await table.restart()
    table.roll(11)
    shown = (await table.ada.pick(sheet, "Vision")).public
    assert "13 vs RC 15" in shown.line and "fails" in shown.line
    table.roll(11)
    assert "RC" not in (await table.ada.pick(await table.ada.pick(sheet, "0"), "Vision")).public.line


async def test_an_old_sheet_rolls_the_ranks_of_today(table):
    sheet = await table.ada("sheet")
    await table.ada("investigator edit", ranks="Vision 9")
    table.roll(5)
    assert "Vision: 14" in (await table.ada.pick(sheet, "Vision")).public.line


async def test_an_old_sheet_says_why_it_cannot_roll(table):
    sheet = await table.ada("sheet")
    await table.restart()  # After which a private message can't be kept true.
    await table.gm("condition add", condition="Unconscious", who="Ada")
    await table.refused(table.ada.pick(sheet, "Vision"), "Unconscious")
    await table.gm("condition remove", condition="Unconscious", who="Ada")
    await table.gm("investigator edit", who="Ada", player=table.dev)
    await table.refused(table.ada.pick(sheet, "Vision"), "Ada")
    await table.refused(table.ada.tap(sheet, "Edit"), "Ada")


async def test_the_edit_button_opens_the_editor(table):
    sheet = await table.ada("sheet")
    await table.restart()
    assert all(editor.private and "Ranks" in editor.buttons for editor in await double_tap(table.ada, sheet, "Edit"))


async def test_others_read_a_sheet_and_only_an_overseer_rolls_from_it(table):
    theirs = await table.ben("sheet", who=table.ada.mention)
    assert theirs.private and "Analysis 4" in theirs and not theirs.menus and not theirs.buttons
    assert "Ada" in (await table.gm.pick(await table.gm("sheet", who="ada"), "Vision")).public.line
    public = await table.ada("sheet", public=True)
    assert not public.private and "Analysis 4" in public and not public.buttons


async def test_a_missing_sheet_says_what_to_do(table):
    await table.refused(table.dev("sheet"), "/investigator create")
    await table.refused(table.ada("sheet", who="Cloe"), "Cleo")
    assert (await table.refused(table.stranger()("sheet", who="Ada"), "campaign")).buttons == ["Start a campaign"]


async def test_an_entitys_numbers_are_only_on_the_overseers_private_sheet(table):
    await table.gm("entity add", name="Ghoul", dice="d20", ranks="Brawling 7", armour=3, vitality=63)
    await table.refused(table.gm("sheet", who="Ghoul", public=True), "hidden")
    await table.gm("entity reveal", who="Ghoul")
    own = await table.gm("sheet", who="Ghoul")
    assert own.private and all(part in own for part in ("d20", "Brawling 7", "Armour 3", "63/100"))
    for shown in (await table.ada("sheet", who="Ghoul"), await table.gm("sheet", who="Ghoul", public=True)):
        assert "Fine" in shown and not any(c.isdigit() for c in shown.text) and not shown.menus


async def test_an_effect_from_a_secret_roll_stays_off_the_sheet_that_others_see(table):
    await table.gm("fear set", points=20, who="Ada")
    table.roll(1)
    await table.ada("fear check", secret=True)
    [effect] = (await table.being("Ada")).effects
    assert effect.text in await table.ada("sheet") and effect.text in await table.gm("sheet", who="Ada")
    assert effect.text not in await table.ben("sheet", who="Ada")
    assert effect.text not in await table.ada("sheet", public=True)
