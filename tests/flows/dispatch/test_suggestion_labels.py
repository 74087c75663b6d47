"""Clients that send a suggestion's label for its value, or an option that is still empty."""

from tests.flows.support.discord_limits import walk

LONG = "The keeper · who never sleeps · wrote all of this in the lighthouse log, " + "and then some more, " * 9


async def test_a_notes_label_finds_that_note_even_beside_its_twin(table):
    await table.ada("note add", text=f"{LONG} first")
    await table.ada("note add", text=f"{LONG} second")
    newer, older = await table.ada.choices("note delete", "note")
    assert newer["name"] != older["name"]
    assert "first" in await table.ada("note delete", note=older["name"])


async def test_an_actions_label_undoes_that_action(table):
    await table.gm("vitality damage", points=5, who="Ada")
    await table.gm("threat", points=2)
    await table.gm("vitality damage", points=7, who="Ada")
    await table.gm("undo", action=(await table.gm.choices("undo", "action"))[2]["name"])
    ada = await table.being("Ada")
    assert (ada.vitality, ada.fear) == (93, 2)


async def test_no_option_has_a_least_length_and_an_empty_one_stops_no_suggestions(table):
    tree = table.bot.tree
    assert not [part for part in walk([each.to_dict(tree) for each in tree.get_commands()]) if part.get("min_length")]
    assert "Hard" in await table.ada.suggested("rc", "difficulty", "ha", skill="")
    await table.refused(table.ada("rc", skill=""), "skill option is empty")
    assert not (await table.ada("rc", skill="Vision", difficulty="")).private
