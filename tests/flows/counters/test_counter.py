"""/counter, and counters that tick with the clock."""

from engine.model.counters import Counter


async def counts(table):
    return {counter.name: counter.count for counter in (await table.game()).all(Counter).values()}


async def tide(table, size=3, every="turn", **options):
    return await table.gm(
        "counter add", name="High tide", size=size, every=every, secret="The cellar floods.", **options
    )


async def test_a_player_keeps_their_own_count(table):
    assert not (await table.ada("counter add", name="Bullets", size=6, count=6)).private
    await table.ben("counter add", name="Bullets", size=2)
    assert "6 → 4/6" in await table.ada("counter change", counter="bullets", count="-2")
    card = await table.ada("counter change", counter="Bullets")
    [told] = (await table.ada.tap(card, "−")).also
    assert "3/6" in card and not told.private and "4 → 3/6" in told
    await table.refused(table.ben("counter change", counter="Bullets (Ada)", count="0"), "not yours")
    await table.refused(table.ada("counter change", counter="Bullets", count="7"), "from 0 to 6")
    await table.refused(table.ada("counter change", counter="Bullets", hidden=True), "Overseer")
    await table.ada("undo")
    assert "4/6" in card


async def test_hidden_and_absent_are_the_same_to_a_player(table):
    absent = await table.ada("counter change", counter="High tide", count="+1")
    assert (await tide(table, description="Water on the stairs.")).private
    assert (await table.ada("counter change", counter="High tide", count="+1")).text == absent.text
    assert await table.ada.suggested("counter change", "counter") == []
    [revealed] = (await table.gm("counter change", counter="tide", hidden=False, secret="It floods.")).unprompted
    assert "Water on the stairs." in revealed and "floods" not in revealed and not revealed.private


async def test_a_hidden_counter_stops_a_skip_and_the_table_is_told_nothing(table):
    await tide(table)
    await table.gm("phase", phase="Investigation")
    answer = await table.gm("next", skip=5)
    [public] = answer.unprompted
    assert (
        answer.private
        and "High tide filled" in answer
        and any(each.private and "The cellar floods." in each for each in answer.also)
    )
    assert public.line == "3 Turns pass" and not any(word in public for word in ("tide", "top", "of 5"))
    assert "Details" not in public.buttons and "tide" not in await table.ada("history")
    assert not (await table.gm("next")).also
    await table.gm("undo")
    await table.gm("undo")
    assert await counts(table) == {"High tide": 0}


async def test_a_revealed_counter_stops_a_skip_in_the_open(table):
    await tide(table, size=2, every="hour", hidden=False)
    await table.gm("phase", phase="Investigation")
    skipped = await table.gm("next", skip=20)
    assert "Stopped after 12 of 20: a counter is full" in skipped and "0 → 2/2, full" in skipped.line
    assert "floods" not in skipped and skipped.also[-1].private and "floods" in skipped.also[-1]


async def test_the_overseer_hears_once_of_a_counter_that_a_player_filled(table):
    await tide(table, size=1, every="round")
    table.roll(11, 5, 2)
    go = await table.gm("phase", phase="Escalation")
    for player in (table.ada, table.ben, table.cleo):
        go = await player.tap(go, "End my go")
        assert "tide" not in go and not go.also
    await table.restart()
    [news] = (await table.gm("roll", dice="d6")).also
    assert news.private and "The cellar floods." in news
    assert not (await table.gm("roll", dice="d6")).also


async def test_a_new_investigation_stills_the_overseers_counters_and_keeps_the_partys(table):
    await tide(table, count=1, hidden=False)
    await table.ada("counter add", name="Bullets", size=6, count=4)
    await table.gm("campaign new-investigation", name="Low Tide")
    await table.gm("phase", phase="Investigation")
    assert "tide" not in await table.gm("next")
    assert await counts(table) == {"High tide": 1, "Bullets": 4}
    await table.gm.tap(await table.gm("counter change", counter="High tide"), "Show the table")
    assert "1 → 2/3" in await table.gm("next")
    await table.gm("counter remove", counter="High tide")
    assert await counts(table) == {"Bullets": 4}


async def test_a_tap_on_a_sheet_draws_the_sheet_again(table):
    await table.ada("counter add", name="Bullets", size=6, count=6)
    sheet = await table.ada("sheet")
    [minus] = [label for label in sheet.buttons if label.startswith("−")]
    await table.ada.tap(sheet, minus)
    assert "5/6" in sheet and "Belief" in sheet
    await table.restart()
    await table.ada.tap(sheet, minus)
    assert "4/6" in sheet and "Belief" in sheet
