"""Read it through, As a player and Rehearse, in the preview of /case load."""

import pytest

from bot.features.cases import loading
from tests.flows.support.screen import Thumb
from tests.flows.support.walker import calls_to

CASE = b"""# Salt

> Come to the house.

HUSH one.

## Advice

HUSH two.

## Place: The hall

> A [[The cellar|door]] stands open.

HUSH three. Threat 3.

### Clue: Boots

Check: Vision 12

> They are wet.

## Place: The cellar

> It is dry.

## Entity: Ghoul

Dice: d6
Weapons: Claws: high melee

> It grins.
"""


async def previewed(table, person=None, data=CASE):
    thumb = Thumb(table, person)
    thumb.shown = await thumb.person("case load", **{"file": ("salt.md", data)} if data else {})
    return thumb


async def test_a_case_is_read_through_while_another_runs(table):
    await table.gm.tap(await table.gm("case load"), "Begin")
    before, thumb = table.stored(), await previewed(table)
    await thumb.follow("Read it through > The hall")
    assert "A door stands open." in thumb.shown and "HUSH three" in thumb.shown and "Cues: Threat 3" in thumb.shown
    assert thumb.shown.private and thumb.shown.buttons == ["Next card", "Index", "Preview"]
    assert thumb.offered == ["The cellar", "Boots"]
    await thumb.follow("Boots")
    assert "Check: Vision 12" in thumb.shown and thumb.offered == ["The hall"]
    await thumb.follow("Index > Entities > Ghoul > Sheet")
    assert "Claws" in thumb.shown and thumb.shown.buttons == ["Back", "Preview"] and not thumb.shown.menus
    assert table.stored() == before
    assert "Come to the house." in (await thumb.follow("Preview > Begin")).public


async def test_next_card_goes_through_the_file_in_order_with_no_campaign(server):
    thumb = await previewed(server)
    await thumb.follow("Read it through > From the start")
    titles = [thumb.shown.line]
    while "Next card" in thumb.shown.buttons:
        titles.append((await thumb.tap("Next card")).line)
    assert [each.split("**")[1] for each in titles] == ["Salt", "Advice", "The hall", "Boots", "The cellar", "Ghoul"]
    assert not any(server.stored())


async def test_as_a_player_has_only_titles_and_what_would_be_shown(table):
    thumb = await previewed(table)
    pages = [(await thumb.tap("As a player")).plain]
    assert thumb.offered == ["Salt", "The hall", "Boots", "The cellar", "Ghoul"]
    while "Read on" in thumb.shown.buttons:
        pages.append((await thumb.tap("Read on")).plain)
    assert pages[1] == "The hall\n> A door stands open.\nAs a player · 2 of 5"
    assert len(pages) == 5 and not any(word in page for page in pages for word in ("HUSH", "Vision", "Claws"))


async def test_the_file_is_read_once_and_again_after_a_restart(table):
    thumb = await previewed(table)
    with calls_to(loading, "read_case_file") as reads:
        await thumb.follow("Read it through > The hall > Next card > Index > The hall")
        assert len(reads) == 1
        await table.restart()
        assert "They are wet." in await thumb.follow("Boots") and len(reads) == 2
    assert await thumb.shown.files() == {"salt.md": CASE}


async def test_a_picture_comes_and_goes_beside_the_file(table):
    thumb = await previewed(table, data=None)
    await thumb.follow("As a player > The schoolroom > Read on")
    assert [name.rpartition(".")[2] for name in await thumb.shown.files()] == ["md", "webp"]
    await thumb.follow("Read on")
    assert list(await thumb.shown.files()) == ["sample-case.md"]
    assert "sample case" in await thumb.tap("Preview")


async def test_rehearse_is_for_the_present_party_or_else_the_ready_mades(server):
    table = server
    ready_made = b"## Pregen: Ruth\nDice: d8 d20 d6 d10 d4 d12\nFavoured: Mental\nBelief: 2\n"
    await table.seat()
    thumb = await previewed(table, data=CASE + ready_made)
    assert "Rehearsed with Ruth." in await thumb.tap("Rehearse")
    assert "- **Boots, Vision 12: 9.0%, under a half**" in thumb.shown.text
    await table.ada("investigator create", name="Ada", dice="d8 d12 d6 d10 d4 d20", favoured="Mental", belief=2)
    before = table.stored()
    assert "Ghoul: usually" in await thumb.tap("Fights") and "Rehearsed with Ada." in thumb.shown
    assert "lowest Threshold" in await thumb.tap("Fear") and table.stored() == before


async def test_a_long_rehearsal_is_paged_and_loses_no_line(table):
    clues = "".join(f"## Clue: *Mark {n}\nCheck: Vision 12\n> Wet.\n" for n in range(40))
    thumb = await previewed(table, data=f"# Salt\n{clues}".encode())
    pages = [(await thumb.tap("Rehearse")).text]
    while (turn := f"Page {len(pages) + 1}") in thumb.shown.buttons:
        pages.append((await thumb.tap(turn)).text)
    assert len(pages) > 1 and sum(page.count("\\*Mark") for page in pages) == 40


@pytest.mark.parametrize("label", ["Read it through", "As a player", "Rehearse"])
async def test_only_one_who_may_load_can_read(server, label):
    thumb = await previewed(server, server.ada)
    await server.seat()
    await server.refused(thumb.tap(label), "Only an Overseer")


async def test_a_late_tap_leaves_a_begun_case_alone(table):
    preview = await table.gm("case load")
    await table.gm.tap(preview, "Begin")
    await table.refused(table.gm.tap(preview.as_posted, "Read it through"), "no longer there")
    assert "has begun" in preview
