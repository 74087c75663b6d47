"""/investigator create, by options and guided."""

from copy import deepcopy

ABILITIES = ("Physical", "Mental", "Technical", "Social", "Psychic", "Senses")
SHEET = {"name": "Dev", "dice": "d10 d4 d20 d12 d6 d8", "favoured": "Technical", "belief": 7}
DICE = dict(zip(ABILITIES, (10, 4, 20, 12, 6, 8), strict=True))


async def double_tap(person, shown, label):
    """The second tap leaves the phone before the first one's answer has redrawn the message. Gives both answers."""
    before = deepcopy(shown._stored.components)
    first = await person.tap(shown, label)
    after, shown._stored.components = shown._stored.components, before
    second = await person.tap(shown, label)
    if shown._stored.components is before:
        shown._stored.components = after
    return first, second


async def names(table):
    return [being.name for being in (await table.game()).beings.values()]


async def draft(table):
    return await table.dev.submit(await table.dev("investigator create"), **SHEET | {"belief": "7"})


async def test_four_options_create_at_once_and_it_outlives_a_restart(table):
    shown = await table.dev("investigator create", **SHEET, ranks="Vision 3, first aid: 2", occupation="Diver")
    assert not shown.private and "Dev" in shown.line
    assert "Technical d20 ★" in shown and "Belief 7" in shown and "Diver" in shown
    await table.restart()
    dev = await table.being("Dev")
    assert (dev.dice, dev.ranks, dev.player) == (DICE, {"Vision": 3, "First Aid": 2}, table.dev.id)
    assert (dev.vitality, dev.fear, dev.favoured, dev.belief) == (100, 0, "Technical", 7)


async def test_dice_and_ranks_are_read_as_people_type_them(table):
    typed = [
        ("physical d10, mental d4, technical d20, social d12, psychic d6, senses d8", "willpower 3; Athletics=2"),
        ("Senses: D8; Psychic: D6; Social: D12; Technical: D20; Mental: D4; Physical: D10", "will-power:3 athletic:2"),
        ("10, 4, 20, 12, 6, 8", "WILL POWER +3 / Athletic +2"),
        ("d10/d4/d20/d12/d6/d8", "Will Power - 3, athl (2)."),
    ]
    for n, (dice, ranks) in enumerate(typed):
        shown = await table.dev("investigator create", **SHEET | {"name": f"Try {n}", "dice": dice}, ranks=ranks)
        assert not shown.private, shown
        made = await table.being(f"Try {n}")
        assert (made.dice, made.ranks) == (DICE, {"Will Power": 3, "Athletic": 2})


async def test_a_mistake_in_the_options_is_named_and_creates_nobody(table):
    for mistake, words in [
        ({"dice": "d10 d10 d20 d12 d6 d8"}, "d10"),
        ({"dice": "d10 d4 d20 d12 d6 d7"}, "d7"),
        ({"dice": "d10 d4"}, "six"),
        ({"ranks": "Vison 3"}, "Vision"),
        ({"ranks": "Vision 21"}, "20"),
        ({"name": "Party"}, "all who are in play"),
        ({"name": "Dev, Esq"}, "comma"),
    ]:
        await table.refused(table.dev("investigator create", **SHEET | mistake), words)


async def test_a_mistake_in_the_dice_keeps_every_option(table):
    dev, typed = table.dev, SHEET | {"dice": "d10 d10 d20 d12 d6 d8", "occupation": "Diver"}
    mistake = await dev("investigator create", **typed, ranks="Vision 3")
    await table.restart()
    form = await dev.tap(mistake, "Details and dice")
    assert form.values == typed | {"favoured": ["Technical"], "belief": ["7"]}
    await dev.tap(await dev.submit(form, dice=SHEET["dice"]), "Create")
    made = await table.being("Dev")
    assert (made.dice, made.ranks, made.occupation) == (DICE, {"Vision": 3}, "Diver")


async def test_a_mistake_in_the_ranks_comes_back_as_typed(table):
    dev = table.dev
    form = await dev.tap(await dev("investigator create", **SHEET, ranks="Vison 3, Speed 2"), "Ranks")
    assert form.values["ranks0"] == "Vison 3, Speed 2"
    await dev.tap(await dev.submit(form, ranks0="Vision 3, Speed 2"), "Create")
    assert (await table.being("Dev")).ranks == {"Vision": 3, "Speed": 2}


async def test_the_guide_takes_four_screens_with_a_restart_before_each(table):
    dev = table.dev
    form = await dev("investigator create")
    await table.restart()
    card = await dev.submit(form, **SHEET | {"belief": "7"})
    assert card.private and "Dev" not in await names(table)
    await table.restart()
    form = await dev.tap(card, "Ranks")
    listed = "\n".join(form.values.values()).splitlines()
    assert len(set(listed)) == 30 and {"Athletic 0", "Equipment Use 0", "Vision 0"} <= set(listed)
    await table.restart()
    card = await dev.submit(form, ranks2=form.values["ranks2"].replace("Vision 0", "Vision 3"))
    await table.restart()
    assert "Dev" in (await dev.tap(card, "Create")).public.line
    made = await table.being("Dev")
    assert (made.dice, made.ranks, made.belief) == (DICE, {"Vision": 3}, 7)


async def test_the_guide_rolls_the_dices_places_and_belief(table):
    card = await table.dev.submit(await table.dev("investigator create"), name="Dev", favoured="Social")
    dealt = card.plain
    await table.dev.tap(card, "Create")
    made = await table.being("Dev")
    assert sorted(made.dice.values()) == [4, 6, 8, 10, 12, 20]
    assert f"Belief {made.belief}" in dealt and all(f"{ability} d{die}" in dealt for ability, die in made.dice.items())


async def test_the_card_swaps_and_rolls_dice_and_reopens_the_details(table):
    dev, card = table.dev, await draft(table)
    await table.restart()
    card = await dev.pick(card, "Physical", "Mental")
    assert "Physical d4" in card and "Mental d10" in card and "Technical d20" in card
    swapped = card.plain
    _, card = await double_tap(dev, card, "Shuffle the dice")
    assert card.plain != swapped and "Belief 7" in card
    card = await dev.submit(await dev.tap(card, "Details and dice"), name="Devika")
    dealt = card.plain
    await dev.tap(card, "Create")
    assert all(f"{ability} d{die}" in dealt for ability, die in (await table.being("Devika")).dice.items())


async def test_some_options_fill_in_the_form(table):
    form = await table.dev("investigator create", name="Dev", belief=7, ranks="Vision 3")
    assert (form.values["name"], form.values["belief"]) == ("Dev", ["7"])
    assert "Vision 3" in await table.dev.submit(form, favoured="Social")


async def test_mistakes_in_the_forms_keep_what_was_entered(table):
    dev = table.dev
    form = await dev("investigator create")
    mistake = await dev.submit(form, name="Dev, Esq", occupation="Diver", favoured="Social")
    assert mistake.private and "comma" in mistake
    form = await dev.tap(mistake, "Details and dice")
    assert (form.values["name"], form.values["occupation"]) == ("Dev, Esq", "Diver")
    form = await dev.tap(await dev.submit(form, name="Dev"), "Ranks")
    mistake = await table.refused(dev.submit(form, ranks0="Athletc 3", ranks2="Smell 2"), "Athletic")
    await table.restart()
    _, form = await double_tap(dev, mistake, "Fix it")
    assert (form.values["ranks0"], form.values["ranks2"]) == ("Athletc 3", "Smell 2")
    await dev.tap(await dev.submit(form, ranks0="Athletic 3"), "Create")
    assert (await table.being("Dev")).ranks == {"Athletic": 3, "Smell": 2}


async def test_create_acts_once_however_often_it_is_tapped(table):
    first, second = await double_tap(table.dev, await draft(table), "Create")
    assert not first.private and second.private and "already" in second
    assert await names(table) == ["Ada", "Ben", "Cleo", "Dev"]


async def test_the_card_of_a_finished_investigator_does_not_pretend_to_change_them(table):
    card = await draft(table)
    await table.dev.tap(card, "Create")
    await table.refused(table.dev.pick(card.as_posted, "Physical", "Mental"), "already")
    assert "Tap Create" not in card and not card.menus and not card.buttons


async def test_a_card_still_creates_weeks_later(table):
    card = await draft(table)
    await table.env.advance_time(21 * 86_400)
    await table.restart()
    assert "Dev" in (await table.dev.tap(card, "Create")).public.line
    assert "Dev" in await names(table)


async def test_only_an_overseer_creates_for_another_player(table):
    await table.refused(table.ada("investigator create", **SHEET, player=table.dev), "Overseer")
    await table.refused(table.admin("investigator create", player=table.dev), "Overseer")
    form = await table.gm("investigator create", player=table.dev)
    await table.gm.tap(await table.gm.submit(form, name="Dev", favoured="Social"), "Create")
    assert (await table.being("Dev")).player == table.dev.id


async def test_a_second_investigator_benches_the_first_and_a_taken_name_is_numbered(table):
    shown = await table.ada("investigator create", **SHEET | {"name": "ben"})
    assert "ben 2" in shown.line and "Ada" in shown and "bench" in shown
    assert [being.name for being in (await table.game()).party()] == ["Ben", "Cleo", "ben 2"]


async def test_with_no_campaign_it_offers_to_start_one(server):
    shown = await server.refused(server.dev("investigator create", **SHEET), "campaign")
    assert shown.buttons == ["Start a campaign"]


async def test_dice_left_out_are_dealt_and_a_rank_left_blank_is_nothing(table):
    form = await table.dev("investigator create")
    card = await table.dev.submit(form, name="Dev", favoured="Senses", dice="senses d20")
    card = await table.dev.submit(await table.dev.tap(card, "Ranks"), ranks2="Presence\nVision 3")
    assert "Senses d20 ★ · Vision 3" in card
