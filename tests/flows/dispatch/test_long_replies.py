"""Replies that outgrow a message, and work past a limit."""

import json
import re

from engine.constants import ABILITY_OF, CONDITIONS
from tests.flows.sheets.test_investigator import exported


async def whole(shown):
    return shown.text + "".join(data.decode() for data in (await shown.files()).values())


async def grown(table, grow):
    """The Overseer of an imported copy of the campaign, which is quicker than hundreds of commands."""
    document, overseer = json.loads(await exported(table.gm, "campaign export")), table.stranger()
    document["records"] |= grow(document["records"])
    await overseer("campaign import", file=("c.json", json.dumps(document).encode()))
    return overseer


async def test_all_of_a_sheet_that_outgrows_a_message_is_reachable(table):
    ranks, gear = [f"{skill} 20" for skill in ABILITY_OF], [f"Item {n:02} {'g' * 30}" for n in range(40)]
    effects, notes = [f"Effect {n:02} {'e' * 150}" for n in range(20)], [f"{name} {'n' * 150}" for name in CONDITIONS]
    await table.ada("investigator edit", ranks=", ".join(ranks), gear=", ".join(gear))
    form = await table.gm.tap(await table.gm("investigator edit", who="Ada"), "Corrections")
    await table.gm.submit(form, effects="\n".join(effects))
    for name, note in zip(CONDITIONS, notes, strict=True):
        await table.gm("condition add", condition=name, who="Ada", note=note)
    sheet = await table.ada("sheet")
    text = await whole(sheet)
    assert [part for part in ranks + gear + effects + notes if part not in text] == []
    await table.gm("condition remove", condition="Unconscious", who="Ada")
    assert "Item 39" in await whole(await table.ada.pick(sheet, "15"))


async def test_lists_that_outgrow_a_message_are_summarised_or_paged(table):
    await table.ada("note add", text="lamp")
    names = [f"Investigator {n:02} {'x' * 40}" for n in range(40)]
    overseer = await grown(
        table,
        lambda old: {
            "investigator": [
                old["investigator"][0] | {"id": n, "player": n, "name": name} for n, name in enumerate(names, 1)
            ],
            "note": [old["note"][0] | {"id": 100 + n, "text": f"entry{n} {'word ' * 790}"} for n in range(500)],
        },
    )
    text = await whole(await overseer("threat", points=10))
    assert all(name in text for name in names) and text.count("Fear 10/100") >= 40
    page = await overseer("note list")
    seen = page.text
    while "More" in page.buttons:
        page = await overseer.tap(page, "More")
        seen += page.text
    assert sorted(map(int, re.findall(r"entry(\d+)", seen))) == list(range(500))


async def test_unbounded_work_is_refused_with_the_limit(server):
    await server.refused(server.ada("roll", dice="9999999d9999999"), "100")
    await server.refused(server.ada("roll", dice="d9999999"), "1,000")
