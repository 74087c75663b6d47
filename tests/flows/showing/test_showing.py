"""Show the table, Show to… and Show a part…, and what players keep."""

import pytest

from tests.files.test_case_files import png, zipped
from tests.flows.cases.test_case_load import begin, option
from tests.flows.support.screen import Thumb

CASE = """# The Well
> It is deep.
## Person: The vicar
He drowned her.

> A tall man.

If pressed, he names the sexton.

> His hands shake.
## Place: The vestry
The key is under the mat.
## Entity: Eel
> Long and pale.

It fears salt.
## Counter: Tide
Size: 4

> It rises.

At the end all drown.
"""


async def card(person, name):
    return await person("case show", name=name)


async def load_again(gm, file):
    preview = await gm("case load", file=file)
    return await gm.tap(preview, "Update" if "Update" in preview.buttons else "Add")


async def part(gm, name, words):
    menu = await gm.tap(await gm.tap(await card(gm, name), "More"), "Show a part…")
    return await gm.pick(menu, option(menu, words))


async def all_that_is_read_by(player, name):
    """Every way in which a player can read a thing."""
    pages = [await card(player, name), await player("case show"), await player("history"), await player("note list")]
    files = [(await (await player(command)).files()).values() for command in ("note export", "recap")]
    suggested = [choice["name"] for choice in await player.choices("case show", "name")]
    return "\n".join(
        [
            *(page.text for page in pages),
            *(data.decode(errors="replace") for each in files for data in each),
            *suggested,
        ]
    )


@pytest.fixture
async def well(table):
    await begin(table.gm, file=("well.md", CASE.encode()))
    return table


@pytest.mark.parametrize(
    ("name", "quoted", "secret"),
    [
        ("The vicar", "A tall man.", "the sexton"),
        ("Eel", "Long and pale.", "fears salt"),
        ("Tide", "It rises.", "all drown"),
    ],
)
async def test_a_secret_part_is_read_first_and_then_shown_alone(well, name, quoted, secret):
    gm, ada = well.gm, well.ada
    before = well.stored()
    preview = await part(gm, name, secret)
    assert preview.private and secret in preview and quoted not in preview and well.stored() == before
    again = Thumb(well, shown=preview).held("Show the table")
    posted = (await gm.tap(preview, "Show the table")).public
    assert secret in posted and quoted not in posted and "drowned her" not in posted
    assert secret in await card(ada, name) and quoted not in await card(ada, name)
    await well.refused(again(), "already been shown")
    own = await card(gm, name)
    assert "shown to the table" in own and "new, not yet shown" in own
    await ada("roll", dice="d6")  # So that the rest has a message of its own.
    rest = (await gm.tap(own, "Show the table")).public
    assert quoted in rest and secret not in rest and secret in posted and quoted not in posted


@pytest.mark.parametrize(
    ("name", "secret"), [("The vicar", "the sexton"), ("Eel", "fears salt"), ("Tide", "all drown")]
)
async def test_a_part_shown_to_one_is_behind_read(well, name, secret):
    form = await well.gm.tap(await part(well.gm, name, secret), "Show to…")
    posted = (await well.gm.submit(form, to=str((await well.being("Ada")).id))).public
    assert "Something is shown to Ada" in posted and name not in posted and secret not in posted
    read = await well.ada.tap(posted, "Read")
    assert secret in read and "hidden" not in read
    await well.refused(well.ben.tap(posted, "Read"), "not for you")
    assert name not in await well.ben("case show") and name not in await well.ben("history")
    await well.gm.tap(posted, "Undo")
    assert name not in await well.ada("case show")


async def test_a_thing_with_nothing_quoted_says_so(well):
    own = await card(well.gm, "The vestry")
    assert "nothing is quoted" in own and "Show the table" not in own.buttons
    await well.refused(well.gm("note reveal", note="The vestry"), "nothing to show")
    posted = (await well.gm.tap(await part(well.gm, "The vestry", "title alone"), "Show the table")).public
    assert posted.plain == "Place: The vestry"


async def test_a_load_shows_players_nothing_and_marks_what_is_new(well):
    gm, ada = well.gm, well.ada
    posted = (await gm("note reveal", note="The vicar")).public
    await gm("entity reveal", who="Eel")
    await gm.tap(await card(gm, "Tide"), "Show the table")
    names = ("The vicar", "Eel", "Tide")
    before = [await all_that_is_read_by(ada, name) for name in names], posted.text
    edited = CASE.replace("His hands shake.", "His hands are bloody.").replace("pale.", "red.").replace("rises", "ebbs")
    await load_again(gm, ("well.md", edited.replace("is deep", "is dry").encode()))
    await well.restart()
    assert ([await all_that_is_read_by(ada, name) for name in names], posted.text) == before
    assert "None found" in await ada("note search", query="bloody")
    own = await card(gm, "The vicar")
    assert "new, not yet shown*\n> His hands are bloody." in own
    assert "players keep it*\n> His hands shake." in await gm.tap(own, "Page 2")
    more = (await gm.tap(await card(gm, "The vicar"), "Show the table")).public
    assert "bloody" in more and "A tall man" not in more and "bloody" in await card(ada, "The vicar")


async def test_another_files_vicar_is_hidden(table):
    await table.gm("note add", title="The vicar", text="A kind man.", kind="person")
    await table.gm("note reveal", note="The vicar")
    await table.gm.tap(await table.gm("case load", file=("well.md", CASE.encode())), "Add")
    read = await all_that_is_read_by(table.ada, "The vicar")
    assert "A kind man." in read and "A tall man" not in read


async def test_a_picture_stays_with_those_who_saw_it_and_a_new_one_waits(table):
    def case(lines):
        return "well.zip", zipped({"well.md": f"# The Well\n## Place: Yard\n> Mud.\n{lines}", **pictures})

    pictures = {f"{name}.png": png(name, side=50) for name in "ab"}
    await begin(table.gm, file=case("> ![](a.png)\n"))
    await table.gm("note reveal", note="Yard")
    seen = await (await card(table.ada, "Yard")).files()
    await load_again(table.gm, case("> ![](b.png)\n"))
    assert len(seen) == 1 and await (await card(table.ada, "Yard")).files() == seen


async def test_an_overseers_own_edit_corrects_the_reveal_and_the_players_copy(well):
    posted = (await well.gm("note reveal", note="The vicar")).public
    await well.restart()
    await well.gm("note edit", note="The vicar", text="A very tall man.\n\nHis hands shake.\n\nHe runs.")
    for shown in (posted, await card(well.ada, "The vicar")):
        assert "A very tall man." in shown and "He runs" not in shown


async def test_a_notes_public_reply_follows_it(table):
    posted = await table.ada("note add", text="The vicar lies.")
    await table.restart()
    await table.ada("note edit", note="vicar", text="The vicar is honest.")
    assert "is honest" in posted and "lies" not in posted
    await table.ada("note edit", note="vicar", visibility="private")
    assert "vicar" not in posted and "taken back" in posted


async def test_a_player_passes_on_a_part_that_only_they_have(well):
    await well.gm("note reveal", note="The vicar")
    form = await well.gm.tap(await part(well.gm, "The vicar", "sexton"), "Show to…")
    await well.gm.submit(form, to=str((await well.being("Ada")).id))
    assert "Share with the table" not in (await card(well.ben, "The vicar")).buttons
    shared = (await well.ada.tap(await card(well.ada, "The vicar"), "Share with the table")).public
    assert "sexton" in shared and "drowned" not in shared and "sexton" in await card(well.ben, "The vicar")


async def test_what_is_revealed_in_a_thread_is_unknown_to_the_others(well):
    there = well.gm.at(await well.thread("cellar"))
    await there("split", who="Ada")
    await there("entity reveal", who="Eel")
    await there("counter change", counter="Tide", hidden=False)
    for name in ("Eel", "Tide"):
        assert name in await well.ada("case show")
        for command in ("case show", "board", "history", "entity list"):
            assert name not in await well.ben(command)
    await well.refused(well.ben("attack", weapon="Pistol", target="Eel"), "Eel")
    assert "Eel" not in await well.ben.suggested("attack", "target")


async def test_an_overseer_reads_a_ready_mades_secret(table):
    sheet = "Dice: d8 d20 d6 d10 d4 d12\nFavoured: Mental\nBelief: 2\n\n> A nurse.\n\nShe is the heir."
    await begin(table.gm, file=("well.md", f"# The Well\n## Investigator: Nan\n{sheet}".encode()))
    assert "She is the heir." in await card(table.gm, "Nan")
    assert "heir" not in await table.ada("sheet", who="Nan")


async def test_a_long_part_is_read_whole_and_many_parts_are_paged(table):
    paragraphs = [*(f"Line {number}." for number in range(80)), "Long " + "word " * 1_500 + "end."]
    await begin(table.gm, file=("well.md", "\n\n".join(["# The Well", "## Place: Yard", *paragraphs]).encode()))
    menu = await Thumb(table, shown=await card(table.gm, "Yard")).follow("More > Show a part… > Read on")
    pages = [(page := await table.gm.pick(menu, option(menu, "Long"))).text]
    while "Read on" in page.buttons:
        pages.append((page := await table.gm.tap(page, "Read on")).text)
    assert "".join(pages).count("word") == 1_500 and pages[-1].endswith("end.")
    posted = (await table.gm.tap(page, "Show the table")).public
    assert "Page 1 of 3" in posted and "Line" not in posted and "Long word" in await table.ada.tap(posted, "Read")


async def test_a_reveal_names_the_kind_of_thing_unless_it_is_a_plain_note(table):
    await begin(table.gm, file=("well.md", f"{CASE}## Note: The storm\n> Rain.".encode()))
    assert (await table.gm("note reveal", note="The storm")).public.text.startswith("**The storm**")
    assert (await table.gm("note reveal", note="The vicar")).public.text.startswith("Person: **The vicar**")
