"""/entity."""

from tests.flows.sheets.test_creation import double_tap


async def test_an_entity_is_made_in_private_hidden_and_on_d12s(table):
    options = {"dice": "physical d20", "ranks": "brawling 4", "weapon": "Claws: medium melee", "armour": 2}
    card = await table.gm("entity add", name="Ghoul", vitality=60, **options)
    assert card.private and not card.also and "Show the table" in card.buttons
    assert "75%" in card  # A flat d20 + 4 reaches RC 10 on 15 faces.
    await table.gm("entity add", name="Shade", dice="d8")
    await table.restart()
    ghoul = await table.being("Ghoul")
    assert (ghoul.hidden, ghoul.vitality, ghoul.armour, ghoul.ranks) == (True, 60, 2, {"Brawling": 4})
    assert ghoul.dice["Physical"] == 20 and sorted(ghoul.dice.values()) == [12] * 5 + [20]
    assert set((await table.being("Shade")).dice.values()) == {8}


async def test_the_card_gives_its_mean_damage_against_the_party(table):
    card = await table.gm("entity add", name="Ghoul", dice="d12", ranks="Brawling 4", weapon="Sword")
    hits = [face + 4 for face in range(1, 13) if face + 4 >= 10]
    means = [
        sum(max((total - resisted) * 2 + 5, 2) for total in hits for resisted in range(1, die + 1)) / len(hits) / die
        for die in (8, 20, 4)
    ]
    assert "58%" in card and f"{sum(means) / 3:.1f} damage" in card


async def test_bad_input_makes_and_changes_nothing(table):
    await table.gm("entity add", name="Ghoul")
    for options, words in [
        ({"dice": "d7"}, "d7"),
        ({"ranks": "Brawlng 2"}, "Brawling"),
        ({"weapon": "Claws"}, "melee"),
        ({"name": "party"}, "party"),
        ({"name": "Ghoul, elder"}, "comma"),
    ]:
        await table.refused(table.gm("entity add", **{"name": "Shade"} | options), words)
        await table.refused(table.gm("entity edit", who="Ghoul", **options), words)
    await table.refused(table.gm("entity edit", who="Ghoul"), "option")
    await table.refused(table.gm("entity hide", who="Ghoul"), "already")
    for command in ("edit", "reveal", "hide", "remove"):
        await table.refused(table.gm(f"entity {command}", who="Goul"), "Ghoul")
        await table.refused(table.gm(f"entity {command}", who="Ada"), "Entity")


async def test_only_overseers_work_on_entities(table):
    await table.gm("entity add", name="Ghoul")
    for person in (table.ada, table.admin):
        await table.refused(person("entity add", name="Shade"), "Overseer")
        for command in ("edit", "reveal", "hide", "remove"):
            await table.refused(person(f"entity {command}", who="Ghoul"), "Overseer")
            assert await person.suggested(f"entity {command}", "who") == []


async def test_reveal_acts_once_after_a_restart_and_only_for_an_overseer(table):
    await table.gm("campaign overseer", who=table.dev)
    theirs = await table.dev("entity add", name="Shade")
    await table.gm("campaign overseer", who=table.dev, action="remove")
    await table.refused(table.dev.tap(theirs, "Show the table"), "Overseer")
    card = await table.gm("entity add", name="Ghoul", dice="d20", vitality=63)
    await table.restart()
    first, second = await double_tap(table.gm, card, "Show the table")
    assert "Ghoul" in first.public.line and "d20" not in first.public and "63" not in first.public
    assert second.private and "already" in second
    await table.gm("entity remove", who="Ghoul")
    await table.refused(table.gm.tap(card.as_posted, "Show the table"), "no longer")


async def test_a_second_ghoul_is_ghoul_2_and_hidden_false_tells_the_table(table):
    await table.gm("entity add", name="Ghoul")
    card = await table.gm("entity add", name="Ghoul", hidden=False, dice="d20")
    [public] = card.also
    assert card.private and "Ghoul 2" in card.line
    assert not public.private and "Ghoul 2" in public.line and "d20" not in public


async def test_an_edit_is_private_changes_only_what_is_given_and_can_be_undone(table):
    await table.gm("entity add", name="Ghoul", dice="d8", ranks="Brawling 2", weapon="Knife", hidden=False)
    before = await table.being("Ghoul")
    edits = {"name": "Ghast", "dice": "senses d20", "ranks": "Smell 5", "weapon": "Whip", "armour": 4, "vitality": 33}
    card = await table.gm("entity edit", who="ghoul", **edits)
    ghast = await table.being("Ghast")
    assert card.private and not card.also and "33/100" in card
    assert (ghast.dice["Senses"], ghast.dice["Physical"], ghast.ranks) == (20, 8, {"Brawling": 2, "Smell": 5})
    assert ([weapon.name for weapon in ghast.weapons], ghast.armour) == (["Whip"], 4)
    await table.restart()
    undone, again = await double_tap(table.gm, card, "Undo")
    assert undone.private and "already" in again and await table.being("Ghoul") == before


async def test_the_list_shows_players_only_the_revealed_and_their_state(table):
    empty = (await table.ada("entity list")).text
    await table.gm("entity add", name="Shade")
    assert (await table.ada("entity list")).text == empty
    await table.gm("entity add", name="Ghoul", vitality=43, hidden=False)
    for person in (table.ada, table.admin):
        shown = await person("entity list")
        assert shown.private and "Ghoul" in shown and "Fine" in shown and "43" not in shown and "Shade" not in shown
    shown = await table.gm("entity list")
    assert shown.private and "Shade" in shown and "hidden" in shown and "43/100" in shown


async def test_hidden_and_removed_give_a_player_the_same_answer(table):
    absent = (await table.ada("sheet", who="Ghoul")).text
    await table.gm("entity add", name="Ghoul", hidden=False)
    await table.gm("entity hide", who="Ghoul")
    assert (await table.ada("sheet", who="Ghoul")).text == absent
    removed = await table.gm("entity remove", who="Ghoul")
    assert removed.private and not removed.also and (await table.game()).entities() == []
    assert (await table.ada("sheet", who="Ghoul")).text == absent
    await table.gm.tap(removed, "Undo")
    assert (await table.being("Ghoul")).hidden


async def test_in_rounds_revealing_joins_the_order_and_hiding_or_removing_leaves_it(table):
    await table.gm("entity add", name="Ghoul")
    await table.gm("phase", phase="Escalation")
    for command, places in (("reveal", 4), ("hide", 3), ("reveal", 4), ("remove", 3)):
        await table.gm(f"entity {command}", who="Ghoul")
        assert len((await table.game()).scene.order) == places, command
