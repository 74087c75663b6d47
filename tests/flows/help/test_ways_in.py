"""What /help and Me offer."""


async def test_help_shows_the_commands_in_its_embed_as_text_to_type(table):
    for person in (table.gm, table.ada, table.stranger()):
        [embed] = (await person("help")).message.embeds
        assert "/rules" in embed.description and "</" not in embed.description


async def test_me_offers_a_ready_made_only_while_one_is_left(table):
    board, taken = await table.gm("board"), 0
    while "Take a ready-made" in (offer := await (player := table.person(f"p{taken}")).tap(board, "Me")).buttons:
        menu = await player.tap(offer, "Take a ready-made")
        await player.pick(menu, menu.menus[0]["options"][0]["value"])
        taken += 1
    assert taken and "ready-made" not in offer and offer.buttons == ["Make an Investigator"]


async def test_help_does_not_ask_for_a_case_once_one_has_begun(table):
    overseer = table.stranger()
    await overseer("campaign start", name="Tuesday")
    assert "Begin with /case load" in await overseer("help")
    await overseer.tap(await overseer("case load"), "Begin")
    assert "Begin with" not in (shown := await overseer("help")) and "Your players join" in shown
