"""Cards of other people's long notes."""

import pytest

from tests.flows.support.screen import Thumb


async def opening(table, text):
    begun = await table.gm.tap(await table.gm("case load", file=("a.md", f"# A\n\n{text}".encode())), "Begin")
    thumb = Thumb(table)
    thumb.shown = begun.screen
    return thumb


async def test_any_passage_is_shown_in_three_taps(table):
    thumb = await opening(table, "One box.\n\nAnother.")
    assert "One box." in (await thumb.follow("More > One box. > Show the table")).public


@pytest.mark.parametrize("way", ["More", "Show a part…"])
@pytest.mark.parametrize(("asides", "box"), [(60, "Aside 59."), (200, "A bell.")])
async def test_a_late_passage_of_a_long_card_is_shown_in_three_taps(table, way, asides, box):
    text = "".join(f"Aside {n}.\n\n" for n in range(asides))
    thumb = await opening(table, f"[[Road]]\n\n## Road\n\n> A cart.\n\n{text}> A bell.")
    await thumb.pick("Road")
    assert box in (await thumb.follow(f"{way} > {box} > Show the table")).public


@pytest.mark.parametrize("heading", ["Entity: Road", "Counter: Road\nSize: 4"])
async def test_a_passage_of_an_entity_or_a_counter_is_shown_in_three_taps(table, heading):
    thumb = await opening(table, f"[[Road]]\n\n## {heading}\n\n> It winds.\n\nIt hums.")
    await thumb.pick("Road")
    assert "It hums." in (await thumb.follow("More > It hums. > Show the table")).public


async def test_code_that_runs_over_a_page_is_closed_on_each(table):
    thumb = await opening(table, "```\n" + "claw: 3\n" * 20 + "```")
    assert thumb.shown.text.count("```") == 2
    await thumb.tap("Page 2")
    assert thumb.shown.text.count("```") == 2 and "claw" in thumb.shown


async def test_a_card_warns_that_it_would_show_quotes_from_other_pages(table):
    rooms = "> A cart.\n\n" + "A long aside. " * 60 + "\n\n> If they search, a body."
    thumb = await opening(table, f"[[Road]]\n\n## Road\n\n{rooms}")
    await thumb.pick("Road")
    assert "a body" not in thumb.shown and "posts 2 quotes" in thumb.shown
    assert thumb.shown.buttons[:2] == ["Show a part…", "Show the table"]
    assert "a body" not in (await thumb.follow("Show a part… > A cart. > Show the table")).public
    assert "shown in part" in thumb.shown and "posts 1 quote," in thumb.shown
