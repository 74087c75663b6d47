"""/history, /recap and /help."""

import io
import re

from PIL import Image

from tests.flows.sheets.test_creation import double_tap


async def recap(person):
    shown = await person("recap")
    assert shown.private
    files = await shown.files()
    return files["recap.md"].decode().replace("**", ""), files.get("recap.png")


async def test_history_pages_through_everything_newest_first(table):
    for n in range(20):
        await table.ada("rc", skill="Vision", reason=f"look{n}")
    page = await table.ben("history")
    first = page.text
    assert page.private and page.buttons == ["Older"]
    await table.restart()
    _, page = await double_tap(table.ben, page, "Older")
    page = await table.ben.tap(page, "Newer")
    seen = page.text
    assert seen == first
    while "Older" in page.buttons:
        page = await table.ben.tap(page, "Older")
        seen += page.text
    assert re.findall(r"look(\d+)", seen) == [str(n) for n in reversed(range(20))] and "Ada joins" in page


async def test_history_filters_by_being_and_keeps_what_was_undone(table):
    await table.ada("rc", skill="Vision")
    await table.gm("vitality damage", points=13, who="Ben")
    await table.gm("undo")
    shown = await table.cleo("history", who=table.ben.mention)
    assert "13 damage" in shown and "taken back" in shown and "Undone" in shown and "Vision" not in shown
    await table.refused(table.cleo("history", who="Benn"), "Ben")


async def test_history_sets_each_players_dice_against_what_is_expected(table):
    for person, faces in ((table.ada, (11, 11, 11, 11, 11, 11)), (table.ben, (4, 7))):
        for face in faces:
            table.roll(face)
            await person("rc", skill="Vision")
    await table.restart()
    lines = (await table.cleo("history")).plain.splitlines()
    [ada], [ben] = ([line for line in lines if line.startswith(name)] for name in ("Ada", "Ben"))
    assert all(part in ada for part in ("6 rolled", "11.0", "6.5", "high"))
    assert all(part in ben for part in ("2 rolled", "5.5 vs 5.5", "usual"))
    assert "d12: 6 rolled" in await table.cleo("history", who="Ada")


async def test_secrets_leave_no_mark_on_a_players_history_or_recap(table):
    history, story = (await table.ben("history")).text, await recap(table.ben)
    await table.gm("entity add", name="Shade")
    await table.gm("vitality damage", points=13, who="Shade")
    await table.gm("rc", skill="Vision", who="Ada", secret=True, reason="a whisper")
    await table.gm("note add", text="The keeper did it")
    assert (await table.ben("history")).text == history and await recap(table.ben) == story
    await table.refused(table.ben("history", who="Shade"), "Shade")
    own, (text, _) = await table.gm("history"), await recap(table.gm)
    assert "Shade" in own and "a whisper" in own and "Shade" in text and "keeper" in text


async def test_the_recap_tells_this_investigation_in_order_with_a_chart(table):
    await table.gm("threat", points=1, reason="an old tale")
    await table.ada("note add", text="an old clue")
    await table.gm("campaign new-investigation", name="The Well")
    _, calm = await recap(table.ada)
    await table.gm("phase", phase="Investigation")
    await table.gm("threat", points=7, reason="a knock")
    await table.gm("vitality damage", points=30, who="Ben")
    await table.gm("threat", points=9, reason="a slip of the hand")
    await table.gm("undo")
    await table.ada("note add", text="wet footprints", kind="evidence")
    text, chart = await recap(table.ada)
    [effect] = (await table.being("Ben")).effects
    assert text.startswith("# The Well") and text.index("a knock") < text.index("30 damage")
    assert all(part in text for part in ("Vitality 70/100", "Fear 7/100", effect.text, "wet footprints"))
    assert "an old" not in text and "a slip" not in text
    assert chart != calm and len(Image.open(io.BytesIO(chart)).getcolors(1 << 16)) > 4
    await table.restart()
    assert await recap(table.ada) == (text, chart)


async def test_an_empty_campaign_has_a_history_and_a_recap(server):
    await server.seat()
    text, chart = await recap(server.ada)
    assert "Nothing" in await server.ada("history") and "Marrow Point" in text and chart is None


async def test_a_name_that_looks_like_a_formula_is_charted(table):
    await table.ada("investigator edit", name=r"$\nope{$ 霊 👻")
    await table.gm("threat", points=5)
    assert (await recap(table.ada))[1].startswith(b"\x89PNG")


async def test_help_leads_a_new_group_to_its_first_roll(server):
    shown = await server.gm("help")
    assert shown.private and "/rc" in shown and "/case load" in shown
    await server.gm.submit(await server.gm.tap(shown, "Start a campaign"), name="Marrow Point")
    assert "/investigator create" in (await server.gm("help")).line
    shown = await server.ada("help")
    await server.restart()
    form = await server.ada.tap(shown, "Make an Investigator")
    await server.ada.tap(await server.ada.submit(form, name="Ada", favoured="Mental"), "Create")
    shown = await server.ada("help")
    assert "Ada" in shown.line and "/rc" in shown and shown.buttons == ["Me", "Case", "Overseer", "Your data"]


async def test_help_follows_the_phase_and_the_role(table):
    assert "starts the clock" in (await table.gm("help")).line
    for phase, overseer, player in [
        ("Investigation", "**Next**", "Aid"),
        ("Escalation", "**Overseer**", "Attack"),
        ("Resolution", "an ending", "Attack"),
    ]:
        await table.gm("phase", phase=phase)
        theirs = await table.ada("help")
        assert overseer in (await table.gm("help")).line
        assert phase in theirs.line and player in theirs and "/split" not in theirs
    assert "/split" not in await table.admin("help")


async def test_help_tells_a_player_out_of_play_how_to_get_back(table):
    await table.ada("investigator bench")
    await table.ben("investigator retire")
    assert "/investigator return" in (await table.ada("help")).line
    assert (await table.ben("help")).buttons == ["Take a ready-made", "Make an Investigator", "Your data"]


async def test_help_tells_a_player_at_0_vitality_that_they_cannot_act(table):
    await table.gm("vitality set", points=0, who="Ada")
    assert "Unconscious" in await table.ada("help")


async def test_a_public_recap_holds_only_what_the_table_may_see(table):
    await table.gm("entity add", name="Wraith")
    await table.gm("note add", text="The vicar lies")
    await table.gm("roll", dice="d100", secret=True, reason="Ambush")
    await table.gm("threat", points=3, reason="Footsteps")
    recap = await table.gm("recap", public=True)
    story = (await recap.files())["recap.md"].decode()
    assert not recap.private and "Footsteps" in story
    assert not any(secret in story for secret in ("Wraith", "vicar", "Ambush"))


async def test_history_sets_200_rolls_against_what_is_expected(table):
    for n in range(200):
        table.roll(2 + n % 10)
        await table.ada("rc", skill="Vision")
    shown = await table.ben("history")
    assert "200 rolled" in shown and "6.5 vs 6.5 expected" in shown
