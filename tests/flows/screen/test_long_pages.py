"""Cards of other people's long notes."""

from tests.flows.support.screen import Thumb


async def opening(table, text):
    begun = await table.gm.tap(await table.gm("case load", file=("a.md", f"# A\n\n{text}".encode())), "Begin")
    thumb = Thumb(table)
    thumb.shown = begun.screen
    return thumb


async def test_any_passage_is_shown_in_three_taps(table):
    thumb = await opening(table, "One box.\n\nAnother.")
    assert "One box." in (await thumb.follow("More > One box. > Show the table")).public


async def test_code_that_runs_over_a_page_is_closed_on_each(table):
    thumb = await opening(table, "```\n" + "claw: 3\n" * 20 + "```")
    assert thumb.shown.text.count("```") == 2
    await thumb.tap("Page 2")
    assert thumb.shown.text.count("```") == 2 and "claw" in thumb.shown
