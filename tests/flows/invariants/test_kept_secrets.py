"""Ways for a secret to get out that take two people, or a change of Overseer."""

from tests.flows.support.walk_inputs import png

CASE = ("case.md", b"# Salt\n\n> A letter.\n\nIt is forged.\n\n## Clue: Boots\n> Wet.\n\nThey are the vicar's.\n")


async def test_an_overseers_secret_is_not_put_where_a_player_would_read_it(table):
    await table.ada("note add", title="The vicar", text="He seems kind.")
    await table.refused(table.gm("note edit", note="vicar", secret="He did it."), "a note of your own")

    async def form_under_more(label):
        return await table.gm.tap(await table.gm.tap(await table.gm("case show", name="The vicar"), "More"), label)

    assert "a note of your own" in await table.gm.submit(await form_under_more("Edit"), secret="He did it.")
    form = await form_under_more("Picture")
    result = await table.gm.actor.submit_modal(form.result, {"picture": png("blue"), "half": "secret"})
    assert "a note of your own" in result.response.content
    own = await table.ada("case show", name="The vicar")
    assert "did it" not in own and "More" not in own.buttons


async def test_an_overseer_can_add_to_another_overseers_secret(table):
    await table.gm("campaign overseer", who=table.dev)
    await table.dev("note add", title="The vicar", text="He seems kind.")
    assert "He did it." in await table.gm("note edit", note="vicar", secret="He did it.")


async def test_a_case_does_not_stay_with_the_former_overseer_who_loaded_it(table):
    await table.gm("campaign overseer", who=table.ada)
    await table.ada.tap(await table.ada("case load", file=CASE), "Begin")
    await table.gm("campaign overseer", who=table.ada, action="remove")
    assert "the verger's" in await table.gm("note edit", note="Boots", secret="They are the verger's.")
    assert "Boots" not in await table.ada("case show")
    assert "forged" not in await table.ada("case show", name="Salt")
    await table.refused(table.ada("note reveal", note="Boots"), "No note")
    await table.refused(table.ada("note delete", note="Salt"), "not yours")


async def test_an_undo_does_not_stand_under_the_title_of_a_clue_for_one(table):
    await table.gm("note add", title="Boots", text="Wet.")
    await table.gm("note reveal", note="Boots", to="Ben")
    undone = await table.gm("undo", action="Boots")
    assert undone.private and "Boots" not in undone.unprompted[0]


async def test_the_way_that_a_reveal_is_posted_does_not_tell_of_a_secret_half(table):
    await table.gm("note add", title="The vicar", text="He seems kind.", secret="He did it.")
    await table.gm("note add", title="The verger", text="He seems cross.")
    for name in ("vicar", "verger"):
        revealed = await table.gm("note reveal", note=name)
        assert revealed.private and name in revealed.unprompted[0]


async def test_a_screen_stops_following_play_once_its_viewer_is_seen_without_the_role(table):
    role = table.guild.create_role("Keepers")
    keeper = table.person("keeper", role)
    await table.gm("campaign overseer", who=role)
    screen = await keeper("screen")
    await table.gm("entity add", name="Ghoul")
    assert "Ghoul" in screen
    table.env.backend.guilds[table.guild.id].members[keeper.id].role_ids.remove(role.id)
    await keeper("roll", dice="d6")
    await table.gm("entity add", name="Wraith")
    assert "Wraith" not in screen


async def test_dice_for_an_entitys_vitality_are_as_secret_as_the_points(table):
    await table.gm("entity add", name="Wraith", vitality=50)
    hurt = await table.gm("vitality damage", who="Wraith", points="2d6")
    assert hurt.private and "2d6" in hurt and not hurt.also
    await table.gm("entity reveal", who="Wraith")
    assert "2d6" not in (await table.gm("vitality heal", who="Wraith", points="2d6")).public
    assert "2d6" not in await table.ada("history")
    assert "2d6" in (await table.gm("vitality damage", who="Wraith", points="2d6")).public


async def test_showing_a_private_note_does_not_hand_its_secret_to_the_overseers(table):
    await table.ada("note add", title="The vicar", text="He seems kind.", secret="I robbed him.", visibility="private")
    for command, how in (("reveal", {}), ("reveal", {"to": "Ben"}), ("edit", {"visibility": "table"})):
        await table.refused(table.ada(f"note {command}", note="vicar", **how), "Overseers can read its secret half")
    await table.ada("note edit", note="vicar", visibility="overseer")
    assert "He seems kind." in (await table.ada("note reveal", note="vicar")).public
