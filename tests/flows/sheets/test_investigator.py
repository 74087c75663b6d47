"""/investigator, after the sheet is made."""

import json

import pytest

from tests.flows.sheets.test_creation import SHEET, double_tap

# As Notepad and PowerShell save a file.
WINDOWS = {
    "utf-8 with BOM": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "utf-16": lambda text: ("\ufeff" + text.replace("\n", "\r\n")).encode("utf-16-le"),
    "utf-16 big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "cp1252": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
}


async def exported(person, command, **options):
    shown = await person(command, **options)
    assert shown.private
    [data] = (await shown.files()).values()
    return data


async def party(table):
    return [being.name for being in (await table.game()).party()]


async def test_options_edit_every_part_of_a_sheet_and_it_goes_in_the_history(table):
    edits = {"name": "Adah", "dice": "physical d20", "ranks": "vision 5, accuracy 0", "favoured": "Senses"}
    kit = {"belief": 3, "occupation": "Nurse", "armour": 2, "gear": "rope, torch", "weapons": "pistol, Cane: low melee"}
    shown = await table.ada("investigator edit", **edits, **kit)
    assert not shown.private and "Adah" in shown.line
    await table.restart()
    ada = await table.being("Adah")
    assert (ada.dice["Physical"], ada.dice["Mental"], ada.favoured, ada.belief) == (20, 20, "Senses", 3)
    assert ada.ranks == {"Analysis": 4, "First Aid": 3, "Vision": 5}
    assert (ada.occupation, ada.armour, ada.gear) == ("Nurse", 2, ("rope", "torch"))
    assert [(w.name, w.complexity, w.reach) for w in ada.weapons] == [
        ("Pistol", "medium", "ranged"),
        ("Cane", "low", "melee"),
    ]
    assert "Adah has a changed sheet" in await table.ben("history")
    await table.gm.tap(shown, "Undo")
    assert (await table.being("Ada")).belief == 2


async def test_a_minus_drops_gear_and_weapons(table):
    await table.ada("investigator edit", gear="rope, torch", weapons="Pistol, Knife")
    await table.ada("investigator edit", gear="-Torch, lamp", weapons="-pistol")
    ada = await table.being("Ada")
    assert ada.gear == ("rope", "lamp") and [weapon.name for weapon in ada.weapons] == ["Knife"]


async def test_a_bad_edit_changes_nothing(table):
    for edit, words in [
        ({"dice": "physical d7", "armour": 1}, "d7"),
        ({"ranks": "Vison 2", "name": "Adah"}, "Vision"),
        ({"ranks": "Vision 21"}, "20"),
        ({"weapons": "Cane"}, "melee"),
        ({"gear": "-lamp"}, "lamp"),
        ({"name": "party"}, "party"),
        ({"belief": 2}, "already"),
        ({"who": "Adda", "belief": 3}, "Ada"),
    ]:
        await table.refused(table.ada("investigator edit", **edit), words)
    await table.refused(table.dev("investigator edit"), "/investigator create")


async def test_a_misspelt_weapon_gets_the_nearest_name(table):
    await table.refused(table.ada("investigator edit", weapons="Pistl"), "Pistol")


async def test_players_manage_only_their_own_investigators(table):
    await table.gm("investigator bench", who="Cleo")
    for person in (table.ben, table.admin):
        await table.refused(person("investigator edit", who="Ada", belief=9), "Ada")
        for command in ("edit", "bench", "retire", "export"):
            await table.refused(person(f"investigator {command}", who="Ada"), "Ada")
        for command in ("switch", "return"):
            await table.refused(person(f"investigator {command}", who="Cleo"), "Cleo")
    assert await table.ben.suggested("investigator edit", "who") == ["Ben"]


async def test_only_an_overseer_corrects_a_sheet_or_hands_it_over(table):
    corrections = {"effects": "A limp, on the left", "death_marks": 2, "reroll": False, "player": table.ben}
    for option, value in corrections.items():
        await table.refused(table.ada("investigator edit", **{option: value}), "Overseer")
    await table.gm("investigator edit", who=table.ada.mention, **corrections)
    ada = await table.being("Ada")
    assert ([e.text for e in ada.effects], ada.death_marks, ada.rerolled) == (["A limp, on the left"], 2, True)
    assert "Ada" in (await table.ben("sheet")).line and await party(table) == ["Ada", "Cleo"]
    await table.refused(table.ada("investigator edit", who="Ada", belief=9), "Ada")


@pytest.mark.parametrize(
    ("label", "typed", "lines"),
    [
        (
            "Details and dice",
            {"name": "Adah", "occupation": "Nurse", "favoured": "Social", "belief": "4", "dice": "physical d20"},
            ["Adah", "Nurse", "Social d10 ★", "Belief 4", "Physical d20"],
        ),
        ("Ranks", {"ranks0": "Speed 5"}, ["Speed 5", "Vision 2", "Mental d20 ★\n"]),
        ("Weapons and gear", {"weapons": "Bow", "gear": "lamp\nchalk", "armour": "3"}, ["Weapons Bow\n", "Armour 3"]),
        ("Corrections", {"effects": "Deaf", "death_marks": "2", "reroll": "used"}, ["Deaf", "Marks 2/3", "used"]),
    ],
)
async def test_each_form_edits_its_part_once_across_restarts(table, label, typed, lines):
    await table.gm("investigator edit", who="Ada", gear="rope", weapons="Cane: low melee, Rifle", effects="Sore, stiff")
    editor = await table.gm("investigator edit", who="Ada")
    await table.refused(table.gm.submit(await table.gm.tap(editor, label)), "already")
    await table.restart()
    form, twin = await double_tap(table.gm, editor, label)
    await table.restart()
    assert not (await table.gm.submit(form, **typed)).private
    await table.refused(table.gm.submit(twin, **typed), "already says")
    sheet = await table.ada("sheet")
    assert [line for line in lines if line not in sheet] == []


async def test_a_mistake_in_an_edit_form_keeps_what_was_typed(table):
    editor = await table.ada("investigator edit")
    assert editor.private and "Corrections" not in editor.buttons
    for label, typed, words in [
        ("Details and dice", {"dice": "physical d7", "occupation": "Nurse"}, "d7"),
        ("Ranks", {"ranks0": "Speed 21"}, "20"),
        ("Weapons and gear", {"armour": "x", "gear": "lamp"}, "Armour"),
    ]:
        mistake = await table.refused(table.ada.submit(await table.ada.tap(editor, label), **typed), words)
        assert typed.items() <= (await table.ada.tap(mistake, "Fix it")).values.items()


async def test_forms_check_again_who_may_use_them(table):
    await table.gm("campaign overseer", who=table.dev)
    editor = await table.dev("investigator edit", who="Ada")
    forms = [await table.dev.tap(editor, label) for label in ("Corrections", "Ranks")]
    await table.gm("campaign overseer", who=table.dev, action="remove")
    await table.refused(table.dev.submit(forms[0], death_marks="2"), "Overseer")
    await table.refused(table.dev.submit(forms[1], ranks0="Speed 5"), "Ada")
    for label in editor.buttons:
        await table.refused(table.dev.tap(editor, label), "Overseer" if label == "Corrections" else "Ada")


async def test_switching_benches_the_current_investigator(table):
    ada = table.ada
    await table.refused(ada("investigator switch"), "bench")
    await ada("investigator create", **SHEET)
    shown = await ada("investigator switch")
    assert not shown.private and "Ada" in shown and "Dev" in shown
    await ada("investigator create", **SHEET | {"name": "Eve"})
    await table.refused(ada("investigator switch"), "Ada or Dev")
    assert sorted(await ada.suggested("investigator switch", "who")) == ["Ada", "Dev"]
    await ada("investigator switch", who="dev")
    await table.restart()
    assert "Dev" in (await ada("rc", skill="Vision")).line and await party(table) == ["Ben", "Cleo", "Dev"]


async def test_the_benched_are_out_of_the_party_until_they_return(table):
    assert not (await table.gm("investigator bench", who=table.ada.mention)).private
    await table.refused(table.gm("investigator bench", who="Ada"), "already")
    await table.gm("threat", points=5)
    assert [(await table.being(name)).fear for name in ("Ada", "Ben")] == [0, 5]
    await table.refused(table.ada("rc", skill="Vision"), "/investigator")
    assert not (await table.ada("investigator return")).private
    await table.ben("investigator bench")
    await table.gm("investigator return", who="ben")
    assert await party(table) == ["Ada", "Ben", "Cleo"]
    await table.refused(table.ben("investigator return", who="Ben"), "already")


async def test_the_mention_that_benched_an_absent_player_also_returns_them(table):
    await table.gm("investigator bench", who=table.ben.mention)
    shown = await table.gm("investigator return", who=table.ben.mention)
    assert "Ben" in await party(table), shown


async def test_a_player_who_retired_their_only_investigator_can_return_them(table):
    await table.ada("investigator retire")
    assert await party(table) == ["Ben", "Cleo"]
    await table.ada("investigator return", who="Ada")
    assert await party(table) == ["Ada", "Ben", "Cleo"]


async def test_the_list_groups_everyone_and_the_dead_do_not_return(table):
    await table.dev("investigator create", **SHEET)
    await table.ben("investigator bench")
    await table.cleo("investigator retire")
    await table.gm("entity add", name="Ghoul", hidden=False)
    await table.gm("campaign set", rule="lethality", value="hard")
    await table.gm("vitality set", points=0, who="Dev")
    await table.gm("phase", phase="Escalation")
    for _ in range(10):
        await table.gm("next", skip=2)
    await table.refused(table.dev("investigator return", who="Dev"), "Dev")
    await table.restart()
    shown = await table.admin("investigator list")
    places = [shown.plain.index(w) for w in ("In play", "Ada", "Benched", "Ben ", "Retired", "Cleo", "Dead", "Dev")]
    assert shown.private and places == sorted(places) and "Ghoul" not in shown


async def test_an_import_brings_the_sheet_and_not_its_wounds(table):
    await table.ada("investigator edit", gear="rope", weapons="Cane: low melee", armour=1, occupation="Nurse")
    await table.gm("vitality damage", points=40, who="Ada")
    await table.gm("fear add", points=30, who="Ada")
    await table.gm("condition add", condition="Cursed", who="Ada")
    file = ("ada.json", await exported(table.ada, "investigator export"))
    await table.refused(table.ben("investigator import", file=file, player=table.dev), "Overseer")
    assert "Ada 2" in (await table.gm("investigator import", file=file, player=table.dev)).public.line
    await table.restart()
    ada, twin = await table.being("Ada"), await table.being("Ada 2")
    assert twin.sheet().replace(name="Ada") == ada.sheet()
    assert (twin.player, twin.vitality, twin.fear, twin.effects, twin.conditions) == (table.dev.id, 100, 0, (), ())


@pytest.mark.parametrize("saved", WINDOWS)
async def test_a_sheet_imports_as_windows_saves_it(table, saved):
    text = (await exported(table.ada, "investigator export")).decode().replace('"Ada"', '"Zoë"')
    shown = await table.dev("investigator import", file=("zoe.json", WINDOWS[saved](text)))
    assert "Zoë" in shown.line, shown


async def test_damaged_and_foreign_sheets_are_refused(table):
    good = await exported(table.ada, "investigator export")
    document = json.loads(good)
    for data, words in [
        (good[:-20], "JSON"),
        (b"\x89PNG\r\n\x1a\n\0\0", "file"),
        (b'{"name": "Strahd", "hp": 144}', "Veil"),
        (await exported(table.gm, "campaign export"), "/campaign import"),
        (json.dumps(document | {"version": 99}).encode(), "newer"),
        (json.dumps(document | {"sheet": document["sheet"] | {"belief": 11}}).encode(), "belief"),
        (good.replace(b"Vision", b"Juggling"), "Juggling"),
    ]:
        await table.refused(table.dev("investigator import", file=("sheet.json", data)), words)
