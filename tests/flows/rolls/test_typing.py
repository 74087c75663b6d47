"""Text is read rightly or refused, and never guessed at."""

import pytest


@pytest.fixture
async def armed(table):
    await table.gm("entity add", name="Rat 10", hidden=False)
    await table.ada("investigator edit", weapons="Pistol, Hunting knife: knife")
    return table


async def test_a_part_of_a_name_fires_only_a_weapon_on_the_sheet(armed):
    question = await armed.ada("attack", weapon="gun")
    assert question.private and question.menus[0]["options"][0]["value"] == "Pistol"
    assert "with Pistol" in await armed.ada("attack", weapon="pist")
    assert "with Hunting knife" in await armed.ada("attack", weapon="knife")
    assert "with Machine Gun" in await armed.ada("attack", weapon="machine gun")


@pytest.mark.parametrize("typed", ["chain, cross", "Old Faithful: gun", "machine"])
async def test_an_unlisted_weapon_gets_the_help_for_one(table, typed):
    await table.refused(table.ada("investigator edit", weapons=typed), "not a listed weapon")


async def test_a_weapon_keeps_the_name_that_was_typed(table):
    assert "+Revolver: medium ranged" in await table.ada("investigator edit", weapons="Revolver")
    await table.ada("investigator edit", weapons="-Revolver")
    assert not (await table.being("Ada")).weapons


async def test_all_is_the_party_and_a_number_matches_whole(armed):
    await armed.ben("investigator edit", name="Ben Allen")
    await armed.gm("fear add", points=3, who="all")
    assert [member.fear for member in (await armed.game()).party()] == [3, 3, 3]
    await armed.refused(armed.gm("vitality damage", points=3, who="Rat 1"), "Did you mean Rat 10")
    await armed.refused(armed.gm("sheet", who="all"), "one name")
    assert await armed.gm.suggested("entity hide", "who", "Rat 1") == ["Rat 10"]


@pytest.mark.parametrize(
    "typed, faces, seconds",
    [("1d4 rounds", [3], 30), ("1h30", [], 5400), ("half hour", [], 1800), ("1 week", [], 604_800)],
)
async def test_durations(table, typed, faces, seconds):
    table.roll(*faces)
    await table.gm("condition add", condition="Tired", who="Ada", duration=typed)
    assert (await table.being("Ada")).conditions[0].ends == seconds


@pytest.mark.parametrize("typed, rank", [("Vision +1", 4), ("+2 vision", 5), ("Vision -1", 2), ("Vision - 1", 1)])
async def test_a_signed_rank_moves_it_and_the_reply_shows_both(table, typed, rank):
    await table.ada("investigator edit", ranks="Vision 3")
    assert f"Vision 3 → {rank}" in await table.ada("investigator edit", ranks=typed)


async def test_commas_separate_gear_unless_they_are_inside_an_item(table):
    await table.ada("investigator edit", gear="Rope (50 ft, hemp), $1,200")
    assert (await table.being("Ada")).gear == ("Rope (50 ft, hemp)", "$1,200")
    form = await table.ada.tap(await table.ada("investigator edit"), "Weapons and gear")
    await table.ada.submit(form, gear=form.values["gear"] + "\nBible, King James")
    assert (await table.being("Ada")).gear == ("Rope (50 ft, hemp)", "$1,200", "Bible, King James")


@pytest.mark.parametrize(
    "typed, gear",
    [
        ("Bible, King James", ("Bible, King James",)),
        ("bandage\nbandage", ("bandage", "bandage")),
        ("rope, torch, chalk", ("rope", "torch", "chalk")),
    ],
)
async def test_gear_in_its_form(table, typed, gear):
    await table.ada.submit(await table.ada.tap(await table.ada("investigator edit"), "Weapons and gear"), gear=typed)
    assert (await table.being("Ada")).gear == gear


async def test_one_of_two_alike_is_dropped_and_the_reply_says_so(table):
    await table.ada("investigator edit", gear="bandage, bandage")
    assert "−bandage" in await table.ada("investigator edit", gear="-bandage")
    assert (await table.being("Ada")).gear == ("bandage",)


@pytest.mark.parametrize(
    "typed, faces, shown",
    [
        ("20", [7], "rolls d20: 7"),
        ("d66", [3, 5], "rolls d66: 35"),
        ("2d6 damage", [1, 2], "rolls 2d6: 3\n*“damage”*"),
        ("1d20+-2", [9], "rolls d20-2: 7"),
        ("2d20kh1", [4, 17], ": 17"),
        ("4d6dl1", [1, 2, 3, 4], ": 9"),
        ("3d6*5", [1, 2, 3], ": 30"),
        ("d00", [88], "rolls d100: 88"),
    ],
)
async def test_dice(server, typed, faces, shown):
    server.roll(*faces)
    assert shown in await server.ada("roll", dice=typed)


async def test_rolling_fear_is_a_question(table):
    await table.refused(table.ada("roll", dice="fear"), "Fear Check, or a draw")


async def test_a_die_with_its_rank_and_a_difficulty_with_a_plus(server):
    server.roll(7)
    assert "fails: 9 vs RC 15" in await server.ada("rc", skill="d8+2", difficulty="15+")


async def test_a_fear_check_with_no_sheet_says_that_no_belief_was_added(server):
    assert "No Belief was added" in await server.ada("fear check", current=40)
    assert "No Belief" not in await server.ada("fear check", current=40, modifier=0)


async def test_a_second_name_keeps_its_number_and_a_taken_one_gives_the_true_reason(table):
    for _ in range(2):
        await table.gm("entity add", name="Patient 13")
    assert [entity.name for entity in (await table.game()).entities()] == ["Patient 13", "Patient 13 (2)"]
    await table.refused(table.gm("entity edit", who="Patient 13 (2)", name="Patient 13"), "already called")
    await table.refused(table.ada("investigator edit", name="ben"), "already called")


async def test_a_search_finds_words_that_begin_with_it_and_shows_each_match(table):
    await table.ada("note add", text="There is blood on the stair")
    await table.ada("note add", text="We walked and walked. " * 20 + "A bloodstain, at last.")
    found = await table.ben("note search", query="blood")
    assert "blood on the stair" in found and "A bloodstain" in found


async def test_a_tables_reply_shows_its_rows_as_read_and_what_was_set_aside(table):
    file = ("fear.txt", "Fear Effects\n2 You scream ★\n3-11 You shake\n12 You run".encode())
    shown = (await table.gm("campaign table", table="fear", file=file)).public
    assert [row.weight for row in (await table.game()).table("fear").rows] == [1, 34, 1]
    assert "You scream ★" in shown and "Line 1: Fear Effects" in shown and "Undo" in shown.buttons


async def test_a_tables_form_opens_empty_and_overwrites_nobodys_upload(table):
    form = await table.gm("campaign table", table="fear")
    assert form.values["rows"] == ""
    await table.gm("campaign table", table="fear", file=("fear.txt", b"Cold\nNumb"))
    assert "Fix it" in (await table.gm.submit(form, rows="Sick\nFaint")).buttons
    assert [row.text for row in (await table.game()).table("fear").rows] == ["Cold", "Numb"]


async def test_loose_notation_rolls(server):
    for dice, faces, total in (("2D6 + 3", (4, 5), 12), ("D100", (73,), 73)):
        server.roll(*faces)
        shown = await server.ada("roll", dice=dice)
        assert not shown.private and f"**{total}**" in shown.line


async def test_skill_suggestions_fit_with_the_best_ranks_first(table):
    offered = await table.ada.suggested("rc", "skill")
    assert (
        len(offered) <= 25 and offered[:2] == ["Analysis", "First Aid"] and set(offered[2:4]) == {"Vision", "Accuracy"}
    )
    assert await table.ada.suggested("rc", "skill", "vis") == ["Vision"]
