"""The recap's chart."""

import pytest

from bot.features.recap import story as recap


@pytest.mark.parametrize("earlier", [0, 3])
async def test_a_recap_counts_nothing_that_was_undone_behind_later_play(table, monkeypatch, earlier):
    gm, charted = table.gm, []
    monkeypatch.setattr(recap, "chart", lambda courses, _: charted.extend(courses) or b"png")
    if earlier:
        await gm("fear add", points=earlier, who="Ada")
    slip = await gm("fear add", points=8, who="Ada")
    await gm("fear add", points=4, who="Ada")
    await gm.tap(slip, "Undo")
    assert (await table.being("Ada")).fear == earlier + 4
    first = (await table.game()).scene.title
    await gm("campaign new-investigation", name="Marrow Point")
    story = (await (await table.ada("recap", investigation=first)).files())["recap.md"].decode()
    assert f"Vitality 100 · Fear {earlier + 4}" in story
    assert {value for _, value in charted[0].fear} == {0, earlier, earlier + 4}
    assert (await (await table.ada("recap")).files())["recap.md"].startswith(b"# Marrow Point\n\nPrologue")
